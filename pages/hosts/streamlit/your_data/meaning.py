"""Step 2: the questions, what was understood of the table, and what to beware of."""

from functools import partial

import streamlit as st

from evalcore.data.dataset import TASKS
from pages.hosts.streamlit.your_data import column_editor
from pages.hosts.streamlit.your_data.file_options import conventions
from pages.hosts.streamlit.your_data.widgets import Keep, Screen, choosing
from pages.your_data import words
from pages.your_data.session import Session

AMBIGUITIES = {
    "ambiguous_decimal": "decimal",
    "ambiguous_date": "day_first",
    "ambiguous_year": "year_first",
}
FINDINGS_SHOWN = 5
ROLES = ("group", "time")


def show(screen: Screen) -> None:
    table, data = screen.table, screen.session.data
    screen.step("meaning")
    names, target = {c.name: c.name for c in table.columns}, screen.choices.target or table.target
    keep, ask = Session.choose_target, screen.say("meaning.choose_target")
    screen.select("meaning.target", names, target, keep, placeholder=ask, width=480)
    if not table.target:
        return
    with st.container():
        _ask_questions(screen)
        aim = words.aim(table, data, screen.t) if data else ""
        st.markdown(f"{aim} {words.left_out(table, screen.t)}")
    choices, columns = st.columns([2, 3], gap="large")
    with choices:
        _offer_task(screen)
        _offer_roles(screen)
        _offer_missing(screen)
    with columns:
        column_editor.show(screen)
    with st.container():
        _show_findings(screen)


def _ask_questions(screen: Screen) -> None:
    table, choices, t = screen.table, screen.choices, screen.t
    if table.problem:
        st.warning(t.error(table.problem), icon=":material/help:")
        if name := AMBIGUITIES.get(table.problem.code):
            with st.container(horizontal=True):
                for value, label in conventions(screen, name).items():
                    screen.button(f"{name}-{value}", label, partial(_answer, name, value))
    for role in ROLES:
        if question := words.question(role, choices, table, t):
            answers = screen.options(f"ask.{role}_answers", (None, False))
            given, keep = getattr(choices, role), _keeping_role(role)
            with st.container(border=True):
                screen.select(f"ask.{role}", answers, given, keep, question, widget=st.radio)


def _answer(name: str, value: object, session: Session) -> Session:
    return session.choose(**{name: value})


def _keeping_role(role: str, likely: str | None = None) -> Keep:
    """To pick the column that was found is to answer yes."""
    return lambda session, column: session.choose_role(role, None if column == likely else column)


def _offer_task(screen: Screen) -> None:
    data, (left, right) = screen.session.data, st.columns(2)
    with left:
        tasks = {task: screen.say(f"meaning.{task}") for task in TASKS}
        chosen = screen.choices.task or screen.table.task
        screen.select("meaning.task", tasks, chosen, choosing("task"))
    if data and len(data.classes) == 2:
        labels = {label: words.cell(label, screen.t) for label in data.classes.tolist()}
        positive = list(labels)[data.positive]
        with right:
            screen.select("meaning.positive", labels, positive, Session.choose_positive)


def _offer_roles(screen: Screen) -> None:
    table = screen.table
    for column, role, other in zip(st.columns(2), ROLES, (table.time, table.group), strict=True):
        free = {c.name: c.name for c in table.columns if c.name not in (table.target, other)}
        likely, chosen = getattr(table, f"likely_{role}"), getattr(screen.choices, role)
        options, keep = {False: screen.say("none")} | free, _keeping_role(role, likely)
        current = likely if chosen is None else chosen
        with column:
            screen.select(f"meaning.{role}", options, current or False, keep)


def _offer_missing(screen: Screen) -> None:
    columns, choices, drop = screen.table.columns, screen.choices, screen.say("meaning.drop")
    if cells := sum(column.missing for column in columns if column.role == "feature"):
        label, keep = screen.say("meaning.incomplete", count=cells), choosing("drop_incomplete")
        options = {False: screen.say("meaning.impute"), True: drop}
        screen.select("meaning.incomplete", options, choices.drop_incomplete, keep, label)
    rows = sum(column.missing for column in columns if column.role == "target")
    if rows or choices.fill_target:
        label, typed = screen.say("meaning.no_target", count=rows), choices.fill_target or ""
        binding = screen.bound("meaning.no_target", typed, _keep_fill, label=label)
        st.text_input(value=typed, placeholder=drop, **binding)


def _keep_fill(session: Session, typed: str) -> Session:
    return session.choose(fill_target=typed.strip() or None)


def _show_findings(screen: Screen) -> None:
    lines = words.findings(screen.table, screen.t)
    if lines:
        is_grave = any(found.code in words.GRAVE for found in screen.table.findings)
        (st.warning if is_grave else st.info)(words.listed(lines[:FINDINGS_SHOWN]))
    elif screen.session.data:
        st.success(screen.say("meaning.nothing_found"), icon=":material/check:")
    if rest := lines[FINDINGS_SHOWN:]:
        more = st.expander(screen.say("meaning.more_findings", count=len(rest)))
        more.markdown(words.listed(rest))
