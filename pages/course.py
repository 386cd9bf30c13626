"""The one outline of the course: its pages, in reading order."""

from importlib import import_module

from pages.kit.page import Page

MENU = {
    "start": ("start",),
    "methods": (
        "holdout",
        "stratified",
        "repeated_holdout",
        "kfold",
        "leave_one_out",
        "bootstrap",
        "validation",
    ),
    "measuring": ("metrics", "factors", "criteria"),
    "experiments": ("compare", "pitfalls"),
    "your_data": ("your_data",),
    "practice": ("quiz", "glossary"),
}
PAGES = tuple(name for names in MENU.values() for name in names)


def page_named(name: str) -> Page:
    return import_module(f"pages.{name}").PAGE


def page_after(name: str) -> str:
    return PAGES[(PAGES.index(name) + 1) % len(PAGES)]
