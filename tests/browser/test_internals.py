"""What hosts/streamlit/internals.js and internals.css take for granted about Streamlit."""

import re
from pathlib import Path

import streamlit
from playwright.sync_api import expect

from benchmarks.serving import ROOT
from tests.browser.driving import button, open_from_menu, settle

TEST_ID = re.compile(r"""data-testid=["']?(\w+)""")


def test_streamlits_test_ids_are_used_in_one_place_and_still_exist():
    sources = [p for p in (ROOT / "pages").rglob("*.*") if p.suffix in (".py", ".js", ".css")]
    used = {p: set(TEST_ID.findall(p.read_text(encoding="utf-8"))) for p in sources}
    assert {path.stem for path, names in used.items() if names} == {"internals"}
    scripts = (Path(streamlit.__file__).parent / "static/static/js").glob("*.js")
    theirs = {name for path in scripts for name in re.findall(rb"`(\w+)`", path.read_bytes())}
    assert {name.encode() for names in used.values() for name in names} <= theirs


def test_streamlit_follows_a_link_that_we_open_in_the_same_session(visit):
    page = visit("kfold")
    page.evaluate("window.isSameDocument = true")
    button(page, "Next: Leave-one-out").click()
    expect(page).to_have_title(re.compile("^Leave-one-out"))
    settle(page)
    expect(page).to_have_url(re.compile(r"/leave-one-out\?lang=en$"))
    assert page.evaluate("window.isSameDocument")


def test_the_chosen_theme_reaches_our_pictures_and_the_next_link(visit):
    page = visit("kfold?step=1")
    open_from_menu(page, "Methods", "Hold-out")
    expect(page.locator("h1")).to_have_text("Hold-out")
    page.get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.goto(page.url.replace("holdout", "bootstrap"))
    expect(page.locator("h1")).to_have_css("color", "rgb(232, 237, 242)")
