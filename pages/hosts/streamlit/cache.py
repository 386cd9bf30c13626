"""Results kept in memory: within a budget of bytes, and for longer the more they cost."""

import pickle
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

SHARED_BYTES = 96 * 2**20
KEY_BYTES = 2000


@dataclass
class _Entry:
    result: Any
    size: int
    worth: float  # seconds saved per byte held
    credit: float = 0


class Cache:
    """GreedyDual-Size (Cao and Irani): the entry with the least credit goes first.

    A use renews an entry's credit from the level of the last one that went, so everything ages.
    """

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.size, self._level = most_bytes, 0, 0.0
        self._entries: dict[Hashable, _Entry] = {}
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def __getitem__(self, key: Hashable) -> Any:
        entry = self._entries[key]
        entry.credit = self._level + entry.worth
        return entry.result

    def keep(self, key: Hashable, result: object, seconds: float) -> None:
        size = size_of(result) + KEY_BYTES
        with self._lock:
            if size > self.most_bytes or key in self._entries:
                return
            if self.size + size > self.most_bytes:
                self._shrink(to=0.9 * self.most_bytes - size)
            self._entries[key] = _Entry(result, size, seconds / size, self._level + seconds / size)
            self.size += size

    def _shrink(self, to: float) -> None:
        for key, entry in sorted(self._entries.items(), key=lambda item: item[1].credit):
            if self.size <= to:
                break
            del self._entries[key]
            self.size, self._level = self.size - entry.size, entry.credit


def size_of(result: object) -> int:
    """Its pickled size, without copying its arrays."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(result, protocol=5, buffer_callback=arrays.append)
    return len(rest) + sum(memoryview(array).nbytes for array in arrays)


shared = Cache(SHARED_BYTES)  # only for what comes wholly from a link
