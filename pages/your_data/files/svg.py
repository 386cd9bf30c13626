"""Draw a chart of dots and lines from `figures` as SVG, which needs no script and prints well."""

import re
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

import numpy as np
from markupsafe import Markup

from pages.kit.player import assets
from pages.kit.player.figures import Json
from pages.kit.text import Text
from pages.your_data.tables import TEMPLATES

LIGHT_TONES = dict(re.findall(r'(\w+): \["(#\w+)"', assets.read("theme.js")))
WIDTH, EM, LETTER = 480, 14, 6.6


@dataclass(frozen=True)
class Scale:
    axis: Json
    start: float
    end: float

    def __call__(self, values: Any) -> Any:
        low, high = self.axis["range"]
        shares = (np.asarray(values, float) - low) / (high - low)
        return (self.start + shares * (self.end - self.start)).round(1)


def figure(chart: Json, t: Text) -> Markup:
    x_axis, y_axis, height = (
        chart["layout"]["xaxis"],
        chart["layout"]["yaxis"],
        chart["height"] * EM,
    )
    x_ticks, y_ticks = _ticks(x_axis, t), _ticks(y_axis, t)
    widest = max(len(line) for text in y_ticks.values() for line in text.split("\n"))
    x = Scale(x_axis, 2 * EM + LETTER * widest, WIDTH - EM)
    y = Scale(y_axis, height - 3 * EM, EM)
    return Markup(
        TEMPLATES.get_template("chart.html").render(
            chart=chart,
            size=(WIDTH, height),
            x=x,
            y=y,
            x_ticks=x_ticks,
            y_ticks=y_ticks,
            traces=[(trace, _points(trace, x, y)) for trace in chart["data"]],
            colour=_colour,
        )
    )


def _points(trace: Json, x: Scale, y: Scale) -> list[list[float]]:
    points = np.column_stack([x(trace["x"]), y(trace["y"])])
    return points[np.isfinite(points).all(axis=1)].tolist()


def _colour(name: str) -> str:
    tone, _, opacity = name.partition("/")
    return f"{LIGHT_TONES[tone]}{round(255 * float(opacity or 1)):02x}"


def _ticks(axis: Json, t: Text) -> dict[float, str]:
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
