"""The files that a student downloads from a lesson."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version

import numpy as np
import pandas as pd
from nbformat import v4, writes

import evalcore as ec
from evalcore.arrays import Array

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
LIBRARIES = ("scikit-learn", "numpy", "pandas", "scipy")


@dataclass(frozen=True)
class Cell:
    heading: str
    code: str
    shown: str = ""  # what a page shows instead, if `code` is too long to read


def notebook(title: str, cells: Iterable[Cell]) -> str:
    """It names the versions that made its numbers."""
    versions = " · ".join(f"{name} {version(name)}" for name in LIBRARIES)
    made = [v4.new_markdown_cell(f"# {title}\n\n{versions}")]
    for cell in cells:
        made += [v4.new_markdown_cell(f"## {cell.heading}")] if cell.heading else []
        made.append(v4.new_code_cell(cell.code))
    return writes(v4.new_notebook(cells=made, metadata={"kernelspec": KERNEL}))


def splits_csv(splits: ec.Splits) -> str:
    """A row per example and a column per split: `test`, `train`, or `train x2` if drawn twice."""
    counts = splits.counts().T
    roles = np.array(
        ["test", "train", *(f"train x{c}" for c in range(2, counts.max() + 1))], object
    )
    header = ",".join(["example", *(f"split_{i + 1}" for i in range(len(splits)))])
    rows = (",".join([str(i + 1), *roles[row]]) for i, row in enumerate(counts))
    return "\n".join([header, *rows, ""])


def scores_csv(train_sizes: Array, test_sizes: Array, metric: str, scores: Array) -> str:
    """A row per split. An undefined score is an empty cell."""
    columns = {"train_size": train_sizes, "test_size": test_sizes, metric: scores}
    table = pd.DataFrame(columns, index=range(1, len(scores) + 1))
    return table.to_csv(index_label="split", lineterminator="\n")
