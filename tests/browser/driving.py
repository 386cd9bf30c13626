"""Use a page as a visitor does."""

import io

import numpy as np
from PIL import Image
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
    page.get_by_role("menuitem", name=title, exact=True).click()


def contrast(part):
    """WCAG's ratio between a screenshot's commonest colour and its ink, rare specks aside."""
    pixels = np.asarray(Image.open(io.BytesIO(part.screenshot())).convert("RGB")) / 255
    linear = np.where(pixels <= 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)
    light = (linear @ [0.2126, 0.7152, 0.0722]).ravel() + 0.05
    levels, counts = np.unique(light, return_counts=True)
    ratios = light / levels[counts.argmax()]
    return np.sort(np.maximum(ratios, 1 / ratios))[-20]
