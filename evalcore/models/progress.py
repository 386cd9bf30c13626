"""How many models this process has fitted, so that a long evaluation can show that it moves."""

from collections.abc import Iterable, Iterator
from ctypes import c_long
from typing import TypeVar

Split = TypeVar("Split")

fitted = c_long()  # a worker puts one in its place that its server can read


def counted(splits: Iterable[Split]) -> Iterator[Split]:
    for split in splits:
        yield split
        fitted.value += 1
