"""The first act for classification: examples fill the confusion matrix, and scores read it."""

from collections.abc import Collection
from dataclasses import replace
from itertools import product
from textwrap import wrap

import numpy as np

from pages.kit.pictures.figures import Panel
from pages.kit.pictures.story import FAST, Bin, Guide, Label, Scene, Story
from pages.metrics.charts import RIGHT, SCORES, WRONG, ClassifierPictures
from pages.metrics.pieces import Term, equation, running_chart, turns

MOST_TERMS = 5
QUEUE_HEIGHT, LEFT, BOTTOM, GAP = 0.25, 0.15, 0.86, 0.015
NAME_LETTERS = 10  # as many as fit beside a row on a phone; a longer name wraps
LINE_HEIGHT = 0.045
CELLS = ("tp", "fn", "fp", "tn")  # row by row, with the positive class first
READS = {  # metric: its numerator, its denominator, and the cells in them
    "precision": ("TP", "TP + FP", ("tp", "fp")),
    "recall": ("TP", "TP + FN", ("tp", "fn")),
    "f1": ("2 TP", "2 TP + FP + FN", ("tp", "fp", "fn")),
}
DEFINITION = ("Σ identical(o(x), c(x))", "|test|")


class Matrix:
    """A confusion matrix of the test examples, of every class or of positive against the rest."""

    def __init__(self, draw: ClassifierPictures, merged: bool) -> None:
        self.draw, self.merged, cut = draw, merged, draw.cut
        self.rows, self.columns = cut.result.actual, cut.verdicts if merged else cut.answers
        self.names = self.heads = draw.names
        if merged:
            self.rows, self.columns = self.rows != cut.positive, self.columns != cut.positive
            rest = draw.names[1 - cut.positive] if cut.is_binary else draw.say("matrix.others")
            self.names = [draw.names[cut.positive], rest]
            self.heads = [draw.say("matrix.positive"), draw.say("matrix.negative", name=rest)]
        self.is_right = self.rows == self.columns

    def stage(self, placed: int, top: float = 0, lit: Collection[str] = ()) -> Scene:
        """The first `placed` examples sit in their cells. Cells that are not `lit` fade."""
        draw, k, head = self.draw, len(self.names), top + 0.1
        width, height = (1 - LEFT) / k, (BOTTOM - head) / k
        above = Label(draw.say("matrix.predicted"), ((1 + LEFT) / 2, top + 0.025), align="center")
        guides: list[Guide] = [replace(above, tone="muted", scale=0.95)]
        for i, (name, heading) in enumerate(zip(self.names, self.heads, strict=True)):
            across, down = LEFT + (i + 0.5) * width, head + (i + 0.5) * height
            lines = wrap(name, NAME_LETTERS, break_long_words=False)
            down -= (len(lines) - 1) * LINE_HEIGHT / 2
            guides += [
                Label(heading, (across, top + 0.072), align="center", bold=True, width=width),
                Label("c(x) =", (0, down), width=LEFT, tone="muted", scale=0.95),
            ]
            for row, line in enumerate(lines, start=1):
                y = down + row * LINE_HEIGHT
                guides.append(Label(line, (0, y), bold=True, width=LEFT - GAP))
        bins, waiting = [], draw.test[placed:]
        for cell, (row, column) in enumerate(product(range(k), repeat=2)):
            seats = np.flatnonzero((self.rows == row) & (self.columns == column))
            name, tone = f"{row}-{column}", RIGHT if row == column else WRONG
            title = draw.words.t.format_field((seats < placed).sum(), "")
            if self.merged:
                name = CELLS[cell]
                title = draw.say(f"matrix.{name}", count=title)
            box = (LEFT + column * width + GAP, head + row * height, width - GAP, height - GAP)
            marks, tones = draw.test[seats], f"{tone}/0.2" if lit and name not in lit else tone
            filled = Bin(name, box, marks, title=title, tone=tone, tones=tones, outline=False)
            bins.append(replace(filled, look="card" if name in lit else "area", away=waiting))
        wrong = draw.test[:placed][~self.is_right[:placed]]
        return Scene(bins=bins, guides=guides, wrong=wrong)


