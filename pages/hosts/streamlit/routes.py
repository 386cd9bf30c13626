"""The addresses under /lab: a link's content, its files, its share dialog, and the assets."""

import asyncio
import gzip
import zlib
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cache
from mimetypes import guess_type
from urllib.parse import quote

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

import evalcore as ec
from pages.course import PAGES, page_named
from pages.hosts.streamlit import share
from pages.hosts.streamlit.content import TICK_SECONDS, Update, Visit
from pages.hosts.streamlit.scheduler import scheduler
from pages.hosts.streamlit.visitors import visitor_with
from pages.hosts.streamlit.workspace import NOWHERE
from pages.hosts.web import assets
from pages.hosts.web.render import Addresses, document_html
from pages.kit import budget
from pages.kit.blocks import Document, Download, walk
from pages.kit.text import Text
from pages.your_data.errands import upload_job
from pages.your_data.files import downloads
from pages.your_data.session import Session

MOST_ORDERS = 400  # waiting at once; past this the server says that it is busy
PRIVATE = {"Cache-Control": "no-store"}
GZIPPED = {"Content-Encoding": "gzip", "X-Accel-Buffering": "no"}  # nginx must not hold lines back
MEDIA_TYPES = {"ipynb": "application/x-ipynb+json", "csv": "text/csv", "js": "text/javascript"}


def routes() -> list[Route]:
    """Matched under any sub-path, because routes are made before `server.baseUrlPath` is read."""
    paths = {
        "content/{page}": content,
        "ahead/{page}": ahead,
        "share/{page}": share_dialog,
        "file/{page}/{name}": file,
        "own/{token}/{name}": own_file,
        "assets/{name}": asset,
    }
    return [Route(f"/{{base:path}}lab/{path}", answer) for path, answer in paths.items()]


async def _visit(request: Request) -> Visit:
    """In a thread, since fitting the controls to a large upload takes a while."""
    name = request.path_params["page"].replace("-", "_")
    if name not in PAGES:
        raise HTTPException(404)
    visitor = visitor_with(request.cookies)
    return await run_in_threadpool(Visit.of, page_named(name), request.query_params, visitor)


async def content(request: Request) -> Response:
    """Lines of JSON. When the browser hangs up, work that only it wanted is stopped."""
    if len(scheduler.orders) >= MOST_ORDERS:
        return Response(status_code=503)
    lines = _packed((await _visit(request)).updates())
    return StreamingResponse(lines, media_type="application/x-ndjson", headers=PRIVATE | GZIPPED)


async def _packed(updates: AsyncIterator[Update]) -> AsyncIterator[bytes]:
    packer = zlib.compressobj(level=3, wbits=31)
    async for update in updates:
        end = zlib.Z_SYNC_FLUSH if "progress" in update else zlib.Z_FINISH
        yield packer.compress(orjson.dumps(update) + b"\n") + packer.flush(end)


async def ahead(request: Request) -> Response:
    """Content that a browser may want next, if it costs nobody a wait."""
    last: Update = {}
    with suppress(ec.EvaluationError):
        if scheduler.is_idle and (visit := await _visit(request)).is_quick():
            *_, last = [update async for update in visit.updates()]
    packed = gzip.compress(orjson.dumps(last), 3)
    return Response(packed, media_type="application/json", headers=PRIVATE | GZIPPED)


async def share_dialog(request: Request) -> Response:
    settings, site = (await _visit(request)).settings, request.query_params.get("site", "")
    return HTMLResponse(await run_in_threadpool(share.dialog, settings, site), headers=PRIVATE)


async def file(request: Request) -> Response:
    """One of a part's downloads, or the part itself to take offline."""
    visit, name = await _visit(request), request.path_params["name"]
    s = visit.settings
    if visit.has_lost_upload:
        return Response(s.t("ui.upload_gone"), 410, media_type="text/plain")
    try:
        blocks = await visit.blocks()
    except ec.EvaluationError as error:
        return Response(s.t.error(error), 422, media_type="text/plain")
    makers = {each.name: each.make for each in walk(blocks) if isinstance(each, Download)}
    makers[share.OFFLINE] = lambda: Document(s.t(f"{s.page}.title"), s.lang, blocks)
    if name not in makers:
        raise HTTPException(404)
    made = await run_in_threadpool(makers[name])
    return attachment(f"{s.page}-{name}", made)


def own_addresses(session: Session, t: Text) -> Addresses:
    return Addresses(
        page=lambda link: f"./{link}",
        file=lambda name: f"lab/own/{session.token}/{name}?lang={t.lang}",
    )


async def own_file(request: Request) -> Response:
    """A download of /your-data: for the browser that holds that table, while it does."""
    t, name = page_named("your_data").settings(request.query_params).t, request.path_params["name"]
    workspace = visitor_with(request.cookies)
    while workspace and any(errand.name in ("score", "leak") for errand in workspace.errands):
        await asyncio.sleep(TICK_SECONDS)  # the results are not whole yet
    session = workspace.session if workspace else Session()
    upload = session.choices.file.upload if session.choices else None
    makers = {each.name: each.make for each in downloads(session, t)}
    if not upload or upload.token != request.path_params["token"] or name not in makers:
        return Response(t("your_data.files.gone"), 410, PRIVATE, media_type="text/plain")
    jobs, is_large = [upload_job(makers[name])], budget.is_large(len(upload.content))
    with scheduler.order(jobs, NOWHERE, is_large) as order:
        await order.finish()
        return await run_in_threadpool(attachment, name, *order.results())


def attachment(name: str, made: str | bytes | Document) -> Response:
    return Response(
        document_html(made) if isinstance(made, Document) else made,
        media_type=_media_type(name),
        headers=PRIVATE | {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"},
    )


def _media_type(name: str) -> str | None:
    """Windows' own table of types is wrong for some of ours."""
    return MEDIA_TYPES.get(name.rpartition(".")[2]) or guess_type(name)[0]


def asset_address(name: str) -> str:
    return f"lab/assets/{name}?v={assets.version(name)}"


@cache
def packed_asset(name: str) -> bytes:
    return gzip.compress(assets.content(name), compresslevel=6)


async def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in assets.MAKERS:
        raise HTTPException(404)
    lasting = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(packed_asset(name), media_type=_media_type(name), headers=GZIPPED | lasting)
