"""A classifier's answers at the chosen threshold, and the charts of their scores."""

from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments import thresholds
from pages.kit.controls import Settings
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.model_view import class_keys, class_names, class_shapes
from pages.kit.pictures.story import Key, Story
from pages.metrics.tested import Tested

RIGHT, WRONG = "good", "accent"
SCORES = ("accuracy", "precision", "recall", "f1", "balanced_accuracy")
GRID = np.arange(101) / 100  # every threshold that the slider offers
UNIT = (-0.03, 1.03)


def outcome_tones(is_right: Array) -> Array:
    return np.where(is_right, RIGHT, WRONG)


class Classified(Tested):
    """`answers` fill the first matrix. With more than two classes they are the most likely class,
    and `verdicts`, which set the positive class against the rest, differ from them.
    """

    def __init__(self, s: Settings) -> None:
        super().__init__(s)
        self.threshold, self.positive = s.threshold / 100, int(s.positive) - 1
        self.names = class_names(self.data, self.t)
        self.ranking = thresholds.ranking_of(self.result, self.positive)
        self.fresh = thresholds.fresh_ranking(self.result, self.positive)
        if np.isnan(self.ranking.auc):
            raise ec.EvaluationError(
                "one_sided_test_set",
                "All {size} test examples are positive, or all are negative, so there is nothing "
                "to compare. Use more examples or a larger test share.",
                size=self.size,
            )
        self.counts = self.ranking.confusion(self.threshold)
        self.fresh_counts = self.fresh.confusion(self.threshold) if self.fresh else None
        self.actual, self.is_binary = self.result.actual, len(self.names) == 2
        self.called = self.ranking.confidence >= self.threshold
        others = np.where(np.arange(len(self.names)) == self.positive, -1, self.result.confidences)
        negative = np.where(self.ranking.is_positive, others.argmax(axis=1), self.actual)
        self.verdicts = np.where(self.called, self.positive, negative)
        self.answers = self.verdicts if self.is_binary else self.result.predictions
        drawn = thresholds.at_threshold(self.result, self.threshold, self.positive)
        self.surface = self.view.surfaces(drawn)[0]

    def say(self, key: str, **values: Any) -> str:
        known = {"threshold": self.threshold, "positive": self.names[self.positive]}
        return super().say(key, **known | values)

    def open_story(self) -> Story:
        """Marks i and n + i both stand for example i."""
        keys = [
            *class_keys(self.data, self.t),
            Key(self.say("matrix.right"), 0, RIGHT),
            Key(f"× {self.say('matrix.wrong')}", 0, WRONG),
        ]
        examples = np.tile(np.arange(self.n), 2)
        shapes = class_shapes(self.data)[examples]
        return Story(self.say("title"), shapes, keys, examples=examples, shown=self.test)

    def model_view(self, answers: Array, seen: int) -> Json:
        """The first `seen` test examples carry their outcome. Training examples are faint."""
        tones = np.full(self.n, "idle/0.3", object)
        tones[self.test] = "idle"
        tones[self.test[:seen]] = outcome_tones(answers == self.actual)[:seen]
        title = self.say("matrix.view") if self.surface else ""
        return self.view.panel(tones, self.surface, self.test[:seen], answers[:seen], title)

    def scores_chart(self, shown: int) -> Json:
        """The first `shown` of SCORES as bars, the last of them dark."""
        values, places = np.array([self.counts.score(m) for m in SCORES[:shown]]), np.arange(shown)
        tones = np.where(places == shown - 1, "muted", "idle/0.45")
        traces = [figures.bars(places, values, tones)]
        if self.fresh_counts:
            fresh = [self.fresh_counts.score(metric) for metric in SCORES[:shown]]
            traces.append(figures.dashes(places, fresh))
        written = ["–" if np.isnan(value) else self.score(value) for value in values]
        written += [" "] * (len(SCORES) - shown)
        names = [f"{self.say(f'short.{m}')}\n{v}" for m, v in zip(SCORES, written, strict=True)]
        y = figures.axis(self.say("matrix.score"), (0, 1.03), percent=True, dtick=0.5)
        title = self.say("matrix.scores_fresh" if self.fresh else "matrix.scores")
        return figures.chart(title, traces, figures.axis(names=names), y)

    def roc_chart(self, threshold: float | None, whole: bool = False) -> Json:
        """The curve down to `threshold`, or all of it, with a point at `threshold`."""
        alarms, recall = self.ranking.roc()
        traces = [
            figures.line([0, 1], [0, 1], "idle/0.6", width=1, hoverinfo="skip"),
            figures.dots([0.8], [0.76], "ink/0", hoverinfo="skip")
            | figures.named([self.say("roc.chance")], "bottom right"),
        ]
        drawn = self.ranking.thresholds >= (0 if whole or threshold is None else threshold)
        traces.append(figures.line(alarms[drawn], recall[drawn], "ink", width=3))
        if whole:
            area = self.say("roc.area", auc=self.score(self.ranking.auc))
            traces[-1] |= {"fill": "tozeroy", "fillcolor": "idle/0.15"}
            traces.append(figures.dots([0.7], [0.15], "ink/0") | figures.named([area]))
        if whole and self.fresh:
            traces.append(figures.line(*self.fresh.roc(np.r_[2, GRID[::-1]]), "muted", "dot", 2))
        if threshold is not None:
            x, y = self.ranking.roc([threshold])
            side = f"{'bottom' if y[0] > 0.1 else 'top'} {'right' if x[0] < 0.7 else 'left'}"
            label = figures.named([self.say("roc.threshold", threshold=threshold)], side)
            traces.append(figures.dots(x, y, "ink", 15) | label)
        title = self.say("roc.title_fresh" if whole and self.fresh else "roc.title")
        axes = [figures.axis(self.say(f"roc.{name}"), UNIT, percent=True) for name in "xy"]
        return figures.chart(title, traces, axes[0], axes[1], height=22)

    def trade_chart(self) -> Json:
        counts, traces, levels = self.ranking.confusion(GRID), [], []
        styles = {
            "precision": ("fold0", "solid"),
            "recall": ("fold1", "dash"),
            "f1": ("ink", "dot"),
        }
        for metric, (tone, dash) in styles.items():
            now = self.counts.score(metric)
            traces += [
                figures.line(GRID, counts.score(metric), tone, dash),
                figures.dots([self.threshold], [now], tone),
                figures.line([None], [None], tone, dash)
                | {"name": self.say(f"short.{metric}"), "showlegend": True},
            ]
            if not np.isnan(now):
                levels.append(
                    Level(now, f"{self.say(f'short.{metric}')} {self.score(now)}", tone, None)
                )
        traces.insert(
            0, figures.line([self.threshold] * 2, UNIT, "idle", width=1, hoverinfo="skip")
        )
        x = figures.axis(self.say("control.threshold.label"), UNIT, percent=True)
        y = figures.axis(self.say("matrix.score"), UNIT, percent=True)
        title = self.say("roc.trade")
        return figures.chart(title, traces, x, y, levels, gutter=16, height=22, showlegend=True)
