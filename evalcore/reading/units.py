"""Numbers that are written with a unit, brought to the commonest unit of their column."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.reading.dates import respelled
from evalcore.reading.values import as_numbers, normalized

SCALES = {
    "k|K|nghìn|ngàn|thousand": 1e3,
    "M|tr|triệu|mn|million": 1e6,
    "B|bn|tỷ|tỉ|billion": 1e9,
}
# Units of one letter keep their case: 5 M is no length, and 4G no weight.
MEASURES: dict[str, dict[str, float]] = {
    "mass": {
        "mg": 1e-3,
        "g|gr|gam|gram": 1,
        "kg|ký|kí": 1e3,
        "tạ": 1e5,
        "tấn|tonne": 1e6,
        "oz": 28.349523125,
        "lb|pound": 453.59237,
    },
    "length": {
        "mm": 1e-3,
        "cm": 1e-2,
        "m|mét|metre|meter": 1,
        "km": 1e3,
        "in|inch|inches": 0.0254,
        "ft|feet": 0.3048,
        "mi|mile": 1609.344,
    },
    "area": {"cm2": 1e-4, "m2|sqm": 1, "ha": 1e4, "km2": 1e6, "ft2|sqft|sq ft": 0.09290304},
    "volume": {"ml|cc|cm3": 1e-3, "l|L|lít|litre|liter": 1, "m3": 1e3},
    "time": {
        "ms": 1e-3,
        "s|sec|second|giây": 1,
        "min|minute|phút": 60,
        "h|hr|hour|giờ": 3600,
        "day|ngày": 86_400,
        "week|tuần": 604_800,
        "month|tháng": 2_629_800,
        "yr|year|năm|tuổi": 31_557_600,
    },
    "memory": {"kb": 2**10, "mb": 2**20, "gb": 2**30, "tb": 2**40},
    "celsius": {"°c": 1},
    "fahrenheit": {"°f": 1},
    "percent": {"%": 1},
}
CURRENCIES = ("₫|đ|đồng|vnd|vnđ", "$|us$|usd", "€|eur", "£", "¥", "₹")
MEASURES |= {currency: {currency: 1} for currency in CURRENCIES}
SIGN = r"US\$|[$€£¥₫₹]"
WORD = r"[^\x00-#&-@\[-`{-~−–]+[23]?"  # neither digits nor punctuation
AMOUNT = r"[-+−–]?[0-9](?:[0-9.,' ]*[0-9])?"
QUANTITY = rf"^([-+−–]?) ?({SIGN})? ?({AMOUNT})( ?{WORD}(?:[ /]{WORD}){{0,2}})?\.?$"
MAY_HAVE_UNIT = r"^[-+−– ]*[0-9][0-9.,' ]*[^-0-9.,' /]|[$€£¥₫₹]"
CLOCK_TIME = r"([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9]))?(?: ([AP])M)?"
ALIKE = 5  # bare numbers within this factor of the others have their unit


class Unit(NamedTuple):
    measure: str | None  # None for a bare scale, such as "million"
    size: float
    known: bool = True


class Quantities(NamedTuple):
    numbers: dict[str, Array]  # under each decimal mark; NaN where a text is in no fitting unit
    unit: str | None = None
    foreign: Array | None = None  # numbers whose unit cannot be converted to `unit`


SCALE_OF = {name: size for names, size in SCALES.items() for name in names.split("|")}
UNIT_OF = {
    name: Unit(measure, size)
    for measure, sizes in MEASURES.items()
    for names, size in sizes.items()
    for name in names.split("|")
}


def has_unit(texts: pd.Series) -> Array:
    """Whether each text is a number with a known unit, or a time of day."""
    _, written = _split(texts)
    known = [text for text in written.unique() if text and _unit(text).known]
    return (written.isin(known) | respelled(texts).str.fullmatch(CLOCK_TIME)).to_numpy()


def as_quantities(texts: pd.Series, counts: Array) -> Quantities:
    """`counts` says how often each text occurs, and is 0 for a missing one.

    >>> read = as_quantities(pd.Series(["3,2 tỷ", "850 triệu"]), np.array([2, 1]))
    >>> read.numbers[","].tolist(), read.unit
    ([3.2, 0.85], 'tỷ')
    """
    if not texts.str.contains(MAY_HAVE_UNIT).any():
        return Quantities(as_numbers(texts))
    if counts[texts.str.match("[0-9]{1,2}:")].sum() > counts.sum() / 2:
        hours = _hours(texts)
        return Quantities({".": hours, ",": hours})
    if sign := _only_sign(texts[counts > 0]):
        return Quantities(as_numbers(texts), sign)
    digits, written = _split(texts)
    codes, spellings = written.factorize()
    uses = np.bincount(codes, counts) * (spellings != "")
    units = [_unit(spelling) for spelling in spellings]
    main, name = units[uses.argmax()], spellings[uses.argmax()].strip()
    if not uses.any() or not (main.known or _is_shared(main, units, uses, counts.sum())):
        return Quantities(as_numbers(texts))
    if main.measure is None:  # "3 tỷ" takes its currency from "850 triệu đồng"
        measures = (units[i].measure for i in np.argsort(-uses))
        main = main._replace(measure=next((m for m in measures if m in CURRENCIES), None))
    numbers = as_numbers(digits)
    amounts = np.where(counts > 0, np.abs(np.fmin(*numbers.values())), np.nan)
    sizes = np.array([_size(unit, main) for unit in units])[codes]
    bare = (written == "").to_numpy()
    sizes[bare] = bare_size = _bare_size(amounts[bare], (amounts * sizes)[~bare], main)
    if counts[bare & (amounts > 0)].sum() > uses.sum():
        if np.isnan(bare_size):
            return Quantities(as_numbers(texts))
        main, name = main._replace(size=bare_size), name if bare_size == main.size else ""
    sizes[amounts == 0] = main.size
    foreign = np.isnan(sizes) & (amounts > 0) & np.array([unit.known for unit in units])[codes]
    converted = {
        mark: np.where(sizes == main.size, each, each * sizes / main.size)
        for mark, each in numbers.items()
    }
    return Quantities(converted, name or None, foreign)


def _only_sign(texts: pd.Series) -> str | None:
    """The usual case needs no splitting: one sign, such as $ or %, and nothing to convert."""
    return next((s for s in "$€₫%" if not texts.str.contains(f"[^-+0-9.,' (){s}]").any()), None)


def _split(texts: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The number and the unit of each text. A text that is no quantity has an empty unit."""
    texts = normalized(texts)
    fits = texts.str.fullmatch(QUANTITY) & ~texts.str.contains("[0-9][eE][0-9]$")
    digits = texts.str.replace(QUANTITY, r"\1\3", regex=True).where(fits, texts)
    written = texts.str.replace(QUANTITY, r"\4 \2", regex=True).str.rstrip()
    return digits, written.where(fits, "")


