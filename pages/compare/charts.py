"""Charts and tables of summaries, with their simulation error."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pages.compare.lanes import Lane
from pages.compare.scale import Units
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json
from pages.kit.text import Text

FAMILIES = {
    "idle": ("training",),
    "test": ("holdout", "stratified", "repeated_holdout"),
    "train": ("5_fold", "10_fold", "leave_one_out"),
    "accent": ("out_of_bag", ".632", ".632+"),
}


def method_lanes(t: Text, methods: Iterable[str]) -> dict[str, Lane]:
    """Each method's name, in the colour of its family."""
    tones = {method: tone for tone, family in FAMILIES.items() for method in family}
    return {method: Lane(t(f"compare.method.{method}"), tones[method]) for method in methods}


def labelled_bars(
    title: str, lanes: Sequence[Lane], values: Any, margins: Any, texts: Sequence[str], x: Json
) -> Json:
    """A bar for each lane, with whiskers and its value written after them."""
    rows, tones = range(len(lanes)), [f"{lane.tone}/0.75" for lane in lanes]
    bars = figures.bars(values, rows, tones, orientation="h", hoverinfo="x", width=0.62)
    if np.any(margins):
        bars["error_x"] = figures.whiskers(values, values - margins, values + margins, "ink")
    ends = np.clip(values + margins, 0, 0.88 * x["range"][1])
    written = figures.dots(ends, rows, "ink/0", 6, hoverinfo="skip")
    traces = [bars, written | figures.named(texts, "middle right")]
    y = plots.rows_axis([lane.title for lane in lanes])
    y["range"] = [len(lanes) + 0.3, -1.25]  # level with the lanes on the stage
    return figures.chart(title, traces, x, y)


def measure_bars(
    units: Units, lanes: Mapping[str, Lane], summary: pd.DataFrame, measure: str, reach: float = 0
) -> Json:
    """Bias, spread or rms, for the rows of `summary`. `reach` fixes the axis."""
    values, margins = summary[measure].to_numpy(), 2 * summary[f"{measure}_se"].to_numpy()
    low, high = min((values - margins).min(), 0), reach or max((values + margins).max(), 0.005)
    low = 1.05 * low if measure == "bias" else 0
    limits = np.array([low, high + 0.2 * (high - low)]) * units.factor
    return labelled_bars(
        units.t(f"compare.chart.{measure}"),
        [lanes[name] for name in summary.index],
        values * units.factor,
        margins * units.factor,
        [units.number(value, "+" * (measure == "bias")) for value in values],
        figures.axis(units.word("unit"), limits.tolist(), zeroline=True, zerolinecolor="idle"),
    )


def measure_curve(
    units: Units, x: Any, summary: pd.DataFrame, measure: str, tone: str, *look: str
) -> Json:
    values, errors = units.factor * summary[[measure, f"{measure}_se"]].to_numpy().T
    whiskers = figures.whiskers(values, values - 2 * errors, values + 2 * errors, f"{tone}/0.5")
    return plots.curve(x, values, tone, *look) | {"error_y": whiskers | {"width": 3}}


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first column holds names, and the rest numbers."""
    rule = [":--", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def typical_miss(units: Units, row: Any) -> str:
    """For a table: with its simulation error, and a star if it is tied for best."""
    written = units.give_or_take(row.rms, row.rms_se)
    return f"**★\u00a0{written}**" if row.tied_for_best else written


def listing(t: Text, names: Sequence[str]) -> str:
    *others, last = names
    return t("compare.and", others=", ".join(others), last=last) if others else last
