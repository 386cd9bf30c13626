"""Complexity: a model's size, and its training and test error, as it is given more freedom."""

from dataclasses import dataclass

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
class ComplexityCurve:
    values: tuple[float, ...]  # of the hyperparameter
    training: Array  # mean error over the splits
    test: Array
    models: list[Pipeline]  # the first split's
    mistakes: Array  # values × test predictions: whether each was wrong

    @property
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
        return self.lead.winner

    @property
    def overfits(self) -> bool:
        """Whether the freest model tests worse than the best by more than noise."""
        return self.lead.clearly_behind(len(self.values) - 1)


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
    require_choice("learner with a complexity setting", learner.name, KNOBS)
    X, y, (knob, values) = features_of(data), data.y.to_numpy(), KNOBS[learner.name]
    if learner.name == "knn":
        values = tuple(k for k in values if k <= splits.train_sizes.min())
    pipeline, errors, models, mistakes = learner.estimator(data), [], [], []
    for value in values:
        pipeline[-1].set_params(**(logistic_penalty(value) if knob == "C" else {knob: value}))
        per_split = []
        for split, (train, test) in enumerate(splits):
            model = clone(pipeline).fit(X[train], y[train])
            wrong = model.predict(X) != y
            per_split.append([wrong[train].mean(), wrong[test].mean()])
            mistakes.append(wrong[test])
            if split == 0:
                models.append(model)
        errors.append(np.mean(per_split, axis=0))
    training, tested = np.transpose(errors)
    per_value = np.concatenate(mistakes).reshape(len(values), -1)
    return ComplexityCurve(values, training, tested, models, per_value)
