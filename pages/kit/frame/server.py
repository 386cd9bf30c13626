"""Start-up and shut-down of the server."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from pages.kit import work
from pages.kit.player import assets
from pages.kit.text import LANGUAGES, Text
from pages.kit.workers import WARM


def routes() -> list[Route]:
    """Matched under any sub-path, because routes are made before `server.baseUrlPath` is read."""
    return [Route(f"/{{base:path}}{assets.ROUTE}/{{name}}", assets.serve)]


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    # Starlette would spool an upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
    threadpool_limits(1)  # visitors run side by side, so more threads would only contend
    sys.setswitchinterval(0.001)  # so that busy runs do not hold up the thread that sends results
    import_module(WARM)
    assets.packed("plotly.js")
    work.pool.warm_up()
    yield
    work.pool.close()


def on_script_error(error: Exception) -> bool:
    """A fault of ours goes to the log; the visitor gets a sentence."""
    st.error(Text(st.session_state.get("lang", LANGUAGES[0]))("ui.fault"))
    return True
