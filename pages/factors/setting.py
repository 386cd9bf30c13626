"""What the experiments on one learner and one population share."""

from collections.abc import Callable
from typing import Any

from evalcore.data.dataset import Population
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job

SHARED: dict[str, dict[str, Any]] = {
    name: {} for name in ("data", "n", "model", "neighbours", "depth", "noise", "seed")
}


def population(settings: Settings) -> Population:
    found = choices.dataset(settings).population
    assert found  # the page offers only simulated data
    return found


def job(settings: Settings, measure: Callable[..., Any], *more: Any) -> Job:
    return (settings.only(*SHARED, "share"), measure, *more)
