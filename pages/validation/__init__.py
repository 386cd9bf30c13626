"""The validation set: choose among candidates, and keep the test set for the winner."""

import streamlit as st

from pages.kit import choices, work
from pages.kit.controls import Settings
from pages.kit.frame import sections
from pages.kit.frame.page import change, explained, open_page, restricted
from pages.kit.sections import Try
from pages.kit.method.layout import show_stage, take_home
from pages.validation import export
from pages.validation.content import build
from pages.validation.controls import CONTROLS, MODE, affordable_seconds, tuning_of
from pages.validation.flattery import show_flattery

TRIES = (
    Try("noise", {"data": "noise", "candidates": 20, "n": 100}, answer=1),
    Try("single", {"candidates": 1}, answer=2),
    Try("larger", {"data": "noise", "candidates": 20, "n": 1000}, answer=0),
)


def show() -> None:
    s = open_page("validation", CONTROLS)
    t = s.t
    with explained(t):
        heavy = affordable_seconds(s) > work.HEAVY_SECONDS or s.upload is not None
        content = work.compute(build, s, heavy=heavy)
        show_stage(content.film, content.notes, s)
        _offer_other_mode(s)
        sections.formula(t, content.formulas, t(f"validation.reading.{s.mode}"))
        facts = show_flattery(s)
        st.expander(t("ui.further"), key="further").markdown(content.further)
        sections.try_this(s, TRIES, facts)
        sections.when_to_use(s)
        take_home(s, content.cells, lambda: _splits_csv(s), content.scores)
    sections.next_lesson(s)


def _offer_other_mode(s: Settings) -> None:
    """A phone folds the sidebar away."""
    if MODE.name not in restricted():
        (other,) = set(MODE.options) - {s.mode}
        st.button(
            s.t(f"validation.switch.{other}"),
            key="other-mode",
            on_click=change,
            args=(MODE, other),
            icon=":material/swap_horiz:",
        )


def _splits_csv(s: Settings) -> str:
    return export.splits_csv(tuning_of(s, s.candidates, choices.split_seed(s)))
