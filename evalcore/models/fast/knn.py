"""Nearest neighbours.

Quick searches settle nearly every answer, each taking up what the one before left pending. Those
with a near tie at the k-th place, and those of small problems, are worked out from all the
distances, to see whether a tie could matter.
"""

from collections.abc import Iterator

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast import duels, shortlists, tiles
from evalcore.models.fast.block import Block, BlockAnswers
from evalcore.models.fast.moments import Scalers, scalers_of
from evalcore.models.fast.most_probable import first_largest
from evalcore.models.fast.neighbours import CACHED_CELLS, Found, nearest

QUICK_FROM = 15_000  # distances per split; fewer do not repay a search of the split's own
FEWEST_QUERIES = 16  # nor do fewer queries, however many distances they have
TIE = 1e-8  # squared distances this close, relative to their terms, may be equal


def cells(data: Dataset, queries: int, k: int) -> int:
    return len(data) + queries * max(len(data.classes), 1)


def answer(block: Block, k: int) -> BlockAnswers:
    scaler, data = scalers_of(block), block.data
    queries, unsure = block.queries - scaler.centre, scaler.unsure.copy()
    # Each example's ballot: one vote for its class, or its target.
    labels = np.arange(len(data.classes))[:, None]
    ballots = (data.target == labels).astype(float) if len(labels) else data.target[None]
    if duels.suit(block, k):
        totals, pending = duels.majorities(block, scaler, queries, k)
    elif tiles.suit(block):
        totals, pending = tiles.majorities(block, scaler, queries, ballots, k)
    else:
        totals, pending = np.zeros((len(ballots), block.ends[-1])), block.spread(~unsure)

    most = int(block.weights.max())  # a small type keeps the counts in the processor's cache
    counts = block.weights.astype(np.min_scalar_type(most)) if most > 1 else None
    for found in _searches(block, scaler, queries, pending, k):
        votes, pending[found.answers] = _count(found, ballots, counts)
        for total, row in zip(totals, votes, strict=True):
            total[found.answers] = row

    remaining, step = pending.nonzero()[0], max(CACHED_CELLS // (2 * len(data)), 16)
    for start in range(0, len(remaining), step):
        part = remaining[start : start + step]
        part = part[~unsure[block.split_of(part)]]
        splits = block.split_of(part)
        distances, lengths = _distances(scaler, splits, queries[block.query_of[part]])
        totals[:, part], tied = _thorough(block, distances, lengths, splits, ballots, k)
        unsure[splits[tied]] = True

    if block.confidence:
        return BlockAnswers(totals.T / k, unsure)
    return BlockAnswers(first_largest(totals)[0] if len(labels) else totals[0] / k, unsure)


def _searches(
    block: Block, scaler: Scalers, queries: Array, pending: Array, k: int
) -> Iterator[Found]:
    """Neighbours for the answers that are `pending` when each search begins."""
    fewest = max(QUICK_FROM / len(block.X), FEWEST_QUERIES, 1)
    answers = pending.nonzero()[0]
    if shortlists.suit(block, len(answers), k, small_tests=block.sizes.max() < fewest):
        yield from shortlists.search(block, scaler, queries, answers, k)
    many = np.add.reduceat(pending, block.ends - block.sizes, dtype=np.int32) >= fewest
    if many.any():
        examples, queries = np.ascontiguousarray(scaler.centred.T), np.ascontiguousarray(queries.T)
    for split in many.nonzero()[0].tolist():
        rows, place = (block.weights[split] > 0).nonzero()[0], block.place(split)
        if len(rows) <= k:
            continue
        answers = place.start + pending[place].nonzero()[0]
        points, asked = examples.take(rows, axis=1), queries.take(block.query_of[answers], axis=1)
        factors = 1 / scaler.scale[split, :, None]  # a mean moves no distance
        points *= factors
        asked *= factors
        near, distances, error = nearest(points, asked, k + 1)
        yield Found(answers, split, rows.take(near), distances, error)


def _count(found: Found, ballots: Array, counts: Array | None) -> tuple[Array, Array]:
    """Each answer's summed ballots, and whether its k-th place is too close to call.

    `counts` are the block's weights, or None if no example repeats.
    """
    _, splits, rows, distances, error = found
    k = len(rows) - 1
    if counts is None:
        votes = ballots.take(rows[:k], axis=1).sum(axis=1)
        return votes, ~(distances[k] - distances[k - 1] > error)
    copies = np.maximum(counts.take(rows + splits * counts.shape[1]), 1).astype(float)
    taken = np.minimum(np.maximum(k - np.tri(k + 1, k=-1) @ copies, 0), copies)
    order_matters = (taken[:-1] > 0) & (taken[1:] < copies[1:])
    close = ~(distances[1:] - distances[:-1] > error)
    doubtful = np.logical_or.reduce(close & order_matters) | ~np.isfinite(error)
    return np.einsum("cra,ra->ca", ballots.take(rows, axis=1), taken), doubtful


def _distances(scaler: Scalers, splits: Array, queries: Array) -> tuple[Array, Array]:
    """Squared distances to every example, less the query's squared length; and that length."""
    precision = scaler.scale[splits] ** -2
    scaled = precision * queries
    return precision @ scaler.squares.T - 2 * scaled @ scaler.centred.T, np.vecdot(scaled, queries)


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
