"""The server answers only under its own names, and contacts no other host."""

import re
from fnmatch import fnmatchcase

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import net_util

from pages.kit.text import LANGUAGES, Text


def forbid_address_lookups() -> None:
    """On a WebSocket from another site, Streamlit would ask the internet for our own address."""
    vars(net_util).update(get_internal_ip=lambda: None, get_external_ip=lambda: None)


def _is_allowed(host: str) -> bool:
    name = re.sub(r":\d+$", "", host).strip("[].").lower()
    patterns = st.get_option("server.allowedHosts") or ["*"]
    return any(fnmatchcase(name, pattern.lower()) for pattern in patterns)


class HostCheck:
    """Applies `server.allowedHosts` to every request. Streamlit checks only its WebSocket."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp
        if scope["type"] == "lifespan" or _is_allowed(Headers(scope=scope).get("host", "")):
            answer = self.app
        elif scope["type"] == "websocket":
            answer = WebSocketClose()
        else:
            explanations = (Text(lang)("share.unknown_host") for lang in LANGUAGES)
            answer = PlainTextResponse("\n\n".join(explanations), status_code=403)
        await answer(scope, receive, send)
