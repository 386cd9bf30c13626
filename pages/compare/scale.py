"""Misses in the reader's units, and an axis for them that is centred on the truth."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.pictures.story import Label, Line

TOP, BOTTOM = 0.13, 0.895  # of the plots, as shares of the stage's height
TITLE, SIDES = 0.028, 0.092  # the heights of the titles, and of what left and right mean


class Units:
    """Accuracy is missed by percentage points, and MAE by units of the target."""

    def __init__(self, s: Settings) -> None:
        self.t, self.task = s.t, choices.task_of(s)
        self.factor, self.decimals = (100, 1) if self.task == "classification" else (1, 3)

    def word(self, key: str, **values: Any) -> str:
        return self.t(f"compare.{self.task}.{key}", **values)

    def number(self, value: float, sign: str = "") -> str:
        return self.t.format_field(value * self.factor, f"{sign}z,.{self.decimals}f")

    def amount(self, value: float, sign: str = "") -> str:
        return self.word("amount", number=self.number(value, sign))

    def score(self, value: float) -> str:
        return self.t.percent(value) if self.factor == 100 else self.number(value)

    def give_or_take(self, value: float, error: float, sign: str = "") -> str:
        """With two standard errors, on one line."""
        return f"{self.number(value, sign)}\u00a0±\u00a0{self.number(2 * error)}"


@dataclass(frozen=True)
class Plot:
    """A strip of the stage whose edges are misses of ±`reach`."""

    units: Units
    reach: float
    left: float
    width: float

    def across(self, misses: Any) -> Any:
        """As a share of the strip. What lies beyond the axis sits on its edge."""
        return 0.5 + 0.485 * np.clip(np.divide(misses, self.reach), -1, 1)

    def x(self, miss: float) -> float:
        return round(float(self.left + self.width * self.across(miss)), 4)

    def guides(self) -> list[Label | Line]:
        """The line of the truth, the meaning of each side, and the ticks."""
        middle, units = self.x(0), self.units
        side: dict[str, Any] = {"tone": "muted", "scale": 0.9, "width": self.width / 2 - 0.035}
        guides: list[Label | Line] = [
            Line([(middle, TOP - 0.012), (middle, BOTTOM)], tone="ink", dashed=True, width=1.5),
            Label(f"← {units.word('below')}", (middle - 0.035, SIDES), align="right", **side),
            Label(f"{units.word('above')} →", (middle + 0.035, SIDES), **side),
        ]
        for tick in self._ticks():
            text = units.t.format_field(round(tick * units.factor, 6), "+,g" if tick else "g")
            at = (self.x(tick), BOTTOM + 0.028)
            guides.append(Label(text, at, align="center", tone="muted", scale=0.9))
        return guides

    def _ticks(self) -> list[float]:
        room, most = 0.9 * self.reach, 4 if self.width > 0.5 else 1
        finest = room / max(most, 2.5)
        steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(finest))
        step = float(steps[steps >= finest][0])
        count = min(int(room / step), most)
        return [i * step for i in range(-count, count + 1)]


def headings(title: str, axis: str, middle: float, title_room: float = 1) -> list[Label]:
    """The stage's title, and the name of its axis."""
    room = 2 * min(middle, 1 - middle)
    return [
        Label(title, (0, TITLE), bold=True, scale=1.05, width=title_room),
        Label(axis, (middle, 0.975), align="center", tone="muted", scale=0.9, width=room),
    ]
