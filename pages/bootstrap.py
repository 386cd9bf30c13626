"""Bootstrap sampling: train on n draws with replacement, test on whoever was never drawn."""

from dataclasses import replace
from functools import partial

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments import chances
from evalcore.scoring.metrics import LOSSES
from pages.kit import choices
from pages.kit.controls import Slider
from pages.kit.method import charts, formulas
from pages.kit.method.illustrator import GUTTER, Illustrator
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.story import FAST, Bin, Guide, Key, Label, Scene, Story, milestones
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex

STACKED_UP_TO = 25  # examples; more than this do not fit in one row
SLOW_DRAWS = 3
MOST_POINTS = 100
ROUNDS = (2, 3, 5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750)

CONTROLS = (
    *choices.common_controls(
        replace(choices.N, default=20, low=5, place="own"),
        replace(choices.SEED, default=5),  # a typical first round: 7 of 20 stay undrawn
    ),
    Slider("repeats", 200, 1, 1000, ROUNDS),
)
TRIES = (
    Try("large", {"n": 1000, "repeats": 50}, answer=1),
    Try("noise", {"data": "noise", "n": 200, "neighbours": 1, "repeats": 50}, answer=1),
)


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    return ec.bootstrap(data, s.repeats, choices.split_seed(s))


def teach(draw: Illustrator) -> Lesson:
    run, words = draw.run, draw.words
    n, expected = run.n, chances.undrawn_share(run.n, run.n)
    power = r"\left(1 - \frac{{1}}{{{0}}}\right)^{{{0}}}".format
    further = [words.say("further")]
    result, dropped = run.result, run.splits.left_out
    metric = run.metric if run.metric in LOSSES else ec.metrics_for(run.data.task)[0]
    blended = Narrator(words.s, MethodRun(result, metric))
    if metric != run.metric:
        further.append(blended.say("further_metric", asked=words.score.name))
    point_632, point_632_plus = (result.estimate(metric, rule) for rule in (".632", ".632+"))
    blends = {"point_632": point_632, "point_632_plus": point_632_plus}
    scores = [
        (words.say("chart.training"), result.final.estimate(metric), "train"),
        (words.say("chart.out_of_bag"), blended.run.estimate, "test"),
        (".632", point_632, "accent"),
        (".632+", point_632_plus, "accent"),
    ]
    comparison = charts.comparison_chart(Illustrator(blended), words.say("chart.estimates"), scores)
    undrawn = f"{power('n')} = {power(n)} = {as_latex(words.t.percent(expected))}"
    observed = chances.running_out_of_bag_share(run.splits)[-1]
    return Lesson(
        story=_story(draw, observed, expected),
        formulas=[undrawn, formulas.estimate_formula(words)],
        charts=[charts.split_map(draw), _share_over_n(words)],
        further=further,
        further_charts=[comparison],
        facts=run.facts(expected_share=expected, observed_share=observed, **blends),
        notes=[words.say("dropped", count=dropped)] if dropped else [],
    )


class Urn:
    """Lays out the stage. Example i is mark i; its j-th copy in the training set is mark
    j·n + i, and the matching tally on its stack is that plus `most`·n.
    """

    def __init__(self, words: Narrator, rounds: list[int]) -> None:
        self.words, self.n = words, words.run.n
        self.most = int(words.run.splits.take(rounds).counts().max())
        self.is_stacked = self.n <= STACKED_UP_TO
        self.copies = 1 + self.most * (2 if self.is_stacked else 1)

    def stage(self, split: int, draws: int, fallen: bool) -> Scene:
        """A round after some draws. Once `fallen`, the undrawn sit in the test set."""
        words, n = self.words, self.n
        drawn, test = words.run.splits[split]
        counts = np.bincount(drawn[:draws], minlength=n)
        copies = drawn + n * _occurrence(drawn)
        gone = test if fallen else test[:0]
        train_top, test_top = (0.56, 0.79) if self.is_stacked else (0.36, 0.73)
        pool = Bin("pool", (0, 0, 1, train_top - 0.02), title=words.say("pool_bin"))
        title = words.say("train_bin", draws=draws)
        box = (0, train_top, 1, test_top - train_top - 0.02)
        train_bin = Bin(
            "train", box, copies, title=title, tone="train", texts=drawn + 1, away=copies[draws:]
        )
        title = words.say("test_bin", size=len(test)) if fallen else words.say("waiting_bin")
        box = (0, test_top, 1, 1 - test_top)
        test_bin = Bin("test", box, gone, title=title, tone="test", texts=gone + 1)
        inside, guides = self._pool(counts, gone)
        return Scene(bins=[pool, *inside, train_bin, test_bin], guides=guides)

    def _pool(self, counts: Array, gone: Array) -> tuple[list[Bin], list[Guide]]:
        n, everyone, tones = self.n, np.arange(self.n), np.where(counts, "idle", "test")
        inside = partial(Bin, within="pool", look="none")
        originals = partial(inside, "originals", marks=everyone, away=gone, tones=tones)
        if not self.is_stacked:
            return [originals((0.01, 0.03, 0.98, 0.94), texts=counts)], []
        layers = np.arange(self.most, 0, -1)[:, None]
        tallies = np.where(counts >= layers, (layers + self.most) * n + everyone, -1).ravel()
        stacks = inside("stacks", (0.02, 0.02, 0.96, 0.64), tallies, tone="train", sized="stacks")
        row = originals((0.02, 0.66, 0.96, 0.18), texts=everyone + 1, columns=n, align="bottom")
        labels: list[Guide] = []
        for i, count in enumerate(counts):
            at, tone = (0.02 + 0.96 * (i + 0.5) / n, 0.92), "train" if count else "test"
            label = Label(str(count), at, within="pool", align="center", bold=True, tone=tone)
            labels.append(label)
        return [row, replace(stacks, outline=False, columns=n, align="bottom")], labels


