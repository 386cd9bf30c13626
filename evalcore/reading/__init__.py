"""From a user's file to a `Dataset`: `read_table`, then `understand`, or `read_dataset` at once."""

from evalcore.reading.columns import KINDS, Column
from evalcore.reading.findings import MESSAGES, Finding
from evalcore.reading.interpretation import Reading
from evalcore.reading.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from evalcore.reading.separators import SEPARATORS
from evalcore.reading.table import ENCODINGS, Table, read_table, sheet_names
from evalcore.reading.understanding import read_dataset, understand
from evalcore.reading.values import MISSING

__all__ = [
    "ENCODINGS",
    "KINDS",
    "MESSAGES",
    "MISSING",
    "MOST_BYTES",
    "MOST_COLUMNS",
    "MOST_ROWS",
    "SEPARATORS",
    "Column",
    "Finding",
    "Reading",
    "Table",
    "read_dataset",
    "read_table",
    "sheet_names",
    "understand",
]
