"""The first step of reading: a file becomes named columns of text."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import IO, Any

import charset_normalizer
import numpy as np
import pandas as pd

from evalcore.errors import EvaluationError, require_whole
from evalcore.reading import arff, column_names, formats, limits, orange
from evalcore.reading.layout import Layout, joined
from evalcore.reading.separators import split_text, uneven_row
from evalcore.reading.values import label_key, tidy
from evalcore.reading.workbooks import Merge, Workbook, unmerged

Source = str | Path | bytes | IO[Any]
ENCODINGS = ("utf_8", "utf_16", "utf_32", "cp1252", "cp1258")  # any other must be named


@dataclass(frozen=True, eq=False)
class Table:
    """The examples as text, and the choices by which they were read."""

    cells: pd.DataFrame  # indexed by the file's row numbers, from 1
    name: str = "data"
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # None for workbooks and ARFF
    header: int = 0  # the number of the row of names; 0 if there is none
    skipped: tuple[int, ...] = ()  # rows of titles, units, notes and totals
    nominal: tuple[str, ...] = ()  # columns that the file declares to be categories
    target: str | None = None  # the column to predict, where the file itself names one
    ignored: tuple[str, ...] = ()  # columns that the file declares to be no features
    excluded: tuple[int, ...] = ()  # examples that were left out by hand


def read_table(
    source: Source,
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    encoding: str | None = None,
    exclude_rows: Iterable[int] = (),
) -> Table:
    r"""Read a `Path`, bytes, a file object or pasted text. A string never opens a file here.

    Whatever is left as None is worked out. `header` is a row number, or 0 for no names.
    `exclude_rows` are row numbers too: those that a spreadsheet or an editor shows.

    >>> table = read_table("Marks\n\nhours;grade\n1,5;B\n4;A")
    >>> table.separator, table.header, table.cells.index.tolist()
    (';', 3, [4, 5])
    """
    if header is not None:
        require_whole("header", header, 0)
    excluded = list(exclude_rows)
    content, name = _content(source)
    if isinstance(content, bytes) and formats.is_workbook(content):
        book = Workbook(content)
        taken = book.main_sheet() if sheet is None else book.sheet(sheet)
        raw = Table(taken.cells, name, book.names, taken.name)
        return _arranged(raw, header, excluded, taken.merges)
    text, encoding = (content, None) if isinstance(content, str) else _decoded(content, encoding)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if not text.strip():
        raise limits.empty_file()
    if arff.START.search(text):
        attributes, cells = arff.read_arff(text)
        return _from_arff(Table(cells, name, encoding=encoding), attributes, excluded)
    formats.require_rows(text)
    grid, separator = split_text(text, separator)
    raw = Table(grid, name, encoding=encoding, separator=separator)
    return _arranged(raw, header, excluded, merges=[])


def sheet_names(source: Source) -> tuple[str, ...]:
    """The sheets to offer when `read_table` has refused; none if it is no workbook that opens."""
    with suppress(EvaluationError):
        content, _ = _content(source)
        if isinstance(content, bytes) and formats.is_workbook(content):
            return Workbook(content).names
    return ()


def _content(source: Source) -> tuple[str | bytes, str]:
    if isinstance(source, Path):
        try:
            with source.expanduser().open("rb") as file:
                return _content(file)
        except OSError:
            raise EvaluationError(
                "no_file", "The file {path} cannot be opened. Check its name.", path=str(source)
            ) from None
    if isinstance(source, str | bytes):
        content = source
    else:
        if source.seekable():
            source.seek(0)
        content = source.read(limits.MOST_BYTES + 1)
    if not content:
        raise limits.empty_file()
    if len(content) > limits.MOST_BYTES:
        raise EvaluationError(
            "file_too_large",
            "The file is larger than {megabytes} MB. Remove some rows or columns.",
            megabytes=limits.MOST_BYTES // limits.MEGABYTE,
        )
    return content, Path(str(getattr(source, "name", "data"))).name


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    formats.require_text(content)
    allowed = [encoding] if encoding else list(ENCODINGS)
    # Vietnamese is so rich in accents that it can pass for noise, and its UTF-8 for a code page.
    matches = charset_normalizer.from_bytes(content, cp_isolation=allowed, threshold=inf)
    best = max(matches, key=lambda match: match.multi_byte_usage, default=None)
    if best is None:
        raise limits.not_a_table()
    return str(best), best.encoding


def _from_arff(raw: Table, attributes: list[arff.Attribute], excluded: list[int]) -> Table:
    table = _without(raw, excluded, last_row=max(raw.cells.index, default=0))
    kinds = dict(zip(_names(a.name for a in attributes), (a.kind for a in attributes), strict=True))
    outcomes = [name for name, kind in kinds.items() if kind in ("nominal", "number")]
    called_so = [name for name in outcomes if column_names.is_called(name, column_names.TARGET)]
    return replace(
        table,
        cells=table.cells.set_axis(list(kinds), axis="columns"),
        nominal=tuple(name for name, kind in kinds.items() if kind == "nominal"),
        target=next(reversed(called_so or outcomes), None),  # Weka's default is the last
    )


def _arranged(raw: Table, header: int | None, excluded: list[int], merges: list[Merge]) -> Table:
    """Find the names and the examples among all the cells of a file."""
    grid = raw.cells
    grid.index += 1
    for position in grid:  # in place, so that a large table is not held twice
        grid[position] = grid[position].fillna("").str.strip()
    filled = grid != ""
    grid = _keep_rows(grid, filled.any(axis="columns")).loc[:, filled.any()]
    if grid.empty:
        raise limits.empty_file()
    variables, declaring_rows = orange.read_header(grid) if header in (None, 1) else ([], 0)
    if variables:
        header, name_rows = 1, list(range(1, declaring_rows + 1))
        is_example = grid.index > declaring_rows
        names = pd.Series([variable.name for variable in variables], index=grid.columns)
    else:
        layout = Layout(grid)
        header = layout.header() if header is None else header
        name_rows = layout.name_rows(header)
        is_example = layout.examples(name_rows[-1])
        if merges:  # only now, or a merged title would pass for names
            alone = (grid != "").sum(axis="columns") == 1
            grid = unmerged(grid, merges)
            headings = alone & grid.eq(grid.iloc[:, 0], axis="index").all(axis="columns")
            is_example &= ~headings.to_numpy()
        names = joined(grid.reindex(name_rows, fill_value=""), spread=not merges)
    skipped = tuple(row for row in grid.index[~is_example].tolist() if row not in name_rows)
    table = replace(raw, cells=_keep_rows(grid, is_example), header=header, skipped=skipped)
    table = _without(table, excluded, last_row=int(grid.index[-1]))
    table = replace(table, cells=_named(table.cells, names, raw.separator))
    return _declared(table, variables)


def _without(table: Table, rows: list[int], last_row: int) -> Table:
    for row in rows:
        if row not in range(1, last_row + 1):
            raise EvaluationError(
                "no_such_row",
                "Row {row} cannot be left out. Give row numbers from 1 to {last}.",
                row=row,
                last=last_row,
            )
    listed = table.cells.index.isin(rows)
    cells = _keep_rows(table.cells, ~listed)
    _require_examples(cells)
    return replace(table, cells=cells, excluded=tuple(table.cells.index[listed].tolist()))


def _named(cells: pd.DataFrame, names: pd.Series, separator: str | None) -> pd.DataFrame:
    """The columns that have a name or a value, under their names."""
    used = (cells != "").any() | (names != "")
    cells, names = cells.loc[:, used], names[used]
    if len(names) < 2:
        raise limits.not_a_table()
    limits.require_size(*cells.shape)
    if separator:
        _require_even(cells, names, separator)
    if separator == " " and names.iloc[-1] == "":  # R gives its row names no name
        names = names.shift(fill_value="")
    return cells.set_axis(_names(names), axis="columns")


def _declared(table: Table, variables: list[orange.Variable]) -> Table:
    by_name = {tidy(variable.name): variable for variable in variables}
    declared = {name: by_name[name] for name in table.cells.columns if name in by_name}
    target = next((name for name, variable in declared.items() if variable.role == "c"), None)
    return replace(
        table,
        nominal=tuple(name for name, variable in declared.items() if variable.nominal),
        target=target,
        ignored=tuple(n for n, variable in declared.items() if variable.role and n != target),
    )


def _keep_rows(grid: pd.DataFrame, wanted: Any) -> pd.DataFrame:
    """An unbroken run of rows, as is usual, needs no copy."""
    rows = np.flatnonzero(wanted)
    unbroken = len(rows) and rows[-1] - rows[0] < len(rows)
    return grid.iloc[rows[0] : rows[-1] + 1] if unbroken else grid.take(rows)


def _require_examples(cells: pd.DataFrame) -> None:
    if len(cells) < 2:
        raise EvaluationError(
            "no_examples",
            "The table has {count} rows of data. Add at least two below the column names.",
            count=len(cells),
        )


def _require_even(cells: pd.DataFrame, names: pd.Series, separator: str) -> None:
    """Refuse a row whose cells have slid sideways."""
    reaches_end = cells.iloc[:, -1] != ""
    if names.iloc[-1] == "" and reaches_end.mean() <= 0.25:
        raise uneven_row(int(reaches_end.idxmax()))
    if separator in (" ", "  ") and not reaches_end.all():  # blanks cannot mark an empty cell
        raise uneven_row(int(reaches_end.idxmin()))


def _names(row: Iterable[str]) -> list[str]:
    """One distinct name per column."""
    names: dict[str, str] = {}
    for position, cell in enumerate(row, 1):
        name = base = tidy(cell) or f"Column {position}"
        copy = 1
        while label_key(name) in names:
            copy += 1
            name = f"{base} ({copy})"
        names[label_key(name)] = name
    return list(names.values())
