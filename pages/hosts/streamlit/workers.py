"""A worker process, for work too heavy for the server."""

import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from threadpoolctl import threadpool_limits

from evalcore import EvaluationError

POLL_SECONDS = 0.1
LONGEST_TASK_SECONDS = 120
MOST_GROWTH_BYTES = 60 * 2**20  # a worker that keeps more than this after a task is replaced
WARM = "pages.hosts.streamlit.warm"
APP_FOLDER = str(Path(__file__).parents[3])


def _context() -> Any:
    """A fork server hands out workers with the app already loaded. Windows has none."""
    if os.name == "nt":
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([WARM])
    # Before Python 3.12.8 the fork server does not inherit `sys.path`.
    paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(filter(None, [APP_FOLDER, *paths])))
    return context


def _give_way() -> None:
    """Workers use one thread and yield the processor to the server."""
    threadpool_limits(1)
    with suppress(psutil.AccessDenied):  # the server itself already runs lower than this
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))


class Worker:
    """One process in an executor of its own, so that stopping it harms no other task."""

    def __init__(self) -> None:
        self.executor: ProcessPoolExecutor | None = None
        self.process: psutil.Process | None = None

    @property
    def is_started(self) -> bool:
        return self.process is not None

    def run(self, task: Callable[[], Any], on_wait: Callable[[], None]) -> Any:
        """Run a picklable task, twice if the process dies. It stops if `on_wait` raises."""
        for _ in range(2):
            try:
                return self._run_once(task, on_wait)
            except BrokenProcessPool:
                self.stop()
        raise EvaluationError(
            "worker_died",
            "The computation was interrupted twice, perhaps for lack of memory. "
            "Try again, or use fewer examples.",
        )

    def _run_once(self, task: Callable[[], Any], on_wait: Callable[[], None]) -> Any:
        if self.executor is None:
            self.executor = ProcessPoolExecutor(1, _context(), _give_way)
            self.process = psutil.Process(self.executor.submit(os.getpid).result())
            self._most_bytes = self.process.memory_info().rss + MOST_GROWTH_BYTES
        future, deadline = self.executor.submit(task), time.monotonic() + LONGEST_TASK_SECONDS
        try:
            while not wait([future], POLL_SECONDS).done:
                on_wait()
                if time.monotonic() > deadline:
                    raise EvaluationError(
                        "took_too_long",
                        "This was stopped after {seconds} seconds. "
                        "Use fewer examples, fewer repetitions or a simpler model.",
                        seconds=LONGEST_TASK_SECONDS,
                    )
        finally:
            if not future.done() or self._has_grown():
                self.stop()
        return future.result()

    def _has_grown(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            return bool(self.process and self.process.memory_info().rss > self._most_bytes)
        return False

    def stop(self) -> None:
        if self.process:
            with suppress(psutil.NoSuchProcess):
                self.process.kill()
        if self.executor:
            self.executor.shutdown(wait=False)
        self.executor = self.process = None
