"""Gaussian naive Bayes, from each class's weighted means and variances."""

import numpy as np
from scipy.special import logsumexp

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Block, BlockAnswers
from evalcore.models.fast.moments import centre_of
from evalcore.models.fast.most_probable import most_probable

SMOOTHING = 1e-9  # GaussianNB adds this share of the largest variance to every variance


def cells(data: Dataset, queries: int) -> int:
    return len(data.classes) * (len(data) + queries + 8 * data.X.shape[1])


def answer(block: Block) -> BlockAnswers:
    centres, sizes, means, squares = _class_moments(block)
    priors = sizes / block.train_sizes[:, None]
    variances = np.maximum(squares - means**2, 0)
    locations = means + (centres - centres[0])
    between = (locations - (priors * locations).sum(axis=0)) ** 2
    overall = (priors * (variances + between)).sum(axis=0)
    if block.data.builtin:
        variances += SMOOTHING * overall.max(axis=1, keepdims=True)
    else:  # standardised, so each feature is smoothed by its own variance
        variances += SMOOTHING * np.where(overall > 0, overall, 1)

    # A log-likelihood is a quadratic in the features, so one product gives every split's.
    linear = means / variances
    constant = np.log(priors[..., 0]) - (np.log(2 * np.pi * variances) + means * linear).sum(2) / 2
    slopes = np.concatenate([linear, -0.5 / variances], axis=2)
    terms = np.empty((2, *block.queries.T.shape))
    logs = np.empty((len(centres), len(block), len(block.queries)))
    for label, centre in enumerate(centres):
        np.subtract(block.queries.T, centre.T, out=terms[0], order="C")
        np.square(terms[0], out=terms[1])
        np.matmul(slopes[label], terms.reshape(-1, len(block.queries)), out=logs[label])
    logs += constant[..., None]

    digits_lost = (squares / variances + np.abs(centres) / np.sqrt(variances)).max(axis=0).sum(1)
    return most_probable(block, block.pick(logs), 1e-10 + 1e-14 * digits_lost, _probabilities)


def _class_moments(block: Block) -> tuple[Array, Array, Array, Array]:
    """Each class's centre, and its size, mean and mean square about that centre in each split."""
    classes, width = len(block.data.classes), block.X.shape[1]
    centres, sizes = np.empty((classes, 1, width)), np.empty((classes, len(block), 1))
    sums = np.empty((2, classes, len(block), width))
    for label in range(classes):
        rows = (block.data.target == label).nonzero()[0]
        X = block.X.take(rows, axis=0)
        centres[label] = centre_of(X)
        X -= centres[label]
        sizes[label], sums[0, label], sums[1, label] = block.sums(
            np.ones((len(X), 1)), X, X**2, rows=rows
        )
    means, squares = sums / np.maximum(sizes, 1)
    return centres, sizes, means, squares


def _probabilities(logs: Array) -> Array:
    """In GaussianNB's own order of operations, so that the same ones round to exactly 1."""
    return np.exp(logs - logsumexp(logs, axis=0))
