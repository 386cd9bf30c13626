"""Simulated populations. They can draw fresh examples, so a model's true score is known.

Each recipe is plain NumPy, because the lessons print its source for students to run.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_whole

FRESH_EXAMPLES = 20_000
FRESH_SEED = [0, 1]  # no whole-number seed gives this stream, so no dataset overlaps it


def moons(n: int, positives: int, noise: float, seed: int) -> tuple:
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) < positives).astype(int)
    angle = rng.uniform(0, np.pi, n)
    arc = np.column_stack([np.cos(angle), np.sin(angle)])
    X = np.where(y[:, None] == 0, arc, np.array([1, 0.5]) - arc)
    return X + rng.normal(0, noise, (n, 2)), y


def blobs(n: int, positives: int, noise: float, seed: int) -> tuple:
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) < positives).astype(int)
    return 0.5 * y[:, None] + rng.normal(0, noise, (n, 2)), y


def pure_noise(n: int, positives: int, noise: float, seed: int) -> tuple:
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) < positives).astype(int)
    return rng.normal(0, noise, (n, 2)), y


def curve(n: int, noise: float, seed: int) -> tuple:
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 1, n)
    return x[:, None], np.sin(2 * np.pi * x) + rng.normal(0, noise, n)


@dataclass(frozen=True)
class Population:
    """A recipe with its settings. `share` is the share of class 1; regression has none."""

    name: str
    recipe: Callable[..., tuple]
    noise: float = 0.3
    share: float | None = 0.5

    def __post_init__(self) -> None:
        if not 0 <= self.noise < np.inf or not (self.share is None or 0 < self.share < 1):
            raise EvaluationError(
                "bad_population",
                "noise is {noise} and share is {share}. "
                "Give a noise of 0 or more and a share between 0 and 1.",
                noise=self.noise,
                share=self.share,
            )

    @property
    def task(self) -> str:
        return "regression" if self.share is None else "classification"

    def arguments(self, n: int, seed: Any) -> dict[str, Any]:
        """What the recipe is called with. Class sizes are exact, and two or more if n allows."""
        if self.share is None:
            return {"n": n, "noise": self.noise, "seed": seed}
        fewest = min(2, n // 2)
        positives = min(max(round(self.share * n), fewest), n - fewest)
        return {"n": n, "positives": positives, "noise": self.noise, "seed": seed}

    def draw(self, n: int, seed: Any = 0) -> Dataset:
        require_whole("n", n, 2)
        X, y = self.recipe(**self.arguments(n, seed))
        features = pd.DataFrame(X, columns=[f"x{i + 1}" for i in range(X.shape[1])])
        return Dataset(features, pd.Series(y, name="y"), self.task, self.name, self, builtin=True)

    @property
    def fresh(self) -> Dataset:
        """The examples that the truth is measured on."""
        return _fresh(self)


@lru_cache(maxsize=32)
def _fresh(population: Population) -> Dataset:
    return population.draw(FRESH_EXAMPLES, FRESH_SEED)


POPULATIONS = {
    population.name: population
    for population in (
        Population("moons", moons),
        Population("blobs", blobs),
        Population("rare", blobs, share=0.1),
        Population("noise", pure_noise),
        Population("curve", curve, share=None),
    )
}
