"""Build any part without a server, and look inside what it returns."""

import json
from functools import cache

from pages.course import page_named
from pages.hosts.streamlit.content import addresses
from pages.hosts.web import frame
from pages.hosts.web.render import content_of
from pages.kit.blocks import Ask, Download, Formula, Player, Prose, walk

_result = cache(lambda job: job())


def settings_of(page, upload=None, **link):
    return page_named(page).settings({name: str(value) for name, value in link.items()}, upload)


def part_of(settings):
    return page_named(settings.page).part(settings.part)


def results_of(page, **link):
    settings = settings_of(page, **link)
    return [_result(job) for job in part_of(settings).jobs(settings)]


def blocks_of(page, **link):
    settings = settings_of(page, **link)
    if other := part_of(settings).redirect(settings):
        return blocks_of(page, **dict(other.values))
    return part_of(settings).build(settings, results_of(page, **link))


def html_of(page, **link):
    """The whole page, as the browser gets it."""
    s = settings_of(page, **link)
    places = addresses(s.link())
    content = content_of(blocks_of(page, **link), s.t, places)
    return str(frame.main_html(page_named(page), s, content, places) + frame.sidebar_html(s))


def every(kind, blocks):
    return [block for block in walk(blocks) if isinstance(block, kind)]


def prose_of(blocks, look=None):
    return " ".join(block.text for block in every(Prose, blocks) if look in (None, block.look))


def formulas_of(blocks):
    return [line for block in every(Formula, blocks) for line in block.lines]


def download(blocks, name):
    (found,) = [each for each in every(Download, blocks) if each.name == name]
    return found.make()


def facts_of(page, **link):
    """The numbers that the part's "Try this" questions quote."""
    return every(Ask, blocks_of(page, **link))[-1].question.facts


def tried(page, name):
    """The link of a "Try this" question, and the English text of its right guess."""
    parts = page_named(page).parts
    part, item = next((p, item) for p in parts for item in p.tries if item.name == name)
    tabs = {page_named(page).selector: part.name} if len(parts) > 1 else {}
    guesses = settings_of(page).t.items(f"{page}.try.{name}.guesses")
    return tabs | dict(item.link), guesses[item.answer]


def steps_of(blocks):
    """The story's steps with their shared parts filled in, as the player sees them."""
    (player,) = every(Player, blocks)
    story = json.loads(player.json)

    def expand(value):
        if isinstance(value, list):
            return [expand(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "$" in value:
            return story["parts"][value["$"]]
        return {key: expand(item) for key, item in value.items()}

    return expand(story["steps"])


def captions_of(page, **link):
    return [step["caption"] for step in steps_of(blocks_of(page, **link))]


def marks_in(step, name):
    (found,) = [bin for bin in step["bins"] if bin["name"] == name]
    return [mark for mark in found["marks"] if mark >= 0]