def _occurrence(drawn: Array) -> Array:
    """1 for an example's first draw, 2 for its second, and so on."""
    order = np.argsort(drawn, kind="stable")
    earlier = np.arange(len(drawn)) - np.searchsorted(drawn[order], drawn[order])
    return earlier[np.argsort(order)] + 1


def _story(draw: Illustrator, observed: float, expected: float) -> Story:
    """`observed` and `expected` are shares of the examples that stay undrawn."""
    run, words, splits = draw.run, draw.words, draw.run.splits
    rounds = milestones(len(splits), first=3, later=5)
    urn = Urn(words, rounds)
    keys = Key(words.say("undrawn"), 0, "test"), Key(words.say("copy"), 0, "train")
    story = draw.story(*keys, copies=urn.copies)
    _draw_by_draw(story, draw, urn)
    for done, surface in draw.view.surfaces(run.result, rounds).items():
        key = "step.round" if done else "step.tested"
        caption = words.about(done, key, size=len(splits.test[done]))
        panels = [draw.tested_view(done, surface), draw.progress_chart(done + 1)]
        stage = urn.stage(done, run.n, fallen=True)
        stage["wrong"] = run.result.mistakes[done]
        story.step(caption, panels=panels, pace=1 if done < 2 else 0.5, **stage)
    caption = words.say("step.share", rounds=splits.all_rounds, share=observed, expected=expected)
    story.step(caption, panels=[_share_over_rounds(words), _share_over_n(words)], pace=1.6, **stage)
    panels = [draw.final_view(), draw.progress_chart(len(splits))]
    story.step(words.conclusion(), panels=panels, **stage)
    return story


def _draw_by_draw(story: Story, draw: Illustrator, urn: Urn) -> None:
    words, n, (drawn, test) = draw.words, urn.n, draw.run.splits[0]
    later = milestones(n, STACKED_UP_TO if urn.is_stacked else 6)
    for draws in [0, *(i + 1 for i in later)]:
        counts = np.bincount(drawn[:draws], minlength=n)
        panels = [_undrawn_share(words, draws), _draw_counts(draw, counts)]
        example = drawn[draws - 1]
        key = "data" if not draws else "redraw" if counts[example] > 1 else "draw"
        values = {"draw": draws, "example": int(example) + 1, "undrawn": int(np.sum(counts == 0))}
        caption, stage = words.say(f"step.{key}", **values), urn.stage(0, draws, fallen=False)
        pace, stagger = 1 if draws <= SLOW_DRAWS else FAST, 0 if urn.is_stacked else 0.4
        story.step(caption, panels=panels, pace=pace, resume=draws == 1, stagger=stagger, **stage)
    shares = {"share": len(test) / n, "expected": chances.undrawn_share(n, n)}
    caption = words.say("step.fall", size=len(test), **shares)
    story.step(caption, panels=panels, pace=1.3, **urn.stage(0, n, fallen=True))


def _observed_and_formula(
    words: Narrator, observed: float, draws: int, dash: str | None
) -> list[Level]:
    expected = chances.undrawn_share(words.run.n, draws)
    return [
        Level(observed, words.say("chart.observed", share=observed), "test", None),
        Level(expected, words.say("chart.formula", share=expected), "ink", dash),
    ]


def _undrawn_share(words: Narrator, draws: int) -> Chart:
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


def _draw_counts(draw: Illustrator, counts: Array) -> Chart:
    n, most = draw.run.n, max(4, int(draw.run.splits.counts(slice(1)).max()))
    expected = chances.expected_counts(n, counts.sum(), 1 / n, most)
    return charts.count_chart(draw, counts, expected, ("test", "train"), n)


def _share_over_rounds(words: Narrator) -> Chart:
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


def _share_over_n(words: Narrator) -> Chart:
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


PAGE = method_page(
    "bootstrap", CONTROLS, split=split, fits=lambda s: s.repeats, teach=teach, tries=TRIES
)
