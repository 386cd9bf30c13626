"""What every pitfall gives, on one dataset and on many."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.errors import require_whole

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Outcome:
    """The score that the mistake reports, the honest one, and the score on fresh examples."""

    wrong: float
    right: float
    truth: float

    @property
    def inflation(self) -> float:
        """What the mistake adds to the honest score."""
        return self.wrong - self.right

    @property
    def optimism(self) -> float:
        """How far the mistake's score lies above the truth."""
        return self.wrong - self.truth

    @property
    def understatement(self) -> float:
        """For an error, how many times the reported one goes into the true one."""
        return self.truth / self.wrong


@dataclass(frozen=True, eq=False)
class Experiment(Outcome):
    """An outcome with its evidence. `final` holds the one model whose fresh score is the truth."""

    final: ec.Evaluation

    @property
    def data(self) -> ec.Dataset:
        return self.final.data

    def arrivals(self, count: int) -> tuple[ec.Dataset, Array]:
        """The first fresh examples, and which of them the final model puts in the wrong class."""
        assert self.data.population
        fresh = self.data.population.fresh.take(np.arange(count))
        return fresh, np.flatnonzero(self.final.predict(fresh.matrix)[0] != fresh.target)


@dataclass(frozen=True, eq=False)
class Leak(Experiment):
    """An experiment whose two ways are two evaluations."""

    leaky: ec.Evaluation
    honest: ec.Evaluation


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Each number of an experiment, by name, with one value per dataset."""

    each: dict[str, Array]

    @property
    def means(self) -> dict[str, float]:
        return {name: float(values.mean()) for name, values in self.each.items()}

    def errors(self, way: str) -> Array:
        """How far above its dataset's truth each estimate of the "wrong" or "right" way lies."""
        return self.each[way] - self.each["truth"]

    def bias(self, way: str) -> float:
        return float(self.errors(way).mean())


def across_seeds(
    experiment: Callable[..., Outcome], datasets: int = 20, **options: Any
) -> Outcomes:
    """Run an experiment on the datasets of seeds 0, 1, 2…

    >>> from evalcore.experiments.pitfalls.picking import best_fold
    >>> across_seeds(best_fold, datasets=5).bias("wrong") > 0.1
    True
    """
    require_whole("datasets", datasets, 1)
    runs = (vars(experiment(seed=seed, **options)) for seed in range(datasets))
    numbers = [{name: v for name, v in run.items() if isinstance(v, float)} for run in runs]
    return Outcomes({name: np.array([run[name] for run in numbers]) for name in numbers[0]})
