"""A quick search for one split's nearest neighbours, with a bound on its error."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from evalcore.arrays import Array

CACHED_CELLS = 130_000  # distances handled at a time, so that they stay in the processor's cache
WIDEST_SORT = 256


class Nearest(NamedTuple):
    rows: Array  # rank × queries, nearest first
    distances: Array  # squared; same shape
    error: Array  # per query: two distances closer than this could be in either order


def nearest(points: Array, queries: Array, count: int) -> Nearest:
    """The `count` points nearest to each query."""
    width = points.shape[1]
    lengths = np.einsum("ij,ij->i", queries, queries)
    if len(points) >> width > 200:
        distances, rows = KDTree(points).query(queries, count)
        return Nearest(rows.T, distances.T**2, 1e-8 * (1 + lengths + distances[:, -1] ** 2))

    # |q − p|² = |q|² − 2 q·p + |p|², as one product in single precision.
    left = np.ones((len(queries), width + 2), dtype=np.float32)
    left[:, :width], left[:, -1] = queries, lengths
    right = np.ones((width + 2, len(points)), dtype=np.float32)
    right[:width], right[-2] = -2 * points.T, np.einsum("ij,ij->i", points, points)

    sort = len(points) <= max(WIDEST_SORT, 16 * count)
    rows = np.empty((count, len(queries)), dtype=np.int32)
    distances = np.empty((count, len(queries)), dtype=np.float32)
    step = max(CACHED_CELLS // len(points), 32)
    for start in range(0, len(queries), step):
        part = slice(start, start + step)
        (_by_sorting if sort else _by_minima)(left[part] @ right, rows[:, part], distances[:, part])
    error = 6e-7 * (width + 4) * (1e-2 + lengths + distances[-1])
    return Nearest(rows, distances, error + sort * 5e-7 * len(points) * distances[-1])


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
    flat, starts = table.ravel(), np.arange(0, table.size, table.shape[1])
    for rank in range(len(rows)):
        rows[rank] = found = table.argmin(axis=1)
        found += starts
        distances[rank] = flat[found]
        flat[found] = np.inf
