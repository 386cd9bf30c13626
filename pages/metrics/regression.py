"""The lesson for regression: errors are drawn, summed, squared, and spoiled by an outlier."""

from collections.abc import Sequence

import numpy as np

from evalcore.data.plane import plane
from evalcore.experiments.outliers import Outlier, variation
from evalcore.scoring.metrics import cumulative_score
from pages.kit import sections
from pages.kit.blocks import Charts, Player
from pages.kit.method.formulas import estimate_formula
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Axis, Chart, Level
from pages.kit.pictures.model_view import ModelView
from pages.kit.pictures.story import FAST, Key, Scene, Story
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.kit.text import Text
from pages.metrics.errors import PLAIN, WILD, ErrorStage
from pages.metrics.pieces import Explained, Term, equation, run_of, running_chart, turns

SCORES = ("mae", "mse", "rmse", "r2")
GROWING = {"mse": ("fold0", "solid"), "rmse": ("fold1", "dash"), "mae": ("ink", "dot")}
MOST_OUTLIER = 10  # standard deviations
SIZES = np.linspace(0, MOST_OUTLIER, 4 * MOST_OUTLIER + 1)
MOST_DECIMALS = 8
ABSOLUTE, SQUARED = "Σ |d(x) − o(x)|", "Σ (d(x) − o(x))²"


def explain(s: Settings, invitation: str) -> Explained:
    """`invitation` ends the last caption, if there is a slider to drag."""
    outlier = Outlier(run_of(s).result)
    story = ErrorStory(s, outlier)
    reading = s.say("regress.reading")
    if story.fresh:
        reading += " " + s.say("regress.fresh", mae=s.t.number(story.fresh["mae"]))
    formulas = sections.formula(s, list(map(estimate_formula, story.words.values())), reading)
    charts = Charts([story.growth_chart, _r2_chart(s, outlier)])
    facts = story.growth | {"share": outlier.share("mse", s.outlier)}
    return story.player(invitation), [*formulas, charts], facts


class ErrorStory:
    """The test examples, the outlier among them, take their turns from left to right."""

    def __init__(self, s: Settings, outlier: Outlier) -> None:
        self.s, self.say, self.number, self.outlier = s, s.say, s.t.number, outlier
        clean, self.result = outlier.clean, outlier.spoiled(s.outlier)
        self.words = {m: Narrator(s, MethodRun(self.result, m)) for m in SCORES}
        self.fresh = outlier.fresh_scores(SCORES)
        self.growth = {metric: outlier.growth(metric, s.outlier) for metric in GROWING}
        self.growth_chart = _growth_chart(s, outlier)
        self.view, test = ModelView(self.result.data, s.t), clean.splits.tested
        self.surface, self.size = self.view.surfaces(self.result)[0], len(test)
        order = plane(clean.data).points[test, 0].argsort(kind="stable")
        self.errors = ErrorStage(self.words["mae"], order, outlier.seat if s.outlier else None)
        self.absolute, self.squared = self.errors.losses.values()
        keys = [Key(s.say("regress.actual"), 0, PLAIN), Key(s.say("regress.predicted"))]
        keys += [Key(s.say("regress.outlier"), 0, WILD)] if s.outlier else []
        self.story = Story(s.say("title"), np.zeros(s.n, int), keys, shown=test)

    def player(self, invitation: str) -> Player:
        self._add_up()
        self._average()
        self._compare(invitation)
        return self.story.player()

    def _step(
        self,
        caption: str,
        stage: Scene,
        terms: Sequence[Term],
        chart: Chart,
        seen: int | None = None,
        pace: float = 1.4,
        resume: bool = False,
    ) -> None:
        examples, tones = self.errors.examples, np.full(self.s.n, "idle/0.3", object)
        tones[examples] = self.errors.tones
        view = self.view.panel(tones, self.surface, examples[:seen], self.errors.predicted[:seen])
        stage["guides"] += equation(*terms)
        self.story.step(caption, panels=[view, chart], stagger=0, pace=pace, resume=resume, **stage)

    def _chart(self, metric: str, seen: int) -> Chart:
        actual, predicted = self.errors.actual, self.errors.predicted
        running = cumulative_score(metric, self.result.data, actual, predicted)
        return running_chart(self.words[metric], running, seen, self.fresh.get(metric))

    def _add_up(self) -> None:
        errors, number = self.errors, self.number

        def step(caption: str, summed: int, seen: int, pace: float = 1) -> None:
            total = number(self.absolute[:summed].sum()) + (" + …" if summed < self.size else "")
            parts = "MAE =", (ABSOLUTE, "|test|"), "=", (total.center(12), self.size)
            stage, chart = errors.adding(summed, seen), self._chart("mae", seen)
            self._step(caption, stage, parts, chart, seen=seen, pace=pace)

        step(self.say("regress.start", train=self.s.n - self.size, test=self.size), 0, 0)
        for turn in turns(self.size):
            written = _subtraction(self.s.t, errors.actual[turn], errors.predicted[turn])
            words = ("first", "second", "next")[min(turn, 2)]
            caption = self.say(f"regress.{words}", seen=turn + 1, **written)
            step(caption, turn, turn + 1, 1.2 if turn < 2 else FAST)
        total = number(self.absolute.sum())
        step(self.say("regress.sum", test=self.size, sum=total), self.size, self.size)

    def _average(self) -> None:
        number, size = self.number, self.size
        values = {metric: self.result.estimate(metric) for metric in SCORES}
        total, squares = number(self.absolute.sum()), number(self.squared.sum())
        steps: dict[str, tuple[list[str], list[Term]]] = {
            "mae": (["mae"], [(ABSOLUTE, "|test|"), "=", (total, size)]),
            "mse": (["mse"], [(SQUARED, "|test|"), "=", (squares, size)]),
            "rmse": (["mae", "rmse"], [f"√MSE = √{number(values['mse'])}"]),
        }
        for metric, (levels, middle) in steps.items():
            score = number(values[metric])
            caption = self.say(f"regress.{metric}", test=size, score=score)
            stage = self.errors.standing({name: values[name] for name in levels})
            parts = f"{metric.upper()} =", *middle, f"= {score}"
            self._step(caption, stage, parts, self._chart(metric, size))

    def _compare(self, invitation: str) -> None:
        number, size = self.number, self.s.outlier
        squares, spread = number(self.squared.sum()), number(variation(self.result))
        r2 = self.outlier.scores("r2", [0, size])
        before, after = map(number, r2)
        kind = "level" if squares == spread else "worse" if r2[1] < 0 else "r2"
        caption = self.say(f"regress.{kind}", variation=spread, sum=squares, score=after)
        fractions = (SQUARED, f"Σ (d(x) − {self.say('regress.mean')})²"), "= 1 −", (squares, spread)
        parts = "R² = 1 −", *fractions, f"= {after}"
        self._step(caption, self.errors.around_mean(), parts, self._saving_chart())
        spoiled = self.say("regress.spoiled", before=before, after=after, **self.growth)
        caption = spoiled if size else self.say("regress.clean") + invitation
        line = " · ".join(f"{w.score.name} {w.score(w.run.estimate)}" for w in self.words.values())
        self._step(caption, self.errors.finished(), [line], self.growth_chart, resume=True)

    def _saving_chart(self) -> Chart:
        sums = [variation(self.result), self.squared.sum()]
        bars = figures.bars([0, 1], sums, ["idle", PLAIN], list(map(self.number, sums)), width=0.5)
        x = figures.axis(names=[self.say("regress.guessing"), self.say("regress.model")])
        y = figures.axis(self.say("regress.sum_axis"), (0, 1.25 * max(sums)))
        return figures.chart(self.say("regress.saving"), [bars], x, y)


