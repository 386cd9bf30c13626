"""Start-up and shut-down of the server."""

import gc
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from pages.kit import work
from pages.kit.frame.course import PAGES, module
from pages.kit.player import assets
from pages.kit.text import LANGUAGES, Text


def routes() -> list[Route]:
    """Matched under any sub-path, because routes are made before `server.baseUrlPath` is read."""
    return [Route(f"/{{base:path}}{assets.ROUTE}/{{name}}", assets.serve)]


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    # Starlette would spool an upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
    # The pages explain this one themselves.
    warnings.filterwarnings("ignore", "The least populated class")
    threadpool_limits(1)  # visitors run side by side, so more threads would only contend
    for page in PAGES:
        module(page)
    assets.packed("plotly.js")
    gc.freeze()  # what is loaded now stays, so collections need not walk it
    yield
    work.pool.close()


def on_script_error(error: Exception) -> bool:
    """A fault of ours goes to the log; the visitor gets a sentence."""
    st.error(Text(st.session_state.get("lang", LANGUAGES[0]))("ui.fault"))
    return True
