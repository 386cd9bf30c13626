"""A score as it builds up, one test example at a time."""

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.scoring.metrics import score_tally, tally


def running_score(metric: str, data: Dataset, actual: Array, predicted: Array) -> Array:
    """The score of the first 1, 2, 3… answers; NaN until it is defined.

    >>> import evalcore as ec
    >>> running_score("mae", ec.load("curve"), np.array([1, 2]), np.array([2, 5])).tolist()
    [1.0, 2.0]
    """
    sums = tally(data, actual, predicted, np.arange(len(actual))).cumsum(axis=0)
    return score_tally(metric, data, sums)
