"""The player's files, as served to a browser and as packed into an offline page."""

import gzip
import re
from functools import cache
from hashlib import blake2s
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

WEB = Path(__file__).with_name("web")
MODULES = ("theme", "pen", "layout", "stage", "model", "chart", "panel", "gallery", "transport")
ROUTE = "lab-assets"


def read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


@cache
def source(name: str) -> str:
    """`plotly.js`, or `player.js`: all our modules end to end, less their imports."""
    if name == "plotly.js":
        return (files("plotly") / "package_data/plotly.min.js").read_text(encoding="utf-8")
    joined = "\n".join(read(f"{module}.js") for module in (*MODULES, "player"))
    return re.sub(r"^import [^;]*;$", "", joined, flags=re.MULTILINE)


@cache
def packed(name: str) -> bytes:
    return gzip.compress(source(name).encode(), compresslevel=6)


@cache
def path(name: str) -> str:
    """A file's address under the site. It changes with the content, so browsers may keep it."""
    return f"{ROUTE}/{name}?v={blake2s(source(name).encode(), digest_size=6).hexdigest()}"


async def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in ("plotly.js", "player.js"):
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(packed(name), media_type="text/javascript", headers=headers)
