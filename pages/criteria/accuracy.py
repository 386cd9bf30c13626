"""Accuracy: each learner's interval, and whether a gap between two is more than noise."""

from itertools import combinations
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.criteria.accuracy import gap_deviation
from evalcore.experiments.own_data import Comparison, Difference, compare
from pages.criteria import setting
from pages.criteria.setting import FOLDS
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Part, Telling, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json
from pages.kit.pictures.model_view import class_keys
from pages.kit.pictures.plots import LOOKS, name_of, tone_of
from pages.kit.pictures.story import Bin, Film, Key, Label, Story
from pages.kit.text import as_latex

SLOW_FOLDS = 2


def measure(s: Settings) -> Comparison:
    learners = [setting.learner(s, name) for name in s.models]
    return compare(choices.dataset(s), learners, setting.folds(s, s.repeats))


def jobs(s: Settings) -> list[Job]:
    return [(s.only(*setting.DATA, *setting.OPTIONS, "models", "repeats"), measure)]


class Race:
    """The learners' results by name. A lone learner is set against the baseline."""

    def __init__(self, s: Settings, comparison: Comparison) -> None:
        self.s, self.t, self.comparison = s, s.t, comparison
        every = {learner.name: result for learner, result in comparison.results.items()}
        names = s.models if len(s.models) > 1 else (*s.models, "baseline")
        self.results: dict[str, ec.Evaluation] = {name: every[name] for name in names}
        self.means = {name: every[name].estimate("accuracy") for name in names}
        self.ranked = sorted(names, key=lambda name: -round(self.means[name], 12))
        self.intervals: dict[str, Any] = {name: every[name].interval("accuracy") for name in names}
        self.gaps = {pair: self._gap(*pair) for pair in combinations(self.ranked, 2)}
        self.duels = list(dict.fromkeys((self.ranked[0], self.ranked[i]) for i in (1, -1)))

    def _gap(self, first: str, second: str) -> Difference:
        learners = (self.results[name].learner for name in (first, second))
        gap = self.comparison.difference("accuracy", *learners)
        assert gap is not None  # there are always several folds
        return gap

    def words(self, pair: tuple[str, str]) -> dict[str, Any]:
        gap, (first, second) = self.gaps[pair], (name_of(self.t, name) for name in pair)
        p = f"< {self.t.number(0.001)}" if gap.p < 0.001 else f"= {self.t.number(gap.p)}"
        return {"first": first, "second": second, "gap": abs(100 * gap.mean), "p": p}

    def whiskers(self, name: str, tone: str) -> Json:
        low, high = self.intervals[name]
        return figures.whiskers(self.means[name], low, high, tone)

    def scores_chart(self, done: int, summed: bool = False) -> Json:
        """The first `done` splits' scores, and perhaps each mean with its interval."""
        traces, names = [], [name_of(self.t, name) for name in self.results]
        for row, (name, result) in enumerate(self.results.items()):
            tone, symbol = LOOKS[name]
            rows = row + np.linspace(-0.18, 0.18, len(result.splits))[:done]
            faded = f"{tone}/{0.25 if summed else 0.8}"
            traces.append(
                figures.dots(
                    result.scores("accuracy")[:done], rows, faded, 8 if summed else 11, symbol
                )
            )
            if summed:
                whiskers = self.whiskers(name, "ink")
                traces.append(figures.dots([self.means[name]], [row], tone, 15, error_x=whiskers))
        scores = [result.scores("accuracy") for result in self.results.values()]
        x = plots.share_axis(self.t("metric_axes.accuracy"), *scores, *self.intervals.values())
        title = say(self.s, "means" if summed else "scores")
        traces = [trace | {"hoverinfo": "x"} for trace in traces]
        return figures.chart(title, traces, x, plots.rows_axis(names) | {"showgrid": True})

    def gaps_chart(self, pairs: list[tuple[str, str]], shown: int | None = None) -> Json:
        gaps = [self.gaps[pair] for pair in pairs]
        traces = [figures.line([0, 0], [-1, len(pairs)], "ink", "dash", 1.5)]
        for row, gap in enumerate(gaps[:shown]):
            tone, symbol = ("good", "circle") if gap.beyond_noise else ("muted", "circle-open")
            low, high = gap.interval
            whiskers = figures.whiskers(100 * gap.mean, 100 * low, 100 * high, tone)
            traces.append(
                figures.dots([100 * gap.mean], [row], tone, 13, symbol, error_x=whiskers)
                | {"hoverinfo": "x"}
            )
        limits = figures.span(0, *(np.multiply(gap.interval, 100) for gap in gaps))
        names = [" −\n".join(name_of(self.t, name) for name in pair) for pair in pairs]
        return figures.chart(
            say(self.s, "gaps"),
            traces,
            figures.axis(say(self.s, "gap_axis"), limits),
            plots.rows_axis(names),
            height=6 + 2.6 * len(pairs),
        )


