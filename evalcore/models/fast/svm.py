"""scikit-learn's own two-class SVM, whose answers come from matrix products and not one by one."""

from contextlib import suppress

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Block, BlockAnswers
from evalcore.models.learners import LEARNERS
from evalcore.models.progress import counted

CHUNK = 128  # queries at a time, whose kernel values stay in the processor's cache
TOO_CLOSE = 1e-6  # to the boundary, where rounding could change an answer


def cells(data: Dataset, queries: int) -> int:
    return CHUNK * len(data) + queries * data.X.shape[1]


def answer(block: Block) -> BlockAnswers:
    data, (answers, unsure) = block.data, block.declined()
    if block.confidence or len(data.classes) != 2:
        return BlockAnswers(answers, unsure)
    scaler, svm = LEARNERS["svm"].steps(data)
    with config_context(skip_parameter_validation=True):  # holds for this thread only
        for split in counted(range(len(block))):
            train, place = block.train(split), block.place(split)
            # The rows that the general path takes, in their memory order, give the same model.
            with suppress(ValueError):  # one class, or numbers out of range
                X = scaler.fit_transform(data.X.take(train).to_numpy(dtype=float))
                queries = scaler.transform(block.queries.take(block.query_of[place], axis=0))
                values = _decision_values(svm.fit(X, data.target[train]), X, queries)
                answers[place], unsure[split] = values > 0, not (abs(values) > TOO_CLOSE).all()
    return BlockAnswers(answers, unsure)


def _decision_values(svm: SVC, X: Array, queries: Array) -> Array:
    """The kernel's exponent, −γ|q − v|², is the product of (q, |q|², 1) and −γ(−2v, 1, |v|²)."""
    gamma, vectors = 1 / (X.shape[1] * X.var()), svm.support_vectors_
    left = np.c_[queries, (queries**2).sum(axis=1), np.ones(len(queries))]
    right = -gamma * np.c_[-2 * vectors, np.ones(len(vectors)), (vectors**2).sum(axis=1)].T
    chunks = np.split(left, range(CHUNK, len(left), CHUNK))
    return svm.intercept_ + np.concatenate([np.exp(c @ right) @ svm.dual_coef_[0] for c in chunks])
