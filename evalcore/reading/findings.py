"""What a user should know about a table and its scores."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from evalcore.data.dataset import Dataset
from evalcore.reading.columns import Column
from evalcore.reading.repeats import count_repeats

SMALL_CLASS = 5
FEWEST_TO_JUDGE = 20
GIVEAWAY = 0.01  # the share of the target's variation that such a feature leaves unexplained

MESSAGES = {
    "skipped_rows": "{count} rows are titles, units, notes or totals, the first being row {row}.",
    "excluded_rows": "{count} rows are left out by hand, the first being row {row}.",
    "constant_last": "The last column, {column}, has one value only. The target is {target}.",
    "unreadable_cells": "{count} cells of {column} are no finite number or date and count as "
    "missing, such as {value} in row {row}.",
    "merged_labels": "{count} spellings in {column} join another label, such as {value} → {label}.",
    "rows_without_target": "{count} rows have no target and are left out, the first being row "
    "{row}.",
    "incomplete_rows": "{count} rows have a missing cell and are left out, the first being row "
    "{row}.",
    "rows_without_group": "{count} rows have no group and are left out, the first being row {row}.",
    "rows_without_time": "{count} rows have no time and are left out, the first being row {row}.",
    "filled_groups": "{count} blank group cells take the group above them, the first being in row "
    "{row}.",
    "found_group": "{column} puts the rows in {count} groups, so it is no feature and models are "
    "tested on new groups. If they will meet only these groups, give group=False.",
    "found_time": "The rows are in the order of {column}, so models are tested forward in time. "
    "If they will not predict later rows, give time=False.",
    "repeated_rows": "{count} rows repeat another, where chance explains about {expected}. "
    "Keep copies on one side of each split.",
    "chance_repeats": "{count} rows repeat another, which chance can explain.",
    "giveaway": "{column} alone predicts the target almost perfectly. "
    "Leave it out unless it is known before the target is.",
    "small_class": "The class {label} has only {count} examples, too few to be in every split.",
    "untested_rows": "{tested} of the {count} examples were tested.",
    "uneven_tests": "The test sets hold from {smallest} to {largest} examples, "
    "yet each counts the same in a mean over splits.",
}


class Finding(NamedTuple):
    """A code of `MESSAGES` and the values for its template."""

    code: str
    values: dict[str, Any]

    def __str__(self) -> str:
        return MESSAGES[self.code].format(**self.values)


def about_rows(code: str, rows: Any) -> Iterator[Finding]:
    if len(rows):
        yield Finding(code, {"count": len(rows), "row": int(rows[0])})


def about_column(column: Column) -> Iterator[Finding]:
    if len(cells := column.unreadable):
        example = {"row": int(cells.index[0]), "value": cells.iloc[0]}
        yield Finding("unreadable_cells", {"column": column.name, "count": len(cells), **example})
    if merged := column.merged:
        example = {"value": merged[0][0], "label": merged[0][1]}
        yield Finding("merged_labels", {"column": column.name, "count": len(merged), **example})


def about_data(data: Dataset) -> Iterator[Finding]:
    repeats = count_repeats(data)
    if repeats.rows:
        code = "repeated_rows" if repeats.beyond_chance else "chance_repeats"
        yield Finding(code, {"count": repeats.rows, "expected": round(repeats.expected)})
    for name, feature in data.X.items():
        if _gives_away(feature, data):
            yield Finding("giveaway", {"column": name})
    if data.is_classification:
        for label, count in zip(data.classes, np.bincount(data.target).tolist(), strict=True):
            if count < SMALL_CLASS:
                yield Finding("small_class", {"label": str(label), "count": count})


def _gives_away(feature: pd.Series, data: Dataset) -> bool:
    """Whether examples that are neighbours in this feature nearly always agree on the target."""
    if len(data) < max(FEWEST_TO_JUDGE, 4 * len(data.classes)):
        return False
    shuffled = np.random.default_rng(0).permutation(len(data))  # the file may be sorted by target
    ranks = feature.factorize(sort=True)[0]
    order = shuffled[ranks[shuffled].argsort(kind="stable")]
    steps, same_value = np.diff(data.target[order]), np.diff(ranks[order]) == 0
    if same_value.mean() > 0.5 and _agree(steps[same_value], data, borders=0):
        return True
    return not is_string_dtype(feature) and _agree(steps, data, borders=len(data.classes) - 1)


def _agree(steps: Any, data: Dataset, borders: int) -> bool:
    """Compare the steps in the target between neighbours with those between random examples."""
    if not data.is_classification:
        return bool(np.mean(steps**2) < GIVEAWAY * 2 * data.target.var())
    by_chance = len(steps) * (1 - np.sum((np.bincount(data.target) / len(data)) ** 2))
    return bool(by_chance >= 5 and np.count_nonzero(steps) - borders <= GIVEAWAY * by_chance)
