"""Misses: their words, their numbers, and their axes on the stage and in charts."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.compare.summary import starred, summarise
from pages.kit import choices
from pages.kit.blocks import Marked
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Axis, Trace
from pages.kit.pictures.stage_axis import StageAxis
from pages.kit.pictures.story import Guide, Label
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings

TOP, BOTTOM = 0.13, 0.895  # of the plots, as shares of the stage's height
TITLE, SIDES = 0.028, 0.092  # the heights of the titles, and of what left and right mean
MARGIN = 0.015  # of a plot's width
SIGNS = {"bias": "+", "spread": "", "rms": ""}
TONES = {  # by each method's family
    "training": "idle",
    **dict.fromkeys(("holdout", "stratified", "repeated_holdout"), "test"),
    **dict.fromkeys(("5_fold", "10_fold", "leave_one_out"), "train"),
    **dict.fromkeys(("out_of_bag", ".632", ".632+"), "accent"),
}

LaneName = str | int  # a method, a k or a test size


def score_format(s: Settings) -> ScoreFormat:
    """Accuracy is missed by percentage points, and MAE by units of the target."""
    return ScoreFormat(s.t, ec.metrics_for(choices.task_of(s))[0], decimals=3)


def task_word(s: Settings, key: str) -> str:
    return s.say(f"{choices.task_of(s)}.{key}")


def measure_cell(s: Settings, row: pd.Series, measure: str = "rms") -> str | Marked:
    """With two standard errors. A typical miss that is tied for best has a star."""
    number = score_format(s).number
    text = f"{number(row[measure], SIGNS[measure])}\u00a0±\u00a0{number(2 * row[f'{measure}_se'])}"
    is_starred = measure == "rms" and row.tied_for_best
    return Marked(f"★\u00a0{text}", "good", 0.15) if is_starred else text


def with_margins(summary: pd.DataFrame, measure: str) -> tuple[Array, Array]:
    """A measure's values, and two standard errors of each."""
    return summary[measure].to_numpy(), 2 * summary[f"{measure}_se"].to_numpy()


def miss_axis(s: Settings, low: float, high: float) -> Axis:
    limits = [score_format(s).scale * end for end in (low, high)]
    return figures.axis(task_word(s, "unit"), limits, zeroline=True, zerolinecolor="idle")


def measure_curve(
    s: Settings, x: ArrayLike, summary: pd.DataFrame, measure: str, tone: str, *look: str
) -> Trace:
    values, margins = score_format(s).scale * np.array(with_margins(summary, measure))
    whiskers = figures.whiskers(values, values - margins, values + margins, f"{tone}/0.5")
    return plots.curve(x, values, tone, *look) | {"error_y": whiskers | {"width": 3}}


class Piles:
    """The rows of an experiment, lane by lane. `of` is the column that names the lanes."""

    def __init__(self, rows: pd.DataFrame, of: str = "method") -> None:
        self.rows, self.of, self.count = rows, of, rows.dataset.nunique()
        lanes, misses = rows[of].to_numpy(), rows.miss.to_numpy()
        self.misses = {name: misses[lanes == name] for name in pd.unique(lanes)}

    def first(self, count: int) -> "Piles":
        return self if count >= self.count else Piles(self.rows[self.rows.dataset < count], self.of)

    @cached_property
    def summary(self) -> pd.DataFrame:
        return summarise(self.rows, self.of).set_index(self.of).assign(tied_for_best=starred)

    @property
    def reach(self) -> float:
        """An axis of this half-width holds nearly all misses like these, bar a few wild ones."""
        widest = (self.summary.bias.abs() + 2.6 * self.summary.spread).max()
        return max(min(widest, 6 * self.rows.miss.abs().quantile(0.8)), 0.01)

    @cached_property
    def ranking(self) -> list[LaneName]:
        return self.summary.rms.sort_values(kind="stable").index.tolist()

    @cached_property
    def tied(self) -> list[LaneName]:
        return [name for name in self.ranking if self.summary.tied_for_best[name]]


@dataclass(frozen=True)
class MissPlot:
    """A strip of the stage whose edges are misses of ±`reach`."""

    reach: float
    left: float = 0
    width: float = 1

    @property
    def inside(self) -> StageAxis:
        """In shares of the strip."""
        return StageAxis(-self.reach, self.reach, MARGIN, 1 - MARGIN)

    def guides(self, s: Settings) -> list[Guide]:
        """The line of the truth, the meaning of each side, and the ticks."""
        margin, scale = MARGIN * self.width, score_format(s).scale
        axis = replace(self.inside, left=self.left + margin, right=self.left + self.width - margin)
        side = partial(Label, tone="muted", scale=0.9, width=self.width / 2 - 0.035)

        def write(tick: float) -> str:
            return s.t.format_field(round(tick * scale, 6), "+,g" if tick else "g")

        return [
            axis.marker(0, TOP - 0.012, BOTTOM),
            side(f"← {task_word(s, 'below')}", (axis.x(0) - 0.035, SIDES), align="right"),
            side(f"{task_word(s, 'above')} →", (axis.x(0) + 0.035, SIDES)),
            *axis.ticks(self._ticks(), BOTTOM + 0.028, write),
        ]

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
