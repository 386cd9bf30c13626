"""Robustness: accuracy as the data is damaged."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.arrays import Array
from evalcore.errors import require_choice
from evalcore.experiments.criteria.fitted import features_of

DAMAGES = ("labels", "features", "missing")


def damaged(data: ec.Dataset, kind: str, level: float, seed: int = 0) -> ec.Dataset:
    """A damaged copy. With one seed, a higher level adds to the damage of a lower one.

    - "labels": this share of the examples gets another class.
    - "features": every value gets Gaussian noise of `level` standard deviations of its feature.
    - "missing": this share of the cells is emptied.

    >>> iris = ec.load("iris")
    >>> int((damaged(iris, "labels", 0.2).y != iris.y).sum())
    30
    """
    require_choice("damage", kind, DAMAGES)
    if not 0 <= level <= 1:
        raise ec.EvaluationError(
            "bad_damage", "The level of damage is {level}. Give a share from 0 to 1.", level=level
        )
    X, rng = features_of(data), np.random.default_rng([seed, 0, 1])  # not the data's own stream

    def chosen(count: int) -> Array:
        return rng.permutation(count) < round(level * count)

    if kind == "labels":
        classes = len(data.classes)
        shift = chosen(len(data)) * rng.integers(1, classes, len(data))
        labels = data.classes[(data.target + shift) % classes]
        return replace(data, y=pd.Series(labels, name=data.y.name))
    if kind == "features":
        X = X + level * X.std(axis=0) * rng.normal(size=X.shape)
    else:
        X = np.where(chosen(X.size).reshape(X.shape), np.nan, X)
    return replace(data, X=pd.DataFrame(X, columns=data.X.columns))


def robustness(
    learner: Any,
    data: ec.Dataset,
    splits: ec.Splits,
    kind: str,
    levels: Sequence[float],
    seed: int = 0,
) -> Array:
    """Mean accuracy at each level of one kind of damage.

    Features are damaged in training and test sets alike, and a missing value becomes the training
    set's median. Only training labels are damaged: answers are marked against the true ones.

    Args:
        learner: What is fitted.
        data: Undamaged classes and numbers.
        splits: Of `data`, the same at every level.
        kind: One of DAMAGES; see `damaged`.
        levels: How much damage, each from 0 to 1.
        seed: Fixes the damage.

    >>> iris, knn = ec.load("iris"), ec.learner("knn", k=1)
    >>> clean, noisy = robustness(knn, iris, ec.kfold(iris), "labels", [0, 0.4])
    >>> bool(noisy < clean - 0.2)
    True
    """
    scores = (damaged_scores(learner, data, splits, kind, level, seed) for level in levels)
    return np.array([each.mean() for each in scores])


def damaged_scores(
    learner: Any, data: ec.Dataset, splits: ec.Splits, kind: str, level: float, seed: int = 0
) -> Array:
    """Each split's accuracy at one level of `robustness`."""
    # Each example is there twice: to train on, and then with its true label to be tested.
    n, spoilt = len(data), damaged(data, kind, level, seed)
    twice = ec.Splits.from_pairs(2 * n, [(train, test + n) for train, test in splits])
    X, y = pd.concat([spoilt.X] * 2), pd.concat([spoilt.y, data.y])
    return ec.evaluate(learner, ec.Dataset.from_arrays(X, y, data.task), twice).scores("accuracy")


def filled(data: ec.Dataset) -> Array:
    """The features, with each missing value at its feature's median."""
    X = data.X.to_numpy()
    return np.where(np.isnan(X), np.nanmedian(X, axis=0), X)
