import pytest
from playwright.sync_api import expect

from tests.browser.driving import caption, go_to_end


def test_choosing_a_learner_and_then_another_part(visit):
    page = visit("criteria?models=tree&data=moons&n=100&step=1")
    go_to_end(page)
    expect(caption(page)).to_contain_text("leads Baseline")
    page.get_by_role("checkbox", name="Logistic").click()
    expect(caption(page)).to_contain_text("Logistic")
    page.get_by_role("link", name="Interpretability").click()
    expect(page.get_by_text("This example goes:")).to_be_visible()
    expect(page.locator("lab-charts .bars .point")).to_have_count(2)


def test_a_part_without_a_player_can_be_shared_from_a_phone(visit):
    page = visit("criteria?part=efficiency&models=naive_bayes,tree&lang=vi", phone=True)
    expect(page.locator("lab-charts .lab-panel")).to_have_count(4)
    page.get_by_role("button", name="Chia sẻ").click()
    expect(page.get_by_role("dialog")).to_contain_text("criteria?lang=vi&part=efficiency")


@pytest.mark.parametrize("lang", ["en", "vi"])
def test_a_phone_shows_the_whole_scorecard(visit, lang):
    table = visit(f"criteria?part=scorecard&lang={lang}", phone=True).locator(".lab-table")
    expect(table).to_contain_text("★", timeout=150_000)  # it waits for all six criteria
    hidden = table.evaluate("t => [t.scrollWidth - t.clientWidth, t.scrollHeight - t.clientHeight]")
    assert hidden == [0, 0]
