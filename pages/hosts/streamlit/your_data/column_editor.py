"""The table of columns, in which a visitor ticks the features and corrects the types."""

from functools import partial

import pandas as pd
import streamlit as st

from evalcore.reading import KINDS
from pages.hosts.streamlit.your_data.widgets import Screen
from pages.your_data.session import Session

ROWS_SHOWN = 10


def show(screen: Screen) -> None:
    columns, change = screen.table.columns, screen.workspace.change
    kinds = {screen.say(f"kind.{kind}"): kind for kind in KINDS}
    names = [column.name for column in columns]
    frame = pd.DataFrame(columns)
    frame.insert(0, "use", frame["role"] == "feature")
    key = _key(screen, frame, kinds)
    for name in ("kind", "role"):
        frame[name] = [screen.say(f"{name}.{value}") for value in frame[name]]

    def keep_edits(session: Session) -> Session:
        if not (latest := session.wanted or session.choices):
            return session
        use, chosen = dict(latest.use), dict(latest.kinds)
        for position, edit in st.session_state[key]["edited_rows"].items():
            name = names[int(position)]
            if "use" in edit:
                use[name] = edit["use"]
            if edit.get("kind"):
                chosen[name] = kinds[edit["kind"]]
        return session.choose(use=tuple(use.items()), kinds=tuple(chosen.items()))

    labels = {name: screen.say(f"columns.{name}") for name in frame}
    kind = st.column_config.SelectboxColumn(labels["kind"], options=list(kinds), required=True)
    st.data_editor(
        frame,
        height=35 * min(len(frame), ROWS_SHOWN) + 38,
        hide_index=True,
        column_config=labels | {"kind": kind},
        disabled=[name for name in frame if name not in ("use", "kind")],
        key=key,
        on_change=partial(change, keep_edits),
        alt=screen.say("columns.hint"),
    )
    plain = [c.name for c in columns if c.role not in ("target", "group", "time")]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(screen.say("columns.hint"))
        for name, wanted in {"all": True, "none": False, "suggested": None}.items():
            use = () if wanted is None else tuple((column, wanted) for column in plain)
            label = screen.say(f"columns.{name}")
            screen.button(f"use-{name}", label, partial(Session.choose, use=use), type="tertiary")


def _key(screen: Screen, frame: pd.DataFrame, kinds: dict[str, str]) -> str:
    """The editor lays its edits over the table, so it starts afresh once they are untrue of it.

    Until then it keeps its key, and with that its place among many columns.
    """
    stem = f"own-columns-{hash((screen.choices.file, screen.t.lang))}"
    turn = st.session_state.setdefault("own-columns", 0)
    edits = st.session_state.get(f"{stem}-{turn}", {}).get("edited_rows", {})
    is_true = all(
        frame[field].iloc[int(position)] == kinds.get(value, value)
        for position, edit in edits.items()
        for field, value in edit.items()
    )
    if not (is_true or screen.session.wanted):
        st.session_state["own-columns"] = turn = turn + 1
    return f"{stem}-{turn}"
