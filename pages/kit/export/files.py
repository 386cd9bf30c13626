"""The files that a student downloads from a lesson."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from nbformat import v4, writes

import evalcore as ec
from pages.kit.export.code import Cell
from pages.kit.method.trial import Trial

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook(title: str, cells: Iterable[Cell]) -> str:
    made = [v4.new_markdown_cell(f"# {title}")]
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


def scores_csv(trial: Trial) -> str:
    """A row per split. An undefined score is an empty cell."""
    sizes = {"train_size": trial.splits.train_sizes, "test_size": trial.splits.test_sizes}
    table = pd.DataFrame(
        sizes | {trial.metric: trial.scores}, index=range(1, len(trial.splits) + 1)
    )
    return table.to_csv(index_label="split", lineterminator="\n")
