"""The pipeline steps that turn a table with categories, dates or missing cells into numbers."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset

MOST_CATEGORIES = 30  # per column; the rarest share one indicator
MOST_INDICATORS = 1000  # over all columns
NOT_A_TIME = -(2.0**63)  # scikit-learn reads a date as a number of ticks, and NaT as this


def preparation(data: Dataset) -> list:
    """No steps for a complete table of numbers; otherwise imputing and encoding."""
    if data.matrix is not None:
        return []
    numbers, dates, categories = _columns_by_kind(data.X)
    median = SimpleImputer(strategy="median", keep_empty_features=True)
    median_date = SimpleImputer(
        missing_values=NOT_A_TIME, strategy="median", keep_empty_features=True
    )
    indicators = OneHotEncoder(
        handle_unknown="infrequent_if_exist",
        max_categories=_most_categories(categories),
        sparse_output=False,
    )
    parts = [
        ("numbers", median, numbers),
        ("dates", make_pipeline(median_date, StandardScaler()), dates),
        ("categories", indicators, categories),
    ]
    return [ColumnTransformer([part for part in parts if part[2]])]


def prepared(data: Dataset, train: Array) -> Dataset:
    """All of `data` as numbers, by the preparation fitted on the rows `train`."""
    blocks = []  # a row per column
    for kind, step, names in preparation(data)[0].transformers:
        if kind == "categories":
            blocks += [_indicators(data.X[name], train, step.max_categories) for name in names]
        elif kind == "numbers":
            blocks += [_imputed(data.X[name], train) for name in names]
        else:
            columns = data.X[names]
            blocks.append(step.fit(columns.take(train)).transform(columns).T)
    matrix = np.ascontiguousarray(np.vstack(blocks, dtype=float).T)
    return Dataset(pd.DataFrame(matrix, copy=False), pd.Series(data.target), data.task)


def prepared_width(data: Dataset) -> int:
    """The most columns that the preparation can make."""
    numbers, dates, categories = _columns_by_kind(data.X)
    levels = (data.X[name].nunique(dropna=False) for name in categories)
    return len(numbers + dates) + sum(min(n, _most_categories(categories)) for n in levels)


def _imputed(column: pd.Series, train: Array) -> Array:
    """What the preparation's `SimpleImputer` gives, many times sooner."""
    numbers = column.to_numpy(dtype=float, na_value=np.nan)
    known = numbers[train][~np.isnan(numbers[train])]
    return np.where(np.isnan(numbers), np.median(known) if len(known) else 0, numbers)


def _indicators(labels: pd.Series, train: Array, most: int) -> Array:
    """What the preparation's `OneHotEncoder` gives, many times sooner."""
    if isinstance(labels.dtype, pd.CategoricalDtype):  # the encoder ignores their own order
        labels = labels.astype(object)
    codes = labels.factorize(sort=True, use_na_sentinel=False)[0]
    counts = np.bincount(codes[train])
    seen = np.flatnonzero(counts)
    if len(seen) < most:
        return codes == seen[:, None]
    common = codes == np.sort(seen[counts[seen].argsort(kind="stable")[1 - most :]])[:, None]
    return np.vstack([common, ~common.any(axis=0)])


def _columns_by_kind(X: pd.DataFrame) -> tuple[list[str], list[str], list[str]]:
    kinds = {name: dtype.kind for name, dtype in X.dtypes.items()}
    return (
        [name for name, kind in kinds.items() if kind in "biuf"],
        [name for name, kind in kinds.items() if kind == "M"],
        [name for name, kind in kinds.items() if kind not in "biufM"],
    )


def _most_categories(categories: list[str]) -> int:
    return max(2, min(MOST_CATEGORIES, MOST_INDICATORS // max(1, len(categories))))
