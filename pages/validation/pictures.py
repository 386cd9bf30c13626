"""What both stories draw: their stage, the candidates' models, and charts of their scores."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from evalcore.experiments.validation.tuning import Tuning
from pages.kit.method.illustrator import GUTTER, Illustrator
from pages.kit.method.narrator import Narrator
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level, Trace
from pages.kit.pictures.model_view import Surface
from pages.kit.pictures.story import Bin, Box, Key, Label, Line, ModelPanel, Scene, Story
from pages.validation.controls import values_tried
from pages.validation.wording import candidate_name

GAP = 0.02
CARDS_IN_ROW = 10
BELOW_HEAD: Box = (0.03, 0.25, 0.94, 0.73)  # a set's marks sit under its share or its padlock
HEADROOM = 2.5  # errors this many times the winner's or the simplest candidate's leave the chart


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

    def open_story(self, chart: Chart) -> Story:
        """A story whose first step is the unsplit data."""
        draw, say, (train, test) = self.draw, self.words.say, self.draw.role_keys()
        story = draw.story(train, Key(say("validation"), 0, "validation"), test)
        everyone = replace(draw.all_examples(), sized="whole")
        caption = say("step.data", count=len(self.values))
        story.step(caption, [everyone], [draw.view.panel("idle"), chart])
        return story

    def tones(self, train: Array, validation: Array | None = None) -> Array:
        """Each example's tone. Those in neither set are hidden."""
        tones = np.full(self.draw.run.n, "idle/0", object)
        tones[train] = "train"
        if validation is not None:
            tones[validation] = "validation"
        return tones

    def winner_view(self, split: int, surface: Surface, opened: bool = True) -> ModelPanel:
        """An outer split's refitted winner, with its answers on the test set once that is open."""
        (rest, test), winner = self.tuning.outer[split], self.tuning.searches[split].winner
        title = self.words.say("view.refitted", candidate=self.names[winner])
        if not opened:
            return self.draw.view.panel(self.tones(rest), surface, title=title)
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


class SearchStage:
    """Gathers one step's `scene`."""

    def __init__(self, words: Narrator, wrong: ArrayLike) -> None:
        self.words = words
        self.scene = Scene(bins=[], guides=[], wrong=wrong)
        self.bins, self.guides = self.scene["bins"], self.scene["guides"]

    def add_set(self, role: str, box: Box, marks: Array, title: str = "") -> None:
        """A set, headed by its share of the data."""
        self._add_seats(role, box, marks, title or role, role)
        share = self.words.t.percent(len(marks) / self.words.run.n, 0)
        head = Label(share, (0.5, 0.14), within=role, align="center", width=0.9)
        self.guides.append(replace(head, tone=role, bold=True, scale=1.6))

    def add_test_set(self, box: Box, marks: Array, locked: bool) -> None:
        self._add_seats("test", box, marks, "test", "test/0.2" if locked else "test")
        x, y, width, height = box
        centre, top = x + width / 2, y + 0.115 + 0.015 * height
        # The shackle is a half ring on two legs. Open, it swings round its right leg.
        turn = np.linspace(np.pi, 0, 9)
        across = np.r_[-1, np.cos(turn), 1] + (0 if locked else 2)
        up = np.r_[0, 0.016 + 0.022 * np.sin(turn), 0 if locked else 0.008]
        shackle = np.column_stack([centre + 0.017 * across, top - up]).round(4).tolist()
        self.bins.append(Bin("lock", (centre - 0.03, top, 0.06, 0.05), tone="test", look="card"))
        state = self.words.say("stage.locked" if locked else "stage.opened")
        self.guides += [
            Line(shackle, tone="test", width=3),
            Line([(0.5, 0.3), (0.5, 0.7)], within="lock", tone="test", width=3),
            Label(state, (centre, top + 0.075), align="center", tone="test"),
        ]

    def add_candidates(self, box: Box, scores: Array, lit: int | None, has_won: bool) -> None:
        """A card per candidate. The first few have `scores`, and the `lit` one may have won."""
        s, names = self.words.s, list(map(str, values_tried(self.words.s)))
        if has_won and lit is not None:
            names[lit] = f"★ {names[lit]}"
        note = s.say("stage.candidates_note", hyperparameter=s.say(f"hyperparameter.{s.model}"))
        self.add_cards(Bin("candidates", box, note=note), names, scores, lit, "validation")

    def add_cards(
        self, tray: Bin, names: Sequence[str], scores: Array, lit: int | None, tone: str
    ) -> None:
        self.bins.append(replace(tray, title=self.words.say(f"stage.{tray.name}"), look="none"))
        rows = ceil(len(names) / CARDS_IN_ROW)
        columns = max(ceil(len(names) / rows), 4)
        for i, text in enumerate(names):
            (row, column), card = divmod(i, columns), f"{tray.name}{i}"
            place = ((column + 0.03) / columns, row / rows, 0.94 / columns, 1 / rows - 0.04)
            look: Literal["card", "area", "ghost"]
            look = "card" if i == lit else "area" if i < len(scores) else "ghost"
            self.bins.append(Bin(card, place, within=tray.name, look=look, tone=tone))
            name = Label(text, (0.5, 0.3), within=card, align="center", width=0.9, height=0.42)
            self.guides.append(replace(name, bold=True))
            if i < len(scores):
                score = replace(name, text=self.words.score(scores[i]), at=(0.5, 0.72))
                self.guides.append(replace(score, tone=tone, bold=i == lit))

    def _add_seats(self, role: str, box: Box, marks: Array, title: str, tones: str) -> None:
        self.bins += [
            Bin(role, box, title=self.words.say(f"stage.{title}", n=len(marks)), tone=role),
            Bin(f"{role}-seats", BELOW_HEAD, marks, within=role, look="none", tones=tones),
        ]
