"""Put a story or some charts on a page."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from pages.kit.controls import Counter, Number, Settings, Slider
from pages.kit.frame.page import change, restricted
from pages.kit.frame.share import open_share_dialog
from pages.kit.frame.site import site_address
from pages.kit.player import assets
from pages.kit.player.figures import Json
from pages.kit.player.offline import offline_page, player_words
from pages.kit.player.story import Film, to_json
from pages.kit.text import Text

STEP = Slider("step", 0, 0, 999)  # a shared link opens paused at this step, counted from 1
HEAD_START_SECONDS = 0.04
LOADER = assets.read("component.js")


def show_player(film: Film, settings: Settings, key: str = "player") -> None:
    """A page has one player at a time. Give each of its stories its own `key`."""
    t, key, slider = settings.t, f"{settings.page}-{key}", _main_slider(settings)
    data = {
        "id": film.id,
        "story": film.json,
        "step": STEP.parse(st.query_params.get("step", "")),
        "slider": _describe(slider, settings) if slider else None,
    }

    def slide() -> None:
        if slider:
            change(slider, slider.parse(str(st.session_state[key]["slide"])))

    shared = _mount("Player", t, key, data, on_slide_change=slide, on_share_change=lambda: None)
    # The browser renders all that arrives together, so the player would wait for the prose below.
    time.sleep(HEAD_START_SECONDS)
    if shared.share:
        offline = partial(offline_page, film, t, t(f"{settings.page}.title"))
        open_share_dialog(settings, STEP.parse(str(shared.share)), offline)


def show_charts(charts: Sequence[Json], t: Text, key: str = "charts") -> None:
    """Charts from `figures.chart`, side by side where there is room."""
    _mount("Gallery", t, key, {"charts": to_json(charts).decode()})


def _mount(view: str, t: Text, key: str, data: Json, **callbacks: Any) -> Any:
    root = urlsplit(site_address()).path
    files = {"script": root + assets.path("player.js"), "plotly": root + assets.path("plotly.js")}
    component = st.components.v2.component("lab", js=LOADER, isolate_styles=False)
    data |= files | {"view": view, "words": player_words(t)}
    return component(key=key, data=data, **callbacks)


def _main_slider(settings: Settings) -> Slider | None:
    """The first slider in the sidebar that the visitor may move."""
    for place in ("own", "main"):
        for control in settings.controls:
            free = control.place == place and not control.fixed and control.name not in restricted()
            if free and isinstance(control, Slider) and not isinstance(control, Number | Counter):
                return control
    return None


def _describe(slider: Slider, settings: Settings) -> Json:
    value = getattr(settings, slider.name)
    values = slider.positions(value)
    return {
        "label": settings.t(f"{slider.words}.label"),
        "values": values,
        "texts": [slider.shown(settings.t, v) for v in values],
        "position": values.index(value),
    }
