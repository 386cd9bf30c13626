import json

from playwright.sync_api import expect

from tests.browser.driving import button, caption, go_to_end, settle, slider, unfold


def test_the_training_share_moves_the_other_two(visit):
    page = visit("validation?n=100&step=2")
    expect(caption(page)).to_contain_text("60 to train on, 20 to choose with, and 20 locked")
    slider(page, "Training share").press("ArrowRight")
    expect(caption(page)).to_contain_text("61 to train on")
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(caption(page)).to_contain_text("62 to train on, 19 to choose with, and 19 locked")
    page.wait_for_url("**val=19&test=19*")
    slider(page, "Test share").press("ArrowLeft")
    expect(caption(page)).to_contain_text("63 to train on, 19 to choose with, and 18 locked")


def test_the_shares_add_up_however_fast_the_arrow_keys_come(visit):
    page = visit("validation?n=100&step=2")
    sliders = [slider(page, f"{name} share") for name in ("Training", "Validation", "Test")]
    for moved, key, times in (0, "ArrowRight", 4), (2, "ArrowRight", 9), (0, "ArrowLeft", 7):
        expected = int(sliders[moved].get_attribute("aria-valuetext")[:-1])
        expected += times if key == "ArrowRight" else -times
        sliders[moved].focus()
        for _ in range(times):
            page.keyboard.press(key)
        expect(caption(page)).to_contain_text(
            f"{expected} locked" if moved else f"{expected} to train on"
        )
        settle(page)
        shares = [int(each.get_attribute("aria-valuetext")[:-1]) for each in sliders]
        assert sum(shares) == 100 and shares[moved] == expected
    assert "train=" not in page.url


def test_nested_mode_plays_to_its_estimate_and_offers_its_notebook(visit):
    page = visit("validation?mode=nested&n=60&candidates=3")
    go_to_end(page)
    expect(caption(page)).to_contain_text("The truth is")
    expect(page.get_by_text("The winner, averaged over")).to_be_visible()
    settle(page)
    unfold(page, "The same result")
    with page.expect_download() as download:
        button(page, "Notebook").click()
    cells = json.loads(download.value.path().read_text(encoding="utf-8"))["cells"]
    assert "cross_val_score(search" in "".join(cells[-1]["source"])
