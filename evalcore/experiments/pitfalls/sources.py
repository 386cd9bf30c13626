"""Simulated data that only the pitfalls need. The page prints each recipe, so it is plain NumPy."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import FRESH_EXAMPLES, FRESH_SEED, Dataset, Population


def wide_noise(n: int, features: int, seed: int) -> tuple:
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) % 2)
    return rng.normal(size=(n, features)), y


def patient_visits(n: int, visits: int, noise: float, seed: int) -> tuple:
    rng = np.random.default_rng(seed)
    ill = rng.permutation(np.arange(n // visits) % 2)
    usual = 0.7 * ill[:, None] + rng.normal(size=(len(ill), 2))
    patient = np.arange(n) // visits
    return usual[patient] + rng.normal(0, noise, (n, 2)), ill[patient]


def daily_prices(n: int, drift: float, noise: float, seed: int) -> tuple:
    rng = np.random.default_rng(seed)
    level = 200 + rng.normal(0, drift, n).cumsum()
    return np.arange(n)[:, None], level + rng.normal(0, noise, n)


@dataclass(frozen=True)
class WideNoise(Population):
    """Two equal classes, and features that have nothing to do with them."""

    name: str = "wide_noise"
    recipe: Callable[..., tuple] = wide_noise
    features: int = 5000

    def arguments(self, n: int, seed: Any) -> dict[str, Any]:
        return {"n": n, "features": self.features, "seed": seed}


@dataclass(frozen=True)
class Patients(Population):
    """Each patient has `visits` consecutive rows, which differ only by `noise`."""

    name: str = "patients"
    recipe: Callable[..., tuple] = patient_visits
    visits: int = 1

    def arguments(self, n: int, seed: Any) -> dict[str, Any]:
        return {"n": n, "visits": self.visits, "noise": self.noise, "seed": seed}

    @property
    def fresh(self) -> Dataset:
        """Every fresh example is a new patient."""
        return super().fresh if self.visits == 1 else replace(self, visits=1).fresh


@dataclass(frozen=True)
class Prices(Population):
    """A level that takes a random step of about `drift` each day, seen through `noise`."""

    name: str = "prices"
    recipe: Callable[..., tuple] = daily_prices
    share: None = None
    drift: float = 5

    def arguments(self, n: int, seed: Any) -> dict[str, Any]:
        return {"n": n, "drift": self.drift, "noise": self.noise, "seed": seed}

    def futures(self, n: int, seed: int, days: int) -> Array:
        """Futures × days: many ways in which the series of this seed could go on after day n."""
        level = daily_prices(n, self.drift, 0, seed)[1][-1]
        rng = np.random.default_rng(FRESH_SEED)
        steps, noise = rng.normal(size=(2, -(-FRESH_EXAMPLES // days), days))
        return level + self.drift * steps.cumsum(axis=1) + self.noise * noise
