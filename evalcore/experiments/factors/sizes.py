"""The size of the training set, the size of the test set, and the split that trades them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from scipy import special

import evalcore as ec
from evalcore.arrays import Array
from evalcore.data.dataset import Population
from evalcore.errors import require_whole
from evalcore.experiments.criteria.fitted import features_of
from evalcore.scoring.leaders import paired_lead

Z = float(special.ndtri(0.975))
FRESH_EACH = 2000  # fresh examples for each dataset of `split_ratios`


def samples(
    population: Population, n: int, count: int, seed: int = 0, first: int = 0
) -> list[ec.Dataset]:
    """`count` independent datasets of `n`, numbered from `first`. `ec.load` draws number 0."""
    require_whole("repeats", count, 1)
    return [population.draw(n, [seed, i + 1] if i else seed) for i in range(first, first + count)]


def first_examples(n: int, sizes: Sequence[int]) -> ec.Splits:
    """Training sets that are the first so many of `n` examples, each tested on itself."""
    for size in sizes:
        require_whole("size", size, 1)
    return ec.Splits.from_pairs(n, [(np.arange(size),) * 2 for size in sizes])


@dataclass(frozen=True)
class LearningCurve:
    sizes: Array
    scores: Array  # datasets × sizes: accuracy on fresh examples

    @property
    def mean(self) -> Array:
        return self.scores.mean(axis=0)

    @property
    def spread(self) -> Array:
        """The standard deviation between datasets."""
        return self.scores.std(axis=0, ddof=1)

    @property
    def gains(self) -> Array:
        """What each step up in size adds to the mean."""
        return np.diff(self.mean)

    def helps(self, step: int) -> bool:
        """Whether the size at this place beats the one before it by more than noise."""
        return paired_lead({i: self.scores[:, i] for i in (step - 1, step)}).clearly_behind(
            step - 1
        )


def learning_curve(
    learner: Any, population: Population, sizes: Sequence[int], repeats: int = 20, seed: int = 0
) -> LearningCurve:
    """Grow each of `repeats` training sets through `sizes`, scoring every model on fresh examples.

    Args:
        learner: What is fitted.
        population: Where examples are drawn from, such as `ec.load("moons").population`.
        sizes: The training sizes, from small to large.
        repeats: How many datasets.
        seed: Fixes the datasets.

    >>> curve = learning_curve(ec.learner("knn"), ec.load("moons").population, [10, 160], 3)
    >>> bool(curve.gains[0] > 0.05)
    True
    """
    require_whole("repeats", repeats, 2)
    datasets = samples(population, max(sizes), repeats, seed)
    return LearningCurve(np.array(sizes), growing_scores(learner, datasets, sizes))


def growing_scores(learner: Any, datasets: Sequence[ec.Dataset], sizes: Sequence[int]) -> Array:
    """These datasets' rows of a learning curve's `scores`."""
    splits = first_examples(max(sizes), sizes)
    return np.array([ec.evaluate(learner, d, splits).fresh_scores("accuracy") for d in datasets])


@dataclass(frozen=True)
class Retests:
    """One model, scored on many test sets of each size."""

    sizes: Array
    truth: float
    scores: Array  # test sets × sizes
    first: ec.Dataset  # the first test set at its largest; its smaller sizes are its first rows
    first_wrong: Array


def retest(
    learner: Any, data: ec.Dataset, sizes: Sequence[int], repeats: int = 60, seed: int = 0
) -> Retests:
    """Fit one model on all of `data`, then grow `repeats` independent test sets through `sizes`.

    Test examples are drawn with replacement from those that define the truth.

    >>> tests = retest(ec.learner("knn"), ec.load("moons"), [10, 1000])
    >>> bool(tests.scores[:, 1].std() < tests.scores[:, 0].std() / 5)
    True
    """
    model = ec.evaluate(learner, data, ec.Splits.whole(len(data)))
    truth = model.truth("accuracy")
    assert data.population  # or there was no truth
    fresh = data.population.fresh
    right = model.predict(fresh.matrix)[0] == fresh.target
    rows = np.random.default_rng(seed).integers(len(fresh), size=(max(sizes), repeats)).T
    counts = np.array(sizes)
    scores = right[rows].cumsum(axis=1)[:, counts - 1] / counts
    return Retests(counts, truth, scores, fresh.take(rows[0]), ~right[rows[0]])


def margin_of(accuracy: float, size: Any) -> Any:
    """About 95% of test sets of this size score within this of the true accuracy.

    >>> round(float(margin_of(0.5, 100)), 3)
    0.098
    """
    return Z * np.sqrt(accuracy * (1 - accuracy) / size)


def size_for_margin(accuracy: float, margin: float) -> int:
    """The smallest test set whose `margin_of` is at most `margin`, at the `planned_accuracy`.

    Args:
        accuracy: The model's true accuracy, as a share.
        margin: How far from it 95% of test scores may fall, as a share.

    >>> size_for_margin(0.5, 0.03)
    1068
    """
    if not (0 <= accuracy <= 1 and 0 < margin < 1):
        raise ec.EvaluationError(
            "bad_margin",
            "The accuracy is {accuracy} and the margin is {margin}. "
            "Give both as shares between 0 and 1, such as 0.9 and 0.03.",
            accuracy=accuracy,
            margin=margin,
        )
    return ceil((margin_of(planned_accuracy(accuracy, margin), 1) / margin) ** 2)


def planned_accuracy(accuracy: float, margin: float) -> float:
    """The accuracy to plan a test set for: no nearer to 0 or 1 than the margin.

    Nearer, `margin_of` shrinks to nothing, although a flawless small test proves little. At this
    limit the size is the one at which Wilson's interval for a flawless test is `margin` wide.
    """
    edge = min(margin, 0.5)
    return min(max(accuracy, edge), 1 - edge)


@dataclass(frozen=True)
class SplitRatios:
    """Hold-outs of datasets of one size. Distances are root mean squares over the datasets."""

    test_sizes: Array
    estimates: Array  # datasets × test sizes
    fresh: Array  # the same models' scores on fresh examples
    truths: Array  # datasets × 1

    @classmethod
    def joined(cls, batches: Sequence["SplitRatios"]) -> "SplitRatios":
        tables = zip(*((each.estimates, each.fresh, each.truths) for each in batches), strict=True)
        return cls(batches[0].test_sizes, *map(np.vstack, tables))

    @property
    def luck(self) -> Array:
        """From the estimate to the tested model's own score: the price of a small test set."""
        return _root_mean_square(self.estimates - self.fresh)

    @property
    def handicap(self) -> Array:
        """From the tested model's own score to the truth: the price of a small training set."""
        return _root_mean_square(self.fresh - self.truths)

    @property
    def total(self) -> Array:
        return _root_mean_square(self.estimates - self.truths)


