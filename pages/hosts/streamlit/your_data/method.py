"""Step 3: the recommended method, the visitor's own choice, and the button that compares."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.hosts.streamlit.your_data.widgets import Screen
from pages.kit.controls import Choice, Control, Number, Several, Slider
from pages.your_data import words
from pages.your_data.method import in_use
from pages.your_data.session import Session


def show(screen: Screen) -> None:
    session, t, advice = screen.session, screen.t, screen.table.recommended
    assert session.data and advice
    screen.step("method")
    st.info(words.recommendation(advice, t), icon=":material/lightbulb:")
    _draw_controls(screen)
    job = session.job
    with st.container():
        if words.method(replace(job, rows=None), t) != words.method(advice, t):
            label = screen.say("job.restore")
            screen.button("restore", label, Session.restore_method, icon=":material/undo:")
        if screen.table.leaks_under(job):
            st.warning(screen.say("job.leaky"), icon=":material/warning:")
    with st.container(horizontal=True, vertical_alignment="center"):
        label, icon = screen.say("job.compare"), ":material/play_arrow:"
        is_reading = session.wanted is not None  # the table that it would compare is about to go
        screen.button(
            "compare", label, Session.compare, type="primary", icon=icon, disabled=is_reading
        )
        size = {"fits": job.fits(session.data), "n": job.rows or len(session.data)}
        st.caption(screen.say("job.size", models=len(job.learners) + 1, **size))
    with st.container():
        if session.trouble:
            st.warning(t.error(session.trouble), icon=":material/error:")
        elif session.is_stale:
            st.info(screen.say("job.stale"), icon=":material/update:")
        if session.cheaper:
            label = screen.say("job.cheaper", method=words.method(session.cheaper, t))
            screen.button("cheaper", label, Session.compare_cheaper)


def _draw_controls(screen: Screen) -> None:
    settings = screen.session.settings
    models, *others = in_use(settings)
    _draw(screen, models, settings.models)
    rows = {"own": st.container(), "more": st.expander(screen.t("ui.more"), key="own-more")}
    for place, row in rows.items():
        controls = [control for control in others if control.place == place]
        for column, control in zip(row.columns(4, gap="medium"), controls, strict=False):
            with column:
                _draw(screen, control, getattr(settings, control.name))


def _draw(screen: Screen, control: Control, value: Any) -> None:
    def keep(session: Session, chosen: Any) -> Session:
        """The last model stays chosen."""
        return session if chosen in (None, []) else session.set(control.name, control.write(chosen))

    is_models = isinstance(control, Several)
    label = screen.say("control.models.label") if is_models else screen.t(f"{control.words}.label")
    binding = screen.bound(control.name, list(value) if is_models else value, keep, control, label)
    menu: dict[str, Any] = binding | {"format_func": partial(control.shown, screen.t)}
    match control:
        case Several(options=options):
            st.pills(options=options, selection_mode="multi", default=list(value), **menu)
        case Choice(options=options):
            st.selectbox(options=options, index=options.index(value), **menu)
        case Number(low=low, high=high):
            st.number_input(min_value=low, max_value=high, value=value, **binding)
        case Slider(low=low, high=high) if low < high:
            st.select_slider(options=control.positions(value), value=value, **menu)
