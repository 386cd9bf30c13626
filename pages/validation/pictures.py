"""What both stories draw beside the stage: the candidates' models, and charts of their scores."""

from collections.abc import Sequence

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.validation.tuning import Tuning
from pages.kit.method.illustrator import GUTTER, Illustrator
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level, Trace
from pages.kit.pictures.model_view import Surface
from pages.kit.pictures.story import ModelPanel
from pages.validation.controls import values_tried
from pages.validation.wording import candidate_name

HEADROOM = 2.5  # errors this many times the winner's or the simplest candidate's leave the chart


def role_tones(n: int, **roles: Array) -> Array:
    """Each example's tone, given the examples in each role. The others are hidden."""
    tones = np.full(n, "idle/0", object)
    for role, examples in roles.items():
        tones[examples] = role
    return tones


class SearchPictures:
    """The charts' axes hold all of `scores`."""

    def __init__(self, draw: Illustrator, tuning: Tuning, *scores: Array) -> None:
        self.draw, self.tuning, self.words, s = draw, tuning, draw.words, draw.words.s
        self.values, self.top = values_tried(s), np.inf
        self.names = [candidate_name(s, index) for index in range(s.candidates)]
        if not tuning.data.is_classification:
            anchors = [(each.best, each.scores[0]) for each in tuning.searches]
            self.top = max(HEADROOM * np.max(anchors), tuning.scores.max(), draw.run.truth or 0)
        self.is_clipped = any(np.max(values) > self.top for values in scores)
        self.y = draw.score_axis(tuning.scores, *(np.minimum(each, self.top) for each in scores))
        ticks = self.values[:: 1 + (len(self.values) - 1) // 10]
        limits = self.values[0] - 0.6, self.values[-1] + 0.6
        self.x = figures.axis(s.say(f"hyperparameter.{s.model}"), limits, tickvals=ticks)

    def sets_view(
        self, surface: Surface | None = None, title: str = "", **roles: Array
    ) -> ModelPanel:
        return self.draw.view.panel(role_tones(self.draw.run.n, **roles), surface, title=title)

    def winner_view(self, split: int, surface: Surface, opened: bool = True) -> ModelPanel:
        """An outer split's refitted winner, with its answers on the test set once that is open."""
        (rest, test), winner = self.tuning.outer[split], self.tuning.searches[split].winner
        title = self.words.say("view.refitted", candidate=self.names[winner])
        if not opened:
            return self.sets_view(surface, title, train=rest)
        tones = self.draw.roles(test)
        return self.draw.view.tested_panel(self.tuning.result, split, surface, tones, title)

    def curve(self, scores: Array, tone: str, symbol: str = "circle") -> list[Trace]:
        x, y = self.values[: len(scores)], np.minimum(scores, self.top)
        symbols = np.where(scores > self.top, "triangle-up", symbol)
        texts = list(map(self.words.score, scores))
        dots = figures.dots(x, y, tone, 8, symbols, hoverinfo="text", hovertext=texts)
        return [figures.line(x, y, tone, hoverinfo="skip"), dots]

    def ring(self, split: int) -> Trace:
        search = self.tuning.searches[split]
        at = [self.values[search.winner]], [search.best]
        return figures.dots(*at, "ink", 17, "circle-open", hoverinfo="skip")

    def label(self, name: str, score: float, tone: str, dash: str | None = None) -> Level:
        text = f"{self.words.say(f'level.{name}')} {self.words.score(score)}"
        return Level(min(score, self.top), text, tone, dash)

    def chart(self, traces: Sequence[Trace], *levels: Level) -> Chart:
        title = self.words.say("chart")
        title = self.words.say("clipped", title=title) if self.is_clipped else title
        return figures.chart(title, traces, self.x, self.y, levels, gutter=GUTTER)
