"""Step 1: take a file, pasted cells or the example, and show a preview."""

import json
from dataclasses import replace
from functools import partial

import streamlit as st

import evalcore as ec
from evalcore.reading.limits import MEGABYTE, MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from pages.hosts.streamlit import internals
from pages.hosts.streamlit.visitors import KEPT_HOURS
from pages.hosts.streamlit.your_data import file_options
from pages.hosts.streamlit.your_data.widgets import Screen, choosing
from pages.your_data import words
from pages.your_data.example import example_table
from pages.your_data.reading import FileChoices, TableChoices, Upload
from pages.your_data.session import Refusal

TAKEN = "own-taken"  # counts this tab's files; as part of their keys it empties the widgets


def show(screen: Screen) -> None:
    session = screen.session
    screen.step("source")
    upload, others = st.columns([3, 2], vertical_alignment="bottom")
    with upload:
        _offer_upload(screen)
    with others.container(horizontal=True, key="own-sources"):
        _offer_others(screen)
    st.caption(screen.say("source.privacy", hours=KEPT_HOURS))
    with st.container():
        if session.refusal:
            _show_refusal(screen, session.refusal)
        if session.table or session.refusal:
            _offer_to_forget(screen)
    if session.table:
        layout = session.table.layout
        with st.container(horizontal=True):
            file_options.offer_sheets(screen, layout.sheets, layout.sheet)
            _offer_to_exclude(screen)
        _show_preview(screen)
        with st.expander(screen.say("file.title"), key="own-file"):
            file_options.show(screen)
    else:
        ahead = screen.t.items("your_data.source.ahead")
        for column, text in zip(st.columns(len(ahead), border=True), ahead, strict=True):
            column.markdown(text)


def _take(screen: Screen, name: str, content: bytes | str) -> None:
    try:
        screen.workspace.change(lambda session: session.open(name, content))
    except ec.EvaluationError as error:
        refusal = Refusal(TableChoices(FileChoices(Upload(name, b""))), error.with_traceback(None))
        screen.workspace.change(lambda session: replace(session, refusal=refusal))
    st.session_state[TAKEN] += 1
    st.rerun()


def _offer_upload(screen: Screen) -> None:
    """Streamlit's uploader speaks only English, so internals.css puts our words in its place."""
    limits = {"megabytes": MOST_BYTES // MEGABYTE, "rows": MOST_ROWS, "columns": MOST_COLUMNS}
    texts = "".join(
        f"--own-{name}: {json.dumps(screen.say(f'source.{name}', **limits), ensure_ascii=False)};"
        for name in ("browse", "limits", "too_large")
    )
    st.html(f"<style>:root {{{texts}}}</style>")
    key = f"own-upload-{st.session_state.setdefault(TAKEN, 0)}"
    if file := st.file_uploader(screen.say("source.upload"), key=key):
        internals.forget_upload(file)
        _take(screen, file.name, file.getvalue())


def _offer_others(screen: Screen) -> None:
    key, refusal = f"own-pasted-{st.session_state[TAKEN]}", screen.session.refusal
    refused = refusal.choices.file.upload.content if refusal else ""
    with (
        st.popover(screen.say("source.paste"), icon=":material/content_paste:", key=f"{key}-box"),
        st.form(f"{key}-form", border=False, width=520),
    ):
        to_correct = refused if isinstance(refused, str) else ""
        label = screen.say("source.paste_here")
        pasted = st.text_area(label, to_correct, height=220, key=f"{key}-{bool(to_correct)}")
        if st.form_submit_button(screen.say("source.use_pasted"), type="primary"):
            _take(screen, screen.say("source.pasted"), pasted)
    if st.button(screen.say("source.example"), key="own-example", icon=":material/table:"):
        _take(screen, screen.say("example.name"), example_table(screen.t))


def _show_refusal(screen: Screen, refusal: Refusal) -> None:
    name = words.quoted(refusal.choices.file.upload.name)
    said = [screen.t.error(refusal.error)]
    if not (screen.session.table and screen.choices.file == refusal.choices.file):
        said.insert(0, screen.say("source.refused", name=name))
    if screen.session.table:
        said.append(screen.say("source.kept"))
    st.warning(" ".join(said), icon=":material/error:")
    file_options.show_retry(screen, refusal)


def _offer_to_forget(screen: Screen) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if screen.session.table:
            st.markdown(words.shape(screen.choices.file.upload.name, screen.table, screen.t))
        label, clear = screen.say("source.forget"), screen.workspace.clear
        st.button(label, "own-forget", on_click=clear, type="tertiary", icon=":material/delete:")


def _offer_to_exclude(screen: Screen) -> None:
    """What was typed and refused stays, to be corrected."""
    refusal, choices = screen.session.refusal, screen.choices
    shown = refusal.choices if refusal and refusal.choices.file == choices.file else choices
    binding = screen.bound("source.exclude", shown.exclude_rows, choosing("exclude_rows"))
    example = screen.say("source.exclude_example")
    st.text_input(value=shown.exclude_rows, placeholder=example, width=360, **binding)


def _show_preview(screen: Screen) -> None:
    """Its columns are numbered, because Streamlit gives some names a meaning."""
    table = screen.table
    cells = table.preview.astype(object).map(partial(words.cell, t=screen.t), na_action="ignore")
    config = {
        f"c{i}": st.column_config.Column(
            c.name, alignment="right" if c.kind == "number" else "left"
        )
        for i, c in enumerate(table.columns)
    }
    about = screen.say("source.preview", rows=len(cells))
    st.dataframe(
        cells.astype(str).set_axis(list(config), axis="columns"),
        height=35 * min(len(cells), 5) + 38,
        column_config=config | {"_index": screen.say("source.row")},
        placeholder=screen.say("source.missing"),
        alt=about,
    )
    st.caption(about)
