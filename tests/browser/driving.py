"""Use a page as a visitor does."""

from playwright.sync_api import expect

from benchmarks.serving import IDLE


def caption(page):
    return page.locator(".lab-caption")


def settle(page):
    """Wait until the server has finished its run."""
    page.wait_for_timeout(250)
    page.wait_for_selector(IDLE)


def slider(page, label):
    return page.get_by_test_id("stSidebar").get_by_role("slider", name=label)


def go_to_end(page):
    expect(caption(page)).not_to_be_empty()
    page.locator(".lab-player").press("End")


def stage_picture(page):
    return page.locator(".lab-stage canvas").evaluate("canvas => canvas.toDataURL()")
