from playwright.sync_api import expect

from tests.browser.driving import button, caption, go_to_end, slider


def test_a_threshold_of_zero_finds_every_positive(visit):
    page = visit("metrics?threshold=1")
    go_to_end(page)
    slider(page, "Threshold").press("ArrowLeft")
    expect(caption(page)).to_contain_text("At 0%, precision is 50.0% and recall 100.0%")
    expect(page.locator(".lab-side")).to_contain_text("AUC =")


def test_the_link_to_regression_leads_to_the_outlier(visit):
    page = visit("metrics")
    button(page, "Scores for regression").click()
    expect(slider(page, "Outlier")).to_be_attached()
    expect(caption(page)).to_contain_text("d(x)")
    go_to_end(page)
    expect(caption(page)).to_contain_text("Drag the Outlier slider")
    slider(page, "Outlier").press("ArrowRight")
    expect(caption(page)).to_contain_text("One outlier multiplies MAE by")


def test_the_slider_that_the_caption_names_can_be_dragged(visit):
    page = visit("metrics")
    go_to_end(page)
    expect(caption(page)).to_contain_text("Drag the Threshold slider")
    handle = page.locator(".lab-screen").get_by_role("slider", name="Threshold")
    handle.drag_to(handle, target_position={"x": 1, "y": 5})
    expect(caption(page)).to_contain_text("At 0%")
