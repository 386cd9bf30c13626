"""Work through the page Your data as a visitor does."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

from tests.browser.driving import button, settle
from tests.pages.own_tables import csv


def send(page, content, name):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def upload(page, table, name="table.csv", target=None):
    send(page, csv(table), name)
    expect(page.locator("code", has_text=name)).to_be_visible()
    if target:
        choose(page, "What do you want to predict?", target)
    expect(button(page, "Compare the models")).to_be_visible()
    settle(page)


def choose(page, label, option):
    settle(page)
    menu = page.get_by_role("combobox", name=label)
    wanted = page.get_by_role("option", name=option, exact=True)
    for _ in range(10):  # the menu closes if the page scrolls or shifts under it
        with suppress(TimedOut):
            if not wanted.is_visible():
                menu.click()
            return wanted.click(timeout=5000)
    raise AssertionError(f"{label} does not offer {option}")


def press(page, name):
    button(page, name).click()


def results(page):
    return page.locator(".st-key-own-results .lab-lead")


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value.path().read_text(encoding="utf-8")
