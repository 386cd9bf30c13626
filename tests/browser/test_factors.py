from playwright.sync_api import expect

from tests.browser.driving import button, caption, go_to_end, settle, slider

COUNT_PLAYERS = """() => {
  window.mostPlayers = 0;
  new MutationObserver(() => {
    mostPlayers = Math.max(mostPlayers, document.querySelectorAll("lab-player").length);
  }).observe(document.body, { childList: true, subtree: true });
}"""


def test_the_prices_change_the_winner(visit):
    page = visit("factors?part=cost&miss=2&step=8")
    expect(caption(page)).to_contain_text("k-NN is the cheapest, and none is more accurate")
    transport = page.locator(".lab-transport").bounding_box()
    assert transport["y"] + transport["height"] <= 768
    slider(page, "Cost of a miss").press("End")
    expect(caption(page)).to_contain_text("Logistic is the cheapest")


def test_a_phone_is_led_to_the_top_of_the_next_part(visit):
    page = visit("factors?model=naive_bayes&n=40", phone=True)
    go_to_end(page)
    expect(caption(page)).to_contain_text("the first doubling")
    page.evaluate(COUNT_PLAYERS)
    button(page, "Next part: Test size").last.click()
    expect(page.locator(".lab-screen")).to_have_attribute("aria-label", "Test size")
    settle(page)
    expect(page.locator("lab-player")).to_have_id("player-factors-test")
    assert page.evaluate("mostPlayers") == 1
    expect(page.locator("h1")).to_be_in_viewport()
    assert "part=test" in page.url
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
