"""The one value that describes every evaluation method."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.errors import EvaluationError


@dataclass(frozen=True, eq=False, repr=False)
class Splits:
    """Each split's training and test indices, in the order drawn. Works as scikit-learn's `cv=`."""

    n: int
    train: Sequence[Array]
    test: Sequence[Array]
    method: str = "custom"
    splitter: Any = None  # the scikit-learn splitter that made them, if one did
    dropped: tuple[int, ...] = ()  # the rounds, counted from 0, that had nobody to test

    @classmethod
    def from_pairs(
        cls, n: int, pairs: Iterable[tuple[Any, Any]], method: str = "custom", splitter: Any = None
    ) -> Splits:
        """Collect (train, test) index pairs. A pair with no test example is left out."""
        rows = np.arange(n, dtype=np.int32)
        drawn = [(rows[train], rows[test]) if len(test) else None for train, test in pairs]
        kept = [pair for pair in drawn if pair]
        if not kept:
            raise EvaluationError(
                "nothing_to_test",
                "None of the {rounds} rounds left an example to test. Use more rounds or examples.",
                rounds=len(drawn),
            )
        train, test = zip(*kept, strict=True)
        dropped = tuple(place for place, pair in enumerate(drawn) if not pair)
        return cls(n, train, test, method, splitter, dropped)

    @classmethod
    def whole(cls, n: int) -> Splits:
        """One model that trains on every example and is tested on the same ones."""
        rows = np.arange(n)
        return cls(n, [rows], [rows], "whole")

    def __len__(self) -> int:
        return len(self.test)

    def __getitem__(self, index: int) -> tuple[Array, Array]:
        return self.train[index], self.test[index]

    def __iter__(self) -> Iterator[tuple[Array, Array]]:
        return zip(self.train, self.test, strict=True)

    def __repr__(self) -> str:
        return f"Splits({self.method}, {len(self)} splits of {self.n} examples)"

    def split(self, X: Any = None, y: Any = None, groups: Any = None) -> Iterator[tuple]:
        """The (train, test) pairs, as scikit-learn asks for them. `X` must have `n` rows."""
        if X is not None:
            self.require_length(X.shape[0] if hasattr(X, "shape") else len(X))
        return iter(self)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return len(self)

    def require_length(self, n: int) -> None:
        """Refuse data of another length: only some of its rows would be scored."""
        if n != self.n:
            raise EvaluationError(
                "splits_of_other_data",
                "These splits are of {split} examples, but the data has {n}. Split this data.",
                split=self.n,
                n=n,
            )

    def take(self, which: Iterable[int]) -> Splits:
        """Only the splits at these positions."""
        positions = list(which)
        train, test = ([sets[i] for i in positions] for sets in (self.train, self.test))
        return replace(self, train=train, test=test, splitter=None, dropped=())

    def counts(self, block: slice = slice(None), dtype: type = int) -> Array:
        """Splits × examples: how many times each example is in each training set.

        Args:
            block: Which splits; all by default.
            dtype: The type of the counts.
        """
        positions = range(len(self))[block]
        counts: Array = np.ones((len(positions), self.n), dtype)
        if isinstance(self.train, AllButOne):
            counts[np.arange(len(positions)), np.arange(self.n)[block]] = 0
        else:
            for row, position in enumerate(positions):
                counts[row] = np.bincount(self.train[position], minlength=self.n)
        return counts

    @property
    def left_out(self) -> int:
        """How many rounds were dropped."""
        return len(self.dropped)

    @property
    def all_rounds(self) -> int:
        """How many rounds were made, the dropped ones too."""
        return len(self) + self.left_out

    @cached_property
    def rounds(self) -> Array:
        """The round that made each split, counted from 1."""
        return np.delete(np.arange(1, self.all_rounds + 1), self.dropped)

    @cached_property
    def train_sizes(self) -> Array:
        return _sizes(self.train)

    @cached_property
    def test_sizes(self) -> Array:
        return _sizes(self.test)

    @property
    def test_to_train(self) -> float:
        """The ratio that Nadeau and Bengio's correction needs."""
        return float(self.test_sizes.sum() / self.train_sizes.sum())

    @cached_property
    def tested(self) -> Array:
        """Every test set, end to end. Predictions come in this order."""
        return np.concatenate(self.test)

    @cached_property
    def tested_in(self) -> Array:
        """The split that each entry of `tested` belongs to."""
        return np.repeat(np.arange(len(self)), self.test_sizes)

    @property
    def times_tested(self) -> Array:
        return np.bincount(self.tested, minlength=self.n)


@dataclass(frozen=True)
class AllButOne(Sequence):
    """Leave-one-out's training sets, made on demand: stored, they would take n² numbers."""

    n: int

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: Any) -> Any:
        rows = np.arange(self.n)
        return rows[rows != rows[index]]


def _sizes(sets: Sequence[Array]) -> Array:
    if isinstance(sets, AllButOne):
        return np.full(sets.n, sets.n - 1)
    return np.fromiter(map(len, sets), dtype=int, count=len(sets))
