"""Which rows of a sheet are names, which are examples, and which are neither."""

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.reading.values import NO_NUMBER, is_missing, is_value, label_key, tidy

SAMPLE_ROWS = 120
MOST_TITLE_ROWS = 30
TOTAL = r"(?i)((grand |sub)?totals?|sum|average|mean|tổng( cộng| số)?|cộng|trung bình):?"


class Layout:
    """Judges the top of a grid of non-empty rows, indexed by row number."""

    def __init__(self, grid: pd.DataFrame) -> None:
        self.grid = grid
        top = grid.head(SAMPLE_ROWS).to_numpy(dtype=object)
        texts = pd.Series(top.ravel(), dtype=str)
        blank = is_missing(texts) | texts.str.fullmatch(NO_NUMBER).to_numpy()
        values = is_value(texts).reshape(top.shape)
        words = ~blank.reshape(top.shape) & ~values
        body = slice(len(top) // 2, None)
        self.numeric = values[body].sum(axis=0) > 2 * words[body].sum(axis=0)
        self.filled = (top != "").sum(axis=1)
        self.usual = np.median(self.filled[body])
        # Words where the rows below hold numbers are the mark of a row of names.
        self.words = words[:, self.numeric].sum(axis=1)
        self.values = values[:, self.numeric].sum(axis=1)

    def header(self) -> int:
        """The number of the row of names; 0 if there is none."""
        rows = self.grid.index
        wide = self.filled >= max(2, 0.6 * self.usual)
        wordy = np.flatnonzero((wide & (self.words > self.values))[:MOST_TITLE_ROWS])
        if len(wordy):
            best = wordy[self.filled[wordy].argmax()]
            examples_above = (self.filled[:best] >= self.usual) & (self.values[:best] > 0)
            if not examples_above.any() or rows[best] - rows[best - 1] > 1:
                return int(rows[best])
        first = self._first_full_row()
        return int(rows[first]) if self._stands_out(first) else 0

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
        alone = (grid != "").sum(axis="columns").to_numpy() == 1
        keep &= ~(alone & grid.iloc[:, 0].str.match("#|```").to_numpy())
        for last in range(len(grid) - 1, start, -1):
            cells = grid.iloc[last][lambda row: row != ""]
            note = alone[last] and self.usual > 2 and not is_value(cells)[0]
            if not (note or self._is_total(cells)) or last < len(grid) - MOST_TITLE_ROWS:
                break
            keep[last] = False
        return keep

    def _first_full_row(self) -> int:
        nearly = (self.filled >= max(2, 0.75 * self.usual)) | (self.values > 1)
        return int(nearly.argmax())

    def _is_units(self, position: int) -> bool:
        row = self.grid.iloc[position]
        if row.str.fullmatch(":?-*:?").all():
            return True
        if self.values[position] or not self.words[position]:
            return False
        worded = self.grid.columns[self.numeric & (row != "").to_numpy()]
        return bool(((self.grid[worded] == row[worded]).sum() == 1).all())  # "3+" would recur

    def _is_total(self, cells: pd.Series) -> bool:
        """Whether the row opens with a word like "Total" that is no label in its column."""
        if not pd.Series([tidy(cells.iloc[0])]).str.fullmatch(TOTAL).all():
            return False
        return (self.grid[cells.index[0]] == cells.iloc[0]).sum() == 1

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
