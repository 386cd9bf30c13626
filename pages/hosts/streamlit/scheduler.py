"""Whose work runs where and when. The order with the least work left goes first."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import takewhile
from math import inf
from typing import Any

from pages.hosts.streamlit.cache import Cache
from pages.hosts.streamlit.workers import Worker
from pages.kit import budget
from pages.kit.page import Job

SHORT_SECONDS = 3  # one worker is kept for orders up to this, so that none waits behind a long job


class Abandoned(Exception):
    """Nobody waits for a running task any more."""


@dataclass(eq=False)
class Task:
    """A job, computed once however many orders hold it."""

    job: Job
    cache: Cache
    outcome: Future[Any] = field(default_factory=Future)
    is_started: bool = False


@dataclass(eq=False)
class Order:
    """The jobs that one visitor waits for."""

    tasks: list[Task]
    ended: Future[None] = field(default_factory=Future)  # all are done, or one has failed

    @property
    def seconds_left(self) -> float:
        return sum(task.job.seconds for task in self.tasks if not task.outcome.done())

    @property
    def share_done(self) -> float:
        return 1 - self.seconds_left / (sum(task.job.seconds for task in self.tasks) or 1)

    @property
    def is_running(self) -> bool:
        return any(task.is_started and not task.outcome.done() for task in self.tasks)

    def results(self) -> list[Any]:
        """Those of its first jobs that are done. If any job has failed, its error is raised."""
        done = {task: task.outcome.result() for task in self.tasks if task.outcome.done()}
        return [done[task] for task in takewhile(done.__contains__, self.tasks)]

    def end_if_over(self) -> None:
        done = [task.outcome for task in self.tasks if task.outcome.done()]
        is_over = len(done) == len(self.tasks) or any(each.exception() for each in done)
        if is_over and not self.ended.done():
            self.ended.set_result(None)


@dataclass(eq=False)
class Lane:
    """Runs one task at a time: in a worker process or, with none, in the server's own."""

    most_seconds: float  # of an order that it takes
    worker: Worker | None = None
    is_busy: bool = False


class Scheduler:
    def __init__(self, lanes: Sequence[Lane]) -> None:
        self.lanes = lanes
        self.orders: list[Order] = []  # oldest first
        self._tasks: dict[tuple[Job, Cache], Task] = {}
        self._threads = ThreadPoolExecutor(len(lanes), "lane")
        self._lock = threading.RLock()

    @contextmanager
    def order(self, jobs: Sequence[Job], cache: Cache) -> Iterator[Order]:
        """Work on the jobs until the block ends. What nobody else wants is then dropped."""
        with self._lock:
            order = Order([self._task(job, cache) for job in jobs])
            order.end_if_over()
            self.orders.append(order)
            self._dispatch()
        try:
            yield order
        finally:
            with self._lock:
                self.orders.remove(order)
                wanted = {task for other in self.orders for task in other.tasks}
                self._tasks = {key: task for key, task in self._tasks.items() if task in wanted}

    def place(self, order: Order) -> int:
        """Its place in the queue, from 1; 0 while any of it runs."""
        with self._lock:
            queue = [other for other in self._by_turn() if not other.is_running]
        return queue.index(order) + 1 if order in queue else 0

    def close(self) -> None:
        with self._lock:
            self._tasks.clear()
            for lane in self.lanes:
                lane.most_seconds = -inf
                if lane.worker:
                    lane.worker.stop()

    def _task(self, job: Job, cache: Cache) -> Task:
        with suppress(KeyError):
            result, finished = cache[job], Task(job, cache, is_started=True)
            finished.outcome.set_result(result)
            return finished
        return self._tasks.setdefault((job, cache), Task(job, cache))

    def _by_turn(self) -> list[Order]:
        return sorted((o for o in self.orders if not o.ended.done()), key=lambda o: o.seconds_left)

    def _dispatch(self) -> None:
        idle = [lane for lane in self.lanes if not lane.is_busy]
        for order in self._by_turn() if idle else ():
            suitable = [lane for lane in idle if order.seconds_left <= lane.most_seconds]
            waiting = (task for task in order.tasks if not task.is_started)
            for lane, task in zip(suitable, waiting, strict=False):
                idle.remove(lane)
                lane.is_busy = task.is_started = True
                self._threads.submit(self._run, lane, task)

    def _run(self, lane: Lane, task: Task) -> None:
        started = time.monotonic()
        try:
            result = lane.worker.run(task.job, self._check(task)) if lane.worker else task.job()
            task.cache.keep(task.job, result, time.monotonic() - started)
            task.outcome.set_result(result)
        except Exception as error:
            task.outcome.set_exception(error)
        with self._lock:
            lane.is_busy = False
            for order in self.orders:
                order.end_if_over()
            self._dispatch()

    def _check(self, task: Task) -> Callable[[], None]:
        def require_wanted() -> None:
            is_wanted = self._tasks.get((task.job, task.cache)) is task
            if not is_wanted and budget.is_heavy(task.job.seconds):
                raise Abandoned

        return require_wanted


scheduler = Scheduler(
    [
        Lane(budget.QUICK_SECONDS),
        Lane(inf, Worker()),
        Lane(inf, Worker()),
        Lane(SHORT_SECONDS, Worker()),
    ]
)
