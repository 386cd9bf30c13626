"""Fit one model per split and collect its answers."""

from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError
from evalcore.models import progress
from evalcore.models.fast import FAST_PATHS
from evalcore.models.fast.block import Block, blank_answers
from evalcore.models.general import fit_each
from evalcore.models.learners import Learner, PickedLearner
from evalcore.models.split_models import SplitModels
from evalcore.splitting.splits import Splits

BLOCK_CELLS = 1_000_000  # numbers that a fast path holds for one block of splits
MOST_CELLS = 8_000_000  # a split that needs more takes the general path


def predict(
    learner: Any, data: Dataset, splits: Splits, at: Any = None, confidence: bool = False
) -> Array:
    """Each split's answers, end to end: on its own test set, or on the rows of `at` if given.

    An answer is a value like those of `data.target`. With `confidence` it is a row with one
    number per class: its probability, or the decision value of a model that has none.
    """
    if isinstance(learner, PickedLearner):
        each = ((learner.picked_for(rows), splits.take([i])) for i, rows in enumerate(splits.train))
        return np.concatenate([predict(pick, data, one, at, confidence) for pick, one in each])
    if not isinstance(learner, Learner):
        models = SplitModels(learner, data, splits)
        return models.answers(range(len(splits)), splits.test, at, confidence)
    require_fittable(learner, data, splits)
    if data.matrix is not None:
        at = None if at is None else _numeric_rows(at, data)
        if _has_fast_path(learner, data):
            return _in_blocks(learner, data, splits, at, confidence)
    return np.concatenate(list(fit_each(learner, data, splits, at, confidence)))


def require_fittable(learner: Any, data: Dataset, splits: Splits) -> None:
    if not isinstance(learner, Learner):
        return
    learner.require_task(data)
    if learner.name == "knn" and learner.options["k"] > splits.train_sizes.min():
        raise EvaluationError(
            "too_many_neighbours",
            "{k} neighbours were asked for, but a training set has only {size} examples. "
            "Use at most {size} neighbours, or train on more examples.",
            k=learner.options["k"],
            size=int(splits.train_sizes.min()),
        )


def _numeric_rows(at: Any, data: Dataset) -> Array:
    rows = np.asarray(at, dtype=float)
    if rows.shape[1:] != data.X.shape[1:] or not len(rows) or not np.isfinite(rows).all():
        raise EvaluationError(
            "bad_new_rows",
            "The rows to predict have shape {shape}. "
            "Give one or more rows of {features} numbers, none missing or infinite.",
            shape=str(rows.shape),
            features=data.X.shape[1],
        )
    return rows


def _has_fast_path(learner: Learner, data: Dataset) -> bool:
    path = FAST_PATHS.get(learner.name)
    return path is not None and path.cells(data, 0, **learner.options) <= MOST_CELLS


def _in_blocks(
    learner: Learner, data: Dataset, splits: Splits, at: Array | None, confidence: bool
) -> Array:
    """The fast path's answers, with those that it is unsure of replaced by scikit-learn's."""
    path, options = FAST_PATHS[learner.name], learner.options
    queries = splits.test_sizes.max() if at is None else len(at)
    step = max(BLOCK_CELLS // path.cells(data, int(queries), **options), 1)
    count = splits.test_sizes.sum() if at is None else len(splits) * len(at)
    answers, filled = blank_answers(data, count, confidence), 0
    for start in range(0, len(splits), step):
        block = Block(data, splits, slice(start, start + step), at, confidence)
        fitted_after = progress.fitted.value + len(block)
        try:
            with np.errstate(all="ignore"):  # an overflow or 0/0 ends as an unsure split
                values, unsure = path.answer(block, **options)
        except np.linalg.LinAlgError:
            values, unsure = block.declined()
        if unsure.any():
            pairs = (splits[start + split] for split in unsure.nonzero()[0])
            redone = list(fit_each(learner, data, pairs, at, confidence))
            values[block.spread(unsure)] = np.concatenate(redone)
        answers[filled : filled + len(values)] = values
        filled += len(values)
        progress.fitted.value = fitted_after
    return answers
