"""One run of a splitting method: its numbers, with no words and no pictures."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from pages.kit import choices
from pages.kit.settings import Settings

Splitter = Callable[[ec.Dataset, Settings], ec.Splits]


@lru_cache(maxsize=128)
def _truth(learner: ec.Learner, data: ec.Dataset, metric: str) -> float:
    """Most sliders change only the splits, which the truth does not depend on."""
    return ec.evaluate(learner, data, ec.Splits.whole(len(data))).truth(metric)


def evaluate(learner: ec.Learner, data: ec.Dataset, splits: ec.Splits) -> ec.Evaluation:
    """A model never asks more neighbours than its smallest training set has."""
    fewest = int(splits.train_sizes.min())
    if learner.name == "knn" and learner.options["k"] > fewest:
        learner = ec.learner("knn", k=fewest)
    return ec.evaluate(learner, data, splits)


@dataclass(frozen=True)
class MethodRun:
    """An evaluation under one metric. Every number here is read from `result`."""

    result: ec.Evaluation
    metric: str
    problem: ec.EvaluationError | None = None  # why this is not the metric that was asked for

    @classmethod
    def of(cls, s: Settings, split: Splitter, metric: str) -> "MethodRun":
        """The task's first metric stands in for one that these splits leave undefined."""
        data = choices.dataset(s)
        result = evaluate(choices.learner(s), data, split(data, s))
        try:
            result.estimate(metric)
        except ec.EvaluationError as error:
            if not error.code.startswith("undefined_"):
                raise
            return cls(result, ec.metrics_for(data.task)[0], error)
        return cls(result, metric)

    @property
    def data(self) -> ec.Dataset:
        return self.result.data

    @property
    def learner(self) -> ec.Learner:
        return self.result.learner

    @property
    def splits(self) -> ec.Splits:
        return self.result.splits

    @property
    def n(self) -> int:
        return len(self.data)

    @property
    def rule(self) -> str:
        return ec.METRICS[self.metric].default_rule

    @cached_property
    def estimate(self) -> float:
        return self.result.estimate(self.metric)

    @cached_property
    def scores(self) -> Array:
        return self.result.scores(self.metric)

    @cached_property
    def running(self) -> Array:
        return self.result.running(self.metric)

    @cached_property
    def truth(self) -> float | None:
        truth = _truth(self.learner, self.data, self.metric) if self.data.population else np.nan
        return None if np.isnan(truth) else truth

    def on(self, splits: ec.Splits) -> "MethodRun":
        """The same learner, data and metric on other splits."""
        return MethodRun(evaluate(self.learner, self.data, splits), self.metric)

    def facts(self, **more: object) -> dict[str, object]:
        """The numbers that the answers to "Try this" quote."""
        known = {"estimate": self.estimate, "truth": self.truth, "fits": len(self.splits)}
        return {**known, "n": self.n, **more}
