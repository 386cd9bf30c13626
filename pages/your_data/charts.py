"""The charts of a comparison, for the page and the report. A model keeps its colour in each."""

from textwrap import fill

import numpy as np

import evalcore as ec
from evalcore.experiments.own_data import BASELINE
from pages.kit.player import figures
from pages.kit.player.figures import Json, Level
from pages.kit.text import Text
from pages.your_data import words
from pages.your_data.running import MOST_RESIDUALS, Outcome

MOST_SPLITS_DRAWN = 200
MOST_SPLITS_JOINED = 50
NAME_WIDTH = 14


def tone(learner: ec.Learner) -> str:
    return "idle" if learner == BASELINE else f"fold{list(ec.LEARNERS).index(learner.name)}"


def score_charts(outcome: Outcome, t: Text) -> list[Json]:
    splits = len(outcome.standings[BASELINE].scores)
    paired = [_split_by_split(outcome, splits, t)] if 1 < splits <= MOST_SPLITS_JOINED else []
    return [_estimates(outcome, t), *paired]


def residual_chart(outcome: Outcome, learner: ec.Learner, t: Text) -> Json:
    table, everyone = outcome.mistakes[learner], list(outcome.mistakes.values())
    key = "residuals_sample" if len(table) == MOST_RESIDUALS else "residuals"
    x, y = (
        figures.axis(
            t(f"your_data.result.{name}"), figures.span(*(each[name] for each in everyone))
        )
        for name in ("predicted", "residual")
    )
    traces = [
        figures.line(x["range"], [0, 0], "ink", "dash", 1.25, hoverinfo="skip"),
        figures.dots(table["predicted"], table["residual"], f"{tone(learner)}/0.6", 7),
    ]
    title = t(f"your_data.result.{key}", count=len(table))
    return figures.chart(title, traces, x | {"nticks": 4}, y, height=22)


def _estimates(outcome: Outcome, t: Text) -> Json:
    traces, ranked = [], list(reversed(outcome.standings.items()))
    for row, (learner, standing) in enumerate(ranked):
        scores, colour = standing.scores[:MOST_SPLITS_DRAWN], tone(learner)
        rows = row - np.linspace(0.16, 0.34, len(scores))
        if len(scores) > 1:
            traces.append(figures.dots(scores, rows, f"{colour}/0.5", 6, hoverinfo="x"))
        if standing.interval:
            traces.append(
                figures.line(standing.interval, [row] * 2, colour, width=4, hoverinfo="x")
            )
        label = figures.named([words.score(standing.estimate, outcome.metric, t)])
        traces.append(
            figures.dots([standing.estimate], [row], colour, 14, "diamond", hoverinfo="x", **label)
        )
    names = [fill(words.model(learner, t), NAME_WIDTH) for learner, _ in ranked]
    x = _score_axis(outcome, t) | {"showgrid": True, "nticks": 5}
    y = figures.axis(names=names, showgrid=False, ticklabelstandoff=6)
    return figures.chart(t("your_data.result.chart"), traces, x, y, height=_height(outcome))


def _split_by_split(outcome: Outcome, splits: int, t: Text) -> Json:
    traces, labels, rounds = [], [], np.arange(1, splits + 1)
    for learner, standing in outcome.standings.items():
        colour, dash = tone(learner), "dash" if learner == BASELINE else "solid"
        traces.append(figures.line(rounds, standing.scores, colour, dash, 1.5))
        traces.append(figures.dots(rounds, standing.scores, colour, 5))
        if len(defined := standing.scores[~np.isnan(standing.scores)]):
            labels.append(Level(defined[-1], f"● {words.model(learner, t)}", colour, None))
    x, y = figures.count_axis(t("your_data.result.split"), splits), _score_axis(outcome, t)
    gutter = max((len(label.text) for label in labels), default=0) + 3
    title = t("your_data.result.paired")
    return figures.chart(title, traces, x, y, labels, gutter=gutter, height=_height(outcome))


def _score_axis(outcome: Outcome, t: Text) -> Json:
    metric = ec.METRICS[outcome.metric]
    values = [v for s in outcome.standings.values() for v in (s.estimate, s.scores, s.interval)]
    limits = figures.span(*values, bounds=metric.bounds)
    return figures.axis(t(f"metric_axes.{outcome.metric}"), limits, percent=metric.is_share)


def _height(outcome: Outcome) -> float:
    return max(18, 4 + 4 * len(outcome.standings))
