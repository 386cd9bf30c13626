"""The controls, splits and learners that every criterion shares."""

from dataclasses import replace

import evalcore as ec
from pages.kit import choices
from pages.kit.blocks import Actions, Share
from pages.kit.controls import Several, Slider, Value
from pages.kit.settings import Settings

FOLDS = 10
FEWEST = 60  # examples; enough for every class to be in every fold
SIMULATED = ("moons", "blobs", "noise")


def _enough_examples(n: Slider, s: Settings) -> Slider:
    return replace(choices.size_of_real_data(n, s), low=FEWEST)


def _if_chosen(option: Slider, s: Settings) -> Slider | None:
    return option if any(option.name in _option_of(name) for name in s.models) else None


def _option_of(name: str) -> tuple[str, ...]:
    return choices.LEARNER_OPTIONS.get(name, ())[:1]


MODELS = Several(
    "models",
    ("knn", "logistic", "tree", "svm"),
    ("knn", "naive_bayes", "logistic", "tree", "forest", "svm"),
    text="short_names",
)
DATA = replace(choices.DATA, options=(*SIMULATED, "iris", "wine", "breast_cancer"), adapt=None)
N = replace(choices.N, default=400, high=600, adapt=_enough_examples)
OPTIONS = (replace(choices.NEIGHBOURS, adapt=_if_chosen), replace(choices.DEPTH, adapt=_if_chosen))
MORE = (*OPTIONS, choices.NOISE, choices.SEED)
CONTROLS = (MODELS, DATA, N, *MORE)


def folds(s: Settings, repeats: int = 1) -> ec.Splits:
    return ec.kfold(choices.dataset(s), FOLDS, repeats, seed=s.seed)


def sides(s: Settings, splits: ec.Splits) -> list[ec.Dataset]:
    """The training set and the test set of the first split."""
    return [choices.dataset(s).take(rows) for rows in splits[0]]


def alone(s: Settings, name: str, **values: Value) -> Settings:
    """The settings of one learner's job, which the others and their options leave cached."""
    return s.only(*choices.DATA_NAMES, *_option_of(name), model=name, **values)


def each_alone(s: Settings) -> list[Settings]:
    return [alone(s, name) for name in s.models]


def data_name(s: Settings) -> str:
    return s.t(f"controls.data.{s.data}")


def share(s: Settings) -> Actions:
    return Actions([Share(s.t("player.share"))])
