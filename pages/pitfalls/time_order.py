"""Data in time order: random folds against forward-only splits."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.pitfalls.dependence import TimeOrder, time_order
from pages.kit.export.code import data_code
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level, Tones
from pages.kit.pictures.stage_axis import StageAxis
from pages.kit.pictures.story import Bin, Guide, Label, Line
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.pitfalls.pitfall import Pitfall, Program, slider
from pages.pitfalls.teller import LEAK, READING_PACE, SYMBOLS, TONES, Shot, Teller

PLOT = (0.07, 0.08, 0.92, 0.83)
FUTURES = 12  # drawn
GUTTER = 15


class Timeline:
    """The stage as a plot of price against day, with room for the days to come."""

    def __init__(self, teller: Teller[TimeOrder]) -> None:
        self.teller, self.prices = teller, teller.result.data.target
        self.futures = teller.result.futures[:FUTURES]
        self.days = teller.n + self.futures.shape[1]
        self.axis = StageAxis(-0.5, self.days - 0.5, left=0, right=1, within="plot")
        known = np.r_[self.prices, self.futures.ravel()]
        self.low, self.high = known.min() - 0.05 * np.ptp(known), known.max() + 0.05 * np.ptp(known)

    def points(self, days: ArrayLike, prices: ArrayLike) -> Array:
        down = (self.high - np.asarray(prices)) / (self.high - self.low)
        return np.column_stack([self.axis.across(days), down]).round(4)

    def line(self, days: ArrayLike, prices: ArrayLike, tone: str, width: float = 1.25) -> Line:
        return Line(self.points(days, prices).tolist(), within="plot", tone=tone, width=width)

    def bins(self, tones: Tones, *periods: Bin) -> list[Bin]:
        days = np.arange(self.teller.n)
        at = self.points(days, self.prices)
        return [*periods, Bin("plot", PLOT, days, look="none", tones=tones, at=at, columns=44)]

    def period(self, name: str, tone: str, start: int, end: int) -> Bin:
        left, top, width, height = PLOT
        day = width / self.days
        box = (left + day * start, 0, day * (end - start - 0.15), top + height)
        return Bin(name, box, title=self.teller.say(f"period.{name}"), tone=tone)

    def axes(self) -> list[Guide]:
        label = partial(Label, within="plot", align="right", tone="muted", scale=0.9)
        stride = int((self.high - self.low) / 3)
        ticks = round((self.low + self.high) / 2) + stride * np.arange(-1, 2)
        heights, below = self.points([0] * len(ticks), ticks)[:, 1], 1.045
        return [
            *(Line([(0, y), (1, y)], within="plot", tone="rule") for y in heights),
            *(label(str(price), (-0.015, y)) for price, y in zip(ticks, heights, strict=True)),
            *self.axis.ticks((0, *range(19, self.days, 20)), below, lambda day: str(day + 1)),
            label(self.teller.say("axis"), (1, below)),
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


def tell(teller: Teller[TimeOrder]) -> None:
    plot = Timeline(teller)
    teller.begin()
    _tell_random_folds(teller, plot)
    _tell_forward_splits(teller, plot)


def _tell_random_folds(teller: Teller[TimeOrder], plot: Timeline) -> None:
    result, axes, whole = teller.result, plot.axes(), plot.period("all", "idle", 0, teller.n)
    train, test = result.leaky.splits[0]
    consulted = result.consulted(train, test)
    later = consulted > test[:, None]
    # The close-up is of a day between two training days, where the price moves most.
    shown = (np.ptp(consulted, axis=1) == 2) * np.ptp(plot.prices[consulted], axis=1)
    close_up = partial(_close_up, teller, int(shown.argmax()), consulted)
    teller.step("data", Shot(plot.bins("idle", whole), close_up("idle"), axes))
    shot = Shot(plot.bins(teller.roles(test), whole), close_up(teller.roles(test)), axes)
    teller.step("shuffle", shot, resume=True, test=len(test))
    links = [plot.link(day, used) for day, two in zip(test, consulted, strict=True) for used in two]
    tones = teller.roles(test, consulted[later])
    shot = Shot(plot.bins(tones, whole), close_up(tones, predicted=True), axes + links)
    teller.step("leak", shot, peeking=later.any(axis=1).sum(), test=len(test))
    teller.step("wrong", Shot(shot.bins, _errors(teller, 0), axes + plot.misses(result.leaky, 0)))


def _tell_forward_splits(teller: Teller[TimeOrder], plot: Timeline) -> None:
    result, honest, axes, n = teller.result, teller.result.honest, plot.axes(), teller.n
    for split, (train, test) in enumerate(honest.splits):
        past = plot.period("past", "train", 0, test[0])
        tones = np.where(np.arange(n) > test[-1], "idle/0.3", teller.roles(test))
        bins = plot.bins(tones, past, plot.period("next", "test", test[0], test[-1] + 1))
        forecast = plot.line(test, honest.predictions[honest.splits.tested_in == split], "ink", 2)
        guides = [*axes, *plot.misses(honest, split), forecast]
        shot = Shot(bins, _errors(teller, split + 1), guides)
        key, pace = ("forward", 0.7) if split else ("repair", READING_PACE)
        error = teller.score(honest.scores("mae")[split])
        teller.step(key, shot, pace=pace, train=len(train), test=len(test), error=error)
    teller.step("right", shot)

    ahead = np.arange(n - 1, plot.days)
    paths = [plot.line(ahead, np.r_[plot.prices[-1], each], "test/0.45") for each in plot.futures]
    guides = [*axes, *paths, plot.line(ahead[1:], result.forecast, "ink", width=2.5)]
    periods = plot.period("past", "train", 0, n), plot.period("future", "test", n, plot.days)
    shot = Shot(plot.bins("train", *periods), shot.panel, guides)
    teller.step("truth", shot, days=len(result.forecast), futures=len(result.futures))


def _close_up(
    teller: Teller[TimeOrder], which: int, consulted: Array, tones: Tones, predicted: bool = False
) -> Chart:
    """One test day of the first random fold, among its neighbours."""
    leaky, prices, say = teller.result.leaky, teller.result.data.target, teller.say
    day, answer = leaky.splits.test[0][which], leaky.predictions[which]
    used, near = np.sort(consulted[which]), np.arange(max(day - 3, 0), min(day + 4, teller.n))
    traces = [figures.line(near + 1, prices[near], "idle/0.45", width=1.25)]
    traces.append(figures.dots(near + 1, prices[near], np.broadcast_to(tones, teller.n)[near], 14))
    levels = []
    if predicted:
        traces.append(figures.line(used + 1, prices[used], LEAK, "dot"))
        for other in used:
            side = say("close.after" if other > day else "close.before")
            place = "top center" if prices[other] > answer else "bottom center"
            name = figures.named([side], place)
            traces.append(figures.dots([other + 1], [prices[other]], "ink/0", 14) | name)
        traces.append(figures.dots([day + 1], [answer], "ink", 10, "diamond"))
        levels.append(Level(answer, f"◆ {say('close.prediction')}", "ink", None))
    x = figures.count_axis(say("close.x"), near[-1] + 1, near[0] + 1)
    low, high = prices[near].min(), prices[near].max()
    y = figures.axis(say("close.y"), (low - 0.3 * (high - low), high + 0.3 * (high - low)))
    return figures.chart(say("close.title", day=day + 1), traces, x, y, levels, gutter=GUTTER)


def _errors(teller: Teller[TimeOrder], forward: int) -> Chart:
    """The error of each random fold, and of the first `forward` forward splits."""
    leaky, honest = teller.result.leaky.scores("mae"), teller.result.honest.scores("mae")
    traces, levels = [], []
    for way, scores in (("wrong", leaky), ("right", honest[:forward])):
        traces.append(figures.dots(range(1, len(scores) + 1), scores, TONES[way], 12, SYMBOLS[way]))
        if len(scores):
            levels.append(Level(scores.mean(), teller.say(f"chart.{way}"), TONES[way], "dot"))
    x = figures.count_axis(teller.say("chart.x"), len(leaky))
    y = figures.axis("MAE", (0, figures.span(leaky, honest)[1]))
    return figures.chart(teller.say("chart.title"), traces, x, y, levels, gutter=GUTTER)


def program(s: Settings, result: TimeOrder) -> Program:
    scoring = """ = -cross_val_score(
    model, X, y, cv=cv, scoring=mae).mean()"""
    return Program(
        f"""{data_code(s, result.data)}
model = KNeighborsRegressor(2)
mae = "neg_mean_absolute_error\"""",
        f"cv = KFold(5, shuffle=True, random_state={s.seed})\nwrong{scoring}",
        f"cv = TimeSeriesSplit(5)\nright{scoring}",
    )


PITFALL = Pitfall(
    "time",
    slider("drift", 5, (0, 1, 2, 3, 5, 8)),
    (),
    time_order,
    tell,
    program,
    [Try("no_drift", {"drift": 0}, answer=1)],
    guessed="understatement",
    metric="mae",
)
