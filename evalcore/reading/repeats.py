"""Rows that repeat another, and whether chance explains them."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset

SHUFFLES = 5
RARE = 0.001
MARGIN = 1.25  # related features make some more repeats than independent ones


class Repeats(NamedTuple):
    rows: int  # how many equal an earlier one, in the features and the target
    expected: float  # the same count with each feature shuffled within each class

    @property
    def beyond_chance(self) -> bool:
        return bool(self.rows and special.pdtrc(self.rows - 1, MARGIN * self.expected) < RARE)


def count_repeats(data: Dataset) -> Repeats:
    """Few features with few values repeat by chance; shuffling them shows how often."""
    count = _repeated(_hashes(data.X) + pd.util.hash_array(data.target))
    if not count:
        return Repeats(0, 0)
    rng = np.random.default_rng(0)
    # A regression target with few values is as good as a class.
    strata = data.target if len(np.unique(data.target)) < len(data) / 10 else data.strata
    strata = pd.factorize(strata)[0]
    by_stratum = strata.argsort(kind="stable")
    blocks = np.split(by_stratum, np.cumsum(np.bincount(strata))[:-1])
    shuffled = np.tile(pd.util.hash_array(data.target[by_stratum]), (SHUFFLES, 1))
    for _, feature in data.X.items():
        codes = feature.factorize()[0]
        keys = rng.integers(2**64, size=codes.max() + 2, dtype=np.uint64)[codes]
        for hashes in shuffled:
            hashes += keys[np.concatenate([rng.permutation(block) for block in blocks])]
    return Repeats(count, (sum(map(_repeated, shuffled)) + 0.5) / SHUFFLES)


def copy_groups(data: Dataset) -> Array:
    """A number per example, in order of appearance, shared by those with the same features."""
    return pd.factorize(_hashes(data.X))[0]


def _hashes(X: pd.DataFrame) -> Array:
    return pd.util.hash_pandas_object(X, index=False).to_numpy()


def _repeated(hashes: Array) -> int:
    return len(hashes) - len(pd.unique(hashes))
