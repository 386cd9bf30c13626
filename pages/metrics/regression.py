"""The lesson for regression: errors are drawn, summed, squared, and spoiled by an outlier."""

from copy import copy
from typing import Any

import numpy as np

from evalcore.experiments.outliers import Outlier, variation
from evalcore.scoring.metrics import cumulative_score
from pages.kit.controls import Settings
from pages.kit.method.formulas import estimate_formula
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.model_view import ModelView
from pages.kit.pictures.story import FAST, Film, Key, Story
from pages.metrics.controls import MOST_OUTLIER
from pages.metrics.errors import PLAIN, WILD, Errors
from pages.metrics.tested import Content, Tested, equation

SCORES = ("mae", "mse", "rmse", "r2")
GROWING = {"mse": ("fold0", "solid"), "rmse": ("fold1", "dash"), "mae": ("ink", "dot")}
SIZES = np.linspace(0, MOST_OUTLIER, 4 * MOST_OUTLIER + 1)
READING: Json = {"pace": 1.4}
ABSOLUTE, SQUARED = "Σ |d(x) − o(x)|", "Σ (d(x) − o(x))²"


def build(settings: Settings) -> Content:
    r = Regressed(settings)
    reading = [r.say("regress.reading")]
    if r.fresh["mae"] is not None:
        reading.append(r.say("regress.fresh", mae=r.score(r.fresh["mae"])))
    facts = r.growth | {"share": r.outlier.share("mse", settings.outlier)}
    charts = [r.growth_chart(), r.r2_chart()]
    return Content(r.film(), r.formulas(), " ".join(reading), charts, facts)


