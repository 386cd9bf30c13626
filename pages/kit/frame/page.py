"""Open a page: read its link, show its title and draw its controls.

The link is the only store of settings. A widget writes to it, and the next run reads it back.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from evalcore import EvaluationError
from pages.kit.controls import OWN_DATA, Control, Counter, Settings, resolve
from pages.kit.text import Text

UPLOAD = "upload"  # the session's key for the visitor's own Dataset
RESTRICTIONS = ("hide", "lock")


def open_page(page: str, controls: Sequence[Control] = ()) -> Settings:
    lang, upload = st.session_state["lang"], st.session_state.get(UPLOAD)
    if st.query_params.get("data") == OWN_DATA and upload is None:
        st.toast(Text(lang)("ui.upload_gone"), icon=":material/info:", duration="infinite")
        for name in ("data", "n"):
            st.query_params.pop(name, None)
    settings = resolve(page, controls, st.query_params.to_dict(), lang, upload)
    with st.container(key="lab-title", gap=None):
        st.title(settings.t(f"{page}.title"), anchor="top")
        st.caption(settings.t(f"{page}.question"))
    _sidebar(settings)
    return settings


def restricted(*kinds: str) -> set[str]:
    """The controls that the link hides or locks."""
    lists = (st.query_params.get(kind, "") for kind in kinds or RESTRICTIONS)
    return {name for names in lists for name in names.split(",") if name}


def change(control: Control, value: Any) -> None:
    """Write a control's new value to the link."""
    dropped = {"step", "try", *control.resets} - restricted()
    kept = {name: text for name, text in st.query_params.items() if name not in dropped}
    st.query_params.from_dict(kept | {control.name: control.write(value)})


def draw(control: Control, settings: Settings) -> None:
    """Draw one control. The sidebar does this for all but those whose place is "none"."""
    if control.name in restricted("hide"):
        return
    t, value = settings.t, getattr(settings, control.name)
    # Streamlit resets a widget whose range or words change, so those are part of its key.
    key = f"{settings.page}-{control.name}-{hash((control, t.lang)) % 10**8}"
    if not isinstance(control, Counter):
        state = st.session_state.get(key)
        if state is None or control.write(state) != control.write(value):
            st.session_state[key] = list(value) if isinstance(value, tuple) else value
    control.widget(
        t,
        value,
        key=key,
        label=t(f"{control.words}.label"),
        help=t(f"{control.words}.help") if t.has(f"{control.words}.help") else None,
        disabled=control.fixed or control.name in restricted("lock"),
        on_change=lambda: change(control, control.chosen(st.session_state[key], value)),
    )


@contextmanager
def explained(t: Text) -> Iterator[None]:
    """Show a request that cannot be met as a message, in place of the rest of the block."""
    try:
        yield
    except EvaluationError as error:
        st.warning(t.error(error), icon=":material/info:")


def _sidebar(settings: Settings) -> None:
    hidden = restricted("hide")
    own, switches, main, more = (
        [c for c in settings.controls if c.place == place and c.name not in hidden]
        for place in ("own", "switch", "main", "more")
    )
    if not own + switches + main + more:
        return
    with st.sidebar:
        st.container(key="lab-name").markdown(f"**{settings.t('ui.name')}**")
        for control in own + switches + main:
            draw(control, settings)
        if more:
            with st.expander(settings.t("ui.more"), key="more"):
                for control in more:
                    draw(control, settings)
