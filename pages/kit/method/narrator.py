"""The ways to talk about a method's run."""

from collections.abc import Callable

import numpy as np

import evalcore as ec
from evalcore.experiments import chances
from pages.kit.method.run import MethodRun
from pages.kit.pictures.model_view import class_names
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings


class Narrator:
    def __init__(self, s: Settings, run: MethodRun) -> None:
        self.s, self.t, self.run = s, s.t, run
        self.score = ScoreFormat(s.t, run.metric)

    def say(self, key: str, /, **values: object) -> str:
        """The lesson's own text. `{metric}` and `{n}` are always at hand.

        What only makes sense with classes is under `with_classes`, and follows: as more items of a
        list, or as a paragraph.
        """
        values = {"metric": self.score.name, "n": self.run.n, **values}
        text, more = self.s.say(key, **values), f"{self.s.page}.with_classes.{key}"
        if self.run.data.is_classification and self.t.has(more):
            added = self.t(more, **values)
            return ("\n" if added.startswith("- ") else "\n\n").join([text, added])
        return text

    def about(self, split: int, key: str, /, **values: object) -> str:
        """As `say`, with a split's `{round}`, `{train}` and `{test}` sizes, and `{outcome}`.

        `{score}` is the estimate after that split.
        """
        run, (train, test) = self.run, self.run.splits[split]
        sizes = {"round": run.splits.rounds[split], "train": len(train), "test": len(test)}
        results = {"outcome": self.outcome(split), "score": self.score(run.running[split])}
        return self.say(key, **sizes | results | values)

    @property
    def stratum_names(self) -> list[str]:
        if self.run.data.is_classification:
            return class_names(self.run.data, self.t)
        return self.t.items("method.quantile_bins")

    def too_rare(self, spell: Callable[[str], str] = str) -> list[str]:
        """A sentence, if these stratified hold-outs can leave a set without some class.

        `spell` writes the class's name: Markdown needs `code_span`.
        """
        data, test = self.run.data, len(self.run.splits.test[0])
        if not (short := chances.too_rare_to_stratify(data, test)):
            return []
        name = spell(self.stratum_names[short.stratum])
        return [self.t(f"method.too_rare.{short.side}", name=name, due=short.due)]

    def notes(self) -> list[str]:
        """Where the run differs from what the settings ask for."""
        s, t, run, notes = self.s, self.t, self.run, []
        asked = run.learner.options.get("k", 0)
        if 0 < asked < getattr(s, "neighbours", 0):
            notes.append(t("method.fewer_neighbours", size=asked))
        if run.problem:
            cause = t(f"method.{run.problem.code}")
            notes.append(f"{cause} {t('method.instead', metric=self.score.name)}")
        return notes

    def outcome(self, split: int, result: ec.Evaluation | None = None) -> str:
        """What the model does on a split, to end a sentence: "gets 11 of 12 right (91.7%)"."""
        result, metric = result or self.run.result, self.run.metric
        size, wrong = len(result.splits.test[split]), len(result.mistakes[split])
        score = result.scores(metric)[split]
        kind = metric if metric in ("accuracy", "error") else "other"
        values = {"right": size - wrong, "wrong": wrong, "size": size, "metric": self.score.name}
        key = "undefined" if np.isnan(score) else kind
        return self.t(f"method.outcome.{key}", score=self.score(score), **values)

    def conclusion(self, key: str = "step.end", /, **values: object) -> str:
        """A last caption, whose `{score}` is the estimate, and how far that is from the truth."""
        return f"{self.about(-1, key, **values)} {self._verdict()}"

    def _verdict(self) -> str:
        run = self.run
        if run.truth is None:
            return self.t("method.undefined_truth" if run.data.population else "method.no_truth")
        gap = abs(self.score.gap(run.estimate, run.truth))
        key = "method.verdict" if gap else "method.same_as_truth"
        return self.t(key, truth=self.score(run.truth), gap=self.score.amount(gap))
