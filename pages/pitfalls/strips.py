"""A stage for leaks from preparing: examples along one axis, and a frame round those looked at."""

from dataclasses import replace

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.pitfalls.outcomes import Experiment
from pages.kit.pictures.stage_axis import StageAxis
from pages.kit.pictures.story import Bin, Guide, Label, Line
from pages.pitfalls.teller import LEAK, TONES, Teller

UPPER, LOWER, BOTH = (0.02, 0.085, 0.96, 0.48), (0.02, 0.61, 0.96, 0.3), (0.02, 0.085, 0.96, 0.825)
GOLDEN = (5**0.5 - 1) / 2


class Strips:
    """`reach` is the value at the right end of the axis; 0 is in the middle."""

    def __init__(self, teller: Teller[Experiment], reach: float) -> None:
        self.teller, self.axis = teller, StageAxis(-reach, reach, 0.02, 0.98)

    def frame(self, leaky: bool) -> Bin:
        """It holds both strips if the preparing saw the test set, else only the upper one."""
        box, tone = (0, 0, 1, 0.935 if leaky else 0.59), LEAK if leaky else TONES["right"]
        return Bin("frame", box, title=self.teller.say("frame"), tone=tone, look="card")

    def everyone(self, values: Array) -> Bin:
        return self._along(replace(self.teller.draw.all_examples(), box=BOTH), values)

    def split(self, values: Array, train: Array, test: Array, leaky: bool) -> list[Bin]:
        tones = LEAK if leaky and self.teller.leaks else None
        return [
            self.frame(leaky),
            self._along(self.teller.bin("train", UPPER, train), values[train]),
            self._along(self.teller.bin("test", LOWER, test, tones), values[test]),
        ]

    def with_fresh(self, values: Array, fresh_values: Array) -> list[Bin]:
        return [
            self.frame(leaky=False),
            self._along(self.teller.bin("train", UPPER, np.arange(len(values))), values),
            replace(self._along(self.teller.fresh_bin(LOWER), fresh_values), columns=32),
        ]

    def guides(self, *bins: str) -> list[Guide]:
        """A line down the middle of these bins, and the meaning of each side."""
        left, right = self.teller.s.t.items(f"pitfalls.{self.teller.s.part}.sides")
        return [
            *(Line([(0.5, 0), (0.5, 1)], within=name, dashed=True) for name in bins),
            Label(left, (0.48, 0.972), align="right", tone="muted", width=0.47),
            Label(right, (0.52, 0.972), tone="muted", width=0.47),
        ]

    def _along(self, bin: Bin, values: Array) -> Bin:
        """Neighbours along the axis get heights far apart, so that few marks overlap."""
        x = self.axis.across(values)
        y = 0.08 + 0.84 * ((x.argsort().argsort() * GOLDEN + 0.3) % 1)
        return replace(bin, at=np.column_stack([x, y]).round(3), columns=22 + self.teller.n // 7)
