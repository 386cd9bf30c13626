"""Every page on a phone, in the dark, by keyboard and for a screen reader."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks.serving import ROOT
from pages.course import PAGES
from pages.kit.settings import address
from tests.browser.driving import caption, contrast, settle

AXE = ROOT / "node_modules/axe-core/axe.min.js"
OUR_MARKUP = ".lab, [data-testid=stHtml], [data-testid=stMarkdown]"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_passes_axe_in_both_schemes(visit, name):
    page = visit(f"{address(name)}?lang=vi&step=3", phone=True)
    settle(page)
    expect(page.locator("html")).to_have_attribute("lang", "vi")
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth") <= 390
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core needs `npm install`.")
    page.add_script_tag(path=AXE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        found = page.evaluate("selector => axe.run(selector)", OUR_MARKUP)["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert not [(v["id"], v["nodes"][0]["html"]) for v in serious]
        # axe-core cannot see a canvas, nor judge text over one.
        for part in page.locator(".lab-caption, .lab-stage, .lab-model, .lab-play").all():
            assert contrast(part) >= 4.5


def test_the_player_works_by_keyboard_and_speaks(visit):
    page = visit("kfold?step=1")
    expect(caption(page)).to_have_attribute("aria-live", "polite")
    settle(page)
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.lab-forward')"):
            break
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("img", name="Training set · 48. Test set · 12")).to_be_visible()
