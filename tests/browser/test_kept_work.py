"""A visitor's table and results outlive whatever happens to the page."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.classroom import largest_table
from benchmarks.serving import free_port, serve, streamlit_command
from tests.browser.driving import button, settle
from tests.browser.uploading import choose, download, press, results, send, upload
from tests.pages.own_tables import messy

LIST_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...all) { super(...all); sockets.push(this); }
};
"""


def with_results(page):
    upload(page, messy(), "first.csv")
    press(page, "Compare the models")
    expect(results(page)).to_be_visible()
    settle(page)
    return results(page).inner_text()


def test_a_large_read_is_cancelled_or_goes_on_in_another_language_and_nothing_is_lost(visit):
    page = visit("your-data")
    verdict = with_results(page)
    send(page, largest_table(), "large.csv")
    press(page, "Cancel")
    expect(button(page, "Cancel")).to_have_count(0)
    expect(page.locator("code", has_text="first.csv")).to_be_visible()
    expect(results(page)).to_have_text(verdict)

    send(page, largest_table(), "large.csv")
    expect(button(page, "Cancel")).to_be_visible()
    press(page, "Tiếng Việt")
    expect(page.get_by_text("100.000 ví dụ", exact=True)).to_be_visible()
    press(page, "Xóa dữ liệu của tôi")
    expect(page.locator("code", has_text="large.csv")).to_have_count(0)


def test_a_fit_goes_on_through_a_failed_upload_a_reload_and_a_new_positive_class(visit):
    page = visit("your-data")
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(1500, 9))).add_prefix("x")
    upload(page, table.assign(y=np.where(table["x0"] + table["x1"] > 0.5, "high", "low")))
    press(page, "Random forest")
    expect(page.get_by_text("5 models, the baseline")).to_be_visible()
    press(page, "Compare the models")
    expect(page.locator("p", has_text="Fitting models")).to_be_visible()
    send(page, b"a,b\n", "empty.csv")
    expect(page.get_by_text("could not be read")).to_be_visible()
    page.reload()
    expect(results(page)).to_be_visible()
    charts = page.locator("lab-charts")
    charts.scroll_into_view_if_needed()
    expect(charts.get_by_text("Random forest")).to_have_count(2)

    choose(page, "Metric", "Recall")
    expect(results(page)).to_contain_text("against 0.0% for the baseline")
    choose(page, "Positive class", "low")
    expect(results(page)).to_contain_text("No model beats the baseline, whose recall is 100.0%")


def test_a_second_tab_shares_the_work_and_removing_it_ends_its_addresses(visit, server):
    page = visit("your-data")
    verdict = with_results(page)
    types = {"Report": "text/html", "Notebook": "x-ipynb+json", "Predictions": "text/csv"}
    addresses = {name: button(page, name).evaluate("a => a.href") for name in types}
    stranger = visit("your-data")
    for name, address in addresses.items():
        assert types[name] in page.request.get(address).headers["content-type"]
        assert stranger.request.get(address).status == 410

    tab = page.context.new_page()
    tab.goto(f"{server.url}/your-data")
    expect(results(tab)).to_have_text(verdict)
    press(tab, "Remove my data")
    expect(page.get_by_text("Check the reading")).to_be_visible()
    expect(page.get_by_text("are gone")).to_have_count(0)
    with_results(page)
    assert {page.request.get(address).status for address in addresses.values()} == {410}


def test_work_outlives_streamlits_session_and_a_restart_is_owned_up_to(visit):
    command, port = streamlit_command("app.py", "--server.disconnectedSessionTTL=1"), free_port()
    with serve(command, port=port) as server:
        page = visit("your-data", site=server.url)
        page.add_init_script(LIST_SOCKETS)
        page.reload()
        verdict = with_results(page)
        page.context.set_offline(True)
        page.evaluate("sockets.forEach(socket => socket.close())")
        page.wait_for_timeout(2500)
        page.context.set_offline(False)
        expect(page.locator(".st-key-own-upload-0")).to_be_visible()  # the session is a new one
        expect(results(page)).to_have_text(verdict)
        assert "first.csv" in download(page, "Report")
        choose(page, "Metric", "Error rate")
        expect(results(page)).to_contain_text("error rate")
    with serve(command, port=port):
        expect(page.get_by_text("Your earlier table and results are gone")).to_be_visible()
        expect(results(page)).to_have_count(0)
