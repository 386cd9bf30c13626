"""The column whose order in time the rows stand in."""

from collections.abc import Iterable

import numpy as np

from evalcore.reading import column_names as names
from evalcore.reading.column_names import is_called
from evalcore.reading.columns import Column

FEWEST_ROWS = 6  # fewer are in order by chance
FEWEST_TIMES = 3
IN_ORDER = 0.85  # of the steps; the others are late entries, or the start of the next shop's rows
FIRST_YEAR = 1700


def find_time(columns: Iterable[Column]) -> str | None:
    """The name of the column that is best in order, oldest or newest first, if any is."""
    shares = {column.name: _share_in_order(column) for column in columns if _tells_time(column)}
    return max((n for n in shares if shares[n] >= IN_ORDER), key=shares.__getitem__, default=None)


def _tells_time(column: Column) -> bool:
    """Dates, or numbers under a name such as Year or Day: 2019, 20190131, or one for each row."""
    if column.kind == "category" or is_called(column.name, names.BIRTH):
        return False
    if column.kind == "date":
        return True
    return is_called(column.name, names.PERIOD) and (
        column.values.min() >= FIRST_YEAR or column.distinct == len(column.values)
    )


def _share_in_order(column: Column) -> float:
    times = column.values.dropna().to_numpy()
    if len(times) < max(FEWEST_ROWS, column.missing) or column.distinct < FEWEST_TIMES:
        return 0
    later, earlier = np.sum(times[1:] > times[:-1]), np.sum(times[1:] < times[:-1])
    share = max(later, earlier) / (later + earlier)
    # Among few steps, one against the order leaves too little evidence.
    return float(share) if share == 1 or later + earlier >= 10 else 0
