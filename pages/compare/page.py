"""A page whose experiments are shown while they still run."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import streamlit as st

from pages.compare import chooser
from pages.compare.running import Findings
from pages.kit import work
from pages.kit.controls import Settings
from pages.kit.frame import sections
from pages.kit.frame.page import explained, open_page
from pages.kit.frame.parts import Job, PartedPage, Telling, run, say
from pages.kit.frame.share import open_share_dialog

STYLES = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
REDRAW_AFTER = (4, 10)  # batches, besides the first and the last


@dataclass
class Reached:
    batches: int = 1


@lru_cache(maxsize=256)
def reached(jobs: tuple[Job, ...]) -> Reached:
    """How far any visitor has taken this experiment. The next one starts from there."""
    return Reached()


class GrowingPage(PartedPage):
    """A part's `tell` is given the results of its first few jobs, and later of more."""

    def show(self) -> None:
        settings = open_page(self.page, self.controls)
        jobs = tuple(self.parts[settings.part].jobs(settings))
        done = len(jobs) if _needs_the_end(settings) else min(reached(jobs).batches, len(jobs))
        st.html(f"<style>{STYLES}</style>")
        self._show_part(settings, done)
        reached(jobs).batches = max(reached(jobs).batches, done)
        if done < len(jobs):
            with explained(settings.t):
                _grow(jobs, done)

    def _show_opening(self, telling: Telling, settings: Settings) -> None:
        chooser.show(telling, settings)

    def _show_rest(self, telling: Telling, settings: Settings) -> None:
        t = settings.t
        if isinstance(telling, Findings):
            self._show_findings(telling, settings)
        elif st.button(t("player.share"), icon=":material/share:"):
            open_share_dialog(settings)
        if telling.formulas:
            sections.formula(t, telling.formulas, telling.reading)
        else:
            st.markdown(telling.reading)
        if tries := self._tries(settings.part):
            sections.try_this(settings, tries, telling.facts)
        st.header(t("ui.remember"), anchor=False)
        st.markdown(say(settings, "remember"))
        if isinstance(telling, Findings):
            st.header(t("compare.code"), anchor=False)
            st.code(telling.code, wrap_lines=True)

    def _show_findings(self, findings: Findings, settings: Settings) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            self.tabs.offer_next(settings, "stage")
            st.caption(findings.status)
        st.header(say(settings, "found"), anchor=False)
        st.markdown(findings.lead)
        if findings.cards:
            columns = st.columns(self.parts[settings.part].cards_across)
            for column, card in zip(columns, findings.cards, strict=False):
                column.container(border=True, height="stretch").markdown(card.text)
        st.container(key="compare-table").markdown(findings.table)


def _needs_the_end(settings: Settings) -> bool:
    """A link to a step, the answer to a question and a shared view are of the whole experiment."""
    player = st.session_state.get(f"{settings.page}-{settings.part}", {})
    return "step" in st.query_params or "try" in st.query_params or bool(player.get("share"))


def _grow(jobs: tuple[Job, ...], done: int) -> None:
    more = next((count for count in REDRAW_AFTER if done < count < len(jobs) - 1), len(jobs))
    work.compute_each(run, jobs[:more])
    reached(jobs).batches = max(reached(jobs).batches, more)
    st.rerun()
