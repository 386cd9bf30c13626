"""The pages of the course, in reading order."""

from importlib import import_module
from types import ModuleType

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
PAGES = tuple(page for pages in MENU.values() for page in pages)


def module(page: str) -> ModuleType:
    return import_module(f"pages.{page}")


def address(page: str) -> str:
    """The page's path, without the leading slash."""
    return "" if page == PAGES[0] else page.replace("_", "-")
