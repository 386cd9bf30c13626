"""Least squares and ridge: the normal equations of every split, solved together.

Polynomial terms depend on each split's own scaling, and normal equations lose digits on nearly
collinear columns. Those splits are solved one by one, as scikit-learn does but without its checks.
"""

from itertools import combinations_with_replacement
from math import comb

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Block, BlockAnswers
from evalcore.models.fast.moments import Grams, Scalers, scalers_of

CUTOFF = 1e-6  # LinearRegression drops singular values below this share of the largest
FEW_TERMS = 64
FOLDS_FROM = 100  # examples per split
WORST_CONDITION = 1e6  # of normal equations that are trusted


def cells(data: Dataset, queries: int, degree: int, alpha: float) -> int:
    return len(data) + queries + 4 * _count_terms(data, degree) ** 2


def answer(block: Block, degree: int, alpha: float) -> BlockAnswers:
    if _count_terms(block.data, degree) > max(FEW_TERMS, len(block.X) / 2):
        return block.declined()  # scikit-learn solves wide problems by their examples, more cheaply
    scaler = scalers_of(block)
    unsure = scaler.unsure | scaler.constant.all(axis=1)
    queries = block.queries - scaler.centre
    if degree == 1:
        values, solved = _solve_together(block, scaler, queries, alpha)
    else:
        values, solved = np.empty(block.ends[-1]), np.zeros(len(block), dtype=bool)
    for split in np.flatnonzero(~solved & ~unsure).tolist():
        train, place = block.train(split), block.place(split)
        rows = np.concatenate([scaler.centred[train], queries.take(block.query_of[place], axis=0)])
        terms = _terms((rows - scaler.mean[split]) / scaler.scale[split], degree)
        values[place], unsure[split] = _solve_one(terms, block.data.target[train], alpha)
    return BlockAnswers(values, unsure | block.any_of(~np.isfinite(values)))


def _solve_together(
    block: Block, scaler: Scalers, queries: Array, alpha: float
) -> tuple[Array, Array]:
    """The answers, and per split whether its equations were well enough conditioned."""
    sizes, mean, scale = block.train_sizes[:, None], scaler.mean, scaler.scale
    level = block.data.target.mean()
    y = block.data.target[:, None] - level
    y_mean, products = (total / sizes for total in block.sums(y, scaler.centred * y))
    with_y = (products - mean * y_mean) / scale

    system = _grams(block, scaler.centred) / sizes[..., None]
    system -= mean[:, :, None] * mean[:, None]
    system /= scale[:, :, None] * scale[:, None]
    diagonal = np.einsum("sii->si", system)
    diagonal += alpha / sizes + scaler.constant + 1e-14  # the last keeps it invertible
    inverse = np.linalg.inv(system)
    condition = diagonal.sum(axis=1) * np.abs(np.einsum("sii->si", inverse)).max(axis=1)
    solved = condition < WORST_CONDITION
    if not solved.all():
        ridge = alpha / sizes[~solved]
        inverse[~solved], solved[~solved] = _without_repeats(system[~solved], ridge)

    slopes = np.matvec(inverse, with_y) / scale
    intercepts = level + y_mean - np.vecdot(slopes, mean)[:, None]
    return block.pick(slopes @ queries.T + intercepts), solved


def _without_repeats(system: Array, ridge: Array) -> tuple[Array, Array]:
    """Pseudo-inverses, and whether each direction is either well measured or exactly collinear."""
    values, vectors = np.linalg.eigh(system)
    kept = values * WORST_CONDITION > values[:, -1:]
    collinear = values - ridge < CUTOFF**2 / 20 * values[:, -1:]
    inverse = vectors * np.where(kept, 1 / values, 0)[:, None] @ vectors.swapaxes(1, 2)
    return inverse, (kept | collinear).all(axis=1)


def _grams(block: Block, Z: Array) -> Array:
    """Examples that count alike in every split, as a fold's do, are summed once."""
    if block.omitted is not None:
        others = np.delete(Z, block.omitted, axis=0)
        return others.T @ others + Grams(Z[block.omitted])(1 - np.eye(len(block)))
    absent = block.weights == 0
    if len(Z) < FOLDS_FROM * len(block) or block.weights.max() > 1 or absent.sum(axis=0).max() > 1:
        return Grams(Z)(block.weights)
    folds = (Z[rows] for rows in (*absent, ~absent.any(axis=0)))
    grams = np.array([fold.T @ fold for fold in folds])
    return np.tensordot(1 - np.eye(len(block), len(grams)), grams, axes=1)


def _count_terms(data: Dataset, degree: int) -> int:
    return comb(data.X.shape[1] + degree, degree) - 1


def _terms(rows: Array, degree: int) -> Array:
    """Terms × rows: every product of up to `degree` features."""
    features = np.ascontiguousarray(rows.T)
    terms: dict[tuple[int, ...], Array] = {(i,): column for i, column in enumerate(features)}
    for power in range(2, degree + 1):
        for factors in combinations_with_replacement(range(len(features)), power):
            terms[factors] = terms[factors[:-1]] * features[factors[-1]]
    return np.array(list(terms.values()))


def _solve_one(terms: Array, y: Array, alpha: float) -> tuple[Array, bool]:
    """Fit on the first len(y) rows and answer for the rest. Also: whether that is unsure."""
    terms -= terms[:, : len(y)].mean(axis=1, keepdims=True)
    design, level = terms[:, : len(y)], y.mean()
    if alpha:
        system = design @ design.T + alpha * np.eye(len(design))
        slopes = np.linalg.solve(system, design @ (y - level))
        unsure = system.trace() > 1e3 * WORST_CONDITION * alpha
    else:
        slopes, _, _, singular = np.linalg.lstsq(design.T, y - level, rcond=CUTOFF)
        unsure = (np.abs(singular / (CUTOFF * singular[0]) - 1) < 1e-3).any()
    return level + slopes @ terms[:, len(y) :], bool(unsure)
