"""A table of examples with a target, and the population that simulated ones are drawn from."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_numeric_dtype

from evalcore.arrays import Array
from evalcore.data.checks import dense, one_per_example, require_table, require_target
from evalcore.data.targets import guess_task, positive_class, rarest_class
from evalcore.errors import EvaluationError, require_choice, require_whole

TASKS = ("classification", "regression")
QUANTILE_BINS = 4
FRESH_EXAMPLES = 20_000
FRESH_SEED = [0, 1]  # no whole-number seed gives this stream, so no dataset overlaps it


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
    def from_arrays(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        task: str | None = None,
        positive: Hashable | None = None,
        *,
        groups: ArrayLike | None = None,
        times: ArrayLike | None = None,
    ) -> Dataset:
        """Wrap arrays or pandas objects. Rows are matched by position, whatever their index.

        Args:
            X: A row of features per example. A sparse matrix is made dense.
            y: Each example's class, or the number to predict.
            task: "classification" or "regression". Guessed from `y` if left out.
            positive: The class that precision, recall and F1 are about. By default the
                conventional one (1, true, yes, có), or else the rarer.
            groups: Who or what each example belongs to, for splitters that keep groups whole.
            times: Each example's time, for `forward_splits`.

        >>> Dataset.from_arrays([[1], [2], [3]], ["no", "yes", "no"])
        Dataset('data', classification, 3 examples, 1 features)
        """
        features = pd.DataFrame(dense(X)).reset_index(drop=True).infer_objects().rename(columns=str)
        target = pd.DataFrame(dense(y)).squeeze(axis="columns")
        target = target.reset_index(drop=True).infer_objects()
        require_table(features, target)
        task = task or guess_task(target)
        require_choice("task", task, TASKS)
        require_target(target, task)
        data = cls(
            features,
            target,
            task,
            positive_label=positive,
            groups=None if groups is None else one_per_example(groups, len(target)),
            times=None if times is None else one_per_example(times, len(target)),
        )
        if positive is not None:
            require_choice("class", positive, data.classes.tolist())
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
    def rarest(self) -> int:
        """Position of the class with the fewest examples; the last, on a tie."""
        return rarest_class(np.bincount(self.target))

    @cached_property
    def positive(self) -> int:
        """Position of the positive class: the chosen one, or else that of `positive_class`."""
        if self.positive_label is not None:
            return list(self.classes).index(self.positive_label)
        if self.builtin:  # their labels are mere codes: in breast cancer, malignant is 0
            return self.rarest
        return positive_class(self.classes, np.bincount(self.target))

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


@dataclass(frozen=True)
class Population:
    """A recipe with its settings. It can draw fresh examples, so a model's true score is known.

    `share` is the share of class 1; regression has none.
    """

    name: str
    recipe: Callable[..., tuple]
    noise: float = 0.3
    share: float | None = 0.5

    def __post_init__(self) -> None:
        if not 0 <= self.noise < np.inf or not (self.share is None or 0 < self.share < 1):
            raise EvaluationError(
                "bad_population",
                "noise is {noise} and share is {share}. "
                "Give a noise of 0 or more and a share between 0 and 1.",
                noise=self.noise,
                share=self.share,
            )

    @property
    def task(self) -> str:
        return "regression" if self.share is None else "classification"

    def for_size(self, n: int) -> Population:
        """The nearest population that gives each class two of `n` examples, or one if n < 4."""
        require_whole("n", n, 2)
        if self.share is None:
            return self
        least = min(2, n // 2) / n
        return replace(self, share=min(max(self.share, least), 1 - least))

    def exactly_as_drawn(self, n: int) -> Population:
        """The population whose share is that of its datasets of `n`, which hold whole examples.

        Every dataset is rounded the same way, so over many of them the gap would pass for a bias.
        """
        return self if self.share is None else replace(self, share=self._positives(n) / n)

    def arguments(self, n: int, seed: Any) -> dict[str, Any]:
        """What the recipe is called with. Class sizes are exact."""
        if self.share is None:
            return {"n": n, "noise": self.noise, "seed": seed}
        return {"n": n, "positives": self._positives(n), "noise": self.noise, "seed": seed}

    def draw(self, n: int, seed: Any = 0) -> Dataset:
        """`n` examples of `for_size(n)`, which is then also where their truth is measured."""
        population = self.for_size(n)
        X, y = self.recipe(**population.arguments(n, seed))
        features = pd.DataFrame(X, columns=[f"x{i + 1}" for i in range(X.shape[1])])
        target = pd.Series(y, name="y")
        return Dataset(features, target, self.task, self.name, population, builtin=True)

    @property
    def fresh(self) -> Dataset:
        """The examples that the truth is measured on."""
        return _fresh(self)

    def _positives(self, n: int) -> int:
        share = self.for_size(n).share
        assert share is not None
        return round(share * n)


@lru_cache(maxsize=32)
def _fresh(population: Population) -> Dataset:
    return population.draw(FRESH_EXAMPLES, FRESH_SEED)
