"""The second step of reading: what a table's columns mean, and the `Dataset` that follows."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from evalcore.data.dataset import TASKS, Dataset
from evalcore.data.targets import guess_task
from evalcore.errors import EvaluationError, require_choice
from evalcore.reading.columns import KINDS, Column, Texts
from evalcore.reading.findings import Finding, about_column, about_data, about_rows
from evalcore.reading.table import Source, Table, read_table
from evalcore.reading.values import MISSING, is_missing, label_key
from evalcore.reading.verdicts import judged, may_be_measured

Name = str | int  # a column's name, or its position from 0
MOST_CLASSES = 100
TARGET_NAMES = ("target", "class", "label", "nhãn")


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

    @property
    def features(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.left_out is None]

    @cached_property
    def values(self) -> pd.DataFrame:
        """Every column as it was read, indexed by the file's row numbers."""
        values = {name: column.values for name, column in self.columns.items()}
        return pd.DataFrame(values, copy=False)

    @cached_property
    def rows_without_target(self) -> pd.Index:
        return self.values.index[self.values[self.target].isna()]

    @cached_property
    def dropped_rows(self) -> pd.Index:
        """The rows with a target that `drop_incomplete` leaves out."""
        needed = self.values[[column.name for column in self._in_use if self.drop_incomplete]]
        return needed.index[needed.isna().any(axis="columns")].difference(self.rows_without_target)

    @cached_property
    def dataset(self) -> Dataset:
        """Raises `EvaluationError` while a choice is open or the choices leave nothing to learn."""
        for column in self._in_use:
            _require_settled(column)
        dropped = self.rows_without_target.union(self.dropped_rows)
        kept = self.values.drop(index=dropped) if len(dropped) else self.values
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
        last = list(self.columns.values())[-1]
        if last.left_out == "constant":
            found.append(Finding("constant_last", {"column": last.name, "target": self.target}))
        for column in self._in_use:
            found += about_column(column)
        found += about_rows("rows_without_target", self.rows_without_target)
        found += about_rows("incomplete_rows", self.dropped_rows)
        for name, column in self.columns.items():
            repeats = column.distinct < 0.9 * column.values.count()
            if column.left_out == "identifier" and repeats and not self.group:
                found.append(Finding("possible_group", {"column": name}))
        with suppress(EvaluationError):
            found += about_data(self.dataset)
        return found

    @property
    def _in_use(self) -> list[Column]:
        roles = (None, "target", "group", "time")
        return [column for column in self.columns.values() if column.left_out in roles]


def understand(
    table: Table,
    target: Name | None = None,
    task: str | None = None,
    *,
    kinds: Mapping[Any, str] | None = None,
    use: Mapping[Any, bool] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Iterable[str] = MISSING,
    drop_incomplete: bool = False,
    fill_target: str | None = None,
    group: Name | None = None,
    time: Name | None = None,
    positive: Any = None,
) -> Reading:
    """Work out whatever is not given. docs/own-data.md describes each choice."""
    markers = tuple(missing)
    texts = {str(name): Texts(cells, markers) for name, cells in table.cells.items()}
    chosen_kinds = dict.fromkeys(table.nominal, "category") | _by_name(table, kinds)
    group, time, target = (None if n is None else _named(table, n) for n in (group, time, target))
    if target and task == "regression" and texts[target].has_numbers:
        chosen_kinds[target] = "number"
    kind_of = {name: chosen_kinds.get(name) or texts[name].kind for name in texts}
    conventions = _conventions(table, texts, kind_of, decimal, day_first)
    columns = {n: judged(texts[n].column(kind, conventions[kind])) for n, kind in kind_of.items()}
    target = target or _likely_target(columns, taken=(group, time))
    if fill_target is not None:
        cells, kind = table.cells[target], kind_of[target]
        filled = Texts(cells.mask(is_missing(cells, markers), fill_target), ())
        columns[target] = filled.column(kind, conventions[kind])
    task = task or guess_task(columns[target].values)
    require_choice("task", task, TASKS)

    roles = {group: "group", time: "time", target: "target"}
    reasons = {name: roles.get(name, column.left_out) for name, column in columns.items()}
    if None not in reasons.values():  # a lone feature that runs 1, 2, 3 is a measurement
        reasons |= {n: None for n in columns if n not in roles and may_be_measured(columns[n])}
    for name, wanted in _by_name(table, use).items():
        if name != target:
            reasons[name] = None if wanted else reasons[name] or "chosen"
    columns = {name: replace(column, left_out=reasons[name]) for name, column in columns.items()}
    return Reading(table, columns, target, task, group, time, drop_incomplete, positive)


