"""Start-up and shut-down of the server."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware

from pages.course import PAGES, page_named
from pages.hosts.streamlit.cache import shared
from pages.hosts.streamlit.content import TICK_SECONDS, Visit
from pages.hosts.streamlit.first_visit import PackedStatic
from pages.hosts.streamlit.isolation import HostCheck, forbid_address_lookups
from pages.hosts.streamlit.process import end_at_once_when_asked, raise_open_file_limit
from pages.hosts.streamlit.routes import packed_asset
from pages.hosts.streamlit.scheduler import scheduler
from pages.hosts.streamlit.visitors import KeyCookie
from pages.hosts.streamlit.workers import WARM
from pages.hosts.web import assets
from pages.kit.text import LANGUAGES, Text

PREPARING_DELAY_SECONDS = 15  # the first page that is opened has the machine to itself
MIDDLEWARE = [Middleware(HostCheck), Middleware(KeyCookie), Middleware(PackedStatic)]


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    end_at_once_when_asked()
    raise_open_file_limit()
    forbid_address_lookups()
    # Starlette would spool an upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
    sys.setswitchinterval(0.001)  # so that busy runs do not hold up the thread that sends results
    scheduler.start_workers()
    import_module(WARM)
    for name in assets.MAKERS:
        packed_asset(name)
    preparing = asyncio.create_task(_prepare_defaults())
    yield
    preparing.cancel()
    scheduler.close()


async def _prepare_defaults() -> None:
    """Compute what each part opens with, a job at a time while the server has nothing to do."""
    await asyncio.sleep(PREPARING_DELAY_SECONDS)
    for page in map(page_named, PAGES):
        for part in page.parts:
            for job in Visit.of(page, {page.selector: part.name}, None).jobs():
                while scheduler.orders:
                    await asyncio.sleep(TICK_SECONDS)
                with scheduler.order([job], shared) as order:
                    await order.finish()


def on_script_error(error: Exception) -> bool:
    """A fault of ours goes to the log; the visitor gets a sentence."""
    st.error(Text(st.session_state.get("lang", LANGUAGES[0]))("ui.fault"))
    return True