class Filling:
    """The steps in which the test examples pass, one at a time."""

    def __init__(self, draw: ClassifierPictures, story: Story) -> None:
        self.draw, self.cut, self.story, self.size = draw, draw.cut, story, len(draw.test)
        self.matrix = Matrix(draw, merged=self.cut.is_binary)
        self.n, self.hits = draw.words.run.n, self.matrix.is_right.astype(int)

    def tell(self) -> None:
        draw = self.draw
        start = "classify.start" if self.cut.is_binary else "classify.start_many"
        self._step(draw.say(start, train=self.n - self.size, test=self.size), placed=0, seen=0)
        # The first example stops in the gate, and so does the first with the other outcome.
        slow = 0, next((turn for turn in turns(self.size) if self.hits[turn] != self.hits[0]), 1)
        for turn in turns(self.size):
            seen, values = turn + 1, self._classes(turn)
            if turn in slow:
                words = "same" if self.hits[turn] else "different"
                self._step(draw.say(f"classify.{words}", **values), turn, seen)
            values |= {"right": int(self.hits[:seen].sum()), "seen": seen}
            caption = draw.say("classify.next" if turn else "classify.placed", **values)
            self._step(caption, seen, seen, 1 if turn in slow else FAST)
        self._accuracy()

    def _classes(self, turn: int) -> dict[str, object]:
        names, cut = self.draw.names, self.cut
        return {"actual": names[cut.result.actual[turn]], "predicted": names[cut.answers[turn]]}

    def _panels(self, seen: int) -> list[Panel]:
        fresh = self.cut.fresh_counts.score("accuracy") if self.cut.fresh_counts else None
        chart = running_chart(self.draw.words, self.cut.running_accuracy, seen, fresh)
        return [self.draw.model_view(self.cut.answers, seen), chart]

    def _step(self, caption: str, placed: int, seen: int, pace: float = 1) -> None:
        """The latest example waits in the gate, or once placed leaves a faint copy there."""
        draw, stage = self.draw, self.matrix.stage(placed, top=QUEUE_HEIGHT + GAP)
        waiting, line = draw.say("matrix.waiting", n=self.size - seen), (0, 0, 0.58, QUEUE_HEIGHT)
        gate, latest = (0.6, 0, 0.4, QUEUE_HEIGHT), draw.test[:seen][-1:]
        marks, tone = (latest, "idle") if placed < seen else (latest + self.n, "idle/0.4")
        stage["bins"] += [
            Bin("queue", line, draw.test, title=waiting, away=draw.test[:seen]),
            Bin("gate", gate, title=draw.say("matrix.example"), look="card"),
            Bin("seat", (0.02, 0, 0.28, 1), marks, within="gate", look="none", tone=tone),
        ]
        if seen:
            hit, names = self.hits[seen - 1], self._classes(seen - 1)
            lines = (
                (f"c(x) = {names['actual']}", 0.22, "ink"),
                (f"o(x) = {names['predicted']}", 0.5, "ink"),
                (f"identical = {hit}", 0.78, RIGHT if hit else WRONG),
            )
            stage["guides"] += [
                Label(text, (0.32, y), within="gate", width=0.65, tone=tone, bold=tone != "ink")
                for text, y, tone in lines
            ]
        terms = self.hits[:seen] if seen <= MOST_TERMS else [self.hits[: seen - 1].sum(), hit]
        total = " + ".join([*map(str, terms), "…"] if seen < self.size else map(str, terms))
        stage["guides"] += equation("accuracy =", DEFINITION, "=", (total.center(21), self.size))
        self.story.step(caption, panels=self._panels(seen), pace=pace, **stage)

    def _accuracy(self) -> None:
        draw, size, is_binary = self.draw, self.size, self.cut.is_binary
        right, accuracy = int(self.hits.sum()), self.cut.running_accuracy[-1]
        score, error = draw.score(accuracy), draw.score(draw.score.gap(1, accuracy))
        lit = ("tp", "tn") if is_binary else [f"{i}-{i}" for i in range(len(draw.names))]
        stage = self.matrix.stage(size, lit=lit)
        stage["guides"] += equation("accuracy =", DEFINITION, "=", (right, size), f"= {score}")
        caption = draw.say("classify.accuracy", top=right, bottom=size, score=score, error=error)
        self.story.step(caption, panels=self._panels(size), resume=is_binary, pace=1.3, **stage)


def read_scores(draw: ClassifierPictures, story: Story) -> None:
    """One step for each score after accuracy, with the cells that it reads lit."""
    cut, size = draw.cut, len(draw.test)
    matrix, view = Matrix(draw, merged=True), draw.model_view(cut.verdicts, size)
    if not cut.is_binary:
        panels = [view, draw.scores_chart(1)]
        story.step(draw.say("classify.merge"), panels=panels, resume=True, **matrix.stage(size))
    lit: Collection[str]
    for shown, metric in enumerate(SCORES[1:], 2):
        score = draw.score(cut.counts.score(metric))
        if metric in READS:
            (above, below, lit), (top, bottom) = READS[metric], cut.counts.fraction(metric)
            name = draw.say(f"short.{metric}")
            parts: list[Term] = [f"{name} =", (above, below), "=", (top, bottom)]
            words = metric if bottom else "no_precision"
            caption = draw.say(f"classify.{words}", top=top, bottom=bottom, score=score)
        else:
            lit, rows = CELLS, ("recall", "specificity")
            first, second = map(cut.counts.fraction, rows)
            parts = ["balanced accuracy = ½ (", first, "+", second, ")"]
            shares = {row: draw.score(cut.counts.score(row)) for row in rows}
            caption = draw.say(f"classify.{metric}", score=score, **shares)
        stage = matrix.stage(size, lit=lit)
        stage["guides"] += equation(*parts, f"= {score}")
        story.step(caption, panels=[view, draw.scores_chart(shown)], pace=1.5, **stage)
