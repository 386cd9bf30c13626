"""The predictions as a CSV file that Excel opens correctly."""

import re

import pandas as pd

from pages.kit.text import Text
from pages.your_data import words
from pages.your_data.fitting import Scoring

# Where a formula could start: in the cell, or in a piece of it if Excel expects another separator.
FORMULA_START = re.compile(r"^(?=[=+\-@])|(?<=[,;])(?=[\s\"]*[=+\-@])")


def predictions_csv(scoring: Scoring, decimal: str, t: Text) -> bytes:
    """A line per test prediction. Excel expects semicolons where the decimal mark is a comma."""
    comparison, columns = scoring.comparison(), {}
    shared = {"row": "source.row", "split": "result.split", "actual": "result.actual"}
    for learner in comparison.results:
        for name, values in comparison.predictions(learner).reset_index(drop=True).items():
            label = t(f"your_data.{shared.get(name, f'result.{name}')}")
            label += "" if name in shared else f": {words.model(learner, t)}"
            columns[label] = values if values.dtype.kind in "iuf" else values.map(_inert)
    separator = ";" if decimal == "," else ","
    text = pd.DataFrame(columns).to_csv(
        index=False, sep=separator, decimal=decimal, float_format="%.15g", lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")  # the mark by which Excel knows UTF-8


def _inert(label: object) -> str:
    return FORMULA_START.sub("'", str(label))
