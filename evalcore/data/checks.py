"""What a user's arrays must be like to make a dataset."""

from math import prod

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_numeric_dtype
from scipy import sparse

from evalcore.arrays import Array
from evalcore.errors import EvaluationError

MOST_DENSE_CELLS = 25_000_000  # 200 MB of floats


def dense(table: ArrayLike) -> ArrayLike:
    """A sparse matrix with its zeros written out. Anything else stays as it is."""
    if not sparse.issparse(table):
        return table
    matrix = sparse.coo_array(table)
    if prod(matrix.shape) > MOST_DENSE_CELLS:
        raise EvaluationError(
            "sparse_too_large",
            "A sparse matrix is made dense, and one of shape {shape} would have more than {most} "
            "cells. Use fewer rows or columns.",
            shape=str(matrix.shape),
            most=MOST_DENSE_CELLS,
        )
    return matrix.toarray()


def one_per_example(labels: ArrayLike, n: int) -> Array:
    """Groups or times as an array. Numbers among text stay numbers."""
    if np.shape(labels) != (n,):
        raise EvaluationError(
            "labels_of_other_data",
            "The groups or times have shape {shape}, but the data has {n} examples. "
            "Give one for each example.",
            shape=str(np.shape(labels)),
            n=n,
        )
    return pd.Series(labels).to_numpy()


def require_table(X: pd.DataFrame, y: pd.Series) -> None:
    if y.ndim != 1 or len(X) != len(y) or len(y) < 2 or X.shape[1] == 0:
        raise EvaluationError(
            "bad_shape",
            "X has shape {features} and y has shape {target}. "
            "Give at least 2 examples, each with at least one feature and exactly one target.",
            features=str(X.shape),
            target=str(y.shape),
        )
    if y.isna().any():
        raise EvaluationError(
            "missing_target",
            "The target is missing in {count} rows. Remove those rows or fill it in.",
            count=int(y.isna().sum()),
        )
    for name, column in [*X.items(), ("y" if y.name is None else y.name, y)]:
        if is_numeric_dtype(column) and column.isin([np.inf, -np.inf]).any():
            raise EvaluationError(
                "infinite_value",
                "Column {column} holds an infinite value. Replace it with a number.",
                column=str(name),
            )


def require_target(y: pd.Series, task: str) -> None:
    if task == "regression" and not is_numeric_dtype(y):
        raise EvaluationError(
            "text_target",
            "Regression needs numbers, but the target holds {value}. Use classification.",
            value=str(y.iloc[0]),
        )
    if task == "classification" and y.nunique() < 2:
        raise EvaluationError(
            "single_class",
            "Every example has the class {value}, so there is nothing to learn. "
            "Add examples of another class or choose another target.",
            value=str(y.iloc[0]),
        )
