"""Presenting, sharing and taking a lesson offline."""

import re

from playwright.sync_api import expect

from tests.browser.driving import caption, settle, slider


def test_presenting_opens_paused_and_follows_a_clicker_and_its_slider(visit):
    page = visit("kfold")
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".lab-play")).to_have_text("Play")
    assert page.locator(".lab-player").bounding_box() == {
        "x": 0,
        "y": 0,
        "width": 1366,
        "height": 768,
    }
    page.keyboard.press("Home")
    folds = page.locator(".lab-control input")
    folds.focus()
    page.keyboard.press("PageDown")
    expect(caption(page)).to_contain_text("into 5 folds")

    box = folds.bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=8)
    expect(caption(page)).to_contain_text("into 20 folds")
    page.mouse.up()
    page.get_by_role("button", name="Exit").click()
    expect(page).to_have_url(re.compile("k=20"))
    expect(page.get_by_test_id("stSliderThumbValue").first).to_have_text("20")


def test_a_clicker_leaves_a_focused_sidebar_slider_alone(visit):
    page = visit("kfold?step=1")
    expect(caption(page)).not_to_be_empty()
    settle(page)
    slider(page, "Folds k").press("PageDown")
    expect(page.locator(".lab-counter")).to_contain_text("2 /")
    assert "k=" not in page.url


def test_a_shared_link_reopens_the_view_with_controls_hidden_and_locked(visit, server):
    teacher = visit("kfold?k=4&data=iris&step=4")
    teacher.get_by_role("button", name="Next step").click()
    seen = caption(teacher).inner_text()
    teacher.get_by_role("button", name="Share this view").click()
    dialog = teacher.get_by_role("dialog", name="Share this view")
    expect(dialog.get_by_role("img", name="QR code")).to_be_visible()
    expect(dialog).to_contain_text("--classroom")
    for kind, control, written in ("Hide", "Model", "hide=model"), ("Lock", "Folds k", "lock=k"):
        dialog.get_by_role("combobox", name=f"{kind} controls").click()
        teacher.get_by_role("option", name=control, exact=True).click()
        expect(dialog.locator("pre")).to_contain_text(written)
        teacher.keyboard.press("Tab")

    link = dialog.locator("pre").inner_text().removeprefix(f"{server.url}/")
    student = visit(link, locale="vi")
    expect(caption(student)).to_have_text(seen)
    expect(student.locator(".lab-play")).to_have_text("Play")
    expect(slider(student, "Folds k")).to_be_disabled()
    expect(student.get_by_test_id("stSidebar").get_by_text("Model", exact=True)).to_have_count(0)


def test_the_downloaded_animation_plays_with_no_network(visit, tmp_path):
    page = visit("bootstrap?lang=vi")
    page.get_by_role("button", name="Chia sẻ").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="HTML").click()
    download.value.save_as(tmp_path / "lesson.html")
    offline = visit("lesson.html", site=tmp_path.as_uri(), offline=True)
    expect(caption(offline)).to_contain_text("Lần rút 1 trên 20")
    expect(offline.locator(".main-svg").first).to_be_visible()


def test_the_stage_model_and_chart_save_as_png(visit):
    page = visit("kfold?step=7")
    expect(page.locator(".lab-side .main-svg").first).to_be_visible()
    buttons = page.locator(".lab-player .lab-save").all()
    assert len(buttons) == 3
    for button in buttons:
        with page.expect_download() as download:
            button.click()
        picture = download.value.path().read_bytes()
        assert picture.startswith(b"\x89PNG") and len(picture) > 20_000
