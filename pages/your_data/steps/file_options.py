"""The choices about a file's form: its sheet, separator, header, encoding and conventions."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from evalcore.reading import ENCODINGS, MISSING, MOST_ROWS, SEPARATORS
from pages.kit.text import Text
from pages.your_data.desk import Desk
from pages.your_data.reading import Layout, Request, Understood
from pages.your_data.widgets import bound, select

OTHER_ENCODINGS = (
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "cp874", "mac_roman"),
    *("gb18030", "big5", "cp932", "cp949"),
)
CONVENTIONS = {"decimal": ("decimals", (".", ",")), "day_first": ("orders", (True, False))}


def conventions(name: str, t: Text) -> dict[Any, str]:
    """The two ways to write a number ("decimal") or a date ("day_first"), with their words."""
    key, values = CONVENTIONS[name]
    return dict(zip(values, t.items(f"your_data.file.{key}"), strict=True))


def show(desk: Desk, request: Request, table: Understood, t: Text) -> None:
    with st.container(horizontal=True):
        if table.sheets:
            sheets, label = {name: name for name in table.sheets}, t("your_data.file.sheet")
            keep = partial(desk.choose_layout, "sheet")
            select("sheet", label, sheets, table.found["sheet"], keep)
        found = {name: value for name, value in table.found.items() if value is not None}
        if not table.sheets and "separator" not in found:
            del found["header"]  # an ARFF file declares its columns
        _layout_choices("read", found, desk.choose_layout, t)
        for name in CONVENTIONS:
            options = {None: t("your_data.automatic")} | conventions(name, t)
            label = t(f"your_data.file.{name}")
            select(name, label, options, getattr(request, name), desk.chooser(name))
    markers = tuple(dict.fromkeys((*MISSING, *request.missing)))
    binding = bound(
        "missing", list(request.missing), lambda new: desk.choose(missing=tuple(new)), markers
    )
    st.multiselect(
        t("your_data.file.missing"),
        markers,
        accept_new_options=True,
        placeholder=t("your_data.none"),
        **binding,
    )


def show_retry(desk: Desk, layout: Layout, t: Text) -> None:
    """For a file that was refused: other ways to read it."""
    chosen = {name: getattr(layout, name) for name in ("separator", "header", "encoding")}
    with st.container(horizontal=True):
        _layout_choices("retry", chosen, partial(desk.choose_layout, retry=True), t)


def _layout_choices(
    prefix: str, values: dict[str, Any], change: Callable[[str, Any], None], t: Text
) -> None:
    menus: dict[str, dict[Any, str]] = {
        "separator": dict(zip(SEPARATORS, t.items("your_data.file.separators"), strict=True)),
        "encoding": {e: e.replace("_", "-").upper() for e in (*ENCODINGS, *OTHER_ENCODINGS)},
    }
    for name, value in values.items():
        key, label, keep = f"{prefix}-{name}", t(f"your_data.file.{name}"), partial(change, name)
        about = f"your_data.file.{name}_help"
        hint = t(about) if t.has(about) else None
        if name == "header":
            binding, empty = bound(key, value, keep), t("your_data.automatic")
            st.number_input(label, 0, MOST_ROWS, None, help=hint, placeholder=empty, **binding)
        elif name in menus:
            options = {None: t("your_data.automatic")} | menus[name]
            select(key, label, options, value, keep, help=hint)
