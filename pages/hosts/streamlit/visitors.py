"""What the server holds for one browser, under a key that only that browser has."""

import re
import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

from cachetools import TTLCache
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import evalcore as ec
from pages.hosts.streamlit.cache import Cache

COOKIE = "lab_visitor"
KEY = re.compile(r"[\w-]{43}", re.ASCII)
KEPT_SECONDS = 3 * 3600
MOST_VISITORS = 1000
PRIVATE_BYTES = 8 * 2**20


@dataclass
class Visitor:
    upload: ec.Dataset | None = None
    cache: Cache = field(default_factory=lambda: Cache(PRIVATE_BYTES))  # of work on the upload


_visitors: TTLCache[str, Visitor] = TTLCache(MOST_VISITORS, KEPT_SECONDS)
_lock = threading.Lock()


def visitor_with(cookies: Mapping[str, str], create: bool = False) -> Visitor | None:
    """Each use starts the visitor's time anew."""
    key = cookies.get(COOKIE, "")
    with _lock:
        visitor = _visitors.get(key) or (Visitor() if create and KEY.fullmatch(key) else None)
        if visitor:
            _visitors[key] = visitor
    return visitor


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
                cookie = f"{COOKIE}={key}; Path=/; Max-Age=86400; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        return await self.app(scope, receive, send_with_key)
