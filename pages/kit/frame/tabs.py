"""The row of tabs on a page with several parts, and the button that leads to the next."""

from typing import Any

import streamlit as st

from pages.kit.controls import Choice, Settings
from pages.kit.frame.page import change, draw, restricted
from pages.kit.text import Text

TO_THE_TOP = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0)"


class Tabs(Choice):
    def label_of(self, t: Text, option: str) -> str:
        return t(f"{self.words}.{option}")

    def widget(self, t: Text, value: Any, **common: Any) -> None:
        names = {option: self.label_of(t, option) for option in self.options}
        st.pills(
            options=self.options,
            format_func=names.__getitem__,
            required=True,
            label_visibility="collapsed",
            **common,
        )

    def show(self, settings: Settings, view: object = "") -> None:
        """The page returns to its top whenever the part, or the `view` within it, changes."""
        with st.container(key="lab-tabs", gap=None):
            draw(self, settings)
            script = f"<script>/* {settings.part} {view} */ {TO_THE_TOP}</script>"
            st.html(script, unsafe_allow_javascript=True)  # it runs when its text changes

    def offer_next(self, settings: Settings, key: str) -> bool:
        """A button to the next part, if there is one and the link allows it."""
        later = self.options[self.options.index(settings.part) + 1 :]
        if not later or self.name in restricted():
            return False
        st.button(
            settings.t("ui.next_part", title=self.label_of(settings.t, later[0])),
            key=f"next-part-{key}",
            on_click=change,
            args=(self, later[0]),
            icon=":material/arrow_forward:",
            icon_position="right",
        )
        return True
