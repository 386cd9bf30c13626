"""A page in several parts, of which only the open one is computed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from pages.kit import work
from pages.kit.controls import UNUSED, Choice, Control, Settings
from pages.kit.frame import sections
from pages.kit.frame.page import change, draw, explained, open_page, restricted
from pages.kit.frame.share import open_share_dialog
from pages.kit.player.component import show_charts, show_player
from pages.kit.player.figures import Json
from pages.kit.player.story import Film
from pages.kit.text import Text

Job = tuple[Any, ...]  # settings, a function of them, and its further arguments
ROOM_FOR_TABS = "<style>.lab-player { --lab-above: 196px; }</style>"
TO_THE_TOP = "<script>document.querySelector('h1').scrollIntoView({block: 'end'}) // %s</script>"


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


class Tabs(Choice):
    def widget(self, t: Text, value: Any, **common: Any) -> None:
        names = {option: t(f"{self.words}.{option}") for option in self.options}
        st.pills(
            options=self.options,
            format_func=names.__getitem__,
            required=True,
            label_visibility="collapsed",
            **common,
        )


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
        settings = open_page(self.page, self.controls)
        st.html(ROOM_FOR_TABS)
        with st.container(key="lab-stage", gap="xsmall"):
            draw(self.tabs, settings)
            stage = st.container()
        with explained(settings.t):
            telling = work.compute(self._tell, settings)
            with stage:
                self._show_opening(telling, settings)
            self._show_rest(telling, settings)
        if not self._lead_on(settings, "foot"):
            sections.next_lesson(settings)
        if st.session_state.pop("part_turned", False):
            st.html(TO_THE_TOP % settings.part, unsafe_allow_javascript=True)

    def _per_part(self, control: Control) -> Control:
        def adapt(settings: Settings) -> dict[str, Any]:
            own = self.parts[settings.part].controls.get(control.name, UNUSED)
            return (control.adapt(settings) if control.adapt else {}) | own

        return replace(control, adapt=adapt)

    def _tries(self, name: str) -> list[sections.Try]:
        return [replace(i, link={"part": name, **i.link}) for i in self.parts[name].tries]

    def _tell(self, settings: Settings) -> Telling:
        part = self.parts[settings.part]
        return part.tell(settings, work.compute_each(run, part.jobs(settings)))

    def _show_opening(self, telling: Telling, settings: Settings) -> None:
        t = settings.t
        if telling.film:
            show_player(telling.film, settings, settings.part)
            return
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
            self._lead_on(settings, "stage")
            if not telling.film and st.button(t("player.share"), icon=":material/share:"):
                open_share_dialog(settings)
        if telling.formulas:
            sections.formula(t, telling.formulas, telling.reading)
        else:
            st.markdown(telling.reading)
        if telling.film:
            show_charts(telling.charts, t)
        sections.try_this(settings, self._tries(settings.part), telling.facts)
        st.header(t("factors.remember"), anchor=False)
        st.markdown(say(settings, "remember"))

    def _lead_on(self, settings: Settings, key: str) -> bool:
        """Offer the next part, if there is one that the link allows."""
        later = self.tabs.options[self.tabs.options.index(settings.part) + 1 :]
        if not later or "part" in restricted():
            return False
        st.button(
            settings.t("factors.next", title=settings.t(f"{self.tabs.words}.{later[0]}")),
            key=f"next-part-{key}",
            on_click=self._turn_to,
            args=(later[0],),
            icon=":material/arrow_forward:",
            icon_position="right",
        )
        return True

    def _turn_to(self, part: str) -> None:
        change(self.tabs, part)
        st.session_state["part_turned"] = True


def _show_card(card: Card, t: Text, key: str) -> None:
    st.markdown(card.text)
    if card.plain:
        st.code(card.plain, language=None, height=260)
    if card.chart:
        show_charts([card.chart], t, key)
