"""Read the number that a student typed."""

import numpy as np
import pandas as pd

from evalcore.errors import EvaluationError
from evalcore.experiments.exercises import Kind
from evalcore.reading.values import as_numbers, tidy

LARGEST = 1e9


def read_answer(typed: str, kind: Kind) -> float:
    """The number that a student means, with either decimal mark. A share may be a percentage.

    >>> [read_answer(typed, "share") for typed in ("0.368", "0,368", "36.8%", "36,8", "46/125")]
    [0.368, 0.368, 0.368, 0.368, 0.368]
    >>> read_answer("1.200", "count"), read_answer("1.200", "amount")
    (1200.0, 1.2)
    """
    value = _value(tidy(typed), thousands=kind == "count")
    if not 0 <= value < LARGEST:
        raise EvaluationError(
            "answer_not_a_number",
            "That cannot be read as an answer. Type one number, zero or more, such as 12 or 0.25.",
        )
    is_percent = "%" in typed
    if kind == "count" and (is_percent or value % 1):
        raise EvaluationError(
            "answer_not_whole", "This question asks how many. Type a whole number, such as 12."
        )
    # 36.8 can only be a percentage, but 5/4 is a fraction upside down.
    if is_percent or (kind == "share" and value > 1 and "/" not in typed):
        value /= 100
    if kind == "share" and value > 1:
        raise EvaluationError(
            "answer_not_a_share",
            "A share cannot be above 100%. Type it as 0.25, 25% or 1/4.",
        )
    return round(value, 6)


def _value(text: str, thousands: bool) -> float:
    """A number or a fraction; NaN if it is neither. `thousands` settles what 1.200 means."""
    readings = np.array(list(as_numbers(pd.Series([p.strip() for p in text.split("/")])).values()))
    parts = (np.fmax if thousands else np.fmin).reduce(readings).tolist()
    if len(parts) == 2 and parts[1]:
        return parts[0] / parts[1]
    return parts[0] if len(parts) == 1 else np.nan
