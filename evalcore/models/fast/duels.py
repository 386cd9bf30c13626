"""Nearest neighbours for many queries and few examples of two classes, with no search.

With five neighbours, the class whose third nearest example is the closer wins.
"""

import numpy as np

from evalcore.arrays import Array
from evalcore.models.fast.block import Block
from evalcore.models.fast.moments import Scalers
from evalcore.models.fast.neighbours import distance_error, distance_factors

QUERIES = range(1_000, 5_000)  # fewer do not repay the passes; more overflow the processor's cache
MOST_PASSES = 250  # over the queries: examples × the votes needed to win


def suit(block: Block, k: int) -> bool:
    winner_of_two = len(block.data.classes) == 2 and not block.confidence
    many = block.tested is None and len(block.queries) in QUERIES
    return winner_of_two and many and block.train_sizes.max() * (k // 2 + 1) <= MOST_PASSES


def majorities(block: Block, scaler: Scalers, queries: Array, k: int) -> tuple[Array, Array]:
    """Per answer: votes that have the right winner, and whether it is pending instead."""
    votes = np.zeros((2, len(block), len(queries)))
    pending = np.zeros(votes.shape[1:], dtype=bool)
    queries = np.ascontiguousarray(queries.T)
    for split in np.flatnonzero(~scaler.unsure).tolist():
        train, factors = block.train(split), 1 / scaler.scale[split, :, None]
        left, right = distance_factors(scaler.centred[train].T * factors, queries * factors)
        is_second = block.data.target[train] == 1
        first = _nth_smallest(right.T[~is_second] @ left, k - k // 2)  # it wins a drawn vote
        second = _nth_smallest(right.T[is_second] @ left, k // 2 + 1)
        error = distance_error(len(queries), left[-1], np.minimum(first, second))
        votes[1, split], pending[split] = second < first, ~(np.abs(first - second) > error)
    return votes.reshape(2, -1), pending.ravel()


def _nth_smallest(table: Array, n: int) -> Array:
    """Of each column, by inserting row after row into a sorted list. Infinite if rows are fewer."""
    least = np.full((n + 1, table.shape[1]), np.inf, dtype=table.dtype)
    least[0] = -np.inf
    before, after, pushed = least[:-1], least[1:], np.empty_like(least[1:])
    for row in table:
        np.minimum(after, np.maximum(before, row, out=pushed), out=after)
    return least[-1]
