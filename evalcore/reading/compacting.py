"""The same dataset in less memory, for a server that keeps one per visitor."""

from dataclasses import replace

import pandas as pd

from evalcore.data.dataset import Dataset
from evalcore.splitting.structured import group_numbers

SMALL_WHOLE_NUMBER = 2**15


def compact(data: Dataset) -> Dataset:
    """Labels become categoricals, groups numbers and small numbers short. No result changes.

    >>> data = Dataset.from_arrays({"rooms": [2.0, 3.0], "town": ["Huế", "Huế"]}, [0, 1])
    >>> [str(dtype) for dtype in compact(data).X.dtypes]
    ['int8', 'category']
    """
    X = pd.DataFrame({name: _compact(column) for name, column in data.X.items()}, copy=False)
    return replace(
        data, X=X, groups=None if data.groups is None else group_numbers(data, data.groups)
    )


def _compact(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "O":
        return column.astype("category")
    present = column.dropna()
    if column.dtype.kind != "f" or (present % 1).any() or present.abs().max() >= SMALL_WHOLE_NUMBER:
        return column
    whole = column.astype("Int16" if column.hasnans else "int16")
    return pd.to_numeric(whole, downcast="integer")
