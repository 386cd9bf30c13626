"""scikit-learn's own tree, with the data checked once and not again in every split."""

import numpy as np
from sklearn import config_context

from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Answers, Block
from evalcore.models.learners import LEARNERS


def cells(data: Dataset, queries: int, max_depth: int | None) -> int:
    return len(data) + queries * max(len(data.classes), 1)


def answer(block: Block, max_depth: int | None) -> Answers:
    data = block.data
    X, queries = block.X.astype(np.float32), block.queries.astype(np.float32)
    classify = data.is_classification
    values = np.zeros(
        (block.ends[-1], len(data.classes)) if block.confidence else block.ends[-1],
        dtype=float if block.confidence else data.target.dtype,
    )
    if not (np.isfinite(X).all() and np.isfinite(queries).all()):
        return Answers(values, np.ones(len(block), dtype=bool))

    (model,) = LEARNERS["tree"].steps(classify, max_depth)
    model.random_state = generator = np.random.RandomState(model.random_state)
    seeded = generator.get_state()  # restoring a state is much quicker than seeding
    with config_context(skip_parameter_validation=True):  # holds for this thread only
        for split in range(len(block)):
            train, place = block.train(split), block.place(split)
            generator.set_state(seeded)
            model.fit(X.take(train, axis=0), data.target[train], check_input=False)
            leaves = model.tree_.apply(queries.take(block.query_of[place], axis=0))
            nodes = model.tree_.value[:, 0]
            if block.confidence:
                values[place, model.classes_] = nodes[leaves]
            else:
                per_node = model.classes_[nodes.argmax(axis=1)] if classify else nodes[:, 0]
                values[place] = per_node[leaves]
    return Answers(values, np.zeros(len(block), dtype=bool))
