"""The story of nested cross-validation: a whole search inside each outer fold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.validation.tuning import Tuning
from pages.kit.method.illustrator import Illustrator
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.story import Bin, Scene, Story
from pages.validation.pictures import CARDS_IN_ROW, GAP, SearchPictures, SearchStage
from pages.validation.wording import choice

REST_WIDTH, ROUNDS_HEIGHT = 0.72, 0.17


class Nested:
    def __init__(self, draw: Illustrator, tuning: Tuning) -> None:
        self.draw, self.words, self.tuning, self.k = draw, draw.words, tuning, len(tuning.outer)
        scores = tuning.searches[0].running, *(search.scores for search in tuning.searches)
        self.pictures = SearchPictures(draw, tuning, *scores)
        self.story = self.pictures.open_story(self._outer_chart(0))

    def tell(self) -> Story:
        caption = self.words.say("deal", k=self.k)
        panels = [self.draw.view.panel("idle"), self._outer_chart(0)]
        self.story.step(caption, panels=panels, resume=True, **self._outer_stage(0))
        self._first_search()
        for split in range(self.k):
            self._round(split)
        self._conclude()
        return self.story

    def _first_search(self) -> None:
        pictures, search, rest = self.pictures, self.tuning.searches[0], self.tuning.outer.train[0]
        say, view = self.words.say, self.draw.view
        caption = say("lock", round=1, rest=len(rest), inner=len(search.splits))
        panels = [view.panel(pictures.tones(rest)), pictures.chart([])]
        self.story.step(caption, panels=panels, **self._inner_stage(0, np.empty(0)))
        for fold, (train, validation) in enumerate(search.splits):
            scores = search.running[:, fold]
            caption = say("validate", fold=fold + 1, train=len(train), validation=len(validation))
            chart = pictures.chart(pictures.curve(scores, "validation"))
            panels = [view.panel(pictures.tones(train, validation)), chart]
            self.story.step(caption, panels=panels, **self._inner_stage(0, scores, validating=fold))

    def _round(self, split: int) -> None:
        """The search picks its winner, and the outer fold is opened."""
        words, pictures, search = self.words, self.pictures, self.tuning.searches[split]
        rest, pace = self.tuning.outer.train[split], 1 if split < 2 else 0.7
        traces = [*pictures.curve(search.scores, "validation"), pictures.ring(split)]
        chart = pictures.chart(traces, pictures.label("validation", search.best, "validation"))
        caption = words.about(split, "again" if split else "choose", choice=choice(words, search))
        view = self.draw.view.panel(pictures.tones(rest))
        stage = self._inner_stage(split, search.scores)
        self.story.step(caption, panels=[view, chart], pace=pace, **stage)
        view = pictures.winner_view(split, self.draw.view.surfaces(self.tuning.tests[split])[0])
        stage = self._inner_stage(split, search.scores, locked=False)
        caption = words.about(split, "open", rest=len(rest))
        self.story.step(caption, panels=[view, self._outer_chart(split + 1)], pace=pace, **stage)

    def _conclude(self) -> None:
        words, tuning, chart = self.words, self.tuning, self._outer_chart(self.k)
        stage = self._outer_stage(self.k)
        estimate, name = words.score(tuning.estimate), self.pictures.names[tuning.final.winner]
        caption = words.say("mean", k=self.k, estimate=estimate, fits=tuning.fits)
        self.story.step(caption, panels=[self.draw.view.panel("test"), chart], pace=1.3, **stage)
        end = words.conclusion("final", choice=choice(words, tuning.final), estimate=estimate)
        view = replace(self.draw.final_view(), title=words.say("view.final", candidate=name))
        self.story.step(end, panels=[view, chart], **stage)

    def _outer_stage(self, done: int) -> Scene:
        stage = SearchStage(self.words, np.concatenate(self.tuning.result.mistakes) if done else ())
        box, tones = (0, 0, 1, 1 - ROUNDS_HEIGHT - GAP), ["test" if done else "idle"] * self.k
        stage.bins.append(replace(self.draw.all_examples(), box=box, marks=()))
        self._add_folds(stage, "fold", self.tuning.outer.test, tones)
        self._add_rounds(stage, done, None)
        return stage.scene

    def _inner_stage(
        self, split: int, scores: Array, validating: int | None = None, locked: bool = True
    ) -> Scene:
        """The search has a winner once it has `scores` and no inner fold is `validating`."""
        search, (rest, test) = self.tuning.searches[split], self.tuning.outer[split]
        stage = SearchStage(self.words, () if locked else self.tuning.result.mistakes[split])
        winner = search.winner if len(scores) and validating is None else None
        cards = 0.17 if len(self.tuning.learners) <= CARDS_IN_ROW else 0.23
        height, folds = 1 - cards - ROUNDS_HEIGHT - 2 * GAP, search.splits.test
        box, title = (0, 0, REST_WIDTH, height), self.words.say("stage.rest", n=len(rest))
        stage.bins.append(Bin("train", box, () if locked else rest, title=title, tone="train"))
        if locked:
            tones = ["validation" if i == validating else "train" for i in range(len(folds))]
            self._add_folds(stage, "inner_fold", folds, tones)
        stage.add_test_set((REST_WIDTH + GAP, 0, 1 - REST_WIDTH - GAP, height), test, locked)
        stage.add_candidates((0, height + GAP, 1, cards), scores, winner, has_won=True)
        self._add_rounds(stage, split if locked else split + 1, split)
        return stage.scene

    def _add_folds(
        self, stage: SearchStage, name: str, folds: Sequence[Array], tones: list[str]
    ) -> None:
        pitch = 0.98 / len(folds)
        for i, (fold, tone) in enumerate(zip(folds, tones, strict=True)):
            marks = fold[np.argsort(self.tuning.data.strata[fold], kind="stable")]
            box = (0.02 + i * pitch, 0.01, pitch - 0.02, 0.96)
            title = self.words.say(f"stage.{name}", fold=i + 1)
            stage.bins.append(
                Bin(f"{name}{i}", box, marks, title=title, tone=tone, look="card", within="train")
            )

    def _add_rounds(self, stage: SearchStage, done: int, current: int | None) -> None:
        words, box = self.words, (0, 1 - ROUNDS_HEIGHT, 1, ROUNDS_HEIGHT)
        names = [f"★ {self.pictures.values[each.winner]}" for each in self.tuning.searches[:done]]
        names += [words.say("stage.fold", fold=split + 1) for split in range(done, self.k)]
        tray = Bin("rounds", box, note=words.say(f"stage.rounds_note.{words.s.model}"))
        stage.add_cards(tray, names, self.tuning.scores[:done], current, "test")

    def _outer_chart(self, done: int) -> Chart:
        """It takes turns with the candidates' chart, so it has that one's axis."""
        chart = self.draw.progress_chart(done)
        return replace(chart, layout=chart.layout | {"yaxis": self.pictures.y})
