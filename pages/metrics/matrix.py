"""The first act for classification: examples fill the confusion matrix, and scores read it."""

from collections.abc import Collection
from itertools import product
from typing import Any

import numpy as np

from evalcore.scoring.metrics import cumulative_score
from pages.kit.pictures.story import FAST, Bin, Label, Line, Story
from pages.metrics.classified import RIGHT, SCORES, WRONG, Classified
from pages.metrics.tested import equation

MOST_TERMS = 5
QUEUE_HEIGHT, LEFT, BOTTOM, GAP = 0.25, 0.15, 0.86, 0.015
SIDES = ("positive", "negative")
CELLS = ("tp", "fn", "fp", "tn")  # row by row, with the positive class first
READS = {  # metric: its numerator, its denominator, and the cells in them
    "precision": ("TP", "TP + FP", ("tp", "fp")),
    "recall": ("TP", "TP + FN", ("tp", "fn")),
    "f1": ("2 TP", "2 TP + FP + FN", ("tp", "fp", "fn")),
}
DEFINITION = ("Σ identical(o(x), c(x))", "|test|")


class Matrix:
    """A confusion matrix of the test examples, of every class or of positive against the rest."""

    def __init__(self, c: Classified, merged: bool) -> None:
        self.c, self.merged = c, merged
        self.answers = c.verdicts if merged else c.answers
        self.rows, self.columns, self.names = c.actual, self.answers, c.names
        self.heads = c.names
        if merged:
            self.rows, self.columns = c.actual != c.positive, self.answers != c.positive
            rest = c.names[1 - c.positive] if c.is_binary else c.say("matrix.others")
            self.names = [c.names[c.positive], rest]
            self.heads = [
                c.say(f"matrix.{s}", name=n) for s, n in zip(SIDES, self.names, strict=True)
            ]
        self.is_right = self.answers == c.actual

    def stage(self, placed: int, top: float = 0, lit: Collection[str] = ()) -> dict[str, Any]:
        """The first `placed` examples sit in their cells. Cells that are not `lit` fade."""
        c, k, head = self.c, len(self.names), top + 0.1
        width, height = (1 - LEFT) / k, (BOTTOM - head) / k
        muted: Any = {"tone": "muted", "scale": 0.95}
        guides: list[Label | Line] = [
            Label(c.say("matrix.predicted"), ((1 + LEFT) / 2, top + 0.025), align="center", **muted)
        ]
        for i, (name, heading) in enumerate(zip(self.names, self.heads, strict=True)):
            across, down = LEFT + (i + 0.5) * width, head + (i + 0.5) * height
            guides += [
                Label(heading, (across, top + 0.072), align="center", bold=True, width=width),
                Label("c(x) =", (0, down), width=LEFT, **muted),
                Label(name, (0, down + 0.045), bold=True, width=LEFT - GAP),
            ]
        bins = []
        for cell, (row, column) in enumerate(product(range(k), repeat=2)):
            seats = np.flatnonzero((self.rows == row) & (self.columns == column))
            name, tone = f"{row}-{column}", RIGHT if row == column else WRONG
            title = c.t.format_field((seats < placed).sum(), "")
            if self.merged:
                name = CELLS[cell]
                title = c.say(f"matrix.{name}", count=title)
            bins.append(
                Bin(
                    name,
                    (LEFT + column * width + GAP, head + row * height, width - GAP, height - GAP),
                    c.test[seats],
                    title=title,
                    tone=tone,
                    tones=f"{tone}/0.2" if lit and name not in lit else tone,
                    look="card" if name in lit else "area",
                    away=c.test[placed:],
                    outline=False,
                )
            )
        wrong = c.test[:placed][~self.is_right[:placed]]
        return {"bins": bins, "guides": guides, "wrong": wrong}


