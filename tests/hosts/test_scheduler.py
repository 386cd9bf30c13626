"""Turns and caches. Jobs here run in threads and end when the test lets them."""

import threading
from contextlib import ExitStack
from math import inf

import pytest

from pages.hosts.streamlit.cache import Cache
from pages.hosts.streamlit.scheduler import Lane, Scheduler
from pages.kit.page import PartJob

PATIENCE = 30


class Bench:
    def __init__(self, stack, *lanes):
        self.stack, self.scheduler, self.cache = stack, Scheduler(lanes), Cache(2**20)
        self.gate, self.ran = threading.Event(), []
        stack.callback(self.gate.set)

    def note(self, name):
        if name == "blocker":
            self.gate.wait(PATIENCE)
        if name == "broken":
            raise KeyError(name)
        self.ran.append(name)
        return name

    def order(self, *names, seconds=1, stack=None, is_large=False):
        jobs = [PartJob(self.note, name, seconds=seconds) for name in names]
        return (stack or self.stack).enter_context(self.scheduler.order(jobs, self.cache, is_large))

    def finish(self, *orders):
        self.gate.set()
        for order in orders:
            order.ended.result(PATIENCE)


@pytest.fixture
def bench():
    with ExitStack() as stack:
        yield Bench(stack, Lane(inf))


def test_short_orders_go_first_and_long_ones_finish_one_after_another(bench):
    blocker = bench.order("blocker")
    first, second, short = bench.order("a1", "a2"), bench.order("b1", "b2"), bench.order("short")
    assert [bench.scheduler.place(o) for o in (blocker, short, first, second)] == [0, 1, 2, 3]
    bench.finish(second)
    assert bench.ran == ["blocker", "short", "a1", "a2", "b1", "b2"]
    assert (second.results(), second.share_done) == (["b1", "b2"], 1)


def test_a_lane_kept_for_short_orders_serves_them_past_a_long_job():
    with ExitStack() as stack:
        bench = Bench(stack, Lane(inf), Lane(3))
        bench.order("blocker", seconds=60)
        bench.order("long", seconds=60)
        bench.order("short").ended.result(PATIENCE)
        assert bench.ran == ["short"]


def test_a_job_is_computed_once_however_many_ask(bench):
    orders = [bench.order("blocker", "same") for _ in range(5)]
    bench.finish(*orders)
    assert bench.order("same").results() == ["same"]
    assert bench.ran == ["blocker", "same"]


def test_work_that_nobody_waits_for_is_dropped(bench):
    bench.order("blocker")
    with ExitStack() as leaving:
        bench.order("only mine", "shared", stack=leaving)
        staying = bench.order("shared", "last", "very last")
    bench.finish(staying)
    assert "only mine" not in bench.ran and staying.results()[0] == "shared"


def test_an_error_ends_its_order_and_no_other(bench):
    broken, sound = bench.order("broken", "never"), bench.order("a", "b", "c")
    bench.finish(broken, sound)
    with pytest.raises(KeyError):
        broken.results()
    assert sound.results() == ["a", "b", "c"]


def test_the_cache_is_bounded_and_keeps_what_was_costly():
    cache = Cache(1_000_000)
    cache.keep("experiment", "x" * 20_000, seconds=5)
    for move in range(2000):
        cache.keep(move, "x" * 50_000, seconds=0.02)
        assert cache.size <= cache.most_bytes
    assert cache["experiment"] and cache[1999]
    cache.keep("huge", "x" * 2_000_000, seconds=100)
    for gone in (0, "huge"):
        with pytest.raises(KeyError):
            cache[gone]


def test_large_orders_take_turns_and_know_their_place():
    with ExitStack() as stack:
        bench = Bench(stack, Lane(inf), Lane(inf))
        first, second, third = (bench.order(n, is_large=True) for n in ("blocker", "b", "c"))
        bench.order("small").ended.result(PATIENCE)
        assert [bench.scheduler.place(order) for order in (first, second, third)] == [0, 1, 2]
        bench.finish(first, second, third)
        assert bench.ran == ["small", "blocker", "b", "c"]


def test_a_light_first_job_passes_long_work_and_can_be_waited_for():
    with ExitStack() as stack:
        bench = Bench(stack, Lane(inf), Lane(3))
        bench.order("blocker", seconds=60)
        jobs = [PartJob(bench.note, "picture", seconds=0.1), PartJob(bench.note, "rest", seconds=9)]
        order = stack.enter_context(bench.scheduler.order(jobs, bench.cache))
        order.when(1).result(PATIENCE)
        assert order.results() == ["picture"] and not order.ended.done()
