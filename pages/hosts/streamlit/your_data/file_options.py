"""The choices about a file's form: its sheet, separator, header, encoding and conventions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from evalcore.reading import ENCODINGS, MISSING, MOST_ROWS, SEPARATORS
from pages.hosts.streamlit.your_data.widgets import Keep, Screen, choosing
from pages.kit.text import Text
from pages.your_data.reading import FileChoices, TableSummary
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


def conventions(name: str, t: Text) -> dict[object, str]:
    """The ways to write a number or a date, with their words."""
    key, values = CONVENTIONS[name]
    return dict(zip(values, t.items(f"your_data.file.{key}"), strict=True))


def offer_sheets(
    screen: Screen, sheets: Sequence[str], sheet: str | None, retry: bool = False
) -> None:
    if len(sheets) > 1:
        screen.select(
            f"sheet-{retry}",
            screen.say("file.other_sheet" if retry else "file.sheet"),
            {name: name for name in sheets},
            sheet,
            _keeping("sheet", retry),
            placeholder=screen.say("file.sheet"),
            width=360,
        )


def show(screen: Screen) -> None:
    table, choices = screen.table, screen.choices
    names = [name for name in ("separator", "encoding") if getattr(table, name)]
    if table.sheets or table.separator:  # an ARFF file declares its columns
        names.append("header")
    with st.container(horizontal=True):
        _offer_layout(screen, names, table, retry=False)
        for name in CONVENTIONS:
            options = {None: screen.say("automatic")} | conventions(name, screen.t)
            label = screen.say(f"file.{name}")
            screen.select(name, label, options, getattr(choices, name), choosing(name))
    markers = tuple(dict.fromkeys((*MISSING, *choices.missing)))
    st.multiselect(
        screen.say("file.missing"),
        markers,
        choices.missing,
        accept_new_options=True,
        placeholder=screen.say("none"),
        **screen.bound(
            "missing", list(choices.missing), lambda s, new: s.choose(missing=tuple(new)), markers
        ),
    )


def show_retry(screen: Screen, refusal: Refusal) -> None:
    """For a file that was refused: other ways to read it."""
    offer_sheets(screen, refusal.sheets, refusal.choices.file.sheet, retry=True)
    if refusal.error.code in LAYOUT_PROBLEMS:
        names = ["header"] if refusal.sheets else ["separator", "encoding", "header"]
        with st.container(horizontal=True):
            _offer_layout(screen, names, refusal.choices.file, retry=True)


def _keeping(name: str, retry: bool) -> Keep:
    def keep(session: Session, value: Any) -> Session:
        held = session.refusal.choices if retry and session.refusal else session.choices
        if not held:
            return session
        file = FileChoices(held.file.upload) if name == "sheet" else held.file
        return session.choose_file(replace(file, **{name: value}))

    return keep


def _offer_layout(
    screen: Screen, names: Sequence[str], current: TableSummary | FileChoices, retry: bool
) -> None:
    t, automatic = screen.t, screen.say("automatic")
    menus = {
        "separator": dict(zip(SEPARATORS, t.items("your_data.file.separators"), strict=True)),
        "encoding": {e: e.replace("_", "-").upper() for e in (*ENCODINGS, *OTHER_ENCODINGS)},
    }
    for name in names:
        key, label, value = f"{name}-{retry}", screen.say(f"file.{name}"), getattr(current, name)
        about, keep = f"your_data.file.{name}_help", _keeping(name, retry)
        hint = t(about) if t.has(about) else None
        if name in menus:
            screen.select(key, label, {None: automatic} | menus[name], value, keep, help=hint)
        else:
            binding = screen.bound(key, value, keep)
            st.number_input(label, 0, MOST_ROWS, value, help=hint, placeholder=automatic, **binding)
