"""Controls, links, the menu and Back keep what the visitor chose."""

import re

from playwright.sync_api import expect

from benchmarks.serving import fetch
from tests.browser.driving import button, caption, go_to_end, open_from_menu, settle, slider


def test_data_and_model_follow_through_next_and_the_menu(visit):
    page = visit("holdout")
    page.get_by_label("Data", exact=True).select_option("wine")
    page.get_by_label("Model", exact=True).select_option("tree")
    slider(page, "Test share").press("ArrowRight")
    settle(page)
    button(page, "Next: Stratified").click()
    expect(page.locator("h1")).to_have_text("Stratified sampling")
    expect(page.locator("h1")).to_be_in_viewport()
    expect(page).to_have_title(re.compile("Stratified"))
    open_from_menu(page, "Methods", "k-fold")
    expect(page).to_have_url(re.compile(r"/kfold\?lang=en&data=wine&model=tree$"))
    expect(page.get_by_label("Data", exact=True)).to_have_value("wine")
    expect(page.get_by_label("Model", exact=True)).to_have_value("tree")


def test_back_returns_to_the_previous_page_as_it_was_left(visit):
    page = visit("kfold?step=2")
    button(page, "Tiếng Việt").click()
    entries = page.evaluate("history.length")
    for _ in range(3):
        slider(page, "Số fold k").press("ArrowRight")
    expect(caption(page)).to_contain_text("8 tập con")
    button(page, "Bước sau").click()
    left = caption(page).inner_text()
    assert page.evaluate("history.length") == entries

    open_from_menu(page, "Phương pháp", "Bootstrap")
    expect(page.locator("h1")).to_contain_text("bootstrap")
    expect(page.locator("html")).to_have_attribute("lang", "vi")
    page.go_back()
    expect(caption(page)).to_have_text(left)
    expect(slider(page, "Số fold k")).to_have_attribute("aria-valuetext", "8")
    page.reload()
    expect(caption(page)).to_have_text(left)


def test_a_change_of_language_keeps_a_paused_step(visit):
    page = visit("kfold?step=1")
    button(page, "Tiếng Việt").click()
    expect(button(page, "Chạy").first).to_be_visible()
    expect(page.locator(".lab-place")).to_contain_text("1 /")
    expect(page.get_by_test_id("stTopNavSection").first).to_contain_text("Phương pháp")


def test_the_last_shuffle_does_not_return_to_the_first(visit):
    page = visit("holdout?again=28")
    button(page, "Shuffle again").click()
    expect(button(page, "Shuffle again")).to_be_disabled()
    go_to_end(page)
    expect(caption(page)).to_contain_text("Over 30 shuffles")


def test_a_control_needs_no_rerun_and_the_whole_page_follows(visit):
    page, sent = visit("kfold?step=2"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    settle(page)
    page.get_by_text("The same result in scikit-learn").click()
    sent.clear()
    slider(page, "Folds k").press("ArrowRight")
    expect(caption(page)).to_contain_text("into 6 folds")
    expect(page.locator("pre")).to_contain_text("n_splits=6")
    expect(page.locator("pre")).to_be_visible()
    expect(page).to_have_url(re.compile("k=6"))
    expect(slider(page, "Folds k")).to_be_focused()
    assert not sent


def test_a_late_answer_never_overwrites_a_newer_one(visit):
    page, held = visit("kfold?step=2"), []
    settle(page)
    page.route(re.compile("/lab/ahead/"), lambda route: route.abort())
    page.route(re.compile(r"/lab/content/.*k=6"), lambda route: held.append(route))
    for _ in range(2):
        slider(page, "Folds k").press("ArrowRight")
    expect(caption(page)).to_contain_text("into 7 folds")
    held[0].continue_()
    settle(page)
    expect(caption(page)).to_contain_text("into 7 folds")
    expect(slider(page, "Folds k")).to_have_attribute("aria-valuetext", "7")


def test_a_neighbouring_stop_is_fetched_ahead(visit, server):
    page = visit("kfold?step=2&seed=77")
    settle(page)

    answers = {k: fetch(server, "content", f"kfold?lang=en&seed=77&k={k}") for k in (4, 6)}

    def as_an_idle_server(route):
        route.fulfill(json=answers.get(int(re.search(r"k=(\d+)", route.request.url)[1]), {}))

    page.route(re.compile("/lab/ahead/"), as_an_idle_server)
    with page.expect_response(re.compile(r"/lab/ahead/.*k=4")):  # it comes after k = 6
        slider(page, "Folds k").focus()
    page.route(re.compile("/lab/content/"), lambda route: route.abort())
    slider(page, "Folds k").press("ArrowRight")
    expect(caption(page)).to_contain_text("into 6 folds")


def test_the_stage_does_not_wait_for_plotly_and_charts_catch_up(visit):
    page, held = visit("glossary"), []
    page.route(re.compile("plotly.js"), lambda route: held.append(route))
    page.goto(page.url.replace("glossary", "factors?part=cost&step=1"))
    for _ in range(2):
        button(page, "Next step").click()
    go_to_end(page)
    held[0].continue_()
    page.unroute_all()
    charts = page.locator(".lab-side .js-plotly-plot")
    expect(charts).to_have_count(2)
    drawn = "charts => charts.map((chart) => JSON.stringify(chart.data))"
    caught_up = charts.evaluate_all(drawn)
    expect(page).to_have_url(re.compile("step=9"))
    page.reload()
    expect(charts).to_have_count(2)
    assert charts.evaluate_all(drawn) == caught_up


def test_a_prediction_sets_the_sliders_and_is_marked_in_place(visit):
    page = visit("kfold?k=9")
    question = page.locator("form", has_text="The iris file")
    question.get_by_label("About 95%").check()
    button(question, "Set the sliders").click()
    expect(question).to_contain_text("Not quite")
    expect(question).to_be_in_viewport()
    expect(slider(page, "Folds k")).to_have_attribute("aria-valuetext", "3")
    expect(page).to_have_url(re.compile("try=sorted"))
    page.reload()
    button(question, "See it above").click()
    expect(page.locator("h1")).to_be_in_viewport()
