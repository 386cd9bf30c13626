"""The page's controls, and the tuning that they describe."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

import evalcore as ec
from evalcore.experiments.own_data.cost import estimate_seconds
from evalcore.experiments.validation.tuning import GRIDS, Tuning, candidates, nested_cv, three_way
from evalcore.scoring.metrics import LOSSES
from evalcore.splitting.methods import most_folds
from pages.kit import choices
from pages.kit.controls import UNUSED, Choice, Settings, Slider
from pages.kit.frame.page import change, restricted
from pages.kit.text import Text

LEAST, MOST = 5, 50  # percent, for the validation set and for the test set
LEAST_TRAIN = 10
MOST_FEATURES, MOST_DEGREE = 12, 3  # polynomial terms multiply with the features
MOST_SECONDS = 40
SPLIT_FITS = 8  # what a candidate costs, in fits: it is scored on its training set as well


@dataclass(frozen=True)
class Remainder(Slider):
    """The training share. No link holds it: moving it moves the other two, in proportion."""

    default: int = field(compare=False)  # so that the widget keeps the focus as it changes
    low: int = LEAST_TRAIN
    high: int = 100 - 2 * LEAST
    others: tuple[int, int] = field(default=(0, 0), compare=False)

    def widget(self, t: Text, value: int, **common: Any) -> None:
        def move() -> None:
            shares = share_out(100 - st.session_state[common["key"]], *self.others)
            for control, share in zip((VAL, TEST), shares, strict=True):
                change(control, share)

        locked = bool(restricted() & {self.name, VAL.name, TEST.name})
        super().widget(t, value, **common | {"on_change": move, "disabled": locked})


def share_out(rest: int, val: int, test: int) -> tuple[int, int]:
    """Validation and test shares that add up to `rest`, as near as may be to the ratio they had."""
    share = min(max(round(rest * val / (val + test)), LEAST, rest - MOST), MOST, rest - LEAST)
    return share, rest - share


def _only_in(mode: str, adapt: Any = lambda s: {}) -> Any:
    return lambda s: adapt(s) if s.mode == mode else UNUSED


def _training_share(s: Settings) -> dict[str, Any]:
    return {"default": 100 - s.val - s.test, "others": (s.val, s.test), "fixed": True}


def _models(s: Settings) -> dict[str, Any]:
    data = choices.dataset(s)
    if data.is_classification or data.matrix is None or data.X.shape[1] > MOST_FEATURES:
        return {"options": ("knn", "tree")}
    return {"options": tuple(GRIDS), "default": "linear" if data.X.shape[1] == 1 else "knn"}


def _metrics(s: Settings) -> dict[str, Any]:
    options = tuple(name for name in ec.metrics_for(choices.task_of(s)) if name in LOSSES)
    return {"options": options, "default": options[0]}


def _most_folds(s: Settings) -> int:
    data = choices.dataset(s)
    return most_folds(data, data.is_classification)


def _outer_folds(s: Settings) -> dict[str, Any]:
    return {"high": max(2, min(10, _most_folds(s)))}


def _inner_folds(s: Settings) -> dict[str, Any]:
    return {"high": max(2, min(5, _most_folds(s) * (s.k - 1) // s.k))}


def _candidates_that_fit(s: Settings) -> dict[str, Any]:
    values = GRIDS[s.model][1]
    if s.model == "linear" and choices.dataset(s).X.shape[1] > 1:
        return {"high": MOST_DEGREE}
    if s.model != "knn":
        return {"high": len(values)}
    train = s.n - sum(_sizes(s))
    if s.mode == "nested":
        train = s.n * (s.k - 1) // s.k * (s.inner - 1) // s.inner
    return {"high": max(1, sum(k <= train for k in values))}


def _sizes(s: Settings) -> tuple[int, int]:
    return choices.count_of(s.val, s.n), choices.count_of(s.test, s.n)


def _words(name: str) -> str:
    return f"validation.control.{name}"


VAL = Slider(
    "val", 20, LEAST, MOST, unit="%", text=_words("val"), place="main", adapt=_only_in("split")
)
TEST = replace(
    VAL,
    name="test",
    text="",
    adapt=_only_in("split", lambda s: {"high": min(MOST, 100 - LEAST_TRAIN - s.val)}),
)
MODE = Choice("mode", "split", ("split", "nested"), text=_words("mode"))
CONTROLS = (
    MODE,
    VAL,
    TEST,
    Remainder(
        "train",
        0,
        unit="%",
        text=_words("train"),
        place="switch",
        adapt=_only_in("split", _training_share),
    ),
    choices.DATA,
    replace(choices.N, default=200, low=20),
    choices.NOISE,
    choices.SHARE,
    choices.SEED,
    replace(choices.MODEL, adapt=_models),
    replace(choices.METRIC, adapt=_metrics, place="more"),
    choices.AGAIN,
    Slider("k", 5, 2, 10, text=_words("k"), adapt=_only_in("nested", _outer_folds)),
    Slider("inner", 3, 2, 5, text=_words("inner"), adapt=_only_in("nested", _inner_folds)),
    Slider("candidates", 8, 1, 20, text=_words("candidates"), adapt=_candidates_that_fit),
)


def most_candidates(s: Settings) -> int:
    return _candidates_that_fit(s)["high"]


def tuning_of(s: Settings, count: int, seed: int) -> Tuning:
    data, learners = choices.dataset(s), candidates(s.model, count)
    if s.mode == "nested":
        return nested_cv(learners, data, s.k, s.inner, s.metric, seed)
    return three_way(learners, data, *_sizes(s), s.metric, seed)


def affordable_seconds(s: Settings) -> float:
    """Roughly what the story costs. Refuses settings that cost too much."""
    fits = (s.k + 1) * (s.inner + 1) if s.mode == "nested" else SPLIT_FITS
    sample, learners = choices.dataset(s), candidates(s.model, s.candidates)

    def cost(data: ec.Dataset) -> float:
        """Each candidate prepares the table for itself."""
        return sum(estimate_seconds(data, [each], fits) for each in learners)

    while (seconds := cost(sample)) > MOST_SECONDS and len(sample) > 3:
        sample = sample.subsample(len(sample) // 2)
    if len(sample) < s.n:
        raise ec.EvaluationError(
            "search_too_costly",
            "Trying {count} candidates on {n} examples would take too long. "
            "Use fewer candidates, or at most {rows} examples.",
            count=s.candidates,
            n=s.n,
            rows=len(sample),
        )
    return seconds
