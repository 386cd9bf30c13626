"""Accuracy: each learner's interval, and whether a gap between two is more than noise."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from evalcore.experiments.own_data.comparison import Answers, Comparison, Difference, answer
from evalcore.scoring.leaders import paired_lead
from pages.criteria import common
from pages.criteria.common import FOLDS
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Player
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.model_view import class_keys
from pages.kit.pictures.plots import LOOKS, name_of, tone_of
from pages.kit.pictures.story import Bin, Key, Label, Story
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.kit.text import as_latex

SLOW_FOLDS = 2
REPEATS = Slider("repeats", 1, 1, 10)
TRIES = (
    Try("luck", {"data": "noise", "models": "knn,logistic"}, answer=1),
    Try("real", {"n": 600, "models": "logistic,svm"}, answer=0),
)
Pair = tuple[str, str]


def measure(s: Settings, batch: range) -> Answers:
    learners = [choices.learner(s, name) for name in s.models]
    return answer(choices.dataset(s), learners, common.folds(s, s.repeats).take(batch))


def jobs(s: Settings) -> list[PartJob]:
    each = budget.fitting(choices.dataset(s), [choices.learner(s, name) for name in s.models], 1)
    own = s.only(*choices.DATA_NAMES, *choices.LEARNER_NAMES, "models", "repeats")
    batches = budget.batches(FOLDS * s.repeats, each)
    return [PartJob(measure, own, batch, seconds=each * len(batch)) for batch in batches]


class Race:
    """The learners' results by name. A lone learner is set against the baseline."""

    def __init__(self, s: Settings, answers: Sequence[Answers]) -> None:
        self.s, self.data, self.splits = s, choices.dataset(s), common.folds(s, s.repeats)
        self._comparison = Comparison.collect(self.data, self.splits, answers)
        names = s.models if len(s.models) > 1 else (*s.models, "baseline")
        self.results = {name: self._comparison.results[choices.learner(s, name)] for name in names}
        self.scores = {name: result.scores("accuracy") for name, result in self.results.items()}
        self.means = {name: result.estimate("accuracy") for name, result in self.results.items()}
        # Folds that all score the same give no interval, and draw no whiskers.
        self.intervals = {
            name: np.array(result.interval("accuracy") or [self.means[name]] * 2)
            for name, result in self.results.items()
        }
        self.lead = paired_lead(self.scores, self.splits.test_to_train)
        self.ranked = sorted(names, key=lambda name: -round(self.means[name], 12))
        self.duels = list(dict.fromkeys((self.ranked[0], self.ranked[i]) for i in (1, -1)))

    def gap(self, pair: Pair) -> Difference:
        gap = self._comparison.difference("accuracy", *(self.results[n].learner for n in pair))
        assert gap is not None  # there are always several folds
        return gap

    def words(self, pair: Pair) -> dict[str, object]:
        t, gap = self.s.t, self.gap(pair)
        return {
            "first": name_of(t, pair[0]),
            "second": name_of(t, pair[1]),
            "best": self.means[pair[0]],
            "next": self.means[pair[1]],
            "gap": 100 * ScoreFormat(t).gap(self.means[pair[0]], self.means[pair[1]]),
            "p": f"< {t.number(0.001)}" if gap.p < 0.001 else f"= {t.number(gap.p)}",
        }

    def whiskers(self, name: str, tone: str) -> figures.Options:
        low, high = self.intervals[name]
        return figures.whiskers(self.means[name], low, high, tone)


def build(s: Settings, answers: Sequence[Answers]) -> list[Block]:
    race = Race(s, answers)
    gap, facts, count = race.gap(race.duels[0]), race.words(race.duels[0]), len(race.splits)
    points = 100 * gap.mean, 100 * gap.gaps.std(ddof=1)
    mean, deviation = (as_latex(s.t.format_field(value, "z.2f")) for value in points)
    ratio = as_latex(s.t.number(race.splits.test_to_train))
    t_value = as_latex(s.t.number(gap.t)) if np.isfinite(gap.t) else r"\infty"
    formula = (
        r"t = \frac{\bar d}{s \sqrt{\frac{1}{J} + \frac{|test|}{|train|}}}"
        rf" = \frac{{{mean}}}{{{deviation} \sqrt{{\frac{{1}}{{{count}}} + {ratio}}}}} = {t_value}"
    )
    return [
        _story(s, race),
        *sections.formula(s, [formula], s.say("reading", splits=count, **facts)),
        Charts([_gaps_chart(s, race, list(combinations(race.ranked, 2)))]),
        *sections.closing(s, TRIES, facts),
    ]


def _scores_chart(s: Settings, race: Race, done: int, summed: bool = False) -> Chart:
    """The first `done` splits' scores, and perhaps each mean with its interval."""
    traces, (strength, size) = [], (0.25, 8) if summed else (0.8, 11)
    for row, (name, scores) in enumerate(race.scores.items()):
        (tone, symbol), rows = LOOKS[name], row + np.linspace(-0.18, 0.18, len(scores))
        traces.append(figures.dots(scores[:done], rows[:done], f"{tone}/{strength}", size, symbol))
        if summed:
            whiskers = race.whiskers(name, "ink")
            traces.append(figures.dots([race.means[name]], [row], tone, 15, error_x=whiskers))
    x = ScoreFormat(s.t).axis(*race.scores.values(), *race.intervals.values())
    y = plots.rows_axis([name_of(s.t, name) for name in race.scores]) | {"showgrid": True}
    traces = [trace | {"hoverinfo": "x"} for trace in traces]
    return figures.chart(s.say("means" if summed else "scores"), traces, x, y)


