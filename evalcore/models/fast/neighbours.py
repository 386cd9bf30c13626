"""A quick search for nearest neighbours, with a bound on its error."""

from math import isqrt
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from evalcore.arrays import Array

FAR = 1e30  # the squared distance of a point that is not there
CACHED_CELLS = 130_000  # distances handled at a time, so that they stay in the processor's cache
SORT_PER_RANK = 24  # with more columns than this for each one wanted, take them one by one
MOST_ONE_BY_ONE = 16  # ...unless more than this are wanted
FOLD_FROM = 4  # layers; to fold a row of distances into fewer does not repay
NARROWEST_LAYER = 400  # columns
TREE_FROM = 400  # points, doubled for each feature, from which a k-d tree is quicker


class Nearest(NamedTuple):
    rows: Array  # rank × queries, nearest first
    distances: Array  # squared; same shape
    error: Array  # per query: two distances closer than this could be in either order


class Found(NamedTuple):
    """For some answers of a block, `Nearest` of the k + 1 distinct examples of their splits."""

    answers: Array
    splits: Array | int
    rows: Array
    distances: Array
    error: Array


def nearest(points: Array, queries: Array, count: int) -> Nearest:
    """The `count` points nearest to each query. Both are given as features × rows."""
    (width, size), asked = points.shape, queries.shape[1]
    if size >= TREE_FROM * 2**width:
        distances, rows = KDTree(points.T).query(queries.T, count)
        lengths = np.einsum("ij,ij->j", queries, queries)
        return Nearest(rows.T, distances.T**2, 1e-8 * (1 + lengths + distances[:, -1] ** 2))

    layers = min(isqrt(size // (2 * count)), size // NARROWEST_LAYER)
    layers = layers if layers >= FOLD_FROM else 1
    left, right = distance_factors(points, queries, padding=-size % layers)
    rows = np.empty((count, asked), dtype=int)
    distances = np.empty((count, asked), dtype=np.float32)
    step = max(CACHED_CELLS // size, 64)
    table = np.empty((min(step, asked), right.shape[1]), dtype=np.float32)
    for start in range(0, asked, step):
        part = slice(start, start + step)
        filled = np.matmul(left[:, part].T, right, out=table[: asked - start])
        rows[:, part], distances[:, part] = _by_folding(filled, count, layers)
    error = distance_error(width, left[-1], distances[-1]) + 5e-7 * size / layers * distances[-1]
    return Nearest(np.minimum(rows, size - 1, out=rows), distances, error)


def distance_factors(points: Array, queries: Array, padding: int = 0) -> tuple[Array, Array]:
    """`left.T @ right` is |q − p|² = |q|² − 2 q·p + |p|², in single precision.

    The last row of `left` is |q|². `right` ends in `padding` points that are FAR.
    """
    width, size = points.shape
    left = np.empty((width + 2, queries.shape[1]), dtype=np.float32)
    left[:width], left[-2], left[-1] = queries, 1, np.einsum("ij,ij->j", queries, queries)
    right = np.zeros((width + 2, size + padding), dtype=np.float32)
    right[:width, :size] = points
    right[:width] *= -2
    right[-2, :size], right[-2, size:], right[-1] = np.einsum("ij,ij->j", points, points), FAR, 1
    return left, right


def distance_error(width: int, lengths: Array, distances: Array) -> Array:
    """How far rounding in that product can move two such distances, for queries of these |q|²."""
    return 6e-7 * (width + 4) * (1e-2 + lengths + distances)


def smallest(table: Array, count: int) -> tuple[Array, Array]:
    """The columns and values, rank × rows, of each row's smallest. Overwrites the float32 table.

    A value may be off by a share of 2.4e-7 for each column.
    """
    few = count <= MOST_ONE_BY_ONE and table.shape[1] > SORT_PER_RANK * count
    return _by_minima(table, count) if few else _by_sorting(table, count)


def _by_minima(table: Array, count: int) -> tuple[Array, Array]:
    keys = table.view(np.int32)  # positive floats order as their bits do, and integers are quicker
    flat, starts = table.ravel(), np.arange(0, table.size, table.shape[1])
    columns = np.empty((count, len(table)), dtype=int)
    values = np.empty(columns.shape, dtype=np.float32)
    for rank in range(count):
        places = keys.argmin(axis=1, out=columns[rank]) + starts
        values[rank], flat[places] = flat[places], np.inf
    return columns, values


def _by_sorting(table: Array, count: int) -> tuple[Array, Array]:
    """Sorting beats argsort severalfold, so each value carries its column in its last bits."""
    mask = (1 << (table.shape[1] - 1).bit_length()) - 1
    keys = table.view(np.int32)
    keys &= ~mask
    keys |= np.arange(table.shape[1], dtype=np.int32)
    keys.sort(axis=1)
    first = np.ascontiguousarray(keys[:, :count].T)
    return first & mask, first.view(np.float32)


def _by_folding(table: Array, count: int, layers: int) -> tuple[Array, Array]:
    """Fold each row into layers: its smallest lie in the stacks that have the smallest minima."""
    if layers == 1:
        return smallest(table, count)
    height, length = table.shape
    minima = table.view(np.int32).reshape(height, layers, -1).min(axis=1)
    stacks, _ = smallest(minima.view(np.float32), count)
    each, stride = np.arange(height), minima.shape[1]
    places = np.add.outer((stacks + each * length).T, np.arange(0, length, stride), order="C")
    chosen, values = smallest(table.take(places).reshape(height, -1), count)
    return places.take(chosen + each * count * layers) - each * length, values
