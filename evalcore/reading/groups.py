"""The column that says who or what each row belongs to.

A name may tell, and so may values that are codes. Otherwise the rows tell: those of one patient
resemble each other, while those of one city are as varied as any.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.reading import column_names as names
from evalcore.reading.column_names import is_called
from evalcore.reading.columns import FEW_VALUES, Column
from evalcore.reading.verdicts import is_related

FEWEST_GROUPS = 3
FEWEST_UNNAMED_GROUPS = 5
SOME_ROWS = 0.05  # the least share of rows that have their value in common with another
LOPSIDED = 10  # the commonest value over the average one, as with a count that is often 0
MOST_WITNESSES = 12
PAIRS = 2000
SIMILAR, ALIKE, SAME = 0.3, 0.5, 0.9  # degrees of likeness
CODE = r"(?i)[^\s0-9]{0,12} ?[0-9]+|[0-9a-z_-]*[0-9][0-9a-z_-]*|\S+@\S+"
RANGE = r"[0-9]{1,3}-[0-9]{1,3}"
FULL_NAME = r"(Nguyễn|Trần|Lê|Phạm|Hoàng|Huỳnh|Phan|Vũ|Võ|Đặng|Bùi|Đỗ|Ngô|Nguyen|Tran|Le|Pham) .+"


def find_groups(columns: Iterable[Column], cells: pd.DataFrame, target: Column) -> list[str]:
    """The columns that name an owner of rows, the one to split by first.

    `columns` are those to consider, and `cells` is the text of the table.
    """
    usable = [column for column in columns if column.left_out not in ("constant", "empty")]
    features = [_Witness(column) for column in usable if not column.left_out][:MOST_WITNESSES]
    outcome = _Witness(target)
    candidates = (
        _Candidate(column, cells[column.name], features, outcome)
        for column in usable
        if _may_be_labels(column)
    )
    found = sorted((each for each in candidates if each.is_group), key=_Candidate.priority)
    # A patient's age is as constant as their number, and remains a feature.
    others = [each for each in found[1:] if each.is_declared]
    return [each.column.name for each in found[:1] + others]


def is_written_once(labels: pd.Series) -> bool:
    """Whether each label heads a run of blanks, as merged cells do once saved as text."""
    present = labels.notna().to_numpy()
    heads_blanks = present[:-1] & ~present[1:]
    mostly = heads_blanks.sum() >= max(2, present.sum() / 2)
    return bool(present[0] and mostly and labels.dropna().is_unique)


def _may_be_labels(column: Column) -> bool:
    if column.kind == "date" or is_called(column.name, names.ORDINARY):
        return False
    return column.kind == "category" or not (column.values.dropna().to_numpy() % 1).any()


class _Witness:
    """Another column, in which rows may resemble each other."""

    def __init__(self, column: Column) -> None:
        self.column = column

    @cached_property
    def ranks(self) -> Array:
        return self.column.values.factorize(sort=True)[0]

    def distance(self, pairs: Array) -> float:
        gaps = self.ranks[pairs[0]] - self.ranks[pairs[1]]
        return float(np.mean(gaps != 0 if self.column.kind == "category" else gaps**2))


class _Candidate:
    """A column of labels or whole numbers, and the evidence that it is a group."""

    def __init__(
        self, column: Column, cells: pd.Series, features: list[_Witness], target: _Witness
    ) -> None:
        self.column, self.target = column, target
        self.features = [each for each in features if each.column is not column]
        self.is_number = column.kind == "number" and column.left_out != "identifier"
        is_serial = column.kind == "number" and not self.is_number  # too long for a float
        labels = cells.where(column.values.notna()) if is_serial else column.values
        self.is_filled = is_written_once(labels)
        codes, distinct = (labels.ffill() if self.is_filled else labels).factorize(sort=True)
        self.rows = np.flatnonzero(codes >= 0)
        self.codes, self.labels = codes[self.rows], pd.Series(distinct)
        self.sizes = np.bincount(self.codes)

    @property
    def is_group(self) -> bool:
        count, shared = len(self.sizes), np.mean(self.sizes[self.codes] > 1)
        if count < FEWEST_GROUPS or shared < SOME_ROWS or len(self.rows) < self.column.missing / 4:
            return False
        if self.is_filled:
            return self.is_named or (count >= FEWEST_UNNAMED_GROUPS and self.rows_are_alike)
        if len(self.rows) < self.column.missing:
            return False
        if count <= FEW_VALUES:
            return self._is_one_of_few()
        return self.is_declared or (shared > 0.5 and self._is_one_of_many())

    def priority(self) -> tuple[bool, bool, int]:
        """The declared first, and of those that the target follows, the one of largest groups."""
        matters = self.is_declared and self.target_likeness >= SIMILAR
        return not self.is_declared, not matters, len(self.sizes) if matters else 0

    @property
    def is_named(self) -> bool:
        return is_called(self.column.name, names.ID, names.OWNER)

    @cached_property
    def is_declared(self) -> bool:
        """Whether its name or the look of its values says what it is."""
        return self.is_named or self.column.left_out == "identifier" or self.has_personal_labels

    @cached_property
    def has_personal_labels(self) -> bool:
        """People's names, or codes that are long or share a prefix: P1 and P2, not A1 to G5."""
        if self.column.kind == "number":
            return False
        labels = self.labels.head(PAIRS)
        if labels.str.fullmatch(FULL_NAME).mean() > 0.5:
            return True
        if (labels.str.fullmatch(CODE) & ~labels.str.fullmatch(RANGE)).mean() < 0.8:
            return False
        prefixes = labels.str.replace("[0-9]+$", "", regex=True)
        return bool(prefixes.nunique() <= 2 or labels.str.count("[0-9]").median() >= 3)

    def _is_one_of_few(self) -> bool:
        """A few values are an ordinary category, unless two kinds of evidence agree."""
        is_owner = is_called(self.column.name, names.OWNER)
        if is_owner and (self.column.kind == "number" or self.has_personal_labels):
            return True
        if len(self.sizes) < FEWEST_UNNAMED_GROUPS and not is_owner:
            return False
        if self.is_declared:
            return max(self.feature_likeness, self.target_likeness) >= ALIKE
        is_planned = self._is_even() and self._is_in_blocks()
        return min(self.feature_likeness, self.target_likeness) >= (ALIKE if is_planned else SAME)

    def _is_one_of_many(self) -> bool:
        if self.sizes.max() > min(LOPSIDED * self.sizes.mean(), len(self.rows) / 2):
            return False
        is_small = self.sizes.mean() <= len(self.sizes)  # many owners, with few rows each
        is_planned = self._is_even() or self._is_in_blocks()
        if self.is_number:
            counts_up = (np.diff(self.labels) == 1).mean() >= 0.8
            if not (counts_up or is_planned):
                return False
            if counts_up and is_small and self._numbers_equal_blocks():
                return True
        if is_small and self.target_likeness >= (SIMILAR if is_planned else ALIKE):
            return True
        return self.rows_are_alike

    def _numbers_equal_blocks(self) -> bool:
        """As in 1, 1, 2, 2, 3, 3; but not if the target rises or falls with it, as with a dose."""
        if not (self.labels[0] % 100 <= 1 and self._is_even() and self._is_in_blocks()):
            return False
        return not is_related(self.column, self.target.column, cases=len(self.rows))

    def _is_even(self) -> bool:
        return bool(self.sizes.var() < self.sizes.mean() / 4)  # chance gives a ratio of 1

    def _is_in_blocks(self) -> bool:
        return bool(np.count_nonzero(np.diff(self.codes)) < 1.1 * len(self.sizes))

    @property
    def rows_are_alike(self) -> bool:
        return self.feature_likeness >= ALIKE or self.target_likeness >= SAME

    @cached_property
    def feature_likeness(self) -> float:
        return float(np.median([self._likeness(each) for each in self.features] or [0]))

    @cached_property
    def target_likeness(self) -> float:
        return self._likeness(self.target)

    def _likeness(self, witness: _Witness) -> float:
        """About 1 if rows of one value agree in `witness`, and 0 if they differ as others do."""
        same, other, any_two = map(witness.distance, self._pairs)
        return (other - same) / max(any_two, other) if any_two else 0

    @cached_property
    def _pairs(self) -> tuple[Array, Array, Array]:
        """Pairs of rows: of the same value, of another value, and of any.

        For a number the other value is the next. Rows of one age resemble each other too, but
        hardly more than they resemble those a year older.
        """
        rng = np.random.default_rng(0)
        by_value = self.rows[self.codes.argsort(kind="stable")]
        starts = np.cumsum(self.sizes) - self.sizes
        codes = rng.choice(self.codes[self.sizes[self.codes] > 1], PAIRS)
        sizes = self.sizes[codes]
        place = rng.integers(sizes)
        first = by_value[starts[codes] + place]
        same = by_value[starts[codes] + (place + rng.integers(1, sizes)) % sizes]
        next_codes = np.where(codes, codes - 1, 1)
        neighbour = by_value[starts[next_codes] + rng.integers(self.sizes[next_codes])]
        anyone = rng.choice(self.rows, PAIRS)
        other = neighbour if self.is_number else anyone
        return np.array([first, same]), np.array([first, other]), np.array([first, anyone])
