"""Interpretability: what can be read from a fitted model. It is a judgement, and gets no score."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import stats
from sklearn.inspection import permutation_importance
from sklearn.pipeline import Pipeline

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.criteria.fitted import features_of

SHUFFLES = 10


@dataclass(frozen=True)
class Rule:
    """A node of a tree. A leaf has no `feature`; any other node asks: feature ≤ threshold?"""

    label: Any  # the commonest class of its training examples
    size: int
    agree: int  # how many of them have that class
    feature: int | None = None
    threshold: float = np.nan
    branches: tuple["Rule", ...] = ()  # yes, no

    def path(self, x: Array) -> list[tuple["Rule", int]]:
        """Each question that the example `x` meets, with the branch that it takes."""
        if self.feature is None:
            return []
        branch = int(float(np.float32(x[self.feature])) > self.threshold)  # as a tree rounds it
        return [(self, branch), *self.branches[branch].path(x)]


def rules(model: Pipeline, node: int = 0) -> Rule:
    """A decision tree's questions. Two leaves that give the same answer are shown as one.

    Args:
        model: A fitted pipeline that ends in a decision tree.
        node: Where to start; by default at the root.

    >>> from evalcore.experiments.criteria.fitted import fit
    >>> rules(fit(ec.learner("tree"), ec.load("iris"))).branches[0].agree
    50
    """
    tree = model[-1].tree_
    shares, size = tree.value[node, 0], int(tree.n_node_samples[node])
    answer = model.classes_.tolist()[shares.argmax()], size, round(shares.max() * size)
    if tree.children_left[node] < 0:
        return Rule(*answer)
    yes, no = (rules(model, side[node]) for side in (tree.children_left, tree.children_right))
    if not yes.branches and not no.branches and yes.label == no.label:
        return Rule(*answer)
    return Rule(*answer, int(tree.feature[node]), float(tree.threshold[node]), (yes, no))


class Weights(NamedTuple):
    """One number per feature: positive for the class `towards`, negative for `against`."""

    towards: Any
    against: Any
    values: Array


def coefficients(model: Pipeline, x: Array) -> Weights:
    """Logistic regression: the log-odds that one standard deviation of each feature adds.

    The odds are of the class predicted for the example `x` against the runner-up.
    """
    first, second = _two_likeliest(model, x)
    rows = model[-1].coef_
    rows = np.vstack([0 * rows, rows]) if len(rows) == 1 else rows
    return Weights(model.classes_[first], model.classes_[second], rows[first] - rows[second])


def evidence(model: Pipeline, x: Array) -> Weights:
    """Naive Bayes: the log-odds that each feature of `x` adds, for the same two classes."""
    first, second = _two_likeliest(model, x)
    rows = stats.norm.logpdf(x, model[-1].theta_, np.sqrt(model[-1].var_))
    return Weights(model.classes_[first], model.classes_[second], rows[first] - rows[second])


def neighbours(model: Pipeline, x: Array) -> tuple[Array, Array]:
    """The training rows that vote on `x`, nearest first, and their standardised distances."""
    distances, rows = model[-1].kneighbors(model[:-1].transform([x]))
    return rows[0], distances[0]


def importances(model: Pipeline, test: ec.Dataset, seed: int = 0) -> Array:
    """The test accuracy lost when one feature is shuffled, averaged over SHUFFLES shuffles.

    Args:
        model: A fitted pipeline.
        test: Examples that it was not fitted on.
        seed: Fixes the shuffles.

    >>> from evalcore.experiments.criteria.fitted import fit
    >>> iris = ec.load("iris")
    >>> int(importances(fit(ec.learner("tree", max_depth=2), iris), iris).argmax())
    3
    """
    X, y = features_of(test), test.y.to_numpy()
    found = permutation_importance(model, X, y, n_repeats=SHUFFLES, random_state=seed)
    return found.importances_mean


def _two_likeliest(model: Pipeline, x: Array) -> Array:
    return np.argsort(-model.predict_proba([x])[0], kind="stable")[:2]
