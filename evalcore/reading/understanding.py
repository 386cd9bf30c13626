"""The second step of reading: what a table's columns mean."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from evalcore.data.dataset import TASKS, Dataset
from evalcore.data.targets import guess_task
from evalcore.errors import require_choice
from evalcore.reading import verdicts
from evalcore.reading.columns import KINDS, Column, Texts
from evalcore.reading.groups import find_groups, is_written_once
from evalcore.reading.interpretation import Reading
from evalcore.reading.table import Source, Table, read_table
from evalcore.reading.time_order import find_time
from evalcore.reading.values import MISSING, label_key

Name = str | int  # a column's name, or its position from 0


def understand(
    table: Table,
    target: Name | None = None,
    task: str | None = None,
    *,
    kinds: Mapping[Any, str] | None = None,
    use: Mapping[Any, bool] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
    missing: Iterable[str] = MISSING,
    drop_incomplete: bool = False,
    fill_target: str | None = None,
    group: Name | bool | None = None,
    time: Name | bool | None = None,
    positive: Any = None,
) -> Reading:
    """Work out whatever is not given. A column is given by its name or its position from 0.

    Args:
        table: What `read_table` gave.
        target: The column to predict.
        task: "classification" or "regression".
        kinds: "number", "category" or "date", by column.
        use: Whether a column is a feature, by column. The target and the group never are.
        decimal: The decimal mark, "." or ",", for numbers that could have either.
        day_first: Whether 01/02/2024 is in February.
        year_first: Whether 23-12-20 is in 2023. Giving only `day_first` says that it is not.
        missing: The texts that stand for a missing value.
        drop_incomplete: Leave out rows with a missing feature.
        fill_target: The target of rows that have none, written as in the file.
        group: The column that says who or what a row belongs to; False for none.
        time: The column by which the past must predict the future; False for none.
        positive: The positive class.
    """
    markers = tuple(missing)
    if year_first is None and day_first is not None:
        year_first = False
    texts = {str(name): Texts(cells, markers, year_first) for name, cells in table.cells.items()}
    chosen_kinds = dict.fromkeys(table.nominal, "category") | _by_name(table, kinds)
    target, named_group, named_time = (
        None if choice is None or isinstance(choice, bool) else _named(table, choice)
        for choice in (target, group, time)
    )
    if target and task == "regression" and texts[target].has_numbers:
        chosen_kinds[target] = "number"
    kind_of = {name: chosen_kinds.get(name) or texts[name].kind for name in texts}
    conventions = _conventions(table, texts, kind_of, decimal, day_first)
    columns = {
        name: verdicts.judged(texts[name].column(kind, conventions[kind]), table.cells[name])
        for name, kind in kind_of.items()
    }

    is_named = target is not None
    target = target or verdicts.likely_target(table, columns, taken={named_group, named_time})
    if fill_target is not None:
        columns[target] = _filled(columns[target], table.cells[target], fill_target, conventions)
    task = task or guess_task(columns[target].values)
    require_choice("task", task, TASKS)
    for name in columns.keys() - {target}:
        columns[name] = verdicts.judged_beside(columns[name], table.cells[name], columns[target])

    likely_time = find_time(columns[n] for n in columns if n not in (target, named_group))
    free = (columns[n] for n in columns if n not in (target, named_time, likely_time))
    owners = find_groups(free, table.cells, columns[target])
    likely_group = owners[0] if owners else None
    group = None if group is False else named_group or likely_group
    time = None if time is False else named_time or likely_time

    reasons = {name: column.left_out for name, column in columns.items()}
    if group:
        columns[group] = _as_group(texts[group].column("category", None))
        reasons |= dict.fromkeys(owners, "identifier")
    if time and (named_time or columns[time].kind == "date" or reasons[time]):
        reasons[time] = "time"  # a year that was detected remains a feature too
    roles = {name: role for name, role in ((group, "group"), (target, "target")) if name}
    reasons = _with_a_feature(reasons | roles, columns)
    for name, wanted in (dict.fromkeys(table.ignored, False) | _by_name(table, use)).items():
        if name not in roles:
            reasons[name] = (
                None if wanted else "time" if name == time else reasons[name] or "chosen"
            )
    return Reading(
        table=table,
        columns={name: replace(columns[name], left_out=reasons[name]) for name in columns},
        target=target,
        task=task,
        group=group,
        time=time,
        drop_incomplete=drop_incomplete,
        positive=positive,
        target_is_guess=not (is_named or verdicts.file_names_target(table, target)),
        likely_group=likely_group,
        likely_time=likely_time,
        fill_target=fill_target,
    )


def read_dataset(
    source: Source,
    target: Name | None = None,
    task: str | None = None,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    encoding: str | None = None,
    exclude_rows: Iterable[int] = (),
    **choices: Any,
) -> Dataset:
    r"""`read_table`, then `understand` with `choices`. Each finding is issued as a warning.

    Args:
        source: A path, bytes or a file object. A string of several lines is the table itself.
        target: The column to predict. If it has to be guessed, a warning names the guess.
        task: "classification" or "regression".
        sheet: As for `read_table`, like `separator`, `header`, `encoding` and `exclude_rows`.
        choices: The other arguments of `understand`, such as `group=False`.

    >>> read_dataset("No;Area;Price\n1;37,7;1.740.000\n2;51,3;2.877.000\n3;?;990.000", "Price").X
       Area
    0  37.7
    1  51.3
    2   NaN
    """
    if isinstance(source, str) and len(source.splitlines()) == 1 and not source.endswith("\n"):
        source = Path(source)
    table = read_table(source, sheet, separator, header, encoding, exclude_rows)
    reading = understand(table, target, task, **choices)
    data = reading.dataset
    if reading.target_is_guess:
        guess = f"The target is a guess: {reading.target}. Name the column to predict (target=)."
        warnings.warn(guess, stacklevel=2)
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


def _filled(target: Column, cells: pd.Series, value: str, conventions: dict[str, Any]) -> Column:
    texts = Texts(cells.mask(target.values.isna(), str(value)), ())
    filled = texts.column(target.kind, conventions[target.kind])
    return replace(filled, unreadable=target.unreadable)


def _as_group(labels: Column) -> Column:
    if is_written_once(labels.values):
        return replace(labels, values=labels.values.ffill())
    return labels


def _with_a_feature(
    reasons: dict[str, str | None], columns: dict[str, Column]
) -> dict[str, str | None]:
    """Where nothing else is left, the time is a feature too, or else a column that runs 1, 2, 3."""
    if None in reasons.values():
        return reasons
    times = [name for name in reasons if reasons[name] == "time"]
    counts = [
        n for n in reasons if reasons[n] == "row_number" and verdicts.may_be_measured(columns[n])
    ]
    return reasons | dict.fromkeys(times or counts)
