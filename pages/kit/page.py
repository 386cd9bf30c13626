"""The one shape of a page: parts, each with its controls, its jobs and a `build`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

import evalcore as ec
from pages.kit.blocks import Block
from pages.kit.controls import Choice, Control
from pages.kit.questions import Try
from pages.kit.settings import OWN_DATA, Link, Settings, View, resolve, view_of
from pages.kit.text import LANGUAGES


@dataclass(frozen=True, init=False)
class PartJob:
    """`function(*arguments)`, which a host caches and may run in another process.

    `seconds` is its rough cost, from `budget`. The arguments must be hashable, and they and the
    result picklable.
    """

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    seconds: float = field(compare=False)

    def __init__(self, function: Callable[..., Any], *arguments: Hashable, seconds: float) -> None:
        plain = tuple(replace(a, view=View()) if isinstance(a, Settings) else a for a in arguments)
        vars(self).update(function=function, arguments=plain, seconds=seconds)

    def __call__(self) -> Any:
        return self.function(*self.arguments)


@dataclass(frozen=True)
class Part:
    """`build(settings, results)` is quick: what takes time is among the `jobs`.

    `results` are the jobs', in their order. A part with `previews` is also built from so many of
    its first results, and shown while the others are still computed, unless a link
    `needs_the_end`: by default, one to a step or to the answer of a question.
    """

    name: str
    controls: Sequence[Control]
    build: Callable[[Settings, Sequence[Any]], Sequence[Block]]
    jobs: Callable[[Settings], Sequence[PartJob]] = lambda settings: ()
    _: KW_ONLY
    tries: Sequence[Try] = ()
    previews: tuple[int, ...] = ()
    needs_the_end: Callable[[Settings], bool] = lambda s: bool(s.view.step or s.view.tried)
    redirect: Callable[[Settings], Link | None] = lambda settings: None  # a link to show instead
    saved: tuple[str, ...] = ()  # personal controls whose latest values Back does not undo


@dataclass(frozen=True)
class Page:
    """Its words are `menu`, `title` and `question` under `name`, and a tab's under `<name>.part`.

    `selector` names the part in a link. `kept` are the settings that a change of part keeps,
    besides those that travel everywhere.
    """

    name: str
    parts: Sequence[Part]
    _: KW_ONLY
    selector: str = "part"
    kept: tuple[str, ...] = ()

    @property
    def tabs(self) -> Choice:
        names = tuple(part.name for part in self.parts)
        words, is_alone = f"{self.name}.part", len(names) == 1
        return Choice(self.selector, names[0], names, text=words, place="none", fixed=is_alone)

    def part(self, name: str) -> Part:
        return next(part for part in self.parts if part.name == name)

    def settings(self, link: Mapping[str, str], upload: ec.Dataset | None = None) -> Settings:
        """Read a link. Nothing in it can raise."""
        part = self.part(str(self.tabs.parse(link.get(self.selector, ""))))
        controls, lang = (self.tabs, *part.controls), link.get("lang", "").lower()
        view = view_of(link, (*self.kept, *(control.name for control in controls)))
        lang = lang if lang in LANGUAGES else LANGUAGES[0]
        settings = resolve(Settings(self.name, part.name, lang, (), upload, view), controls, link)
        return settings if ("data", OWN_DATA) in settings.values else replace(settings, upload=None)

    def link_to_part(self, settings: Settings, name: str) -> Link:
        staying = {*self.kept, *settings.view.restricted, "hide", "lock"}
        kept = {key: text for key, text in settings.view.given if key in staying}
        return settings.link_to(self.name, **settings.travelling() | kept | {self.selector: name})