class Regressed(Tested):
    """`result` holds the outlier. Examples take their turns from left to right."""

    def __init__(self, s: Settings) -> None:
        super().__init__(s)
        clean, known = self.result, self.data.population
        self.fresh = {m: float(clean.fresh_scores(m)[0]) if known else None for m in SCORES}
        self.outlier = Outlier(clean)
        self.growth = {metric: self.outlier.growth(metric, s.outlier) for metric in GROWING}
        self.result = self.outlier.spoiled(s.outlier)
        order = self.view.plane.points[self.test, 0].argsort(kind="stable")
        self.view = ModelView(self.result.data, self.t)
        self.surface = self.view.surfaces(self.result)[0]
        self.errors = e = Errors(self, order, self.outlier.seat if s.outlier else None)
        self.so_far = {m: cumulative_score(m, self.data, e.actual, e.predicted) for m in SCORES}

    def formulas(self) -> list[str]:
        lines = []
        for metric in SCORES:
            scored = copy(self)
            scored.metric, scored.estimate = metric, self.so_far[metric][-1]
            lines.append(estimate_formula(scored))
        return lines

    def film(self) -> Film:
        keys = [Key(self.say("regress.actual"), 0, PLAIN), Key(self.say("regress.predicted"))]
        keys += [Key(self.say("regress.outlier"), 0, WILD)] * (self.settings.outlier > 0)
        story = Story(self.say("title"), np.zeros(self.n, int), keys, shown=self.test)
        self._add_up(story)
        self._average(story)
        self._compare(story)
        return story.film()

    def _step(
        self, story: Story, caption: str, stage: Json, parts: Any, chart: Json, **options: Any
    ) -> None:
        e, seen = self.errors, options.pop("seen", self.size)
        tones = np.full(self.n, "idle/0.3", object)
        tones[e.examples] = e.tones
        view = self.view.panel(tones, self.surface, e.examples[:seen], e.predicted[:seen])
        stage["guides"] += equation(*parts)
        story.step(caption, panels=[view, chart], stagger=0, **(READING | options | stage))

    def _chart(self, metric: str, seen: int) -> Json:
        return self.running_chart(metric, self.so_far[metric], seen, self.fresh[metric])

    def _add_up(self, story: Story) -> None:
        e, number = self.errors, self.t.number

        def step(caption: str, summed: int, seen: int, pace: float = 1) -> None:
            total = number(e.absolute[:summed].sum()) + " + …" * (summed < self.size)
            parts = "MAE =", (ABSOLUTE, "|test|"), "=", (total.center(12), self.size)
            stage, chart = e.adding(summed, seen), self._chart("mae", seen)
            self._step(story, caption, stage, parts, chart, seen=seen, pace=pace)

        step(self.say("regress.start", train=len(self.train), test=self.size), 0, 0)
        for turn in self.turns:
            values = {"actual": e.actual, "predicted": e.predicted, "error": e.absolute}
            written = {name: number(column[turn]) for name, column in values.items()}
            words = ("first", "second", "next")[min(turn, 2)]
            caption = self.say(f"regress.{words}", seen=turn + 1, **written)
            step(caption, turn, turn + 1, 1.2 if turn < 2 else FAST)
        total = number(e.absolute.sum())
        step(self.say("regress.sum", test=self.size, sum=total), self.size, self.size)

    def _average(self, story: Story) -> None:
        e, number, size = self.errors, self.t.number, self.size
        values = {metric: self.so_far[metric][-1] for metric in SCORES}
        total, squares = number(e.absolute.sum()), number(e.squared.sum())
        steps: dict[str, Any] = {
            "mae": (["mae"], [(ABSOLUTE, "|test|"), "=", (total, size)]),
            "mse": (["mse"], [(SQUARED, "|test|"), "=", (squares, size)]),
            "rmse": (["mae", "rmse"], [f"√MSE = √{number(values['mse'])}"]),
        }
        for metric, (levels, middle) in steps.items():
            score = number(values[metric])
            caption = self.say(f"regress.{metric}", test=size, score=score)
            stage = e.standing({name: values[name] for name in levels})
            parts = f"{metric.upper()} =", *middle, f"= {score}"
            self._step(story, caption, stage, parts, self._chart(metric, size))

    def _compare(self, story: Story) -> None:
        e, number, size = self.errors, self.t.number, self.settings.outlier
        squares, spread = number(e.squared.sum()), number(variation(self.result))
        r2 = self.outlier.scores("r2", [0, size])
        before, after = map(self.score, r2)
        words = "regress.worse" if r2[1] < 0 else "regress.r2"
        caption = self.say(words, variation=spread, sum=squares, score=after)
        fractions = (SQUARED, f"Σ (d(x) − {self.say('regress.mean')})²"), "= 1 −", (squares, spread)
        parts = "R² = 1 −", *fractions, f"= {after}"
        self._step(story, caption, e.around_mean(), parts, self._saving_chart())
        words = "regress.spoiled" if size else "regress.clean"
        caption = self.say(words, before=before, after=after, **self.growth)
        names = {metric: self.t(f"metric_names.{metric}") for metric in SCORES}
        line = " · ".join(f"{names[m]} {self.score(self.so_far[m][-1])}" for m in SCORES)
        self._step(story, caption, e.finished(), [line], self.growth_chart(), resume=True)

    def growth_chart(self) -> Json:
        traces, levels, size = [], [], self.settings.outlier
        for metric, (tone, dash) in GROWING.items():
            growth, now = self.outlier.growth(metric, SIZES), self.growth[metric]
            traces += [figures.line(SIZES, growth, tone, dash), figures.dots([size], [now], tone)]
            levels.append(Level(growth[-1], metric.upper(), tone, None))
        top = 1.3 * max(level.y for level in levels)
        ticks = [tick for tick in (1, 3, 10, 30, 100, 1000, 10_000) if tick <= top]
        y = figures.axis(self.say("regress.multiple"), (0.85, top), log=True, tickvals=ticks)
        return figures.chart(self.say("regress.growth"), traces, self._sizes(), y, levels, gutter=7)

    def r2_chart(self) -> Json:
        size, curve = self.settings.outlier, self.outlier.scores("r2", SIZES)
        now = self.outlier.scores("r2", [size])
        traces = [figures.line(SIZES, curve, "ink"), figures.dots([size], now, "ink")]
        levels = [Level(0, self.say("regress.guessing"), "muted")]
        levels.append(Level(now[0], f"R² {self.score(now[0])}", "ink", None))
        y = figures.axis("R²", figures.span(curve, 0, 1, bounds=(-np.inf, 1)))
        return figures.chart(
            self.say("regress.r2_chart"), traces, self._sizes(), y, levels, gutter=17
        )

    def _saving_chart(self) -> Json:
        sums = [variation(self.result), self.errors.squared.sum()]
        bars = figures.bars([0, 1], sums, ["idle", PLAIN], list(map(self.score, sums)), width=0.5)
        x = figures.axis(names=[self.say("regress.guessing"), self.say("regress.model")])
        y = figures.axis(self.say("regress.sum_axis"), (0, 1.25 * max(sums)))
        return figures.chart(self.say("regress.saving"), [bars], x, y)

    def _sizes(self) -> Json:
        return figures.count_axis(self.say("regress.size"), MOST_OUTLIER, first=0)
