"""Pieces of the stage that both stories use: the locked test set and rows of score cards."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.narrator import Narrator
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.story import Bin, Box, Guide, Key, Label, Line, Scene, Story
from pages.validation.controls import values_tried

GAP = 0.02
CARDS_IN_ROW = 10
BELOW_HEAD: Box = (0.03, 0.25, 0.94, 0.73)  # a set's marks sit under its share or its padlock


def open_story(draw: Illustrator, chart: Chart) -> Story:
    """A story whose first step is the unsplit data."""
    words, (train, test) = draw.words, draw.role_keys()
    story = draw.story(train, Key(words.say("validation"), 0, "validation"), test)
    caption = words.say("step.data", count=words.s.candidates)
    everyone = replace(draw.all_examples(), sized="whole")
    story.step(caption, [everyone], [draw.view.panel("idle"), chart])
    return story


class SearchStage:
    """Gathers one step's `scene`."""

    def __init__(self, words: Narrator) -> None:
        self.words = words
        self.bins: list[Bin] = []
        self.guides: list[Guide] = []

    def scene(self, wrong: ArrayLike) -> Scene:
        return Scene(bins=self.bins, guides=self.guides, wrong=wrong)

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
        s = self.words.s
        names = [
            f"★ {v}" if has_won and i == lit else str(v) for i, v in enumerate(values_tried(s))
        ]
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
