"""What kind of file this is, and how a stored value is written as a cell's text."""

import io
import re
import zipfile

from evalcore.errors import EvaluationError
from evalcore.reading.limits import not_a_table

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# These load as a full rectangle before their size is known, so a tiny file can take gigabytes.
OTHER_WORKBOOKS = {"content.xml": "OpenDocument (.ods)", "xl/workbook.bin": "Excel Binary (.xlsb)"}
ARCHIVES = {
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9]1AY",
    "xz": rb"\xfd7zXZ",
    "7z": rb"7z\xbc\xaf",
    "RAR": rb"Rar!\x1a",
}
OTHER_TABLES = {"Parquet": rb"PAR1[\x00-\x1f]", "Feather": rb"ARROW1\0", "SPSS": rb"\$FL[23]@"}
JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[]["{])')
DOCUMENT = re.compile(r"\s*(<!doctype|<html|<\?xml|<table|%PDF|\{\\rtf)", re.I)


def is_workbook(content: bytes) -> bool:
    """Whether it is .xlsx or .xls. Other workbooks are refused by name."""
    if not content.startswith(ZIP):
        return content.startswith(OLD_EXCEL)
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).namelist()
    except zipfile.BadZipFile:
        raise not_a_table() from None
    for part, name in OTHER_WORKBOOKS.items():
        if part in parts:
            raise _other_format(name)
    return "xl/workbook.xml" in parts


def require_text(content: bytes) -> None:
    """Refuse, by name, the binary formats in which tables often come."""
    for name, signature in ARCHIVES.items():
        if re.match(signature, content):
            raise EvaluationError(
                "packed_file",
                "This is a {format} archive. Unpack it and give the table that is inside.",
                format=name,
            )
    for name, signature in OTHER_TABLES.items():
        if re.match(signature, content):
            raise _other_format(name)


def require_rows(text: str) -> None:
    """Refuse text that is not written as a row per line."""
    if JSON.match(text):
        raise _other_format("JSON")
    if DOCUMENT.match(text):
        raise not_a_table()


def as_text(value: object) -> str:
    if isinstance(value, float):
        # A stored 1.234 is no thousand, and a fourth decimal says so.
        text = str(int(value)) if value.is_integer() else repr(value)
        return text + "0" if text[-4:-3] == "." and text[-3:].isdigit() else text
    return str(value).removesuffix(" 00:00:00")


def _other_format(name: str) -> EvaluationError:
    return EvaluationError(
        "other_format",
        "{format} files are not read here. Save the table as CSV or Excel (.xlsx).",
        format=name,
    )
