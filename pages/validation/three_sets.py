"""The story of one cut into training, validation and test sets."""

from typing import Any

import numpy as np

from pages.kit.method import pictures
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.story import Film, Story
from pages.validation.stage import CARDS_IN_ROW, GAP, Scene
from pages.validation.tuned import Curves, Tuned

SLOW_CANDIDATES = 2
NARROWEST = 0.22  # of a set's bin, so that its title fits


class ThreeSets:
    def __init__(self, tuned: Tuned) -> None:
        self.tuned, self.search = tuned, tuned.search
        self.train, self.validation = self.search.splits[0]
        self.rest, self.test = tuned.splits[0]
        self.count, self.winner = len(tuned.values), self.search.winner
        self.fresh = [self.search.fresh] if tuned.data.population else []
        self.curves = Curves(tuned, self.search.training, self.search.scores, *self.fresh)
        self.surfaces = [tuned.view.surfaces(result)[0] for result in self.search.results]

    def film(self) -> Film:
        tuned, story = self.tuned, self.tuned.open_story()
        empty = self._chart(0, 0)
        everyone = pictures.all_examples(tuned, sized="whole")
        caption = tuned.say("step.data", count=self.count)
        story.step(caption, [everyone], [tuned.view.panel("idle"), empty])
        sets = {"train": self.train, "validation": self.validation, "test": self.test}
        story.step(
            tuned.say("step.cut", **{role: len(rows) for role, rows in sets.items()}),
            panels=[
                tuned.view.panel(tuned.tones(train=self.train, validation=self.validation)),
                empty,
            ],
            resume=True,
            **self._stage(0),
        )
        for index in range(self.count):
            self._try_candidate(story, index)
        self._choose(story)
        self._refit_and_test(story)
        return story.film()

    def _try_candidate(self, story: Story, index: int) -> None:
        tuned, result, surface = self.tuned, self.search.results[index], self.surfaces[index]
        name, slow = tuned.candidate(index), index < SLOW_CANDIDATES
        if slow:
            title = tuned.say("view.candidate", candidate=name)
            learned = tuned.view.panel(tuned.tones(train=self.train), surface, title=title)
            story.step(
                tuned.say(
                    "step.train", candidate=name, outcome=tuned.outcome(0, result.on_training)
                ),
                panels=[learned, self._chart(index + 1, index)],
                wrong=result.on_training.mistakes[0],
                **self._stage(index, current=index),
            )
        words = "step.validate" if slow else "step.next"
        story.step(
            tuned.say(words, candidate=name, outcome=tuned.outcome(0, result)),
            panels=[
                tuned.candidate_view(self.search, index, surface),
                self._chart(index + 1, index + 1),
            ],
            wrong=result.mistakes[0],
            pace=1 if slow else 0.5,
            **self._stage(index + 1, current=index),
        )

    def _choose(self, story: Story) -> None:
        tuned, search, winner = self.tuned, self.search, self.winner
        tied = int((search.scores == search.best).sum())
        values = {"candidate": tuned.candidate(winner), "score": tuned.score(search.best)}
        story.step(
            tuned.say("step.tie" if tied > 1 else "step.choose", tied=tied, **values),
            panels=[tuned.candidate_view(search, winner, self.surfaces[winner]), self._result()],
            wrong=search.results[winner].mistakes[0],
            **self._stage(self.count, winner=winner),
        )

    def _refit_and_test(self, story: Story) -> None:
        tuned, winner = self.tuned, self.winner
        surface, best = tuned.view.surfaces(tuned.result)[0], tuned.score(self.search.best)
        story.step(
            tuned.say("step.refit", candidate=tuned.candidate(winner), rest=len(self.rest)),
            panels=[tuned.winner_view(0, surface, opened=False), self._result()],
            **self._stage(self.count, winner=winner, refitted=True),
        )
        view = tuned.winner_view(0, surface, opened=True)
        stage = self._stage(self.count, winner=winner, refitted=True, locked=False)
        stage["wrong"] = tuned.result.mistakes[0]
        test = self.curves.label("method.level.test", tuned.estimate, "test", "dot")
        caption = tuned.say("step.open", outcome=tuned.outcome(0))
        story.step(caption, panels=[view, self._result(test)], **stage)
        for scores in self.fresh:
            fresh = self.curves.label("validation.level.fresh", scores[winner], "good")
            chart = self._result(fresh, more=self.curves.curve(scores, "good", "square"))
            caption = tuned.say("step.fresh", score=best, fresh=tuned.score(scores[winner]))
            story.step(caption, panels=[view, chart], pace=1.4, **stage)
        end = tuned.say("step.end", estimate=tuned.score(tuned.estimate), score=best)
        chart = self._result(test, *tuned.level("truth", tuned.truth, "ink", "dash"))
        story.step(f"{end} {tuned.verdict()}", panels=[view, chart], **stage)

    def _stage(
        self, scored: int, refitted: bool = False, locked: bool = True, **lit: int
    ) -> dict[str, Any]:
        scene, height = Scene(self.tuned), 0.79 if self.count <= CARDS_IN_ROW else 0.72
        shares = np.array([len(self.train), len(self.validation), len(self.test)]) / self.tuned.n
        spare = np.maximum(shares - NARROWEST, 0)
        train, validation, test = NARROWEST + spare / spare.sum() * (1 - 2 * GAP - 3 * NARROWEST)
        if refitted:
            joined = np.r_[self.train, self.validation]
            scene.add_set("train", (0, 0, train + GAP + validation, height), joined, "refit")
        else:
            scene.add_set("train", (0, 0, train, height), self.train)
            scene.add_set("validation", (train + GAP, 0, validation, height), self.validation)
        scene.add_test_set((1 - test, 0, test, height), self.test, locked)
        cards = (0, height + GAP, 1, 1 - height - GAP)
        scene.add_candidates(cards, self.search.scores[:scored], **lit)
        return scene.parts

    def _traces(self, trained: int, scored: int) -> list[Json]:
        training = self.curves.curve(self.search.training[:trained], "train", "diamond")
        return training + self.curves.curve(self.search.scores[:scored], "validation")

    def _labels(self, trained: int, scored: int) -> list[Level]:
        """The scores of the candidates at these positions, counted from 1."""
        label, search = self.curves.label, self.search
        training = [label("method.level.training", search.training[trained - 1], "train")]
        validation = [label("validation.level.validation", search.scores[scored - 1], "validation")]
        return training * (trained > 0) + validation * (scored == trained > 0)

    def _chart(self, trained: int, scored: int) -> Json:
        """The curves as far as they have grown."""
        traces = self._traces(trained, scored)
        return self.curves.chart("curves", traces, self._labels(trained, scored))

    def _result(self, *levels: Level, more: Any = ()) -> Json:
        """The whole curves, with the winner ringed and labelled."""
        traces = [*self._traces(self.count, self.count), *more, self.curves.ring(self.search)]
        labels = self._labels(self.winner + 1, self.winner + 1)
        return self.curves.chart("curves", traces, [*labels, *levels])
