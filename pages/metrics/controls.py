"""The page's controls. The data decides whether it teaches classification or regression."""

from dataclasses import replace

import evalcore as ec
from pages.kit import choices
from pages.kit.controls import Choice, Slider
from pages.kit.pictures.model_view import class_names
from pages.kit.pictures.story import MOST_MARKS
from pages.kit.settings import Settings

MOST_OUTLIER = 10
FEWEST_EXAMPLES = 30  # enough for each class to be on both sides of the split


def classifies(s: Settings) -> bool:
    return choices.task_of(s) == "classification"


def _sizes(n: Slider, s: Settings) -> Slider:
    return replace(choices.size_of_real_data(n, s), low=FEWEST_EXAMPLES)


def _models(model: Choice, s: Settings) -> Choice:
    """A threshold needs probabilities, and a support vector machine gives none."""
    if not classifies(s):
        return replace(choices.models_for_task(model, s), default="linear")
    options = tuple(name for name in ec.learners_for("classification") if name != "svm")
    return replace(model, options=options, default="logistic")


def _classes(positive: Choice, s: Settings) -> Choice | None:
    """A link names a class by its position, counted from 1."""
    if not classifies(s):
        return None
    data = choices.dataset(s)
    names = tuple(class_names(data, s.t))
    options = tuple(str(i + 1) for i in range(len(names)))
    return replace(positive, options=options, names=names, default=options[data.positive])


def _for_its_task(slider: Slider, s: Settings) -> Slider | None:
    return slider if classifies(s) == (slider.name == "threshold") else None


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
