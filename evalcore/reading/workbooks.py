"""A workbook's sheets as cells of text, and which of them holds the table."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from evalcore.errors import EvaluationError, require_choice
from evalcore.reading import limits
from evalcore.reading.formats import ZIP, as_text
from evalcore.reading.layout import MOST_TITLE_ROWS
from evalcore.reading.values import PLAIN, label_key

Merge = tuple[tuple[int, int], tuple[int, int]]  # first and last cell, as (row, column) from 0
FILLED_CELL = rb' r="%s"[^>]*(?<!/)>'
# The record that follows a sheet's settings: its first and last row, then column.
XLS_DIMENSIONS = re.compile(rb"\0\x02\x0e\0..\0\0(..\0|\0\0\x01)\0.\0(.\0|\0\x01)\0\0", re.S)
ENOUGH_NUMBERS = 20  # a column with so many different ones is data


class Sheet(NamedTuple):
    name: str
    cells: pd.DataFrame  # the rows that hold something, labelled by row and column from 0
    merges: list[Merge]


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.size = len(content)
        self.archive: zipfile.ZipFile | None = None
        with _refusing_damage():
            if content.startswith(ZIP):
                self.archive = zipfile.ZipFile(io.BytesIO(content))
                self.size = sum(part.file_size for part in self.archive.infolist())
            if self.size > limits.MOST_UNPACKED_BYTES:
                raise limits.unpacks_too_far()
            if not self.archive:
                _require_compact_xls(content)
            self.book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [s for s in self.book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.names = tuple(sheet.name for sheet in sheets)
        self.visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]

    def sheet(self, name: str) -> Sheet:
        require_choice("sheet", name, self.names)
        with _refusing_damage(), warnings.catch_warnings():
            # Only the newest versions take the argument whose absence they warn of.
            warnings.simplefilter("ignore", DeprecationWarning)
            if xml := self._xml(name):  # calamine loads a full rectangle, so look before it does
                _require_compact(name, *_extent(xml), size=len(xml))
            del xml
            sheet = self.book.get_sheet_by_name(name)
        if sheet.start is None or sheet.end is None:
            return Sheet(name, pd.DataFrame(), [])
        _require_compact(name, sheet.end[0] + 1, sheet.end[1] + 1, self.size)
        rows = {i: row for i, row in enumerate(sheet.iter_rows()) if row.count("") < len(row)}
        columns = enumerate(zip(*rows.values(), strict=True))
        texts = {j: pd.array(list(map(as_text, column)), dtype=str) for j, column in columns}
        cells = pd.DataFrame(texts, index=list(rows))
        cells.columns += sheet.end[1] + 1 - cells.shape[1]
        return Sheet(name, cells, sheet.merged_cell_ranges or [])

    def main_sheet(self) -> Sheet:
        """The first visible sheet that is no cover, summary or dictionary of another."""
        sheets = []
        for name in self.visible:
            sheets.append(self.sheet(name))
            if len(sheets[-1].cells) > limits.MOST_COLUMNS and sheets[-1].cells.shape[1] > 1:
                break  # too long for any of those, so the sheets after it need not be read
        if not sheets:
            raise limits.empty_file()
        if len(sheets) == 1:
            return sheets[0]
        names = [_top_rows(sheet.cells) for sheet in sheets]
        described = [row for rows in names for row in rows]
        sheets = [s for s in sheets if not _lists_any(s.cells, described)] or sheets
        largest = max(_table_size(sheet.cells) for sheet in sheets)
        return next(s for s in sheets if 2 * _table_size(s.cells) >= largest or _is_data(s.cells))

    def _xml(self, name: str) -> bytes:
        """What an .xlsx file stores for a sheet; nothing for an .xls file."""
        if not self.archive:
            return b""
        sheets = ElementTree.fromstring(self.archive.read("xl/workbook.xml")).iterfind(
            ".//{*}sheet"
        )
        attributes = next(sheet.attrib for sheet in sheets if sheet.get("name") == name)
        link = next(value for key, value in attributes.items() if key.endswith("}id"))
        links = ElementTree.fromstring(self.archive.read("xl/_rels/workbook.xml.rels"))
        path = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        return self.archive.read("xl/" + path.removeprefix("/").removeprefix("xl/"))


def unmerged(cells: pd.DataFrame, merges: list[Merge]) -> pd.DataFrame:
    """Each merged cell's value in all the cells that it covers. Rows count from 1 here."""
    if not merges:
        return cells
    corners = np.array(merges)
    rows = cells.index.searchsorted(corners[:, :, 0].ravel() + np.tile([1, 2], len(merges)))
    columns = cells.columns.searchsorted(corners[:, :, 1].ravel() + np.tile([0, 1], len(merges)))
    texts = cells.to_numpy(dtype=object, copy=True)
    for (top, bottom), (left, right) in zip(
        rows.reshape(-1, 2), columns.reshape(-1, 2), strict=True
    ):
        if top < bottom and left < right:
            texts[top:bottom, left:right] = texts[top, left]
    return pd.DataFrame(texts, index=cells.index, columns=cells.columns, dtype=str)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    damage = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError)
    try:
        yield
    except (*damage, KeyError, StopIteration, RuntimeError):
        raise limits.not_a_table() from None


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and the last column that hold a value, from 1."""
    rows = set(re.findall(FILLED_CELL % rb"[A-Z]+(\d+)", xml))
    columns = set(re.findall(FILLED_CELL % rb"([A-Z]+)\d+", xml))
    return max(map(int, rows), default=0), max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def _require_compact(name: str, height: int, width: int, size: int) -> None:
    """Refuse a sheet whose rectangle is out of proportion to its `size` in bytes."""
    if height * width > limits.most_cells(size):
        raise EvaluationError(
            "stray_cell",
            "Sheet {sheet} reaches row {row} and column {column}, but is nearly empty. "
            "Delete the cells that lie far from the table, or copy the table into a new file.",
            sheet=name,
            row=height,
            column=width,
        )
    if height * width > limits.MOST_CELLS:
        raise limits.unpacks_too_far()


def _require_compact_xls(content: bytes) -> None:
    """An .xls file loads all its sheets on opening. Their stated sizes count blank cells too."""
    for number, sizes in enumerate(XLS_DIMENSIONS.findall(content), 1):
        height, width = (int.from_bytes(size, "little") for size in sizes)
        _require_compact(str(number), height, width, size=10 * len(content))


def _table_size(cells: pd.DataFrame) -> int:
    """The filled cells in rows that have several."""
    filled = (cells != "").sum(axis="columns")
    return int(filled[filled > 1].sum())


def _is_data(cells: pd.DataFrame) -> bool:
    numbers = (column[column.str.fullmatch(PLAIN)].nunique() for _, column in cells.items())
    return _table_size(cells) > 2 * ENOUGH_NUMBERS and max(numbers) >= ENOUGH_NUMBERS


def _top_rows(cells: pd.DataFrame) -> list[set[str]]:
    """The words of each row that could hold the names."""
    return [_words(row) for row in cells.head(MOST_TITLE_ROWS).to_numpy().tolist()]


def _lists_any(cells: pd.DataFrame, rows: list[set[str]]) -> bool:
    """Whether a column says, once each, what a row elsewhere says: it lists column names."""
    if len(cells) > limits.MOST_COLUMNS + MOST_TITLE_ROWS:
        return False
    for _, column in cells.items():
        entries = [text for text in column.tolist() if text]
        words = _words(entries)
        if any(len(words & row) > max(1, len(row) / 2, len(entries) / 3) for row in rows):
            return True
    return False


def _words(texts: list[str]) -> set[str]:
    return {label_key(text) for text in texts if text and not re.fullmatch(PLAIN, text)}
