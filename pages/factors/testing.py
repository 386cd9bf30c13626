"""Test size: estimates that close in on an unchanged truth, and the split ratio's two prices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.factors import sizes
from evalcore.experiments.factors.sizes import Retests, SplitRatios, margin_of, size_for_margin
from evalcore.scoring.leaders import as_printed
from pages.factors import common
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Player
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.model_view import class_keys
from pages.kit.pictures.stage_axis import StageAxis
from pages.kit.pictures.story import WHOLE, Bin, Guide, Key, Label, Line, Scene, Story
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.kit.text import as_latex

REPEATS = 60  # test sets of each size, and dots in the plot
DATASETS = 400
TEST_SIZES = (10, 25, 100, 400)
PERCENTS = (5, 15, 33, 50, 70, 90)
THIRD, HALF = PERCENTS.index(33), PERCENTS.index(50)
COLUMNS = 60  # of the dot plot
FLOOR = 0.84  # the dot plot's axis, as a share of its height
CONTROLS = (
    Slider("margin", 3, 1, 10, text="factors.control.margin"),
    common.DATA,
    replace(common.N, default=100),
    *common.LEARNER,
    *common.POPULATION,
)
TRIES = (Try("third", {"margin": 1}, answer=2), Try("ratio", {"n": 200}, answer=1))


def measure_tests(s: Settings) -> Retests:
    return sizes.retest(choices.learner(s), choices.dataset(s), TEST_SIZES, REPEATS, s.seed)


def _test_counts(s: Settings) -> list[int]:
    return [choices.count_of(percent, s.n) for percent in PERCENTS]


def measure_ratios(s: Settings, batch: range) -> SplitRatios:
    learner, population, counts = choices.learner(s), choices.population(s), _test_counts(s)
    return sizes.split_ratios(learner, population, s.n, counts, len(batch), s.seed, batch.start)


def jobs(s: Settings) -> list[PartJob]:
    own, trained = s.only(*common.NAMES), [s.n - count for count in (0, *_test_counts(s))]
    each = budget.fresh_scoring(s.model, trained, sizes.FRESH_EACH + s.n)
    batches = budget.batches(DATASETS, each)
    return [
        PartJob(measure_tests, own, seconds=2 * budget.fresh_scoring(s.model, [s.n])),
        *(PartJob(measure_ratios, own, batch, seconds=each * len(batch)) for batch in batches),
    ]


def build(s: Settings, measured: Sequence[Any]) -> list[Block]:
    t, tests, ratios = s.t, measured[0], SplitRatios.joined(measured[1:])
    truth, margin = as_printed(tests.truth), s.margin / 100
    p, needed = sizes.planned_accuracy(truth, margin), size_for_margin(truth, margin)
    z, share, rest, wanted = (
        as_latex(t.format_field(value, form))
        for value, form in ((sizes.Z, ".2f"), (p, ".3f"), (1 - p, ".3f"), (margin, ".2f"))
    )
    facts: dict[str, object] = {
        "n": s.n,
        "truth": truth,
        "planned": p,
        "margin": s.margin,
        "needed": needed,
        "usual": size_for_margin(truth, 0.03),
        "third": 100 * ratios.total[THIRD],
        "half": 100 * ratios.total[HALF],
        "tiny": 100 * ratios.total[0],
        "huge": 100 * ratios.total[-1],
    }
    formulas = [
        rf"\mathrm{{margin}} \approx {z} \sqrt{{\frac{{p\,(1 - p)}}{{|test|}}}}",
        rf"|test| \ge \frac{{{z}^2 \times {share} \times {rest}}}{{{wanted}^2}}"
        rf" \approx {as_latex(t.format_field(needed, ''))}",
    ]
    worst = size_for_margin(0.5, margin)
    reading = s.say("reading", worst=worst, repeats=DATASETS, fresh=sizes.FRESH_EACH)
    return [
        _story(s, tests, ratios, needed, facts),
        *sections.formula(s, formulas, reading),
        Charts([_needed_chart(s, truth), _prices_chart(s, ratios, len(PERCENTS))]),
        *sections.closing(s, TRIES, facts),
    ]


def _needed_chart(s: Settings, accuracy: float) -> Chart:
    margins = np.arange(1, 11)
    needed = np.array([size_for_margin(accuracy, margin / 100) for margin in margins])
    tones = np.where(margins == s.margin, "test", "test/0.35")
    bars = figures.bars(margins, needed, tones, [s.t.format_field(size, "") for size in needed])
    x = figures.count_axis(s.t("factors.control.margin.label"), 10)
    y = figures.axis(s.say("size_axis"), (0, 1.15 * needed.max()))
    return figures.chart(s.say("needed"), [bars], x, y)


def _funnel_chart(s: Settings, tests: Retests, done: int, needed: int, marked: bool) -> Chart:
    """The scores at the first `done` sizes, inside the band that the formula gives."""
    ends = (min(TEST_SIZES[0], needed), max(TEST_SIZES[-1], needed))
    at, p = np.geomspace(*ends, 40), tests.truth
    traces = [figures.band(at, p - margin_of(p, at), np.minimum(p + margin_of(p, at), 1), "test")]
    for size, scores in zip(tests.sizes[:done], tests.scores.T, strict=False):
        traces.append(figures.dots(size * np.geomspace(0.9, 1.1, REPEATS), scores, "test/0.6", 5))
    levels = [Level(p, f"{s.t('method.level.truth')} {s.t.percent(p)}")]
    if marked:
        whiskers = figures.whiskers(p, p - s.margin / 100, min(p + s.margin / 100, 1), "ink")
        traces.append(figures.dots([needed], [p], "ink", 9, "square", error_y=whiskers))
        text = s.say("enough", margin=s.margin, needed=needed)
        levels.append(Level(p - s.margin / 100, text, "ink", None))
    x = plots.log_axis(s.say("size_axis"), TEST_SIZES, needed)
    y = ScoreFormat(s.t).axis(tests.scores, p - margin_of(p, ends[0]), p - s.margin / 100)
    return figures.chart(s.say("funnel"), traces, x, y, levels, gutter=len(levels[0].text) + 2)


def _prices_chart(s: Settings, ratios: SplitRatios, done: int) -> Chart:
    shares, traces, labels = ratios.test_sizes[:done] / s.n, [], []
    for key, distances, tone, symbol, dash in (
        ("luck", ratios.luck, "test", "circle", "dot"),
        ("handicap", ratios.handicap, "train", "square", "dot"),
        ("total", ratios.total, "ink", "diamond", "solid"),
    ):
        traces.append(plots.curve(shares, 100 * distances[:done], tone, symbol, dash))
        labels.append(Level(100 * distances[done - 1], s.say(key), tone, None))
    x = figures.axis(s.t("controls.test.label"), (0, 0.95), percent=True)
    top = 110 * np.max([ratios.total, ratios.luck, ratios.handicap]) or 1
    y = figures.axis(s.t("factors.points_axis"), (0, top))
    return figures.chart(s.say("prices", n=s.n), traces, x, y, labels)


class DotPlot:
    """Scores stacked over an axis that holds still. Mark i is the i-th score."""

    def __init__(self, s: Settings, scores: Array) -> None:
        self.s = s
        self.axis = StageAxis(np.floor(10 * min(scores.min(), 0.8)) / 10, 1, within="plot")
        tallest = max(np.bincount(self._columns(column)).max() for column in scores.T)
        self.pitch = min(0.05, 0.72 / tallest)

    def _columns(self, scores: Array) -> Array:
        return np.round((scores - self.axis.low) / (1 - self.axis.low) * 50).astype(int)

    def draw(self, scores: Array, title: str, truth: float, key: str) -> Scene:
        """`key` names the words beside the truth's line."""
        columns, t = self._columns(scores), self.s.t
        below = np.tril(columns[:, None] == columns, -1).sum(axis=1)
        at = np.column_stack([0.05 + 0.018 * columns, FLOOR - 0.03 - self.pitch * below])
        dots = Bin("dots", WHOLE, np.arange(len(scores)), within="plot", look="none", sized="dots")
        dots = replace(dots, tone="ink/0.7", at=at.round(3), columns=COLUMNS)
        x, text = self.axis.x(truth), self.s.say(key, truth=truth)
        label = Label(text, (x + 0.015, 0.07), within="plot", bold=True)
        ticks = np.arange(1, self.axis.low - 0.01, -0.1 if self.axis.low > 0.35 else -0.2)
        guides: list[Guide] = [
            Line([(0.03, FLOOR), (0.97, FLOOR)], within="plot"),
            self.axis.marker(truth, 0.03, FLOOR),
            replace(label, at=(x - 0.015, 0.07), align="right") if x > 0.5 else label,
            *self.axis.ticks(ticks, 0.92, lambda tick: t.percent(tick, 0)),
        ]
        return Scene(bins=[Bin("plot", (0, 0.37, 1, 0.63), title=title), dots], guides=guides)


