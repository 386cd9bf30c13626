"""Tell one part of a page without a server."""

import re
from functools import cache

from pages.kit.frame.course import module
from pages.kit.frame.parts import run
from pages.kit.player.story import to_json
from tests.pages.stories import settings_of, steps_of, try_link

measure = cache(run)


def results_of(page, **link):
    settings = settings_of(page, **link)
    return [measure(*job) for job in module(page).PAGE.parts[settings.part].jobs(settings)]


def told(page, lang="en", **link):
    settings = settings_of(page, lang, **link)
    return module(page).PAGE.parts[settings.part].tell(settings, results_of(page, **link))


def tried(page, name):
    """The facts behind a "Try this" question, and its right guess. Its explanation must fill."""
    link, guess = try_link(page, name)
    facts = told(page, **link).facts
    for lang in ("en", "vi"):
        settings_of(page, lang).t(f"{page}.try.{name}.why", **facts)
    return facts, guess


def assert_presentable(telling):
    """No undefined number in any text, no empty chart, and no mark in two places."""
    steps = steps_of(telling.film) if telling.film else []
    texts = [telling.lead, telling.reading, *telling.formulas, *(c.text for c in telling.cards)]
    texts += [step["caption"] for step in steps]
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(texts))
    charts = [*telling.charts, *(card.chart for card in telling.cards if card.chart)]
    charts += [panel for step in steps for panel in step["panels"] if panel["kind"] == "chart"]
    assert charts or telling.cards
    for chart in charts:
        assert chart["title"]
        assert chart["data"]
        assert b"null" not in to_json(chart["layout"])
        assert all(len(set(chart["layout"][axis]["range"])) == 2 for axis in ("xaxis", "yaxis"))
    for step in steps:
        marks = [mark for bin in step["bins"] for mark in bin["marks"] if mark >= 0]
        assert len(marks) == len(set(marks)) > 0
