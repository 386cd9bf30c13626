"""A scikit-learn estimator's model for each split, fitted once for all that is asked of it."""

from collections.abc import Iterable

import cloudpickle
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.general import answers_of, fitted, out_of_range
from evalcore.splitting.splits import Splits

MOST_KEPT_BYTES = 200_000_000
MOST_UNWEIGHED = 50  # models kept when their size cannot be measured


class SplitModels:
    """`models[i]` is fitted on split i's training set and the real labels, when first needed.

    Models are kept until they fill MOST_KEPT_BYTES. The others are fitted again when needed, and
    come out the same, because each unset `random_state` is given a seed that stays with its split.
    """

    def __init__(self, estimator: BaseEstimator, data: Dataset, splits: Splits) -> None:
        self.estimator, self.data, self.splits = estimator, data, splits
        self._labels = data.y.to_numpy() if data.is_classification else data.target
        self._unseeded = [
            name
            for name, value in estimator.get_params().items()
            if name.rpartition("__")[2] == "random_state" and value is None
        ]
        # From NumPy's global generator, as the estimator's own draws would be.
        shape = len(splits), len(self._unseeded)
        self._seeds = np.random.randint(np.iinfo(np.int32).max, size=shape)  # noqa: NPY002
        self._kept: dict[int, BaseEstimator] = {}
        self._kept_rows, self._bytes_per_row = 0, 0.0

    def __getitem__(self, split: int) -> BaseEstimator:
        if split in self._kept:
            return self._kept[split]
        train = self.splits.train[split]
        seeds = dict(zip(self._unseeded, self._seeds[split].tolist(), strict=True))
        model = clone(self.estimator).set_params(**seeds)
        with np.errstate(all="ignore"):
            model = fitted(model, self.data.X.take(train), self._labels[train], self.data)
        self._keep_if_room(split, model, rows=len(train))
        return model

    def answers(
        self, which: Iterable[int], tests: Iterable[Array], at: ArrayLike | None, confidence: bool
    ) -> Array:
        """As `predict` gives them: these splits' answers for their `tests`, or else for `at`."""
        X, labels, answers = self.data.X, pd.Index(self.data.classes), []
        new_rows = None if at is None else pd.DataFrame(at, columns=X.columns)
        for split, test in zip(which, tests, strict=True):
            queries = X.take(test) if new_rows is None else new_rows
            with np.errstate(all="ignore"):
                answers.append(answers_of(self[split], queries, labels, confidence))
            if not np.isfinite(answers[-1]).all():
                raise out_of_range(type(self.estimator).__name__)
        return np.concatenate(answers)

    def _keep_if_room(self, split: int, model: BaseEstimator, rows: int) -> None:
        """Weighing takes time, so the 1st, 2nd, 4th, 8th… model stand for those between."""
        if (split + 1).bit_count() == 1 or not self._kept:
            self._bytes_per_row = max(self._bytes_per_row, _weight(model) / rows)
        if (self._kept_rows + rows) * self._bytes_per_row <= MOST_KEPT_BYTES or not self._kept:
            self._kept[split] = model
            self._kept_rows += rows


def _weight(model: BaseEstimator) -> int:
    try:
        return len(cloudpickle.dumps(model))
    except Exception:  # pickling runs the estimator's own code, which may raise anything
        return MOST_KEPT_BYTES // MOST_UNWEIGHED
