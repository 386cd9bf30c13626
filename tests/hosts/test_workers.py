"""A worker process: its errors, its death, its limits."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

import evalcore as ec
from benchmarks.serving import ROOT, wait_until_ended
from evalcore.models.fitting import predict
from pages.hosts.streamlit import workers

HOLD_MEMORY = "import builtins; builtins.held = b'x' * (2 * {most})"
IS_WARM = f"{workers.WARM!r} in __import__('sys').modules"
ORDINARY_JOB = """
import evalcore as ec
data = ec.load("iris")
assert len(ec.evaluate(ec.learner("forest"), data, ec.kfold(data, 3)).scores("accuracy")) == 3
"""
BUSY_SERVER = """
import functools, sys, time
sys.path.insert(0, sys.argv[1])
from evalcore.models.fitting import predict
from pages.hosts.streamlit import workers
workers.START_METHOD = sys.argv[2]
workers.Worker().run(functools.partial(time.sleep, 100), lambda: print("busy", flush=True))
"""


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
    assert "in load" in str(raised.value.__cause__)  # where it was raised, for the log


def test_a_result_that_cannot_cross_is_an_error_and_costs_no_worker(worker):
    first = worker.run(os.getpid, ignore)
    with pytest.raises(TypeError, match="pickle"):
        worker.run(partial(memoryview, b""), ignore)
    assert worker.run(os.getpid, ignore) == first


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


def test_only_linux_forks():
    assert (workers.START_METHOD == "spawn") == (sys.platform != "linux")


def test_a_spawned_worker_starts_warm_and_an_ordinary_job_keeps_it(worker, monkeypatch):
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    assert worker.run(partial(eval, IS_WARM), ignore)
    first = psutil.Process(worker.run(os.getpid, ignore))
    assert first.ppid() == os.getpid() or sys.platform == "win32"
    worker.run(partial(exec, ORDINARY_JOB, {}), ignore)
    assert worker.run(os.getpid, ignore) == first.pid


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("start_method", sorted({workers.START_METHOD, "spawn"}))
def test_workers_ignore_the_folder_and_ctrl_c_and_end_with_a_killed_server(tmp_path, start_method):
    for name in ("statistics", "random"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('A file of the lecturer was run.')")
    (script := tmp_path / "elsewhere/server.py").parent.mkdir()
    script.write_text(f"if __name__ == '__main__': exec({BUSY_SERVER!r})")
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, script, ROOT, start_method]
    with psutil.Popen(command, cwd=tmp_path, env=plain, **pipes) as server:
        try:
            while len(server.children()) < 2 and server.poll() is None:
                time.sleep(0.05)
            for loading in server.children():
                loading.send_signal(signal.SIGINT)
            assert server.stdout.readline() == "busy\n"
            family = server.children(recursive=True)
        finally:
            server.kill()
        assert family and wait_until_ended(family)
        assert server.stderr.read() == ""


@pytest.mark.parametrize("name", ["knn", "tree", "forest", "svm"])
def test_the_server_sees_how_many_models_a_task_has_fitted(worker, name):
    data = ec.load("moons")
    worker.run(partial(predict, ec.learner(name), data, ec.kfold(data, k=3)), ignore)
    assert worker.fitted.value == 3
