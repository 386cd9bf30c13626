"""What one wild target in the test set does to each regression score."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.scoring.evaluation import Evaluation
from evalcore.scoring.metrics import score, score_groups


@dataclass(frozen=True)
class Outlier:
    """Pushes the best-predicted test target of a hold-out away from its prediction.

    Sizes are in standard deviations of the target. The model does not change.

    Args:
        clean: A hold-out of a regression, without the outlier.

    >>> import evalcore as ec
    >>> data = ec.load("curve")
    >>> outlier = Outlier(ec.evaluate(ec.learner("knn"), data, ec.holdout(data)))
    >>> bool(outlier.growth("mae", 5) < outlier.growth("rmse", 5) < outlier.growth("mse", 5))
    True
    """

    clean: Evaluation

    @cached_property
    def seat(self) -> int:
        """Its position in the test set."""
        return int(self.clean.losses("mae").argmin())

    def shift(self, size: Any) -> Any:
        """What is added to its target."""
        miss = self.clean.actual[self.seat] - self.clean.predictions[self.seat]
        return np.multiply(size, np.copysign(self.clean.data.target.std(), miss))

    def spoiled(self, size: float) -> Evaluation:
        """The same evaluation, on data that holds the outlier."""
        data = self.clean.data
        is_outlier = np.arange(len(data)) == self.clean.splits.tested[self.seat]
        return replace(self.clean, data=replace(data, y=data.y + is_outlier * self.shift(size)))

    def scores(self, metric: str, sizes: Any) -> Array:
        """The test score at each size."""
        clean, count = self.clean, len(sizes)
        actual = np.tile(clean.actual, (count, 1))
        actual[:, self.seat] += self.shift(sizes)
        group = np.arange(count).repeat(len(clean.actual))
        answers = np.tile(clean.predictions, count)
        return score_groups(metric, clean.data, actual.ravel(), answers, group)

    def growth(self, metric: str, size: Any) -> Any:
        """The score at a size, or at each of several, as a multiple of the clean score."""
        scores = self.scores(metric, np.r_[0, size])
        return (scores[1:] / scores[0]).reshape(np.shape(size))[()]

    def fresh_scores(self, metrics: Iterable[str]) -> dict[str, float]:
        """The model's scores on fresh examples, which hold no outlier. Real data has none."""
        data = self.clean.data
        if data.population is None:
            return {}
        fresh = data.population.fresh
        answers = self.clean.predict(fresh.matrix)[0]
        return {metric: float(score(metric, data, fresh.target, answers)) for metric in metrics}

    def share(self, loss: str, size: float) -> float:
        """The outlier's part of the summed absolute ("mae") or squared ("mse") errors."""
        losses = self.spoiled(size).losses(loss)
        return float(losses[self.seat] / losses.sum())


def variation(result: Evaluation) -> float:
    """The summed squared errors of always guessing the test set's mean: R²'s denominator."""
    return float(len(result.actual) * result.actual.var())
