"""The method lessons in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from sklearn.model_selection import StratifiedKFold, cross_val_score

import evalcore as ec
from benchmarks.serving import serve
from pages.kit.settings import address
from tests.browser.driving import button, caption, go_to_end, settle, slider, stage_picture, unfold
from tests.pages.parts import captions_of

SLIDER_MOVES = {  # page: its main slider, and the link after one step to the right
    "holdout": ("Test share", {"test": 34}),
    "stratified": ("Rare-class share", {"share": 12}),
    "repeated_holdout": ("Repetitions", {"repeats": 11}),
    "kfold": ("Folds k", {"k": 6}),
    "leave_one_out": ("Examples n", {"n": 25}),
    "bootstrap": ("Examples n", {"n": 25}),
}


def captions(page, **link):
    return [text.replace("**", "") for text in captions_of(page, **link)]


@pytest.mark.parametrize("name", SLIDER_MOVES)
def test_a_lesson_plays_follows_its_slider_and_steps(visit, name):
    label, link = SLIDER_MOVES[name]
    page = visit(f"{address(name)}?seed=2")
    expect(page.locator(".lab-play")).to_have_text("Pause")
    before = stage_picture(page)
    expect(page.locator(".lab-place")).to_contain_text(re.compile(r"^[2-9] /"))
    page.wait_for_timeout(500)
    assert stage_picture(page) != before

    slider(page, label).press("ArrowRight")
    ((control, value),) = link.items()
    expect(page).to_have_url(re.compile(f"{control}={value}"))
    settle(page)
    expected = captions(name, seed=2, **link)
    go_to_end(page)
    expect(caption(page)).to_have_text(expected[-1])
    page.get_by_role("button", name="Previous step").click()
    expect(caption(page)).to_have_text(expected[-2])
    page.locator(".lab-scrubber").fill("1")
    page.keyboard.press("ArrowRight")
    expect(caption(page)).to_have_text(expected[2])
    expect(page.locator(".lab-side .main-svg").first).to_be_visible()
    assert page.locator(".lab-transport").bounding_box()["y"] < 768 - 38


def test_a_deep_link_on_a_cold_server_shows_scikit_learns_number(visit):
    iris, cv = ec.load("iris"), StratifiedKFold(10, shuffle=True, random_state=3)
    score = cross_val_score(ec.learner("knn").estimator(iris), iris.X, iris.y, cv=cv).mean()
    link = "kfold?lang=vi&data=iris&model=knn&k=10&seed=3&step=999"
    with serve() as cold:
        page = visit(link, site=cold.url)
        expect(caption(page)).to_contain_text(f"{score:.1%}".replace(".", ","))
        expect(page.locator("html")).to_have_attribute("lang", "vi")


def test_playback_costs_the_server_nothing(visit):
    page, sent = visit("kfold?step=1"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    expect(caption(page)).not_to_be_empty()
    settle(page)
    assert sent
    sent.clear()
    page.locator(".lab-speed").dblclick()
    page.locator(".lab-play").click()
    expect(page.locator(".lab-play")).to_have_text("Replay")
    assert not sent


def test_reduced_motion_waits_for_the_visitor(visit):
    page = visit("", reduced_motion="reduce")
    expect(page.locator(".lab-play")).to_have_text("Play")
    expect(page.locator(".lab-place")).to_contain_text("1 /")


def test_language_follows_the_browser_and_a_switch_keeps_the_settings(visit):
    page = visit("kfold?k=7&step=2", locale="vi-VN")
    expect(caption(page)).to_contain_text("chia thành 7 tập con")
    button(page, "English").click()
    expect(caption(page)).to_contain_text("deal into 7 folds")
    page.get_by_role("link", name="Next: Leave-one-out").click()
    expect(page.locator("h1")).to_have_text("Leave-one-out")
    page.reload()
    expect(caption(page)).to_contain_text("example")


def test_pointing_at_a_mark_rings_it_in_the_model_view(visit):
    page = visit("leave-one-out?step=2")
    expect(caption(page)).to_contain_text("Example 1 steps out")
    settle(page)
    model, stage = (
        page.locator(".lab-model canvas"),
        page.locator(".lab-stage canvas").bounding_box(),
    )
    before = model.evaluate("canvas => canvas.toDataURL()")
    page.mouse.move(stage["x"] + 0.882 * stage["width"], stage["y"] + 0.5 * stage["height"])
    expect(page.locator("lab-player")).to_have_attribute("data-pointed", "0")
    assert model.evaluate("canvas => canvas.toDataURL()") != before


def test_shuffle_again_and_downloads(visit):
    page = visit("holdout?step=6")
    button(page, "Shuffle again").click()
    expect(caption(page)).to_contain_text("Over 2 shuffles")
    unfold(page, "The same result in scikit-learn")
    with page.expect_download() as download:
        button(page, "Notebook").click()
    assert "random_state=1" in download.value.path().read_text()
