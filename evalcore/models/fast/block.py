"""What a fast path is given, and what it gives back."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.splitting.splits import AllButOne, Splits


class BlockAnswers(NamedTuple):
    values: Array  # as `predict` returns them
    unsure: Array  # per split: whether scikit-learn's answers could differ


def blank_answers(data: Dataset, count: int, confidence: bool) -> Array:
    if confidence:
        return np.empty((count, len(data.classes)))
    return np.empty(count, dtype=data.target.dtype)


class Block:
    """Consecutive splits, and the rows that their models must answer for.

    Answers run end to end, split after split. Answer i is about `queries[query_of[i]]`.
    """

    def __init__(
        self, data: Dataset, splits: Splits, span: slice, at: Array | None, confidence: bool
    ) -> None:
        assert data.matrix is not None
        self.data, self.X, self.confidence = data, data.matrix, confidence
        self.splits, self.span = splits, span
        self.train_sizes = splits.train_sizes[span]
        self.tested: Array | None = None  # stays None if every split answers for every query
        if at is None:
            first = splits.test_sizes[: span.start].sum()
            self.sizes = splits.test_sizes[span]
            self.tested = splits.tested[first : first + self.sizes.sum()]
            asked = np.bincount(self.tested, minlength=splits.n) > 0
            self.queries = self.X if asked.all() else self.X[asked]
            self.query_of = (asked.cumsum() - 1).take(self.tested)
        else:
            self.sizes, self.queries = np.full(len(self), len(at)), at
            self.query_of = np.tile(np.arange(len(at)), len(self))
        self.ends = self.sizes.cumsum()

    def __len__(self) -> int:
        return len(self.train_sizes)

    @cached_property
    def weights(self) -> Array:
        """Splits × examples: how many times each example is in each training set."""
        return self.splits.counts(self.span, float)

    @property
    def omitted(self) -> slice | None:
        """In leave-one-out, the examples that the splits leave out in turn."""
        return self.span if isinstance(self.splits.train, AllButOne) else None

    def sums(self, *tables: Array, rows: Array | None = None) -> list[Array]:
        """Each table's column sums in each training set. Its rows are the examples, or `rows`."""
        if self.omitted is None:
            weights = self.weights if rows is None else self.weights.take(rows, axis=1)
            return [weights @ table for table in tables]
        edges = self.omitted.start + np.arange(len(self) + 1)
        edges = edges if rows is None else rows.searchsorted(edges)
        return [_sums_without(table, edges) for table in tables]

    def declined(self) -> BlockAnswers:
        """Leaves every split to the general path."""
        values = blank_answers(self.data, self.ends[-1], self.confidence)
        return BlockAnswers(values, np.ones(len(self), dtype=bool))

    def train(self, split: int) -> Array:
        """The split's training rows, in the order drawn."""
        return self.splits.train[self.span.start + split]

    def place(self, split: int) -> slice:
        """Where the split's answers lie."""
        return slice(self.ends[split] - self.sizes[split], self.ends[split])

    def split_of(self, answers: Array) -> Array:
        return self.ends.searchsorted(answers, side="right")

    def spread(self, per_split: Array) -> Array:
        """Each split's value, once for each of its answers."""
        return per_split.repeat(self.sizes, axis=0)

    def pick(self, table: Array) -> Array:
        """From (…, splits, queries) to (…, answers)."""
        flat = table.reshape(*table.shape[:-2], -1)
        if self.tested is None:
            return flat
        rows = self.spread(np.arange(len(self)) * len(self.queries))
        return flat.take(rows + self.query_of, axis=-1)

    def any_of(self, per_answer: Array) -> Array:
        """Per split: whether this holds for any of its answers."""
        return np.logical_or.reduceat(per_answer, self.ends - self.sizes)


def _sums_without(table: Array, edges: Array) -> Array:
    """Column sums without the rows from each edge to the next.

    They are those before plus those after: to subtract an outlier from the total would lose digits.
    """
    first, last = edges[0], edges[-1]
    outside = np.ones(len(table))
    outside[first:last] = 0
    before, after = np.zeros((2, last - first + 1, table.shape[1]))
    table[first:last].cumsum(axis=0, out=before[1:])
    table[first:last][::-1].cumsum(axis=0, out=after[1:])
    return outside @ table + before[edges[:-1] - first] + after[last - edges[1:]]
