"""The ways to talk about a method's run."""

import numpy as np

import evalcore as ec
from evalcore.experiments.own_data.jobs import has_groups
from pages.kit.method.run import MethodRun
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings


class Narrator:
    def __init__(self, s: Settings, run: MethodRun) -> None:
        self.s, self.t, self.run = s, s.t, run
        self.score = ScoreFormat(s.t, run.metric)

    def say(self, key: str, /, **values: object) -> str:
        """The lesson's own text. `{metric}` and `{n}` are always at hand."""
        return self.s.say(key, **{"metric": self.score.name, "n": self.run.n, **values})

    def notes(self) -> list[str]:
        """Where the run differs from what the settings ask for."""
        s, t, run, notes = self.s, self.t, self.run, []
        if s.upload and (run.data.times is not None or has_groups(run.data)):
            notes.append(t("method.structured"))
        asked = run.learner.options.get("k", 0)
        if 0 < asked < getattr(s, "neighbours", 0):
            notes.append(t("method.fewer_neighbours", size=asked))
        if run.problem:
            notes.append(f"{t.error(run.problem)} {t('method.instead', metric=self.score.name)}")
        return notes

    def tally(self, split: int, result: ec.Evaluation | None = None) -> str:
        """A split's result in a few characters: "11/12", or its score."""
        result = result or self.run.result
        if self.run.metric != "accuracy":
            return self.score(result.scores(self.run.metric)[split])
        size = len(result.splits.test[split])
        return f"{size - len(result.mistakes[split])}/{size}"

    def outcome(self, split: int, result: ec.Evaluation | None = None) -> str:
        """What the model does on a split, to end a sentence: "gets 11 of 12 right (91.7%)"."""
        result, metric = result or self.run.result, self.run.metric
        size, wrong = len(result.splits.test[split]), len(result.mistakes[split])
        score = result.scores(metric)[split]
        kind = metric if metric in ("accuracy", "error") else "other"
        values = {"right": size - wrong, "wrong": wrong, "size": size, "metric": self.score.name}
        key = "undefined" if np.isnan(score) else kind
        return self.t(f"method.outcome.{key}", score=self.score(score), **values)

    def verdict(self) -> str:
        """A sentence that sets the estimate against the truth."""
        run = self.run
        if run.truth is None:
            return self.t("method.undefined_truth" if run.data.population else "method.no_truth")
        gap = self.score.amount(abs(self.score.gap(run.estimate, run.truth)))
        return self.t("method.verdict", truth=self.score(run.truth), gap=gap)
