"""Nearest neighbours.

A quick search settles nearly every answer. Those with a near tie at the k-th place, and those of
small test sets, are worked out from all the distances, to see whether a tie could matter.
"""

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Answers, Block
from evalcore.models.fast.deciding import first_largest
from evalcore.models.fast.moments import Scaling, scaling
from evalcore.models.fast.neighbours import CACHED_CELLS, nearest

QUICK_FROM = 8_000  # distances per split; fewer do not repay a search of the split's own
TIE = 1e-8  # squared distances this close, relative to their terms, may be equal


def cells(data: Dataset, queries: int, k: int) -> int:
    return len(data) + queries * max(len(data.classes), 1)


def answer(block: Block, k: int) -> Answers:
    scaler, data = scaling(block), block.data
    queries, unsure = block.queries - scaler.centre, scaler.unsure.copy()
    # Each example's ballot: one vote for its class, or its target.
    labels = np.arange(len(data.classes))[:, None]
    ballots = (data.target == labels).astype(float) if len(labels) else data.target[None]
    totals = np.zeros((len(ballots), block.ends[-1]))

    pending = block.spread(~unsure)
    searchable = (block.sizes * len(data) >= QUICK_FROM) & ((block.weights > 0).sum(axis=1) > k)
    for split in np.flatnonzero(searchable & ~unsure):
        place, weights = block.place(split), block.weights[split]
        rows, mean, scale = weights.nonzero()[0], scaler.mean[split], scaler.scale[split]
        points = (scaler.centred.take(rows, axis=0) - mean) / scale
        asked = (queries.take(block.query_of[place], axis=0) - mean) / scale
        totals[:, place], pending[place] = _quick(points, asked, weights[rows], ballots[:, rows], k)

    remaining, step = pending.nonzero()[0], max(CACHED_CELLS // (2 * len(data)), 16)
    terms = np.hstack([scaler.centred, scaler.centred**2]).T if len(remaining) else queries
    for start in range(0, len(remaining), step):
        part = remaining[start : start + step]
        part = part[~unsure[block.split_of(part)]]
        splits = block.split_of(part)
        distances, lengths = _distances(scaler, terms, splits, queries[block.query_of[part]])
        totals[:, part], tied = _thorough(block, distances, lengths, splits, ballots, k)
        unsure[splits[tied]] = True

    if block.confidence:
        return Answers(totals.T / k, unsure)
    return Answers(first_largest(totals)[0] if len(labels) else totals[0] / k, unsure)


def _quick(
    points: Array, queries: Array, weights: Array, ballots: Array, k: int
) -> tuple[Array, Array]:
    """Each query's summed ballots, and whether its k-th place is too close to call."""
    rows, distances, error = nearest(points, queries, k + 1)
    if weights.max() == 1:
        votes = ballots.take(rows[:k], axis=1).sum(axis=1)
        return votes, ~(distances[k] - distances[k - 1] > error)
    copies = weights.take(rows)
    taken = np.minimum(np.maximum(k - np.tri(k + 1, k=-1) @ copies, 0), copies)
    order_matters = (taken[:-1] > 0) & (taken[1:] < copies[1:])
    close = ~(distances[1:] - distances[:-1] > error)
    return (ballots.take(rows, axis=1) * taken).sum(axis=1), (close & order_matters).any(axis=0)


def _distances(scaler: Scaling, terms: Array, splits: Array, queries: Array) -> tuple[Array, Array]:
    """Squared distances to every example, less the query's squared length; and that length."""
    precision = scaler.scale[splits] ** -2
    scaled = precision * queries
    return np.hstack([-2 * scaled, precision]) @ terms, np.vecdot(scaled, queries)


def _thorough(
    block: Block, distances: Array, lengths: Array, splits: Array, ballots: Array, k: int
) -> tuple[Array, Array]:
    """Each query's summed ballots, and whether a tie for the k-th place could change its answer."""
    weights = block.weights[splits]
    distances += (1 - np.minimum(weights, 1)) * 1e300
    # The k-th place lies among the k nearest distinct examples; only those and their ties count.
    ranked = min(k, distances.shape[1]) - 1
    reach = np.partition(distances, ranked, axis=1)[:, ranked]
    farthest = np.where(reach < 1e299, reach, distances.min(axis=1))
    tolerance = TIE * (1 + 2 * lengths + np.abs(farthest))
    near = np.flatnonzero(distances <= (reach + tolerance)[:, None])
    query, example = np.divmod(near, distances.shape[1])
    distance, copies = distances.take(near), weights.take(near)

    def per_query(values: Array) -> Array:
        return np.bincount(query, values, len(splits))

    def tally(counts: Array) -> Array:
        return np.array([per_query(counts * row[example]) for row in ballots])

    if not (np.isfinite(tolerance).all() and (per_query(copies) >= k).all()):  # an overflow
        return np.zeros((len(ballots), len(splits))), np.ones(len(splits), dtype=bool)
    order = np.lexsort((distance, query))
    earlier = per_query(copies).cumsum() - per_query(copies)
    kth = order[copies[order].cumsum().searchsorted(earlier + k)]
    beyond = (distance - distance[kth][query]) / tolerance[query]
    inside, edge = copies * (beyond < -1), copies * (np.abs(beyond) <= 1)
    seats, rivals = k - per_query(inside), per_query(edge)

    certain, target = tally(inside), block.data.target[example]
    totals = certain + seats * ballots[:, example[kth]]
    mixed = per_query(edge * (target != target[kth][query])) > 0
    if not mixed.any():
        return totals, mixed
    contested = tally(edge)
    totals = np.where(mixed, certain + contested * (seats / rivals), totals)
    tied = mixed & (rivals > seats)
    if block.data.is_classification and not block.confidence:
        most = certain + np.minimum(contested, seats)
        least = certain + np.maximum(seats - (rivals - contested), 0)
        tied &= (most >= least.max(axis=0)).sum(axis=0) > 1
    return totals, tied
