"""The worker pool and the caches."""

import os
import threading
import time
from functools import partial

import psutil
import pytest

import evalcore as ec
from pages.kit import work
from pages.kit.workers import Pool


class MovedOn(Exception):
    pass


def ignore(place=0):
    pass


@pytest.fixture
def pool():
    made = Pool(1)
    yield made
    made.close()


def test_errors_cross_from_a_worker_whole(pool):
    with pytest.raises(ec.EvaluationError) as raised:
        pool.run(partial(ec.load, "mnist"), ignore)
    assert raised.value.code == "unknown_choice" and raised.value.values["value"] == "'mnist'"


def test_a_killed_worker_costs_one_retry(pool):
    first, killed = pool.run(os.getpid, ignore), []

    def kill_once(place):
        if not killed:
            killed.append(psutil.Process(first).kill())

    assert pool.run(partial(time.sleep, 0.5), kill_once) is None
    assert killed and pool.run(os.getpid, ignore) != first
    with pytest.raises(ec.EvaluationError, match="interrupted twice"):
        pool.run(partial(os._exit, 1), ignore)


def test_a_visitor_sees_the_queue_and_abandoned_work_is_stopped(pool):
    busy, queued, places = psutil.Process(pool.run(os.getpid, ignore)), threading.Event(), []
    running = threading.Event()

    def leave_once_someone_waits(place):
        running.set()
        if queued.is_set():
            raise MovedOn

    def first_visitor():
        with pytest.raises(MovedOn):
            pool.run(partial(time.sleep, 100), leave_once_someone_waits)

    thread = threading.Thread(target=first_visitor)
    thread.start()
    running.wait()
    assert pool.run(partial(pow, 2, 5), lambda place: (places.append(place), queued.set())) == 32
    thread.join()
    busy.wait(10)
    assert places[0] == 1 and not busy.is_running()


def test_results_are_computed_once_and_bounded():
    results, calls = work.Results(50_000), []

    def make():
        calls.append(time.sleep(0.05))
        return "x" * 20_000

    threads = [threading.Thread(target=results.get, args=("a", make, ignore)) for _ in range(5)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(calls) == 1
    for key in "bca":
        results.get(key, make, ignore)
    assert len(calls) == 4


def test_an_upload_never_enters_the_shared_cache(run_page, monkeypatch):
    monkeypatch.setattr(work, "shared", None)
    iris = ec.load("iris")
    upload = ec.Dataset.from_arrays(iris.X, iris.y)
    app = run_page("kfold", session={"upload": upload}, data="own")
    assert not app.warning, app.warning[0].value
    assert app.get("bidi_component")
