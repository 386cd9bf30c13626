"""Charts that several method lessons have below their player."""

from collections.abc import Sequence

import numpy as np

from evalcore.arrays import Array
from pages.kit.method.illustrator import Illustrator
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Trace
from pages.kit.pictures.model_view import MOST_KEYS

MOST_MAP_ROWS = 40


def comparison_chart(
    draw: Illustrator, title: str, scores: Sequence[tuple[str, float, str]]
) -> Chart:
    """Named scores (name, value, tone) beside each other, against the truth."""
    defined = [score for score in scores if not np.isnan(score[1])]
    _, values, tones = zip(*defined, strict=True)
    rows = np.arange(len(defined))
    traces = [figures.dots(values, rows, list(tones), 15, hoverinfo="x")]
    if draw.run.truth is not None:
        rule = figures.line([draw.run.truth] * 2, [-0.5, len(rows)], "ink", "dash", 1.75)
        label = [draw.level("truth", draw.run.truth, "ink", None)[0].text]
        traces += [rule, figures.dots([draw.run.truth], [-0.5], "ink/0") | figures.named(label)]
    labels = [f"{name}\n{draw.words.score(value)}" for name, value, _ in defined]
    y = figures.axis(limits=(len(rows) - 0.5, -0.9), names=labels)
    return figures.chart(title, traces, draw.score_axis(values), y, gutter=4)


def count_chart(
    draw: Illustrator, observed: Array, expected: Array, tones: tuple[str, str], top: float
) -> Chart:
    """How many examples were picked 0, 1, 2… times, against what chance leads one to expect.

    `tones` colour the bar for 0 and the others; `top` is the tallest bar that must fit.
    """
    times = np.arange(len(expected))
    observed = np.bincount(observed, minlength=len(times))
    columns = figures.bars(times, observed, np.where(times == 0, *tones))
    x = figures.count_axis(draw.words.say("times"), len(times) - 1, first=0)
    y = figures.axis(draw.t("method.examples"), (0, 1.1 * top))
    label = figures.Level(expected[-1], draw.t("method.expected"), "ink", None)
    traces = [columns, figures.dashes(times, expected)]
    return figures.chart(draw.words.say("counts"), traces, x, y, [label])


def split_map(draw: Illustrator) -> Chart:
    """Splits × examples, coloured by role, under a strip of the examples' classes."""
    t, shown = draw.t, draw.shown
    counts = np.minimum(draw.run.splits.counts(slice(MOST_MAP_ROWS))[:, shown], 2)
    roles = [("test", "test"), ("train", "train/0.45"), ("repeated", "train")][: counts.max() + 1]
    rounds = draw.run.splits.rounds[:MOST_MAP_ROWS]
    names = draw.words.stratum_names
    greys = [f"ink/{opacity:.2f}" for opacity in np.linspace(0.15, 0.9, len(names))]
    keys = [(t(f"method.{role}"), tone) for role, tone in roles]
    keys += list(zip(names, greys, strict=True)) if len(names) <= MOST_KEYS else []
    gap = 1 if len(shown) <= 100 else 0
    traces = [
        _heatmap(counts, [tone for _, tone in roles], xgap=gap, ygap=1, y=rounds),
        _heatmap(draw.run.data.strata[None, shown], greys, xgap=gap, yaxis="y2"),
        *(figures.key(*key) for key in keys),
    ]
    rows, whole = len(counts), len(counts) == len(draw.run.splits) and len(shown) == draw.run.n
    title = t("method.map" if whole else "method.map_part", rows=rows, shown=len(shown))
    x = figures.axis(t(f"method.map_examples.{draw.run.data.task}"), (0.5, len(shown) + 0.5))
    y = figures.count_axis(draw.words.say("round"), rounds[-1])
    y |= {"domain": [0, 0.88], "showgrid": False, "range": [rounds[-1] + 0.5, rounds[0] - 0.5]}
    strip = {"domain": [0.91, 1], "visible": False, "fixedrange": True}
    return figures.chart(title, traces, x, y, yaxis2=strip, showlegend=True)


def _heatmap(values: Array, tones: list[str], **more: object) -> Trace:
    scale = [[(i + end) / len(tones), tone] for i, tone in enumerate(tones) for end in (0, 1)]
    limits = {"zmin": -0.5, "zmax": len(tones) - 0.5, "x0": 1, "y0": 1}
    look = {"colorscale": scale, "showscale": False, "hoverinfo": "skip"}
    return {"type": "heatmap", "z": values} | limits | look | more
