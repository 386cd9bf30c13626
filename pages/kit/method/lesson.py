"""The page that every splitting method has: its player, and everything below it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

import evalcore as ec
from evalcore.experiments.own_data.cost import estimate_seconds
from pages.kit import choices, work
from pages.kit.controls import Control, Settings
from pages.kit.export import code, files
from pages.kit.frame import sections
from pages.kit.frame.page import explained, open_page
from pages.kit.method.formulas import rule_reading
from pages.kit.method.layout import show_stage, take_home
from pages.kit.method.trial import Split, Trial
from pages.kit.player.component import show_charts
from pages.kit.player.figures import Json
from pages.kit.player.story import Film

MOST_SECONDS = 60
MOST_SPLIT_CELLS = 4_500_000  # examples × splits
DRAWN_MODELS = 15  # about how many models a story fits again, to draw them
# How much quicker than scikit-learn a lesson is, roughly. Other learners always go to a worker.
SPEED_UPS = {"baseline": 20, "naive_bayes": 20, "linear": 20, "logistic": 10, "knn": 5, "tree": 1}


@dataclass(frozen=True)
class Telling:
    """What a lesson makes of its trial."""

    film: Film
    formulas: Sequence[str]
    charts: Sequence[Json]
    further: str
    facts: dict[str, Any]
    further_charts: Sequence[Json] = ()


@dataclass(frozen=True)
class Content:
    """Everything computed for one setting of a lesson."""

    telling: Telling
    notes: Sequence[str]
    reading: str
    cells: Sequence[code.Cell]
    scores: str


def build(settings: Settings, split: Split, tell: Callable[[Trial], Telling]) -> Content:
    trial = Trial(settings, split)
    telling = tell(trial)
    reading = f"{trial.say('reading')} {rule_reading(trial)}"
    cells = code.lesson_cells(trial)
    return Content(telling, trial.notes, reading, cells, files.scores_csv(trial))


@dataclass(frozen=True)
class Lesson:
    page: str
    controls: Sequence[Control]
    split: Split
    fits: Callable[[Settings], int]  # how many models it evaluates
    tell: Callable[[Trial], Telling]
    tries: Sequence[sections.Try]

    def show(self) -> None:
        settings = open_page(self.page, self.controls)
        with explained(settings.t):
            heavy = self._is_heavy(settings)
            content = work.compute(build, settings, self.split, self.tell, heavy=heavy)
            self._show_content(content, settings)
        sections.next_lesson(settings)

    def _is_heavy(self, settings: Settings) -> bool:
        """Whether it belongs in a worker. What would take too long even there is refused."""
        data, learner = choices.dataset(settings), choices.learner(settings)
        fits = self.fits(settings)
        seconds = estimate_seconds(data, [learner], fits + DRAWN_MODELS)
        if seconds > MOST_SECONDS or fits * len(data) > MOST_SPLIT_CELLS:
            raise ec.EvaluationError(
                "lesson_too_costly",
                "Fitting this model {fits} times on {n} examples would take too long. "
                "Use fewer examples, fewer splits or a quicker model.",
                fits=fits,
                n=len(data),
            )
        if settings.upload or learner.name not in SPEED_UPS:
            return True
        return seconds / SPEED_UPS[learner.name] > work.HEAVY_SECONDS or fits * len(data) > 200_000

    def _show_content(self, content: Content, settings: Settings) -> None:
        t, telling = settings.t, content.telling
        show_stage(telling.film, content.notes, settings)
        sections.formula(t, telling.formulas, content.reading)
        show_charts(telling.charts, t)
        with st.expander(t("ui.further"), key="further"):
            st.markdown(telling.further)
            if telling.further_charts:
                show_charts(telling.further_charts, t, key="further-charts")
        sections.try_this(settings, self.tries, telling.facts)
        sections.when_to_use(settings)

        def splits_csv() -> str:
            return files.splits_csv(self.split(choices.dataset(settings), settings))

        take_home(settings, content.cells, splits_csv, content.scores)
