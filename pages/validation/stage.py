"""Pieces of the stage that both modes use: the locked test set and rows of score cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

import numpy as np

from evalcore.arrays import Array
from pages.kit.pictures.story import Bin, Box, Label, Line
from pages.validation.tuned import Tuned

GAP = 0.02
CARDS_IN_ROW = 10
BELOW_HEAD: Box = (0.03, 0.25, 0.94, 0.73)  # a set's marks sit under its share or its padlock


@dataclass
class Scene:
    """The bins and guides of one step."""

    tuned: Tuned
    bins: list[Bin] = field(default_factory=list)
    guides: list[Label | Line] = field(default_factory=list)

    @property
    def parts(self) -> dict[str, Any]:
        return {"bins": self.bins, "guides": self.guides}

    def add_set(self, role: str, box: Box, marks: Array, words: str = "") -> None:
        """A set, headed by its share of the data."""
        self._add_seats(role, box, marks, words or role, role)
        share = self.tuned.t.percent(len(marks) / self.tuned.n, 0)
        self._write(share, role, 0.14, tone=role, bold=True, scale=1.6)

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
        self.guides += [
            Line(shackle, tone="test", width=3),
            Line([(0.5, 0.3), (0.5, 0.7)], within="lock", tone="test", width=3),
        ]
        words = self.tuned.say(f"stage.{'locked' if locked else 'opened'}")
        self.guides.append(Label(words, (centre, top + 0.075), align="center", tone="test"))

    def add_candidates(
        self, box: Box, scores: Any, current: int | None = None, winner: int | None = None
    ) -> None:
        """A card per candidate. The first few have `scores`."""
        tuned = self.tuned
        names = [str(value) for value in tuned.values]
        if winner is not None:
            names[winner] = f"★ {names[winner]}"
        note = tuned.say("stage.candidates_note", hyperparameter=tuned.hyperparameter)
        lit = current if winner is None else winner
        self.add_cards("candidates", box, note, names, scores, lit, "validation")

    def add_cards(
        self,
        name: str,
        box: Box,
        note: str,
        names: Sequence[str],
        scores: Any,
        lit: int | None,
        tone: str,
    ) -> None:
        title = self.tuned.say(f"stage.{name}")
        self.bins.append(Bin(name, box, title=title, note=note, look="none"))
        rows = ceil(len(names) / CARDS_IN_ROW)
        columns = max(ceil(len(names) / rows), 4)
        for i, text in enumerate(names):
            row, column = divmod(i, columns)
            place = ((column + 0.03) / columns, row / rows, 0.94 / columns, 1 / rows - 0.04)
            look: Any = "card" if i == lit else "area" if i < len(scores) else "ghost"
            card = f"{name}{i}"
            self.bins.append(Bin(card, place, within=name, look=look, tone=tone))
            self._write(text, card, 0.3, bold=True, height=0.42)
            if i < len(scores):
                score = self.tuned.score(scores[i])
                self._write(score, card, 0.72, tone=tone, bold=i == lit, height=0.42)

    def _add_seats(self, role: str, box: Box, marks: Array, words: str, tones: str) -> None:
        title = self.tuned.say(f"stage.{words}", n=len(marks))
        self.bins += [
            Bin(role, box, title=title, tone=role),
            Bin(f"{role}-seats", BELOW_HEAD, marks, within=role, look="none", tones=tones),
        ]

    def _write(self, text: str, within: str, y: float, **style: Any) -> None:
        self.guides.append(Label(text, (0.5, y), within=within, align="center", width=0.9, **style))
