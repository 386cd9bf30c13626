"""The one horizontal axis for marks that stand on the stage at their values."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from pages.kit.pictures.story import Label, Line


@dataclass(frozen=True)
class StageAxis:
    """Values from `low` to `high` run from `left` to `right`.

    Those are fractions of the stage, or of the bin named by `within`.
    """

    low: float
    high: float
    left: float = 0.05
    right: float = 0.95
    within: str | None = None

    def across(self, values: ArrayLike) -> Array:
        """What lies beyond the axis sits on its end."""
        shares = np.clip((np.asarray(values) - self.low) / (self.high - self.low), 0, 1)
        return self.left + (self.right - self.left) * shares

    def x(self, value: float) -> float:
        return round(float(self.across(value)), 4)

    def ticks(
        self, values: Iterable[float], y: float, write: Callable[[float], str]
    ) -> list[Label]:
        return [self.note(write(value), self.x(value), y) for value in values]

    def note(self, text: str, x: float, y: float) -> Label:
        """Small centred text, such as the axis's title."""
        return Label(text, (x, y), within=self.within, align="center", tone="muted", scale=0.9)

    def marker(self, value: float, top: float, bottom: float, tone: str = "ink") -> Line:
        """A dashed line through a value, such as the truth."""
        ends = [(self.x(value), top), (self.x(value), bottom)]
        return Line(ends, within=self.within, tone=tone, dashed=True, width=1.5)
