"""Long work: it can be cancelled, and that on a large table takes turns."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import streamlit as st

from pages.kit import work
from pages.kit.text import Text
from pages.kit.workers import POLL_SECONDS
from pages.your_data import memory
from pages.your_data.desk import Desk

LARGE_BYTES = 2 * 2**20
# A worker needs about 300 MB more for the largest table, and the app has no room for that twice.
_large_work = threading.Lock()


@contextmanager
def cancellable(slot: Any, desk: Desk, t: Text, doing: str = "") -> Iterator[None]:
    """Float a Cancel button while the block works. A click interrupts the run, and so the work."""
    with slot.container(key="own-reading" if doing else "own-fitting", horizontal=True):
        if doing:
            st.markdown(f":shimmer[{doing}]")
        st.button(t("your_data.cancel"), on_click=desk.cancel, icon=":material/close:")
    request = desk.wanted or desk.request
    is_large = request and len(request.layout.source.content) > LARGE_BYTES
    try:
        with _turn() if is_large else nullcontext():
            yield
    finally:
        slot.empty()


@contextmanager
def _turn() -> Iterator[None]:
    progress = work.Progress()
    while not _large_work.acquire(timeout=POLL_SECONDS):
        progress.show(place=1)
    try:
        progress.close()
        yield
    finally:
        memory.release()
        _large_work.release()
