"""What stands beside the stage for classification: the model, and the charts of its scores."""

from functools import partial
from itertools import zip_longest

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.thresholds import Thresholded, at_threshold
from pages.kit.method.narrator import Narrator
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.model_view import ModelView, class_names
from pages.kit.pictures.story import ModelPanel

RIGHT, WRONG = "good", "accent"
SCORES = ("accuracy", "precision", "recall", "f1", "balanced_accuracy")
GRID = np.arange(101) / 100  # every threshold that the slider offers
UNIT = (-0.03, 1.03)
TRADED = {"precision": ("fold0", "solid"), "recall": ("fold1", "dash"), "f1": ("ink", "dot")}


def outcome_tones(is_right: Array) -> Array:
    return np.where(is_right, RIGHT, WRONG)


class ClassifierPictures:
    """`say` knows the threshold and the name of the positive class."""

    def __init__(self, words: Narrator, cut: Thresholded) -> None:
        self.words, self.score, self.cut, data = words, words.score, cut, cut.result.data
        self.names, self.test = class_names(data, words.t), cut.result.splits.tested
        self.say = partial(words.say, threshold=cut.threshold, positive=self.names[cut.positive])
        self.view = ModelView(data, words.t)
        self.surface = self.view.surfaces(at_threshold(cut.result, cut.threshold, cut.positive))[0]

    def model_view(self, answers: Array, seen: int) -> ModelPanel:
        """The first `seen` test examples carry their outcome. Training examples are faint."""
        tones = np.full(self.words.run.n, "idle/0.3", object)
        tones[self.test] = "idle"
        tones[self.test[:seen]] = outcome_tones(answers == self.cut.result.actual)[:seen]
        title = self.say("matrix.view") if self.view.plane.is_exact else ""
        return self.view.panel(tones, self.surface, self.test[:seen], answers[:seen], title)

    def scores_chart(self, shown: int) -> Chart:
        """The first `shown` of SCORES as bars, the last of them dark.

        Accuracy is of all the classes, so it is left out where the negative ones are merged.
        """
        first, fresh = 0 if self.cut.is_binary else 1, self.cut.fresh_counts
        metrics, places = SCORES[first:shown], np.arange(shown - first)
        values = np.array([self.cut.counts.score(metric) for metric in metrics])
        tones = np.where(places == len(places) - 1, "muted", "idle/0.45")
        traces = [figures.bars(places, values, tones)]
        if fresh:
            traces.append(figures.dashes(places, [fresh.score(metric) for metric in metrics]))
        written = ["–" if np.isnan(value) else self.score(value) for value in values]
        labels = zip_longest(SCORES[first:], written, fillvalue=" ")
        names = [f"{self.say(f'short.{metric}')}\n{value}" for metric, value in labels]
        y = figures.axis(self.say("matrix.score"), (0, 1.03), percent=True, dtick=0.5)
        title = self.say("matrix.scores_fresh" if self.cut.fresh else "matrix.scores")
        return figures.chart(title, traces, figures.axis(names=names), y)

    def roc_chart(self, threshold: float | None, whole: bool = False) -> Chart:
        """The curve down to `threshold`, or all of it, with a point at `threshold`."""
        alarms, recall = self.cut.ranking.roc()
        traces = [
            figures.line([0, 1], [0, 1], "idle/0.6", width=1, hoverinfo="skip"),
            figures.dots([0.8], [0.76], "ink/0", hoverinfo="skip")
            | figures.named([self.say("roc.chance")], "bottom right"),
        ]
        drawn = self.cut.ranking.thresholds >= (0 if whole or threshold is None else threshold)
        traces.append(figures.line(alarms[drawn], recall[drawn], "ink", width=3))
        if whole:
            area = self.say("roc.area", auc=self.score(self.cut.ranking.auc))
            traces[-1] |= {"fill": "tozeroy", "fillcolor": "idle/0.15"}
            traces.append(figures.dots([0.7], [0.15], "ink/0") | figures.named([area]))
        if whole and self.cut.fresh:
            fresh = self.cut.fresh.roc(np.r_[2, GRID[::-1]])
            traces.append(figures.line(*fresh, "muted", "dot", 2))
        if threshold is not None:
            x, y = self.cut.ranking.roc([threshold])
            side = f"{'bottom' if y[0] > 0.1 else 'top'} {'right' if x[0] < 0.7 else 'left'}"
            label = figures.named([self.say("roc.threshold", threshold=threshold)], side)
            traces.append(figures.dots(x, y, "ink", 15) | label)
        title = self.say("roc.title_fresh" if whole and self.cut.fresh else "roc.title")
        axes = [figures.axis(self.say(f"roc.{name}"), UNIT, percent=True) for name in "xy"]
        return figures.chart(title, traces, axes[0], axes[1], height=22)

    def trade_chart(self) -> Chart:
        at, counts, levels = self.cut.threshold, self.cut.ranking.confusion(GRID), []
        traces = [figures.line([at, at], UNIT, "idle", width=1, hoverinfo="skip")]
        for metric, (tone, dash) in TRADED.items():
            now, name = self.cut.counts.score(metric), self.say(f"short.{metric}")
            traces += [
                figures.line(GRID, counts.score(metric), tone, dash),
                figures.dots([at], [now], tone),
                figures.line([np.nan], [np.nan], tone, dash, name=name, showlegend=True),
            ]
            if not np.isnan(now):
                levels.append(Level(now, f"{name} {self.score(now)}", tone, None))
        x = figures.axis(self.say("control.threshold.label"), UNIT, percent=True)
        y = figures.axis(self.say("matrix.score"), UNIT, percent=True)
        title = self.say("roc.trade")
        return figures.chart(title, traces, x, y, levels, gutter=16, height=22, showlegend=True)
