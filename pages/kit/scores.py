"""The one way to write a score, a gap between two, and an axis for them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import evalcore as ec
from evalcore.scoring.leaders import as_printed
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Axis
from pages.kit.text import Text

Score = float | np.floating


@dataclass(frozen=True)
class ScoreFormat:
    """Call it to write a score: a percentage with one decimal, or about three digits.

    `decimals` fixes the precision of a score that is no percentage.
    """

    t: Text
    metric: str = "accuracy"
    decimals: int | None = None

    @property
    def is_share(self) -> bool:
        return ec.METRICS[self.metric].is_share

    @property
    def scale(self) -> int:
        """From a difference of scores to the reader's units: points, or the target's own."""
        return 100 if self.is_share else 1

    @property
    def name(self) -> str:
        """The metric's name inside a sentence."""
        return self.t(f"metric_names.{self.metric}")

    def __call__(self, score: Score | None) -> str:
        if score is None or np.isnan(score):
            return self.t("method.undefined")
        return self.t.percent(score) if self.is_share else self.number(score)

    def gap(self, one: Score, other: Score) -> float:
        """`one - other` as the two are printed, so that a student's subtraction agrees."""
        return round(self.as_shown(one) - self.as_shown(other), 12) + 0.0

    def as_shown(self, score: Score) -> float:
        """The score that the reader sees."""
        if self.is_share or self.decimals is None:
            return as_printed(float(score), self.is_share)
        return round(float(score), self.decimals)

    def number(self, difference: Score, sign: str = "") -> str:
        """A difference in the reader's units, bare. `sign="+"` always writes its sign."""
        decimals = 1 if self.is_share else self.decimals
        if decimals is None:
            return self.t.number(difference, sign)
        return self.t.format_field(self.scale * difference, f"{sign}z,.{decimals}f")

    def amount(self, difference: Score, sign: str = "") -> str:
        """A difference with its unit, if it has one: "2.5 points"."""
        number = self.number(difference, sign)
        return self.t("method.points", points=number) if self.is_share else number

    def axis(self, *scores: ArrayLike | None, title: str | None = None) -> Axis:
        """An axis that holds all these scores."""
        bounds = ec.METRICS[self.metric].bounds
        limits = figures.span(*scores, bounds=bounds)
        if self.is_share and limits == figures.span(0, bounds=bounds):
            limits = figures.span(*bounds, bounds=bounds)  # all zero: show how low that is
        title = self.t(f"metric_axes.{self.metric}") if title is None else title
        return figures.axis(title, limits, percent=self.is_share)