def split_ratios(
    learner: Any,
    population: Population,
    n: int,
    test_sizes: Sequence[int],
    repeats: int = 400,
    seed: int = 0,
    first: int = 0,
) -> SplitRatios:
    """Hold out the last so many of `n` examples, in each of `repeats` of the `samples`.

    Telling the ratios apart takes many datasets, so each is given only FRESH_EACH of the fresh
    examples, in turn. That adds at most 1.1 points, in quadrature, to `luck` and `total`.

    >>> moons = ec.load("moons").population
    >>> ratios = split_ratios(ec.learner("knn"), moons, 100, [5, 33, 90], repeats=10)
    >>> int(ratios.total.argmin())
    1
    """
    for size in test_sizes:
        require_whole("test size", size, 1)
        require_whole("training size", n - size, 1)
    # Simulated data is in random order. The last model, the truth's, learns from all of it.
    splits = first_examples(n, [*(n - size for size in test_sizes), n])
    population = population.exactly_as_drawn(n)
    fresh, estimates, scores = population.fresh, [], []
    for number, data in enumerate(samples(population, n, repeats, seed, first), first):
        part = np.arange(FRESH_EACH) + number * FRESH_EACH % len(fresh)
        asked = np.vstack([features_of(data), features_of(fresh)[part]])
        answers = ec.evaluate(learner, data, splits).predict(asked)
        right = answers == np.r_[data.target, fresh.target[part]]
        estimates.append([right[i, n - size : n].mean() for i, size in enumerate(test_sizes)])
        scores.append(right[:, n:].mean(axis=1))
    own, truths = np.hsplit(np.array(scores), [-1])
    return SplitRatios(np.array(test_sizes), np.array(estimates), own, truths)


def _root_mean_square(gaps: Array) -> Array:
    return np.sqrt((gaps**2).mean(axis=0))
