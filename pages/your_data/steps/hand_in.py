"""Step 5: the files to hand in, and the way on to the lessons."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.kit import work
from pages.kit.controls import OWN_DATA
from pages.kit.export import table_code
from pages.course import MENU
from pages.kit.frame.site import page_link
from pages.kit.text import Text
from pages.your_data.desk import Desk
from pages.your_data.files.notebook import notebook
from pages.your_data.files.report import report
from pages.your_data.files.spreadsheet import predictions_csv
from pages.your_data.reading import Understood
from pages.your_data.running import Outcome, Run
from pages.your_data.steps.file_options import conventions
from pages.your_data.widgets import select

LESSON_ROWS = 2000  # a lesson opens on a sample of a larger table, so that it is quick


def show(desk: Desk, table: Understood, run: Run, outcome: Outcome, t: Text) -> None:
    assert desk.request
    st.header(t("your_data.step.files"), anchor=False)
    st.markdown(t("your_data.files.about"))
    decimal = desk.decimal or t("ui.separators")[0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _offer("report.html", partial(report, desk.request, table, outcome, t), t, type="primary")
        _offer("notebook.ipynb", _in_worker(notebook, run, outcome.metric, t), t)
        _offer("predictions.csv", _in_worker(predictions_csv, run, decimal, t), t)
        label, keep = t("your_data.files.numbers"), partial(setattr, desk, "decimal")
        select("excel", label, conventions("decimal", t), decimal, keep, width=240)


def show_lessons(table: Understood, t: Text) -> None:
    assert table.data
    st.header(t("your_data.step.lessons"), anchor=False)
    leak = t("your_data.files.lessons_leak") if table.has_structure else ""
    st.markdown(f"{t('your_data.files.lessons')} {leak}")
    link = {"data": OWN_DATA, "n": min(len(table.data), LESSON_ROWS)}
    with st.container(horizontal=True, key="own-lessons"):
        for page in MENU["methods"]:
            page_link(page, t(f"{page}.menu"), link, icon=":material/play_circle:")
    _offer(table_code.FILE, _in_worker(table_code.table_json, table.data), t, type="tertiary")


def _offer(file: str, make: Callable[[], Any], t: Text, **look: Any) -> None:
    """The file is made only when it is asked for."""
    label, icon = t(f"your_data.files.{file.split('.')[0]}"), ":material/download:"
    st.download_button(label, make, file, on_click="ignore", icon=icon, **look)


def _in_worker(function: Callable[..., Any], *args: Any) -> Callable[[], Any]:
    """A download is made outside the page's run, where `work.compute` has no session."""
    return partial(work.pool.run, partial(function, *args), lambda place: None)