def _gaps_chart(s: Settings, race: Race, pairs: Sequence[Pair], shown: int | None = None) -> Chart:
    gaps = list(map(race.gap, pairs))
    traces = [figures.line([0, 0], [-1, len(pairs)], "ink", "dash", 1.5)]
    for row, gap in enumerate(gaps[:shown]):
        tone, symbol = ("good", "circle") if gap.beyond_noise else ("muted", "circle-open")
        mean, low, high = np.multiply([gap.mean, *gap.interval], 100)
        bar = figures.whiskers(mean, low, high, tone)
        traces.append(figures.dots([mean], [row], tone, 13, symbol, error_x=bar, hoverinfo="x"))
    limits = figures.span(0, *(np.multiply(gap.interval, 100) for gap in gaps))
    y = plots.rows_axis([" −\n".join(name_of(s.t, name) for name in pair) for pair in pairs])
    x = figures.axis(s.say("gap_axis"), limits)
    return figures.chart(s.say("gaps"), traces, x, y, height=6 + 2.6 * len(pairs))


def _story(s: Settings, race: Race) -> Player:
    t, data, splits, n = s.t, race.data, race.splits, len(race.data)
    examples = np.tile(np.arange(n), 1 + len(race.results))  # then a copy for each learner
    roles = [Key(t("method.train"), 0, "train/0.5"), Key(t("method.test"), 0, "test")]
    legend = [*class_keys(data, t), *roles, plots.wrong_key(t)]
    story = Story(s.say("title"), data.target[examples], legend, examples=examples)
    order, pitch = np.concatenate(splits.test[:FOLDS]), 0.56 / len(race.results)

    def add(caption: str, fold: int | None, chart: Chart, pace: float = 1) -> None:
        test = order[:0] if fold is None else splits.test[fold]
        tones = np.where(np.isin(order, test), "test", "idle" if fold is None else "train/0.5")
        title = t("method.all_bin", n=n)
        bins = [Bin("all", (0, 0, 1, 0.42), order, title=title, tones=tones, sized="all")]
        guides, wrong = [], []
        for row, (name, result) in enumerate(race.results.items()):
            top, copy = 0.44 + row * pitch, (row + 1) * n
            bins.append(Bin(name, (0.27, top, 0.62, 0.88 * pitch), test + copy, tone="test"))
            middle = top + 0.44 * pitch
            guides.append(Label(name_of(t, name), (0, middle), bold=True, width=0.26))
            if fold is not None:
                wrong += list(result.mistakes[fold] + copy)
                tally = f"{len(test) - len(result.mistakes[fold])}/{len(test)}"
                guides.append(Label(tally, (1, middle), align="right", bold=True, width=0.1))
        story.step(caption, bins, [chart], guides=guides, wrong=wrong, pace=pace)

    add(s.say("step.data", k=FOLDS), None, _scores_chart(s, race, 0))
    for fold, size in enumerate(splits.test_sizes[:FOLDS]):
        right = [size - len(result.mistakes[fold]) for result in race.results.values()]
        key = "step.fold" if min(right) < max(right) else "step.tied"
        caption = s.say(key, fold=fold + 1, size=size, low=min(right), high=max(right))
        add(caption, fold, _scores_chart(s, race, fold + 1), 1 if fold < SLOW_FOLDS else 0.5)
    best, summary = race.lead.winner, _scores_chart(s, race, len(splits), summed=True)
    low, high = (t.percent(end, 0) for end in race.intervals[best])
    key = "shared" if race.lead.verdict == "tie" else "steady" if low == high else "means"
    values = {"name": plots.names_of(t, race.lead.leaders), "low": low, "high": high}
    caption = s.say(f"step.{key}", splits=len(splits), score=race.means[best], **values)
    add(caption, FOLDS - 1, summary, 1.3)
    for shown, pair in enumerate(race.duels, 1):
        lead = paired_lead({name: race.scores[name] for name in pair}, splits.test_to_train)
        panels = [summary, _gaps_chart(s, race, race.duels, shown)]
        caption = s.say(f"step.{lead.verdict}", **race.words(pair))
        story.step(caption, _duel(s, race, pair), panels, legend=class_keys(data, t), pace=1.5)
    return story.player()


def _duel(s: Settings, race: Race, pair: Pair) -> list[Bin]:
    """The examples, by which of two learners gets them right in the first repetition."""
    first, second = (np.concatenate(race.results[name].mistakes[:FOLDS]) for name in pair)
    agreed = np.setdiff1d(np.arange(len(race.data)), np.setxor1d(first, second))
    bins = [Bin("all", (0, 0, 1, 0.62), agreed, title=s.say("agree", n=len(agreed)), sized="duel")]
    only = np.setdiff1d(second, first), np.setdiff1d(first, second)
    for name, left, marks in zip(pair, (0, 0.51), only, strict=True):
        label, box = name_of(s.t, name), (left, 0.64, 0.49, 0.36)
        title = s.say("only", name=label, n=len(marks))
        bins.append(Bin(label, box, marks, title=title, tone=tone_of(name), sized="duel"))
    return bins


PART = Part("accuracy", (*common.CONTROLS, REPEATS), build, jobs, tries=TRIES)
