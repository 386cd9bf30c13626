"""The six criteria: the chosen learners side by side, on the same splits."""

from dataclasses import replace
from typing import Any

from evalcore.data.populations import POPULATIONS
from pages.criteria import (
    accuracy,
    complexity,
    efficiency,
    interpretability,
    robustness,
    scalability,
    scorecard,
)
from pages.criteria.setting import SHARED
from pages.kit import choices
from pages.kit.controls import UNUSED, Choice, Control, Settings, Several, Slider
from pages.kit.frame.parts import PartedPage

MODELS = ("knn", "naive_bayes", "logistic", "tree", "forest", "svm")
FEWEST = 60  # examples; enough for every class to be in every fold
DATASETS = ("moons", "blobs", "noise", "iris", "wine", "breast_cancer")


def _size(settings: Settings) -> dict[str, Any]:
    if settings.data in POPULATIONS or choices.N.adapt is None:
        return {}
    return choices.N.adapt(settings) | {"low": FEWEST}


def _if_chosen(control: Control, model: str) -> Control:
    return replace(control, adapt=lambda settings: {} if model in settings.models else UNUSED)


PAGE = PartedPage(
    "criteria",
    {
        "accuracy": accuracy.PART,
        "efficiency": efficiency.PART,
        "robustness": robustness.PART,
        "scalability": scalability.PART,
        "interpretability": interpretability.PART,
        "complexity": complexity.PART,
        "scorecard": scorecard.PART,
    },
    (
        Several(
            "models",
            ("knn", "logistic", "tree", "svm"),
            MODELS,
            text="short_names",
            place="switch",
        ),
        replace(choices.DATA, options=DATASETS, adapt=None),
        replace(choices.N, default=400, low=FEWEST, high=600, adapt=_size),
        _if_chosen(choices.MODEL_OPTIONS[0], "knn"),
        _if_chosen(choices.MODEL_OPTIONS[1], "tree"),
        choices.NOISE,
        choices.SHARE,
        choices.SEED,
        Slider("repeats", 1, 1, 10),
        Slider("level", 40, 10, 80, tuple(range(10, 80, 10)), "%", text="criteria.control.level"),
        Slider("most", 8000, 2000, 16_000, (4000, 8000), text="criteria.control.most"),
        Slider(
            "example", 1, 1, 1, text="criteria.control.example", adapt=interpretability.examples
        ),
        Choice("model", "tree", complexity.GROWN, text="criteria.control.model"),
    ),
    kept=tuple(SHARED),
)
CONTROLS, TRIES, show = PAGE.controls, PAGE.tries, PAGE.show
