"""The page Your data in a browser: privacy, users' text, editing and cancelling."""

import os

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.serving import serve
from tests.browser.driving import caption, settle
from tests.pages.own_tables import HOSTILE_LABELS, csv, execute, hostile


def upload(page, table, name="table.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": csv(table)}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text(name)).to_be_visible()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).click()


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value.path().read_text(encoding="utf-8")


# Python announces every file that it opens, even one with no name that is gone a moment later.
WATCH_WRITES = """
import os, sys
def watch(event, args):
    if event == "open" and not isinstance(args[0], int) and args[2] & (os.O_WRONLY | os.O_RDWR):
        print("wrote", args[0], flush=True)
sys.addaudithook(watch)
"""


def test_a_table_reaches_no_other_visitor_no_link_and_no_disk(visit, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(4000, 20))).add_prefix("secret")  # over 1 MB
    table = table.assign(y=np.where(table["secret0"] > 0, "secret yes", "secret no"))
    table.iloc[::10, 1] = np.nan  # so that the lesson's code names the columns
    (tmp_path / "sitecustomize.py").write_text(WATCH_WRITES)
    env = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    with (log := tmp_path / "log").open("w") as output, serve(env=env, stdout=output) as server:
        owner = visit("your-data", site=server.url)
        press(owner, "Try an example")  # starts a worker, which tries out the temporary folder
        expect(owner.get_by_text("150 examples", exact=True)).to_be_visible()
        before = log.read_text()
        upload(owner, table)
        owner.get_by_role("link", name="k-fold").click()
        expect(caption(owner)).not_to_be_empty()
        assert "data=own" in owner.url and "secret" not in owner.url
        expect(owner.get_by_test_id("stCode")).to_contain_text("secret0")

        other = visit(owner.url.removeprefix(f"{server.url}/"), site=server.url)
        expect(caption(other)).not_to_be_empty()
        expect(other.get_by_test_id("stCode")).to_contain_text("moons")
        assert "secret" not in other.content()
        other.goto(f"{server.url}/your-data")
        expect(other.get_by_text("Check the reading")).to_be_visible()
    assert "wrote" in before
    assert set(log.read_text().removeprefix(before).splitlines()) <= {f"wrote {os.devnull}"}


def test_users_text_stays_text_and_choices_survive_a_new_page_and_language(visit):
    page = visit("your-data")

    def assert_inert():
        settle(page)
        assert page.evaluate("window.hacked") is None
        assert not page.locator('img[src=x], [src*=":9/"], [href*=":9/"]').count()

    upload(page, hostile(), "<img src=x>.csv")
    press(page, "Decision tree")
    settle(page)
    press(page, "Compare the models")
    for label in HOSTILE_LABELS:
        expect(page.get_by_role("rowheader", name=label)).to_be_visible()
    assert_inert()
    results = execute(download(page, "Notebook"))["results"]
    assert list(results.index) == ["baseline", "knn", "logistic"]
    best = f"{results['estimate'].max():.1%}"
    expect(page.locator(".st-key-own-verdict")).to_contain_text(best)
    assert best in download(page, "Report")

    page.get_by_role("link", name="Stratified").click()
    expect(caption(page)).not_to_be_empty()
    page.locator(".lab-player").press("End")
    assert_inert()
    page.go_back()
    expect(page.get_by_text("4 · Results")).to_be_visible()
    press(page, "Tiếng Việt")
    expect(page.locator(".st-key-own-verdict")).to_contain_text(best.replace(".", ","))
    expect(page.get_by_text("Thiết lập đã đổi")).to_have_count(0)
    assert "Thực tế;" in download(page, "Các dự đoán")


def test_a_column_can_be_unticked_and_long_work_cancelled(visit):
    page = visit("your-data")
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(1500, 5))).add_prefix("x")
    upload(page, table)
    editor = page.get_by_test_id("stDataFrame").last
    editor.click(position={"x": 30, "y": 52}, delay=100)
    expect(page.get_by_text("(your choice)")).to_be_visible()
    expect(page.get_by_text("3 features")).to_be_visible()
    settle(page)
    press(page, "Random forest")
    settle(page)
    press(page, "Compare the models")
    expect(page.get_by_test_id("stProgress")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    settle(page)
    expect(page.get_by_text("4 · Results")).to_have_count(0)
    expect(page.get_by_text("3 features")).to_be_visible()
