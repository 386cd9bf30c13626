"""Pieces of chart for curves over sizes, and for several learners side by side."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Axis, Chart, Level, Trace
from pages.kit.pictures.story import Key
from pages.kit.text import Text

# Each learner keeps a colour and a symbol of its own.
LOOKS = {
    "knn": ("train", "circle"),
    "naive_bayes": ("fold3", "triangle-down"),
    "logistic": ("validation", "square"),
    "tree": ("good", "triangle-up"),
    "forest": ("test", "star"),
    "svm": ("accent", "diamond"),
    "baseline": ("idle", "x"),
}
GLYPHS = {
    "circle": "●",
    "triangle-down": "▼",
    "square": "■",
    "triangle-up": "▲",
    "star": "★",
    "diamond": "◆",
    "x": "×",
}


def name_of(t: Text, learner: str) -> str:
    """A learner's name, short enough for a label."""
    return t(f"short_names.{learner}")


def names_of(t: Text, learners: Sequence[str]) -> str:
    return t.and_list([name_of(t, learner) for learner in learners])


def tone_of(learner: str) -> str:
    return LOOKS[learner][0]


def end_label(t: Text, learner: str, y: float, more: str = "") -> Level:
    """Names a learner's curve, with its symbol."""
    tone, symbol = LOOKS[learner]
    return Level(y, f"{GLYPHS[symbol]} {name_of(t, learner)} {more}", tone, None)


def curve(
    x: ArrayLike, y: ArrayLike, tone: str, symbol: str = "circle", dash: str = "solid"
) -> Trace:
    marker = {"color": tone, "size": 8, "symbol": symbol}
    return figures.line(x, y, tone, dash, mode="lines+markers", marker=marker, cliponaxis=False)


def learner_curves(
    t: Text,
    title: str,
    at: ArrayLike,
    values: Mapping[str, Array],
    x: Axis,
    y: Axis,
    height: float = 19,
) -> Chart:
    """A curve for each learner, named at its end. The values may stop short of `at`."""
    traces = [curve(np.asarray(at)[: len(v)], v, *LOOKS[learner]) for learner, v in values.items()]
    labels = [end_label(t, learner, v[-1]) for learner, v in values.items()]
    return figures.chart(title, traces, x, y, labels, height=height)


def log_axis(
    title: str, stops: Sequence[float] | Array, *reaching: float, suffix: str = ""
) -> Axis:
    """A logarithmic axis from the first of `stops` to the last, with ticks at them."""
    ends = np.array([min(*stops, *reaching), max(*stops, *reaching)])
    limits = ends * ((ends[1] / ends[0]) ** 0.05) ** np.array([-1, 1])
    ticks = list(stops if len(stops) < 7 else stops[::-2])
    limits = limits if stops[0] < stops[-1] else limits[::-1]
    return figures.axis(
        title, limits.tolist(), log=True, tickvals=ticks, tickangle=0, ticksuffix=suffix
    )


def learner_bars(
    t: Text,
    title: str,
    values: Mapping[str, float],
    texts: Sequence[str],
    x: Axis,
    height: float = 19,
) -> Chart:
    """A labelled horizontal bar for each learner."""
    rows, tones = range(len(values)), list(map(tone_of, values))
    bars = figures.bars(list(values.values()), rows, tones, texts, orientation="h", hoverinfo="x")
    return figures.chart(
        title, [bars], x, rows_axis([name_of(t, n) for n in values]), height=height
    )


def rows_axis(names: Sequence[str]) -> Axis:
    """Names the rows 0, 1, 2… from the top."""
    return figures.axis(limits=(len(names) - 0.4, -0.6), names=names, showgrid=False)


def wrong_key(t: Text) -> Key:
    return Key(t("method.wrong"), 0, wrong=True)
