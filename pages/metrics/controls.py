"""The page's controls. The data decides whether it teaches classification or regression."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

import evalcore as ec
from pages.kit import choices
from pages.kit.controls import UNUSED, Choice, Settings, Slider
from pages.kit.pictures.model_view import class_names
from pages.kit.pictures.story import MOST_MARKS
from pages.kit.text import Text

MOST_OUTLIER = 10
NEIGHBOURS, DEPTH, DEGREE = choices.MODEL_OPTIONS


@dataclass(frozen=True)
class ClassChoice(Choice):
    """A class by its position, counted from 1."""

    names: tuple[str, ...] = ()

    def widget(self, t: Text, value: str, **common: Any) -> None:
        names = dict(zip(self.options, self.names, strict=True))
        st.selectbox(
            options=self.options, format_func=names.__getitem__, filter_mode=None, **common
        )


def classifies(s: Settings) -> bool:
    return choices.task_of(s) == "classification"


def _classes(s: Settings) -> dict[str, Any]:
    if not classifies(s):
        return UNUSED
    data = choices.dataset(s)
    names = tuple(class_names(data, s.t))
    options = tuple(str(i + 1) for i in range(len(names)))
    return {"options": options, "names": names, "default": options[data.positive]}


def _models(s: Settings) -> dict[str, Any]:
    """A threshold needs probabilities, and a support vector machine gives none."""
    if not classifies(s):
        return {"options": ec.learners_for("regression"), "default": "linear"}
    options = tuple(name for name in ec.learners_for("classification") if name != "svm")
    return {"options": options, "default": "logistic"}


def _enough_examples(s: Settings) -> dict[str, Any]:
    """Enough for each class to be on both sides of the split."""
    return (choices.N.adapt(s) if choices.N.adapt else {}) | {"low": 30}


def _degree(s: Settings) -> dict[str, Any]:
    """The simulated curve bends twice."""
    return (DEGREE.adapt(s) if DEGREE.adapt else {}) or {"default": 3}


CONTROLS = (
    replace(choices.DATA, adapt=None, resets=("n", "positive")),
    replace(choices.N, high=MOST_MARKS, adapt=_enough_examples),
    replace(choices.MODEL, adapt=_models),
    choices.AGAIN,
    replace(choices.TEST, low=20, high=70, place="more"),
    NEIGHBOURS,
    DEPTH,
    replace(DEGREE, adapt=_degree),
    choices.NOISE,
    choices.SHARE,
    choices.SEED,
    Slider(
        "threshold",
        50,
        0,
        100,
        unit="%",
        text="metrics.control.threshold",
        adapt=lambda s: {} if classifies(s) else UNUSED,
    ),
    ClassChoice("positive", "1", ("1",), text="metrics.control.positive", adapt=_classes),
    Slider(
        "outlier",
        0,
        0,
        MOST_OUTLIER,
        unit=" σ",
        text="metrics.control.outlier",
        adapt=lambda s: UNUSED if classifies(s) else {},
    ),
)
