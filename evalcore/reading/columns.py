"""One column of text becomes numbers, dates or labels."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.reading import dates, units, values

KINDS = ("number", "category", "date")
FEW_VALUES = 10
LARGEST_NUMBER = float(np.finfo(np.float32).max)  # scikit-learn's trees take no more


@dataclass(frozen=True, eq=False)
class Column:
    """What was understood of one column."""

    name: str
    kind: str  # one of KINDS
    values: pd.Series  # indexed by the file's row numbers
    unreadable: pd.Series  # the text of cells that are no finite number or date, and so missing
    merged: tuple[tuple[str, str], ...] = ()  # each other spelling, with the label it joined
    ambiguous: str | None = None  # a cell that has two readings, until the user chooses
    left_out: str | None = None  # why it is no feature
    open_year: bool = False  # whether the `ambiguous` date may also start with its year
    unit: str | None = None  # of the numbers, as the file spells it
    other_unit: str | None = None  # one of many cells that cannot be converted to that unit

    @property
    def missing(self) -> int:
        return int(self.values.isna().sum())

    @cached_property
    def distinct(self) -> int:
        return int(self.values.nunique())


class Texts:
    """A column's distinct texts, each parsed once in every way that it might be meant."""

    def __init__(
        self, cells: pd.Series, markers: tuple[str, ...], year_first: bool | None = None
    ) -> None:
        self.cells, self.year_first = cells, year_first
        codes, distinct = cells.factorize()
        self.codes = codes.astype(np.min_scalar_type(len(distinct)))
        self.texts = pd.Series(distinct).str.strip()
        self.counts = np.bincount(self.codes)
        self.missing = values.is_missing(self.texts, markers)
        self.no_value = self.missing | self.texts.str.fullmatch(values.NO_NUMBER).to_numpy()

    @cached_property
    def quantities(self) -> units.Quantities:
        return units.as_quantities(
            self.texts.mask(self.no_value, "0"), self.counts * ~self.no_value
        )

    @property
    def numbers(self) -> dict[str, Array]:
        return self.quantities.numbers

    @property
    def dates(self) -> dict[bool, Array]:
        return self._dates_and_doubt[0]

    @cached_property
    def kind(self) -> str:
        if not self.texts.str.contains("[0-9０-９]").any():
            return "category"
        padded_codes = self.texts.str.fullmatch("0[0-9]{3,}").any()
        if not padded_codes and (self._mostly(self.numbers) or self._other_unit):
            return "number"
        if dates.is_date(self.texts).any() and self._mostly(self.dates):
            return "date"
        return "category"

    @property
    def has_numbers(self) -> bool:
        return bool(self._fitting(self.numbers).any())

    def evidence(self, kind: str) -> set[Any]:
        """The conventions (decimal marks, or orders of day and month) that some cell demands."""
        (one, first), (other, second) = self._readings(kind).items()
        fits_one, fits_other = (pd.notna(way) & ~self.no_value for way in (first, second))
        demands = {one: fits_one & ~fits_other, other: fits_other & ~fits_one}
        return {convention for convention, cells in demands.items() if cells.any()}

    def column(self, kind: str, convention: Any) -> Column:
        """Read as `kind`. `convention` settles cells that the column itself leaves open."""
        if kind == "category":
            return self._labels()
        readings, own = self._readings(kind), self.evidence(kind)
        convention = own.pop() if len(own) == 1 else convention
        first, second = (readings[key] for key in sorted(readings, key=lambda k: k != convention))
        two_ways = pd.notna(first) & pd.notna(second) & (first != second) & (convention is None)
        parsed = pd.Series(first).fillna(pd.Series(second)).mask(self.no_value)
        if kind == "number":
            parsed = parsed.mask(parsed.abs() > LARGEST_NUMBER)
        unreadable = self.cells[(parsed.isna().to_numpy() & ~self.no_value)[self.codes]]
        ambiguous = self.texts[two_ways].iloc[0] if two_ways.any() else None
        column = Column(str(self.cells.name), kind, self._spread(parsed), unreadable, (), ambiguous)
        if kind == "number":
            return replace(column, unit=self.quantities.unit, other_unit=self._other_unit)
        doubt = self._dates_and_doubt[1]
        return replace(column, ambiguous=doubt, open_year=True) if doubt else column

    @cached_property
    def _other_unit(self) -> str | None:
        """A cell in a foreign unit, if the column is all quantities but such cells are no slips."""
        foreign = self.quantities.foreign
        if foreign is None or not foreign.any() or self._mostly(self.numbers):
            return None
        quantities = self.counts[foreign | self._fitting(self.numbers)].sum()
        mostly = quantities >= 0.8 * self.counts[~self.no_value].sum()
        return self.texts[foreign].iloc[0] if mostly else None

    @cached_property
    def _dates_and_doubt(self) -> tuple[dict[bool, Array], str | None]:
        """Also a cell such as 23-12-20, while nothing says at which end the year stands."""
        last, respelled = dates.as_dates(self.texts), dates.with_year_first(self.texts)
        short = respelled != self.texts
        if not short.any():
            return last, None
        first = dates.as_dates(respelled)
        fits_first = pd.notna(first[True]).sum()
        fits_last = max(pd.notna(way).sum() for way in last.values())
        if fits_first != fits_last:
            return (first if fits_first > fits_last else last), None
        if self.year_first is not None:
            return (first if self.year_first else last), None
        # With slashes or dots the year is last, unless that scatters dates that lie close together.
        span = min(_span(way) for way in last.values() if pd.notna(way).sum() == fits_last)
        in_doubt = self.texts[short].str.match("..-").any() or 2 * _span(first[True]) < span
        differs = pd.notna(first[True]) & (first[True] != last[True])
        return last, self.texts[differs].iloc[0] if differs.any() and in_doubt else None

    def _readings(self, kind: str) -> dict[Any, Array]:
        return self.numbers if kind == "number" else self.dates

    def _fitting(self, readings: dict[Any, Array]) -> Array:
        return np.logical_or(*map(pd.notna, readings.values())) & ~self.no_value

    def _mostly(self, readings: dict[Any, Array]) -> bool:
        """A stray word among many values is a slip; "4+" among 1, 2 and 3 is a category."""
        fits = self._fitting(readings)
        misfits = ~(fits | self.no_value)
        if misfits.any():
            misfits &= ~self.texts.str.fullmatch(values.INFINITY).to_numpy()
        good, bad = self.counts[fits].sum(), self.counts[misfits].sum()
        varied = fits.sum() > min(FEW_VALUES, good / 2)
        if not bad:  # but "None" among a few numbers may be a class
            return bool(good and (varied or not self._has_none()))
        return bool(good >= 4 * bad and varied)

    def _has_none(self) -> bool:
        return bool((self.texts[~self.missing].str.lower() == "none").any())

    def _labels(self) -> Column:
        """Spellings of one label take the form of the commonest."""
        spellings: dict[str, str] = {}
        labels = np.full(len(self.texts), None)
        texts, merged = self.texts.tolist(), {}
        for i in np.argsort(-self.counts, kind="stable"):
            if not self.missing[i] and (text := values.tidy(texts[i])):
                labels[i] = spellings.setdefault(text.casefold(), text)
                if labels[i] != text:
                    merged[text] = labels[i]
        spread = self._spread(pd.Series(labels, dtype=str))
        return Column(str(self.cells.name), "category", spread, self.cells[:0], (*merged.items(),))

    def _spread(self, per_text: pd.Series) -> pd.Series:
        return per_text.take(self.codes).set_axis(self.cells.index).rename(self.cells.name)


def is_value(texts: pd.Series) -> Array:
    """Whether each text looks like a number or a date."""
    return ~np.isnan(np.fmin(*values.as_numbers(texts).values())) | dates.is_date(texts)


def _span(moments: Array) -> pd.Timedelta:
    return pd.Series(moments).max() - pd.Series(moments).min()
