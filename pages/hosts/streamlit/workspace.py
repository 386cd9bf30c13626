"""One browser's session, and the errands that run for it whether or not a page is watching."""

import logging
import re
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import evalcore as ec
from pages.hosts.streamlit.cache import Cache, size_of
from pages.hosts.streamlit.scheduler import Abandoned, Order, scheduler
from pages.hosts.streamlit.workers import POLL_SECONDS
from pages.kit import budget
from pages.kit.page import PartJob
from pages.your_data import memory
from pages.your_data.errands import Change, Errand, errands_of
from pages.your_data.session import Session

PRIVATE_BYTES = 8 * 2**20
NOWHERE = Cache(0)  # the session itself keeps what its errands make

log = logging.getLogger("lab")


@dataclass(eq=False)
class ErrandProgress:
    started: float = field(default_factory=time.monotonic)
    order: Order | None = None
    is_dropped: bool = False


class Workspace:
    """`free_bytes` says how much more the server may hold, for all its visitors together."""

    def __init__(self, free_bytes: Callable[[], int]) -> None:
        self.session = Session()
        self.version = 0  # of `session`
        self.errands: dict[Errand, ErrandProgress] = {}  # replaced, never changed in place
        self.cache = Cache(PRIVATE_BYTES)  # of the lessons' work on `upload`
        self.last_used = time.monotonic()
        self._free_bytes, self._file_bytes, self._result_bytes = free_bytes, 0, 0
        self._lock = threading.RLock()

    @property
    def upload(self) -> ec.Dataset | None:
        """What the lessons offer as "Your data"."""
        return self.session.data

    @property
    def size(self) -> int:
        return self._file_bytes + self._result_bytes + self.cache.size

    def change(self, change: Change) -> None:
        """Start the errands that the new session needs, and drop the others.

        A change that there is no room for raises `EvaluationError`, and changes nothing.
        """
        with self._lock:
            session = change(self.session)
            self._make_room(session)
            if session.data is not self.upload:
                self.cache = Cache(PRIVATE_BYTES)
            running = self.errands
            self.errands = {e: running.get(e) or ErrandProgress() for e in errands_of(session)}
            self.session, self.version = session, self.version + 1
            for errand, progress in running.items():
                progress.is_dropped = errand not in self.errands
            for errand in self.errands.keys() - running:
                run = partial(self._run, errand, self.errands[errand])
                threading.Thread(target=run, name="errand", daemon=True).start()

    def cancel(self, name: str) -> None:
        with self._lock:
            for errand in self.errands:
                if errand.name == name:
                    self.change(errand.cancelled)

    def clear(self) -> None:
        self.change(lambda session: Session())
        memory.release()

    def _make_room(self, session: Session) -> None:
        results = self._result_bytes
        if _results(session) != _results(self.session):
            results = size_of(_results(session))
        held = session.wanted, session.choices, session.refusal and session.refusal.choices
        uploads = sum(len(upload.content) for upload in {c.file.upload for c in held if c})
        growth = uploads + results - self._file_bytes - self._result_bytes
        if growth > max(0, self._free_bytes()):
            raise ec.EvaluationError(
                "server_full",
                "The server's memory is full of other visitors' tables. "
                "Use fewer rows or columns, or try again later.",
            )
        self._file_bytes, self._result_bytes = uploads, results

    def _run(self, errand: Errand, progress: ErrandProgress) -> None:
        def end_with(change: Change) -> None:
            with self._lock:
                if not progress.is_dropped:
                    self.change(change)

        try:
            end_with(errand.run(partial(_compute, errand, progress)))
        except Abandoned:
            pass
        except ec.EvaluationError as error:
            end_with(partial(errand.failed, error.with_traceback(None)))
        except Exception as fault:
            _log_without_message(fault)
            ours = ec.EvaluationError(
                "own_fault", "Something went wrong on our side. Try other choices or another file."
            )
            end_with(partial(errand.failed, ours))
        memory.release()


def _results(session: Session) -> tuple[object, ...]:
    return session.table, session.fits, session.scored


def _compute(errand: Errand, progress: ErrandProgress, jobs: Sequence[PartJob]) -> list[Any]:
    with scheduler.order(jobs, NOWHERE, budget.is_large(len(errand.upload.content))) as order:
        progress.order = order
        while not wait([order.ended], POLL_SECONDS).done:
            if progress.is_dropped:
                raise Abandoned
        return order.results()


def _log_without_message(fault: Exception) -> None:
    """Its message may quote a visitor's cells."""
    places = re.findall(r'File ".+", line \d+', "".join(traceback.format_exception(fault)))
    log.error("/your-data failed with %s at\n%s", type(fault).__name__, "\n".join(places))
