"""For exercises: reproducible draws, how close an answer must be, and a few small formulas."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import Any, Literal, TypeVar

import numpy as np

Item = TypeVar("Item")
Kind = Literal["count", "share", "amount"]

# Half a unit in the last place that a student is expected to give.
TOLERANCES = {"count": 0.0, "share": 0.005, "amount": 0.005}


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


def is_close(given: float, expected: float, kind: Kind) -> bool:
    """Counts must be exact. Shares and amounts may be rounded to two decimals.

    >>> is_close(0.37, 0.366, "share"), is_close(0.36, 0.366, "share")
    (True, False)
    """
    return bool(abs(given - expected) <= TOLERANCES[kind] + 1e-9)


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
