"""Cut text into cells."""

import csv
import io
import re
from itertools import islice
from statistics import fmean, mode

import pandas as pd

from evalcore.errors import EvaluationError, require_choice
from evalcore.reading.limits import MOST_CELLS, MOST_ROWS, not_a_table, require_size, too_many_rows

# On a tie the first wins. " " is any run of blanks; "  " is two or more, so labels may hold one.
SEPARATORS = ("\t", ";", "|", ",", " ", "  ")
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 100_000
CELLS_AT_A_TIME = 500_000
NUMBER = re.compile(
    r"[-+]?[$€£]?(\d+|\d{1,3}([.,]\d{3})+)([.,]\d+)?( ?[^\d\s,;|]+2?)?"
)  # or 3,2 tỷ


def split_text(text: str, separator: str | None) -> tuple[pd.DataFrame, str]:
    """The cells of every line, and the separator: the given one or the one that fits best."""
    if separator is None:
        separator = max(SEPARATORS, key=lambda candidate: _fit(text, candidate))
        if not _fit(text, separator):
            raise not_a_table()
    require_choice("separator", separator, SEPARATORS)
    widths = [len(row) for row in _sample(text, separator)] or [1]
    require_size(0, mode(widths) - 1)  # a separator may end each line
    width = max(widths) + 1
    most_lines = min(3 * MOST_ROWS, MOST_CELLS // width)  # empty lines count here
    text, delimiter = _delimited(text.rstrip(f"\n {separator}"), separator)
    try:
        pieces = pd.read_csv(
            io.BytesIO(text.encode(errors="replace")),  # StringIO takes four bytes a character
            sep=delimiter,
            names=range(width),
            index_col=False,
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            nrows=most_lines,
            chunksize=CELLS_AT_A_TIME // width,
        )
        cells = pd.concat(pieces)
    except pd.errors.ParserError as error:
        raise _explained(str(error)) from None
    if len(cells) == most_lines:
        raise too_many_rows()
    return cells, separator


def uneven_row(row: int) -> EvaluationError:
    return EvaluationError(
        "uneven_row",
        "Row {row} has a different number of cells from the others. Put quotes around a value "
        "that holds the separator, or choose another separator.",
        row=row,
    )


def _delimited(text: str, separator: str) -> tuple[str, str]:
    """The text with one character between cells, and that character."""
    if separator not in (" ", "  "):
        return text, separator
    text = "\n".join(line.strip() for line in text.split("\n"))
    if separator == " ":
        return text.replace("\t", " "), " "
    return re.sub(r"[ \t]{2,}", "\t", text), "\t"


def _sample(text: str, separator: str) -> list[list[str]]:
    head, delimiter = _delimited(text[:SAMPLE_CHARACTERS], separator)
    rows = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
    return list(islice((row for row in rows if "".join(row).strip()), SAMPLE_LINES))


def _fit(text: str, separator: str) -> float:
    """High when lines have equally many cells and no cell looks like several; 0 if hopeless."""
    rows = _sample(text, separator)
    widths = [len(row) for row in rows if len(row) > 1]
    if not widths:
        return 0
    width = mode(reversed(widths))
    even = widths.count(width) / len(rows)
    several = re.compile(r"\d {2,}\d" if separator == "\t" else r"[,;|\t]|\d +\d+\.")
    cells = [cell.strip() for row in rows[-20:] for cell in row]
    single = fmean(not several.search(cell) or bool(NUMBER.fullmatch(cell)) for cell in cells)
    enough = 0.6 if separator in (" ", "  ") else 0.3  # any prose has spaces
    return even + single if even >= enough else 0


def _explained(problem: str) -> EvaluationError:
    if found := re.search(r"fields in line (\d+)", problem):
        return uneven_row(int(found[1]))
    if found := re.search(r"string starting at row (\d+)", problem):
        return EvaluationError(
            "open_quote",
            "A quotation mark in row {row} is never closed. Close it or remove it.",
            row=int(found[1]) + 1,
        )
    return not_a_table()
