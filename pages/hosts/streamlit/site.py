"""Streamlit's share of a page: the menu, the sidebar, and the places that the renderer fills."""

from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from time import monotonic

import streamlit as st

from pages.course import MENU, PAGES, page_named
from pages.hosts.streamlit.routes import asset_address
from pages.hosts.streamlit.visitors import visitor_with
from pages.hosts.web import assets
from pages.hosts.web.render import Addresses, blocks_html
from pages.kit.blocks import Block
from pages.kit.settings import address
from pages.kit.text import LANGUAGES, Text

INTERNALS = Path(__file__).with_name("internals")
SCREENS = {"your_data": "pages.hosts.streamlit.your_data"}  # pages that go on in Streamlit widgets


def show_site() -> None:
    t = Text(_language())
    sections = {
        t(f"menu.{section}"): [
            st.Page(
                partial(_show_page, name, t),
                title=t(f"{name}.menu"),
                url_path=address(name) or name,
                default=not address(name),
            )
            for name in names
        ]
        for section, names in MENU.items()
    }
    current = st.navigation(sections, position="top", expanded=True)
    st.set_page_config(
        page_title=f"{current.title} · {t('ui.name')}",
        page_icon="🎯",
        layout="wide",
        initial_sidebar_state=256,
    )
    st.html(f"<style>{_stylesheet()}</style>")
    current.run()


def show_blocks(
    blocks: Sequence[Block], t: Text, key: str, addresses: Addresses | None = None
) -> None:
    """Blocks among Streamlit's own widgets."""
    _mount("blocks", key, html=str(blocks_html(blocks, t, addresses)))


def _show_page(name: str, t: Text) -> None:
    visitor = visitor_with(st.context.cookies)
    common = {
        "lang": t.lang,
        "paths": [address(each) for each in PAGES],
        "words": {key: t(f"ui.{key}") for key in ("lost", "busy", "loading")},
        "upload": bool(visitor and visitor.upload),
        "run": monotonic(),  # new data makes Streamlit call the component again
    }
    _mount("main", "lab-main", **common)
    controls = (control for part in page_named(name).parts for control in part.controls)
    if any(control.place in ("main", "more") for control in controls):
        with st.sidebar:
            _mount("sidebar", "lab-sidebar", **common)
    if name in SCREENS:
        import_module(SCREENS[name]).show(t)


def _mount(place: str, key: str, **data: object) -> None:
    component = st.components.v2.component("lab", js=_internals(".js"), isolate_styles=False)
    files = {
        "script": asset_address("lab.js"),
        "plotly": asset_address("plotly.js"),
    }
    component(key=key, data={"place": place, **files, **data})


@cache
def _internals(suffix: str) -> str:
    return INTERNALS.with_suffix(suffix).read_text(encoding="utf-8")


def _stylesheet() -> str:
    return assets.stylesheet(asset_address("maths.woff")) + _internals(".css")


def _language() -> str:
    """The link's language, else the one last used, else the browser's."""
    browser = (st.context.locale or "").split("-")[0]
    wishes = (st.query_params.get("lang", ""), st.session_state.get("lang", ""), browser)
    lang = next((wish.lower() for wish in wishes if wish.lower() in LANGUAGES), LANGUAGES[0])
    st.session_state["lang"] = lang
    return lang
