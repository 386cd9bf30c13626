"""Start-up and shut-down of the server."""

import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from pages.hosts.streamlit.routes import packed_asset
from pages.hosts.streamlit.scheduler import scheduler
from pages.hosts.streamlit.visitors import KeyCookie
from pages.hosts.streamlit.workers import WARM, Worker
from pages.hosts.web import assets
from pages.kit.text import LANGUAGES, Text

MIDDLEWARE = [Middleware(KeyCookie)]


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    # Starlette would spool an upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
    threadpool_limits(1)  # visitors run side by side, so more threads would only contend
    sys.setswitchinterval(0.001)  # so that busy runs do not hold up the thread that sends results
    threading.Thread(target=_start_a_worker, daemon=True).start()
    import_module(WARM)
    for name in assets.MAKERS:
        packed_asset(name)
    yield
    scheduler.close()


def _start_a_worker() -> None:
    """The first one takes seconds."""
    worker = Worker()
    worker.run(int, lambda: None)
    worker.stop()


def on_script_error(error: Exception) -> bool:
    """A fault of ours goes to the log; the visitor gets a sentence."""
    st.error(Text(st.session_state.get("lang", LANGUAGES[0]))("ui.fault"))
    return True
