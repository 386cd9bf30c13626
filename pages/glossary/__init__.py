"""The course's terms in every language, side by side."""

from collections.abc import Sequence
from urllib.parse import parse_qsl

from pages.glossary.terms import LESSONS, search, words
from pages.kit.blocks import Actions, Block, Button, Card, Columns, Prose
from pages.kit.controls import Typed
from pages.kit.page import Page, Part
from pages.kit.settings import Settings
from pages.kit.text import LANGUAGES, Text


def build(s: Settings, results: Sequence[object]) -> list[Block]:
    found = search(s.q, s.lang)
    entries = [_entry(term, s) for term in found]
    count = Prose(s.say("found", count=len(found)), "small")
    return [count, *entries] if found else [count, Prose(s.say("nothing"), "note")]


def _entry(term: str, s: Settings) -> Card:
    """The reader's language comes first. On a phone only the names stay side by side."""
    languages = sorted(LANGUAGES, key=lambda lang: lang != s.lang)
    names = [[Prose(_names(term, lang), lang=lang)] for lang in languages]
    meanings = [[Prose(words(term, "means", lang), lang=lang)] for lang in languages]
    page, _, query = LESSONS[term].partition("?")
    label, link = (
        s.say("lesson", title=s.t(f"{page}.menu")),
        s.link_to(page, **dict(parse_qsl(query))),
    )
    lesson = Actions([Button(label, link, "quiet", new_tab=True)])
    return Card([Columns(names, narrowest=7), Columns(meanings, narrowest=16), lesson])


def _names(term: str, lang: str) -> str:
    name, also = words(term, "name", lang), words(term, "also", lang)
    return f"**{name}** ({Text(lang)('glossary.also')} {also})" if also else f"**{name}**"


PAGE = Page("glossary", [Part("terms", [Typed("q", "", text="glossary.search")], build)])
