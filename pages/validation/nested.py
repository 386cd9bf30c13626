"""The story of nested cross-validation: a whole search inside each outer fold."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from evalcore.arrays import Array
from pages.kit.method import pictures
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json
from pages.kit.pictures.story import Bin, Film, Story
from pages.validation.stage import CARDS_IN_ROW, GAP, Scene
from pages.validation.tuned import Curves, Tuned

REST_WIDTH, ROUNDS_HEIGHT = 0.72, 0.17


class Nested:
    def __init__(self, tuned: Tuned) -> None:
        self.tuned, self.tuning, self.k = tuned, tuned.tuning, len(tuned.splits)
        searches = self.tuning.searches
        self.curves = Curves(tuned, searches[0].running, *(each.scores for each in searches))
        self.cards_height = 0.17 if len(tuned.values) <= CARDS_IN_ROW else 0.23
        self.height = 1 - self.cards_height - ROUNDS_HEIGHT - 2 * GAP

    def film(self) -> Film:
        tuned, story = self.tuned, self.tuned.open_story()
        panels = [tuned.view.panel("idle"), self._outer_chart(0)]
        caption = tuned.say("step.data", count=len(tuned.values))
        story.step(caption, [pictures.all_examples(tuned, sized="whole")], panels)
        caption = tuned.say("nested.deal", k=self.k)
        story.step(caption, panels=panels, resume=True, **self._outer_stage(0))
        self._first_search(story)
        for split in range(self.k):
            self._choose(story, split)
            self._open(story, split)
        self._conclude(story)
        return story.film()

    def _first_search(self, story: Story) -> None:
        tuned, search = self.tuned, self.tuning.searches[0]
        rest = tuned.splits.train[0]
        story.step(
            tuned.say("nested.lock", round=1, rest=len(rest), inner=len(search.splits)),
            panels=[tuned.view.panel(tuned.tones(train=rest)), self.curves.chart("inner", [])],
            **self._inner_stage(0, []),
        )
        for fold, (train, validation) in enumerate(search.splits):
            scores = search.running[:, fold]
            story.step(
                tuned.say(
                    "nested.validate", fold=fold + 1, train=len(train), validation=len(validation)
                ),
                panels=[
                    tuned.view.panel(tuned.tones(train=train, validation=validation)),
                    self.curves.chart("inner", self.curves.curve(scores, "validation")),
                ],
                **self._inner_stage(0, scores, validating=fold),
            )

    def _choose(self, story: Story, split: int) -> None:
        tuned, search, curves = self.tuned, self.tuning.searches[split], self.curves
        traces = [*curves.curve(search.scores, "validation"), curves.ring(search)]
        best = curves.label("validation.level.validation", search.best, "validation")
        story.step(
            tuned.say(
                "nested.again" if split else "nested.choose",
                round=split + 1,
                candidate=tuned.candidate(search.winner),
                score=tuned.score(search.best),
            ),
            panels=[
                tuned.view.panel(tuned.tones(train=tuned.splits.train[split])),
                curves.chart("inner", traces, [best]),
            ],
            pace=1 if split < 2 else 0.7,
            **self._inner_stage(split, search.scores, winner=search.winner),
        )

    def _open(self, story: Story, split: int) -> None:
        tuned, search, result = self.tuned, self.tuning.searches[split], self.tuning.tests[split]
        rest, outcome = len(result.splits.train[0]), tuned.outcome(0, result)
        view = tuned.winner_view(split, tuned.view.surfaces(result)[0], opened=True)
        story.step(
            tuned.say("nested.open", round=split + 1, rest=rest, outcome=outcome),
            panels=[view, self._outer_chart(split + 1)],
            wrong=result.mistakes[0],
            pace=1 if split < 2 else 0.7,
            **self._inner_stage(split, search.scores, winner=search.winner, locked=False),
        )

    def _conclude(self, story: Story) -> None:
        tuned, chart = self.tuned, self._outer_chart(self.k)
        stage = self._outer_stage(self.k)
        stage["wrong"] = np.concatenate([test.mistakes[0] for test in self.tuning.tests])
        estimate, name = tuned.score(tuned.estimate), tuned.candidate(tuned.search.winner)
        caption = tuned.say("nested.mean", k=self.k, estimate=estimate, fits=self.tuning.fits)
        story.step(caption, panels=[tuned.view.panel("test"), chart], pace=1.3, **stage)
        end = tuned.say("nested.final", candidate=name, estimate=estimate)
        view = tuned.final_view() | {"title": tuned.say("view.final", candidate=name)}
        story.step(f"{end} {tuned.verdict()}", panels=[view, chart], **stage)

    def _outer_stage(self, done: int) -> dict[str, Any]:
        scene, tuned = Scene(self.tuned), self.tuned
        title = tuned.t("method.all_bin", n=tuned.n)
        scene.bins.append(Bin("train", (0, 0, 1, 1 - ROUNDS_HEIGHT - GAP), title=title))
        self._add_folds(scene, "fold", tuned.splits.test, ["test" if done else "idle"] * self.k)
        return self._with_rounds(scene, done, None)

    def _inner_stage(
        self,
        split: int,
        scores: Any,
        validating: int | None = None,
        winner: int | None = None,
        locked: bool = True,
    ) -> dict[str, Any]:
        scene, (rest, test) = Scene(self.tuned), self.tuned.splits[split]
        folds = self.tuning.searches[split].splits.test
        box, title = (0, 0, REST_WIDTH, self.height), self.tuned.say("stage.rest", n=len(rest))
        scene.bins.append(Bin("train", box, () if locked else rest, title=title, tone="train"))
        if locked:
            tones = ["validation" if i == validating else "train" for i in range(len(folds))]
            self._add_folds(scene, "inner_fold", folds, tones)
        scene.add_test_set((REST_WIDTH + GAP, 0, 1 - REST_WIDTH - GAP, self.height), test, locked)
        scene.add_candidates((0, self.height + GAP, 1, self.cards_height), scores, winner=winner)
        return self._with_rounds(scene, split + (not locked), split)

    def _add_folds(self, scene: Scene, name: str, folds: Sequence[Array], tones: list[str]) -> None:
        pitch = 0.98 / len(folds)
        for i, (fold, tone) in enumerate(zip(folds, tones, strict=True)):
            marks = fold[np.argsort(self.tuned.data.strata[fold], kind="stable")]
            box = (0.02 + i * pitch, 0.01, pitch - 0.02, 0.96)
            title = self.tuned.say(f"stage.{name}", fold=i + 1)
            scene.bins.append(
                Bin(f"{name}{i}", box, marks, title=title, tone=tone, look="card", within="train")
            )

    def _with_rounds(self, scene: Scene, done: int, current: int | None) -> dict[str, Any]:
        tuned, box = self.tuned, (0, 1 - ROUNDS_HEIGHT, 1, ROUNDS_HEIGHT)
        names = [f"★ {tuned.values[search.winner]}" for search in self.tuning.searches[:done]]
        names += [tuned.say("stage.fold", fold=split + 1) for split in range(done, self.k)]
        note = tuned.say(f"stage.rounds_note.{tuned.settings.model}")
        scene.add_cards("rounds", box, note, names, tuned.scores[:done], current, "test")
        return scene.parts

    def _outer_chart(self, done: int) -> Json:
        tuned, rounds = self.tuned, np.arange(1, done + 1)
        traces = [
            figures.dots(rounds, tuned.scores[:done], "test/0.6", 11),
            figures.line(rounds, tuned.running[:done], "test"),
        ]
        mean = tuned.level("mean", tuned.running[done - 1], "test", "dot") if done else []
        x = figures.count_axis(tuned.say("chart.round"), self.k)
        return tuned.score_chart(tuned.say("chart.outer"), traces, x, self.curves.y, *mean)
