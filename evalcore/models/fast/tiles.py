"""Nearest neighbours for many queries in a plane: most lie in tiles that one class wins whole."""

import numpy as np
from scipy.spatial.distance import cdist

from evalcore.arrays import Array
from evalcore.models.fast.block import Block
from evalcore.models.fast.moments import Scalers
from evalcore.models.fast.most_probable import first_largest
from evalcore.models.fast.neighbours import FAR, smallest

TILES_FROM = 5_000  # queries
MOST_ACROSS = 64  # tiles
MOST_EXAMPLES = 1_500  # with more, a k-d tree finds every query's neighbours as quickly


def suit(block: Block) -> bool:
    n, width = block.X.shape
    winners_only = block.data.is_classification and not block.confidence
    many = block.tested is None and len(block.queries) >= TILES_FROM
    return winners_only and many and width == 2 and n <= MOST_EXAMPLES


def majorities(
    block: Block, scaler: Scalers, queries: Array, ballots: Array, k: int
) -> tuple[Array, Array]:
    """Per answer: votes that have the right winner, and whether it is pending instead."""
    tile_of, centres, sides = _tiles(queries)
    votes = np.zeros((len(ballots), len(block), len(centres)))
    pending = np.zeros(votes.shape[1:], dtype=bool)
    for split in np.flatnonzero(~scaler.unsure).tolist():
        train, scale = block.train(split), scaler.scale[split]
        distances = cdist(centres / scale, scaler.centred[train] / scale, "sqeuclidean")
        # A query is within half a diagonal of its centre, and its neighbours within this reach.
        reach = np.sqrt(smallest(distances.astype(np.float32), k)[1][-1]) + np.hypot(*sides / scale)
        reach += (1e-3 + 1e-6 * len(train)) * (
            1 + reach + np.abs(centres) @ (1 / scale)
        )  # rounding
        within = np.less_equal(distances, reach[:, None] ** 2, out=distances)
        votes[:, split] = near = ballots[:, train] @ within.T
        rivals = near.sum(axis=0) - first_largest(near)[1]
        pending[split] = (2 * rivals >= k) | ~(reach < FAR)
    totals = votes.take(tile_of, axis=2).reshape(len(ballots), -1)
    return totals, pending.take(tile_of, axis=1).ravel()


def _tiles(queries: Array) -> tuple[Array, Array, Array]:
    """Each query's tile, the centres of the tiles that hold any, and the two sides of a tile."""
    across = min(int(1.6 * len(queries) ** (1 / 3)), MOST_ACROSS)
    coordinates = np.ascontiguousarray(queries.T)
    low = coordinates.min(axis=1)
    sides = (coordinates.max(axis=1) - low) / across
    steps = (coordinates - low[:, None]) / sides[:, None]
    column, row = steps.astype(np.int32).clip(0, across - 1)
    tile = column * across + row
    held = np.bincount(tile) > 0
    centres = low + (np.column_stack(np.divmod(held.nonzero()[0], across)) + 0.5) * sides
    return (held.cumsum() - 1).take(tile), centres, sides
