"""The course's terms in every language, side by side."""

from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from pages.glossary.terms import LESSONS, search, words
from pages.kit.controls import Control
from pages.course import address
from pages.kit.frame.page import draw, open_page
from pages.kit.frame.site import site_address
from pages.kit.text import LANGUAGES, Text

STYLES = Path(__file__).with_name("glossary.css").read_text(encoding="utf-8")
MOST_CHARACTERS = 80


class Search(Control):
    def parse(self, written: str) -> str:
        return written[:MOST_CHARACTERS]

    def widget(self, t: Text, value: str, **common: Any) -> None:
        st.text_input(placeholder=t("glossary.placeholder"), type="search", live=True, **common)


SEARCH = Search("q", "", text="glossary.search", place="none")
CONTROLS = (SEARCH,)


def show() -> None:
    settings = open_page("glossary", CONTROLS)
    t, found = settings.t, search(settings.q, settings.lang)
    with st.container(key="glossary"):
        draw(SEARCH, settings)
        if found:
            st.caption(t("glossary.found", count=len(found)))
            site = site_address()
            st.html(f"<dl>{''.join(_entry(term, t, site) for term in found)}</dl>")
        else:
            st.info(t("glossary.nothing"), icon=":material/search_off:")
    st.html(f"<style>{STYLES}</style>")


@lru_cache(maxsize=1024)
def _entry(term: str, t: Text, site: str) -> str:
    """The reader's language comes first."""
    languages = sorted(LANGUAGES, key=lambda lang: lang != t.lang)
    names = "".join(f'<dt lang="{lang}">{_names(term, lang)}</dt>' for lang in languages)
    meanings = "".join(
        f'<dd lang="{lang}">{escape(words(term, "means", lang))}</dd>' for lang in languages
    )
    page, _, link = LESSONS[term].partition("?")
    url = escape(f"{site}{address(page)}?lang={t.lang}&{link}".rstrip("&"))
    label = escape(t("glossary.lesson", title=t(f"{page}.menu")))
    return f'<div>{names}{meanings}<dd><a href="{url}" target="_blank">{label}</a></dd></div>'


def _names(term: str, lang: str) -> str:
    name, also = (escape(words(term, part, lang)) for part in ("name", "also"))
    return f"<b>{name}</b>" + (
        f"<small>{Text(lang)('glossary.also')} {also}</small>" if also else ""
    )
