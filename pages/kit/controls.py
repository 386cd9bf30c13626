"""Controls and settings. A control is declared once; its widget and link value follow from that."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Any, Literal

import streamlit as st

import evalcore as ec
from pages.kit.text import Text


@dataclass(frozen=True)
class Control:
    """`name` is its name in a link. Its words are `label` and `help` under the key `words`."""

    name: str
    default: Any
    _: KW_ONLY
    text: str = ""  # catalogue key, if not controls.<name>
    place: Literal["own", "switch", "main", "more", "none"] = "own"  # sidebar order; "more" folds
    adapt: Callable[[Settings], dict[str, Any]] | None = None  # changes, given earlier controls
    fixed: bool = False  # keeps its default, whatever the link says
    resets: tuple[str, ...] = ()  # controls that return to their default when this one changes

    @property
    def words(self) -> str:
        return self.text or f"controls.{self.name}"

    def parse(self, written: str) -> Any:
        """The value that a link's text stands for. Never raises."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def widget(self, t: Text, value: Any, **common: Any) -> None:
        raise NotImplementedError

    def chosen(self, state: Any, before: Any) -> Any:
        """The new value, given the state of a widget that has just been used."""
        return state


@dataclass(frozen=True)
class Slider(Control):
    """A whole number from `low` to `high`. With `stops` it moves in uneven strides."""

    low: int
    high: int
    stops: tuple[int, ...] = ()
    unit: str = ""

    def parse(self, written: str) -> int:
        try:
            return round(min(max(float(written), self.low), self.high))
        except ValueError:
            return self.default

    def positions(self, value: int) -> list[int]:
        """Where it can rest. A link may name a value between two stops."""
        stops = self.stops or range(self.low, self.high)
        return sorted({self.low, self.high, value, *(s for s in stops if self.low < s < self.high)})

    def shown(self, t: Text, value: int) -> str:
        return t.format_field(value, "") + self.unit

    def widget(self, t: Text, value: int, **common: Any) -> None:
        if self.stops or self.low == self.high:
            common["disabled"] |= self.low == self.high
            options = self.positions(value) + [value + 1] * (self.low == self.high)
            st.select_slider(options=options, format_func=partial(self.shown, t), **common)
        else:
            unit = self.unit.replace("%", "%%")
            st.slider(min_value=self.low, max_value=self.high, format=f"%d{unit}", **common)


class Number(Slider):
    """A whole number to type."""

    def widget(self, t: Text, value: int, **common: Any) -> None:
        st.number_input(min_value=self.low, max_value=self.high, **common)


class Counter(Slider):
    """A button that counts its clicks, and starts over after `high`."""

    def widget(self, t: Text, value: int, **common: Any) -> None:
        st.button(on_click=common.pop("on_change"), width="stretch", **common)

    def chosen(self, state: Any, before: int) -> int:
        return before + 1 if before < self.high else self.low


class Switch(Control):
    def parse(self, written: str) -> bool:
        spellings = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}
        return spellings.get(written.lower(), self.default)

    def write(self, value: bool) -> str:
        return str(int(value))

    def widget(self, t: Text, value: bool, **common: Any) -> None:
        st.toggle(**common)


@dataclass(frozen=True)
class Choice(Control):
    """One of `options`. Each option's words are under `<words>.<option>`."""

    options: tuple[str, ...]

    def parse(self, written: str) -> Any:
        return written.lower() if written.lower() in self.options else self.default

    def widget(self, t: Text, value: Any, **common: Any) -> None:
        names = {option: t(f"{self.words}.{option}") for option in self.options}
        st.selectbox(
            options=self.options, format_func=names.__getitem__, filter_mode=None, **common
        )


class Several(Choice):
    """A tuple of one or more of `options`."""

    def parse(self, written: str) -> tuple[str, ...]:
        return tuple(o for o in self.options if o in written.lower().split(",")) or self.default

    def write(self, value: Iterable[str]) -> str:
        return ",".join(value)

    def widget(self, t: Text, value: Any, **common: Any) -> None:
        names = {option: t(f"{self.words}.{option}") for option in self.options}
        st.pills(
            options=self.options, format_func=names.__getitem__, selection_mode="multi", **common
        )

    def chosen(self, state: Any, before: Any) -> Any:
        return state or before


UNUSED: dict[str, Any] = {"place": "none", "fixed": True}  # what `adapt` returns to drop a control


@dataclass(frozen=True)
class Settings:
    """Everything that determines a page. Each control's value is an attribute: `settings.k`."""

    page: str
    lang: str
    values: tuple[tuple[str, Any], ...] = ()
    upload: ec.Dataset | None = None  # the visitor's own data, only while it is the chosen data
    controls: tuple[Control, ...] = field(default=(), compare=False)  # as adapted to the values

    def __getattr__(self, name: str) -> Any:
        for key, value in vars(self).get("values", ()):
            if key == name:
                return value
        raise AttributeError(name)

    @property
    def t(self) -> Text:
        return Text(self.lang)

    def link(self) -> dict[str, str]:
        """Every setting spelled out, so that the link outlives a change of defaults."""
        written = {c.name: c.write(getattr(self, c.name)) for c in self.controls if not c.fixed}
        return {"lang": self.lang} | written

    def only(self, *names: str) -> Settings:
        """Just these values and no language, so that more visitors share a cached result."""
        kept = tuple((name, value) for name, value in self.values if name in names)
        return Settings(self.page, "en", kept, self.upload)


OWN_DATA = "own"


def resolve(
    page: str,
    controls: Iterable[Control],
    link: Mapping[str, Any],
    lang: str = "en",
    upload: ec.Dataset | None = None,
) -> Settings:
    """Read a link. A value out of range is clamped, and an unknown one becomes the default."""
    settings = Settings(page, lang, upload=upload)
    for control in controls:
        if control.adapt:
            control = replace(control, adapt=None, **control.adapt(settings))
        written = control.write(control.default)
        value = control.parse(written if control.fixed else str(link.get(control.name, written)))
        if isinstance(control, Slider):
            value = control.parse(str(value))  # an adapted range may exclude the default
        values, adapted = (*settings.values, (control.name, value)), (*settings.controls, control)
        settings = replace(settings, values=values, controls=adapted)
    return settings if ("data", OWN_DATA) in settings.values else replace(settings, upload=None)
