"""A visitor's own examples as JSON, and the code that loads them.

JSON keeps every number and label exactly, and no spreadsheet will run what it holds.
"""

import base64
import zlib

import numpy as np
import orjson
import pandas as pd

import evalcore as ec
from evalcore.arrays import Array

FILE = "examples.json"


def table_json(data: ec.Dataset, **more: Array) -> bytes:
    """`X` by column, `y`, and any other arrays with a value per example."""
    columns = {name: orjson.Fragment(orjson.dumps(_cells(c))) for name, c in data.X.items()}
    others = {name: values.tolist() for name, values in more.items()}
    return orjson.dumps({"X": columns, "y": target_values(data).tolist()} | others)


def target_values(data: ec.Dataset) -> Array:
    """scikit-learn refuses fractions as classes, so those are numbered in order."""
    return data.target if data.y.dtype.kind == "f" else data.y.to_numpy()


def from_file(data: ec.Dataset) -> str:
    read = f'with open("{FILE}", encoding="utf-8") as file:\n    table = json.load(file)'
    return f"{read}\n{_arrays(data)}"


def embedded(data: ec.Dataset, **more: Array) -> str:
    """Code that carries the examples inside it."""
    packed = base64.b64encode(zlib.compress(table_json(data, **more), 3)).decode()
    unpack = "table = json.loads(zlib.decompress(base64.b64decode(packed)))"
    return f'packed = "{packed}"\n{unpack}\n{_arrays(data)}'


def _arrays(data: ec.Dataset) -> str:
    code = 'X, y = pd.DataFrame(table["X"]), np.array(table["y"])'
    for name in data.X.select_dtypes("datetime"):
        code += f'\nX[{name!r}] = X[{name!r}].astype("{data.X[name].dtype}")'
    return code


def _cells(column: pd.Series) -> list[object]:
    values = column.astype(str) if column.dtype.kind == "M" else column
    return np.where(column.isna(), np.array(None), values.to_numpy(dtype=object)).tolist()
