"""Use a page as a visitor does."""

from playwright.sync_api import expect

from benchmarks.serving import IDLE, READY


def caption(page):
    return page.locator(".lab-caption")


def settle(page):
    """Wait until the page shows its link, and Streamlit has finished its run."""
    page.wait_for_selector(READY)
    page.wait_for_selector(IDLE)


def slider(page, label):
    return page.get_by_role("slider", name=label, exact=True)


def button(page, name):
    """A button, or a link that looks like one."""
    return page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def go_to_end(page):
    expect(caption(page)).not_to_be_empty()
    page.locator(".lab-screen").press("End")


def stage_picture(page):
    return page.locator(".lab-stage canvas").evaluate("canvas => canvas.toDataURL()")


def open_from_menu(page, section, title):
    page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
    page.get_by_test_id("stTopNavPopover").get_by_role("link", name=title, exact=True).click()
