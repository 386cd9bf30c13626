"""scikit-learn's forest: the same seeds and bootstrap samples, given to the tree's fast path."""

import numpy as np
from sklearn.base import clone

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast import tree
from evalcore.models.fast.block import Block, BlockAnswers
from evalcore.models.learners import LEARNERS


def cells(data: Dataset, queries: int) -> int:
    return tree.cells(data, queries, max_depth=None)


def answer(block: Block) -> BlockAnswers:
    (forest,) = LEARNERS["forest"].steps(block.data)
    grower = tree.Grower(clone(forest.estimator).set_params(max_features=forest.max_features))
    generator = np.random.RandomState(forest.random_state)
    seeds = generator.randint(np.iinfo(np.int32).max, size=forest.n_estimators)

    def sample(n: int, seed: int) -> Array:
        generator.seed(seed)
        return np.bincount(generator.randint(0, n, n), minlength=n)

    def mean_values(X: Array, y: Array, queries: Array) -> Array:
        each = (grower.values(X, y, queries, seed, sample(len(y), seed)) for seed in seeds)
        return np.divide(sum(each), len(seeds))

    return tree.split_by_split(block, mean_values)
