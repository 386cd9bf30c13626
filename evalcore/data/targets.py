"""What a target's values say about it: the task, and which class is the positive one."""

import unicodedata

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from evalcore.arrays import Array

MOST_GUESSED_CLASSES = 10
CONVENTIONAL_POSITIVES = ("1", "1.0", "true", "yes", "có")


def guess_task(y: pd.Series) -> str:
    """Numbers are a quantity, unless they are a few whole values that repeat."""
    if is_bool_dtype(y) or not is_numeric_dtype(y):
        return "classification"
    few = y.nunique() <= min(MOST_GUESSED_CLASSES, max(2, len(y) // 2))
    return "classification" if few and (y.dropna() % 1 == 0).all() else "regression"


def positive_class(labels: Array, sizes: Array) -> int:
    """Position of the conventional one of two classes, if there is one, or else of the rarest.

    >>> positive_class(np.array(["Có", "Không"]), np.array([90, 10]))
    0
    """
    spellings = (unicodedata.normalize("NFC", str(label)).strip().casefold() for label in labels)
    conventional = np.flatnonzero([word in CONVENTIONAL_POSITIVES for word in spellings])
    if len(labels) == 2 and len(conventional) == 1:
        return int(conventional[0])
    return rarest_class(sizes)


def rarest_class(sizes: Array) -> int:
    """Position of the smallest size; the last, on a tie."""
    return int(np.flatnonzero(sizes == sizes.min())[-1])
