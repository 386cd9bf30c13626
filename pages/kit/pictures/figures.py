"""Charts as plain Plotly JSON, which skips the cost of validating a `go.Figure` on every rerun.

Colours are tone names, as in stories. All text is shown as typed; "\\n" breaks a line.
Extra keyword arguments go to Plotly unchanged.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# Pieces of Plotly's own schema, as https://plotly.com/javascript/reference/ describes them.
Trace = dict[str, Any]
Axis = dict[str, Any]
Options = dict[str, Any]
Tones = str | Sequence[str] | np.ndarray  # one for all, or one each


@dataclass(frozen=True)
class Level:
    """A direct label at the right of a chart, with a line across it unless `dash` is None."""

    y: float
    text: str
    tone: str = "ink"
    dash: str | None = "dash"


@dataclass(frozen=True)
class Panel:
    """A titled picture beside the stage."""

    title: str


@dataclass(frozen=True)
class Chart(Panel):
    data: Sequence[Trace]
    layout: Options
    labels: Sequence[Level]  # at their heights on the axis, which may be logarithms
    gutter: int
    height: float
    kind: str = "chart"

    def with_traces(self, *more: Trace) -> "Chart":
        return replace(self, data=[*self.data, *more])


def chart(
    title: str,
    traces: Sequence[Trace],
    x: Axis,
    y: Axis,
    levels: Sequence[Level] = (),
    *,
    gutter: int | None = None,
    height: float = 19,
    shapes: Sequence[Options] = (),
    **layout: object,
) -> Chart:
    """`levels` need a `y` with a range. `gutter` is the room for their labels, in characters: set
    it where labels come and go, so that the axes hold still. `height` (in ems) is for galleries.
    """
    lines = [
        {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": level.y, "y1": level.y}
        | {"line": {"color": level.tone, "dash": level.dash, "width": 1.75}}
        for level in levels
        if level.dash
    ]
    height_of = np.log10 if y["type"] == "log" else float
    layout |= {"xaxis": {"showgrid": False} | x, "yaxis": y}
    labels = [replace(level, y=height_of(level.y)) for level in levels]
    gutter = max((len(level.text) for level in levels), default=0) if gutter is None else gutter
    return Chart(title, traces, layout | {"shapes": [*lines, *shapes]}, labels, gutter, height)


def axis(
    title: str = "",
    limits: Sequence[float] | None = None,
    *,
    percent: bool = False,
    log: bool = False,
    names: Sequence[str] | None = None,
    **more: object,
) -> Axis:
    """`names` label the positions 0, 1, 2…"""
    made: Axis = {
        "title": {"text": title, "standoff": 6, "font": {"size": 13}},
        "type": "log" if log else "linear",
    }
    made |= {"zeroline": False, "nticks": 6, "automargin": True}
    made["tickformat"] = ".3~%" if percent else ",~r"
    made["hoverformat"] = ".1%" if percent else ",.4~r"
    if names is not None:
        made |= {"tickvals": list(range(len(names))), "ticktext": list(names), "tickangle": 0}
        limits = limits or (-0.6, len(names) - 0.4)
    if "tickvals" in more:
        made["hoverformat"] = made["tickformat"]  # Plotly writes listed ticks in this format
    if limits is not None:
        made["range"] = (np.log10(limits) if log else np.array(limits, float)).tolist()
    return made | more


def count_axis(title: str, last: int, first: int = 1) -> Axis:
    """For whole numbers from `first` to `last`."""
    pad = max(0.5, (last - first) / 40)
    return axis(title, (first - pad, last + pad)) | ({"dtick": 1} if last - first < 12 else {})


def span(
    *values: ArrayLike | None, bounds: tuple[float, float] = (-np.inf, np.inf)
) -> tuple[float, float]:
    """Axis limits that hold all the numbers and arrays given, with a margin. None is skipped."""
    known = np.concatenate([np.ravel(v) for v in values if v is not None]).astype(float)
    known = known[np.isfinite(known)]
    low, high = (known.min(), known.max()) if len(known) else (0.0, 1.0)
    pad = max(0.1 * (high - low), 0.04 * max(abs(low), abs(high))) or 0.1
    low, high = max(low - pad, bounds[0]), min(high + pad, bounds[1])
    return low - 0.05 * (high - low), high + 0.05 * (high - low)


def dots(
    x: ArrayLike,
    y: ArrayLike,
    tone: Tones,
    size: float = 10,
    symbol: Tones = "circle",
    **more: object,
) -> Trace:
    marker = {"color": tone, "size": size, "symbol": symbol}
    return _trace("scatter", x, y, mode="markers", marker=marker, cliponaxis=False) | more


def line(
    x: ArrayLike, y: ArrayLike, tone: str, dash: str = "solid", width: float = 2.25, **more: object
) -> Trace:
    style = {"color": tone, "dash": dash, "width": width}
    return _trace("scatter", x, y, mode="lines", line=style) | more


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, tone: str) -> Trace:
    outline = line(np.r_[x, np.flip(x)], np.r_[low, np.flip(high)], tone, width=0)
    return outline | {"fill": "toself", "fillcolor": f"{tone}/0.16", "hoverinfo": "skip"}


def bars(
    x: ArrayLike, y: ArrayLike, tone: Tones, texts: Sequence[str] | None = None, **more: object
) -> Trace:
    made = _trace("bar", x, y, marker={"color": tone, "cornerradius": 3}, cliponaxis=False)
    if texts is not None:
        made |= {"text": list(texts), "textposition": "outside", "textfont": {"color": "ink"}}
    return made | more


def dashes(x: ArrayLike, y: ArrayLike, **more: object) -> Trace:
    """A short dashed line over each bar, for the value that was expected."""
    across, up = np.add.outer(x, [-0.45, 0.45, 0]), np.multiply.outer(y, [1, 1, np.nan])
    return line(across.ravel(), up.ravel(), "ink", "dot", 2) | more


def named(texts: Iterable[str], position: str = "top center") -> Options:
    """Options that write a text beside each of some `dots`."""
    font = {"color": "ink"}
    return {"mode": "markers+text", "text": list(texts), "textposition": position, "textfont": font}


def whiskers(middle: ArrayLike, low: ArrayLike, high: ArrayLike, tone: str) -> Options:
    """A value for `error_y=` or `error_x=`."""
    above, below = np.atleast_1d(np.subtract(high, middle), np.subtract(middle, low))
    return {"array": above, "arrayminus": below, "color": tone, "thickness": 1.75, "width": 5}


def key(text: str, tone: str, symbol: str = "square") -> Trace:
    """An entry for the legend of a chart made with `showlegend=True`."""
    return dots([np.nan], [np.nan], tone, symbol=symbol, name=text, showlegend=True)


def _trace(kind: str, x: ArrayLike, y: ArrayLike, **more: object) -> Trace:
    values = {"x": _short(x), "y": _short(y)}
    return {"type": kind, "hoverinfo": "y", "showlegend": False} | values | more


def _short(values: ArrayLike) -> np.ndarray:
    """Single precision is finer than a pixel, and halves the JSON."""
    array = np.asarray(values)
    return array.astype(np.float32) if array.dtype.kind == "f" else array
