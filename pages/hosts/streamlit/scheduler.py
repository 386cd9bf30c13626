"""Whose work runs where and when. The order with the least work left goes first."""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from math import inf
from typing import Any

import psutil
from cachetools.func import ttl_cache

from pages.hosts.streamlit.cache import Cache
from pages.hosts.streamlit.workers import Worker
from pages.kit import budget
from pages.kit.page import PartJob

SHORT_SECONDS = 3  # one worker is kept for orders up to this, so that none waits behind a long job
IDLE_PERCENT = 20  # of one core, for the server's own process
_SERVER = psutil.Process()
_processor_percent = ttl_cache(ttl=1)(_SERVER.cpu_percent)


class Abandoned(Exception):
    """Nobody waits for running work any more."""


@dataclass(eq=False)
class Work:
    """A job, computed once however many orders hold it."""

    job: PartJob
    cache: Cache
    outcome: Future[Any] = field(default_factory=Future)
    is_started: bool = False
    fitted: int = 0  # models so far


@dataclass(eq=False)
class Order:
    """The jobs that one visitor waits for."""

    works: list[Work]
    is_large: bool = False  # in memory, so that it waits while another such order runs
    _awaited: dict[int, Future[None]] = field(default_factory=dict)

    @property
    def seconds_left(self) -> float:
        return sum(work.job.seconds for work in self.works if not work.outcome.done())

    @property
    def share_done(self) -> float:
        return 1 - self.seconds_left / (sum(work.job.seconds for work in self.works) or 1)

    @property
    def is_running(self) -> bool:
        return any(work.is_started and not work.outcome.done() for work in self.works)

    def results(self) -> list[Any]:
        """Those of its first jobs that are done. If any job has failed, its error is raised."""
        done = {work: work.outcome.result() for work in self.works if work.outcome.done()}
        return [done[work] for work in takewhile(done.__contains__, self.works)]

    @property
    def ended(self) -> Future[None]:
        return self.when(len(self.works))

    async def finish(self) -> None:
        """Wait until it has ended. A waiter that is cancelled leaves `ended` as it is."""
        await asyncio.shield(asyncio.wrap_future(self.ended))

    def when(self, count: int) -> Future[None]:
        """It ends once the first `count` jobs are done, or any has failed."""
        if count not in self._awaited:
            self._awaited[count] = Future()
            self.notify()
        return self._awaited[count]

    def notify(self) -> None:
        has_failed = any(w.outcome.done() and w.outcome.exception() for w in self.works)
        for count, future in list(self._awaited.items()):
            if has_failed or all(work.outcome.done() for work in self.works[:count]):
                with suppress(InvalidStateError):  # it has ended already
                    future.set_result(None)


@dataclass(eq=False)
class Lane:
    """Runs one job at a time: in a worker process or, with none, in the server's own."""

    most_seconds: float  # of an order that it takes
    worker: Worker | None = None
    is_busy: bool = False

    def suits(self, order: Order, work: Work) -> bool:
        """A light first job, which may be the picture, goes anywhere that it need not wait."""
        if work is order.works[0] and not budget.is_heavy(work.job.seconds):
            return self.most_seconds > 0 and (not self.worker or self.worker.is_started)
        return order.seconds_left <= self.most_seconds


class Scheduler:
    def __init__(self, lanes: Sequence[Lane]) -> None:
        self.lanes = lanes
        self.orders: list[Order] = []  # oldest first
        self._works: dict[tuple[PartJob, Cache], Work] = {}
        self._threads = ThreadPoolExecutor(len(lanes), "lane")
        self._lock = threading.RLock()

    @contextmanager
    def order(
        self, jobs: Sequence[PartJob], cache: Cache, is_large: bool = False
    ) -> Iterator[Order]:
        """Work on the jobs until the block ends. What nobody else wants is then dropped."""
        with self._lock:
            order = Order([self._work(job, cache) for job in jobs], is_large)
            self.orders.append(order)
            self._dispatch()
            self.start_workers()
        try:
            yield order
        finally:
            with self._lock:
                self.orders.remove(order)
                wanted = {work for other in self.orders for work in other.works}
                self._works = {key: work for key, work in self._works.items() if work in wanted}
                self._dispatch()

    @property
    def is_idle(self) -> bool:
        """Whether work that nobody has asked for yet would hold nobody up."""
        return len(self.orders) < 2 and _processor_percent() < IDLE_PERCENT

    def place(self, order: Order) -> int:
        """Its place in the queue, from 1; 0 while any of it runs."""
        with self._lock:
            queue = [other for other in self._by_turn() if not other.is_running]
        return queue.index(order) + 1 if order in queue else 0

    def start_workers(self) -> None:
        """At first, and in place of any that were stopped."""
        with self._lock:
            for lane in self.lanes:
                if lane.worker and not lane.worker.is_started and not lane.is_busy:
                    lane.is_busy = True
                    self._threads.submit(self._run, lane, Work(PartJob(int, seconds=0), Cache(0)))

    def close(self) -> None:
        with self._lock:
            self._works.clear()
            for lane in self.lanes:
                lane.most_seconds = -inf
                if lane.worker:
                    lane.worker.stop()

    def _work(self, job: PartJob, cache: Cache) -> Work:
        with suppress(KeyError):
            result, finished = cache[job], Work(job, cache, is_started=True)
            finished.outcome.set_result(result)
            return finished
        return self._works.setdefault((job, cache), Work(job, cache))

    def _by_turn(self) -> list[Order]:
        return sorted((o for o in self.orders if not o.ended.done()), key=lambda o: o.seconds_left)

    def _dispatch(self) -> None:
        idle = [lane for lane in self.lanes if not lane.is_busy]
        for order in self._by_turn() if idle else ():
            if not idle:
                break
            large = (other for other in self.orders if other.is_large and other is not order)
            if order.is_large and any(other.is_running for other in large):
                continue
            for work in (work for work in order.works if not work.is_started):
                lane = next((lane for lane in idle if lane.suits(order, work)), None)
                if lane is None:
                    break
                idle.remove(lane)
                lane.is_busy = work.is_started = True
                self._threads.submit(self._run, lane, work)

    def _run(self, lane: Lane, work: Work) -> None:
        started = time.monotonic()
        try:
            if lane.worker:
                result = lane.worker.run(work.job, partial(self._look_in, lane.worker, work))
            else:
                result = work.job()
            work.cache.keep(work.job, result, time.monotonic() - started)
            work.outcome.set_result(result)
        except Exception as error:
            work.outcome.set_exception(error)
        with self._lock:
            lane.is_busy = False
            for order in self.orders:
                if work in order.works:
                    order.notify()
            self._dispatch()

    def _look_in(self, worker: Worker, work: Work) -> None:
        """Note its progress, and stop it if it is heavy and nobody waits for it any more."""
        work.fitted = worker.fitted.value
        is_wanted = self._works.get((work.job, work.cache)) is work
        if not is_wanted and budget.is_heavy(work.job.seconds):
            raise Abandoned


# In order of preference. The server computes only when it must, since that slows every answer.
scheduler = Scheduler(
    [
        Lane(SHORT_SECONDS, Worker()),
        Lane(inf, Worker(gives_way=True)),
        Lane(inf, Worker(gives_way=True)),
        Lane(budget.QUICK_SECONDS),
    ]
)
