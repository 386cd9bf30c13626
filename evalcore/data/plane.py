"""Two coordinates for each example, for drawing a dataset."""

from dataclasses import dataclass

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset

MOST_FITTED_ROWS = 2000


@dataclass(frozen=True)
class Plane:
    points: Array
    axes: tuple[str, str]  # a column's name, or "" for a principal component
    is_exact: bool  # the plane holds every feature, so a model's own boundary can be drawn on it


def plane(data: Dataset) -> Plane:
    """The features themselves where they fit, else their first principal components.

    For regression the second coordinate is the target.
    """
    wanted = 2 if data.is_classification else 1
    if data.matrix is not None and data.matrix.shape[1] == wanted:
        points, axes, is_exact = data.matrix, list(data.X.columns), True
    else:
        points, axes, is_exact = _components(data, wanted), [""] * wanted, False
    if not data.is_classification:
        points, axes = np.column_stack([points, data.target]), [*axes, str(data.y.name or "y")]
    return Plane(points, (axes[0], axes[1]), is_exact)


def _components(data: Dataset, count: int) -> Array:
    values = data.matrix
    if values is None:
        numbers = data.X.select_dtypes(["number", "bool"]).astype(float)
        codes = [data.X[name].factorize()[0] for name in data.X if name not in numbers]
        values = np.column_stack([numbers.fillna(numbers.median()).fillna(0), *codes])
    spread = values.std(axis=0)
    standard = (values - values.mean(axis=0)) / np.where(spread > 0, spread, 1)
    sample = standard[:: 1 + len(data) // MOST_FITTED_ROWS]
    directions = np.linalg.eigh(sample.T @ sample).eigenvectors[:, ::-1][:, :count]
    return np.pad(standard @ directions, ((0, 0), (0, count - directions.shape[1])))
