"""Sums over every split's training set at once, as products with the matrix of training counts."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from evalcore.arrays import Array
from evalcore.models.fast.block import Block

CENTRE_SAMPLE = 15
MOST_PRODUCTS = 4_000_000


def centre_of(X: Array) -> Array:
    """A typical value of each column, taken from the column.

    Subtracting it keeps sums of squares accurate, and makes a constant column exactly zero.
    """
    sample = np.sort(X[:: len(X) // CENTRE_SAMPLE + 1], axis=0)
    return sample[len(sample) // 2]


class Scalers(NamedTuple):
    """Each split's StandardScaler, for features that had `centre` subtracted."""

    centre: Array
    centred: Array  # examples × features
    squares: Array  # of `centred`
    mean: Array  # splits × features, like the next two
    scale: Array
    constant: Array
    unsure: Array  # per split: rounding, ours or scikit-learn's, has eaten too many digits


def scalers_of(block: Block) -> Scalers:
    centre = centre_of(block.X)
    centred, sizes = block.X - centre, block.train_sizes[:, None]
    squares = centred**2
    mean, square = (total / sizes for total in block.sums(centred, squares))
    variance, constant = square - mean**2, square == 0
    accurate = variance > 1e-4 * square + 1e-12 * centre**2
    scale = np.sqrt(np.where(accurate, variance, 1))
    unsure = ~(accurate | constant).all(axis=1)
    return Scalers(centre, centred, squares, mean, scale, constant, unsure)


class Grams:
    """Zᵀ · diag(w) · Z for many rows of weights w, none negative."""

    def __init__(self, Z: Array) -> None:
        self.Z = Z

    def __call__(self, weights: Array) -> Array:
        n, width = self.Z.shape
        if 3 * len(weights) < width or n * width * (width + 1) > 2 * MOST_PRODUCTS:
            return np.array([self._one(row) for row in weights])
        return (weights @ self._products.T).take(_pair_in_cell(width), axis=1)

    def _one(self, weights: Array) -> Array:
        rooted = self.Z * np.sqrt(weights)[:, None]
        return rooted.T @ rooted  # BLAS computes only half of a matrix times itself

    @cached_property
    def _products(self) -> Array:
        """Pairs of columns × examples."""
        columns = np.ascontiguousarray(self.Z.T)
        cell = _pair_in_cell(len(columns))
        products = np.empty((cell[-1, -1] + 1, len(self.Z)))
        for i, column in enumerate(columns):
            np.multiply(columns[i:], column, out=products[cell[i, i] : cell[i, -1] + 1])
        return products


@cache
def _pair_in_cell(width: int) -> Array:
    """Numbers the unordered pairs of columns, row by row in a symmetric table."""
    left, right = np.triu_indices(width)
    cell = np.empty((width, width), dtype=int)
    cell[left, right] = cell[right, left] = np.arange(len(left))
    return cell
