"""One search for neighbours that serves every split.

The splits scale the features almost alike. So a query's neighbours in any split are nearly always
on a shortlist of its nearest examples at a typical scale, and only those are measured again.
"""

from collections.abc import Iterator

import numpy as np

from evalcore.arrays import Array
from evalcore.models.fast.block import Block
from evalcore.models.fast.moments import Scalers, centre_of
from evalcore.models.fast.neighbours import CACHED_CELLS, FAR, Found, nearest, smallest

SHARED_FROM = 50_000  # distances in all; fewer do not repay a shortlist
FEWEST_USES = 4  # of each shortlist, where a split could afford a search of its own


def suit(block: Block, answers: int, k: int, small_tests: bool) -> bool:
    n = len(block.X)
    if answers * n < SHARED_FROM or n <= k:
        return False
    reused = answers >= FEWEST_USES * len(block.queries)
    return small_tests or (reused and n >= 4 * _length(block, k))


def search(
    block: Block, scaler: Scalers, queries: Array, answers: Array, k: int
) -> Iterator[Found]:
    """No distance is given as more than the least that an example off the list could have.

    So where a list is too short its last places tie, and the answer stays in doubt.
    """
    unit, length = centre_of(scaler.scale), _length(block, k)
    points, queries = scaler.centred / unit, queries / unit
    if not len(answers) or not np.abs(points).max() ** 3 < FAR:
        return
    listed, distances, error = nearest(points.T, queries.T, length)
    listed, reach = np.ascontiguousarray(listed.T), np.maximum(distances[-1] - error, 0)
    stretch = (unit / scaler.scale) ** 2
    least, most, lengths = stretch.min(axis=1), stretch.max(axis=1), np.vecdot(queries, queries)
    points, queries = points.astype(np.float32), queries.astype(np.float32)
    factors = stretch.astype(np.float32)
    absent = block.weights == 0
    split_of, width = block.spread(np.arange(len(block))), points.shape[1]

    for asked, group in _by_query(block, answers, length):
        rows, splits = listed[asked], split_of.take(group)
        gaps = points.take(rows, axis=0)
        gaps -= queries[asked, None]
        table = factors.take(splits, axis=0) @ np.square(gaps, out=gaps).swapaxes(1, 2)
        table += absent.take(splits[..., None] * len(points) + rows[:, None]) * np.float32(FAR)
        places, distances = smallest(table.reshape(-1, length), k + 1)
        query, splits = asked.repeat(group.shape[1]), splits.ravel()
        np.minimum(distances, (least[splits] * reach[query]).astype(np.float32), out=distances)
        error = 3e-7 * (most[splits] * (1 + lengths[query]) + (width + length + 8) * distances[-1])
        yield Found(group.ravel(), splits, listed.take(places + query * length), distances, error)


def _length(block: Block, k: int) -> int:
    """Enough for k + 1 training examples, with room for the features' scales to differ."""
    n, width = block.X.shape
    trained = np.count_nonzero(block.weights[0]) / n
    return min(int((k + 1 + np.sqrt(k + 1) * (2 + np.sqrt(width) / 1.5)) / trained), n)


def _by_query(block: Block, answers: Array, length: int) -> Iterator[tuple[Array, Array]]:
    """Some queries at a time, with a row of answers for each. A short row repeats its last."""
    query = block.query_of.take(answers)
    answers, counts = answers.take(query.argsort()), np.bincount(query)
    ends, order = counts.cumsum(), counts.argsort()[-np.count_nonzero(counts) :]
    step = max(CACHED_CELLS // (length * max(counts.max(), block.X.shape[1])), 1)
    for start in range(0, len(order), step):
        asked = order[start : start + step]
        places = (ends - counts)[asked, None] + np.arange(counts[asked[-1]])
        yield asked, answers.take(np.minimum(places, ends[asked, None] - 1))
