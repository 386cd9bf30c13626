"""Data in time order: random folds against forward-only splits."""

from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.pitfalls.dependence import TimeOrder, time_order
from pages.kit.controls import Settings
from pages.kit.export.code import data_code
from pages.kit.player import figures
from pages.kit.player.figures import Json
from pages.kit.player.story import Bin, Label, Line
from pages.pitfalls.part import LEAK, TONES, Code, Part, Teller, slider

PLOT = (0.07, 0.08, 0.92, 0.83)
FUTURES = 12  # drawn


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
        x, _, width, height = PLOT
        box = (
            x + width * start / self.days,
            0,
            width * (end - start) / self.days,
            PLOT[1] + height,
        )
        return Bin(name, box, title=self.teller.say(f"period.{name}"), tone=tone)

    def axes(self) -> list[Label | Line]:
        t, ticks = self.teller.t, np.linspace(self.low, self.high, 7)[1::2].round().astype(int)
        guides: list[Label | Line] = [self.line(range(self.teller.n), self.prices, "idle/0.45")]
        for price, (_, y) in zip(ticks, self.points([0] * 3, ticks), strict=True):
            guides.append(Line([(0, y), (1, y)], within="plot", tone="rule"))
            guides.append(
                Label(
                    t.format_field(price, ""),
                    (-0.01, y),
                    within="plot",
                    align="right",
                    tone="muted",
                    scale=0.9,
                )
            )
        for day in (1, *range(20, self.days, 20)):
            at = ((day - 0.5) / self.days, 1.045)
            guides.append(
                Label(str(day), at, within="plot", align="center", tone="muted", scale=0.9)
            )
        return [
            *guides,
            Label(
                self.teller.say("axis"),
                (1, 1.045),
                within="plot",
                align="right",
                tone="muted",
                scale=0.9,
            ),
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
    result: TimeOrder = teller.result
    plot, n = Timeline(teller), teller.n
    axes, whole = plot.axes(), plot.period("all", "idle", 0, n)
    teller.begin()

    teller.step(teller.say("step.data"), plot.bins("idle", whole), _errors(teller), guides=axes)
    train, test = result.leaky.splits[0]
    caption, bins = teller.say("step.shuffle", test=len(test)), plot.bins(teller.roles(test), whole)
    teller.step(caption, bins, _errors(teller), guides=axes, resume=True)
    consulted = result.consulted(train, test)
    later = consulted > test[:, None]
    links = [
        plot.link(day, other) for day, pair in zip(test, consulted, strict=True) for other in pair
    ]
    bins = plot.bins(teller.roles(test, consulted[later]), whole)
    caption = teller.say("step.leak", peeking=int(later.any(axis=1).sum()), test=len(test))
    teller.step(caption, bins, _errors(teller), guides=axes + links)
    guides = axes + plot.misses(result.leaky, 0)
    teller.step(teller.say("step.wrong"), bins, _errors(teller, True), "wrong", guides=guides)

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
        scene: tuple = plot.bins(tones, *periods), _errors(teller, True, split + 1)
        key, pace = ("step.forward", 0.7) if split else ("step.repair", 1.6)
        caption = teller.say(
            key, train=len(train), test=len(test), error=teller.score(errors[split])
        )
        teller.step(caption, *scene, guides=guides, pace=pace)
    teller.step(teller.say("step.right"), *scene, reveal="right", guides=guides)

    ahead = np.arange(n - 1, plot.days)
    paths = [
        plot.line(ahead, np.r_[plot.prices[-1], future], "test/0.45") for future in plot.futures
    ]
    guides = [*axes, *paths, plot.line(ahead[1:], result.forecast, "ink", width=2.5)]
    bins = plot.bins(
        "train", plot.period("past", "train", 0, n), plot.period("future", "test", n, plot.days)
    )
    caption = teller.say("step.truth", days=len(result.forecast), futures=len(result.futures))
    teller.step(caption, bins, scene[1], "truth", guides=guides)


def _errors(teller: Teller, leaky: bool = False, forward: int = 0) -> Json:
    """The error of each random fold, and of the first `forward` forward splits."""
    scores: dict[str, Array] = {
        "wrong": teller.result.leaky.scores("mae"),
        "right": teller.result.honest.scores("mae"),
    }
    count, traces, labels = len(scores["wrong"]), [], []
    for way, done, symbol in (("wrong", count * leaky, "diamond"), ("right", forward, "circle")):
        traces.append(figures.dots(np.arange(done) + 1, scores[way][:done], TONES[way], 12, symbol))
        if done:
            labels.append(
                figures.Level(scores[way][done - 1], teller.say(f"chart.{way}"), TONES[way], None)
            )
    y = teller.part.score_axis(teller.settings, (0, figures.span(*scores.values())[1]))
    x = figures.count_axis(teller.say("chart.x"), count)
    return figures.chart(teller.say("chart.title"), traces, x, y, labels, gutter=15)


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
