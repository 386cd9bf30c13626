"""The general path: one scikit-learn fit per split. It defines what every fast path must give."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError
from evalcore.models.learners import Learner


def fit_each(
    learner: Any, data: Dataset, pairs: Iterable[tuple[Array, Array]], at: Any, confidence: bool
) -> Iterator[Array]:
    """The answers of each (train, test) pair's model, in the form that `predict` gives them."""
    ours = isinstance(learner, Learner)
    numeric = ours and data.matrix is not None
    # A user's estimator may name classes, as in class_weight={"a": 2}, so it gets the real labels.
    y = data.target if ours or not data.is_classification else data.y.to_numpy()
    labels = pd.Index(range(len(data.classes)) if ours else data.classes)
    if at is not None and not numeric:
        at = pd.DataFrame(at, columns=data.X.columns)

    def rows(positions: Array) -> Any:
        # Not from `data.matrix`: its other memory order rounds sums, and so breaks ties, otherwise.
        table = data.X.take(positions)
        return table.to_numpy(dtype=float) if numeric else table

    for train, test in pairs:
        model = learner.estimator(data) if ours else clone(learner)
        queries = rows(test) if at is None else at
        try:
            # Both settings hold for this thread only.
            with config_context(skip_parameter_validation=ours), np.errstate(all="ignore"):
                model = _fit(model, rows(train), y[train], data)
                answers = _answer(model, queries, labels, confidence)
        except ValueError as error:
            if not ours:
                raise
            raise _out_of_range(learner.name) from error
        if not np.isfinite(answers).all():
            raise _out_of_range(learner.name if ours else type(learner).__name__)
        yield answers


def _fit(model: Any, X: Any, y: Array, data: Dataset) -> Any:
    """Where there is nothing to learn but the class shares, some estimators fail; use the shares.

    Several refuse a single class, and naive Bayes divides by zero if no feature varies.
    """
    last = model[-1] if isinstance(model, Pipeline) else model
    one_class = data.is_classification and (y == y[0]).all()
    no_variation = isinstance(last, GaussianNB) and _all_alike(X)
    return (DummyClassifier() if one_class or no_variation else model).fit(X, y)


def _all_alike(X: Any) -> bool:
    if isinstance(X, pd.DataFrame):
        return bool((X.nunique() <= 1).all())
    return bool((X[0] == X).all())


def _answer(model: Any, X: Any, labels: pd.Index, confidence: bool) -> Array:
    if not confidence:
        answers = np.ravel(model.predict(X))
        return _positions(answers, labels) if len(labels) else answers
    if hasattr(model, "predict_proba"):
        known, unseen = model.predict_proba(X), 0.0
    else:
        known, unseen = model.decision_function(X), np.finfo(float).min
        known = np.column_stack([-known, known]) if known.ndim == 1 else known
    table = np.full((len(X), len(labels)), unseen)
    table[:, _positions(model.classes_, labels)] = known
    return table


def _positions(answers: Array, labels: pd.Index) -> Array:
    positions = labels.get_indexer(answers)
    if (positions < 0).any():
        raise EvaluationError(
            "answer_not_a_class",
            "The model predicted {value}, which is not one of the classes. "
            "Use a classifier, or treat the task as regression.",
            value=str(answers[positions.argmin()]),
        )
    return positions


def _out_of_range(name: str) -> EvaluationError:
    return EvaluationError(
        "numbers_out_of_range",
        "The learner {learner} cannot compute with these numbers: some are too large or too "
        "small. Rescale the most extreme columns, or choose another learner.",
        learner=name,
    )
