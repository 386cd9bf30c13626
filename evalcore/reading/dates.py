"""The ways to write a date, each rewritten as year-month-day before it is parsed."""

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.reading.values import normalized

YEAR = r"([12][0-9]{3})"
TIME = r"[0-9]{1,2}:[0-9]{2}"
CLOCK = rf"([ T,]+({TIME}.*|[0-9]{{1,2}} ?[ap]m))?"
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
YEAR_FIRST = r"[12][0-9]{3}([-/.][0-9]{1,2}[-/.][0-9]{1,2}|[-/][0-9]{2})"
YEAR_LAST = r"[0-9]{1,2}[-/.][0-9]{1,2}([-/.][12][0-9]{3}|[-/][0-9]{2})|([0-9]{2}\.){2}[0-9]{2}"
NAMED_MONTH = rf"([0-9]{{1,2}}[- ])?{MONTH}[- ]([0-9]{{1,2}},? )?[0-9]{{2,4}}"
MONTH_AND_NUMBER = rf"(?i)^{MONTH}[- ']+([0-9]{{1,2}})$"
DATE = rf"(?i)({YEAR_FIRST}|{YEAR_LAST}|{NAMED_MONTH}|[0-9]{{1,2}}/[12][0-9]{{3}}){CLOCK}"
SHORT_YEARS = r"^([0-9]{2})[-/.]([0-9]{2})[-/.]([0-9]{2})\b"
SERIAL_DATE = r"[1-9][0-9]{4}([.,][0-9]+)?"  # days since the epoch: the years 1927 to 2173
SPREADSHEET_EPOCH = "1899-12-30"
LEAP_YEAR = 2000  # for dates that name no year

MORNING, AFTERNOON = r"a\.?m\.?|sa|sáng", r"p\.?m\.?|ch|chiều|tối"
OF_YEAR = rf"(?:[-/., ]+|,? năm ){YEAR}$"
QUARTERS = {"01": "1|i", "04": "2|ii", "07": "3|iii", "10": "4|iv"}
RESPELLINGS = {
    rf"({TIME}(?::[0-9]{{2}})?) ?(?:{MORNING})( |$)": r"\1 AM\2",
    rf"({TIME}(?::[0-9]{{2}})?) ?(?:{AFTERNOON})( |$)": r"\1 PM\2",
    rf"^({TIME}[0-9:]*(?: [AP]M)?),? ([0-9]+[-/.][0-9]+[-/.][0-9]+)$": r"\2 \1",
    rf"^(?:ngày )?([0-9]{{1,2}}) (?:tháng|thg) ?([0-9]{{1,2}}){OF_YEAR}": r"\3-\2-\1",
    rf"^(?:tháng|thg|t) ?([0-9]{{1,2}}){OF_YEAR}": r"\2-\1-01",
    r"^(?:tháng|thg) ?([0-9]{1,2})[-/]([0-9]{2})$": r"20\2-\1-01",
    rf"^{YEAR}[- ]?m([0-9]{{1,2}})$": r"\1-\2-01",
    rf"^{YEAR}[- ]{MONTH}$": r"\2 \1",
    **{rf"^{YEAR}[-/. ]?q(?:{q})$": rf"\1-{month}-01" for month, q in QUARTERS.items()},
    **{rf"^(?:q|quý ?)(?:{q}){OF_YEAR}": rf"\1-{month}-01" for month, q in QUARTERS.items()},
}
# What all of those have in common, so that other columns are not searched for each.
WORDED = rf"(?i)^(?:q|t[0-9h ]|ngày |[0-9]+ th|{TIME}|[0-9]{{4}}[-/. ]?[a-z])|:[0-9]{{2}} ?[a-y]"


def is_date(texts: pd.Series) -> Array:
    texts = respelled(texts)
    return (texts.str.fullmatch(DATE) | texts.str.fullmatch(MONTH_AND_NUMBER)).to_numpy()


def respelled(texts: pd.Series) -> pd.Series:
    """Quarters, Vietnamese dates and halves of the day, as pandas reads them."""
    texts = normalized(texts)
    worded = texts.str.contains(WORDED)
    if not worded.any():
        return texts
    some = texts[worded]
    for pattern, spelling in RESPELLINGS.items():
        some = some.str.replace("(?i)" + pattern, spelling, regex=True)
    return texts.mask(worded, some)


def as_dates(texts: pd.Series) -> dict[bool, Array]:
    """The dates with the day first (True) and the month first; NaT where a text is none."""
    if (serial := texts.str.fullmatch(SERIAL_DATE)).any():
        days = pd.to_numeric(texts[serial].str.replace(",", "."))
        dates = pd.to_datetime(days, unit="D", origin=SPREADSHEET_EPOCH).dt.round("s")
        texts = texts.mask(serial, dates.astype(str))
    texts = respelled(texts)
    if (short := texts.str.fullmatch(MONTH_AND_NUMBER)).any():
        texts = texts.mask(short, _completed(texts[short]))
    texts = texts.where(texts.str.fullmatch(DATE), "")
    parts = r"^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]"
    texts = texts.str.replace(parts + r"([0-5][0-9])\b", r"\1/\2/20\3", regex=True)
    texts = texts.str.replace(parts + r"([6-9][0-9])\b", r"\1/\2/19\3", regex=True)
    return {
        day_first: _parsed(texts.str.replace(parts + "([0-9]{4})", order, regex=True))
        for day_first, order in ((True, r"\3-\2-\1"), (False, r"\3-\1-\2"))
    }


def with_year_first(texts: pd.Series) -> pd.Series:
    """23-12-20 as 2023-12-20. Other texts stay as they are."""
    short = texts.str.match(SHORT_YEARS)
    if not short.any():
        return texts
    century = texts.str.match("[0-5]").map({True: "20", False: "19"}).astype(str)
    return texts.mask(short, century + texts.str.replace(SHORT_YEARS, r"\1-\2-\3", regex=True))


def _completed(texts: pd.Series) -> pd.Series:
    """Jan-19 is January 2019, unless the column's numbers behave like days of the month."""
    names, digits = (
        texts.str.replace(MONTH_AND_NUMBER, part, regex=True) for part in (r"\1", r"\2")
    )
    month, number = pd.to_datetime(names, format="%b").dt.month, digits.astype(int)
    year = number + np.where(number < 60, 2000, 1900)
    # As years, a run of days would leave most months of its span without a row.
    scattered = len(texts) < np.ptp(12 * year + month) / 4 and number.nunique() > 7
    could_be_days = number.between(1, 31).all() and month.nunique() > 1
    if not (digits.str.len() == 1).any() and not (could_be_days and scattered):
        return year.astype(str) + "-" + month.astype(str) + "-01"
    days = 31 * month + number
    running = pd.Series(np.unwrap(days, period=31 * 12), index=texts.index)
    in_order = running.is_monotonic_increasing or running.is_monotonic_decreasing
    new_years = (running - days) // (31 * 12) if in_order else 0 * days
    return (LEAP_YEAR + new_years).astype(str) + "-" + month.astype(str) + "-" + digits


def _parsed(texts: pd.Series) -> Array:
    # ISO dates are read strictly, or 2024-13-01 would pass as the 13th of January.
    numeric = texts.str.match(r"[0-9]{4}[-/.]")
    days = texts.str.replace(f"(?i){CLOCK}$", "", regex=True).where(numeric, "2000-01-01")
    real = pd.to_datetime(days, format="ISO8601", errors="coerce").notna()
    dates = pd.to_datetime(texts.where(real, ""), format="mixed", errors="coerce", utc=True)
    return dates.dt.tz_localize(None).to_numpy(dtype="datetime64[us]")
