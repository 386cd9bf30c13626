"""How precisely a score is known."""

from typing import Any, NamedTuple

import numpy as np
from scipy import special

from evalcore.arrays import Array


class Interval(NamedTuple):
    low: Any
    high: Any


def wilson_interval(share: Any, n: Any, level: float = 0.95) -> Interval:
    """For a share seen in `n` independent test examples. Takes numbers or arrays.

    >>> [round(float(end), 3) for end in wilson_interval(0.75, 100)]
    [0.657, 0.825]
    """
    z = special.ndtri((1 + level) / 2)
    centre = (share + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * np.sqrt(share * (1 - share) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return Interval(np.maximum(centre - margin, 0), np.minimum(centre + margin, 1))


def mean_interval(values: Array, test_to_train: float = 0, level: float = 0.95) -> Interval:
    """Student's interval for the mean along the last axis.

    Scores of splits that share training examples are correlated. For those, give the ratio of test
    to training size: the result is Nadeau and Bengio's wider, and still approximate, interval.
    """
    t = special.stdtrit(values.shape[-1] - 1, (1 + level) / 2)
    margin = t * _standard_error(values, test_to_train)
    return Interval(values.mean(axis=-1) - margin, values.mean(axis=-1) + margin)


def corrected_t_test(differences: Array, test_to_train: float) -> tuple[float, float]:
    """Nadeau and Bengio's t, and its two-sided p, for two learners' gaps on the same splits."""
    if not differences.any():
        return 0.0, 1.0
    with np.errstate(divide="ignore"):
        t = differences.mean() / _standard_error(differences, test_to_train)
    return float(t), float(2 * special.stdtr(len(differences) - 1, -abs(t)))


def _standard_error(values: Array, test_to_train: float) -> Any:
    return np.sqrt((1 / values.shape[-1] + test_to_train) * values.var(axis=-1, ddof=1))
