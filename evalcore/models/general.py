"""The general path: one scikit-learn fit per split. It defines what every fast path must give."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError
from evalcore.models.learners import Learner
from evalcore.models.progress import counted


def fit_each(
    learner: Learner,
    data: Dataset,
    pairs: Iterable[tuple[Array, Array]],
    at: Array | pd.DataFrame | None,
    confidence: bool,
) -> Iterator[Array]:
    """The answers of each (train, test) pair's model, in the form that `predict` gives them."""
    numeric, labels = data.matrix is not None, pd.RangeIndex(len(data.classes))
    if at is not None and not numeric:
        at = pd.DataFrame(at, columns=data.X.columns)

    def rows(positions: Array) -> Array | pd.DataFrame:
        # Not from `data.matrix`: its other memory order rounds sums, and so breaks ties, otherwise.
        table = data.X.take(positions)
        return table.to_numpy(dtype=float) if numeric else table

    for train, test in counted(pairs):
        model, queries = learner.estimator(data), rows(test) if at is None else at
        try:
            # Both settings hold for this thread only.
            with config_context(skip_parameter_validation=True), np.errstate(all="ignore"):
                model = fitted(model, rows(train), data.target[train], data)
                answers = answers_of(model, queries, labels, confidence)
        except ValueError as error:
            raise out_of_range(learner.name) from error
        if not np.isfinite(answers).all():
            raise out_of_range(learner.name)
        yield answers


def fitted(model: BaseEstimator, X: Array | pd.DataFrame, y: Array, data: Dataset) -> BaseEstimator:
    """Where there is nothing to learn but the class shares, some estimators fail; use the shares.

    Several refuse a single class, and naive Bayes divides by zero if no feature varies.
    """
    last = model[-1] if isinstance(model, Pipeline) else model
    one_class = data.is_classification and (y == y[0]).all()
    no_variation = isinstance(last, GaussianNB) and _all_alike(X)
    return (DummyClassifier() if one_class or no_variation else model).fit(X, y)


def _all_alike(X: Array | pd.DataFrame) -> bool:
    if isinstance(X, pd.DataFrame):
        return bool((X.nunique() <= 1).all())
    return bool((X[0] == X).all())


def answers_of(
    model: BaseEstimator, X: Array | pd.DataFrame, labels: pd.Index, confidence: bool
) -> Array:
    """A fitted model's answers, with classes as positions in `labels`."""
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


def out_of_range(name: str) -> EvaluationError:
    return EvaluationError(
        "numbers_out_of_range",
        "The learner {learner} cannot compute with these numbers: some are too large or too "
        "small. Rescale the most extreme columns, or choose another learner.",
        learner=name,
    )