def tell(s: Settings, measured: list[Comparison]) -> Telling:
    race = Race(s, measured[0])
    splits, pair = race.comparison.splits, race.duels[0]
    gap, ratio = race.gaps[pair], as_latex(s.t.number(splits.test_to_train))
    spread = gap_deviation(*(race.results[name] for name in pair))
    mean, deviation = (
        as_latex(s.t.format_field(100 * value, "z.2f")) for value in (gap.mean, spread)
    )
    t_value = as_latex(s.t.number(gap.t)) if np.isfinite(gap.t) else r"\infty"
    return Telling(
        film=_film(race),
        formulas=[
            r"t = \frac{\bar d}{s \sqrt{\frac{1}{J} + \frac{|test|}{|train|}}}"
            rf" = \frac{{{mean}}}{{{deviation} \sqrt{{\frac{{1}}{{{len(splits)}}} + {ratio}}}}}"
            f" = {t_value}"
        ],
        reading=say(s, "reading", splits=len(splits), **race.words(pair)),
        charts=[race.gaps_chart(list(race.gaps))],
        facts=race.words(pair) | {"best": race.means[pair[0]], "next": race.means[pair[1]]},
    )


def _film(race: Race) -> Film:
    s, data, splits = race.s, race.comparison.data, race.comparison.splits
    n, names = len(data), list(race.results)
    examples = np.tile(np.arange(n), 1 + len(names))  # then a copy for each learner
    roles = [Key(s.t("method.train"), 0, "train/0.5"), Key(s.t("method.test"), 0, "test")]
    legend = [*class_keys(data, s.t), *roles, plots.wrong_key(s.t)]
    story = Story(say(s, "title"), data.target[examples], legend, examples=examples)
    order = np.concatenate(splits.test[:FOLDS])

    def stage(fold: int | None) -> dict[str, Any]:
        test = order[:0] if fold is None else splits.test[fold]
        tones = np.where(np.isin(order, test), "test", "idle" if fold is None else "train/0.5")
        title = s.t("method.all_bin", n=n)
        bins = [Bin("all", (0, 0, 1, 0.42), order, title=title, tones=tones, sized="all")]
        guides, wrong, pitch = [], [], 0.56 / len(names)
        for row, name in enumerate(names):
            top, copy = 0.44 + row * pitch, (row + 1) * n
            bins.append(Bin(name, (0.27, top, 0.62, 0.88 * pitch), test + copy, tone="test"))
            middle = top + 0.44 * pitch
            guides.append(Label(name_of(s.t, name), (0, middle), bold=True, width=0.26))
            if fold is not None:
                mistakes = race.results[name].mistakes[fold]
                wrong += list(mistakes + copy)
                tally = f"{len(test) - len(mistakes)}/{len(test)}"
                guides.append(Label(tally, (1, middle), align="right", bold=True, width=0.1))
        return {"bins": bins, "guides": guides, "wrong": wrong}

    opening = say(s, "step.data", count=len(names), k=FOLDS)
    story.step(opening, panels=[race.scores_chart(0)], resume=True, **stage(None))
    for fold in range(FOLDS):
        size = len(splits.test[fold])
        right = [size - len(result.mistakes[fold]) for result in race.results.values()]
        key = "step.fold" if min(right) < max(right) else "step.tied"
        caption = say(s, key, fold=fold + 1, size=size, low=min(right), high=max(right))
        pace = 1 if fold < SLOW_FOLDS else 0.5
        story.step(caption, panels=[race.scores_chart(fold + 1)], pace=pace, **stage(fold))
    best, summary = race.ranked[0], race.scores_chart(len(splits), summed=True)
    low, high = race.intervals[best]
    values = {"name": name_of(s.t, best), "score": race.means[best], "low": low, "high": high}
    caption = say(s, "step.means", splits=len(splits), **values)
    story.step(caption, panels=[summary], pace=1.3, **stage(FOLDS - 1))
    for shown, pair in enumerate(race.duels, 1):
        verdict = "step.real" if race.gaps[pair].beyond_noise else "step.noise"
        wrong = [_mistaken(race.results[name]) for name in pair]
        panels = [summary, race.gaps_chart(race.duels, shown)]
        caption, bins = say(s, verdict, **race.words(pair)), _duel(race, pair, *wrong)
        story.step(caption, bins, panels, legend=class_keys(data, s.t), pace=1.5)
    return story.film()


def _mistaken(result: ec.Evaluation) -> Array:
    """For each example, whether it was put in the wrong class in the first repetition."""
    return np.isin(np.arange(len(result.data)), np.concatenate(result.mistakes[:FOLDS]))


def _duel(race: Race, pair: tuple[str, str], first: Array, second: Array) -> list[Bin]:
    """The examples, by which of two learners gets them right."""
    names = [name_of(race.t, name) for name in pair]
    groups = [
        ("agree", (0, 0, 1, 0.62), first == second, "", "idle"),
        ("only", (0, 0.64, 0.49, 0.36), ~first & second, names[0], tone_of(pair[0])),
        ("only", (0.51, 0.64, 0.49, 0.36), first & ~second, names[1], tone_of(pair[1])),
    ]
    return [
        Bin(
            name or "all",
            box,
            np.flatnonzero(members),
            title=say(race.s, key, name=name, n=int(members.sum())),
            tone=tone,
            sized="duel",
        )
        for key, box, members, name, tone in groups
    ]


PART = Part(
    jobs,
    tell,
    setting.SHARED | {"repeats": {}},
    (
        Try("luck", {"data": "noise", "models": "knn,logistic"}, answer=1),
        Try("real", {"n": 600, "models": "logistic,svm"}, answer=0),
    ),
)
