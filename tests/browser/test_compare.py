from playwright.sync_api import expect

from tests.browser.driving import button, caption, go_to_end, settle, slider


def test_first_results_play_while_a_slow_learner_runs_and_a_slider_abandons_it(visit):
    page = visit("compare?model=tree&depth=12&n=25")
    expect(caption(page)).to_contain_text("25 examples")
    expect(page.get_by_text("Still running")).to_be_attached()
    transport = page.locator(".lab-transport").bounding_box()
    assert transport["y"] + transport["height"] <= 768
    slider(page, "Datasets").press("Home")
    expect(page.get_by_text("From 20 simulated datasets")).to_be_attached()
    expect(page.locator(".lab-transport")).to_contain_text("/ 11")
    go_to_end(page)
    expect(caption(page)).to_contain_text("do not count on it")


def test_a_running_experiment_is_shared_whole(visit):
    page = visit("compare?n=30&datasets=300")
    expect(page.get_by_text("Still running")).to_be_attached()
    page.locator(".lab-share").click()
    expect(page.get_by_role("dialog")).to_contain_text("datasets=300")


def test_a_phone_is_led_to_the_chooser_and_on_to_its_evidence(visit):
    page = visit("compare?part=intervals&model=naive_bayes&datasets=20&step=1", phone=True)
    button(page, "Next part: Choose a method").last.click()
    expect(page.get_by_role("heading", name="Stratified 10-fold")).to_be_attached()
    settle(page)
    page.get_by_role("slider", name="Seconds for one fit").press("End")
    expect(page.get_by_role("heading", name="One stratified hold-out")).to_be_attached()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    page.get_by_role("link", name="See the experiment").click()
    expect(page.locator(".lab-tabs [aria-current]")).to_have_text("Split ratio")
    expect(page.locator("h1")).to_be_in_viewport()
