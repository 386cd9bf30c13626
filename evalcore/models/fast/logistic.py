"""Logistic regression: Newton steps for every split at once, from the fit to all the data.

Standardising a feature is the same as weighting its penalty by its variance, so all splits share
one design matrix.
"""

import numpy as np
from scipy.special import expit, softmax

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Block, BlockAnswers
from evalcore.models.fast.moments import scalers_of
from evalcore.models.fast.most_probable import most_probable
from evalcore.models.fast.newton import Newton

# Past either limit arithmetic outweighs overhead, and scikit-learn is as quick.
MOST_UNKNOWNS = 300
MOST_ALONE = 200_000  # examples × unknowns, for one or two splits


def cells(data: Dataset, queries: int, C: float) -> int:
    classes = len(data.classes)
    return classes * (len(data) + queries) + 2 * ((classes - 1) * (data.X.shape[1] + 1)) ** 2


def answer(block: Block, C: float) -> BlockAnswers:
    data = block.data
    unknowns = (len(data.classes) - 1) * (block.X.shape[1] + 1)
    # scikit-learn stops at a mean gradient of 1e-10, which a weak penalty magnifies.
    slack = 1e-6 + 1e-10 * C * block.train_sizes
    lone_and_large = len(block) <= 2 and len(data) * unknowns > MOST_ALONE
    if lone_and_large or unknowns > MOST_UNKNOWNS or slack.max() > 1e-4:
        return block.declined()

    scaler = scalers_of(block)
    shift, unit = scaler.mean.mean(axis=0), scaler.scale.mean(axis=0)
    design = _with_intercept((scaler.centred - shift) / unit)
    penalties = np.zeros((len(block), design.shape[1]))
    penalties[:, :-1] = (scaler.scale / unit) ** 2 / C
    members = (data.target == np.arange(len(data.classes))[:, None]).astype(float)
    present = block.weights @ members.T > 0

    coefficients = np.zeros((len(block), *present.shape[1:], design.shape[1]))
    unsure = scaler.unsure.copy()
    usable = np.flatnonzero(present.all(axis=1) & ~unsure)
    if len(usable):
        problem = Newton(design, members[1:])
        coefficients[usable, 1:], unsure[usable] = problem.fit(
            block.weights[usable], penalties[usable]
        )
    # A lone class wins whatever the coefficients. Several, with one missing, are another problem.
    unsure |= ~present.all(axis=1) & (present.sum(axis=1) > 1)

    queries = _with_intercept((block.queries - scaler.centre - shift) / unit)
    logs = coefficients.swapaxes(0, 1) @ queries.T
    logs[~present.T] = -np.inf
    values, tied = most_probable(block, block.pick(logs), slack, _probabilities)
    return BlockAnswers(values, unsure | tied)


def _with_intercept(X: Array) -> Array:
    return np.column_stack([X, np.ones(len(X))])


def _probabilities(logs: Array) -> Array:
    if len(logs) > 2:
        return softmax(logs, axis=0)
    second = expit(logs[1] - logs[0])
    return np.array([1 - second, second])
