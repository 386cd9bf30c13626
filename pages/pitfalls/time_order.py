"""Data in time order: random folds against forward-only splits."""

from functools import partial
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.pitfalls.dependence import TimeOrder, time_order
from pages.kit.controls import Settings
from pages.kit.export.code import data_code
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json
from pages.kit.pictures.story import Bin, Label, Line
from pages.pitfalls.part import LEAK, READING_PACE, SYMBOLS, TONES, Code, Part, Teller, slider

PLOT = (0.07, 0.08, 0.92, 0.83)
FUTURES = 12  # drawn
GUTTER = 15


class Timeline:
    """The stage as a plot of price against day, with room for the days to come."""

    def __init__(self, teller: Teller) -> None:
        self.teller, self.prices = teller, teller.data.target
        self.futures = teller.result.futures[:FUTURES]
        self.days = teller.n + self.futures.shape[1]
        known = np.r_[self.prices, self.futures.ravel()]
        self.low, self.high = known.min() - 0.05 * np.ptp(known), known.max() + 0.05 * np.ptp(known)

    def points(self, days: Any, prices: Any) -> Any:
        across, down = (np.asarray(days) + 0.5) / self.days, self.high - np.asarray(prices)
        return np.column_stack([across, down / (self.high - self.low)]).round(4)

    def line(self, days: Any, prices: Any, tone: str, **options: Any) -> Line:
        return Line(self.points(days, prices).tolist(), within="plot", tone=tone, **options)

    def bins(self, tones: Any, *periods: Bin) -> list[Bin]:
        days = np.arange(self.teller.n)
        at = self.points(days, self.prices)
        return [*periods, Bin("plot", PLOT, days, look="none", tones=tones, at=at, columns=44)]

    def period(self, name: str, tone: str, start: int, end: int) -> Bin:
        left, _, width, height = PLOT
        day = width / self.days
        box = (left + day * start, 0, day * (end - start - 0.15), PLOT[1] + height)
        return Bin(name, box, title=self.teller.say(f"period.{name}"), tone=tone)

    def axes(self) -> list[Label | Line]:
        def label(text: str, x: float, y: float, align: Any = "right") -> Label:
            return Label(text, (x, y), within="plot", align=align, tone="muted", scale=0.9)

        stride = int((self.high - self.low) / 3)
        ticks = round((self.low + self.high) / 2) + stride * np.arange(-1, 2)
        heights, below = self.points([0] * len(ticks), ticks)[:, 1], 1.045
        days = (1, *range(20, self.days, 20))
        return [
            *(Line([(0, y), (1, y)], within="plot", tone="rule") for y in heights),
            *(label(str(price), -0.015, y) for price, y in zip(ticks, heights, strict=True)),
            *(label(str(day), (day - 0.5) / self.days, below, "center") for day in days),
            label(self.teller.say("axis"), 1, below),
            self.line(range(self.teller.n), self.prices, "idle/0.45"),
        ]

    def misses(self, result: ec.Evaluation, split: int) -> list[Line]:
        """A stem from each test day's price to its prediction."""
        answers = result.predictions[result.splits.tested_in == split]
        return [
            self.line([day, day], [self.prices[day], answer], "test", width=2)
            for day, answer in zip(result.splits.test[split], answers, strict=True)
        ]

    def link(self, day: int, other: int) -> Line:
        """From a test day to a day that its prediction uses."""
        tone, width = (LEAK, 3) if other > day else ("train", 1.5)
        return self.line([day, other], self.prices[[day, other]], tone, width=width)


def tell(teller: Teller) -> None:
    plot = Timeline(teller)
    teller.begin()
    _tell_random_folds(teller, plot)
    _tell_forward_splits(teller, plot)


def _tell_random_folds(teller: Teller, plot: Timeline) -> None:
    result: TimeOrder = teller.result
    axes, whole = plot.axes(), plot.period("all", "idle", 0, teller.n)
    train, test = result.leaky.splits[0]
    consulted = result.consulted(train, test)
    later = consulted > test[:, None]
    # The close-up is of a day between two training days, where the price moves most.
    shown = (np.ptp(consulted, axis=1) == 2) * np.ptp(plot.prices[consulted], axis=1)
    close_up = partial(_close_up, teller, int(shown.argmax()), consulted)
    teller.step(teller.say("step.data"), plot.bins("idle", whole), close_up("idle"), guides=axes)
    caption, tones = teller.say("step.shuffle", test=len(test)), teller.roles(test)
    teller.step(caption, plot.bins(tones, whole), close_up(tones), guides=axes, resume=True)
    links = [
        plot.link(day, used) for day, pair in zip(test, consulted, strict=True) for used in pair
    ]
    tones = teller.roles(test, consulted[later])
    bins = plot.bins(tones, whole)
    caption = teller.say("step.leak", peeking=int(later.any(axis=1).sum()), test=len(test))
    teller.step(caption, bins, close_up(tones, predicted=True), guides=axes + links)
    guides = axes + plot.misses(result.leaky, 0)
    teller.step(teller.say("step.wrong"), bins, _errors(teller, 0), "wrong", guides=guides)


