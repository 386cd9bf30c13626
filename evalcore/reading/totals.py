"""Rows that sum up other rows, and the notes under a table."""

import re

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.reading.columns import Texts, is_value
from evalcore.reading.units import has_unit
from evalcore.reading.values import MISSING, normalized, tidy

SUM = r"(grand |sub[- ]?)?totals?|sum|tổng( cộng| số)?|cộng"
MEAN = r"average|mean|trung bình|bình quân"
WITHIN_LABEL = r"(?i)({0})([ :(].*)?|.*[ (]({0})[:)]?"  # "Total North" or "North Total"
WITH_ANY_ACCENTS = r"(?i)total|sum|average|mean|[tc]o?[^ -~]+ng|bi?[^ -~]+nh"
NOTE = r"(?i)\*|(sources?|notes?|nguồn|ghi chú|chú thích|lưu ý) ?(:|$)|[^0-9]*:$"
LABEL_COLUMNS = 4
MOST_NOTES = 30


def totals(rows: pd.DataFrame, numeric: Array) -> Array:
    """Which rows are labelled as sums or means, and are so. "Total Recall" is an example."""
    found = np.zeros(len(rows), dtype=bool)
    label_columns = dict.fromkeys([rows.columns[0], *rows.columns[~numeric][:LABEL_COLUMNS]])
    texts = [_candidates(rows[column]) for column in label_columns]
    claims = [[_labelled(rows, column, words) for column in texts] for words in (SUM, MEAN)]
    if not np.any(claims) or not numeric.any():
        return found
    columns = (Texts(rows[column], MISSING) for column in rows.columns[numeric])
    numbers = np.column_stack([column.column("number", None).values for column in columns])
    for is_mean, by_column in enumerate(claims):
        # Subtotals and their grand total may be labelled in different columns.
        for labelled in (np.any(by_column, axis=0), *by_column):
            labelled = labelled & ~found
            # A class that is called "Average" may hit a mean once, but not as a rule.
            hits = _add_up(numbers, labelled, labelled | found, is_mean=bool(is_mean))
            if hits.sum() > len(hits) / 2:
                found |= labelled
    return found


def footer(rows: pd.DataFrame, numeric: Array, is_total: Array, width: float) -> Array:
    """Which rows close the table: from a total or a note on, if no example follows it."""
    start = len(rows)
    gaps = np.diff(rows.index, prepend=0)
    usual_gap = np.median(gaps) if len(gaps) else 1
    for position in range(len(rows) - 1, max(0, len(rows) - MOST_NOTES), -1):
        row = rows.iloc[position]
        cells = row[row != ""]
        values = is_value(row) | has_unit(row)
        wordy = numeric.any() and not values[numeric].any()
        alone = len(cells) == 1 and width > 2 and not values.any()
        noted = (wordy or len(cells) < width) and _opens_with(cells, NOTE)
        set_apart = wordy and gaps[position] > usual_gap
        if is_total[position] or alone or noted or set_apart or _is_last_total(rows, cells):
            start = position
        elif not wordy:
            break
    return np.arange(len(rows)) >= start


def _candidates(cells: pd.Series) -> pd.Series:
    """The few cells that are worth normalising, by a search that takes any accents."""
    return normalized(cells[cells.str.contains(WITH_ANY_ACCENTS)])


def _labelled(rows: pd.DataFrame, candidates: pd.Series, words: str) -> Array:
    return rows.index.isin(candidates.index[candidates.str.fullmatch(WITHIN_LABEL.format(words))])


def _add_up(numbers: Array, labelled: Array, claimed: Array, is_mean: bool) -> Array:
    """For each labelled row: does it sum up the block above or below it, or all the rows?"""
    examples = np.where(claimed[:, None], np.nan, numbers)
    sums, counts = (
        np.vstack([np.zeros(numbers.shape[1]), part.cumsum(axis=0)])
        for part in (np.nan_to_num(examples), ~np.isnan(examples))
    )
    # Blocks are counted in examples, so that a mean directly under a sum has the same block.
    rows = np.append(np.flatnonzero(~claimed), len(numbers))
    here = rows.searchsorted(np.flatnonzero(labelled))
    borders = np.unique([0, len(rows) - 1, *rows.searchsorted(np.flatnonzero(claimed))])
    at = borders.searchsorted(here)
    before, after = borders[np.maximum(at - 1, 0)], borders[np.minimum(at + 1, len(borders) - 1)]
    stated = numbers[labelled]
    agrees = np.zeros(stated.shape, dtype=bool)
    for first, last in ((before, here), (here, after), (0 * here, 0 * here - 1)):
        total, count = (part[rows[last]] - part[rows[first]] for part in (sums, counts))
        if is_mean:
            agrees |= (count > 1) & np.isclose(stated, total / count.clip(1), 0.005, 0.051)
        else:
            agrees |= (count > 1) & np.isclose(stated, total, 0.001) & ~np.isin(stated, (0, 1))
    given = (~np.isnan(stated)).sum(axis=1).clip(1)
    return agrees.sum(axis=1) >= (given if is_mean else given / 3)  # a year or a rate has no sum


def _opens_with(cells: pd.Series, pattern: str) -> bool:
    return bool(re.match(pattern, tidy(cells.iloc[0])))


def _is_last_total(rows: pd.DataFrame, cells: pd.Series) -> bool:
    """Whether the row opens with a bare word like "Total" that is no label in its column."""
    bare = _opens_with(cells, rf"(?i)({SUM}|{MEAN}):?$")
    return bare and (rows[cells.index[0]] == cells.iloc[0]).sum() == 1
