"""Newton's method for many weighted, penalised logistic regressions on one design matrix.

The first class's logit is fixed at 0. The penalty is that of scikit-learn's symmetric form, whose
coefficients sum to 0 over the classes.
"""

from itertools import combinations_with_replacement

import numpy as np

from evalcore.arrays import Array
from evalcore.models.fast.moments import Grams

MOST_STEPS = 40
SETTLED = 1e-5  # a Newton step this small leaves an error of about its square
ARRIVED = 1e-9  # a step with a borrowed Hessian leaves an error of about the next one's size
BORROW_FROM = 12  # unknowns; with fewer, a split's own Hessian costs next to nothing
SHRINKAGE = 0.4  # steps that shrink more slowly are worth a Hessian of the split's own
CACHED_SHARES = 40_000  # handled at a time, so that they stay in the processor's cache
WARM_SPLITS, WARM_PRODUCTS = 16, 3_000_000  # from either, an all-data fit repays its cost


class Newton:
    """Minimises log-loss plus penalty. Coefficients are splits × later classes × terms."""

    def __init__(self, design: Array, members: Array) -> None:
        self.design, self.members = design, members
        self.columns = np.ascontiguousarray(design.T)
        self.grams = Grams(design)
        later = len(members)
        self.coupling = np.eye(later) - (1 / (later + 1) if later > 1 else 0)

    def fit(self, weights: Array, penalties: Array) -> tuple[Array, Array]:
        """The coefficients, and per split whether they failed to settle."""
        coefficients = np.zeros((len(weights), len(self.members), len(self.columns)))
        moving = np.ones(len(weights), dtype=bool)
        products = weights.size * coefficients[0].size ** 2
        if len(weights) >= (3 if products >= WARM_PRODUCTS else WARM_SPLITS):
            typical = weights.mean(axis=0, keepdims=True), penalties.mean(axis=0, keepdims=True)
            self._newton(coefficients[:1], *typical, moving[:1].copy(), settled=0.1)
            coefficients[1:] = coefficients[0]
            if coefficients[0].size >= BORROW_FROM:
                (hessian,) = self._hessian(self._shares(coefficients[:1]), *typical)
                self._borrowing(np.linalg.inv(hessian), coefficients, weights, penalties, moving)
        self._newton(coefficients, weights, penalties, moving, SETTLED)
        return coefficients, moving

    def _borrowing(
        self, inverse: Array, coefficients: Array, weights: Array, penalties: Array, moving: Array
    ) -> None:
        """Cheap steps with the all-data Hessian, for each split as long as they shrink quickly."""
        active, last = np.arange(len(weights)), np.inf
        residuals = self._shares(coefficients[:1])[0] - self.members  # all start at the same place
        of_loss = np.stack([weights @ (row[:, None] * self.design) for row in residuals], axis=1)
        while len(active):
            now = coefficients[active]
            gradient = of_loss + self.coupling @ now * penalties[active, None]
            step = gradient.reshape(len(now), -1) @ inverse
            size = np.abs(step).max(axis=1)
            shrinking = size < SHRINKAGE * last
            arrived = size * np.maximum(size / last, 0.02) < ARRIVED
            coefficients[active[shrinking]] -= step[shrinking].reshape(-1, *now.shape[1:])
            moving[active[shrinking & arrived]] = False
            active, last = active[shrinking & ~arrived], size[shrinking & ~arrived]
            if len(active):
                own = weights if len(active) == len(weights) else weights[active]
                of_loss = self._slope_in_parts(coefficients[active], own)

    def _newton(
        self, coefficients: Array, weights: Array, penalties: Array, moving: Array, settled: float
    ) -> None:
        """Steps in place for the `moving` splits, clearing each one's flag as it settles."""
        last, slope = np.zeros_like(coefficients), np.zeros(len(weights))
        for _ in range(MOST_STEPS):
            if not moving.any():
                return
            now, rest = coefficients[moving], (weights[moving], penalties[moving])
            shares = self._shares(now)
            gradient = self._slope(shares.copy(), rest[0]) + self.coupling @ now * rest[1][:, None]
            step = np.linalg.solve(self._hessian(shares, *rest), gradient.reshape(len(now), -1, 1))
            step = step.reshape(now.shape)
            # A step that ends on a steeper slope than it began on went too far: take half back.
            overshot = -_dot(gradient, last[moving]) > slope[moving]
            last[moving] = np.where(overshot[:, None, None], last[moving] / 2, step)
            slope[moving] = np.where(overshot, slope[moving] / 2, _dot(gradient, step))
            coefficients[moving] = now + np.where(overshot, 1, -1)[:, None, None] * last[moving]
            moving[moving] = overshot | ~(np.abs(step).max(axis=(1, 2)) < settled)

    def _shares(self, coefficients: Array, part: slice = slice(None)) -> Array:
        """Splits × later classes × examples: the predicted probabilities."""
        odds = coefficients.reshape(-1, len(self.columns)) @ self.columns[:, part]
        np.exp(np.minimum(odds, 700) if odds.max() > 700 else odds, out=odds)
        odds = odds.reshape(*coefficients.shape[:2], -1)
        odds /= 1 + (odds.sum(axis=1, keepdims=True) if len(self.members) > 1 else odds)
        return odds

    def _slope(self, shares: Array, weights: Array, part: slice = slice(None)) -> Array:
        """The gradient of the log-loss on that part of the examples. Overwrites `shares`."""
        shares -= self.members[:, part]
        shares *= weights[:, None, part]
        slope = shares.reshape(-1, shares.shape[2]) @ self.design[part]
        return slope.reshape(*shares.shape[:2], -1)

    def _slope_in_parts(self, coefficients: Array, weights: Array) -> Array:
        step = max(CACHED_SHARES // (len(weights) * len(self.members)), 256)
        slope = np.zeros_like(coefficients)
        for start in range(0, len(self.design), step):
            part = slice(start, start + step)
            slope += self._slope(self._shares(coefficients, part), weights, part)
        return slope

    def _hessian(self, shares: Array, weights: Array, penalties: Array) -> Array:
        later, terms = len(self.members), len(self.columns)
        hessian = np.empty((len(shares), later, terms, later, terms))
        for a, b in combinations_with_replacement(range(later), 2):
            part = self.grams(
                weights * shares[:, a] * (1 - shares[:, a] if a == b else shares[:, b])
            )
            part *= 1 if a == b else -1
            np.einsum("sii->si", part)[:] += self.coupling[a, b] * penalties + 1e-12 * (a == b)
            hessian[:, a, :, b] = hessian[:, b, :, a] = part
        return hessian.reshape(len(shares), later * terms, -1)


def _dot(a: Array, b: Array) -> Array:
    return np.einsum("sct,sct->s", a, b)
