"""Charts of summaries, with their simulation error."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pages.compare.misses import SIGNS, score_format, task_word
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Axis, Chart, Trace
from pages.kit.settings import Settings

TONES = {  # by each method's family
    "training": "idle",
    **dict.fromkeys(("holdout", "stratified", "repeated_holdout"), "test"),
    **dict.fromkeys(("5_fold", "10_fold", "leave_one_out"), "train"),
    **dict.fromkeys(("out_of_bag", ".632", ".632+"), "accent"),
}


def miss_axis(s: Settings, low: float, high: float) -> Axis:
    limits = [score_format(s).scale * end for end in (low, high)]
    return figures.axis(task_word(s, "unit"), limits, zeroline=True, zerolinecolor="idle")


def method_bars(
    s: Settings, key: str, values: pd.Series, texts: Sequence[str], x: Axis, margins: ArrayLike = 0
) -> Chart:
    """A bar for each method, with whiskers and its value written after them."""
    rows, tones = range(len(values)), [f"{TONES[method]}/0.75" for method in values.index]
    bars = figures.bars(values, rows, tones, orientation="h", hoverinfo="x", width=0.62)
    if np.any(margins):
        bars["error_x"] = figures.whiskers(values, values - margins, values + margins, "ink")
    ends = np.clip(values + margins, 0, 0.88 * x["range"][1])
    written = figures.dots(ends, rows, "ink/0", 6, hoverinfo="skip")
    traces = [bars, written | figures.named(texts, "middle right")]
    y = plots.rows_axis([s.say(f"method.{method}") for method in values.index])
    y["range"] = [len(values) + 0.3, -1.25]  # level with the lanes on the stage
    return figures.chart(s.say(f"chart.{key}"), traces, x, y)


def measure_bars(s: Settings, summary: pd.DataFrame, measure: str, reach: float = 0) -> Chart:
    """Bias, spread or rms, for the rows of `summary`. `reach` fixes the axis."""
    score, values, margins = score_format(s), summary[measure], 2 * summary[f"{measure}_se"]
    low = 1.05 * min((values - margins).min(), 0) if measure == "bias" else 0
    high = reach or max((values + margins).max(), 0.005)
    texts = [score.number(value, SIGNS[measure]) for value in values]
    x = miss_axis(s, low, high + 0.2 * (high - low))
    return method_bars(s, measure, score.scale * values, texts, x, score.scale * margins)


def measure_curve(
    s: Settings, x: ArrayLike, summary: pd.DataFrame, measure: str, tone: str, *look: str
) -> Trace:
    values, errors = score_format(s).scale * summary[[measure, f"{measure}_se"]].to_numpy().T
    whiskers = figures.whiskers(values, values - 2 * errors, values + 2 * errors, f"{tone}/0.5")
    return plots.curve(x, values, tone, *look) | {"error_y": whiskers | {"width": 3}}
