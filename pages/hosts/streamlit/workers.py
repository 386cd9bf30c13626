"""A worker process, for work that would hold up the server."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ctypes import c_long
from dataclasses import dataclass
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar

import psutil
from threadpoolctl import threadpool_limits

from evalcore import EvaluationError
from evalcore.models import progress

POLL_SECONDS = 0.1
LONGEST_TASK_SECONDS = 120
MOST_GROWTH_BYTES = 60 * 2**20  # a worker that keeps more than this after a task is replaced
WARM = "pages.hosts.streamlit.warm"
APP_FOLDER = str(Path(__file__).parents[3])
# A fork server hands out workers with the app already loaded. Only Linux forks safely.
START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"

Result = TypeVar("Result")


class WorkerDied(Exception):
    """Its process ended without an answer."""


@dataclass(frozen=True)
class Failure:
    error: Exception
    trace: str  # which pickling would drop


class Worker:
    """One process that runs one task at a time, so that stopping it harms no other task."""

    def __init__(self, gives_way: bool = False) -> None:
        self.gives_way = gives_way  # to every other process that wants the processor
        self._process: BaseProcess | None = None
        self.fitted = c_long()  # models, by the task that it runs

    @property
    def is_started(self) -> bool:
        return self._process is not None

    def run(self, task: Callable[[], Result], on_wait: Callable[[], None]) -> Result:
        """Run a picklable task, twice if the process dies. It stops if `on_wait` raises."""
        for _ in range(2):
            with suppress(WorkerDied):
                answer = self._answer(task, on_wait)
                if isinstance(answer, Failure):
                    raise answer.error from RuntimeError(f"In a worker:\n{answer.trace}")
                return answer
        raise EvaluationError(
            "worker_died",
            "The computation was interrupted twice, perhaps for lack of memory. "
            "Try again, or use fewer examples.",
        )

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def _answer(self, task: Callable[[], Result], on_wait: Callable[[], None]) -> Result | Failure:
        is_reusable = False
        try:
            if not self.is_started:
                self._start()
            self.fitted.value = 0
            self._pipe.send(task)
            self._wait(on_wait)
            answer, held_bytes = self._pipe.recv()
            is_reusable = held_bytes <= self._warm_bytes + MOST_GROWTH_BYTES
            return answer
        except (EOFError, OSError) as error:
            raise WorkerDied from error
        finally:
            if not is_reusable:
                self.stop()

    def _start(self) -> None:
        """Returns once the process is warm."""
        context = _context()
        self._pipe, far_end = context.Pipe()
        self.fitted = context.RawValue(c_long)
        process = context.Process(target=_serve, args=[far_end, self.fitted], daemon=True)
        with far_end, _interrupts_blocked():
            process.start()
        self._process = process
        if self.gives_way:
            with suppress(psutil.Error):  # such as when the server itself runs lower than this
                psutil.Process(process.pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
        self._warm_bytes: int = self._pipe.recv()

    def _wait(self, on_wait: Callable[[], None]) -> None:
        deadline = time.monotonic() + LONGEST_TASK_SECONDS
        while not self._pipe.poll(POLL_SECONDS):
            on_wait()
            if time.monotonic() > deadline:
                raise EvaluationError(
                    "took_too_long",
                    "This was stopped after {seconds} seconds. "
                    "Use fewer examples, fewer repetitions or a simpler model.",
                    seconds=LONGEST_TASK_SECONDS,
                )


def _context() -> Any:
    """New interpreters import from the app's folder, never from the one it was started in."""
    paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(filter(None, [APP_FOLDER, *paths])))
    os.environ["PYTHONSAFEPATH"] = "1"
    if START_METHOD == "forkserver":
        multiprocessing.set_forkserver_preload([__name__, WARM])
    return multiprocessing.get_context(START_METHOD)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A process started here is deaf to Ctrl-C even while it loads. Windows has no such mask."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, fitted: c_long) -> None:
    """The worker's whole life. Each message back tells how much memory it holds."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()
    own = psutil.Process()
    import_module(WARM)
    threadpool_limits(1)
    progress.fitted = fitted
    with suppress(EOFError, ConnectionError):  # the server has gone
        pipe.send(own.memory_info().rss)
        while True:
            try:
                pipe.send((pipe.recv()(), own.memory_info().rss))
            except Exception as error:
                pipe.send((Failure(error, traceback.format_exc()), own.memory_info().rss))


def _end_with_server() -> None:
    """However the server ends, and even in the middle of a task."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
