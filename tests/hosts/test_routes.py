"""A link's content and files, as a browser fetches them."""

import json
import re
from dataclasses import replace

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

import evalcore as ec
from pages import kfold
from pages.hosts.streamlit import content, routes
from pages.hosts.streamlit.scheduler import Lane, Scheduler
from pages.hosts.streamlit.server import MIDDLEWARE
from pages.hosts.streamlit.visitors import visitor_with
from pages.kit.text import Text
from pages.your_data.session import Session


@pytest.fixture
def client():
    app = Starlette(routes=routes.routes(), middleware=MIDDLEWARE)
    with TestClient(app, base_url="http://localhost") as made:
        made.get("/", headers={"Accept": "text/html"})
        yield made


def last_update(client, link):
    return json.loads(client.get(f"/lab/content/{link}").text.splitlines()[-1])


def test_the_route_clamps_and_refuses_as_the_page_does(client):
    assert "deal into **20** folds" in last_update(client, "kfold?k=500")["main"]
    refused = last_update(client, "leave-one-out?model=forest&n=2000&lang=vi")
    assert "quá nhiều thời gian" in refused["main"] and "<lab-player" not in refused["main"]
    assert 'id="input-n"' in refused["main"] + refused["sidebar"]  # the way out is still there
    assert client.get("/lab/content/nowhere").status_code == 404
    assert client.get("/a/b/lab/content/kfold").status_code == 200


def test_a_fault_is_logged_and_the_visitor_gets_a_sentence(client, monkeypatch, caplog):
    (part,) = kfold.PAGE.parts
    broken = replace(kfold.PAGE, parts=[replace(part, build=lambda s, results: 1 / 0)])
    monkeypatch.setattr(kfold, "PAGE", broken)
    monkeypatch.setattr(content, "scheduler", Scheduler([Lane(60)]))  # workers have the sound page
    update = last_update(client, "kfold?seed=4242&lang=vi")
    assert Text("vi")("ui.fault") in update["main"] and not update.get("lasting")
    assert "ZeroDivisionError" in caplog.text and "ZeroDivisionError" not in str(update)


def test_past_its_capacity_the_server_says_so_and_recovers(client, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(routes, "MOST_ORDERS", 0)
        assert client.get("/lab/content/kfold?seed=4243").status_code == 503
    assert "<lab-player" in last_update(client, "kfold?seed=4243")["main"]


def test_only_light_work_is_done_ahead_and_only_when_idle(client, monkeypatch):
    monkeypatch.setattr(Scheduler, "is_idle", False)
    assert client.get("/lab/ahead/kfold?k=6").json() == {}
    monkeypatch.setattr(Scheduler, "is_idle", True)
    assert "<lab-player" in client.get("/lab/ahead/kfold?k=6").json()["main"]
    assert client.get("/lab/ahead/kfold?model=forest").json() == {}


def test_an_upload_stays_with_its_browser_and_out_of_the_shared_cache(client, monkeypatch):
    iris = ec.load("iris")
    upload = ec.Dataset.from_arrays(iris.X, iris.y.map(lambda y: f"<i>secret{y}"))
    visitor_with(client.cookies, create=True).session = Session(data=upload)
    with monkeypatch.context() as unshared:
        unshared.setattr(content, "shared", None)
        own = last_update(client, "kfold?data=own")
        assert "secret1" in own["main"] and "<i>" not in own["main"] and not own["lasting"]
        assert client.get("/lab/file/kfold/splits.csv?data=own").text.count("\n") == 151
    assert 'value="own"' in last_update(client, "kfold")["sidebar"]

    client.cookies.clear()
    other = last_update(client, "kfold?data=own")
    assert "secret" not in other["main"] and Text("en")("ui.upload_gone")[:25] in other["main"]
    assert 'value="own"' not in last_update(client, "kfold")["sidebar"]
    assert client.get("/lab/file/kfold/splits.csv?data=own").status_code == 410


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        ("notebook.ipynb", "application/x-ipynb+json"),
        ("scores.csv", "text/csv"),
        ("offline.html", "text/html"),
    ],
)
def test_a_download_carries_its_true_type(client, name, media_type):
    headers = client.get(f"/lab/file/kfold/{name}?k=3").headers
    assert headers["content-type"].startswith(media_type)
    assert re.fullmatch(f"attachment.*kfold-{name}", headers["content-disposition"])
