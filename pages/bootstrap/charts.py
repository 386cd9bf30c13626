"""Charts of who is left undrawn, against what the formula expects."""

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments import chances
from pages.kit.method import pictures
from pages.kit.method.trial import GUTTER, Trial
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level

MOST_POINTS = 100


def _observed_and_formula(
    trial: Trial, observed: float, draws: int, dash: str | None
) -> list[Level]:
    expected = chances.undrawn_share(trial.n, draws)
    return [
        Level(observed, trial.say("chart.observed", share=observed), "test", None),
        Level(expected, trial.say("chart.formula", share=expected), "ink", dash),
    ]


def undrawn_share(trial: Trial, draws: int) -> Json:
    """The first round, after some draws."""
    n, path = trial.n, chances.undrawn_path(trial.splits.train[0], trial.n)
    every = np.unique(np.linspace(0, n, MOST_POINTS).round().astype(int))
    made = np.append(every[every < draws], draws)
    traces = [
        figures.line(every, chances.undrawn_share(n, every), "ink", "dash", 1.75),
        figures.line(made, path[made], "test"),
        figures.dots([draws], [path[draws]], "test"),
    ]
    x = figures.count_axis(trial.say("chart.draws"), n, first=0)
    y = figures.axis(trial.say("chart.undrawn_axis"), (0, 1.05), percent=True)
    labels = _observed_and_formula(trial, path[draws], draws, None)
    return figures.chart(trial.say("chart.undrawn"), traces, x, y, labels, gutter=GUTTER)


def draw_counts(trial: Trial, counts: Array) -> Json:
    most = max(4, int(trial.splits.counts(slice(1)).max()))
    expected = chances.expected_counts(trial.n, counts.sum(), 1 / trial.n, most)
    return pictures.count_chart(trial, counts, expected, ("test", "train"), trial.n)


def share_over_rounds(trial: Trial) -> Json:
    running = chances.running_out_of_bag_share(trial.splits)
    rounds, shares = np.arange(1, len(running) + 1), trial.splits.test_sizes / trial.n
    traces = [figures.dots(rounds, shares, "test/0.3", 5), figures.line(rounds, running, "test")]
    labels = _observed_and_formula(trial, running[-1], trial.n, "dash")
    x = figures.count_axis(trial.say("round"), len(rounds))
    limits = figures.span(shares, [label.y for label in labels], bounds=(0, 1))
    y = figures.axis(trial.say("chart.share_axis"), limits, percent=True)
    return figures.chart(trial.say("chart.share"), traces, x, y, labels, gutter=GUTTER)


def share_over_n(trial: Trial) -> Json:
    largest, here = max(1000, trial.n), chances.undrawn_share(trial.n, trial.n)
    sizes = np.geomspace(2, largest, 50)
    side = "bottom right" if trial.n < 200 else "bottom left"
    traces = [
        figures.line(sizes, chances.undrawn_share(sizes, sizes), "test"),
        figures.dots([trial.n], [here], "test", 12)
        | figures.named([trial.say("chart.here", share=here)], side),
    ]
    x = figures.axis(trial.t("controls.n.label"), (1.8, 1.2 * largest), log=True, dtick=1)
    y = figures.axis(trial.say("chart.share_axis"), (0.24, 0.39), percent=True)
    limit = Level(chances.UNDRAWN_LIMIT, trial.say("chart.limit", share=chances.UNDRAWN_LIMIT))
    return figures.chart(trial.say("chart.curve"), traces, x, y, [limit], gutter=GUTTER)
