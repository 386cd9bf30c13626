"""The charts of a comparison, for the page and the report."""

from textwrap import fill
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.own_data import BASELINE, Difference
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Axis, Chart, Trace
from pages.kit.scores import ScoreFormat
from pages.kit.text import Text
from pages.your_data import words
from pages.your_data.fitting import MOST_RESIDUALS, Scoreboard

MOST_SPLITS_DRAWN = 200
NAME_WIDTH = 14


class ChartRow(NamedTuple):
    """One model's line in a chart."""

    value: float
    text: str
    interval: ec.Interval | None = None
    per_split: Array = np.empty(0)


def score_charts(board: Scoreboard, t: Text) -> list[Chart]:
    """The estimates, and the gaps to the best model if the splits can judge them."""
    score, lines = ScoreFormat(t, board.metric), board.standings.items()
    scores = {
        one: ChartRow(s.estimate, score(s.estimate), s.interval, s.scores) for one, s in lines
    }
    x = score.axis(*_numbers(scores))
    charts = [_rows_chart(t("your_data.result.chart"), scores, x, "test", t)]
    if gaps := {one: _gap_row(s.against_best, score) for one, s in lines if s.against_best}:
        best = next(iter(scores))
        gaps = {best: ChartRow(0, "")} | gaps
        key = "your_data.result.gap_axis_points" if score.is_share else "your_data.result.gap_axis"
        title = t(key, metric=t(f"controls.metric.{board.metric}"), model=words.model(best, t))
        x = figures.axis(title, figures.span(*_numbers(gaps)))
        zero = figures.line([0, 0], [-0.6, len(gaps) - 1], "idle/0.7", width=1.5, hoverinfo="skip")
        charts.append(_rows_chart(t("your_data.result.paired"), gaps, x, "accent", t, zero))
    return charts


def residual_chart(board: Scoreboard, learner: ec.Learner, t: Text) -> Chart:
    table = board.mistakes[learner]
    x, y = (
        figures.axis(t(f"your_data.result.{name}"), figures.span(table[name], centre))
        for name, centre in (("predicted", None), ("residual", 0))
    )
    traces = [
        figures.line(x["range"], [0, 0], "ink", "dash", 1.25, hoverinfo="skip"),
        figures.dots(table["predicted"], table["residual"], "test/0.5", 7),
    ]
    key = "residuals_sample" if len(table) == MOST_RESIDUALS else "residuals"
    title = t(f"your_data.result.{key}", count=len(table))
    return figures.chart(title, traces, x | {"nticks": _most_ticks(x) + 1}, y, height=22)


def _rows_chart(
    title: str, rows: dict[ec.Learner, ChartRow], x: Axis, tone: str, t: Text, *behind: Trace
) -> Chart:
    traces = list(behind)
    for y, (learner, row) in enumerate(reversed(rows.items())):
        colour, splits = "idle" if learner == BASELINE else tone, row.per_split[:MOST_SPLITS_DRAWN]
        if len(splits) > 1:
            below = y - np.linspace(0.16, 0.36, len(splits))
            traces.append(figures.dots(splits, below, f"{colour}/0.4", 6, hoverinfo="x"))
        if row.interval:
            traces.append(figures.line(row.interval, [y, y], colour, width=4, hoverinfo="x"))
        label = figures.named([row.text], _label_place(row.value, *x["range"]))
        traces.append(figures.dots([row.value], [y], colour, 14, "diamond", hoverinfo="x", **label))
    names = [fill(words.model(learner, t), NAME_WIDTH) for learner in reversed(rows)]
    y_axis = figures.axis(names=names, showgrid=False, ticklabelstandoff=6)
    x = x | {"nticks": _most_ticks(x), "showgrid": True}
    return figures.chart(title, traces, x, y_axis, height=4.5 + 4.2 * len(rows))


def _label_place(value: float, low: float, high: float) -> str:
    """A label near an end of the axis runs inwards, or a phone would clip it."""
    across = (value - low) / (high - low)
    return "top right" if across < 0.3 else "top left" if across > 0.7 else "top center"


def _gap_row(gap: Difference, score: ScoreFormat) -> ChartRow:
    """In the units of its label."""
    scale, text = score.scale, score.number(gap.mean, "+")
    interval = ec.Interval(*(scale * end for end in gap.interval))
    return ChartRow(scale * gap.mean, text, interval, scale * gap.gaps)


def _numbers(rows: dict[ec.Learner, ChartRow]) -> list[ArrayLike | None]:
    return [value for row in rows.values() for value in (row.value, row.interval, row.per_split)]


def _most_ticks(axis: Axis) -> int:
    """Prices in the billions need room."""
    return 6 if np.abs(axis["range"]).max() < 1e5 else 3