def read_dataset(
    source: Source,
    target: Name | None = None,
    task: str | None = None,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    encoding: str | None = None,
    **choices: Any,
) -> Dataset:
    r"""`read_table`, then `understand` with `choices`. Each finding is issued as a warning.

    A string of one line is a path; a longer one is the table itself.

    >>> read_dataset("No;Area;Price\n1;37,7;1.740.000\n2;51,3;2.877.000\n3;?;990.000").X
       Area
    0  37.7
    1  51.3
    2   NaN
    """
    if isinstance(source, str) and len(source.splitlines()) == 1 and not source.endswith("\n"):
        source = Path(source)
    table = read_table(source, sheet, separator, header, encoding)
    reading = understand(table, target, task, **choices)
    data = reading.dataset
    for finding in reading.findings:
        warnings.warn(str(finding), stacklevel=2)
    return data


def _named(table: Table, column: Name) -> str:
    names = list(table.cells.columns)
    if not isinstance(column, str) and -len(names) <= column < len(names):
        return names[column]
    name = {label_key(name): name for name in names}.get(label_key(str(column)), column)
    require_choice("column", name, names)
    return name


def _by_name(table: Table, choices: Mapping[Any, Any] | None) -> dict[str, Any]:
    return {_named(table, column): choice for column, choice in (choices or {}).items()}


def _conventions(
    table: Table,
    texts: dict[str, Texts],
    kind_of: dict[str, str],
    decimal: str | None,
    day_first: bool | None,
) -> dict[str, Any]:
    """Per kind, the user's choice, or else the convention on which the other columns agree."""
    for kind in kind_of.values():
        require_choice("column type", kind, KINDS)
    if decimal is not None:
        require_choice("decimal mark", decimal, ".,")
    conventions: dict[str, Any] = {"number": decimal, "date": day_first, "category": None}
    for kind in ("number", "date"):
        alike = [texts[name] for name in texts if kind_of[name] == kind]
        seen = set().union(*(column.evidence(kind) for column in alike))
        plain_csv = kind == "number" and table.separator == "," and not seen
        if plain_csv and not any(column.texts.str.contains(",").any() for column in alike):
            seen = {"."}
        if conventions[kind] is None and len(seen) == 1:
            conventions[kind] = seen.pop()
    return conventions


def _likely_target(columns: dict[str, Column], taken: tuple[str | None, ...]) -> str:
    """A column called so, or else the last that could be predicted from another."""
    varied = sum(column.left_out not in ("constant", "empty") for column in columns.values())

    def suitability(name: str) -> tuple[bool, bool, bool]:
        column, called_so = columns[name], name.casefold() in TARGET_NAMES
        single_class = column.left_out == "constant" and (called_so or varied < 2)
        usable = (column.left_out is None or single_class) and column.kind != "date"
        return name not in taken, usable, called_so

    return max(reversed(columns), key=suitability)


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
    if column.ambiguous:
        raise EvaluationError(
            "ambiguous_date",
            "In column {column}, {value} could start with the day or the month. "
            "Choose which comes first (day_first).",
            column=column.name,
            value=column.ambiguous,
        )
