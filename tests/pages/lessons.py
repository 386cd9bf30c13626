"""Build a method lesson without a server."""

from pages.kit.frame.course import PAGES, module
from pages.kit.method.lesson import Lesson, build
from pages.kit.method.trial import Trial
from tests.pages.stories import settings_of

LESSONS = {
    p: module(p).LESSON for p in PAGES if isinstance(getattr(module(p), "LESSON", 0), Lesson)
}


def content_of(page, **link):
    return build(settings_of(page, **link), LESSONS[page].split, LESSONS[page].tell)


def facts_of(page, **link):
    return content_of(page, **link).telling.facts


def trial_of(page, **link):
    return Trial(settings_of(page, **link), LESSONS[page].split)
