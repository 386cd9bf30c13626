"""How precisely a score is known."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from evalcore.arrays import Array


class Interval(NamedTuple):
    low: Any
    high: Any


def wilson_interval(share: Any, n: Any, level: float = 0.95) -> Interval:
    """For a share seen in independent test examples. Takes numbers or arrays.

    Args:
        share: The share seen, such as an accuracy.
        n: How many examples it is a share of.
        level: How often such an interval should hold the true share.

    >>> [round(float(end), 3) for end in wilson_interval(0.75, 100)]
    [0.657, 0.825]
    """
    z = special.ndtri((1 + level) / 2)
    centre = (share + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * np.sqrt(share * (1 - share) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return Interval(np.maximum(centre - margin, 0), np.minimum(centre + margin, 1))


def mean_interval(values: Array, test_to_train: float = 0, level: float = 0.95) -> Interval:
    """Student's interval for the mean along the last axis.

    Args:
        values: Two or more observations.
        test_to_train: For the scores of splits that share training examples, and so are
            correlated, the ratio of test to training size. The result is then Nadeau and Bengio's
            wider, and still approximate, interval.
        level: How often such an interval should hold the true mean.
    """
    t = special.stdtrit(values.shape[-1] - 1, (1 + level) / 2)
    margin = t * _standard_error(values, test_to_train)
    return Interval(values.mean(axis=-1) - margin, values.mean(axis=-1) + margin)


def pooled_interval(
    score: Callable[[Array], Array], tallies: Array, test_to_train: float, level: float
) -> Interval | None:
    """Nadeau and Bengio's interval for the `score` of the sum of the splits' `tallies`.

    The jackknife stands in for the splits' own scores: how far the pooled score moves without
    each. It says nothing if one split holds all that defines the score, or if none moves it.
    """
    total = tallies.sum(axis=0, keepdims=True)
    pooled, without_each = score(total)[0], score(total - tallies)
    if np.isnan(without_each).any() or np.allclose(without_each, pooled, rtol=1e-12, atol=0):
        return None
    pulls = (len(tallies) - 1) * (without_each.mean() - without_each)
    return mean_interval(pooled + pulls, test_to_train, level)


def corrected_t_test(differences: Array, test_to_train: float) -> tuple[float, float]:
    """Nadeau and Bengio's t, and its two-sided p, for two learners' gaps on the same splits.

    Args:
        differences: For each split, one learner's score minus the other's.
        test_to_train: The ratio of test to training size, as in `Splits.test_to_train`.
    """
    if not differences.any():
        return 0.0, 1.0
    with np.errstate(divide="ignore"):
        t = differences.mean() / _standard_error(differences, test_to_train)
    return float(t), float(2 * special.stdtr(len(differences) - 1, -abs(t)))


def _standard_error(values: Array, test_to_train: float) -> Any:
    return np.sqrt((1 / values.shape[-1] + test_to_train) * values.var(axis=-1, ddof=1))