def _tell_forward_splits(teller: Teller, plot: Timeline) -> None:
    result: TimeOrder = teller.result
    axes, n = plot.axes(), teller.n
    splits, errors = result.honest.splits, result.honest.scores("mae")
    for split, (train, test) in enumerate(splits):
        periods = [
            plot.period("past", "train", 0, test[0]),
            plot.period("next", "test", test[0], test[-1] + 1),
        ]
        tones = np.where(np.arange(n) > test[-1], "idle/0.3", teller.roles(test))
        answers = result.honest.predictions[splits.tested_in == split]
        guides = [
            *axes,
            *plot.misses(result.honest, split),
            plot.line(test, answers, "ink", width=2),
        ]
        bins, chart = plot.bins(tones, *periods), _errors(teller, split + 1)
        key, pace = ("step.forward", 0.7) if split else ("step.repair", READING_PACE)
        error = teller.score(errors[split])
        caption = teller.say(key, train=len(train), test=len(test), error=error)
        teller.step(caption, bins, chart, guides=guides, pace=pace)
    teller.step(teller.say("step.right"), bins, chart, "right", guides=guides)

    ahead = np.arange(n - 1, plot.days)
    paths = [
        plot.line(ahead, np.r_[plot.prices[-1], future], "test/0.45") for future in plot.futures
    ]
    guides = [*axes, *paths, plot.line(ahead[1:], result.forecast, "ink", width=2.5)]
    bins = plot.bins(
        "train", plot.period("past", "train", 0, n), plot.period("future", "test", n, plot.days)
    )
    caption = teller.say("step.truth", days=len(result.forecast), futures=len(result.futures))
    teller.step(caption, bins, chart, "truth", guides=guides)


def _close_up(
    teller: Teller, which: int, consulted: Array, tones: Any, predicted: bool = False
) -> Json:
    """One test day of the first random fold, among its neighbours."""
    leaky, prices = teller.result.leaky, teller.data.target
    day, used, answer = (
        leaky.splits.test[0][which],
        np.sort(consulted[which]),
        leaky.predictions[which],
    )
    near = np.arange(max(day - 3, 0), min(day + 4, teller.n))
    traces = [figures.line(near + 1, prices[near], "idle/0.45", width=1.25)]
    traces.append(figures.dots(near + 1, prices[near], np.broadcast_to(tones, teller.n)[near], 14))
    levels = []
    if predicted:
        sides = [teller.say("close.after" if other > day else "close.before") for other in used]
        traces.append(figures.line(used + 1, prices[used], LEAK, "dot"))
        for other, side in zip(used, sides, strict=True):
            name = figures.named(
                [side], "top center" if prices[other] > answer else "bottom center"
            )
            traces.append(figures.dots([other + 1], [prices[other]], "ink/0", 14) | name)
        traces.append(figures.dots([day + 1], [answer], "ink", 10, "diamond"))
        levels.append(figures.Level(answer, f"◆ {teller.say('close.prediction')}", "ink", None))
    x = figures.count_axis(teller.say("close.x"), near[-1] + 1, near[0] + 1)
    low, high = prices[near].min(), prices[near].max()
    y = figures.axis(teller.say("close.y"), (low - 0.3 * (high - low), high + 0.3 * (high - low)))
    return figures.chart(
        teller.say("close.title", day=day + 1), traces, x, y, levels, gutter=GUTTER
    )


def _errors(teller: Teller, forward: int) -> Json:
    """The error of each random fold, and of the first `forward` forward splits."""
    leaky, honest = teller.result.leaky.scores("mae"), teller.result.honest.scores("mae")
    traces, levels = [], []
    for way, scores in (("wrong", leaky), ("right", honest[:forward])):
        traces.append(
            figures.dots(np.arange(len(scores)) + 1, scores, TONES[way], 12, SYMBOLS[way])
        )
    levels.append(figures.Level(teller.result.wrong, teller.say("chart.wrong"), LEAK, "dot"))
    if forward:
        mean = teller.result.honest.running("mae")[forward - 1]
        levels.append(figures.Level(mean, teller.say("chart.right"), TONES["right"], "dot"))
    x = figures.count_axis(teller.say("chart.x"), len(leaky))
    y = figures.axis("MAE", (0, figures.span(leaky, honest)[1]))
    return figures.chart(teller.say("chart.title"), traces, x, y, levels, gutter=GUTTER)


def code(s: Settings, result: TimeOrder) -> Code:
    scoring = """ = -cross_val_score(
    model, X, y, cv=cv, scoring=mae).mean()"""
    return Code(
        f"""{data_code(s, result.data)}
model = KNeighborsRegressor(2)
mae = "neg_mean_absolute_error\"""",
        f"cv = KFold(5, shuffle=True, random_state={s.seed})\nwrong{scoring}",
        f"cv = TimeSeriesSplit(5)\nright{scoring}",
    )


PART = Part(
    "time",
    slider("drift", 5, (0, 1, 2, 3, 5, 8)),
    (),
    time_order,
    lambda s: {"drift": s.drift},
    tell,
    code,
    guessed="understatement",
    metric="mae",
)
