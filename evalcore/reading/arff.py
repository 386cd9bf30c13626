"""ARFF as Weka reads it: commas count as blanks, and % starts a comment anywhere."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import pandas as pd

from evalcore.errors import EvaluationError
from evalcore.reading import limits
from evalcore.reading.formats import as_text

START = re.compile(r"^[ \t]*@relation\s", re.I | re.M)
TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{}]|%.*|[^\x00- ,%{}'"]+|['"]""")
SPECIAL = re.compile(r"""['"{}%]""")
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
KINDS = {
    "numeric": "number",
    "real": "number",
    "integer": "number",
    "date": "date",
    "string": "text",
}
ISO_DATE = "yyyy-MM-dd'T'HH:mm:ss"
# Java's letters for the parts of a date. A run of letters takes the first entry that fits.
DATE_PARTS = {
    **{"yyy": "%Y", "yy": "%y", "y": "%Y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d"},
    **{"D": "%j", "EEEE": "%A", "E": "%a", "H": "%H", "h": "%I", "m": "%M", "s": "%S"},
    **{"S": "%f", "a": "%p", "z": "%Z", "Z": "%z", "X": "%z"},
}

Line = tuple[int, list[str]]  # its number, and its tokens with their quotes


class Attribute(NamedTuple):
    name: str
    kind: str  # "number", "date", "text" or "nominal"
    labels: tuple[str, ...] = ()
    date_format: str = ""

    @property
    def zero(self) -> str:
        """What a sparse row means by leaving it out."""
        return "0" if self.kind == "number" else repr(self.labels[0]) if self.labels else "?"

    def text(self, token: str) -> str:
        """Raises ValueError for a value that the declaration does not allow."""
        if token == "?":
            return ""
        value = _unquoted(token)
        if self.kind == "number":
            return as_text(float(value))
        if self.kind == "date":
            return as_text(datetime.strptime(value, self.date_format))
        if self.kind == "nominal" and value not in self.labels:
            raise ValueError(value)
        return value


def read_arff(text: str) -> tuple[list[Attribute], pd.DataFrame]:
    """The attributes, and the examples as text, indexed by line."""
    lines = _lines(text)
    attributes = _header(lines)
    rows: dict[int, list[str]] = {}
    zeros = [attribute.zero for attribute in attributes]
    for number, tokens in lines:
        rows[number] = _row(number, tokens, zeros)
        limits.require_size(len(rows), len(attributes))
        if len(rows) * len(attributes) > limits.MOST_CELLS:  # sparse rows can stand for that many
            raise limits.unpacks_too_far()
    numbers, columns = list(rows), zip(attributes, zip(*rows.values(), strict=True), strict=False)
    texts = [_texts(attribute, tokens, numbers) for attribute, tokens in columns]
    return attributes, pd.DataFrame(dict(enumerate(texts)), index=numbers)


def _lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(text.split("\n"), 1):
        tokens = TOKEN.findall(line) if SPECIAL.search(line) else line.replace(",", " ").split()
        if tokens and tokens[-1].startswith("%"):
            tokens.pop()
        if tokens:
            yield number, tokens


def _header(lines: Iterator[Line]) -> list[Attribute]:
    attributes: list[Attribute] = []
    number = 1
    for number, (keyword, *rest) in lines:
        if keyword.lower() == "@data" and attributes:
            return attributes
        if keyword.lower() == "@attribute" and len(rest) > 1:
            attributes.append(_attribute(number, *rest))
        elif keyword.lower() != "@relation":
            break
    raise _bad_line(number)


def _attribute(number: int, name: str, declared: str, *rest: str) -> Attribute:
    """Whatever follows a type, such as a range, is passed over."""
    name = _unquoted(name)
    if declared == "{" and "}" in rest:
        return Attribute(name, "nominal", tuple(map(_unquoted, rest[: rest.index("}")])))
    kind = KINDS.get(declared.lower())
    if kind is None:
        raise _bad_line(number)
    if kind != "date":
        return Attribute(name, kind)
    pattern = _unquoted(rest[0]) if rest else ISO_DATE
    return Attribute(name, kind, date_format=re.sub(r"'[^']*'|([a-zA-Z])\1*", _date_part, pattern))


def _date_part(run: re.Match[str]) -> str:
    parts = (part for letters, part in DATE_PARTS.items() if run[0].startswith(letters))
    return next(parts, run[0].strip("'"))


def _row(number: int, tokens: list[str], zeros: list[str]) -> list[str]:
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":  # the example's weight
        tokens = tokens[:-3]
    if tokens[0] != "{":
        if len(tokens) != len(zeros):
            raise _bad_line(number)
        return tokens
    row = zeros.copy()
    try:
        for position, token in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
            row[int(position)] = token
    except (ValueError, IndexError):
        raise _bad_line(number) from None
    return row


def _texts(
    attribute: Attribute, tokens: tuple[str, ...], numbers: list[int]
) -> pd.api.extensions.ExtensionArray:
    texts = {}
    for token in dict.fromkeys(tokens):
        try:
            texts[token] = attribute.text(token)
        except (ValueError, re.error):
            raise _bad_line(numbers[tokens.index(token)]) from None
    return pd.array([texts[token] for token in tokens], dtype=str)


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), token[1:-1])


def _bad_line(number: int) -> EvaluationError:
    return EvaluationError(
        "bad_arff",
        "The ARFF file does not match its own header at line {line}. Correct that line.",
        line=number,
    )