def _story(
    s: Settings, tests: Retests, ratios: SplitRatios, needed: int, facts: dict[str, object]
) -> Player:
    t, data = s.t, choices.dataset(s)
    shapes = np.r_[np.full(REPEATS, 3), tests.first.target, data.target]
    drawn, own = np.split(np.arange(REPEATS, len(shapes)), [len(tests.first)])
    score_key = Key(s.say("dot"), 3, "ink/0.7")
    story = Story(s.say("title"), shapes, [*class_keys(data, t), plots.wrong_key(t), score_key])
    plot = DotPlot(s, np.hstack([tests.scores, ratios.estimates[:REPEATS]]))

    def test(key: str, step: int, count: int = REPEATS) -> None:
        size, scores = tests.sizes[step], tests.scores[:count, step]
        is_last = key in ("needed", "flawless")
        title = s.say("scores", count=count, size=size)
        scene = plot.draw(scores, title, tests.truth, "truth")
        title, box = t("method.test_bin", n=size), (0, 0, 1, 0.35)
        tested = Bin("drawn", box, drawn[:size], title=title, tone="test", sized=str(size))
        scene["bins"].append(tested)
        values = {"size": size, "count": count, "scores": common.score_range(s, scores)}
        chart = _funnel_chart(s, tests, step + (count > 1), needed, is_last)
        caption = s.say(f"step.{key}", **values, **facts)
        scene["wrong"], pace = drawn[tests.first_wrong], 1.5 if is_last else 1
        story.step(caption, **scene, panels=[chart], pace=pace, resume=is_last)

    def cut(key: str, step: int, done: int) -> None:
        size, scores = ratios.test_sizes[step], ratios.estimates[:, step]
        title = s.say("datasets", count=REPEATS, of=DATASETS, n=s.n)
        scene = plot.draw(scores[:REPEATS], title, float(ratios.truths.mean()), "mean_truth")
        width = float(np.clip(1 - size / s.n, 0.26, 0.74))
        boxes = {"train": (0, 0, width - 0.01, 0.35), "test": (width + 0.01, 0, 0.99 - width, 0.35)}
        for (role, box), marks in zip(boxes.items(), np.split(own, [s.n - size]), strict=True):
            scene["bins"].append(Bin(role, box, marks, title=s.say(role, n=len(marks)), tone=role))
        values = {"train": s.n - size, "test": size, "mean": scores.mean()}
        caption = s.say(f"step.{key}", away=100 * ratios.total[step], **values, **facts)
        story.step(caption, **scene, panels=[_prices_chart(s, ratios, done)])

    test("one", 0, count=1)
    test("many", 0)
    for step in range(1, len(TEST_SIZES)):
        test("grow", step)
    test("needed" if facts["planned"] == facts["truth"] else "flawless", len(TEST_SIZES) - 1)
    for step in range(len(PERCENTS)):
        cut("fixed" if not step else "cut", step, step + 1)
    cut("end", THIRD, len(PERCENTS))
    return story.player()


PART = Part("test", CONTROLS, build, jobs, tries=TRIES)
