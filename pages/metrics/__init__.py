"""Metrics: how a model's answers on the test set become a score."""

import streamlit as st

from pages.kit import choices, work
from pages.kit.frame import sections
from pages.kit.frame.page import explained, open_page, restricted
from pages.kit.sections import Try
from pages.kit.frame.site import page_link
from pages.kit.pictures.component import show_charts, show_player
from pages.metrics import classification, regression
from pages.metrics.controls import CONTROLS

TRIES = (
    Try("rare", {"data": "rare", "model": "baseline"}, answer=1),
    Try("lower", {"threshold": 10, "n": 300}, answer=1),
    Try("outlier", {"data": "curve", "outlier": 8}, answer=2),
)
TASKS = {  # task: its lesson, and the way to the other one
    "classification": (classification.build, "to_regression", "curve"),
    "regression": (regression.build, "to_classification", "moons"),
}
SLOW_MODELS = ("forest", "svm")


def show() -> None:
    s = open_page("metrics", CONTROLS)
    t, task = s.t, choices.task_of(s)
    build, other_task, its_data = TASKS[task]

    def offer_other_task() -> None:
        if not restricted():
            label = t(f"metrics.{other_task}")
            page_link("metrics", label, {"data": its_data}, icon=":material/swap_horiz:")

    with st.sidebar:
        offer_other_task()
    with explained(t):
        content = work.compute(build, s, heavy=s.model in SLOW_MODELS)
        show_player(content.film, s, key=task)
        offer_other_task()  # a phone folds the sidebar away
        sections.formula(t, content.formulas, content.reading)
        show_charts(content.charts, t)
        sections.try_this(s, TRIES, content.facts)
        st.markdown(f"## {t('metrics.which')}\n\n{t(f'metrics.advice.{task}')}")
    sections.next_lesson(s)
