"""The pages of the course, in reading order."""

from importlib import import_module
from importlib.util import find_spec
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
MENU = {
    s: found for s, p in MENU.items() if (found := tuple(n for n in p if find_spec(f"pages.{n}")))
}
PAGES = tuple(page for pages in MENU.values() for page in pages)


def module(page: str) -> ModuleType:
    return import_module(f"pages.{page}")


def address(page: str) -> str:
    """The page's path, without the leading slash."""
    return "" if page == PAGES[0] else page.replace("_", "-")
