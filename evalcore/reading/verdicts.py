"""Whether a column can be a feature, and which column is the target."""

from dataclasses import replace

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.reading import column_names as names
from evalcore.reading.column_names import is_called
from evalcore.reading.columns import FEW_VALUES, Column
from evalcore.reading.table import Table

MANY_DIGITS = 6  # may be an identifier
TOO_MANY_DIGITS = 9  # for a quantity that is never round and always as long


def judged(column: Column, cells: pd.Series) -> Column:
    """The column with the reason, if any, to leave it out. `cells` is its text in the file."""
    return replace(column, left_out=_reason_to_leave_out(column, cells))


def judged_beside(column: Column, cells: pd.Series, target: Column) -> Column:
    """Long numbers may be serials or quantities. Serials say nothing about the target."""
    if column.left_out or column.distinct <= FEW_VALUES or not _digits_of_serials(column, cells):
        return column
    related = is_related(column, target, cases=column.distinct)
    return column if related else replace(column, left_out="identifier")


def is_related(column: Column, target: Column, cases: int) -> bool:
    """Whether the target rises or falls with the numbers, beyond chance in that many `cases`."""
    pair = pd.DataFrame({"x": column.values, "y": target.values.factorize(sort=True)[0]})
    return bool(pair.corr("spearman").abs().to_numpy()[0, 1] > max(0.1, 3 / np.sqrt(cases)))


def may_be_measured(column: Column) -> bool:
    """Whether only its values, and not its name, make it look like a row number."""
    return column.left_out == "row_number" and not is_called(column.name, names.ID, names.COUNTER)


def likely_target(table: Table, columns: dict[str, Column], taken: set[str | None]) -> str:
    """The one that the file names, or else the last that could be predicted from another."""
    varied = sum(column.left_out not in ("constant", "empty") for column in columns.values())

    def suitability(name: str) -> tuple[bool, ...]:
        column, called_so = columns[name], is_called(name, names.TARGET)
        single_class = column.left_out == "constant" and (called_so or varied < 2)
        usable = (column.left_out is None or single_class) and column.kind != "date"
        return name not in taken, name == table.target, usable, called_so

    return max(reversed(columns), key=suitability)


def file_names_target(table: Table, target: str) -> bool:
    """By a declaration, by a conventional name, or as the last column of a file with no names."""
    is_last = target == table.cells.columns[-1]
    conventional = [name for name in table.cells if is_called(str(name), names.TARGET)]
    by_place = is_last and (not table.header or is_called(target, names.TARGET, names.LAST_TARGET))
    return target == table.target or conventional == [target] or by_place


def _reason_to_leave_out(column: Column, cells: pd.Series) -> str | None:
    present, distinct = column.values.dropna(), column.distinct
    if not distinct:
        return "empty"
    if _digits_of_serials(column, cells) >= TOO_MANY_DIGITS:
        return "identifier"
    # One label and blanks (an "x" for yes) are two categories.
    if distinct == 1 and not (column.kind == "category" and column.missing):
        return "constant"
    if column.kind == "date" or (column.kind == "number" and (present.to_numpy() % 1).any()):
        return None
    unique = distinct >= max(5, 0.9 * len(present))
    if column.kind == "number" and unique and _counts_rows(np.unique(present)):
        return "row_number"
    called_id = is_called(column.name, names.ID) and not is_called(column.name, names.ORDINARY)
    if called_id and distinct > FEW_VALUES:
        return "identifier"
    if distinct > 0.9 * len(present) and is_called(column.name, names.ID):
        return "identifier"
    if distinct == len(present) and is_called(column.name, names.COUNTER):
        return "identifier"
    if column.kind == "number":
        return "identifier" if _are_surely_serials(column, cells) else None
    if unique and not present.str.contains(" ").any():
        return "identifier"
    varied = distinct > len(present) / 2 or present.str.len().mean() > 50
    return "free_text" if unique or (varied and distinct > 2 * FEW_VALUES) else None


def _counts_rows(numbers: Array) -> bool:
    """Nearly consecutive, and not a run of ages or years."""
    low, high = numbers[0], numbers[-1]
    measured = (low > 1 and high <= 220) or (low >= 1700 and high <= 2200) or low < 0
    return bool((np.diff(numbers) == 1).mean() >= 0.8) and not measured


def _digits_of_serials(column: Column, cells: pd.Series) -> int:
    """The length of numbers that are written as serials are, long and all as long; else 0."""
    lengths = _long_numbers(column, cells).str.len()
    alike = len(lengths) and (lengths == lengths.median()).mean() >= 0.8
    return int(lengths.median()) if alike else 0


def _are_surely_serials(column: Column, cells: pd.Series) -> bool:
    """Long numbers that all start alike, or that open each row under no name or an owner's."""
    if _long_numbers(column, cells).empty:
        return False
    start_alike = column.values.min() > 0.99 * column.values.max()
    return start_alike or is_called(column.name, names.UNNAMED_FIRST, names.OWNER, names.COUNTER)


def _long_numbers(column: Column, cells: pd.Series) -> pd.Series:
    """The distinct texts, if they are many bare digits and seldom round; else none."""
    if column.kind != "number" or not column.values.median() >= 10 ** (MANY_DIGITS - 1):
        return cells[:0]
    texts = cells[column.values.notna()].drop_duplicates()
    bare = len(texts) >= 5 and texts.str.isdigit().all() and texts.str.endswith("0").mean() < 0.5
    return texts if bare and not is_called(column.name, names.ORDINARY) else cells[:0]
