"""How long, and in how much memory, a browser's work is kept."""

import gc
import secrets
import threading
import time
import weakref

import pytest

import evalcore as ec
from pages.hosts.streamlit import visitors
from pages.hosts.streamlit import workspace as workspaces
from pages.kit import budget
from pages.your_data import errands
from pages.your_data.session import Session
from tests.pages.own_tables import csv, messy, opened, visits

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    """Errands run in their threads, with no workers. These are the jobs that they ordered."""
    ordered = []

    def compute(errand, progress, jobs):
        ordered.extend(job.seconds for job in jobs)
        return [job() for job in jobs]

    monkeypatch.setattr(workspaces, "_compute", compute)
    monkeypatch.setattr(visitors, "_workspaces", {})
    return ordered


def do(workspace, change):
    workspace.change(change)
    while threads := [each for each in threading.enumerate() if each.name == "errand"]:
        threads[0].join()
    return workspace.session


def visitor(table):
    cookies = {visitors.COOKIE: secrets.token_urlsafe(32)}
    workspace = visitors.visitor_with(cookies, create=True)
    do(workspace, lambda session: session.open("table.csv", csv(table)))
    return cookies, workspace


def test_work_is_kept_for_two_hours_after_each_use_and_then_freed():
    cookies, workspace = visitor(messy())
    data = weakref.ref(workspace.upload)
    for _ in range(2):
        workspace.last_used -= 119 * 60
        assert visitors.visitor_with(cookies).upload is data()
    workspace.last_used = time.monotonic() - 121 * 60
    assert visitors.visitor_with(cookies) is None
    gc.collect()
    assert data() is None and workspace.session.table is None


def test_a_full_server_refuses_new_work_and_drops_nobodys(monkeypatch):
    _, first = visitor(messy())
    assert first.size > len(csv(messy())) + first.upload.y.size
    monkeypatch.setattr(visitors, "MOST_HELD_BYTES", first.size + len(csv(messy())))
    _, second = visitor(messy())
    assert second.session.refusal.error.code == "server_full" and second.upload is None
    with pytest.raises(ec.EvaluationError, match="memory is full"):
        visitor(messy())
    assert do(first, Session.compare).trouble.code == "server_full" and first.upload is not None
    second.clear()
    first.clear()
    assert visitor(messy())[1].upload is not None


def test_no_job_on_a_table_is_light_enough_for_the_servers_own_process(jobs):
    _, workspace = visitor(visits(12))
    session = do(workspace, lambda session: session.set("models", "knn").set("k", "3").compare())
    assert session.scored.leaks and len(jobs) == 5 and all(map(budget.is_heavy, jobs))


def test_a_fault_keeps_the_table_and_logs_none_of_it(monkeypatch, caplog):
    _, workspace = visitor(messy())
    monkeypatch.setattr(errands, "read", lambda choices: float(choices.file.upload.content))
    session = do(workspace, lambda session: session.open("other.csv", "secret"))
    assert session.refusal.error.code == "own_fault" and len(session.data) == 48
    assert "ValueError" in caplog.text and "secret" not in caplog.text


def test_cancelling_the_scoring_returns_to_the_results_on_the_screen():
    _, workspace = visitor(messy())
    shown = do(workspace, lambda _: opened(messy()).set("repeats", "1").compare())
    changed = shown.set("metric", "f1").choose_positive("đỗ")
    (errand,) = errands.errands_of(changed)
    back = errand.cancelled(changed)
    assert not errands.errands_of(back) and back.scored is shown.scored
