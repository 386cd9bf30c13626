"""A worker process: its errors, its death, its limits."""

import os
import time
from functools import partial

import psutil
import pytest

import evalcore as ec
from pages.hosts.streamlit import workers

HOLD_MEMORY = "import builtins; builtins.held = b'x' * (2 * {most})"


class MovedOn(Exception):
    pass


def ignore():
    pass


@pytest.fixture
def worker():
    made = workers.Worker()
    yield made
    made.stop()


def test_errors_cross_from_a_worker_whole(worker):
    with pytest.raises(ec.EvaluationError) as raised:
        worker.run(partial(ec.load, "mnist"), ignore)
    assert raised.value.code == "unknown_choice" and raised.value.values["value"] == "'mnist'"


def test_a_killed_worker_costs_one_retry(worker):
    first, killed = worker.run(os.getpid, ignore), []

    def kill_once():
        if not killed:
            killed.append(psutil.Process(first).kill())

    assert worker.run(partial(time.sleep, 1), kill_once) is None
    assert killed and worker.run(os.getpid, ignore) != first
    with pytest.raises(ec.EvaluationError, match="interrupted twice"):
        worker.run(partial(os._exit, 1), ignore)


def test_abandoned_work_is_stopped(worker):
    busy = psutil.Process(worker.run(os.getpid, ignore))

    def move_on():
        raise MovedOn

    with pytest.raises(MovedOn):
        worker.run(partial(time.sleep, 1000), move_on)
    busy.wait(30)
    assert worker.run(partial(pow, 2, 5), ignore) == 32


def test_work_past_the_time_limit_is_stopped_and_explained(worker, monkeypatch):
    assert workers.LONGEST_TASK_SECONDS == 120  # as the docs say
    busy = psutil.Process(worker.run(os.getpid, ignore))
    monkeypatch.setattr(workers, "LONGEST_TASK_SECONDS", 1)
    with pytest.raises(ec.EvaluationError, match="stopped after 1 second"):
        worker.run(partial(time.sleep, 1000), ignore)
    busy.wait(30)


def test_only_a_worker_that_has_grown_is_replaced(worker):
    first = worker.run(os.getpid, ignore)
    assert worker.run(os.getpid, ignore) == first
    worker.run(partial(exec, HOLD_MEMORY.format(most=workers.MOST_GROWTH_BYTES), {}), ignore)
    assert worker.run(os.getpid, ignore) != first
