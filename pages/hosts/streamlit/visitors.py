"""What the server holds for one browser, under a key that only that browser has."""

import re
import secrets
import threading
import time
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.hosts.streamlit.workspace import Workspace

COOKIE, COOKIE_SECONDS = "lab_visitor", 7 * 24 * 3600
KEY = re.compile(r"[\w-]{43}", re.ASCII)
KEPT_HOURS = 2  # after the last use
MOST_HELD_BYTES = 300 * 2**20  # past this, new work is refused; nobody's is dropped for it

_workspaces: dict[str, Workspace] = {}
_lock = threading.Lock()


def visitor_with(cookies: Mapping[str, str], create: bool = False) -> Workspace | None:
    """The workspace of the browser that sent these cookies. Each use starts its time anew."""
    expire()
    key = cookies.get(COOKIE, "")
    with _lock:
        if create and key not in _workspaces and KEY.fullmatch(key):
            _workspaces[key] = Workspace(_free_bytes)
        if workspace := _workspaces.get(key):
            workspace.last_used = time.monotonic()
    return workspace


def expire() -> None:
    oldest = time.monotonic() - 3600 * KEPT_HOURS
    with _lock:
        keys = [key for key, workspace in _workspaces.items() if workspace.last_used < oldest]
        expired = [_workspaces.pop(key) for key in keys]
    for workspace in expired:
        workspace.clear()  # an open tab may still hold it


def _free_bytes() -> int:
    with _lock:
        return MOST_HELD_BYTES - sum(workspace.size for workspace in _workspaces.values())


class KeyCookie:
    """Gives a browser its key with the first page that it opens."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Request(scope).headers.get("accept", ""):
            return await self.app(scope, receive, send)
        known = Request(scope).cookies.get(COOKIE, "")
        key = known if KEY.fullmatch(known) else secrets.token_urlsafe(32)

        async def send_with_key(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={key}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        return await self.app(scope, receive, send_with_key)
