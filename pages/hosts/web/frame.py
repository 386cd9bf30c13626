"""What surrounds a part's blocks: the title, the tabs, the controls and the way on."""

from dataclasses import dataclass

from markupsafe import Markup

from pages.course import page_after
from pages.hosts.web.render import Addresses, Content, fill
from pages.kit.blocks import Button
from pages.kit.controls import Control, Slider, Value
from pages.kit.page import Page
from pages.kit.settings import Settings
from pages.kit.text import LANGUAGES, Text

WIDGET_ORDER = ("typed", "several", "slider", "number", "choice", "switch", "counter")


@dataclass(frozen=True)
class Widget:
    """A control as one visitor sees it."""

    control: Control
    settings: Settings

    @property
    def value(self) -> Value:
        return getattr(self.settings, self.control.name)

    @property
    def is_disabled(self) -> bool:
        return self.control.fixed or self.control.name in self.settings.view.locked

    def shown(self, value: Value) -> str:
        return self.control.shown(self.settings.t, value)

    def change(self, value: Value) -> str:
        """What choosing `value` does to the link. The browser only applies it."""
        changes = self.control.changes(self.settings, value)
        return "&".join(f"{name}={text}" for name, text in changes.items())

    def stops(self) -> list[tuple[str, str]]:
        assert isinstance(self.control, Slider) and isinstance(self.value, int)
        return [(self.shown(at), self.change(at)) for at in self.control.positions(self.value)]

    def toggled(self, option: str) -> Value:
        """The options chosen after a click on this one. The last one stays."""
        assert isinstance(self.value, tuple)
        return tuple(sorted({*self.value} ^ {option})) or self.value


def widgets(settings: Settings, place: str) -> list[Widget]:
    shown = (c for c in settings.controls if c.name not in settings.view.hidden)
    return [Widget(control, settings) for control in shown if control.place == place]


def main_html(page: Page, s: Settings, content: Content, addresses: Addresses) -> Markup:
    tabs, is_free = page.tabs, page.selector not in s.view.restricted
    parts = [
        Button(
            tabs.shown(s.t, name),
            page.link_to_part(s, name),
            "current" if name == s.part else "plain",
        )
        for name in tabs.options
        if not tabs.fixed and (name == s.part or is_free)
    ]
    later = parts[tabs.options.index(s.part) + 1 :] if is_free else []
    if later:
        onward = Button(s.t("ui.next_part", title=later[0].label), later[0].link)
    else:
        name = page_after(page.name)
        label = s.t("ui.next", title=s.t(f"{name}.title"))
        onward = Button(label, s.link_to(name, **s.travelling()))
    return fill(
        "main.html",
        s=s,
        t=s.t,
        content=content,
        addresses=addresses,
        title=s.say("title") if s.t.has(f"{s.page}.{s.part}.title") else s.t(f"{s.page}.title"),
        tabs=[] if page.selector in s.view.hidden else parts,
        own=sorted(widgets(s, "own"), key=lambda w: WIDGET_ORDER.index(w.control.widget)),
        languages=[Text(lang) for lang in LANGUAGES if lang != s.lang],
        onward=onward,
    )


def sidebar_html(s: Settings) -> Markup:
    return fill("sidebar.html", t=s.t, main=widgets(s, "main"), more=widgets(s, "more"))
