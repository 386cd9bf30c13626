"""The stage for regression. Each error is a bin of its own, so that it can glide into the sum."""

from dataclasses import replace
from functools import partial

import numpy as np

from evalcore.arrays import Array
from pages.kit.method.narrator import Narrator
from pages.kit.pictures.figures import span
from pages.kit.pictures.story import Bin, Box, Guide, Label, Line, Scene

PLAIN, WILD = "test", "accent"
FULL: Box = (0.02, 0.04, 0.96, 0.92)
BESIDE_LABELS: Box = (0.02, 0.06, 0.84, 0.9)
BOTTOM, STRIP, GAP = 0.86, 0.13, 0.015
LABEL_GAP = 0.16
KINDS = {"absolute": "mae", "squared": "mse"}


class ErrorStage:
    """The test examples in `order`. `wild` is the outlier's position in the test set."""

    def __init__(self, words: Narrator, order: Array, wild: int | None) -> None:
        self.words, result, self.size = words, words.run.result, len(order)
        self.examples, self.is_wild = result.splits.tested[order], order == wild
        self.actual, self.predicted = result.actual[order], result.predictions[order]
        self.losses = {kind: result.losses(metric)[order] for kind, metric in KINDS.items()}
        self.tones = np.where(self.is_wild, WILD, PLAIN)
        self.x = (np.arange(self.size) + 0.5) / self.size
        low, high = span(self.actual, self.predicted)
        self.d, self.o = ((high - y) / (high - low) for y in (self.actual, self.predicted))

    def adding(self, summed: int, seen: int) -> Scene:
        """The first `summed` errors lie in the sum. The others that were `seen` go there next."""
        stage = self._against_answers(seen, absolute=summed)
        for i in range(summed, seen):
            top, bottom = sorted((self.d[i], self.o[i]))
            stem = (self.x[i], top, 0.001, bottom - top)
            stage["bins"].append(self._piece("absolute", i, stem, "inside"))
        return stage

    def finished(self) -> Scene:
        return self._against_answers(self.size, absolute=self.size, squared=self.size)

    def standing(self, levels: dict[str, float]) -> Scene:
        """The errors, or for MSE their squares, as bars with their `levels` drawn across."""
        kind = "squared" if "mse" in levels else "absolute"
        heights = self.losses[kind]
        scale, width = 0.95 / (heights.max() or 1), 0.6 / self.size
        tops = 1 - scale * heights
        sums = {"absolute": self.size} | ({} if [*levels] == ["mae"] else {"squared": self.size})
        stage = self._stage(f"regress.{kind}", tops, BESIDE_LABELS, **sums)
        stage["bins"] += [
            self._piece("bar", i, (x - width / 2, top, width, 1 - top), "inside")
            for i, (x, top) in enumerate(zip(self.x, tops, strict=True))
        ]
        lowest = 0.97
        for name, value in levels.items():
            y = 1 - scale * value
            stage["guides"] += self._level(y, min(y, lowest), name.upper(), value)
            lowest = min(y, lowest) - LABEL_GAP
        return stage

    def around_mean(self) -> Scene:
        mean, sums = self.d.mean(), dict.fromkeys(KINDS, self.size)
        stage = self._stage("regress.around_mean", self.d, BESIDE_LABELS, **sums)
        stage["guides"] += [
            Line([(x, d), (x, mean)], within="inside", width=1.75)
            for x, d in zip(self.x, self.d, strict=True)
        ]
        name = self.words.say("regress.mean")
        stage["guides"] += self._level(mean, mean, name, self.actual.mean())
        return stage

    def _stage(self, title: str, y: Array, inside: Box, **summed: int) -> Scene:
        """The examples at heights `y`, over a strip for each kind of error that is `summed`."""
        top = BOTTOM - STRIP * len(summed)
        seats = Bin("inside", inside, self.examples, within="plot", look="none", tones=self.tones)
        bins = [
            Bin("plot", (0, 0, 1, top), title=self.words.say(title, n=self.size)),
            replace(seats, at=np.column_stack([self.x, y]), columns=max(30, min(self.size, 70))),
        ]
        for row, (kind, count) in enumerate(summed.items()):
            bins += self._strip(kind, count, (0, top + row * STRIP + GAP, 1, STRIP - GAP))
        return Scene(bins=bins, guides=[])

    def _against_answers(self, seen: int, **summed: int) -> Scene:
        stage, reach = self._stage("test_bin", self.d, FULL, **summed), 0.4 / self.size
        for i, (x, d, o) in enumerate(zip(self.x, self.d, self.o, strict=True)):
            stem = Line([(x, d), (x, o)], within="inside", tone=self.tones[i], width=2)
            answer = Line([(x - reach, o), (x + reach, o)], within="inside", tone="ink", width=2)
            stage["guides"] += [stem, answer] if i < seen else [answer]
        return stage

    def _strip(self, kind: str, count: int, box: Box) -> list[Bin]:
        """The first `count` errors end to end. All of them fill the strip."""
        values, say = self.losses[kind], self.words.say
        shares = values / (values.sum() or 1)
        starts, wild = shares.cumsum() - shares, shares[:count][self.is_wild[:count]]
        title = say(f"regress.sum_{kind}", sum=self.words.score(values[:count].sum()))
        note = say("regress.share", share=wild[0]) if len(wild) else ""
        boxes = ((starts[i], 0.1, shares[i], 0.8) for i in range(count))
        pieces = (self._piece(kind, i, box, kind) for i, box in enumerate(boxes))
        return [Bin(kind, box, title=title, note=note), *pieces]

    def _piece(self, kind: str, index: int, box: Box, within: str) -> Bin:
        return Bin(f"{kind}{index}", box, within=within, look="card", tone=self.tones[index])

    def _level(self, y: float, label_y: float, name: str, value: float) -> list[Guide]:
        label = partial(Label, within="inside", width=0.15)
        return [
            Line([(0, y), (1, y)], within="inside", tone="ink", dashed=True, width=1.75),
            label(name, (1.015, label_y - 0.032), bold=True),
            label(self.words.score(value), (1.015, label_y + 0.032)),
        ]
