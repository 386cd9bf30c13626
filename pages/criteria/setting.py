"""The data, splits and learners that every criterion shares."""

from typing import Any

import evalcore as ec
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job

FOLDS = 10
OPTIONS = ("neighbours", "depth")
DATA = ("data", "n", "noise", "share", "seed")
SHARED: dict[str, dict[str, Any]] = {
    name: {} for name in ("models", "data", "n", *OPTIONS, "noise", "seed")
}


def learner(settings: Settings, name: str) -> ec.Learner:
    return choices.learner(Settings(settings.page, "en", (("model", name), *settings.values)))


def folds(settings: Settings, repeats: int = 1) -> ec.Splits:
    return ec.kfold(choices.dataset(settings), FOLDS, repeats, seed=settings.seed)


def sides(settings: Settings, splits: ec.Splits) -> list[ec.Dataset]:
    """The training set and the test set of the first split."""
    return [choices.dataset(settings).take(rows) for rows in splits[0]]


def job(settings: Settings, measure: Any, name: str, *more: Any, also: tuple[str, ...] = ()) -> Job:
    """One learner's job. It is cached apart from the others', and from their options."""
    option = choices.LEARNER_OPTIONS.get(name, ())[:1]
    return (settings.only(*DATA, *option, *also), measure, name, *more)


def data_name(settings: Settings) -> str:
    return settings.t(f"controls.data.{settings.data}")
