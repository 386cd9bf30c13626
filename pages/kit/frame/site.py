"""What surrounds every page: the menu, the language switch and the styles."""

from pathlib import Path
from typing import Any

import streamlit as st

from pages.kit.frame.course import MENU, PAGES, address, module
from pages.kit.player import assets
from pages.kit.text import LANGUAGES, Text

STYLES = Path(__file__).with_name("site.css").read_text(encoding="utf-8") + assets.read(
    "player.css"
)


def show_site() -> None:
    t = Text(_language())
    pages = {page: _streamlit_page(page, t) for page in PAGES}
    sections = {t(f"menu.{name}"): [pages[page] for page in group] for name, group in MENU.items()}
    current = st.navigation(sections, position="top", expanded=True)
    st.set_page_config(
        page_title=f"{current.title} · {t('ui.name')}",
        page_icon="🎯",
        layout="wide",
        initial_sidebar_state=256,
    )
    st.session_state.update(pages=pages, path=current.url_path)
    st.html(f"<style>{STYLES}</style>")
    with st.container(key="lab-language"):
        _language_switch(t)
    st.session_state["progress_slot"] = st.container(key="lab-progress").empty()
    current.run()


def page_link(page: str, label: str, link: dict[str, Any] | None = None, **options: Any) -> None:
    """A link to another page, with settings if given, that keeps the visitor's session."""
    values = {"lang": st.session_state["lang"]} | {k: str(v) for k, v in (link or {}).items()}
    st.page_link(st.session_state["pages"][page], label=label, query_params=values, **options)


def site_address() -> str:
    """The start page's address as this visitor's browser has it, ending in a slash."""
    here = (st.context.url or "").rstrip("/")
    return here.removesuffix(f"/{st.session_state['path']}") + "/"


def _streamlit_page(page: str, t: Text) -> Any:
    return st.Page(
        lambda: module(page).show(),
        title=t(f"{page}.menu"),
        url_path=address(page) or page,
        default=not address(page),
    )


def _language() -> str:
    """The link's language, else the one last used, else the browser's."""
    browser = (st.context.locale or "").split("-")[0].lower()
    browser = browser if browser in LANGUAGES else LANGUAGES[0]
    linked = st.query_params.get("lang", "").lower()
    lang = linked if linked in LANGUAGES else st.session_state.get("lang", browser)
    if lang not in (browser, linked):
        st.query_params["lang"] = lang  # the menu clears the link, and a reload needs this
    st.session_state["lang"] = lang
    return lang


def _language_switch(t: Text) -> None:
    for lang in LANGUAGES:
        if lang != t.lang:
            name = Text(lang)("ui.language")
            switch: dict[str, Any] = {"on_click": st.query_params.update, "kwargs": {"lang": lang}}
            st.button(name, type="tertiary", icon=":material/language:", **switch)
    script = f"<script>document.documentElement.lang = '{t.lang}'</script>"
    st.html(script, unsafe_allow_javascript=True)
