"""Keep the screen up to date with the workspace: progress, results, and work that is gone."""

import time

import streamlit as st

from pages.hosts.streamlit import visitors
from pages.hosts.streamlit.scheduler import scheduler
from pages.hosts.streamlit.workspace import ErrandProgress, Workspace
from pages.kit.text import Text

MOMENT_SECONDS = 0.8
BUSY_SECONDS, IDLE_SECONDS = 0.4, 10  # between looks
# Only the browser can know, after a restart of the server, that there was a table.
HAD_TABLE = "lab_had_table"
MARK = '<script>document.cookie = "{}=1; Path=/; Max-Age={}; SameSite=Lax"</script>'


def allow_a_moment(workspace: Workspace) -> None:
    """Quick work is shown as done, with no flash of a progress bar."""
    started = max((progress.started for progress in workspace.errands.values()), default=0)
    while workspace.errands and time.monotonic() < started + MOMENT_SECONDS:
        time.sleep(0.02)


def show(workspace: Workspace, version: int, t: Text) -> None:
    """A page with a timed fragment also reruns as soon as it has its connection back."""
    with st.container(key="own-progress"):
        every = BUSY_SECONDS if workspace.errands else IDLE_SECONDS
        st.fragment(_look, run_every=every)(workspace, version, t)
    had_table = st.session_state.setdefault(HAD_TABLE, HAD_TABLE in st.context.cookies)
    has_table = workspace.session.table is not None
    if workspace.version:
        st.session_state[HAD_TABLE] = has_table
    with st.container(key="own-gone"):
        mark = MARK.format(HAD_TABLE, visitors.COOKIE_SECONDS if has_table else 0)
        st.html(mark, unsafe_allow_javascript=True)
        if had_table and not workspace.version:
            st.info(t("your_data.gone", hours=visitors.KEPT_HOURS), icon=":material/history:")


def _look(workspace: Workspace, version: int, t: Text) -> None:
    visitors.expire()
    if workspace.version != version:
        st.rerun()
    for errand, progress in workspace.errands.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            done = progress.order.share_done if progress.order else 0
            st.progress(done, _doing(errand.name, progress, t))
            label, key = t("your_data.cancel"), f"own-cancel-{errand.name}"
            st.button(label, key=key, on_click=workspace.cancel, args=(errand.name,))


def _doing(name: str, progress: ErrandProgress, t: Text) -> str:
    if place := progress.order and scheduler.place(progress.order):
        return t("ui.queued", place=place)
    return t(f"your_data.doing.{name}", seconds=int(time.monotonic() - progress.started))
