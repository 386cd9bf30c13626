"""The ways to draw a method's run: its stage, its model and its scores."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

import evalcore as ec
from evalcore.arrays import Array
from pages.kit.method.narrator import Narrator
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Axis, Chart, Level, Tones, Trace
from pages.kit.pictures.model_view import ModelView, Surface, class_keys, class_shapes
from pages.kit.pictures.story import WHOLE, Bin, Box, Key, ModelPanel, Story, stage_sample

GAP = 0.025
GUTTER = 17  # characters of room for the labels beside a score chart
FIRST_SHOWN = 12  # a story opens with a few single examples, so a sample must include them


class Illustrator:
    def __init__(self, words: Narrator) -> None:
        self.words, self.t, self.run = words, words.t, words.run
        train, test = self.run.splits[0]
        self.shown = stage_sample(self.run.n, np.r_[:FIRST_SHOWN, train[:FIRST_SHOWN], test[:1]])
        self.view = ModelView(self.run.data, self.t, self.shown)

    # The stage

    def story(self, *keys: Key, copies: int = 1) -> Story:
        """Mark `copy * n + i` stands for example i."""
        examples = np.tile(np.arange(self.run.n), copies)
        shapes, legend = class_shapes(self.run.data)[examples], self.legend(*keys)
        return Story(self.words.say("title"), shapes, legend, examples=examples, shown=self.shown)

    def legend(self, *more: Key, classes: Sequence[Key] = ()) -> list[Key]:
        keys = [*(classes or class_keys(self.run.data, self.t)), *more]
        if self.run.data.is_classification:
            keys.append(Key(self.t("method.wrong"), 0, wrong=True))
        if len(self.shown) < self.run.n:
            keys.append(Key(self.t("player.sample", shown=len(self.shown), n=self.run.n)))
        return keys

    def role_keys(self) -> list[Key]:
        return [Key(self.t(f"method.{role}"), 0, role) for role in ("train", "test")]

    def roles(self, test: Array) -> Array:
        """Each example's tone, given the test set."""
        return np.where(np.isin(np.arange(self.run.n), test), "test", "train")

    def all_examples(self, order: Array | None = None) -> Bin:
        """The unsplit data. It is named "train", so that it shrinks into the training set."""
        marks = np.arange(self.run.n) if order is None else order
        return Bin("train", WHOLE, marks, title=self.t("method.all_bin", n=self.run.n))

    def role_bin(self, role: str, box: Box, size: int, marks: ArrayLike = ()) -> Bin:
        return Bin(role, box, marks, title=self.t(f"method.{role}_bin", n=size), tone=role)

    def side_by_side(self, train: Array, test: Array, texts: Array) -> list[Bin]:
        """Training and test sets, about as wide as their shares. `texts` has one per example."""
        width = float(np.clip(len(train) / self.run.n, 0.28, 0.72)) * (1 - GAP)
        left = self.role_bin("train", (0, 0, width, 1), len(train), train)
        right = self.role_bin("test", (width + GAP, 0, 1 - GAP - width, 1), len(test), test)
        return [replace(left, texts=texts[train]), replace(right, texts=texts[test])]

    # The model

    def learned_view(self, split: int, surface: Surface | None, tones: Tones) -> ModelPanel:
        """One split's model, while its test examples are hidden."""
        is_hidden = self.roles(self.run.splits.test[split]) == "test"
        return self.view.panel(np.where(is_hidden, "idle/0", tones), surface)

    def tested_view(
        self,
        split: int,
        surface: Surface,
        tones: Tones | None = None,
        result: ec.Evaluation | None = None,
    ) -> ModelPanel:
        """One split's model, with its test examples and mistakes."""
        result = result or self.run.result
        tones = self.roles(result.splits.test[split]) if tones is None else tones
        return self.view.tested_panel(result, split, surface, tones)

    def final_view(self) -> ModelPanel:
        """The model fitted on all the data: the one whose score is the truth."""
        if not self.view.plane.is_exact:
            return self.view.panel("train")
        surface = self.view.surfaces(self.run.result.final)[0]
        return self.view.panel("train", surface, title=self.t("method.final_model", n=self.run.n))

    # The scores

    def score_axis(self, *scores: ArrayLike | None) -> Axis:
        """An axis that holds these scores and the truth."""
        return self.words.score.axis(self.run.truth, *scores)

    def level(self, name: str, value: float | None, tone: str, dash: str | None) -> list[Level]:
        """The line and label for a value, if it is defined."""
        if value is None or np.isnan(value):
            return []
        text = f"{self.t(f'method.level.{name}')} {self.words.score(value)}"
        return [Level(value, text, tone, dash)]

    def score_chart(
        self, title: str, traces: Sequence[Trace], x: Axis, y: Axis, *levels: Level
    ) -> Chart:
        truth = self.level("truth", self.run.truth, "ink", "dash")
        return figures.chart(title, traces, x, y, [*truth, *levels], gutter=GUTTER)

    def progress_chart(self, done: int, tones: Array | None = None) -> Chart:
        """The first `done` splits' scores, and the estimate as it runs."""
        run, rounds = self.run, self.run.splits.rounds[:done]
        tone, size = ("test/0.35", 5) if len(run.splits) > 30 else ("test/0.6", 11)
        traces = [
            figures.dots(rounds, run.scores[:done], tone if tones is None else tones[:done], size),
            figures.line(rounds, run.running[:done], "test"),
        ]
        now = self.level(run.rule, run.running[done - 1], "test", "dot") if done else []
        x = figures.count_axis(self.words.say("round"), run.splits.all_rounds)
        return self.score_chart(self.words.say("scores"), traces, x, self._progress_axis, *now)

    @cached_property
    def _progress_axis(self) -> Axis:
        return self.score_axis(self.run.scores, self.run.running)
