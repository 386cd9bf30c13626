"""One run of the lesson: a trial whose learner is the winner of a search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.validation.tuning import GRIDS, Search
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.method.trial import GUTTER, Trial
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.story import Key, Story
from pages.validation.controls import tuning_of

HIDDEN = "idle/0"
HEADROOM = 2.5  # errors this many times the winner's or the simplest candidate's leave the chart


class Tuned(Trial):
    """`search` picks the model to keep, whose score is the truth. The scores are the test sets'."""

    def __init__(self, s: Settings) -> None:
        self.tuning = tuning = tuning_of(s, s.candidates, choices.split_seed(s))
        self.is_nested = s.mode == "nested"
        self.search = tuning.final if self.is_nested else tuning.searches[0]
        self.values = list(GRIDS[s.model][1][: s.candidates])
        chosen = choices.LEARNER_OPTIONS[s.model][0], self.values[self.search.winner]
        super().__init__(replace(s, values=(*s.values, chosen)), lambda *_: tuning.outer)
        self.estimate, self.scores, self.running = tuning.estimate, tuning.scores, tuning.running
        self.hyperparameter = self.say(f"hyperparameter.{s.model}")

    def candidate(self, index: int) -> str:
        return self.say(f"candidate.{self.settings.model}", value=self.values[index])

    def open_story(self) -> Story:
        train, test = self.role_keys()
        return self.story(train, Key(self.say("validation"), 0, "validation"), test)

    def tones(self, **roles: Array) -> Array:
        """Each example's tone, given the examples in each role. The others are hidden."""
        tones = np.full(self.n, HIDDEN, object)
        for role, examples in roles.items():
            tones[examples] = role
        return tones

    def candidate_view(self, search: Search, index: int, surface: Json, split: int = 0) -> Json:
        """A candidate's model, with its answers on the validation set."""
        train, validation = search.splits[split]
        tones = self.tones(train=train, validation=validation)
        title = self.say("view.candidate", candidate=self.candidate(index))
        return self.tested_view(split, surface, tones, search.results[index]) | {"title": title}

    def winner_view(self, split: int, surface: Json, opened: bool) -> Json:
        """An outer split's refitted winner, with its answers on the test set once that is open."""
        result, winner = self.tuning.tests[split], self.tuning.searches[split].winner
        title = {"title": self.say("view.refitted", candidate=self.candidate(winner))}
        if opened:
            return self.tested_view(0, surface, result=result) | title
        return self.view.panel(self.tones(train=result.splits.train[0]), surface) | title


class Curves:
    """Charts of scores against the candidates, on axes that hold all of `scores`."""

    def __init__(self, tuned: Tuned, *scores: Any) -> None:
        self.tuned, self.top = tuned, np.inf
        if not tuned.data.is_classification:
            anchors = [(each.best, each.scores[0]) for each in tuned.tuning.searches]
            self.top = max(HEADROOM * np.max(anchors), tuned.scores.max(), tuned.truth or 0)
        self.is_clipped = any(np.max(values) > self.top for values in scores)
        self.y = tuned.score_axis(tuned.scores, *(np.minimum(each, self.top) for each in scores))
        ticks = tuned.values[:: 1 + (len(tuned.values) - 1) // 10]
        limits = tuned.values[0] - 0.6, tuned.values[-1] + 0.6
        self.x = figures.axis(tuned.hyperparameter, limits, tickvals=ticks)

    def curve(self, scores: Array, tone: str, symbol: str = "circle") -> list[Json]:
        x, y = self.tuned.values[: len(scores)], np.minimum(scores, self.top)
        symbols = np.where(scores > self.top, "triangle-up", symbol)
        hover = {"hoverinfo": "text", "hovertext": [self.tuned.score(each) for each in scores]}
        line = figures.line(x, y, tone, hoverinfo="skip")
        return [line, figures.dots(x, y, tone, 8, symbols, **hover)]

    def ring(self, search: Search) -> Json:
        at = [self.tuned.values[search.winner]], [search.best]
        return figures.dots(*at, "ink", 17, "circle-open", hoverinfo="skip")

    def label(self, words: str, score: float, tone: str, dash: str | None = None) -> Level:
        text = f"{self.tuned.t(words)} {self.tuned.score(score)}"
        return Level(min(score, self.top), text, tone, dash)

    def chart(self, title: str, traces: Sequence[Json], levels: Sequence[Level] = ()) -> Json:
        title = self.tuned.say(f"chart.{title}")
        title = self.tuned.say("chart.clipped", title=title) if self.is_clipped else title
        return figures.chart(title, traces, self.x, self.y, levels, gutter=GUTTER)
