"""The numbers behind a method lesson."""

from importlib import import_module

from pages.course import MENU
from pages.kit.method.run import MethodRun
from tests.pages.parts import settings_of

LESSONS = [page for page in MENU["methods"] if page != "validation"]


def run_of(page, **link):
    s = settings_of(page, **link)
    return MethodRun.of(s, import_module(f"pages.{page}").split, s.metric)
