"""Bins and charts that several method lessons use."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from evalcore.arrays import Array
from pages.kit.method.trial import Trial
from pages.kit.player import figures
from pages.kit.player.figures import Json
from pages.kit.player.model_view import MOST_KEYS, class_names
from pages.kit.player.story import WHOLE, Bin

GAP = 0.025
MOST_MAP_ROWS = 40


def all_examples(trial: Trial, order: Any = None, **options: Any) -> Bin:
    """The unsplit data. It is named "train", so that it shrinks into the training set."""
    marks = np.arange(trial.n) if order is None else order
    return Bin("train", WHOLE, marks, title=trial.t("method.all_bin", n=trial.n), **options)


def role_bin(trial: Trial, role: str, box: Any, size: int, marks: Any = (), **options: Any) -> Bin:
    return Bin(role, box, marks, title=trial.t(f"method.{role}_bin", n=size), tone=role, **options)


def side_by_side(trial: Trial, train: Array, test: Array, texts: Array | None = None) -> list[Bin]:
    """Training and test sets, about as wide as their shares. `texts` has one text per example."""
    width = float(np.clip(len(train) / trial.n, 0.28, 0.72)) * (1 - GAP)
    boxes = {"train": (0, 0, width, 1), "test": (width + GAP, 0, 1 - GAP - width, 1)}
    return [
        role_bin(trial, role, box, len(rows), rows, texts=None if texts is None else texts[rows])
        for (role, box), rows in zip(boxes.items(), (train, test), strict=True)
    ]


def stratum_names(trial: Trial) -> list[str]:
    if trial.data.is_classification:
        return class_names(trial.data, trial.t)
    return trial.t.items("method.quantile_bins")


def comparison_chart(trial: Trial, title: str, scores: Sequence[tuple[str, float, str]]) -> Json:
    """Named scores (name, value, tone) beside each other, against the truth."""
    names, values, tones = zip(*(score for score in scores if not np.isnan(score[1])), strict=True)
    rows = np.arange(len(names))
    traces = [figures.dots(values, rows, list(tones), 15, hoverinfo="x")]
    if trial.truth is not None:
        rule = figures.line([trial.truth] * 2, [-0.5, len(rows)], "ink", "dash", 1.75)
        label = [trial.level("truth", trial.truth, "ink", None)[0].text]
        traces += [rule, figures.dots([trial.truth], [-0.5], "ink/0") | figures.named(label)]
    labels = [f"{name}\n{trial.score(value)}" for name, value in zip(names, values, strict=True)]
    y = figures.axis(limits=(len(rows) - 0.5, -0.9), names=labels)
    return figures.chart(title, traces, trial.score_axis(values), y, gutter=4)


def count_chart(
    trial: Trial, observed: Array, expected: Array, tones: tuple[str, str], top: float
) -> Json:
    """How many examples were picked 0, 1, 2… times, against what chance leads one to expect.

    `tones` colour the bar for 0 and the others; `top` is the tallest bar that must fit.
    """
    times = np.arange(len(expected))
    observed = np.bincount(observed, minlength=len(times))
    columns = figures.bars(times, observed, np.where(times == 0, *tones))
    x = figures.count_axis(trial.say("times"), len(times) - 1, first=0)
    y = figures.axis(trial.t("method.examples"), (0, 1.1 * top))
    label = figures.Level(expected[-1], trial.t("method.expected"), "ink", None)
    return figures.chart(
        trial.say("counts"), [columns, figures.dashes(times, expected)], x, y, [label]
    )


def split_map(trial: Trial) -> Json:
    """Splits × examples, coloured by role, under a strip of the examples' classes."""
    t, shown = trial.t, trial.shown
    counts = np.minimum(trial.splits.counts(slice(MOST_MAP_ROWS))[:, shown], 2)
    roles = [("test", "test"), ("train", "train/0.45"), ("repeated", "train")][: counts.max() + 1]
    names = stratum_names(trial)
    greys = [f"ink/{opacity:.2f}" for opacity in np.linspace(0.15, 0.9, len(names))]
    keys = [(t(f"method.{role}"), tone) for role, tone in roles]
    keys += list(zip(names, greys, strict=True)) if len(names) <= MOST_KEYS else []
    gap = 1 if len(shown) <= 100 else 0
    traces = [
        _heatmap(counts, [tone for _, tone in roles], xgap=gap, ygap=1),
        _heatmap(trial.data.strata[None, shown], greys, xgap=gap, yaxis="y2"),
        *(figures.key(*key) for key in keys),
    ]
    rows, whole = len(counts), len(counts) == len(trial.splits) and len(shown) == trial.n
    y = figures.count_axis(trial.say("round"), rows) | {"domain": [0, 0.88], "showgrid": False}
    return figures.chart(
        t("method.map" if whole else "method.map_part", rows=rows, shown=len(shown)),
        traces,
        figures.axis(t("method.map_examples"), (0.5, len(shown) + 0.5)),
        y | {"range": [rows + 0.5, 0.5]},
        yaxis2={"domain": [0.91, 1], "visible": False, "fixedrange": True},
        showlegend=True,
    )


def _heatmap(values: Array, tones: list[str], **more: Any) -> Json:
    scale = [[(i + end) / len(tones), tone] for i, tone in enumerate(tones) for end in (0, 1)]
    limits = {"zmin": -0.5, "zmax": len(tones) - 0.5, "x0": 1, "y0": 1}
    look = {"colorscale": scale, "showscale": False, "hoverinfo": "skip"}
    return {"type": "heatmap", "z": values} | limits | look | more
