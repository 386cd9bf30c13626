"""What the text of a cell stands for: a number, a date, a label or nothing."""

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

CLOCK = r"([ T,]+[0-9]{1,2}:[0-9]{2}.*)?"
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
YEAR_FIRST = r"[12][0-9]{3}([-/.][0-9]{1,2}[-/.][0-9]{1,2}|[-/][0-9]{2})"
YEAR_LAST = r"[0-9]{1,2}[-/.][0-9]{1,2}([-/.][12][0-9]{3}|[-/][0-9]{2})|([0-9]{2}\.){2}[0-9]{2}"
NAMED_MONTH = rf"([0-9]{{1,2}}[- ])?{MONTH}[- ]([0-9]{{1,2}},? )?[0-9]{{2,4}}"
DATE = rf"(?i)({YEAR_FIRST}|{YEAR_LAST}|{NAMED_MONTH}|[0-9]{{1,2}}/[12][0-9]{{3}}){CLOCK}"
SERIAL_DATE = r"[1-9][0-9]{4}([.,][0-9]+)?"  # days since the epoch: the years 1927 to 2173
SPREADSHEET_EPOCH = "1899-12-30"


def tidy(text: str) -> str:
    """Composed accents, single spaces, and no invisible characters."""
    visible = text.replace("\u200b", "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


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
    texts = texts.str.normalize("NFKC").str.replace("[−–]", "-", regex=True).str.replace("’", "'")
    texts = texts.str.replace(r"^\((.*)\)$", r"-\1", regex=True)  # two ways of accountants
    texts = texts.str.replace(r"^([0-9][0-9.,]*)-$", r"-\1", regex=True)
    texts = texts.str.replace(UNIT, r"\1", regex=True)
    return {".": _numbers(texts, WITH_POINT, "."), ",": _numbers(texts, WITH_COMMA, ",")}


def as_dates(texts: pd.Series) -> dict[bool, Array]:
    """The dates with the day first (True) and the month first; NaT where a text is none."""
    if (serial := texts.str.fullmatch(SERIAL_DATE)).any():
        days = pd.to_numeric(texts[serial].str.replace(",", "."))
        dates = pd.to_datetime(days, unit="D", origin=SPREADSHEET_EPOCH).dt.round("s")
        texts = texts.mask(serial, dates.astype(str))
    texts = texts.where(texts.str.fullmatch(DATE), "")
    parts = r"^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]"
    texts = texts.str.replace(parts + r"([0-5][0-9])\b", r"\1/\2/20\3", regex=True)
    texts = texts.str.replace(parts + r"([6-9][0-9])\b", r"\1/\2/19\3", regex=True)
    return {
        day_first: _dates(texts.str.replace(parts + "([0-9]{4})", order, regex=True))
        for day_first, order in ((True, r"\3-\2-\1"), (False, r"\3-\1-\2"))
    }


def is_value(texts: pd.Series) -> Array:
    """Whether each text looks like a number or a date."""
    point, comma = as_numbers(texts).values()
    return ~np.isnan(point) | ~np.isnan(comma) | texts.str.fullmatch(DATE).to_numpy()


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


def _dates(texts: pd.Series) -> Array:
    # ISO dates are read strictly, or 2024-13-01 would pass as the 13th of January.
    numeric = texts.str.match(r"[0-9]{4}[-/.]")
    days = texts.str.replace(CLOCK + "$", "", regex=True).where(numeric, "2000-01-01")
    real = pd.to_datetime(days, format="ISO8601", errors="coerce").notna()
    dates = pd.to_datetime(texts.where(real, ""), format="mixed", errors="coerce", utc=True)
    return dates.dt.tz_localize(None).to_numpy(dtype="datetime64[us]")
