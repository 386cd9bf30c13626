"""The choices about a file's form: its sheet, separator, header, encoding and conventions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from evalcore.reading import ENCODINGS, MISSING, MOST_ROWS, SEPARATORS, Table
from pages.hosts.streamlit.your_data.widgets import Keep, Screen, choosing
from pages.your_data.reading import FileChoices
from pages.your_data.session import Refusal, Session

OTHER_ENCODINGS = (
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "cp874", "mac_roman"),
    *("gb18030", "big5", "cp932", "cp949"),
)
CONVENTIONS = {
    "decimal": ("decimals", (".", ",")),
    "day_first": ("orders", (True, False)),
    "year_first": ("years", (True, False)),
}
LAYOUT_PROBLEMS = ("not_a_table", "uneven_row", "open_quote", "no_examples", "too_many_columns")


def conventions(screen: Screen, name: str) -> dict[object, str]:
    """The ways to write a number or a date, with their words."""
    key, values = CONVENTIONS[name]
    return screen.options(f"file.{key}", values)


def offer_sheets(screen: Screen, sheets: Sequence[str], sheet: str | None) -> None:
    if len(sheets) > 1:
        name = "file.other_sheet" if screen.is_retry else "file.sheet"
        options, keep = {each: each for each in sheets}, _keeping("sheet", screen.is_retry)
        screen.select(name, options, sheet, keep, placeholder=screen.say("file.sheet"), width=360)


def show(screen: Screen) -> None:
    layout, choices = screen.table.layout, screen.choices
    names = [name for name in ("separator", "encoding") if getattr(layout, name)]
    if layout.sheets or layout.separator:  # an ARFF file declares its columns
        names.append("header")
    with st.container(horizontal=True):
        _offer_layout(screen, names, layout)
        for name in CONVENTIONS:
            options = {None: screen.say("automatic")} | conventions(screen, name)
            screen.select(f"file.{name}", options, getattr(choices, name), choosing(name))
    chosen, markers = list(choices.missing), tuple(dict.fromkeys((*MISSING, *choices.missing)))
    st.multiselect(
        options=markers,
        default=chosen,
        accept_new_options=True,
        placeholder=screen.say("none"),
        **screen.bound("file.missing", chosen, _keep_markers, markers),
    )


def show_retry(screen: Screen, refusal: Refusal) -> None:
    """For a file that was refused: other ways to read it."""
    screen = replace(screen, is_retry=True)
    offer_sheets(screen, refusal.sheets, refusal.choices.file.sheet)
    if refusal.error.code in LAYOUT_PROBLEMS:
        names = ["header"] if refusal.sheets else ["separator", "encoding", "header"]
        with st.container(horizontal=True):
            _offer_layout(screen, names, refusal.choices.file)


def _keep_markers(session: Session, markers: list[str]) -> Session:
    return session.choose(missing=tuple(markers))


def _keeping(name: str, retry: bool) -> Keep:
    def keep(session: Session, value: Any) -> Session:
        held = session.refusal.choices if retry and session.refusal else session.choices
        if not held:
            return session
        file = FileChoices(held.file.upload) if name == "sheet" else held.file
        return session.choose_file(replace(file, **{name: value}))

    return keep


def _offer_layout(screen: Screen, names: Sequence[str], current: Table | FileChoices) -> None:
    automatic = screen.say("automatic")
    menus: dict[str, dict[object, str]] = {
        "separator": screen.options("file.separators", SEPARATORS),
        "encoding": {e: e.replace("_", "-").upper() for e in (*ENCODINGS, *OTHER_ENCODINGS)},
    }
    for name in names:
        value, keep = getattr(current, name), _keeping(name, screen.is_retry)
        if name in menus:
            screen.select(f"file.{name}", {None: automatic} | menus[name], value, keep)
        else:
            binding = screen.bound(f"file.{name}", value, keep)
            st.number_input(
                min_value=0, max_value=MOST_ROWS, value=value, placeholder=automatic, **binding
            )
