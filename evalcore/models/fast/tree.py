"""scikit-learn's own tree, with the data checked once and not again in every split."""

from collections.abc import Callable

import numpy as np
from sklearn import config_context

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Block, BlockAnswers
from evalcore.models.fast.growing import Grower
from evalcore.models.fast.most_probable import first_largest
from evalcore.models.learners import LEARNERS
from evalcore.models.progress import counted


def cells(data: Dataset, queries: int, max_depth: int | None) -> int:
    return len(data) + queries * max(len(data.classes), 1)


def answer(block: Block, max_depth: int | None) -> BlockAnswers:
    (tree,) = LEARNERS["tree"].steps(block.data, max_depth)
    seed, grower = tree.random_state, Grower(tree)
    return split_by_split(block, lambda X, y, queries: grower.values(X, y, queries, seed))


def split_by_split(block: Block, values: Callable[[Array, Array, Array], Array]) -> BlockAnswers:
    """Answers from `values(X, y, queries)`, which are like those of `Grower`."""
    data = block.data
    X, queries = block.X.astype(np.float32), block.queries.astype(np.float32)
    if not (np.isfinite(X).all() and np.isfinite(queries).all()):
        return block.declined()
    table = np.zeros((max(len(data.classes), 1), block.ends[-1]))
    with config_context(skip_parameter_validation=True):  # holds for this thread only
        for split in counted(range(len(block))):
            train, place = block.train(split), block.place(split)
            y, asked = data.target[train], queries.take(block.query_of[place], axis=0)
            known = np.bincount(y).nonzero()[0] if data.is_classification else [0]
            table[known, place] = values(X.take(train, axis=0), y, asked).T
    if data.is_classification:
        answers = table.T if block.confidence else first_largest(table)[0]
    else:
        answers = table[0]
    return BlockAnswers(answers, np.zeros(len(block), dtype=bool))
