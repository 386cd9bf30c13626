"""What the text of a cell stands for: a number, a label or nothing."""

import unicodedata

import numpy as np
import pandas as pd

from evalcore.arrays import Array

MISSING = ("?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "NaT")
SPREADSHEET_ERROR = r"#(N/A|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)"
NO_NUMBER = r"(?i)[-–—.]+|none|n\.?a\.?|nan|null|missing"  # missing among numbers, else a label

PLAIN = r"-?[0-9]+(\.[0-9]+)?"
UNIT = r"(?i)^([-+]?) ?(?:US\$|[$€£¥₫₹]) ?| ?(?:[$€£¥₫₹%đ]|vn[dđ]|usd|eur)$"
EXPONENT = r"([eE][-+]?[0-9]+)?"
WITH_POINT = r"[-+]?(([0-9]+|[1-9][0-9]{0,2}([, '][0-9]{3})+)(\.[0-9]*)?|\.[0-9]+)" + EXPONENT
WITH_COMMA = r"[-+]?(([0-9]+|[1-9][0-9]{0,2}([. '][0-9]{3})+)(,[0-9]+)?|,[0-9]+)" + EXPONENT
INFINITY = r"(?i)[-+]?(inf|infinity|∞)"


def tidy(text: str) -> str:
    """Composed accents, single spaces, and no invisible characters."""
    visible = text.replace("\u200b", "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def normalized(texts: pd.Series) -> pd.Series:
    """Composed accents, and plain forms of digits and spaces: m² is m2."""
    return texts if texts.str.isascii().all() else texts.str.normalize("NFKC")


def label_key(text: str) -> str:
    """Equal for labels that differ only in case, spaces or Unicode form."""
    return tidy(text).casefold()


def is_missing(texts: pd.Series, markers: tuple[str, ...] = MISSING) -> Array:
    return (texts.isin(["", *markers]) | texts.str.fullmatch(SPREADSHEET_ERROR)).to_numpy()


def as_numbers(texts: pd.Series) -> dict[str, Array]:
    """The numbers under each decimal mark; NaN where a text is no number under it."""
    if texts.str.fullmatch(PLAIN).all():  # the usual case needs no tidying
        numbers = _floats(texts)
        thousands = texts.str.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}").to_numpy()
        whole = np.where(texts.str.contains(".", regex=False), np.nan, numbers)
        return {".": numbers, ",": np.where(thousands, np.round(numbers * 1000), whole)}
    texts = normalized(texts).str.replace("[−–]", "-", regex=True).str.replace("’", "'")
    texts = texts.str.replace(r"^\((.*)\)$", r"-\1", regex=True)  # two ways of accountants
    texts = texts.str.replace(r"^([0-9][0-9.,]*)-$", r"-\1", regex=True)
    texts = texts.str.replace(UNIT, r"\1", regex=True)
    return {".": _numbers(texts, WITH_POINT, "."), ",": _numbers(texts, WITH_COMMA, ",")}


def _numbers(texts: pd.Series, pattern: str, decimal: str) -> Array:
    fits = texts.str.fullmatch(pattern).to_numpy()
    digits = texts[fits]
    for mark in ".,' ".replace(decimal, ""):
        digits = digits.str.replace(mark, "")
    numbers = np.full(len(texts), np.nan)
    numbers[fits] = _floats(digits.str.replace(",", "."))
    return numbers


def _floats(texts: pd.Series) -> Array:
    return np.fromiter(map(float, texts.tolist()), float, len(texts))
