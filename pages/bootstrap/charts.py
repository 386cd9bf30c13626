"""Charts of who is left undrawn, against what the formula expects."""

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments import chances
from pages.kit.method import charts
from pages.kit.method.illustrator import GUTTER, Illustrator
from pages.kit.method.narrator import Narrator
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level

MOST_POINTS = 100


def _observed_and_formula(
    words: Narrator, observed: float, draws: int, dash: str | None
) -> list[Level]:
    expected = chances.undrawn_share(words.run.n, draws)
    return [
        Level(observed, words.say("chart.observed", share=observed), "test", None),
        Level(expected, words.say("chart.formula", share=expected), "ink", dash),
    ]


def undrawn_share(words: Narrator, draws: int) -> Chart:
    """The first round, after some draws."""
    n, path = words.run.n, chances.undrawn_path(words.run.splits.train[0], words.run.n)
    every = np.unique(np.linspace(0, n, MOST_POINTS).round().astype(int))
    made = np.append(every[every < draws], draws)
    traces = [
        figures.line(every, chances.undrawn_share(n, every), "ink", "dash", 1.75),
        figures.line(made, path[made], "test"),
        figures.dots([draws], [path[draws]], "test"),
    ]
    x = figures.count_axis(words.say("chart.draws"), n, first=0)
    y = figures.axis(words.say("chart.undrawn_axis"), (0, 1.05), percent=True)
    labels = _observed_and_formula(words, path[draws], draws, None)
    return figures.chart(words.say("chart.undrawn"), traces, x, y, labels, gutter=GUTTER)


def draw_counts(draw: Illustrator, counts: Array) -> Chart:
    n, most = draw.run.n, max(4, int(draw.run.splits.counts(slice(1)).max()))
    expected = chances.expected_counts(n, counts.sum(), 1 / n, most)
    return charts.count_chart(draw, counts, expected, ("test", "train"), n)


def share_over_rounds(words: Narrator) -> Chart:
    run = words.run
    running = chances.running_out_of_bag_share(run.splits)
    rounds, shares = np.arange(1, len(running) + 1), run.splits.test_sizes / run.n
    traces = [
        figures.dots(run.splits.rounds, shares, "test/0.3", 5),
        figures.line(rounds, running, "test"),
    ]
    labels = _observed_and_formula(words, running[-1], run.n, "dash")
    x = figures.count_axis(words.say("round"), len(rounds))
    limits = figures.span(shares, [label.y for label in labels], bounds=(0, 1))
    y = figures.axis(words.say("chart.share_axis"), limits, percent=True)
    return figures.chart(words.say("chart.share"), traces, x, y, labels, gutter=GUTTER)


def share_over_n(words: Narrator) -> Chart:
    run = words.run
    largest, here = max(1000, run.n), chances.undrawn_share(run.n, run.n)
    sizes = np.geomspace(2, largest, 50)
    side = "bottom right" if run.n < 200 else "bottom left"
    traces = [
        figures.line(sizes, chances.undrawn_share(sizes, sizes), "test"),
        figures.dots([run.n], [here], "test", 12)
        | figures.named([words.say("chart.here", share=here)], side),
    ]
    x = figures.axis(words.t("controls.n.label"), (1.8, 1.2 * largest), log=True, dtick=1)
    y = figures.axis(words.say("chart.share_axis"), (0.24, 0.39), percent=True)
    limit = Level(chances.UNDRAWN_LIMIT, words.say("chart.limit", share=chances.UNDRAWN_LIMIT))
    return figures.chart(words.say("chart.curve"), traces, x, y, [limit], gutter=GUTTER)
