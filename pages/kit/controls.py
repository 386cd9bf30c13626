"""The kinds of control. One is declared once; its widget and its place in a link follow."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pages.kit.text import Text

if TYPE_CHECKING:
    from pages.kit.settings import Settings

Value = int | bool | str | tuple[Any, ...]
Changes = dict[str, str]  # to a link; an empty text takes the name out
# Beside the stage; in the sidebar; folded in the sidebar; or in the link alone.
Place = Literal["own", "main", "more", "none"]


@dataclass(frozen=True)
class Control:
    """`name` is its name in a link. Its words are `label` and `help` under the key `words`.

    `adapt` is given the control and the settings declared before it. It returns the control with
    the range or default that suits them, or None if it does not apply.
    """

    widget: ClassVar[str]

    name: str
    default: Value
    _: KW_ONLY
    text: str = ""  # catalogue key, if not controls.<name>
    place: Place = "own"
    adapt: Callable[[Self, Settings], Self | None] | None = None
    fixed: bool = False  # keeps its default, whatever the link says
    resets: tuple[str, ...] = ()  # controls that return to their default when this one changes
    personal: bool = False  # one visitor's progress, which a shared link leaves out
    shared_as: str = ""  # what a shared link says in place of a personal value

    @property
    def words(self) -> str:
        return self.text or f"controls.{self.name}"

    def adapted(self, settings: Settings) -> Self:
        """One that does not apply keeps its default, and is neither shown nor shared."""
        control = self.adapt(self, settings) if self.adapt else self
        return replace(control or replace(self, fixed=True, place="none"), adapt=None)

    def parse(self, written: str) -> Any:
        """The value that a link's text stands for. Never raises."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def shown(self, t: Text, value: Any) -> str:
        return self.write(value)

    def changes(self, settings: Settings, value: Any) -> Changes:
        """What happens to the link when the visitor chooses `value`."""
        reset = (name for name in self.resets if name not in settings.view.restricted)
        return dict.fromkeys(reset, "") | {self.name: self.write(value)}


@dataclass(frozen=True)
class Slider(Control):
    """A whole number from `low` to `high`. With `stops` it moves in uneven strides."""

    widget = "slider"

    default: int
    low: int
    high: int
    stops: tuple[int, ...] = ()
    unit: str = ""

    def parse(self, written: str) -> int:
        try:
            return round(min(max(float(written), self.low), self.high))
        except ValueError:
            return min(max(self.default, self.low), self.high)

    def positions(self, value: int) -> list[int]:
        """Where it can rest. A link may name a value between two stops."""
        stops = self.stops or range(self.low, self.high)
        return sorted({self.low, self.high, value, *(s for s in stops if self.low < s < self.high)})

    def shown(self, t: Text, value: int) -> str:
        return t.format_field(value, "") + self.unit


class Number(Slider):
    """A whole number to type."""

    widget = "number"


class Counter(Slider):
    """A button that counts its clicks, up to `high`."""

    widget = "counter"


@dataclass(frozen=True)
class Switch(Control):
    widget = "switch"

    def parse(self, written: str) -> Value:
        spellings = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}
        return spellings.get(written.lower(), self.default)

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Choice(Control):
    """One of `options`. Their words are under `<words>.<option>`, unless `names` gives them."""

    widget = "choice"

    options: tuple[str, ...]
    names: tuple[str, ...] = ()

    def parse(self, written: str) -> Value:
        return written.lower() if written.lower() in self.options else self.default

    def shown(self, t: Text, value: str) -> str:
        return self.names[self.options.index(value)] if self.names else t(f"{self.words}.{value}")


class Several(Choice):
    """A tuple of one or more of `options`."""

    widget = "several"

    def parse(self, written: str) -> Value:
        return tuple(o for o in self.options if o in written.lower().split(",")) or self.default

    def write(self, value: Iterable[str]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Typed(Control):
    """Any text of up to `longest` characters. Its words include a `placeholder`."""

    widget = "typed"

    longest: int = 80

    def parse(self, written: str) -> str:
        return written[: self.longest]
