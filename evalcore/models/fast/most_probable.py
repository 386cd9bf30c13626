"""From each class's evidence to answers, noting where rounding could have decided."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from evalcore.arrays import Array
from evalcore.models.fast.block import Block, BlockAnswers


def first_largest(table: Array) -> tuple[Array, Array]:
    """Argmax and max over the first axis. NumPy's argmax is slow when that axis is short."""
    winner, best = np.zeros(table.shape[1], dtype=int), table[0]
    for position, row in enumerate(table[1:], start=1):
        np.maximum(winner, (row > best) * position, out=winner)
        best = np.maximum(best, row)
    return winner, best


def most_probable(
    block: Block, logs: Array, slack: Array, probabilities: Callable[[Array], Array]
) -> BlockAnswers:
    """`logs` is classes × answers: log-probabilities, give or take a constant per answer.

    `slack` is, per split, the relative error that they may carry.
    """
    winner, best = first_largest(logs)
    margin = block.spread(slack) * (1 + np.abs(best))
    if block.confidence:
        unsure = block.any_of(~np.isfinite(margin)) | _ranks_could_swap(block, logs, margin)
        return BlockAnswers(probabilities(logs).T, unsure)
    contenders = (logs >= best - margin).sum(axis=0, dtype=np.int32)
    return BlockAnswers(winner, block.any_of(contenders != 1))


def _ranks_could_swap(block: Block, logs: Array, margin: Array) -> Array:
    """Per split: whether test examples of different classes all but tie, which moves the AUC."""
    unsure = np.zeros(len(block), dtype=bool)
    if block.tested is None:
        return unsure
    split, actual = block.spread(np.arange(len(block))), block.data.target[block.tested]
    for label in [1] if len(logs) == 2 else range(len(logs)):
        odds = logs[label] - np.logaddexp.reduce(np.delete(logs, label, axis=0))
        order = np.lexsort((odds, split))
        close = np.diff(odds[order]) <= margin[order[1:]]
        # Next to 0 or 1, odds that differ may round to one probability, or may not.
        chances, grain = expit(odds[order]), 2e-15 * (1 + np.abs(logs.max(axis=0)[order]))
        close |= np.diff(chances) <= np.maximum(grain[1:], grain[:-1]) * chances[1:] + 1e-300
        rivals = np.diff(actual[order] == label) & (split[1:] == split[:-1])
        unsure[split[1:][close & rivals]] = True
    return unsure
