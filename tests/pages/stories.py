"""Look inside a page's settings and stories."""

import json

from pages.kit.controls import resolve
from pages.kit.frame.course import module


def settings_of(page, lang="en", upload=None, **link):
    return resolve(page, module(page).CONTROLS, link, lang, upload)


def try_link(page, name):
    """The link of a "Try this" question, and the English text of its right guess."""
    (item,) = [item for item in module(page).TRIES if item.name == name]
    guesses = settings_of(page).t.items(f"{page}.try.{name}.guesses")
    return dict(item.link), guesses[item.answer]


def steps_of(film):
    """A story's steps with their shared parts filled in, as the player sees them."""
    story = json.loads(film.json)

    def expand(value):
        if isinstance(value, list):
            return [expand(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "$" in value:
            return story["parts"][value["$"]]
        return {key: expand(item) for key, item in value.items()}

    return expand(story["steps"])


def marks_in(step, name):
    (found,) = [bin for bin in step["bins"] if bin["name"] == name]
    return [mark for mark in found["marks"] if mark >= 0]
