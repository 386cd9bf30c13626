"""The ordinary scikit-learn model behind a learner, and how large it is."""

import pickle
from typing import NamedTuple

from sklearn.pipeline import Pipeline

import evalcore as ec
from evalcore.arrays import Array


class Size(NamedTuple):
    number: int
    unit: str  # leaves, coefficients, stored_examples, support_vectors or statistics


def features_of(data: ec.Dataset) -> Array:
    """The features of classification data that needs no imputing or encoding."""
    if not data.is_classification or data.matrix is None:
        raise ec.EvaluationError(
            "criteria_need_plain_classes",
            "This experiment needs classes to predict and a complete table of numbers, which "
            "{name} does not have. Use other data, such as wine.",
            name=data.name,
        )
    return data.matrix


def fit(learner: ec.Learner, data: ec.Dataset) -> Pipeline:
    """The learner's own pipeline, fitted on all of `data`. No fast path is involved."""
    return learner.estimator(data).fit(features_of(data), data.y.to_numpy())


def model_size(model: Pipeline) -> Size:
    """What a fitted classifier is made of. Counts in different units do not compare.

    >>> model_size(fit(ec.learner("logistic"), ec.load("iris")))
    Size(number=15, unit='coefficients')
    """
    last = model[-1]
    match type(last).__name__:
        case "KNeighborsClassifier":
            return Size(last.n_samples_fit_, "stored_examples")
        case "LogisticRegression":
            return Size(last.coef_.size + last.intercept_.size, "coefficients")
        case "GaussianNB":
            return Size(last.theta_.size + last.var_.size + last.class_prior_.size, "statistics")
        case "SVC":
            return Size(len(last.support_), "support_vectors")
        case "DummyClassifier":
            return Size(last.class_prior_.size, "statistics")
    trees = getattr(last, "estimators_", [last])
    return Size(sum(int(tree.get_n_leaves()) for tree in trees), "leaves")


def saved_bytes(model: Pipeline) -> int:
    """The size of the pickled pipeline: all that it keeps in order to predict."""
    return len(pickle.dumps(model))
