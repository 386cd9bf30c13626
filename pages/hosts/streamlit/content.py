"""A link's content, as the updates that a browser shows one after another."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from starlette.concurrency import run_in_threadpool

import evalcore as ec
from pages.hosts.streamlit.cache import Cache, shared
from pages.hosts.streamlit.scheduler import Order, scheduler
from pages.hosts.streamlit.visitors import Visitor
from pages.hosts.web import frame
from pages.hosts.web.render import Addresses, Content, blocks_html, content_of
from pages.kit import budget
from pages.kit.blocks import Block, Prose
from pages.kit.choices import with_upload
from pages.kit.page import Page, Part
from pages.kit.settings import OWN_DATA, Link, Settings
from pages.kit.text import Text

TICK_SECONDS = 0.25  # between reports of progress; a shorter wait shows none
RENDER_SECONDS = 0.01

log = logging.getLogger("lab")
Update = dict[str, object]  # as static/lab.js reads it


def addresses(link: Link) -> Addresses:
    return Addresses(
        page=lambda other: f"./{other}",
        file=lambda name: f"lab/file/{link.page}/{name}?{link.query}",
    )


def progress_text(order: Order, started: float, t: Text) -> str:
    if place := scheduler.place(order):
        return t("ui.queued", place=place)
    return t("ui.working", seconds=int(time.monotonic() - started))


@dataclass(frozen=True)
class Visit:
    """One browser's request for one link."""

    page: Page
    settings: Settings
    cache: Cache
    moved_to: Link | None = None

    @classmethod
    def of(cls, page: Page, link: Mapping[str, str], visitor: Visitor | None) -> Self:
        settings = page.settings(link, visitor.upload if visitor else None)
        if other := page.part(settings.part).redirect(settings):
            return replace(cls.of(page, dict(other.values), visitor), moved_to=other)
        return cls(page, settings, visitor.cache if visitor and settings.upload else shared)

    @property
    def part(self) -> Part:
        return self.page.part(self.settings.part)

    @property
    def asks_for_upload(self) -> bool:
        return ("data", OWN_DATA) in self.settings.view.given

    @property
    def has_lost_upload(self) -> bool:
        takes_uploads = any(control.adapt is with_upload for control in self.part.controls)
        return self.asks_for_upload and takes_uploads and not self.settings.upload

    def is_light(self) -> bool:
        with suppress(ec.EvaluationError):
            return not budget.is_heavy(sum(job.seconds for job in self.part.jobs(self.settings)))
        return True

    async def blocks(self) -> Sequence[Block]:
        jobs = await run_in_threadpool(self.part.jobs, self.settings)
        with scheduler.order(jobs, self.cache) as order:
            await asyncio.shield(asyncio.wrap_future(order.ended))
            return await run_in_threadpool(self.part.build, self.settings, order.results())

    async def updates(self) -> AsyncIterator[Update]:
        """All but the last have `progress`. A refusal or a fault ends them with a sentence."""
        t = self.settings.t
        try:
            async for update in self._updates():
                yield update
        except ec.EvaluationError as error:
            yield self._framed(content_of([Prose(t.error(error), "warning")], t))
        except Exception:
            log.exception("/%s failed", self.page.name)
            yield self._framed(content_of([Prose(t("ui.fault"), "warning")], t)) | {"fault": True}

    async def _updates(self) -> AsyncIterator[Update]:
        s, started, shown = self.settings, time.monotonic(), -1
        try:
            content = self.cache[s]
        except KeyError:
            # A link to a step, or to the answer of a question, is of the whole experiment.
            previews = () if s.view.step or s.view.tried else self.part.previews
            with scheduler.order(self.part.jobs(s), self.cache) as order:
                ended = asyncio.wrap_future(order.ended)
                while not (await asyncio.wait([ended], timeout=TICK_SECONDS))[0]:
                    results = order.results()
                    text = progress_text(order, started, s.t)
                    update: Update = {"progress": {"text": text, "done": order.share_done}}
                    ready = max((n for n in previews if n <= len(results)), default=None)
                    if ready is not None and ready + 1 > shown:
                        update |= self._framed(await self._content(results[:ready]))
                        shown = ready + 1
                    elif shown < 0:
                        update |= self._framed(Content()) | {"isEmpty": True}
                        shown = 0
                    yield update
                content = await self._content(order.results())
            self.cache.keep(s, content, RENDER_SECONDS)
        yield self._framed(content) | {"lasting": not self.asks_for_upload}

    async def _content(self, results: Sequence[Any]) -> Content:
        s = self.settings
        return await run_in_threadpool(
            lambda: content_of(self.part.build(s, results), s.t, addresses(s.link()))
        )

    def _framed(self, content: Content) -> Update:
        s = self.settings
        if self.has_lost_upload:
            gone = blocks_html([Prose(s.t("ui.upload_gone"), "note")], s.t)
            content = replace(content, notes=gone + content.notes)
        return {
            "view": f"{s.page}/{s.part}/{s.lang}",
            "lang": s.lang,
            "link": self.moved_to and f"./{self.moved_to}",
            "travelling": {"lang": s.lang} | s.travelling(),
            "main": str(frame.main_html(self.page, s, content, addresses(s.link()))),
            "sidebar": str(frame.sidebar_html(s)),
        }
