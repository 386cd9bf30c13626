"""A page in several parts, of which only the open one is computed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from pages.kit import work
from pages.kit.controls import UNUSED, Control, Settings
from pages.kit.frame import sections
from pages.kit.frame.page import explained, open_page
from pages.kit.frame.share import open_share_dialog
from pages.kit.frame.tabs import Tabs
from pages.kit.player.component import show_charts, show_player
from pages.kit.player.figures import Json
from pages.kit.player.story import Film
from pages.kit.text import Text

Job = tuple[Any, ...]  # settings, a function of them, and its further arguments


@dataclass(frozen=True)
class Card:
    """Markdown in a box, perhaps over plain text or a chart."""

    text: str
    plain: str = ""
    chart: Json | None = None


@dataclass(frozen=True)
class Telling:
    """What a part shows. One with no film opens on its `lead`, cards and charts."""

    facts: dict[str, Any]
    reading: str
    film: Film | None = None
    lead: str = ""
    cards: Sequence[Card] = ()
    charts: Sequence[Json] = ()
    formulas: Sequence[str] = ()


@dataclass(frozen=True)
class Part:
    """`jobs` lists the heavy work, which knows no language; `tell` is given its results."""

    jobs: Callable[[Settings], Sequence[Job]]
    tell: Callable[[Settings, list[Any]], Telling]
    controls: Mapping[str, dict[str, Any]]  # those that it uses, each with its own changes
    tries: Sequence[sections.Try] = ()
    cards_across: int = 2


def run(settings: Settings, function: Callable[..., Any], *arguments: Any) -> Any:
    return function(settings, *arguments)


def say(settings: Settings, key: str, **values: Any) -> str:
    """The open part's own text."""
    return settings.t(f"{settings.page}.{settings.part}.{key}", **values)


class PartedPage:
    """`kept` names the controls that keep their values from one part to the next."""

    def __init__(
        self,
        page: str,
        parts: Mapping[str, Part],
        controls: Sequence[Control],
        kept: Sequence[str] = (),
    ) -> None:
        self.page, self.parts = page, parts
        names, resets = tuple(parts), tuple(c.name for c in controls if c.name not in kept)
        self.tabs = Tabs("part", names[0], names, text=f"{page}.part", place="none", resets=resets)
        self.controls = (self.tabs, *map(self._per_part, controls))
        self.tries = tuple(item for name in parts for item in self._tries(name))

    def show(self) -> None:
        self._show_part(open_page(self.page, self.controls))

    def _show_part(self, settings: Settings, batches: int | None = None) -> None:
        """The open part, as told from all its jobs or from the first `batches` of them."""
        stage = st.container(key="lab-stage", gap="xsmall")
        with stage:
            self.tabs.show(settings)
        with explained(settings.t):
            telling = work.compute(self._tell, settings, batches)
            with stage:
                if telling.film:
                    show_player(telling.film, settings, settings.part)
                else:
                    self._show_opening(telling, settings)
            self._show_rest(telling, settings)
        if not self.tabs.offer_next(settings, "foot"):
            sections.next_lesson(settings)

    def _per_part(self, control: Control) -> Control:
        def adapt(settings: Settings) -> dict[str, Any]:
            own = self.parts[settings.part].controls.get(control.name, UNUSED)
            return (control.adapt(settings) if control.adapt else {}) | own

        return replace(control, adapt=adapt)

    def _tries(self, name: str) -> list[sections.Try]:
        return [replace(i, link={"part": name, **i.link}) for i in self.parts[name].tries]

    def _tell(self, settings: Settings, batches: int | None) -> Telling:
        part = self.parts[settings.part]
        return part.tell(settings, work.compute_each(run, part.jobs(settings)[:batches]))

    def _show_opening(self, telling: Telling, settings: Settings) -> None:
        t = settings.t
        st.markdown(telling.lead)
        across = self.parts[settings.part].cards_across
        for first in range(0, len(telling.cards), across):
            for place, column in enumerate(st.columns(across)[: len(telling.cards) - first], first):
                with column.container(border=True, height="stretch"):
                    _show_card(telling.cards[place], t, f"card-{place}")
        if telling.charts:
            show_charts(telling.charts, t, "opening-charts")

    def _show_rest(self, telling: Telling, settings: Settings) -> None:
        t = settings.t
        with st.container(horizontal=True):
            self.tabs.offer_next(settings, "stage")
            if not telling.film and st.button(t("player.share"), icon=":material/share:"):
                open_share_dialog(settings)
        if telling.formulas:
            sections.formula(t, telling.formulas, telling.reading)
        else:
            st.markdown(telling.reading)
        if telling.film:
            show_charts(telling.charts, t)
        sections.try_this(settings, self._tries(settings.part), telling.facts)
        st.header(t("ui.remember"), anchor=False)
        st.markdown(say(settings, "remember"))


def _show_card(card: Card, t: Text, key: str) -> None:
    st.markdown(card.text)
    if card.plain:
        st.code(card.plain, language=None, height=260)
    if card.chart:
        show_charts([card.chart], t, key)
