"""The datasets that come with evalcore."""

from dataclasses import replace
from functools import cache, partial

from sklearn import datasets

from evalcore.data.dataset import Dataset
from evalcore.data.populations import POPULATIONS
from evalcore.errors import require_choice, require_whole

LOADERS = {
    "iris": partial(datasets.load_iris),
    "wine": partial(datasets.load_wine),
    "breast_cancer": partial(datasets.load_breast_cancer),
    "diabetes": partial(datasets.load_diabetes, scaled=False),
}
DATASETS = (*POPULATIONS, *LOADERS)
DEFAULT_SIMULATED_SIZE = 60


def load(
    name: str,
    n: int | None = None,
    seed: int = 0,
    noise: float | None = None,
    share: float | None = None,
) -> Dataset:
    """Real or simulated data that comes with evalcore.

    Args:
        name: One of DATASETS.
        n: How many examples. By default all the rows of real data, or 60 simulated ones.
        seed: Fixes the simulation, or the subsample of real data.
        noise: The standard deviation of simulated data's noise.
        share: The share of class 1 in simulated classes. One that would leave a class under two
            examples is moved to give it two, in the truth as well.

    >>> load("iris")
    Dataset('iris', classification, 150 examples, 4 features)
    >>> int(load("rare", n=200, share=0.05).y.sum())
    10
    """
    require_choice("dataset", name, DATASETS)
    require_whole("seed", seed, 0)
    if name in LOADERS:
        data = _real(name)
        data = replace(data, X=data.X.copy(), y=data.y.copy())  # callers may edit their copy
        return data if n is None else data.subsample(n, seed)
    population = POPULATIONS[name]
    if noise is not None:
        population = replace(population, noise=noise)
    if share is not None and population.share is not None:
        population = replace(population, share=share)
    return population.draw(DEFAULT_SIMULATED_SIZE if n is None else n, seed)


@cache
def _real(name: str) -> Dataset:
    X, y = LOADERS[name](return_X_y=True, as_frame=True)
    return replace(Dataset.from_arrays(X, y), name=name, builtin=True)
