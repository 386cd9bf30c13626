"""One run of a splitting method under a lesson's settings, and the ways to talk about it."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.own_data.jobs import has_groups
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.player import figures
from pages.kit.player.figures import Json, Level
from pages.kit.player.model_view import ModelView, class_keys, class_shapes
from pages.kit.player.story import Key, Story, stage_sample

Split = Callable[[ec.Dataset, Settings], ec.Splits]
GUTTER = 17  # characters of room for the labels beside a score chart
FIRST_SHOWN = 12  # a story opens with a few single examples, so a sample must include them


@lru_cache(maxsize=128)
def _truth(learner: ec.Learner, data: ec.Dataset, metric: str) -> float:
    """Most sliders change only the splits, which the truth does not depend on."""
    return ec.evaluate(learner, data, ec.Splits.whole(len(data))).truth(metric)


class Trial:
    def __init__(self, settings: Settings, split: Split) -> None:
        self.settings, self.t = settings, settings.t
        self.data, self.learner = choices.dataset(settings), choices.learner(settings)
        self.n, self.splits = len(self.data), split(self.data, settings)
        self.notes: list[str] = []
        if settings.upload and (self.data.times is not None or has_groups(self.data)):
            self.notes.append(self.t("method.structured"))
        fewest = int(self.splits.train_sizes.min())
        if self.learner.name == "knn" and self.learner.options["k"] > fewest:
            self.learner = ec.learner("knn", k=fewest)
            self.notes.append(self.t("method.fewer_neighbours", size=fewest))
        self.result = self.evaluate(self.splits)
        try:
            self._measure(settings.metric)
        except ec.EvaluationError as error:
            self._measure(ec.metrics_for(self.data.task)[0])
            self.notes.append(f"{self.t.error(error)} {self.t('method.instead', metric=self.name)}")
        train, test = self.splits[0]
        self.shown = stage_sample(self.n, np.r_[:FIRST_SHOWN, train[:FIRST_SHOWN], test[:1]])
        self.view = ModelView(self.data, self.t, self.shown)

    def evaluate(self, splits: ec.Splits) -> ec.Evaluation:
        return ec.evaluate(self.learner, self.data, splits)

    def with_metric(self, metric: str) -> "Trial":
        """The same splits and predictions, scored by another metric."""
        other = copy(self)
        other._measure(metric)
        return other

    def _measure(self, metric: str) -> None:
        self.metric, self.rule = metric, ec.METRICS[metric].default_rule
        self.estimate = self.result.estimate(metric)
        self.scores, self.running = self.result.scores(metric), self.result.running(metric)
        truth = _truth(self.learner, self.data, metric) if self.data.population else np.nan
        self.truth = None if np.isnan(truth) else truth
        self._progress_axis = self.score_axis(self.scores, self.running)

    # Words

    @property
    def name(self) -> str:
        """The metric's name inside a sentence."""
        return self.t(f"metric_names.{self.metric}")

    def say(self, key: str, **values: Any) -> str:
        """The lesson's own text. `{metric}` and `{n}` are always at hand."""
        return self.t(f"{self.settings.page}.{key}", **{"metric": self.name, "n": self.n} | values)

    def score(self, value: float | None) -> str:
        if value is None or np.isnan(value):
            return self.t("method.undefined")
        return self.t.percent(value) if ec.METRICS[self.metric].is_share else self.t.number(value)

    def tally(self, split: int, result: ec.Evaluation | None = None) -> str:
        """A split's result in a few characters: "11/12", or its score."""
        result = result or self.result
        if self.metric != "accuracy":
            return self.score(result.scores(self.metric)[split])
        size = len(result.splits.test[split])
        return f"{size - len(result.mistakes[split])}/{size}"

    def outcome(self, split: int, result: ec.Evaluation | None = None) -> str:
        """What the model does on a split, to end a sentence: "gets 11 of 12 right (91.7%)"."""
        result = result or self.result
        size, wrong = len(result.splits.test[split]), len(result.mistakes[split])
        score = result.scores(self.metric)[split]
        kind = self.metric if self.metric in ("accuracy", "error") else "other"
        values = {"right": size - wrong, "wrong": wrong, "size": size, "metric": self.name}
        key = "undefined" if np.isnan(score) else kind
        return self.t(f"method.outcome.{key}", score=self.score(score), **values)

    def verdict(self) -> str:
        """A sentence that sets the estimate against the truth."""
        if self.truth is None:
            return self.t("method.undefined_truth" if self.data.population else "method.no_truth")
        gap = self.distance(self.estimate, self.truth)
        return self.t("method.verdict", truth=self.score(self.truth), gap=gap)

    def distance(self, one: float, other: float) -> str:
        """Between two scores as they are printed, so that a student's subtraction agrees."""
        one, other = (self.t.as_printed(self.score(value)) for value in (one, other))
        if ec.METRICS[self.metric].is_share:
            return self.t("method.points", points=abs(one - other))
        return self.t.number(abs(one - other))

    def facts(self, **more: Any) -> dict[str, Any]:
        """The numbers that the answers to "Try this" quote."""
        known = {"estimate": self.estimate, "truth": self.truth, "fits": len(self.splits)}
        return known | {"n": self.n} | more

    # Pictures

    def legend(self, *more: Key, classes: Sequence[Key] | None = None) -> list[Key]:
        keys = [*(classes or class_keys(self.data, self.t)), *more]
        if self.data.is_classification:
            keys.append(Key(self.t("method.wrong"), 0, wrong=True))
        if len(self.shown) < self.n:
            keys.append(Key(self.t("player.sample", shown=len(self.shown), n=self.n)))
        return keys

    def role_keys(self) -> list[Key]:
        return [Key(self.t(f"method.{role}"), 0, role) for role in ("train", "test")]

    def story(self, *keys: Key, copies: int = 1) -> Story:
        """Mark `copy * n + i` stands for example i."""
        examples = np.tile(np.arange(self.n), copies)
        shapes, legend = class_shapes(self.data)[examples], self.legend(*keys)
        return Story(self.say("title"), shapes, legend, examples=examples, shown=self.shown)

    def roles(self, test: Array) -> Array:
        """Each example's tone, given the test set."""
        return np.where(np.isin(np.arange(self.n), test), "test", "train")

    def tested_view(
        self, split: int, surface: Json, tones: Any = None, result: ec.Evaluation | None = None
    ) -> Json:
        """The model view of one split, with its test examples and mistakes."""
        result = result or self.result
        test, answers = (
            result.splits.test[split],
            result.predictions[result.splits.tested_in == split],
        )
        return self.view.panel(self.roles(test) if tones is None else tones, surface, test, answers)

    def final_view(self) -> Json:
        """The model fitted on all the data: the one whose score is the truth."""
        surface = self.view.surfaces(self.result.final)[0]
        title = self.t("method.final_model", n=self.n)
        return (
            self.view.panel("train", surface, title=title) if surface else self.view.panel("train")
        )

    def score_axis(self, *values: Any) -> Json:
        """An axis that holds these scores and the truth."""
        metric = ec.METRICS[self.metric]
        limits = figures.span(self.truth, *values, bounds=metric.bounds)
        if metric.is_share and limits == figures.span(0, bounds=metric.bounds):
            limits = figures.span(*metric.bounds, bounds=metric.bounds)  # all zero: show how low
        return figures.axis(self.t(f"metric_axes.{self.metric}"), limits, percent=metric.is_share)

    def level(self, name: str, value: float | None, tone: str, dash: str | None) -> list[Level]:
        """The line and label for a value, if it is defined."""
        if value is None or np.isnan(value):
            return []
        return [Level(value, f"{self.t(f'method.level.{name}')} {self.score(value)}", tone, dash)]

    def score_chart(
        self, title: str, traces: Sequence[Json], x: Json, y: Json, *levels: Level, **more: Any
    ) -> Json:
        truth = self.level("truth", self.truth, "ink", "dash")
        return figures.chart(title, traces, x, y, [*truth, *levels], gutter=GUTTER, **more)

    def progress_chart(self, done: int, tones: Any = None) -> Json:
        """The first `done` splits' scores, and the estimate as it runs."""
        rounds, many = np.arange(1, done + 1), len(self.splits) > 30
        tones = ("test/0.35" if many else "test/0.6") if tones is None else tones[:done]
        traces = [
            figures.dots(rounds, self.scores[:done], tones, 5 if many else 11),
            figures.line(rounds, self.running[:done], "test"),
        ]
        now = self.level(self.rule, self.running[done - 1], "test", "dot") if done else []
        x = figures.count_axis(self.say("round"), len(self.splits))
        return self.score_chart(self.say("scores"), traces, x, self._progress_axis, *now)
