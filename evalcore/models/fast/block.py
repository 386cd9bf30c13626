"""What a fast path is given, and what it gives back."""

from typing import NamedTuple

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.splitting.splits import Splits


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
        self.weights = splits.counts(span, float)  # splits × examples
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
        return len(self.weights)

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
