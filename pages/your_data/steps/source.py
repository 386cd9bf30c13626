"""Step 1: take a file, pasted cells or the example, read it, and show a preview."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

import evalcore as ec
from pages.kit import work
from pages.kit.text import Text
from pages.your_data import words
from pages.your_data.desk import Desk
from pages.your_data.example import example_table
from pages.your_data.reading import Understood, read
from pages.your_data.steps import file_options
from pages.your_data.waiting import cancellable

LAYOUT_PROBLEMS = ("not_a_table", "uneven_row", "open_quote", "no_examples", "too_many_columns")


def show(desk: Desk, t: Text) -> None:
    st.header(t("your_data.step.source"), anchor=False)
    upload, others = st.columns([3, 2], vertical_alignment="bottom")
    key = f"own-upload-{desk.uploads}"
    upload.file_uploader(t("your_data.source.upload"), key=key, on_change=partial(_take, desk, key))
    st.caption(t("your_data.source.privacy"))
    with st.container(key="own-status"):
        _read_if_wanted(desk, st.empty(), t)
        _show_refusal(desk, t)
    _offer_others(others.container(horizontal=True, key="own-sources"), desk, t)
    if desk.request and desk.table:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(words.shape(desk.request.layout.source.name, desk.table, t))
            forget: dict[str, Any] = {"type": "tertiary", "icon": ":material/delete:"}
            st.button(t("your_data.source.forget"), key="own-forget", on_click=desk.clear, **forget)
        _show_preview(desk.table, t)
        with st.expander(t("your_data.file.title"), key="own-file"):
            file_options.show(desk, desk.request, desk.table, t)
    else:
        ahead = t.items("your_data.source.ahead")
        for column, text in zip(st.columns(len(ahead), border=True), ahead, strict=True):
            column.markdown(text)


def _take(desk: Desk, key: str) -> None:
    """Move the file to the desk. Streamlit would keep every upload until the session ends."""
    if (file := st.session_state[key]) and (context := get_script_run_ctx()):
        desk.open(file.name, file.getvalue())
        desk.uploads += 1
        files: Any = context.uploaded_file_mgr
        files.remove_file(context.session_id, file.file_id)


def _offer_others(buttons: Any, desk: Desk, t: Text) -> None:
    def take_pasted() -> None:
        desk.open(t("your_data.source.pasted"), st.session_state[key])
        desk.uploads += 1

    paste, key = t("your_data.source.paste"), f"own-pasted-{desk.uploads}"
    with (
        buttons.popover(paste, icon=":material/content_paste:", key=f"{key}-box"),
        st.form(f"{key}-form", border=False, width=520),
    ):
        refused = desk.refused[0].layout.source.content if desk.refused else ""
        to_correct = refused if isinstance(refused, str) else ""
        st.text_area(t("your_data.source.paste_here"), to_correct, height=220, key=key)
        st.form_submit_button(
            t("your_data.source.use_pasted"), on_click=take_pasted, type="primary"
        )
    buttons.button(
        t("your_data.source.example"),
        key="own-example",
        on_click=lambda: desk.open(t("your_data.example.name"), example_table(t)),
        icon=":material/table:",
    )


def _read_if_wanted(desk: Desk, slot: Any, t: Text) -> None:
    if request := desk.wanted:
        try:
            with cancellable(slot, desk, t, t("your_data.reading")):
                desk.accept(request, work.compute(read, request, heavy=True))
        except ec.EvaluationError as error:
            desk.refuse(request, error)


def _show_refusal(desk: Desk, t: Text) -> None:
    if desk.refused:
        request, error = desk.refused
        name = words.quoted(request.layout.source.name)
        said = [t("your_data.source.refused", name=name), t.error(error)]
        said += [t("your_data.source.kept")] * bool(desk.table)
        st.warning(" ".join(said), icon=":material/error:")
        if error.code in LAYOUT_PROBLEMS:
            file_options.show_retry(desk, request.layout, t)


def _show_preview(table: Understood, t: Text) -> None:
    cells = work.compute(_as_text, table, t)
    numbers = [column.name for column in table.columns if column.kind == "number"]
    columns = {f"c{i}": name for i, name in enumerate(table.preview)}
    config: dict[Any, Any] = {
        key: st.column_config.Column(name, alignment="right" if name in numbers else "left")
        for key, name in columns.items()
    }
    config["_index"] = t("your_data.source.row")
    about, missing = t("your_data.source.preview", rows=len(cells)), t("your_data.source.missing")
    height = 35 * min(len(cells), 5) + 38
    st.dataframe(cells, height=height, column_config=config, placeholder=missing, alt=about)
    st.caption(about)


def _as_text(table: Understood, t: Text) -> pd.DataFrame:
    """Its columns are numbered, because Streamlit gives some names a meaning."""
    values = table.preview.astype(object)
    cells = values.map(partial(words.cell, t=t), na_action="ignore").astype(str)
    return cells.set_axis([f"c{i}" for i in range(values.shape[1])], axis="columns")
