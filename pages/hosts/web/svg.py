"""Lay out a chart of dots and lines for SVG, which needs no script and prints well."""

from dataclasses import dataclass
from math import ceil, floor, log10

import numpy as np
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from pages.kit.pictures.figures import Axis, Chart, Trace
from pages.kit.text import Text

EM, LETTER = 14, 6.6


@dataclass(frozen=True)
class Scale:
    axis: Axis
    start: float
    end: float

    def __call__(self, values: ArrayLike) -> Array:
        low, high = self.axis["range"]
        shares = (np.asarray(values, float) - low) / (high - low)
        return (self.start + shares * (self.end - self.start)).round(1)


@dataclass(frozen=True)
class Drawing:
    size: tuple[float, float]
    x: Scale
    y: Scale
    x_ticks: dict[float, str]
    y_ticks: dict[float, str]
    traces: list[tuple[Trace, list[list[float]]]]


def drawing(chart: Chart, width: float, t: Text) -> Drawing:
    x_axis, y_axis, height = chart.layout["xaxis"], chart.layout["yaxis"], chart.height * EM
    x_ticks, y_ticks = _ticks(x_axis, t), _ticks(y_axis, t)
    widest = max(len(line) for text in y_ticks.values() for line in text.split("\n"))
    x = Scale(x_axis, 2 * EM + LETTER * widest, (width - 1) * EM)
    y = Scale(y_axis, height - 3 * EM, EM)
    traces = [(trace, _points(trace, x, y)) for trace in chart.data]
    return Drawing((width * EM, height), x, y, x_ticks, y_ticks, traces)


def _points(trace: Trace, x: Scale, y: Scale) -> list[list[float]]:
    points = np.column_stack([x(trace["x"]), y(trace["y"])])
    return points[np.isfinite(points).all(axis=1)].tolist()


def _ticks(axis: Axis, t: Text) -> dict[float, str]:
    if "ticktext" in axis:
        return dict(zip(axis["tickvals"], axis["ticktext"], strict=True))
    low, high = axis["range"]
    least = (high - low) / axis["nticks"]
    power = 10 ** floor(log10(least))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= least)
    values = [step * i for i in range(ceil(low / step), floor(high / step) + 1)]
    if "%" in axis["tickformat"]:
        return {value: t.format_field(100 * value, ".6g") + "%" for value in values}
    return {value: t.format_field(value, ",.14g") for value in values}
