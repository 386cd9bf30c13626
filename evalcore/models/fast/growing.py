"""Grow scikit-learn's tree with its own builder: on small data, `fit` spends most time on checks.

scikit-learn does not promise to keep the builder as it is. So a small tree is first grown both
ways, and unless they agree, `fit` grows them all.
"""

from functools import cache
from typing import TypeAlias

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, _classes

from evalcore.arrays import Array

Tree: TypeAlias = DecisionTreeClassifier | DecisionTreeRegressor


class Grower:
    """Regrows one tree, whose `max_depth` and `max_features` ("sqrt" or all) may be set."""

    def __init__(self, tree: Tree, directly: bool | None = None) -> None:
        # Reseeding a generator is much quicker than making one.
        self.generator = tree.random_state = np.random.RandomState(0)
        self.tree, self.classify = tree, isinstance(tree, DecisionTreeClassifier)
        self.directly = builds_alike(self.classify) if directly is None else directly

    def values(
        self, X: Array, y: Array, queries: Array, seed: int, weights: Array | None = None
    ) -> Array:
        """For each query, its leaf's share of each class in `y`, or its leaf's mean."""
        self.generator.seed(seed)
        if self.directly:
            nodes = self._built(X, y, weights)
        else:
            nodes = self.tree.fit(X, y, weights, check_input=False).tree_
        return nodes.value[:, 0].take(nodes.apply(queries), axis=0)

    def _built(self, X: Array, y: Array, weights: Array | None) -> _classes.Tree:
        tree, (n, width) = self.tree, X.shape
        if self.classify:
            ranks = (np.bincount(y) > 0).cumsum()
            y, classes = ranks.take(y) - 1, ranks[-1:]
            criterion = _classes.CRITERIA_CLF[tree.criterion](1, classes)
        else:
            classes = np.ones(1, dtype=np.intp)
            criterion = _classes.CRITERIA_REG[tree.criterion](1, n)
        tried = int(np.sqrt(width)) if tree.max_features == "sqrt" else width
        splitter = _classes.DENSE_SPLITTERS["best"](criterion, tried, 1, 0.0, self.generator, None)
        depth = min(tree.max_depth or n, n)
        builder = _classes.DepthFirstTreeBuilder(splitter, 2, 1, 0.0, depth, 0.0)
        nodes = _classes.Tree(width, classes, 1)
        weights = None if weights is None else weights.astype(float)
        builder.build(nodes, X, y.astype(float)[:, None], weights, None)
        return nodes


@cache
def builds_alike(classify: bool) -> bool:
    """Whether the installed scikit-learn's builder, called as it is here, grows what `fit` does."""
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(80, 9)).astype(np.float32), np.arange(40) % 3
    tree = (DecisionTreeClassifier if classify else DecisionTreeRegressor)(max_depth=4)
    theirs = Grower(tree, directly=False).values(X[:40], y, X, seed=0)
    try:
        return np.array_equal(Grower(tree, directly=True).values(X[:40], y, X, seed=0), theirs)
    except (AttributeError, LookupError, TypeError, ValueError):
        return False
