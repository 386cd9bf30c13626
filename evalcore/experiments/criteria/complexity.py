"""Complexity: a model's size, and its training and test error, as it is given more freedom."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline

import evalcore as ec
from evalcore.arrays import Array
from evalcore.errors import require_choice
from evalcore.experiments.criteria.fitted import Size, features_of, model_size
from evalcore.models.learners import logistic_penalty
from evalcore.scoring.leaders import Lead, lead, paired_noise

DEPTHS = (1, 2, 3, 4, 6, 8, 12)
KNOBS: dict[str, tuple[str, tuple[float, ...]]] = {  # a hyperparameter, from rigid to free
    "tree": ("max_depth", DEPTHS),
    "knn": ("n_neighbors", (150, 75, 35, 15, 7, 3, 1)),
    "logistic": ("C", (0.001, 0.01, 0.1, 1, 10)),
    "forest": ("max_depth", DEPTHS),
    "svm": ("gamma", (0.001, 0.01, 0.1, 1, 10, 100, 1000)),
}


@dataclass(frozen=True)
class ComplexityPoint:
    """A learner at one value of its hyperparameter."""

    value: float
    training: Array  # the error on each split
    test: Array
    model: Pipeline  # the first split's
    answers: Array  # that model's, for every example
    mistakes: Array  # whether each test prediction was wrong


@dataclass(frozen=True)
class ComplexityCurve:
    points: Sequence[ComplexityPoint]  # from rigid to free

    @property
    def values(self) -> tuple[float, ...]:
        return tuple(point.value for point in self.points)

    @property
    def training(self) -> Array:
        """The mean error at each value."""
        return np.array([point.training.mean() for point in self.points])

    @property
    def test(self) -> Array:
        return np.array([point.test.mean() for point in self.points])

    @property
    def models(self) -> list[Pipeline]:
        return [point.model for point in self.points]

    @property
    def mistakes(self) -> Array:
        return np.array([point.mistakes for point in self.points])

    @cached_property
    def sizes(self) -> list[Size]:
        return [model_size(model) for model in self.models]

    @property
    def lead(self) -> Lead[int]:
        """Among the places of the values, by test error."""
        return lead(
            dict(enumerate(self.test)),
            higher_is_better=False,
            noise=lambda best, other: paired_noise(self.mistakes[best], self.mistakes[other]),
        )

    @property
    def best(self) -> int:
        """The place of the most rigid model that has the lowest test error."""
        return min(self.lead.leaders)

    @property
    def overfits(self) -> bool:
        """Whether the freest model tests worse than the best by more than noise."""
        return self.lead.clearly_behind(len(self.values) - 1)


def knob_values(name: str, splits: ec.Splits) -> tuple[float, ...]:
    """Those of the learner's values in KNOBS that the training sets allow."""
    require_choice("learner with a complexity setting", name, KNOBS)
    return tuple(v for v in KNOBS[name][1] if name != "knn" or v <= splits.train_sizes.min())


def complexity_point(
    learner: ec.Learner, data: ec.Dataset, splits: ec.Splits, value: float
) -> ComplexityPoint:
    X, y, pipeline = features_of(data), data.y.to_numpy(), learner.estimator(data)
    knob = KNOBS[learner.name][0]
    pipeline[-1].set_params(**(logistic_penalty(value) if knob == "C" else {knob: value}))
    models = [clone(pipeline).fit(X[train], y[train]) for train in splits.train]
    answers = [model.predict(X) for model in models]
    training, test = (
        np.array([(said != y)[rows].mean() for said, rows in zip(answers, sets, strict=True)])
        for sets in (splits.train, splits.test)
    )
    wrong = [(said != y)[rows] for said, rows in zip(answers, splits.test, strict=True)]
    return ComplexityPoint(value, training, test, models[0], answers[0], np.concatenate(wrong))


def complexity_curve(learner: ec.Learner, data: ec.Dataset, splits: ec.Splits) -> ComplexityCurve:
    """Turn the learner's hyperparameter in KNOBS. Naive Bayes and the baseline have none.

    Args:
        learner: One that KNOBS names.
        data: Classes, and a complete table of numbers.
        splits: Of `data`, the same at every value.

    >>> moons = ec.load("moons")
    >>> curve = complexity_curve(ec.learner("tree"), moons, ec.holdout(moons))
    >>> curve.sizes[0], float(curve.training[-1])
    (Size(number=2, unit='leaves'), 0.0)
    """
    values = knob_values(learner.name, splits)
    return ComplexityCurve([complexity_point(learner, data, splits, value) for value in values])
