"""The story of one cut into training, validation and test sets."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from evalcore.experiments.validation.tuning import Tuning
from pages.kit.method.illustrator import Illustrator
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.story import ModelPanel, Scene, Story
from pages.validation.pictures import CARDS_IN_ROW, GAP, SearchPictures, SearchStage
from pages.validation.wording import choice

SLOW_CANDIDATES = 2
NARROWEST = 0.22  # of a set's bin, so that its title fits
Phase = Literal["trying", "chosen", "refitted", "open"]


class ThreeSets:
    def __init__(self, draw: Illustrator, tuning: Tuning) -> None:
        self.draw, self.words, self.search = draw, draw.words, tuning.final
        self.train, self.validation = self.search.splits[0]
        self.rest, self.test = tuning.outer[0]
        self.count, self.winner = len(tuning.learners), self.search.winner
        self.fresh = [self.search.fresh] if tuning.data.population else []
        scores = self.search.training, self.search.scores, *self.fresh
        self.pictures = SearchPictures(draw, tuning, *scores)
        self.surfaces = [draw.view.surfaces(result)[0] for result in self.search.results]
        self.tones = self.pictures.tones(self.train, self.validation)
        self.story = self.pictures.open_story(self._chart(0, 0))

    def tell(self) -> Story:
        train, validation, test = map(len, (self.train, self.validation, self.test))
        caption = self.words.say("step.cut", train=train, validation=validation, test=test)
        view = self.draw.view.panel(self.tones)
        self.story.step(caption, panels=[view, self._chart(0, 0)], resume=True, **self._stage(0))
        for index in range(self.count):
            self._try_candidate(index)
        self._choose()
        self._refit_and_test()
        return self.story

    def _try_candidate(self, index: int) -> None:
        words, pictures, result = self.words, self.pictures, self.search.results[index]
        name, view = pictures.names[index], self._candidate_view(index)
        key, pace = "step.next", 0.5
        if index < SLOW_CANDIDATES:
            key, pace, seen = "step.validate", 1, result.on_training
            caption = words.say("step.train", candidate=name, outcome=words.outcome(0, seen))
            tones = pictures.tones(self.train)
            learned = self.draw.view.panel(tones, self.surfaces[index], title=view.title)
            stage = self._stage(index, lit=index, wrong=seen.mistakes[0])
            self.story.step(caption, panels=[learned, self._chart(index + 1, index)], **stage)
        caption = words.say(key, candidate=name, outcome=words.outcome(0, result))
        panels = [view, self._chart(index + 1, index + 1)]
        stage = self._stage(index + 1, lit=index, wrong=result.mistakes[0])
        self.story.step(caption, panels=panels, pace=pace, **stage)

    def _choose(self) -> None:
        caption = self.words.say("step.choose", choice=choice(self.words, self.search))
        wrong = self.search.results[self.winner].mistakes[0]
        stage = self._stage(self.count, self.winner, "chosen", wrong)
        panels = [self._candidate_view(self.winner), self._result()]
        self.story.step(caption, panels=panels, **stage)

    def _refit_and_test(self) -> None:
        words, run, pictures, step = self.words, self.draw.run, self.pictures, self.story.step
        surface, best = self.draw.view.surfaces(run.result)[0], words.score(self.search.best)
        name = pictures.names[self.winner]
        caption = words.say("step.refit", candidate=name, rest=len(self.rest))
        panels = [pictures.winner_view(0, surface, opened=False), self._result()]
        step(caption, panels=panels, **self._stage(self.count, self.winner, "refitted"))
        view = pictures.winner_view(0, surface)
        stage = self._stage(self.count, self.winner, "open", run.result.mistakes[0])
        test = pictures.label("test", run.estimate, "test", "dot")
        step(words.about(0, "step.open"), panels=[view, self._result(test)], **stage)
        for scores in self.fresh:
            chart = self._result(pictures.label("fresh", scores[self.winner], "good"))
            chart = chart.with_traces(*pictures.curve(scores, "good", "square"))
            caption = words.say("step.fresh", score=best, fresh=words.score(scores[self.winner]))
            step(caption, panels=[view, chart], pace=1.4, **stage)
        key = "step.end" if words.score.gap(run.estimate, self.search.best) else "step.same"
        end = words.conclusion(key, estimate=words.score(run.estimate), score=best)
        chart = self._result(test, *self.draw.level("truth", run.truth, "ink", "dash"))
        step(end, panels=[view, chart], **stage)

    def _stage(
        self, scored: int, lit: int | None = None, phase: Phase = "trying", wrong: ArrayLike = ()
    ) -> Scene:
        stage, height = SearchStage(self.words, wrong), 0.79 if self.count <= CARDS_IN_ROW else 0.72
        shares = np.array([len(self.train), len(self.validation), len(self.test)]) / self.draw.run.n
        spare = np.maximum(shares - NARROWEST, 0)
        train, validation, test = NARROWEST + spare / spare.sum() * (1 - 2 * GAP - 3 * NARROWEST)
        if phase in ("trying", "chosen"):
            stage.add_set("train", (0, 0, train, height), self.train)
            stage.add_set("validation", (train + GAP, 0, validation, height), self.validation)
        else:
            joined = np.r_[self.train, self.validation]
            stage.add_set("train", (0, 0, train + GAP + validation, height), joined, "refit")
        stage.add_test_set((1 - test, 0, test, height), self.test, locked=phase != "open")
        cards = (0, height + GAP, 1, 1 - height - GAP)
        stage.add_candidates(cards, self.search.scores[:scored], lit, has_won=phase != "trying")
        return stage.scene

    def _candidate_view(self, index: int) -> ModelPanel:
        """A candidate's model, with its answers on the validation set."""
        title = self.words.say("view.candidate", candidate=self.pictures.names[index])
        result = self.search.results[index]
        return self.draw.view.tested_panel(result, 0, self.surfaces[index], self.tones, title)

    def _chart(self, trained: int, scored: int, *more: Level, at: int = -1) -> Chart:
        """The curves as far as they have grown, labelled at one candidate."""
        training, scores = self.search.training[:trained], self.search.scores[:scored]
        curve, label = self.pictures.curve, self.pictures.label
        labels = [label("training", training[at], "train")] if trained else []
        if scored == trained > 0:
            labels.append(label("validation", scores[at], "validation"))
        traces = [*curve(training, "train", "diamond"), *curve(scores, "validation")]
        return self.pictures.chart(traces, *labels, *more)

    def _result(self, *levels: Level) -> Chart:
        """The whole curves, with the winner ringed and labelled."""
        chart = self._chart(self.count, self.count, *levels, at=self.winner)
        return chart.with_traces(self.pictures.ring(0))
