"""The simulated populations that come with evalcore.

Each recipe is plain NumPy, because the lessons print its source for students to run.
"""

import numpy as np

from evalcore.data.dataset import Population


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
