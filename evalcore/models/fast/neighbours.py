"""A quick search for one split's nearest neighbours, with a bound on its error."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from evalcore.arrays import Array

CACHED_CELLS = 130_000  # distances handled at a time, so that they stay in the processor's cache
WIDEST_SORT = 512  # of more distances, it is quicker to take the few smallest one by one
SORT_PER_RANK = 40  # ...unless there are fewer than this for each one wanted
TREE_FROM = 400  # points, doubled for each feature, from which a k-d tree is quicker


class Nearest(NamedTuple):
    rows: Array  # rank × queries, nearest first
    distances: Array  # squared; same shape
    error: Array  # per query: two distances closer than this could be in either order


def nearest(points: Array, queries: Array, count: int) -> Nearest:
    """The `count` points nearest to each query. Both are given as features × rows."""
    (width, size), asked = points.shape, queries.shape[1]
    lengths = np.einsum("ij,ij->j", queries, queries)
    if size >= TREE_FROM * 2**width:
        distances, rows = KDTree(points.T).query(queries.T, count)
        return Nearest(rows.T, distances.T**2, 1e-8 * (1 + lengths + distances[:, -1] ** 2))

    # |q − p|² = |q|² − 2 q·p + |p|², as one product in single precision.
    left = np.empty((width + 2, asked), dtype=np.float32)
    left[:width], left[-2], left[-1] = queries, 1, lengths
    right = np.empty((width + 2, size), dtype=np.float32)
    right[:width], right[-2], right[-1] = points, np.einsum("ij,ij->j", points, points), 1
    right[:width] *= -2

    sort = size <= max(WIDEST_SORT, SORT_PER_RANK * count)
    select = _by_sorting if sort else _by_minima
    rows = np.empty((count, asked), dtype=np.int32)
    distances = np.empty((count, asked), dtype=np.float32)
    step = max(CACHED_CELLS // size, 64)
    for start in range(0, asked, step):
        part = slice(start, start + step)
        select(left[:, part].T @ right, rows[:, part], distances[:, part])
    rounding = 6e-7 * (width + 4)
    error = rounding * (1e-2 + lengths) + (rounding + sort * 5e-7 * size) * distances[-1]
    return Nearest(rows, distances, error)


def _by_sorting(table: Array, rows: Array, distances: Array) -> None:
    """Sorting beats argsort severalfold, so each distance carries its column in its last bits."""
    mask = (1 << (table.shape[1] - 1).bit_length()) - 1
    keys = table.view(np.int32)
    keys &= ~mask
    keys |= np.arange(table.shape[1], dtype=np.int32)
    keys.sort(axis=1)
    distances[:] = table[:, : len(rows)].T
    np.bitwise_and(distances.view(np.int32), mask, out=rows)


def _by_minima(table: Array, rows: Array, distances: Array) -> None:
    keys = table.view(np.int32)  # positive floats order as their bits do, and integers are quicker
    flat, starts = table.ravel(), np.arange(0, table.size, table.shape[1])
    for rank in range(len(rows)):
        rows[rank] = found = keys.argmin(axis=1)
        found += starts
        distances[rank] = flat[found]
        flat[found] = np.inf
