"""The page Your data in a browser: privacy, users' text, editing and cancelling."""

import os

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.serving import serve
from tests.browser.driving import button, caption, go_to_end, settle
from tests.browser.uploading import download, press, results, send, upload
from tests.pages.own_tables import HOSTILE_LABELS, execute, hostile, messy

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
        expect(owner.locator(".lab-code").first).to_contain_text("secret0")

        other = visit(owner.url.removeprefix(f"{server.url}/"), site=server.url)
        expect(caption(other)).not_to_be_empty()
        expect(other.locator(".lab-code").first).to_contain_text("moons")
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

    upload(page, hostile(), "<img src=x>.csv", target="=<b>y</b>")
    press(page, "Decision tree")
    expect(page.get_by_text("3 models, the baseline")).to_be_visible()
    press(page, "Compare the models")
    for label in HOSTILE_LABELS:
        expect(page.get_by_role("rowheader", name=label)).to_be_visible()
    assert_inert()
    scores = execute(download(page, "Notebook"))["results"]
    assert list(scores.index) == ["baseline", "knn", "logistic"]
    best = f"{scores['estimate'].max():.1%}"
    expect(results(page)).to_contain_text(best)
    assert best in download(page, "Report")

    page.get_by_role("link", name="Stratified").click()
    go_to_end(page)
    assert_inert()
    page.go_back()
    expect(page.get_by_text("4 · Results")).to_be_visible()
    press(page, "Tiếng Việt")
    expect(results(page)).to_contain_text(best.replace(".", ","))
    expect(page.get_by_text("Thiết lập đã đổi")).to_have_count(0)
    assert "Thực tế;" in download(page, "Các dự đoán")


def test_a_column_can_be_unticked_and_long_work_cancelled(visit):
    page = visit("your-data")
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(4000, 5))).add_prefix("x")
    upload(page, table, target="x4")
    editor = page.get_by_test_id("stDataFrame").last
    editor.click(position={"x": 30, "y": 52}, delay=100)
    expect(page.get_by_text("(your choice)")).to_be_visible()
    expect(page.get_by_text("3 features")).to_be_visible()
    settle(page)
    press(page, "Random forest")
    expect(page.get_by_text("5 models, the baseline")).to_be_visible()
    press(page, "Compare the models")
    expect(page.get_by_test_id("stProgress")).to_be_visible()
    press(page, "Cancel")
    expect(button(page, "Cancel")).to_have_count(0)
    settle(page)
    expect(page.get_by_text("4 · Results")).to_have_count(0)
    expect(page.get_by_text("3 features")).to_be_visible()


def test_nothing_about_one_file_carries_over_to_the_next(visit):
    page, table = visit("your-data"), messy()
    send(page, b"A title\n\n" + table.to_csv(index=False, sep=";").encode(), "titled.csv")
    expect(page.get_by_text("48 examples", exact=True)).to_be_visible()
    upload(page, table.head(40), "plain.csv")
    press(page, "Compare the models")
    expect(page.get_by_text("40 examples, of which 40 were tested")).to_be_visible()
