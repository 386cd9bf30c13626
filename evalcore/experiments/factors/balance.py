"""What a rare class does to accuracy and to recall."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.data.dataset import Population
from evalcore.experiments.factors.sizes import samples
from evalcore.scoring.metrics import class_fraction, tally


@dataclass(frozen=True)
class Rarity:
    """Mean scores on fresh examples, one for each share of class 1."""

    shares: Array
    recall: Array  # of class 1
    specificity: Array  # the recall of class 0

    @property
    def accuracy(self) -> Array:
        return self.shares * self.recall + (1 - self.shares) * self.specificity

    @property
    def balanced_accuracy(self) -> Array:
        return (self.recall + self.specificity) / 2

    def out_of(self, total: int) -> Array:
        """Shares × 2 classes × (right, wrong): what becomes of `total` examples, in whole ones."""
        rare = (self.shares * total).round()
        sizes = np.column_stack([total - rare, rare])
        right = (sizes * np.column_stack([self.specificity, self.recall])).round()
        return np.stack([right, sizes - right], axis=-1).astype(int)


def rarity(
    learner: Any,
    population: Population,
    n: int,
    shares: Sequence[float],
    repeats: int = 20,
    seed: int = 0,
) -> Rarity:
    """At each share of class 1, train on `repeats` datasets of `n` and test at that same share.

    Args:
        learner: What is fitted.
        population: Where examples are drawn from, such as `ec.load("moons").population`.
        n: The examples in each training set.
        shares: The shares of class 1. Each is rounded to whole examples, two or more, out of `n`.
        repeats: How many datasets at each share.
        seed: Fixes the datasets.

    >>> found = rarity(ec.learner("baseline"), ec.load("blobs").population, 100, [0.2, 0.05], 2)
    >>> found.accuracy.tolist(), found.recall.tolist()
    ([0.8, 0.95], [0.0, 0.0])
    """
    populations = [replace(population, share=share).exactly_as_drawn(n) for share in shares]
    recalls = [_class_recalls(learner, each, n, repeats, seed) for each in populations]
    specificity, recall = np.transpose(recalls)
    return Rarity(np.array([each.share for each in populations]), recall, specificity)


def _class_recalls(learner: Any, population: Population, n: int, repeats: int, seed: int) -> Array:
    """The mean over the datasets: tallies add up, and every model meets the same examples."""
    fresh, whole = population.fresh, ec.Splits.whole(n)
    one_group = np.zeros(len(fresh), dtype=int)
    models = (ec.evaluate(learner, data, whole) for data in samples(population, n, repeats, seed))
    answers = (model.predict(fresh.matrix)[0] for model in models)
    tallies = [tally(fresh, fresh.target, predicted, one_group) for predicted in answers]
    return np.divide(*class_fraction("recall", *np.sum(tallies, axis=0)[0]))
