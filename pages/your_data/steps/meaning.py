"""Step 2: what was understood of the table, each item changeable, and what to beware of."""

from functools import partial

import pandas as pd
import streamlit as st

from evalcore.data.dataset import TASKS
from evalcore.reading import KINDS
from pages.kit.text import Text
from pages.your_data import words
from pages.your_data.desk import Desk
from pages.your_data.reading import Request, Understood
from pages.your_data.steps.file_options import conventions
from pages.your_data.widgets import bound, select

AMBIGUITIES = {"ambiguous_decimal": "decimal", "ambiguous_date": "day_first"}
WARNINGS = ("giveaway", "repeated_rows", "small_class", "constant_last")
FINDINGS_SHOWN = 5
EDITOR_ROWS = 10


def show(desk: Desk, table: Understood, t: Text) -> None:
    request = desk.request
    assert request
    st.header(t("your_data.step.meaning"), anchor=False)
    with st.container():
        _show_summary(desk, request, table, t)
    choices, columns = st.columns([2, 3], gap="large")
    with choices:
        _offer_roles(desk, request, table, t)
        _offer_missing(desk, request, table, t)
    with columns:
        _offer_columns(desk, table, t)
    with st.container():
        _show_findings(table, t)


def _show_summary(desk: Desk, request: Request, table: Understood, t: Text) -> None:
    aim = words.aim(table, table.data, t) if table.data else ""
    guessed = "" if request.target else t("your_data.meaning.guessed")
    st.markdown(f"{aim} {guessed} {words.left_out(table, t)}")
    if table.problem:
        st.warning(t.error(table.problem), icon=":material/help:")
        if name := AMBIGUITIES.get(table.problem.code):
            with st.container(horizontal=True):
                for value, label in conventions(name, t).items():
                    st.button(label, on_click=desk.chooser(name), args=(value,))


def _offer_roles(desk: Desk, request: Request, table: Understood, t: Text) -> None:
    names = {column.name: column.name for column in table.columns}
    select("target", t("your_data.meaning.target"), names, table.target, desk.choose_target)
    left, right = st.columns(2)
    with left:
        tasks = {task: t(f"your_data.meaning.{task}") for task in TASKS}
        select("task", t("your_data.meaning.task"), tasks, table.task, desk.chooser("task"))
    with right:
        if table.data and len(table.data.classes) == 2:
            labels = {str(label): words.cell(label, t) for label in table.data.classes.tolist()}
            label, hint = t("your_data.meaning.positive"), t("your_data.meaning.positive_help")
            chosen = list(labels)[table.data.positive]
            select("positive", label, labels, chosen, desk.chooser("positive"), help=hint)
    for column, role, other in zip(
        st.columns(2), ("group", "time"), ("time", "group"), strict=True
    ):
        free = {n: n for n in names if n not in (table.target, getattr(request, other))}
        label, hint = t(f"your_data.meaning.{role}"), t(f"your_data.meaning.{role}_help")
        with column:
            options = {None: t("your_data.none")} | free
            keep = desk.chooser(role)
            select(role, label, options, getattr(request, role), keep, help=hint)


def _offer_missing(desk: Desk, request: Request, table: Understood, t: Text) -> None:
    drop = t("your_data.meaning.drop")
    if cells := sum(c.missing for c in table.columns if c.role in ("feature", "group", "time")):
        select(
            "incomplete",
            t("your_data.meaning.incomplete", count=cells),
            {False: t("your_data.meaning.impute"), True: drop},
            request.drop_incomplete,
            desk.chooser("drop_incomplete"),
            help=t("your_data.meaning.incomplete_help"),
        )
    rows = sum(column.missing for column in table.columns if column.role == "target")
    if rows or request.fill_target:
        st.text_input(
            t("your_data.meaning.no_target", count=rows),
            placeholder=drop,
            help=t("your_data.meaning.no_target_help"),
            **bound(
                "fill",
                request.fill_target or "",
                lambda text: desk.choose(fill_target=text.strip() or None),
            ),
        )


def _offer_columns(desk: Desk, table: Understood, t: Text) -> None:
    kinds = {t(f"your_data.kind.{kind}"): kind for kind in KINDS}
    key = f"own-columns-{desk.edits}-{t.lang}"
    names = [column.name for column in table.columns]
    plain = [c.name for c in table.columns if c.role not in ("target", "group", "time")]

    def keep_edits() -> None:
        request = desk.wanted or desk.request
        assert request
        use, chosen = dict(request.use), dict(request.kinds)
        for position, edit in st.session_state[key]["edited_rows"].items():
            name = names[int(position)]
            use |= {name: edit["use"]} if "use" in edit else {}
            chosen |= {name: kinds[edit["kind"]]} if edit.get("kind") else {}
        desk.choose(use=tuple(use.items()), kinds=tuple(chosen.items()))

    def use_every(wanted: bool | None) -> None:
        use = () if wanted is None else tuple((name, wanted) for name in plain)
        desk.choose(use=use)
        desk.edits += 1

    frame = pd.DataFrame(table.columns)
    frame.insert(0, "use", frame["role"] == "feature")
    for name in ("kind", "role"):
        frame[name] = [t(f"your_data.{name}.{value}") for value in frame[name]]
    labels = {name: t(f"your_data.columns.{name}") for name in frame}
    kind = st.column_config.SelectboxColumn(labels["kind"], options=list(kinds), required=True)
    st.data_editor(
        frame,
        height=35 * min(len(frame), EDITOR_ROWS) + 38,
        hide_index=True,
        column_config=labels | {"kind": kind},
        disabled=[name for name in frame if name not in ("use", "kind")],
        key=key,
        on_change=keep_edits,
        alt=t("your_data.columns.hint"),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("your_data.columns.hint"))
        for name, wanted in {"all": True, "none": False, "suggested": None}.items():
            label, press = t(f"your_data.columns.{name}"), partial(use_every, wanted)
            st.button(label, key=f"own-use-{name}", on_click=press, type="tertiary")


def _show_findings(table: Understood, t: Text) -> None:
    findings = sorted(table.findings, key=lambda found: found.code not in WARNINGS)
    lines = [f"- {words.finding(found, t)}" for found in findings]
    if lines:
        box = st.warning if findings[0].code in WARNINGS else st.info
        box("\n".join(lines[:FINDINGS_SHOWN]))
    elif table.data:
        st.success(t("your_data.meaning.nothing_found"), icon=":material/check:")
    if rest := lines[FINDINGS_SHOWN:]:
        more = st.expander(t("your_data.meaning.more_findings", count=len(rest)))
        more.markdown("\n".join(rest))
