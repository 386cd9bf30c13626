"""Streamlit sends its own scripts uncompressed, which is most of a phone's first visit."""

import gzip
from functools import cache
from pathlib import Path

import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

FOLDER = Path(streamlit.__file__).with_name("static") / "static"
MEDIA_TYPES = {"js": "text/javascript", "css": "text/css"}
FILES = {f"{kind}/{path.name}": path for kind in MEDIA_TYPES for path in FOLDER.glob(f"{kind}/*")}
HEADERS = {
    "Content-Encoding": "gzip",
    "Cache-Control": "public, max-age=31536000, immutable",  # their names change with them
    "Vary": "Accept-Encoding",
}


@cache
def _packed(name: str) -> bytes:
    return gzip.compress(FILES[name].read_bytes(), compresslevel=9)


class PackedStatic:
    """Serves them gzipped once. It is middleware because Streamlit refuses a route there."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name, answer = scope.get("path", "").rpartition("/static/")[2], self.app
        if name in FILES and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            packed = await run_in_threadpool(_packed, name)
            answer = Response(packed, headers=HEADERS, media_type=MEDIA_TYPES[name.split("/")[0]])
        await answer(scope, receive, send)
