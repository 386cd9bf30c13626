"""A link's content, as the updates that a browser shows one after another."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from starlette.concurrency import run_in_threadpool

import evalcore as ec
from pages.course import page_named
from pages.hosts.streamlit.cache import Cache, shared
from pages.hosts.streamlit.scheduler import Order, scheduler
from pages.hosts.streamlit.workspace import Workspace
from pages.hosts.web import frame
from pages.hosts.web.render import Addresses, Content, blocks_html, content_of
from pages.kit import budget
from pages.kit.blocks import Block, Prose
from pages.kit.choices import with_upload
from pages.kit.page import Page, Part, PartJob
from pages.kit.settings import OWN_DATA, Link, Settings, View
from pages.kit.text import Text

TICK_SECONDS = 0.25  # between reports of progress; a shorter wait shows none
RENDER_SECONDS = 0.03
QUEUED_QUIETLY_SECONDS = 1.5  # for light work; the browser says meanwhile that it is loading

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
    fitted = sum(work.fitted for work in order.works)
    key = "ui.fitted" if fitted else "ui.working"
    return t(key, fitted=fitted, seconds=int(time.monotonic() - started))


def is_heavy(jobs: Sequence[PartJob]) -> bool:
    return budget.is_heavy(sum(job.seconds for job in jobs))


async def _wait_a_tick(event: Future[None]) -> None:
    if not event.done():
        await asyncio.wait([asyncio.wrap_future(event)], timeout=TICK_SECONDS)


def _content(s: Settings, results: Sequence[Any]) -> Content:
    blocks = page_named(s.page).part(s.part).build(s, results)
    return content_of(blocks, s.t, addresses(s.link()))


def _whole_content(plain: Settings, view: View) -> Content:
    s = replace(plain, view=view)
    return _content(s, [job() for job in page_named(s.page).part(s.part).jobs(s)])


@dataclass(frozen=True)
class Visit:
    """One browser's request for one link."""

    page: Page
    settings: Settings
    cache: Cache
    moved_to: Link | None = None

    @classmethod
    def of(cls, page: Page, link: Mapping[str, str], visitor: Workspace | None) -> Self:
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

    @cached_property
    def _whole(self) -> PartJob:
        return PartJob(_whole_content, self.settings, self.settings.view, seconds=RENDER_SECONDS)

    def jobs(self) -> Sequence[PartJob]:
        """Light work that no other link could use is one job with its rendering, off the server."""
        if self._whole in self.cache:
            return [self._whole]
        jobs, plain = self.part.jobs(self.settings), self._whole.arguments[0]
        is_own = all(plain in job.arguments for job in jobs)
        return [self._whole] if is_own and not is_heavy(jobs) else jobs

    def is_quick(self) -> bool:
        if self.settings.upload:
            return False
        return not is_heavy([job for job in self.jobs() if job not in self.cache])

    async def blocks(self) -> Sequence[Block]:
        jobs = await run_in_threadpool(self.part.jobs, self.settings)
        with scheduler.order(jobs, self.cache) as order:
            await order.finish()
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
        s, started, shown = self.settings, time.monotonic(), -2
        jobs = await run_in_threadpool(self.jobs)
        previews = () if self.part.needs_the_end(s) else self.part.previews
        previews = tuple(count for count in previews if count < len(jobs))
        with scheduler.order(jobs, self.cache) as order:
            while True:
                await _wait_a_tick(order.when(next((n for n in previews if n > shown), len(jobs))))
                if len(results := order.results()) == len(jobs):
                    break
                if jobs == [self._whole] and time.monotonic() < started + QUEUED_QUIETLY_SECONDS:
                    continue  # to frame the wait would cost a busy server a fifth of the answer
                text = progress_text(order, started, s.t)
                update: Update = {"progress": {"text": text, "done": order.share_done}}
                ready = max((count for count in previews if count <= len(results)), default=-1)
                if ready > shown and ready < 0:
                    update |= self._framed(Content()) | {"isEmpty": True}
                elif ready > shown:
                    update |= self._framed(await run_in_threadpool(_content, s, results[:ready]))
                shown = ready
                yield update
        if jobs == [self._whole]:
            (content,) = results
        else:
            content = await run_in_threadpool(_content, s, results)
            self.cache.keep(self._whole, content, RENDER_SECONDS)
        yield self._framed(content) | {"lasting": not self.asks_for_upload}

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
            "saved": self._saved() if self.part.saved else None,
            "main": str(frame.main_html(self.page, s, content, addresses(s.link()))),
            "sidebar": str(frame.sidebar_html(s)),
        }

    def _saved(self) -> dict[str, str]:
        """What the browser holds on to, and the settings that it belongs to."""
        s = self.settings
        values = tuple(item for item in s.view.given if item[0] in self.part.saved)
        under = s.shared_link().changed({"lang": ""})
        return {"page": s.page, "under": str(under), "values": Link(s.page, values).query}
