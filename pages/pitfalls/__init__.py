"""Pitfalls: guess what a mistake will do, then watch it beside the right way and the truth."""

from pathlib import Path

import streamlit as st

from pages.kit import work
from pages.kit.controls import Settings
from pages.kit.export import code, files
from pages.kit.frame import sections
from pages.kit.frame.page import explained, open_page
from pages.kit.pictures.component import show_charts, show_player
from pages.pitfalls import guessing
from pages.pitfalls.content import Content, build
from pages.pitfalls.part import Part
from pages.pitfalls.parts import CONTROLS, PART, PARTS, TRIES
from pages.pitfalls.repeated import Sweep

STYLES = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def show() -> None:
    settings = open_page("pitfalls", CONTROLS)
    part = PARTS[settings.part]
    st.html(f"<style>{STYLES}</style>")
    is_open = guessing.is_open(settings)
    PART.show(settings, view=is_open)
    with explained(settings.t):
        if is_open:
            _show_answer(part, settings)
        else:
            _show_question(part, settings)


def _show_question(part: Part, settings: Settings) -> None:
    t = settings.t
    with st.container(key="pitfall-question", border=True):
        case, guess = st.columns([3, 2], gap="medium")
        with case:
            st.header(t(f"pitfalls.{part.name}.name"), anchor=False)
            st.markdown(_case(part, settings))
            st.code(work.compute(build, settings, None).code.wrong, wrap_lines=True)
        with guess:
            st.header(t("pitfalls.guess.title"), anchor=False)
            guessing.ask(part, settings)


def _case(part: Part, settings: Settings) -> str:
    variant = f"_{settings.vary}" if part.name == "seeds" else ""
    return settings.t(f"pitfalls.{part.name}.case{variant}", **dict(settings.values))


def _show_answer(part: Part, settings: Settings) -> None:
    t = settings.t
    content = work.compute(build, settings, guessing.guess_made(settings))
    with st.container(key="lab-stage"):
        show_player(content.film, settings, key=part.name)
    PART.offer_next(settings, "stage")
    _show_code(content, settings)
    st.header(t("pitfalls.across.title"), anchor=False)
    evidence = st.container()
    for column, key in zip(st.columns(2, gap="large"), ("spot", "fix"), strict=True):
        column.markdown(f"## {t(f'pitfalls.{key}')}\n\n{t(f'pitfalls.{part.name}.{key}')}")
    questions = st.container()
    if not PART.offer_next(settings, "foot"):
        sections.next_lesson(settings)
    # The slow work comes last, so that the rest of the page does not wait for it.
    sweep = Sweep.compute(part, settings)
    with evidence:
        facts = sweep.facts()
        st.markdown(
            f"{t('pitfalls.across.means', **facts)} {t(f'pitfalls.{part.name}.across', **facts)}"
        )
        show_charts(sweep.charts(), t)
    with questions:
        sections.try_this(settings, [q for q in TRIES if q.link["part"] == part.name], facts)


def _show_code(content: Content, settings: Settings) -> None:
    t = settings.t
    st.header(t("pitfalls.code.title"), anchor=False)
    for column, way in zip(st.columns(2), ("wrong", "right"), strict=True):
        with column.container(key=f"pitfall-{way}", gap="xsmall"):
            st.markdown(f"**{t(f'pitfalls.way.{way}')}: {content.scores[way]}**")
            st.code(getattr(content.code, way), wrap_lines=True)
    with st.expander(t("pitfalls.code.whole"), key="whole-code"):
        st.code(code.script(content.cells), wrap_lines=True)
        title = t(f"pitfalls.{settings.part}.name")
        st.download_button(
            t("ui.download.notebook"),
            lambda: files.notebook(title, content.cells),
            f"pitfalls-{settings.part}.ipynb",
            on_click="ignore",
            icon=":material/download:",
        )
