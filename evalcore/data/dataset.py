"""A table of examples with a target."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from evalcore.arrays import Array
from evalcore.errors import EvaluationError, require_choice, require_whole

if TYPE_CHECKING:
    from evalcore.data.populations import Population

TASKS = ("classification", "regression")
MOST_GUESSED_CLASSES = 10
QUANTILE_BINS = 4


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features `X` and target `y`. Build one with `load`, `read_dataset` or `from_arrays`."""

    X: pd.DataFrame
    y: pd.Series
    task: str
    name: str = "data"
    population: Population | None = None  # only simulated data has one, and so a truth
    positive_label: Any = None
    rows: Array | None = None  # each example's row number in its file
    groups: Array | None = None  # each example's group, if examples belong together
    times: Array | None = None  # each example's time, if the past must predict the future
    builtin: bool = False  # comes from `load`, not from a user

    @classmethod
    def from_arrays(cls, X: Any, y: Any, task: str | None = None, positive: Any = None) -> Dataset:
        """Wrap arrays or pandas objects. The task is guessed from `y` if left out.

        >>> Dataset.from_arrays([[1], [2], [3]], ["no", "yes", "no"])
        Dataset('data', classification, 3 examples, 1 features)
        """
        features = pd.DataFrame(X).reset_index(drop=True).infer_objects().rename(columns=str)
        target = pd.DataFrame(y).squeeze(axis="columns").reset_index(drop=True).infer_objects()
        _check_table(features, target)
        task = task or guess_task(target)
        require_choice("task", task, TASKS)
        data = cls(features, target, task, positive_label=positive)
        _check_target(data)
        return data

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        shape = f"{len(self)} examples, {self.X.shape[1]} features"
        return f"Dataset({self.name!r}, {self.task}, {shape})"

    @property
    def is_classification(self) -> bool:
        return self.task == "classification"

    @cached_property
    def classes(self) -> Array:
        """The class labels in scikit-learn's (sorted) order; none for regression."""
        return np.sort(np.asarray(self.y.unique())) if self.is_classification else np.empty(0)

    @cached_property
    def target(self) -> Array:
        """`y` as numbers: positions in `classes`, or the values to predict."""
        if self.is_classification:
            codes, labels = self.y.factorize()
            return np.searchsorted(self.classes, labels.to_numpy())[codes]
        return self.y.to_numpy().astype(float)

    @cached_property
    def matrix(self) -> Array | None:
        """`X` as floats, or None if it needs imputing or encoding first."""
        if not all(map(is_numeric_dtype, self.X.dtypes)):
            return None
        values = np.ascontiguousarray(self.X.to_numpy(dtype=float, na_value=np.nan))
        return None if np.isnan(values).any() else values

    @cached_property
    def strata(self) -> Array:
        """What stratifying preserves: each example's class, or its quantile bin of the target."""
        if self.is_classification:
            return self.target
        ranks = self.target.argsort(kind="stable").argsort()
        return ranks * QUANTILE_BINS // len(self)

    @cached_property
    def positive(self) -> int:
        """Position of the positive class: the chosen one, else the rarest (the last, on a tie)."""
        if self.positive_label is not None:
            return list(self.classes).index(self.positive_label)
        sizes = np.bincount(self.target)
        return int(np.flatnonzero(sizes == sizes.min())[-1])

    def take(self, rows: Any) -> Dataset:
        """The examples at these positions, in this order."""
        X, y = (part.iloc[rows].reset_index(drop=True) for part in (self.X, self.y))
        labels: dict[str, Any] = {"rows": self.rows, "groups": self.groups, "times": self.times}
        taken = {name: values[rows] for name, values in labels.items() if values is not None}
        return replace(self, X=X, y=y, **taken)

    def subsample(self, n: int, seed: int = 0) -> Dataset:
        """`n` examples chosen at random, in file order. All of them if there are no more."""
        require_whole("n", n, 2)
        return self.take(sample_rows(len(self), n, seed)) if n < len(self) else self


def sample_rows(total: int, n: int, seed: int) -> Array:
    return np.sort(np.random.RandomState(seed).permutation(total)[:n])


def guess_task(y: pd.Series) -> str:
    """Numbers are a quantity, unless they are a few whole values that repeat."""
    if is_bool_dtype(y) or not is_numeric_dtype(y):
        return "classification"
    few = y.nunique() <= min(MOST_GUESSED_CLASSES, max(2, len(y) // 2))
    return "classification" if few and (y.dropna() % 1 == 0).all() else "regression"


def _check_table(X: pd.DataFrame, y: pd.Series) -> None:
    if y.ndim != 1 or len(X) != len(y) or len(y) < 2 or X.shape[1] == 0:
        raise EvaluationError(
            "bad_shape",
            "X has shape {features} and y has shape {target}. "
            "Give at least 2 examples, each with at least one feature and exactly one target.",
            features=str(X.shape),
            target=str(y.shape),
        )
    if y.isna().any():
        raise EvaluationError(
            "missing_target",
            "The target is missing in {count} rows. Remove those rows or fill it in.",
            count=int(y.isna().sum()),
        )
    for name, column in [*X.items(), ("y" if y.name is None else y.name, y)]:
        if is_numeric_dtype(column) and column.isin([np.inf, -np.inf]).any():
            raise EvaluationError(
                "infinite_value",
                "Column {column} holds an infinite value. Replace it with a number.",
                column=str(name),
            )


def _check_target(data: Dataset) -> None:
    if not data.is_classification and not is_numeric_dtype(data.y):
        raise EvaluationError(
            "text_target",
            "Regression needs numbers, but the target holds {value}. Use classification.",
            value=str(data.y.iloc[0]),
        )
    if data.is_classification and len(data.classes) < 2:
        raise EvaluationError(
            "single_class",
            "Every example has the class {value}, so there is nothing to learn. "
            "Add examples of another class or choose another target.",
            value=str(data.classes[0]),
        )
    if data.positive_label is not None:
        require_choice("class", data.positive_label, data.classes.tolist())
