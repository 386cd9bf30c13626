"""The screens of /your-data. A run only draws the session: it computes and holds nothing."""

import streamlit as st

from pages.hosts.streamlit.visitors import visitor_with
from pages.hosts.streamlit.your_data import meaning, method, results, source, watching
from pages.hosts.streamlit.your_data.widgets import Screen
from pages.kit.text import Text
from pages.your_data import memory


def show(t: Text) -> None:
    workspace = visitor_with(st.context.cookies, create=True)
    if not workspace:
        st.warning(t("your_data.no_cookie"), icon=":material/cookie:")
        return
    memory.release_large_blocks_at_once()
    watching.allow_a_moment(workspace)
    version = workspace.version  # before the session, so that no change between them goes unseen
    screen = Screen(workspace, workspace.session, t)
    watching.show(workspace, version, t)
    source.show(screen)
    if screen.session.table:
        meaning.show(screen)
    if screen.session.data:
        method.show(screen)
    results.show(screen)
