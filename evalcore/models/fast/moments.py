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


class Scaling(NamedTuple):
    """Each split's StandardScaler, for features that had `centre` subtracted."""

    centre: Array
    centred: Array  # examples × features
    mean: Array  # splits × features, like the next two
    scale: Array
    constant: Array
    unsure: Array  # per split: rounding, ours or scikit-learn's, has eaten too many digits


def scaling(block: Block) -> Scaling:
    centre = centre_of(block.X)
    centred, sizes = block.X - centre, block.train_sizes[:, None]
    mean, square = block.weights @ centred / sizes, block.weights @ centred**2 / sizes
    variance, constant = square - mean**2, square == 0
    accurate = variance > 1e-4 * square + 1e-12 * centre**2
    scale = np.sqrt(np.where(accurate, variance, 1))
    return Scaling(centre, centred, mean, scale, constant, ~(accurate | constant).all(axis=1))


class Grams:
    """Zᵀ · diag(w) · Z for many rows of weights w."""

    def __init__(self, Z: Array, expected: int) -> None:
        self.Z = Z
        n, width = Z.shape
        self.tabulate = 4 * expected > width and n * width * (width + 1) / 2 <= MOST_PRODUCTS

    def __call__(self, weights: Array) -> Array:
        if not self.tabulate:
            return np.array([(self.Z.T * row) @ self.Z for row in weights])
        return (weights @ self._products.T).take(_pairs(self.Z.shape[1])[2], axis=1)

    @cached_property
    def _products(self) -> Array:
        left, right, _ = _pairs(self.Z.shape[1])
        columns = np.ascontiguousarray(self.Z.T)
        products = columns[left]
        products *= columns[right]
        return products


@cache
def _pairs(width: int) -> tuple[Array, Array, Array]:
    """Every unordered pair of columns, and the pair that each cell of a square table holds."""
    left, right = np.triu_indices(width)
    cell = np.empty((width, width), dtype=int)
    cell[left, right] = cell[right, left] = np.arange(len(left))
    return left, right, cell
