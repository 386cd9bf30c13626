"""Efficiency and scalability: this machine's processor time, and the memory that a model keeps."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import evalcore as ec
from evalcore.arrays import Array
from evalcore.data.dataset import Population
from evalcore.errors import require_whole
from evalcore.experiments.criteria.fitted import features_of, fit, saved_bytes
from evalcore.scoring.leaders import Lead, lead

QUERIES = 1000
BATCH_SECONDS = 0.015  # about one tick of the coarsest processor clock
BATCHES = 5
LONG_SECONDS = 1  # a first call also loads code, so it is timed again unless it takes this long
TIMING_NOISE = 0.2  # two timings of one task often differ by this share
SLOPE_POINTS = 3  # at small sizes a fixed overhead hides the growth


@dataclass(frozen=True)
class Resources:
    train_seconds: float
    predict_seconds: float  # for QUERIES examples in one call
    saved_bytes: int

    def total_seconds(self, predictions: Any) -> Any:
        """Train once, then predict so many examples, QUERIES at a time."""
        return self.train_seconds + self.predict_seconds * predictions / QUERIES


def seconds_of(task: Callable[[], object]) -> float:
    """The median processor time per call. Other programs and other threads do not count."""
    batches, end = [], time.thread_time() + BATCHES * BATCH_SECONDS
    while (start := time.thread_time()) < end:
        calls = 0
        while (spent := time.thread_time() - start) < BATCH_SECONDS or not calls:
            task()
            calls += 1
        batches.append(spent / calls)
    return float(np.median(batches))


def resources(learner: ec.Learner, train: ec.Dataset, test: ec.Dataset) -> Resources:
    """Time the ordinary scikit-learn pipeline on one thread.

    Args:
        learner: What is fitted.
        train: The examples to fit on.
        test: The examples to predict. They repeat to fill QUERIES rows.

    >>> iris = ec.load("iris")
    >>> resources(ec.learner("knn"), iris, iris).saved_bytes > iris.matrix.nbytes
    True
    """
    queries = features_of(test)[np.arange(QUERIES) % len(test)]
    with threadpool_limits(1):
        started = time.thread_time()
        model = fit(learner, train)
        first = time.thread_time() - started
        model.predict(queries)
        return Resources(
            first if first > LONG_SECONDS else seconds_of(lambda: fit(learner, train)),
            seconds_of(lambda: model.predict(queries)),
            saved_bytes(model),
        )


@dataclass(frozen=True)
class Growth:
    """Times against training size, and the power law through the largest SLOPE_POINTS sizes."""

    sizes: Array
    seconds: Array

    @property
    def slope(self) -> float:
        """b in time = a·nᵇ.

        >>> round(Growth(np.array([10, 20, 40]), np.array([1, 4, 16])).slope, 9)
        2.0
        """
        return float(self._line[0])

    @property
    def fitted(self) -> tuple[Array, Array]:
        """The sizes that the power law is fitted to, and its times there."""
        sizes = self.sizes[-SLOPE_POINTS:]
        return sizes, np.exp(np.polyval(self._line, np.log(sizes)))

    def factor(self, times: float) -> float:
        """By how much the time grows with `times` the examples, if the slope holds."""
        return times**self.slope

    @property
    def _line(self) -> Array:
        sizes, seconds = np.log([self.sizes, self.seconds])[:, -SLOPE_POINTS:]
        return np.polyfit(sizes, seconds, 1)


def scaling(
    learner: ec.Learner, population: Population, sizes: Sequence[int], seed: int = 0
) -> dict[str, Growth]:
    """How the time to "train", and to "predict" QUERIES fresh examples, grows with `sizes`.

    Args:
        learner: What is fitted.
        population: Where examples are drawn from, such as `ec.load("moons").population`.
        sizes: Two or more training sizes.
        seed: Fixes the training sets.

    >>> list(scaling(ec.learner("tree"), ec.load("moons").population, [50, 100]))
    ['train', 'predict']
    """
    require_whole("the number of sizes", len(set(sizes)), 2)
    fresh = population.fresh
    return growths({n: resources(learner, population.draw(n, seed), fresh) for n in sorted(sizes)})


def growths(costs: Mapping[int, Resources]) -> dict[str, Growth]:
    """What `scaling` returns, from the costs at each training size in rising order."""
    sizes = np.array(list(costs))
    return {
        "train": Growth(sizes, np.array([cost.train_seconds for cost in costs.values()])),
        "predict": Growth(sizes, np.array([cost.predict_seconds for cost in costs.values()])),
    }


def time_lead(times: Mapping[str, float]) -> Lead[str]:
    """Who is quickest, given times in the unit that they are printed in."""
    noise = TIMING_NOISE * min(times.values())
    return lead(times, higher_is_better=False, is_share=False, noise=lambda *_: noise)


def slope_lead(slopes: Mapping[str, float], higher_is_better: bool = False) -> Lead[str]:
    """Who has the gentlest slope, to one decimal, where each size was twice the one before."""
    printed = {name: round(slope, 1) for name, slope in slopes.items()}
    noise = np.log2(1 + TIMING_NOISE) / (SLOPE_POINTS - 1)
    return lead(printed, higher_is_better=higher_is_better, is_share=False, noise=lambda *_: noise)
