"""Sections that lessons share below their player."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from pages.kit.controls import Settings
from pages.kit.frame.course import PAGES
from pages.kit.frame.page import restricted
from pages.kit.frame.site import page_link
from pages.kit.text import Text


@dataclass(frozen=True)
class Try:
    """A prediction to make and then check.

    Its `question`, `guesses` and `why` are under `<page>.try.<name>`. `link` holds the settings
    that show the answer (all others return to their default); `answer` is the right guess's place.
    """

    name: str
    link: Mapping[str, Any]
    answer: int


def try_this(settings: Settings, tries: Sequence[Try], facts: Mapping[str, Any]) -> None:
    """`facts` are the page's current numbers, which fill the explanation."""
    if restricted():
        return  # a question would move controls that the teacher has fixed
    t = settings.t
    st.header(t("ui.try_this"), anchor=False)
    for column, item in zip(st.columns(len(tries), border=True), tries, strict=True):
        words = f"{settings.page}.try.{item.name}"
        guesses = t.items(f"{words}.guesses")
        link = {"lang": t.lang, "try": item.name} | {k: str(v) for k, v in item.link.items()}
        with column:
            guess = st.radio(
                t(f"{words}.question"),
                range(len(guesses)),
                index=None,
                format_func=guesses.__getitem__,
                key=f"{words}-{t.lang}",
            )
            set_up = partial(st.query_params.from_dict, link)
            st.button(t("ui.find_out"), key=f"{words}-check", on_click=set_up)
            if _is_set_up(link):
                verdict = {None: "answer", item.answer: "right"}.get(guess, "wrong")
                answer = t(f"ui.guess_{verdict}", answer=guesses[item.answer])
                box = st.success if verdict == "right" else st.info
                box(f"**{answer}** {t(f'{words}.why', **facts)} [{t('ui.watch')}](#top)")


def _is_set_up(link: dict[str, str]) -> bool:
    return st.query_params.to_dict() | {"lang": link["lang"]} == link


def formula(t: Text, latex: Sequence[str], reading: str) -> None:
    """Formulas with their numbers filled in. Inline mathematics wraps on a phone."""
    st.header(t("ui.formula"), anchor=False)
    lines = "\n\n".join(rf"$\displaystyle {line}$" for line in latex)
    st.container(key="lab-formula").markdown(f"{lines}\n\n{reading}")


def when_to_use(settings: Settings) -> None:
    t = settings.t
    for column, part in zip(st.columns(2, gap="large"), ("use", "avoid"), strict=True):
        column.markdown(f"## {t(f'ui.{part}')}\n\n{t(f'{settings.page}.{part}')}")


def next_lesson(settings: Settings) -> None:
    t, page = settings.t, PAGES[(PAGES.index(settings.page) + 1) % len(PAGES)]
    st.divider()
    label = t("ui.next", title=t(f"{page}.title"))
    page_link(page, label, icon=":material/arrow_forward:", icon_position="right")
