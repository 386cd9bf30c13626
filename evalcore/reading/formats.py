"""Workbooks and ARFF files as cells of text."""

import io
import re
import zipfile
import zlib
from typing import Any

import arff
import pandas as pd
from python_calamine import CalamineError

from evalcore.errors import EvaluationError, require_choice
from evalcore.reading import limits

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ARFF_START = re.compile(r"^[ \t]*@relation\s", re.I | re.M)
ARFF_TYPE = r"(?im)^([ \t]*@attribute[ \t]+(?:'[^'\n]*'|\"[^\"\n]*\"|[^\s'\"]+)[ \t]+){}\b.*$"
FILLED_CELL = rb'<c r="%s"[^>]*(?<!/)>'


def read_workbook(content: bytes, sheet: str | None) -> tuple[pd.DataFrame, str, tuple[str, ...]]:
    """The cells of `sheet` (or of the first with a table), its name, and every sheet's name."""
    try:
        if content.startswith(ZIP):
            _require_modest(zipfile.ZipFile(io.BytesIO(content)))
        with pd.ExcelFile(io.BytesIO(content), engine="calamine") as book:
            sheets = tuple(map(str, book.sheet_names))
            if sheet is not None:
                require_choice("sheet", sheet, sheets)
            for name in sheets if sheet is None else [sheet]:
                cells = pd.read_excel(book, name, header=None, dtype=object, na_filter=False)
                if len(cells) > 2 and cells.shape[1] > 1:
                    break
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise limits.not_a_table() from None
    return cells.map(_as_text).astype(str), name, sheets


def read_arff(text: str) -> tuple[pd.DataFrame, list[int]]:
    """Names and examples, indexed by line from 0, and the positions of the nominal attributes."""
    lines = [line.strip() for line in text.split("\n")]
    first = next((i for i, line in enumerate(lines) if line.lower().startswith("@data")), 0)
    used = [i for i in range(first, len(lines)) if lines[i] and not lines[i].startswith("%")]
    width = sum(line.lower().startswith("@attribute") for line in lines[:first])
    limits.require_size(len(used) - 1, width)
    if len(used) * width > limits.MOST_CELLS:  # sparse rows can stand for that many
        raise _unpacks_too_far()
    # liac-arff has no dates, truncates "integer" values, and wants a space after each keyword.
    text = re.sub(ARFF_TYPE.format("date"), r"\1string", "\n".join(lines))
    text = re.sub(ARFF_TYPE.format("integer"), r"\1numeric", text)
    try:
        content = arff.loads(re.sub(r"(?m)^(@\w+)\t", r"\1 ", text))
        names, types = zip(*content["attributes"], strict=True)
        cells = pd.DataFrame([names, *content["data"]], index=used, dtype=object)
    except (arff.ArffException, ValueError) as error:
        raise EvaluationError(
            "bad_arff",
            "The ARFF file does not match its own header at line {line}. Correct that line.",
            line=max(getattr(error, "line", 0), 0) or first + 1,
        ) from None
    nominal = [i for i, kind in enumerate(types) if isinstance(kind, list)]
    return cells.map(_as_text).astype(str), nominal


def _as_text(value: Any) -> str:
    if isinstance(value, float) and value == value:
        # A stored 1.234 is no thousand, and a fourth decimal says so.
        text = repr(value).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and text[-3:].isdigit() else text
    return "" if pd.isna(value) else str(value).removesuffix(" 00:00:00")


def _require_modest(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell costs as much as a huge table."""
    if sum(part.file_size for part in archive.infolist()) > limits.MOST_UNPACKED_BYTES:
        raise _unpacks_too_far()
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            xml = archive.read(name)
            rows = set(re.findall(FILLED_CELL % rb"[A-Z]+(\d+)", xml))
            columns = set(re.findall(FILLED_CELL % rb"([A-Z]+)\d+", xml))
            height = max(map(int, rows), default=0)
            if height * max(map(_column_number, columns), default=0) > limits.MOST_CELLS:
                raise _unpacks_too_far()


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def _unpacks_too_far() -> EvaluationError:
    return EvaluationError(
        "unpacks_too_far",
        "The file unpacks to more than {megabytes} MB or {cells} million cells. "
        "Copy the table alone into a new file.",
        megabytes=limits.MOST_UNPACKED_BYTES // limits.MEGABYTE,
        cells=limits.MOST_CELLS // 10**6,
    )
