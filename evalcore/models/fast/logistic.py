"""Logistic regression: Newton steps for every split at once, from the fit to all the data.

Standardising a feature is the same as weighting its penalty by its variance, so all splits share
one design matrix. The first class's logit is fixed at 0; the penalty is that of scikit-learn's
symmetric form, whose coefficients sum to 0 over the classes.
"""

from itertools import combinations_with_replacement

import numpy as np
from scipy.special import expit, softmax

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.models.fast.block import Answers, Block
from evalcore.models.fast.deciding import decide
from evalcore.models.fast.moments import Grams, scaling

MOST_STEPS = 40
SETTLED = 1e-5  # a Newton step this small leaves an error of about its square
WARM_START_FROM = 16  # splits; fewer do not repay a fit to all the data


def cells(data: Dataset, queries: int, C: float) -> int:
    classes = len(data.classes)
    return classes * (len(data) + queries) + 2 * ((classes - 1) * (data.X.shape[1] + 1)) ** 2


def answer(block: Block, C: float) -> Answers:
    scaler, data = scaling(block), block.data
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
        problem = _Problem(design, members[1:], len(usable))
        coefficients[usable, 1:], unsure[usable] = problem.fit(
            block.weights[usable], penalties[usable]
        )
    # A lone class wins whatever the coefficients. Several, with one missing, are another problem.
    unsure |= ~present.all(axis=1) & (present.sum(axis=1) > 1)

    queries = _with_intercept((block.queries - scaler.centre - shift) / unit)
    logs = coefficients.swapaxes(0, 1) @ queries.T
    logs[~present.T] = -np.inf
    # scikit-learn stops at a mean gradient of 1e-10, which a weak penalty magnifies.
    slack = 1e-6 + 1e-10 * C * block.train_sizes
    values, tied = decide(block, block.pick(logs), slack, _probabilities)
    return Answers(values, unsure | tied | (slack > 1e-3))


class _Problem:
    """Minimises log-loss plus penalty. Coefficients are splits × later classes × terms."""

    def __init__(self, design: Array, members: Array, splits: int) -> None:
        self.design, self.members = design, members
        self.columns = np.ascontiguousarray(design.T)
        self.grams = Grams(design, 4 * splits)
        later = len(members)
        self.coupling = np.eye(later) - (1 / (later + 1) if later > 1 else 0)

    def fit(self, weights: Array, penalties: Array) -> tuple[Array, Array]:
        """The coefficients, and per split whether they failed to settle."""
        start = np.zeros((1, len(self.members), len(self.columns)))
        if len(weights) >= WARM_START_FROM:
            typical = weights.mean(axis=0, keepdims=True), penalties.mean(axis=0, keepdims=True)
            start, _ = self._newton(start, *typical, settled=0.1)
        return self._newton(start.repeat(len(weights), axis=0), weights, penalties, SETTLED)

    def _newton(
        self, coefficients: Array, weights: Array, penalties: Array, settled: float
    ) -> tuple[Array, Array]:
        moving = np.ones(len(weights), dtype=bool)
        for _ in range(MOST_STEPS):
            step = self._step(coefficients[moving], weights[moving], penalties[moving])
            coefficients[moving] -= step
            moving[moving] = ~(np.abs(step).max(axis=(1, 2)) < settled)
            if not moving.any():
                break
        return coefficients, moving

    def _step(self, coefficients: Array, weights: Array, penalties: Array) -> Array:
        splits, later, terms = coefficients.shape
        shares = (coefficients.reshape(-1, terms) @ self.columns).reshape(splits, later, -1)
        np.exp(np.minimum(shares, 700, out=shares), out=shares)
        shares /= 1 + shares.sum(axis=1, keepdims=True)
        residuals = (shares - self.members) * weights[:, None]
        gradient = (residuals.reshape(splits * later, -1) @ self.design).reshape(splits, later, -1)
        gradient += self.coupling @ coefficients * penalties[:, None]

        hessian = np.empty((splits, later, terms, later, terms))
        for a, b in combinations_with_replacement(range(later), 2):
            part = self.grams(weights * shares[:, a] * ((a == b) - shares[:, b]))
            np.einsum("sii->si", part)[:] += self.coupling[a, b] * penalties + 1e-12 * (a == b)
            hessian[:, a, :, b] = hessian[:, b, :, a] = part
        square = hessian.reshape(splits, later * terms, -1)
        return np.linalg.solve(square, gradient.reshape(splits, -1, 1)).reshape(gradient.shape)


def _with_intercept(X: Array) -> Array:
    return np.column_stack([X, np.ones(len(X))])


def _probabilities(logs: Array) -> Array:
    if len(logs) > 2:
        return softmax(logs, axis=0)
    second = expit(logs[1] - logs[0])
    return np.array([1 - second, second])
