"""Leaks from preparing the data before splitting it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.feature_selection import f_classif, r_regression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

import evalcore as ec
from evalcore.arrays import Array
from evalcore.errors import require_whole
from evalcore.experiments.pitfalls.outcomes import FOLDS, Experiment, Leak
from evalcore.experiments.pitfalls.sources import WideNoise

KEEP = 100  # features


@dataclass(frozen=True, eq=False)
class Selection(Experiment):
    """`honest` has one evaluation per fold, each on the features that its training set chose."""

    wide: ec.Dataset
    leaky: ec.Evaluation
    honest: list[ec.Evaluation]

    def correlations(self, rows: Array) -> Array:
        """Each feature's correlation with the class, among these examples."""
        return r_regression(self.wide.X.to_numpy()[rows], self.wide.target[rows])


def selection(features: int = 5000, n: int = 50, keep: int = KEEP, seed: int = 0) -> Selection:
    """Keep the noise features that best match the class, before or inside cross-validation.

    The defaults are those of The Elements of Statistical Learning, section 7.10.2.

    Args:
        features: How many noise features there are.
        n: How many examples.
        keep: How many features are kept.
        seed: Fixes the simulated data and its splits.

    >>> result = selection()
    >>> result.wrong > 0.9, round(result.truth, 1)
    (True, 0.5)
    """
    require_whole("keep", keep, 1)
    require_whole("features", features, keep)
    wide = WideNoise(features=features).draw(n, seed)
    splits, model = ec.kfold(wide, FOLDS, seed=seed), ec.learner("knn", k=1)
    X = wide.X.to_numpy()

    def chosen_on(rows: Array) -> ec.Dataset:
        best = np.sort(np.argsort(f_classif(X[rows], wide.target[rows])[0])[-keep:])
        # All features are alike, so fresh examples need only as many as were kept.
        return replace(wide, X=wide.X.iloc[:, best], population=WideNoise(features=keep))

    leaky = ec.evaluate(model, chosen_on(np.arange(n)), splits)
    honest = [
        ec.evaluate(model, chosen_on(train), splits.take([fold]))
        for fold, train in enumerate(splits.train)
    ]
    right = float(np.mean([fold.estimate("accuracy") for fold in honest]))
    wrong, truth = leaky.estimate("accuracy"), leaky.truth("accuracy")
    return Selection(wrong, right, truth, leaky.final, wide, leaky, honest)


def standardised(data: ec.Dataset, rows: Array, other: ec.Dataset | None = None) -> Array:
    """The features of `other` (or `data`) in the scale that these rows of `data` set."""
    scaler = StandardScaler().fit(data.X.to_numpy()[rows])
    return scaler.transform((other or data).X.to_numpy())


def leanings(data: ec.Dataset, train: Array, other: ec.Dataset | None = None) -> Array:
    """How much nearer each example is to a training example of class 1 than to one of class 0.

    One nearest neighbour predicts class 1 where this is positive. Nobody is their own neighbour.
    """
    distances = cdist(standardised(data, train, other), standardised(data, train)[train])
    if other is None:
        distances[train, np.arange(len(train))] = np.inf
    to_zero, to_one = (distances[:, data.target[train] == c].min(axis=1) for c in (0, 1))
    return to_zero - to_one


def oversample(rows: Array, y: Array) -> Array:
    rare = rows[y[rows] == 1]
    missing = max(len(rows) - 2 * len(rare), 0)
    return np.concatenate([rows, np.resize(rare, missing)])


@dataclass(frozen=True, eq=False)
class Oversampling(Leak):
    """`rows` are the examples and then their copies; `row_splits` divides those rows."""

    rows: Array
    row_splits: ec.Splits


def oversampling(
    share: float = 0.15, noise: float = 0.6, n: int = 80, seed: int = 0
) -> Oversampling:
    """Copy the rare class until the classes are equal, before splitting or in each training set.

    Scores are balanced accuracies, which the change in class sizes alone would not move.

    Args:
        share: The rare class's share.
        noise: The spread of each class.
        n: How many examples, before copying.
        seed: Fixes the simulated data and its splits.

    >>> result = oversampling()
    >>> result.wrong > result.truth + 0.1
    True
    """
    data, model = ec.load("rare", n, seed, noise, share), ec.learner("knn", k=3)
    rows = oversample(np.arange(n), data.target)
    row_splits = ec.kfold(data.take(rows), FOLDS, seed=seed)
    before = [(rows[train], rows[test]) for train, test in row_splits]
    folds = ec.kfold(data, FOLDS, seed=seed)
    inside = [(oversample(train, data.target), test) for train, test in folds]
    leaky, honest, final = (
        ec.evaluate(model, data, ec.Splits.from_pairs(n, pairs))
        for pairs in (before, inside, [(rows, np.arange(n))])
    )
    metric = "balanced_accuracy"
    scores = leaky.estimate(metric), honest.estimate(metric), float(final.fresh_scores(metric)[0])
    return Oversampling(*scores, final, leaky, honest, rows, row_splits)


@dataclass(frozen=True, eq=False)
class Scaling(Leak):
    changed: float  # the share of test predictions on which the two ways disagree

    def centre(self, rows: Array) -> float:
        """The mean of the first feature among these examples."""
        return float(self.data.X.iloc[rows, 0].mean())


def scaling(n: int = 60, seed: int = 0) -> Scaling:
    """Standardise before cross-validation or inside it: a real leak that hardly matters here.

    Args:
        n: How many examples.
        seed: Fixes the simulated data and its splits.

    >>> abs(scaling().inflation) < 0.05
    True
    """
    data = ec.load("moons", n, seed)
    splits = ec.kfold(data, FOLDS, seed=seed)
    scaled = replace(data, X=pd.DataFrame(standardised(data, np.arange(n)), columns=data.X.columns))
    leaky = ec.evaluate(KNeighborsClassifier(), scaled, splits)
    honest = ec.evaluate(ec.learner("knn"), data, splits)
    scores = leaky.estimate("accuracy"), honest.estimate("accuracy"), honest.truth("accuracy")
    changed = float(np.mean(leaky.predictions != honest.predictions))
    return Scaling(*scores, honest.final, leaky, honest, changed)
