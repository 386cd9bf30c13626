"""The top and the bottom of a method's page."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.kit.controls import Settings
from pages.kit.export import code, files
from pages.kit.player.component import show_player
from pages.kit.player.story import Film


def show_stage(film: Film, notes: Sequence[str], settings: Settings) -> None:
    """The notes keep their place when there are none, so that the player is not remounted."""
    with st.container(key="lab-stage", gap="xsmall"):
        place = st.empty()
        if notes:
            place.info("\n\n".join(notes), icon=":material/info:")
        show_player(film, settings)


def take_home(
    settings: Settings, cells: Sequence[code.Cell], splits_csv: Callable[[], str], scores_csv: str
) -> None:
    """The code, and downloads that are made only when asked for."""
    t, page = settings.t, settings.page
    st.header(t("ui.code"), anchor=False)
    st.code(code.script(cells), wrap_lines=True)
    downloads: dict[str, Callable[[], str]] = {
        "notebook.ipynb": lambda: files.notebook(t(f"{page}.title"), cells),
        "splits.csv": splits_csv,
        "scores.csv": lambda: scores_csv,
    }
    with st.container(horizontal=True):
        for name, make in downloads.items():
            label, icon = t(f"ui.download.{name.split('.')[0]}"), ":material/download:"
            st.download_button(label, make, f"{page}-{name}", on_click="ignore", icon=icon)
