from playwright.sync_api import expect

from tests.browser.driving import button, caption, go_to_end, settle, slider


def test_a_student_on_a_phone_guesses_watches_and_moves_on(visit):
    page = visit("pitfalls?part=groups", phone=True)
    guess = page.get_by_role("button", name="30 points or more")
    expect(guess).to_be_visible()
    expect(page.locator("lab-player")).to_have_count(0)
    guess.click()
    expect(page.locator(".lab-stage")).to_be_in_viewport(ratio=1)
    settle(page)
    go_to_end(page)
    expect(caption(page)).to_contain_text("Well guessed")
    page.wait_for_url("**step=8*")
    page.reload()
    expect(caption(page)).to_contain_text("Well guessed")
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")

    button(page, "Next part").last.click()
    expect(page.get_by_role("heading", name="Shuffling data that is in")).to_be_in_viewport()
    expect(page.locator("h1")).to_be_in_viewport()
    expect(page.locator("lab-player")).to_have_count(0)


def test_a_shared_step_opens_at_once_and_its_slider_removes_the_leak(visit):
    page = visit("pitfalls?part=groups&visits=2&step=3")
    expect(caption(page)).to_contain_text("that is a leak")
    expect(page.locator(".lab-transport")).to_be_in_viewport(ratio=1)
    slider(page, "Visits per patient").press("ArrowLeft")
    expect(caption(page)).to_contain_text("no leak")
    page.get_by_text("6 · Best fold").click()
    expect(button(page, "Just show me")).to_be_visible()


def test_trying_a_question_keeps_its_answer_in_view(visit):
    page = visit("pitfalls?part=groups&step=1")
    button(page, "Set the sliders").first.click()
    expect(page.get_by_text("one sibling")).to_be_visible()
    expect(page.get_by_role("heading", name="Try this")).to_be_in_viewport()
