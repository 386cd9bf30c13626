"""For exercises: reproducible draws, reading a typed number, and a few small formulas."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import Any, Literal, TypeVar

import numpy as np
import pandas as pd

from evalcore.errors import EvaluationError
from evalcore.reading.values import as_numbers, tidy

Item = TypeVar("Item")
Kind = Literal["count", "share", "amount"]

# Half a unit in the last place that a student is expected to give.
TOLERANCES = {"count": 0.0, "share": 0.005, "amount": 0.005}
LARGEST = 1e9


class Dice:
    """Draws that depend on a seed and a name alone, and on no library's random stream.

    >>> Dice(1, "train_size").pick(range(1000))
    389
    """

    def __init__(self, seed: int, name: str) -> None:
        self._key, self._throws = f"{seed}/{name}", count()

    def pick(self, options: Sequence[Item]) -> Item:
        return options[self._hash(next(self._throws)) % len(options)]

    def shuffled(self, names: Iterable[str]) -> list[str]:
        """Adding or removing a name leaves the order of the others alone."""
        return sorted(names, key=self._hash)

    def _hash(self, label: object) -> int:
        return int.from_bytes(sha256(f"{self._key}/{label}".encode()).digest()[:8])


def read_answer(typed: str, kind: Kind) -> float:
    """The number that a student means, with either decimal mark. A share may be a percentage.

    >>> [read_answer(typed, "share") for typed in ("0.368", "0,368", "36.8%", "36,8", "46/125")]
    [0.368, 0.368, 0.368, 0.368, 0.368]
    >>> read_answer("1.200", "count"), read_answer("1.200", "amount")
    (1200.0, 1.2)
    """
    value = _value(tidy(typed), thousands=kind == "count")
    if not 0 <= value < LARGEST:
        raise EvaluationError(
            "answer_not_a_number",
            "That cannot be read as an answer. Type one number, zero or more, such as 12 or 0.25.",
        )
    is_percent = "%" in typed
    if kind == "count" and (is_percent or value % 1):
        raise EvaluationError(
            "answer_not_whole", "This question asks how many. Type a whole number, such as 12."
        )
    # 36.8 can only be a percentage, but 5/4 is a fraction upside down.
    if is_percent or (kind == "share" and value > 1 and "/" not in typed):
        value /= 100
    if kind == "share" and value > 1:
        raise EvaluationError(
            "answer_not_a_share",
            "A share cannot be above 100%. Type it as 0.25, 25% or 1/4.",
        )
    return round(value, 6)


def is_close(given: float, expected: float, kind: Kind) -> bool:
    """Counts must be exact. Shares and amounts may be rounded to two decimals.

    >>> is_close(0.37, 0.366, "share"), is_close(0.36, 0.366, "share")
    (True, False)
    """
    return bool(abs(given - expected) <= TOLERANCES[kind] + 1e-9)


def _value(text: str, thousands: bool) -> float:
    """A number or a fraction; NaN if it is neither. `thousands` settles what 1.200 means."""
    readings = np.array(list(as_numbers(pd.Series([p.strip() for p in text.split("/")])).values()))
    parts = (np.fmax if thousands else np.fmin).reduce(readings).tolist()
    if len(parts) == 2 and parts[1]:
        return parts[0] / parts[1]
    return parts[0] if len(parts) == 1 else np.nan


def nested_fits(outer: int, inner: int, candidates: int) -> int:
    """Each outer split fits every candidate on every inner split, then refits its winner.

    >>> nested_fits(5, 3, 4)
    65
    """
    return outer * (inner * candidates + 1)


def typical_miss(bias: Any, spread: Any) -> Any:
    """The root mean square of misses with this mean and this standard deviation.

    >>> float(typical_miss(-3, 4))
    5.0
    """
    return np.hypot(bias, spread)
