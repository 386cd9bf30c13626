"""What was understood of a table, and the `Dataset` that follows."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError
from evalcore.reading.columns import Column
from evalcore.reading.findings import Finding, about_column, about_data, about_rows
from evalcore.reading.table import Table

MOST_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Reading:
    """What was understood. It exists even when `dataset` cannot, so that it can be corrected."""

    table: Table
    columns: dict[str, Column]
    target: str
    task: str
    group: str | None = None
    time: str | None = None
    drop_incomplete: bool = False
    positive: Any = None
    target_is_guess: bool = False  # neither the caller nor the file named it
    likely_group: str | None = None  # what was detected, whatever `group` was then set to
    likely_time: str | None = None
    fill_target: str | None = None

    @property
    def features(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.left_out is None]

    @cached_property
    def values(self) -> pd.DataFrame:
        """Every column as it was read, indexed by the file's row numbers."""
        values = {name: column.values for name, column in self.columns.items()}
        return pd.DataFrame(values, copy=False)

    @cached_property
    def left_out_rows(self) -> dict[str, pd.Index]:
        """The file's rows that are no examples, each under the first finding that applies."""
        complete = self.features if self.drop_incomplete else []
        needs = {
            "rows_without_target": [self.target],
            "rows_without_group": [self.group] if self.group else [],
            "rows_without_time": [self.time] if self.time else [],
            "incomplete_rows": complete,
        }
        rows, left = {}, self.values.index
        for code, names in needs.items():
            lacking = self.values[names].isna().any(axis="columns")
            rows[code] = left.intersection(lacking.index[lacking])
            left = left.difference(rows[code])
        return rows

    @cached_property
    def dataset(self) -> Dataset:
        """Raises `EvaluationError` while a choice is open or the choices leave nothing to learn."""
        for column in self._in_use:
            _require_settled(column)
        self._require_usable_fill()
        self._require_features()
        dropped = [row for rows in self.left_out_rows.values() for row in rows]
        kept = self.values.drop(index=dropped) if dropped else self.values
        if not self.features or len(kept) < 2:
            raise EvaluationError(
                "nothing_left",
                "{rows} rows and {features} features are left. "
                "Use more columns, keep incomplete rows, or choose another target.",
                rows=len(kept),
                features=len(self.features),
            )
        if self.time and self.columns[self.time].kind == "category":
            raise EvaluationError(
                "time_without_order",
                "The column {column} holds labels, which have no order in time. "
                "Choose a column of dates or numbers.",
                column=self.time,
            )
        y = _target_values(kept[self.target], self.task)
        return replace(
            Dataset.from_arrays(kept[self.features], y, self.task, self.positive),
            name=self.table.name,
            rows=kept.index.to_numpy(),
            groups=kept[self.group].to_numpy() if self.group else None,
            times=kept[self.time].to_numpy() if self.time else None,
        )

    @cached_property
    def findings(self) -> list[Finding]:
        """Those about repeats, giveaways and small classes appear once there is a `dataset`."""
        found = [*about_rows("skipped_rows", self.table.skipped)]
        found += about_rows("excluded_rows", self.table.excluded)
        last = list(self.columns.values())[-1]
        if last.left_out == "constant":
            found.append(Finding("constant_last", {"column": last.name, "target": self.target}))
        for column in self._in_use:
            found += about_column(column)
        if self.group and self.group == self.likely_group:
            count = self.columns[self.group].distinct
            found.append(Finding("found_group", {"column": self.group, "count": count}))
        if self.time and self.time == self.likely_time:
            found.append(Finding("found_time", {"column": self.time}))
        if self.group:
            filled = (self.table.cells[self.group] == "") & self.values[self.group].notna()
            found += about_rows("filled_groups", filled.index[filled])
        for code, rows in self.left_out_rows.items():
            found += about_rows(code, rows)
        with suppress(EvaluationError):
            found += about_data(self.dataset)
        return found

    @property
    def _in_use(self) -> list[Column]:
        roles = (None, "target", "group", "time")
        return [column for column in self.columns.values() if column.left_out in roles]

    def _require_usable_fill(self) -> None:
        if self.fill_target is not None and self.columns[self.target].missing:
            raise EvaluationError(
                "unusable_fill",
                "{value} cannot fill the gaps in {column}. "
                "Give a value like the others in that column, or none.",
                value=self.fill_target,
                column=self.target,
            )

    def _require_features(self) -> None:
        """Name the cause, where a column that looks like a feature is none."""
        if any(column.left_out in (None, "chosen") for column in self.columns.values()):
            return
        for name, column in self.columns.items():
            if column.left_out == "free_text":
                raise EvaluationError(
                    "only_free_text",
                    "The only column to learn from, {column}, is free text, and these models need "
                    "numbers or categories. Add such columns, for example counts of words.",
                    column=name,
                )
        if self.group:
            raise EvaluationError(
                "only_group",
                "The only column to learn from, {column}, says which rows belong together. "
                "Add features, or use no group (group=False).",
                column=self.group,
            )


def _target_values(y: pd.Series, task: str) -> pd.Series:
    if task != "classification":
        return y
    if y.nunique() > MOST_CLASSES:
        raise EvaluationError(
            "too_many_classes",
            "The target {column} has {count} different values, and the limit is {most} classes. "
            "Use regression or choose another target.",
            column=str(y.name),
            count=int(y.nunique()),
            most=MOST_CLASSES,
        )
    if y.dtype.kind == "M":
        return y.astype(str)
    whole = y.dtype.kind == "f" and ((y % 1 == 0) & (y.abs() < 2**53)).all()
    return y.astype(int) if whole else y


def _require_settled(column: Column) -> None:
    if column.ambiguous and column.kind == "number":
        raise EvaluationError(
            "ambiguous_decimal",
            "In column {column}, {value} could hold a decimal mark or a thousands mark. "
            "Choose the decimal mark (decimal).",
            column=column.name,
            value=column.ambiguous,
        )
    if column.other_unit:
        raise EvaluationError(
            "mixed_units",
            "Column {column} is mostly in {unit}, and {value} cannot be converted to that. "
            "Write the column in one unit, make it a category, or leave it out.",
            column=column.name,
            unit=column.unit,
            value=column.other_unit,
        )
    if column.open_year:
        raise EvaluationError(
            "ambiguous_year",
            "In column {column}, {value} could start or end with the year. "
            "Choose what comes first: the year (year_first), or the day or the month (day_first).",
            column=column.name,
            value=column.ambiguous,
        )
    if column.ambiguous:
        raise EvaluationError(
            "ambiguous_date",
            "In column {column}, {value} could start with the day or the month. "
            "Choose which comes first (day_first).",
            column=column.name,
            value=column.ambiguous,
        )
