"""A link, and the settings that it stands for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlencode

import evalcore as ec
from pages.kit.controls import Changes, Control, Slider, Typed, Value
from pages.kit.text import Text

HOME = "start"
OWN_DATA = "own"
MOMENTARY = ("step", "try", "guess")  # they leave the link as soon as a setting changes
# What a visitor chose follows them from page to page.
TRAVELLING = ("data", "model", "neighbours", "depth", "degree")
STEP, GUESS = Slider("step", 0, 0, 999), Typed("guess", "")


def address(page: str) -> str:
    """The page's path, without the leading slash."""
    return "" if page == HOME else page.replace("_", "-")


@dataclass(frozen=True)
class Link:
    """A page and its settings, as text."""

    page: str
    values: tuple[tuple[str, str], ...] = ()

    def changed(self, changes: Mapping[str, object]) -> Link:
        """An empty text takes a name out."""
        values = dict(self.values) | {name: str(value) for name, value in changes.items()}
        return Link(self.page, tuple(item for item in values.items() if item[1]))

    @property
    def query(self) -> str:
        return urlencode(self.values, safe=",~")

    def __str__(self) -> str:
        return f"{address(self.page)}?{self.query}"


@dataclass(frozen=True)
class View:
    """What a link says besides its controls. No computed result depends on it."""

    given: tuple[tuple[str, str], ...] = ()  # the link as it came, less what means nothing here
    step: int = 0  # open paused at this step, counted from 1
    tried: str = ""  # the "Try this" question whose answer shows
    guess: str = ""  # the reply to the question just answered
    hidden: frozenset[str] = frozenset()
    locked: frozenset[str] = frozenset()

    @property
    def restricted(self) -> frozenset[str]:
        return self.hidden | self.locked


@dataclass(frozen=True)
class Settings:
    """Everything that determines a page. Each control's value is an attribute: `settings.k`."""

    page: str
    part: str = ""
    lang: str = "en"
    values: tuple[tuple[str, Value], ...] = ()
    upload: ec.Dataset | None = None  # the visitor's own data, only while it is the chosen data
    view: View = View()
    controls: tuple[Control, ...] = field(default=(), compare=False)  # as adapted to the values

    def __getattr__(self, name: str) -> Any:
        for key, value in vars(self).get("values", ()):
            if key == name:
                return value
        raise AttributeError(name)

    def only(self, *names: str, **values: Value) -> Settings:
        """The settings for a job: those of `names` that there are, and `values`.

        They have no part and no language, so that more visitors share the job's result.
        """
        kept = {name: value for name, value in self.values if name in names} | values
        return Settings(self.page, values=tuple(sorted(kept.items())), upload=self.upload)

    # Words

    @property
    def t(self) -> Text:
        return Text(self.lang)

    def say(self, key: str, /, **values: object) -> str:
        """The part's own text, or else the page's."""
        own = f"{self.page}.{self.part}.{key}"
        return self.t(own if self.t.has(own) else f"{self.page}.{key}", **values)

    # Links

    def link(self, **changes: object) -> Link:
        """This view with some settings changed. It holds only what the visitor chose."""
        here = Link(self.page, self.view.given).changed({"lang": self.lang})
        return here.changed(dict.fromkeys(MOMENTARY, "") | changes)

    def link_to(self, page: str, /, **values: object) -> Link:
        """A page with these settings, and all others at their defaults."""
        return Link(page).changed({"lang": self.lang} | values)

    def travelling(self) -> Changes:
        """The choices that follow the visitor to another page. A page's defaults stay behind."""
        return {name: text for name, text in self.view.given if name in TRAVELLING}

    def shared_link(self) -> Link:
        """Every setting spelled out, so that the link outlives a change of defaults."""
        spelled = {
            c.name: c.shared_as if c.personal else c.write(getattr(self, c.name))
            for c in self.controls
            if not c.fixed
        }
        return self.link_to(self.page, **spelled)


def resolve(settings: Settings, controls: Iterable[Control], link: Mapping[str, str]) -> Settings:
    """Add the controls' values. One out of range is clamped; an unknown one is the default."""
    for declared in controls:
        control = declared.adapted(settings)
        default = control.write(control.default)
        value = control.parse(default if control.fixed else link.get(control.name, default))
        settings = replace(
            settings,
            values=(*settings.values, (control.name, value)),
            controls=(*settings.controls, control),
        )
    return settings


def view_of(link: Mapping[str, str], names: Iterable[str]) -> View:
    """`names` are those of the page's controls."""
    known = {*names, *TRAVELLING, "hide", "lock", "try"}
    hidden, locked = (frozenset(link.get(kind, "").split(",")) - {""} for kind in ("hide", "lock"))
    return View(
        given=tuple((name, text) for name, text in link.items() if name in known and text),
        step=STEP.parse(link.get("step", "")),
        tried=link.get("try", ""),
        guess=GUESS.parse(link.get("guess", "")),
        hidden=hidden,
        locked=locked,
    )
