"""The first step of reading: a file becomes named columns of text."""

from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import IO, Any

import charset_normalizer
import numpy as np
import pandas as pd

from evalcore.errors import EvaluationError, require_whole
from evalcore.reading import formats, limits
from evalcore.reading.layout import Layout
from evalcore.reading.separators import split_text, uneven_row
from evalcore.reading.values import label_key, tidy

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


def read_table(
    source: Source,
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    encoding: str | None = None,
) -> Table:
    r"""Read a `Path`, bytes, a file object or pasted text. A string never opens a file here.

    Whatever is left as None is worked out. `header` is a row number, or 0 for no names.

    >>> table = read_table("Marks\n\nhours;grade\n1,5;B\n4;A")
    >>> table.separator, table.header, table.cells.index.tolist()
    (';', 3, [4, 5])
    """
    if header is not None:
        require_whole("header", header, 0)
    content, name = _content(source)
    if isinstance(content, bytes) and content.startswith((formats.ZIP, formats.OLD_EXCEL)):
        grid, sheet, sheets = formats.read_workbook(content, sheet)
        return _arranged(Table(grid, name, sheets, sheet), header)
    text, encoding = (content, None) if isinstance(content, str) else _decoded(content, encoding)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if not text.strip():
        raise limits.empty_file()
    if formats.ARFF_START.search(text):
        grid, nominal = formats.read_arff(text)
        names = _names(grid.iloc[0])
        cells = grid.iloc[1:].set_axis(names, axis="columns").rename(index=lambda line: line + 1)
        _require_examples(cells)
        return Table(cells, name, encoding=encoding, nominal=tuple(names[i] for i in nominal))
    grid, separator = split_text(text, separator)
    return _arranged(Table(grid, name, encoding=encoding, separator=separator), header)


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
    if len(content) > limits.MOST_BYTES:
        raise EvaluationError(
            "file_too_large",
            "The file is larger than {megabytes} MB. Remove some rows or columns.",
            megabytes=limits.MOST_BYTES // limits.MEGABYTE,
        )
    return content, Path(str(getattr(source, "name", "data"))).name


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    allowed = [encoding] if encoding else list(ENCODINGS)
    # Vietnamese is so rich in accents that it can pass for noise, and its UTF-8 for a code page.
    matches = charset_normalizer.from_bytes(content, cp_isolation=allowed, threshold=inf)
    best = max(matches, key=lambda match: match.multi_byte_usage, default=None)
    if best is None:
        raise limits.not_a_table()
    return str(best), best.encoding


def _arranged(raw: Table, header: int | None) -> Table:
    """Find the names and the examples among all the cells of a file."""
    grid = raw.cells
    grid.index += 1
    for position in grid:  # in place, so that a large table is not held twice
        grid[position] = grid[position].fillna("").str.strip()
    filled = grid != ""
    grid = _keep_rows(grid, filled.any(axis="columns")).loc[:, filled.any()]
    if grid.empty:
        raise limits.empty_file()
    layout = Layout(grid)
    header = layout.header() if header is None else header
    is_example = layout.examples(header)
    names = grid.reindex([header], fill_value="").iloc[0]
    skipped = tuple(row for row in grid.index[~is_example].tolist() if row != header)
    cells = _keep_rows(grid, is_example)
    _require_examples(cells)
    used = (cells != "").any() | (names != "")
    cells, names = cells.loc[:, used], names[used]
    if len(names) < 2:
        raise limits.not_a_table()
    limits.require_size(*cells.shape)
    if raw.separator:
        _require_even(cells, names, raw.separator)
    if raw.separator == " " and names.iloc[-1] == "":  # R gives its row names no name
        names = names.shift(fill_value="")
    cells = cells.set_axis(_names(names), axis="columns")
    return replace(raw, cells=cells, header=header, skipped=skipped)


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


def _names(row: pd.Series) -> list[str]:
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
