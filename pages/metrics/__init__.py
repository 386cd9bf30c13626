"""Metrics: how a model's answers on the test set become a score.

The data decides whether the page teaches classification or regression.
"""

from collections.abc import Sequence
from dataclasses import replace

import evalcore as ec
from pages.kit import budget, choices, sections
from pages.kit.blocks import Actions, Block, Button, Heading, Prose
from pages.kit.controls import Choice, Slider
from pages.kit.page import Page, Part, PartJob
from pages.kit.pictures.model_view import class_names
from pages.kit.pictures.story import MOST_MARKS
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.metrics import classification, regression
from pages.metrics.pieces import Explained
from pages.metrics.regression import MOST_OUTLIER

FITS = 6  # the one model is fitted again for each thing that is asked of it
FEWEST_EXAMPLES = 30  # enough for each class to be on both sides of the split


def _classifies(s: Settings) -> bool:
    return choices.task_of(s) == "classification"


def _sizes(n: Slider, s: Settings) -> Slider:
    return replace(choices.size_of_real_data(n, s), low=FEWEST_EXAMPLES)


def _models(model: Choice, s: Settings) -> Choice:
    """A threshold needs probabilities, and a support vector machine gives none."""
    if not _classifies(s):
        return replace(choices.models_for_task(model, s), default="linear")
    options = tuple(name for name in ec.learners_for("classification") if name != "svm")
    return replace(model, options=options, default="logistic")


def _classes(positive: Choice, s: Settings) -> Choice | None:
    """A link names a class by its position, counted from 1."""
    if not _classifies(s):
        return None
    data = choices.dataset(s)
    names = tuple(class_names(data, s.t))
    options = tuple(str(i + 1) for i in range(len(names)))
    return replace(positive, options=options, names=names, default=options[data.positive])


def _for_its_task(slider: Slider, s: Settings) -> Slider | None:
    return slider if _classifies(s) == (slider.name == "threshold") else None


THRESHOLD = Slider("threshold", 50, 0, 100, unit="%", text="metrics.control.threshold")
OUTLIER = Slider("outlier", 0, 0, MOST_OUTLIER, unit=" σ", text="metrics.control.outlier")
CONTROLS = (
    replace(choices.DATA, adapt=None, resets=(*choices.DATA.resets, "positive")),
    replace(choices.N, high=MOST_MARKS, adapt=_sizes),
    replace(choices.MODEL, adapt=_models),
    replace(choices.TEST, low=20, high=70, place="more"),
    *(choices.AGAIN, choices.NEIGHBOURS, choices.DEPTH),
    replace(choices.DEGREE, default=3),  # the simulated curve bends twice
    *(choices.NOISE, choices.SHARE, choices.SEED),
    replace(THRESHOLD, adapt=_for_its_task),
    Choice("positive", "1", ("1",), text="metrics.control.positive", adapt=_classes),
    replace(OUTLIER, adapt=_for_its_task),
)
TRIES = (
    Try("rare", {"data": "rare", "model": "baseline"}, answer=1),
    Try("lower", {"threshold": 10, "n": 300}, answer=1),
    Try("outlier", {"data": "curve", "outlier": 8}, answer=2),
)


def jobs(s: Settings) -> list[PartJob]:
    explain = classification.explain if _classifies(s) else regression.explain
    data, slider = choices.dataset(s), "threshold" if _classifies(s) else "outlier"
    seconds = budget.fitting(data, [choices.learner(s)], FITS) + budget.BOUNDARY_SECONDS
    seconds += budget.fresh_scoring(s.model, [s.n] if data.population else [])
    invitation = "" if slider in s.view.restricted else f" {s.say(f'drag.{slider}')}"
    return [PartJob(explain, s, invitation, seconds=seconds)]


def build(s: Settings, results: Sequence[Explained]) -> list[Block]:
    ((player, below, facts),), task = results, choices.task_of(s)
    other_data = s.link_to(s.page, data="curve" if _classifies(s) else "moons")
    blocks: list[Block] = [replace(player, name=task)]
    if not s.view.restricted:
        blocks.append(Actions([Button(s.say(f"leave.{task}"), other_data)]))
    blocks += [*below, *sections.try_this(s, TRIES, facts)]
    return [*blocks, Heading(s.say("which")), Prose(s.say(f"advice.{task}"))]


PAGE = Page("metrics", [Part("metrics", CONTROLS, build, jobs, tries=TRIES)])