def _subtraction(t: Text, actual: float, predicted: float) -> dict[str, str]:
    """d(x) and o(x), with as many digits as it takes for their distance to be the error shown."""
    error = t.number(abs(actual - predicted))
    for decimals in (None, *range(1, MOST_DECIMALS + 1)):
        write = ScoreFormat(t, "mae", decimals)
        if t.number(abs(write.gap(actual, predicted))) == error:
            break
    taken = f"({write(predicted)})" if write.as_shown(predicted) < 0 else write(predicted)
    return {"actual": write(actual), "predicted": write(predicted), "taken": taken, "error": error}


def _growth_chart(s: Settings, outlier: Outlier) -> Chart:
    traces, levels = [], []
    for metric, (tone, dash) in GROWING.items():
        growth, now = outlier.growth(metric, SIZES), outlier.growth(metric, s.outlier)
        traces += [figures.line(SIZES, growth, tone, dash), figures.dots([s.outlier], [now], tone)]
        levels.append(Level(growth[-1], metric.upper(), tone, None))
    top = 1.3 * max(level.y for level in levels)
    ticks = [tick for tick in (1, 3, 10, 30, 100, 1000, 10_000) if tick <= top]
    y = figures.axis(s.say("regress.multiple"), (0.85, top), log=True, tickvals=ticks)
    return figures.chart(s.say("regress.growth"), traces, _sizes(s), y, levels, gutter=7)


def _r2_chart(s: Settings, outlier: Outlier) -> Chart:
    curve, now = outlier.scores("r2", SIZES), outlier.scores("r2", [s.outlier])
    traces = [figures.line(SIZES, curve, "ink"), figures.dots([s.outlier], now, "ink")]
    levels = [Level(0, s.say("regress.guessing"), "muted")]
    levels.append(Level(now[0], f"R² {s.t.number(now[0])}", "ink", None))
    y = figures.axis("R²", figures.span(curve, 0, 1, bounds=(-np.inf, 1)))
    return figures.chart(s.say("regress.r2_chart"), traces, _sizes(s), y, levels, gutter=17)


def _sizes(s: Settings) -> Axis:
    return figures.count_axis(s.say("regress.size"), MOST_OUTLIER, first=0)
