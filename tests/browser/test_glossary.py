import re

from playwright.sync_api import expect


def test_typing_without_diacritics_finds_a_term_and_its_lesson(visit):
    page = visit("glossary?lang=vi", phone=True)
    page.get_by_role("searchbox").press_sequentially("ngoai tui", delay=120)
    expect(page).to_have_url(re.compile(r"q=ngoai(\+|%20)tui"))
    first = page.locator(".lab-card").first
    expect(first.locator("[lang] strong")).to_have_text(["ngoài túi", "out-of-bag"])
    with page.expect_popup() as opened:
        first.get_by_role("link").click()
    expect(opened.value.locator("h1")).to_have_text("Lấy mẫu bootstrap")