class Filling:
    """The steps in which the test examples pass, one at a time."""

    def __init__(self, c: Classified, story: Story) -> None:
        self.c, self.story, self.matrix = c, story, Matrix(c, merged=c.is_binary)
        self.hits = self.matrix.is_right.astype(int)
        self.running = cumulative_score("accuracy", c.data, c.actual, c.answers)
        self.fresh = c.fresh_counts.score("accuracy") if c.fresh_counts else None

    def tell(self) -> None:
        c = self.c
        start = "classify.start" if c.is_binary else "classify.start_many"
        self._step(c.say(start, train=len(c.train), test=c.size), placed=0, seen=0)
        # The first example stops in the gate, and so does the first with the other outcome.
        slow = 0, next((turn for turn in c.turns if self.hits[turn] != self.hits[0]), 1)
        for turn in c.turns:
            seen, values = turn + 1, self._classes(turn)
            if turn in slow:
                words = "same" if self.hits[turn] else "different"
                self._step(c.say(f"classify.{words}", **values), turn, seen)
            values |= {"right": int(self.hits[:seen].sum()), "seen": seen}
            caption = c.say("classify.next" if turn else "classify.placed", **values)
            self._step(caption, seen, seen, 1 if turn in slow else FAST)
        self._accuracy()

    def _classes(self, turn: int) -> dict[str, Any]:
        c = self.c
        return {"actual": c.names[c.actual[turn]], "predicted": c.names[c.answers[turn]]}

    def _panels(self, seen: int) -> list[dict[str, Any]]:
        chart = self.c.running_chart("accuracy", self.running, seen, self.fresh)
        return [self.c.model_view(self.c.answers, seen), chart]

    def _step(self, caption: str, placed: int, seen: int, pace: float = 1) -> None:
        """The latest example waits in the gate, or once placed leaves a faint copy there."""
        c, stage = self.c, self.matrix.stage(placed, top=QUEUE_HEIGHT + GAP)
        waiting = c.say("matrix.waiting", n=c.size - seen)
        queue = Bin("queue", (0, 0, 0.58, QUEUE_HEIGHT), c.test, title=waiting, away=c.test[:seen])
        gate, latest = (0.6, 0, 0.4, QUEUE_HEIGHT), c.test[:seen][-1:]
        marks, tone = (latest, "idle") if placed < seen else (latest + c.n, "idle/0.4")
        stage["bins"] += [
            queue,
            Bin("gate", gate, title=c.say("matrix.example"), look="card"),
            Bin("seat", (0.02, 0, 0.28, 1), marks, within="gate", look="none", tone=tone),
        ]
        if seen:
            hit, names = self.hits[seen - 1], self._classes(seen - 1)
            lines = (
                f"c(x) = {names['actual']}",
                f"o(x) = {names['predicted']}",
                f"identical = {hit}",
            )
            tones = "ink", "ink", RIGHT if hit else WRONG
            stage["guides"] += [
                Label(text, (0.32, y), within="gate", width=0.65, tone=tone, bold=tone != "ink")
                for text, y, tone in zip(lines, (0.22, 0.5, 0.78), tones, strict=True)
            ]
        terms = self.hits[:seen] if seen <= MOST_TERMS else [self.hits[: seen - 1].sum(), hit]
        total = " + ".join([*map(str, terms), *["…"] * (seen < c.size)])
        stage["guides"] += equation("accuracy =", DEFINITION, "=", (total.center(21), c.size))
        self.story.step(caption, panels=self._panels(seen), pace=pace, **stage)

    def _accuracy(self) -> None:
        c, right, score = self.c, int(self.hits.sum()), self.c.score(self.running[-1])
        lit = ("tp", "tn") if c.is_binary else [f"{i}-{i}" for i in range(len(c.names))]
        stage = self.matrix.stage(c.size, lit=lit)
        stage["guides"] += equation("accuracy =", DEFINITION, "=", (right, c.size), f"= {score}")
        error = c.score(1 - self.running[-1])
        caption = c.say("classify.accuracy", top=right, bottom=c.size, score=score, error=error)
        self.story.step(caption, panels=self._panels(c.size), resume=c.is_binary, pace=1.3, **stage)


def read_scores(c: Classified, story: Story) -> None:
    """One step for each score after accuracy, with the cells that it reads lit."""
    matrix, view = Matrix(c, merged=True), c.model_view(c.verdicts, c.size)
    if not c.is_binary:
        panels = [view, c.scores_chart(1)]
        story.step(c.say("classify.merge"), panels=panels, resume=True, **matrix.stage(c.size))
    for shown, metric in enumerate(SCORES[1:], 2):
        score = c.score(c.counts.score(metric))
        if metric in READS:
            (*definition, lit), (top, bottom) = READS[metric], c.counts.fraction(metric)
            name = c.say(f"short.{metric}")
            parts: list[Any] = [f"{name} =", definition, "=", (top, bottom)]
            words = metric if bottom else "no_precision"
            caption = c.say(f"classify.{words}", top=top, bottom=bottom, score=score)
        else:
            lit, rows = CELLS, ("recall", "specificity")
            first, second = map(c.counts.fraction, rows)
            parts = ["balanced accuracy = ½ (", first, "+", second, ")"]
            shares = {row: c.score(c.counts.score(row)) for row in rows}
            caption = c.say(f"classify.{metric}", score=score, **shares)
        stage = matrix.stage(c.size, lit=lit)
        stage["guides"] += equation(*parts, f"= {score}")
        story.step(caption, panels=[view, c.scores_chart(shown)], pace=1.5, **stage)
