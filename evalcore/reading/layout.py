"""Which rows of a sheet are names, which are examples, and which are neither."""

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.reading.columns import is_value
from evalcore.reading.totals import footer, totals
from evalcore.reading.units import has_unit
from evalcore.reading.values import NO_NUMBER, is_missing, label_key

SAMPLE_ROWS = 120
MOST_TITLE_ROWS = 30


class Layout:
    """Judges the top of a grid of non-empty rows, indexed by row number."""

    def __init__(self, grid: pd.DataFrame) -> None:
        self.grid = grid
        top = grid.head(SAMPLE_ROWS).to_numpy(dtype=object)
        texts = pd.Series(top.ravel(), dtype=str)
        blank = is_missing(texts) | texts.str.fullmatch(NO_NUMBER).to_numpy()
        body = slice(len(top) // 2, None)
        measured = has_unit(texts).reshape(top.shape)
        measured = measured & measured[body].any(axis=0)  # over bare numbers, "100m" is a name
        values = is_value(texts).reshape(top.shape) | measured
        words = ~blank.reshape(top.shape) & ~values
        self.numeric = values[body].sum(axis=0) > 2 * words[body].sum(axis=0)
        self.used = top != ""
        self.filled = self.used.sum(axis=1)
        self.usual = np.median(self.filled[body])
        # Words where the rows below hold numbers are the mark of a row of names.
        self.words = words[:, self.numeric].sum(axis=1)
        self.values = values[:, self.numeric].sum(axis=1)

    def header(self) -> int:
        """The number of the row of names; 0 if there is none."""
        rows = self.grid.index
        wide = self.filled >= max(2, 0.6 * self.usual)
        for upper in range(min(MOST_TITLE_ROWS, len(self.filled) - 1)):
            if self.values[upper] > self.words[upper] or self.filled[upper] >= len(
                self.grid.columns
            ):
                break
            if self._interlock(upper):
                return int(rows[upper])
        wordy = np.flatnonzero((wide & (self.words > self.values))[:MOST_TITLE_ROWS])
        if len(wordy):
            best = wordy[self.filled[wordy].argmax()]
            examples_above = (self.filled[:best] >= self.usual) & (self.values[:best] > 0)
            if not examples_above.any() or rows[best] - rows[best - 1] > 1:
                return int(rows[best])
        first = self._first_full_row()
        return int(rows[first]) if self._stands_out(first) else 0

    def name_rows(self, header: int) -> list[int]:
        """The row of names, with its neighbour if the names are written over both."""
        rows = self.grid.index[: len(self.filled)]
        if header not in rows:
            return [header]
        at = int(rows.searchsorted(header))
        if header + 1 in rows and not self.used[at].all():
            names_gaps = (self.used[at + 1] & ~self.used[at])[1:].any()
            if self._interlock(at) or (names_gaps and self._is_wordy(at + 1)):
                return [header, header + 1]
        if header - 1 in rows and (self.filled[at - 1] > 1 or not self.used[at - 1, 0]):
            both = self.grid.loc[[header - 1, header]]
            if not _are_distinct(both.iloc[1]) and _are_distinct(joined(both, spread=True)):
                return [header - 1, header]
        return [header]

    def examples(self, header: int) -> Array:
        """Which rows are examples: not titles, units, repeated names, comments or totals."""
        grid = self.grid
        if header:
            start = int(grid.index.searchsorted(header, side="right"))
            if start < len(self.words) - 1 and self._is_units(start):
                start += 1
        else:
            start = int(np.argmax((self.values > 0) | (self.filled >= self.usual)))
        keep = np.arange(len(grid)) >= start
        if header in grid.index and self.numeric.any():
            alike = grid[grid.iloc[:, 0] == grid.loc[header].iloc[0]]
            keep &= ~grid.index.isin(alike.index[(alike == grid.loc[header]).all(axis="columns")])
        marked = grid[grid.iloc[:, 0].str.match("#|```")]
        keep &= ~grid.index.isin(marked.index[(marked != "").sum(axis="columns") == 1])
        body = grid.iloc[start:]
        is_total = totals(body, self.numeric)
        keep[start:] &= ~(is_total | footer(body, self.numeric, is_total, self.usual))
        return keep

    def _is_wordy(self, position: int) -> bool:
        return bool(self.words[position] and not self.values[position])

    def _interlock(self, upper: int) -> bool:
        """Whether the next row is filled just where this row's names span several columns."""
        above, below = self.used[upper], self.used[upper + 1]
        spanned = ~above | np.append(~above[1:], False)
        adjacent = self.grid.index[upper + 1] == self.grid.index[upper] + 1
        return bool(adjacent and above[0] and (below == spanned).all() and not below.all())

    def _first_full_row(self) -> int:
        nearly = (self.filled >= max(2, 0.75 * self.usual)) | (self.values > 1)
        return int(nearly.argmax())

    def _is_units(self, position: int) -> bool:
        row = self.grid.iloc[position]
        if row.str.fullmatch(":?-*:?").all():
            return True
        if not self._is_wordy(position):
            return False
        worded = self.grid.columns[self.numeric & (row != "").to_numpy()]
        return bool(((self.grid[worded] == row[worded]).sum() == 1).all())  # "3+" would recur

    def _stands_out(self, position: int) -> bool:
        """Whether a row with few tell-tale words holds names: years, 0 1 2 3, or unseen labels."""
        row, below = self.grid.iloc[position], self.grid.iloc[position + 1 :]
        counted = pd.to_numeric(row[self.numeric], errors="coerce").to_numpy(dtype=float)
        steps = np.diff(counted[~np.isnan(counted)])
        if (steps == 1).all() and (len(steps) > 1 or self.words[position]):
            return bool(self.words[position] or not 0 < counted[0] < 1000)
        unseen = []
        for column in self.grid.columns[~self.numeric]:
            labels = below[column].unique()
            if len(labels) <= len(below) / 2 and not is_missing(row[[column]])[0]:
                unseen.append(label_key(row[column]) not in map(label_key, labels))
        return all(unseen) and (bool(unseen) or not self.numeric.any())


def joined(rows: pd.DataFrame, spread: bool) -> pd.Series:
    """A name per column from one or two rows. `spread` lets an upper name reach over blanks."""
    upper, lower = rows.iloc[0], rows.iloc[-1]
    if spread:
        upper = upper.mask((upper == "") & (lower != "") & (len(rows) > 1)).ffill().fillna("")
    return (upper + " " + lower.where(lower != upper, "")).str.strip()


def _are_distinct(names: pd.Series) -> bool:
    return bool(names.is_unique and (names != "").all())
