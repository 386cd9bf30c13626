"""Fit one model per split and collect its answers. Everything that predicts comes through here."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError
from evalcore.models.learners import Learner
from evalcore.splitting.splits import Splits


def predict(
    learner: Any, data: Dataset, splits: Splits, at: Any = None, confidence: bool = False
) -> Array:
    """Each split's answers, end to end: on its own test set, or on the rows of `at` if given.

    An answer is a value like those of `data.target`. With `confidence` it is a row with one
    number per class: its probability, or the decision value of a model that has none.
    """
    require_fittable(learner, data, splits)
    estimator = learner.estimator(data) if isinstance(learner, Learner) else learner
    X = data.matrix if isinstance(learner, Learner) and data.matrix is not None else data.X
    if at is not None:
        at = np.asarray(at) if X is data.matrix else pd.DataFrame(at, columns=data.X.columns)
    answers = []
    for train, test in splits:
        model = _fit(estimator, X.take(train, axis=0), data.target[train], data)
        queries = X.take(test, axis=0) if at is None else at
        answers.append(_confidence(model, queries, data) if confidence else model.predict(queries))
    return np.concatenate(answers)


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


def _fit(estimator: Any, X: Any, y: Array, data: Dataset) -> Any:
    """A training set with one class can only teach that class, and some estimators refuse it."""
    one_class = data.is_classification and (y == y[0]).all()
    return (DummyClassifier() if one_class else clone(estimator)).fit(X, y)


def _confidence(model: Any, X: Any, data: Dataset) -> Array:
    if hasattr(model, "predict_proba"):
        known, unseen = model.predict_proba(X), 0.0
    else:
        known, unseen = model.decision_function(X), np.finfo(float).min
        known = np.column_stack([-known, known]) if known.ndim == 1 else known
    table = np.full((len(X), len(data.classes)), unseen)
    table[:, model.classes_] = known
    return table
