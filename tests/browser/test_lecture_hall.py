"""Presenting, sharing and taking a lesson offline."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, caption, contrast, settle, slider, unfold

CONTENT = re.compile("/lab/(content|ahead)/")


def presenting(visit, link):
    page = visit(link)
    button(page, "Present").click()
    return page


def is_presenting(page):
    return page.locator(".lab-screen").bounding_box() == {"x": 0, "y": 0} | page.viewport_size


def test_presenting_opens_paused_and_follows_a_clicker_and_a_drag(visit):
    page = presenting(visit, "kfold")
    expect(page.locator(".lab-play")).to_have_text("Play")
    assert is_presenting(page)
    page.keyboard.press("Home")
    folds = slider(page, "Folds k")
    folds.press("PageDown")
    expect(caption(page)).to_contain_text("into 5 folds")

    box = folds.bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=8)
    expect(caption(page)).to_contain_text("into 20 folds")
    page.mouse.up()
    button(page, "Exit").click()
    expect(page).to_have_url(re.compile("k=20"))
    expect(page.locator(".lab-formula")).to_contain_text("20")
    assert not is_presenting(page)


def test_arrows_and_space_step_and_play_whatever_was_last_clicked(visit):
    page = presenting(visit, "kfold?step=3")
    clickable = slider(page, "Folds k"), page.get_by_role("switch").first, button(page, "Speed")
    for step, clicked in enumerate(clickable, 4):
        clicked.click()
        settle(page)
        page.keyboard.press("ArrowRight")
        expect(page.locator(".lab-place")).to_contain_text(f"{step} /")
    page.keyboard.press("Space")
    expect(page.locator(".lab-play")).to_have_text("Pause")


def test_a_refusal_and_a_lost_connection_show_inside_present(visit):
    page = presenting(visit, "leave-one-out?model=forest&n=10&step=1")
    slider(page, "Examples n").press("End")
    expect(page.locator(".lab-screen")).to_contain_text("would take too long")
    assert is_presenting(page)

    page.route(CONTENT, lambda route: route.abort())
    slider(page, "Examples n").fill("1")
    status = page.get_by_role("status")
    expect(status).to_contain_text("No connection")
    assert status.evaluate("""box => {
      const { x, y } = box.getBoundingClientRect();
      return box.contains(document.elementFromPoint(x + 20, y + 20));
    }""")
    page.unroute(CONTENT)
    expect(caption(page)).to_contain_text("12")
    expect(status).to_be_hidden()


def test_a_slow_move_shows_progress_and_dims_the_old_numbers(visit):
    page = presenting(visit, "bootstrap?model=svm&step=1")
    slider(page, "Examples n").press("End")
    expect(page.get_by_role("status")).to_contain_text(re.compile("Fitting models|queue"))
    expect(caption(page)).to_have_css("opacity", "0.3")
    slider(page, "Examples n").press("Home")
    expect(caption(page)).to_have_css("opacity", "1")


def test_a_shared_link_reopens_the_view_with_controls_hidden_and_locked(visit, server):
    teacher = visit("kfold?k=4&data=iris&step=4")
    button(teacher, "Next step").click()
    seen = caption(teacher).inner_text()
    button(teacher, "Share this view").click()
    dialog = teacher.get_by_role("dialog", name="Share this view")
    expect(dialog.get_by_role("img", name="QR code")).to_be_visible()
    expect(dialog).to_contain_text("--classroom")
    for label, written in ("Hide: Model", "hide=model"), ("Lock: Folds k", "lock=k"):
        dialog.get_by_label(label).check()
        expect(dialog.locator("pre")).to_contain_text(written)

    link = dialog.locator("pre").inner_text().removeprefix(f"{server.url}/")
    student = visit(link, locale="vi")
    expect(caption(student)).to_have_text(seen)
    expect(student.locator(".lab-play")).to_have_text("Play")
    expect(slider(student, "Folds k")).to_be_disabled()
    expect(student.get_by_label("Data", exact=True)).to_be_visible()
    expect(student.get_by_label("Model", exact=True)).to_have_count(0)


def test_formulas_and_code_copy_without_the_clipboard_api(visit):
    """Plain http on a local network lacks it."""
    page = visit("kfold?step=1", permissions=["clipboard-read"])
    page.evaluate("""() => {
      window.clipboard = navigator.clipboard;
      Object.defineProperty(navigator, "clipboard", { value: undefined });
    }""")
    button(page, "Copy as LaTeX").click()
    assert page.evaluate("clipboard.readText()").startswith(r"\mathrm{accuracy} = \frac{1}{k}")
    unfold(page, "scikit-learn")
    page.locator(".lab-code .lab-copy").click()
    assert page.evaluate("clipboard.readText()").endswith("print(estimate)")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_downloaded_lesson_plays_with_no_network(visit, tmp_path, scheme):
    page = visit("kfold?lang=vi")
    button(page, "Chia sẻ").click()
    with page.expect_download() as download:
        button(page, "HTML").click()
    download.value.save_as(tmp_path / "lesson.html")
    offline = visit("lesson.html", site=tmp_path.as_uri(), offline=True, color_scheme=scheme)
    expect(caption(offline)).to_contain_text("chia thành 5 tập con")
    expect(offline.locator(".main-svg").first).to_be_visible()
    for part in (".lab-caption", ".lab-stage", ".lab-play", ".lab-formula p"):
        assert contrast(offline.locator(part)) >= 4.5


def test_the_stage_model_and_chart_save_as_png(visit):
    page = visit("kfold?step=7")
    expect(page.locator(".lab-side .main-svg").first).to_be_visible()
    buttons = page.locator("lab-player .lab-save").all()
    assert len(buttons) == 3
    for each in buttons:
        with page.expect_download() as download:
            each.click()
        picture = download.value.path().read_bytes()
        assert picture.startswith(b"\x89PNG") and len(picture) > 20_000
