"""Whether a column can be a feature, judged by its own name and values."""

import re
from dataclasses import replace

import numpy as np

from evalcore.arrays import Array
from evalcore.reading.columns import FEW_VALUES, Column

ID_NAME = re.compile(r"(.*\b)?(id|uuid|mssv|msv|sbd)|(id|mã(?! lực)|ma so)\b.*")
COUNTER_NAME = re.compile(r"stt|tt|số thứ tự|no|nr|index|row|rownames|unnamed 0|(.* )(no|code)|")


def judged(column: Column) -> Column:
    """The column with the reason, if any, to leave it out of the features."""
    return replace(column, left_out=_reason_to_leave_out(column))


def may_be_measured(column: Column) -> bool:
    """Whether only its values, and not its name, make it look like a row number."""
    words = _words(column.name)
    named_so = ID_NAME.fullmatch(words) or COUNTER_NAME.fullmatch(words)
    return column.left_out == "row_number" and not named_so


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).casefold().strip()


def _reason_to_leave_out(column: Column) -> str | None:
    present, distinct = column.values.dropna(), column.distinct
    if not distinct:
        return "empty"
    # One label and blanks (an "x" for yes) are two categories.
    if distinct == 1 and not (column.kind == "category" and column.missing):
        return "constant"
    if column.kind == "date" or (column.kind == "number" and (present.to_numpy() % 1).any()):
        return None
    unique = distinct >= max(5, 0.9 * len(present))
    if column.kind == "number" and unique and _counts_rows(np.unique(present)):
        return "row_number"
    words = _words(column.name)
    if ID_NAME.fullmatch(words) and distinct > min(FEW_VALUES, 0.9 * len(present)):
        return "identifier"
    if distinct == len(present) and COUNTER_NAME.fullmatch(words):
        return "identifier"
    if column.kind == "number":
        return None
    if unique and not present.str.contains(" ").any():
        return "identifier"
    varied = distinct > len(present) / 2 or present.str.len().mean() > 50
    return "free_text" if unique or (varied and distinct > 2 * FEW_VALUES) else None


def _counts_rows(numbers: Array) -> bool:
    """Nearly consecutive, and not a run of ages or years."""
    low, high = numbers[0], numbers[-1]
    measured = (low > 1 and high <= 220) or (low >= 1700 and high <= 2200) or low < 0
    return bool((np.diff(numbers) == 1).mean() >= 0.8) and not measured
