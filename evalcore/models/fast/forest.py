"""scikit-learn's forest: the same seeds and bootstrap samples, given to the tree's fast path.

scikit-learn does not promise how it draws them. So a small forest is first grown both ways, and
if they differ, every split is left to scikit-learn.
"""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast import tree
from evalcore.models.fast.block import Block, BlockAnswers
from evalcore.models.fast.growing import Grower
from evalcore.models.learners import LEARNERS

Forest: TypeAlias = RandomForestClassifier | RandomForestRegressor


def cells(data: Dataset, queries: int) -> int:
    return tree.cells(data, queries, max_depth=None)


def answer(block: Block) -> BlockAnswers:
    (forest,) = LEARNERS["forest"].steps(block.data)
    if not grows_alike(block.data.is_classification):
        return block.declined()
    return tree.split_by_split(block, _imitation(forest))


@cache
def grows_alike(classify: bool) -> bool:
    """Whether the installed scikit-learn grows the trees that this module does."""
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 9)).astype(np.float32), np.arange(20) % 2
    kind = RandomForestClassifier if classify else RandomForestRegressor
    forest = kind(n_estimators=3, random_state=0).fit(X[:20], y)
    theirs = forest.predict_proba(X) if classify else forest.predict(X)
    return np.allclose(_imitation(forest)(X[:20], y, X).ravel(), theirs.ravel())


def _imitation(forest: Forest) -> Callable[[Array, Array, Array], Array]:
    """The mean over its trees of what `Grower.values` gives."""
    grower = Grower(clone(forest.estimator).set_params(max_features=forest.max_features))
    generator = np.random.RandomState(forest.random_state)
    seeds = generator.randint(np.iinfo(np.int32).max, size=int(forest.n_estimators))

    def sample(n: int, seed: int) -> Array:
        generator.seed(seed)
        return np.bincount(generator.randint(0, n, n), minlength=n)

    def mean_values(X: Array, y: Array, queries: Array) -> Array:
        each = (grower.values(X, y, queries, seed, sample(len(y), seed)) for seed in seeds)
        return np.divide(sum(each), len(seeds))

    return mean_values