def _unit(written: str) -> Unit:
    """Such as " kg", "M $" or " triệu/tháng". An unknown word is a measure of its own."""
    first, rest = re.split(r"(?=[ /])|$", written.strip(), maxsplit=1)
    scale = SCALE_OF.get(_key(first))
    name = _key(rest.strip() if scale else written.strip())
    if not name:
        return Unit(None, scale or 1)
    if unit := UNIT_OF.get(name) or (len(name) > 2 and UNIT_OF.get(name.removesuffix("s"))):
        return Unit(unit.measure, unit.size * (scale or 1))
    spaced = written.startswith(" ")  # 12A and 2nd are labels
    return Unit(name.removesuffix("s") if spaced or scale else "", scale or 1, known=bool(scale))


def _key(name: str) -> str:
    return name if len(name) == 1 and name.isascii() else name.casefold()


def _is_shared(main: Unit, units: list[Unit], uses: Array, total: int) -> bool:
    """Whether nearly every cell has this word: "3 rooms" is a number, "3 or more" a label."""
    return bool(main.measure and uses[[unit == main for unit in units]].sum() > 0.9 * total)


def _size(unit: Unit, main: Unit) -> float:
    """NaN for a unit of another measure. Money may leave its currency unsaid."""
    unsaid = unit.measure is None and main.measure in CURRENCIES
    return unit.size if unit.measure == main.measure or unsaid else np.nan


def _bare_size(bare: Array, others: Array, main: Unit) -> float:
    """The unit of numbers that are written without one, judged by their size; NaN if unclear."""
    bare, others = bare[bare > 0], others[others > 0] / main.size
    counted = main.measure in (None, "percent", *CURRENCIES)
    if not len(bare) or not len(others) or (counted and main.size == 1):
        return main.size
    if np.diff(np.log10(np.sort(bare)), prepend=np.log10(bare.min())).max() > 4:
        return np.nan  # 3.5 and 850,000,000 are not in one unit
    if counted and bare.max() > others.min() * main.size / 10:
        return 1  # 950 beside 1.2K
    return main.size if 1 / ALIKE < np.median(bare) / np.median(others) < ALIKE else np.nan


def _hours(texts: pd.Series) -> Array:
    """8:30 PM is 20.5."""
    parts = respelled(texts).str.extract(f"^{CLOCK_TIME}$")
    hour, minute, second = (parts[i].astype(float) for i in range(3))
    if parts[3].isna().all() and parts[2].count() not in (0, hour.count()):
        return np.full(len(texts), np.nan)  # beside 1:02:10, 59:30 may be minutes
    hour = hour.where(parts[3].isna(), hour % 12 + 12 * (parts[3] == "P"))
    return (hour + minute / 60 + second.fillna(0) / 3600).to_numpy()
