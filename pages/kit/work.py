"""Run a page's computation: cached, and in a worker process if it is heavy.

The first argument of the work decides who shares its result. `Settings` that come wholly from a
link are shared by all visitors. Anything else may be a visitor's data, and stays in the session.
"""

import pickle
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import streamlit as st
from cachetools import LRUCache

from pages.kit.controls import Settings
from pages.kit.text import Text
from pages.kit.workers import POLL_SECONDS, Pool

Result = TypeVar("Result")

SHARED_BYTES = 16 * 2**20
PRIVATE_BYTES = 8 * 2**20
HEAVY_SECONDS = 0.25  # work expected to take longer belongs in a worker
QUIET_SECONDS = 0.3  # a shorter wait shows no progress bar

pool = Pool(2)


class Results:
    """The most recent results, up to a size. Each is computed once, however many ask at once."""

    def __init__(self, most_bytes: int) -> None:
        self._cache: LRUCache = LRUCache(most_bytes, getsizeof=lambda entry: entry[1])
        self._computing: WeakValueDictionary = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Any, make: Callable[[], Result], on_wait: Callable[[], None]) -> Result:
        with self._lock:
            computing = self._computing.setdefault(key, threading.Lock())
        while not computing.acquire(timeout=POLL_SECONDS):
            on_wait()
        try:
            with self._lock:
                if key in self._cache:
                    return self._cache[key][0]
            result = make()
            size = _size(result) + 2000  # with room for the key
            with self._lock:
                if size <= self._cache.maxsize:
                    self._cache[key] = result, size
            return result
        finally:
            computing.release()


def _size(result: Any) -> int:
    """Its pickled size, without copying its arrays."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(result, protocol=5, buffer_callback=arrays.append)
    return len(rest) + sum(memoryview(array).nbytes for array in arrays)


shared = Results(SHARED_BYTES)


class Progress:
    """The bar that floats over the page while it waits.

    Each update lets Streamlit interrupt the run, which is how abandoned work is dropped.
    """

    def __init__(self) -> None:
        self.slot, self.t = st.session_state["progress_slot"], Text(st.session_state["lang"])
        self.started, self.done = time.monotonic(), 0.0

    def show(self, place: int = 0) -> None:
        seconds = time.monotonic() - self.started
        if seconds > QUIET_SECONDS:
            key = "ui.queued" if place else "ui.working"
            self.slot.progress(self.done, self.t(key, place=place, seconds=int(seconds)))

    def close(self) -> None:
        if time.monotonic() - self.started > QUIET_SECONDS:
            self.slot.empty()


def compute(function: Callable[..., Result], *args: Any, heavy: bool = False) -> Result:
    """`function(*args)`. The arguments must be hashable, and all of it picklable."""
    return compute_each(function, [args], heavy)[0]


def compute_each(
    function: Callable[..., Result], calls: Sequence[tuple], heavy: bool = True
) -> list[Result]:
    """`function(*args)` for each of `calls`, with progress. Other visitors get turns in between."""
    progress, results = Progress(), []
    try:
        for args in calls:
            task = partial(function, *args)
            make = partial(pool.run, task, progress.show) if heavy else task
            results.append(_results_for(args[0]).get((function, *args), make, progress.show))
            progress.done = len(results) / len(calls)
            progress.show()
    finally:
        progress.close()
    return results


def _results_for(first_argument: Any) -> Results:
    if isinstance(first_argument, Settings) and first_argument.upload is None:
        return shared
    return st.session_state.setdefault("private_results", Results(PRIVATE_BYTES))


def forget_private_results() -> None:
    st.session_state.pop("private_results", None)
