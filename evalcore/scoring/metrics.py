"""The metrics, computed for all splits at once.

Every metric but AUC is a formula over a *tally*: a few sums per split. Tallies add up, so the
same formula gives per-split, pooled and running scores. NaN marks an undefined score.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_choice

Count = TypeVar("Count", int, Array)
CLASS_METRICS = ("precision", "recall", "f1")  # each class has its own


@dataclass(frozen=True)
class Metric:
    task: str
    default_rule: str
    higher_is_better: bool
    bounds: tuple[float, float] = (0, 1)

    @property
    def is_share(self) -> bool:
        """Whether it reads as a percentage."""
        return self.bounds == (0, 1)


METRICS = {
    "accuracy": Metric("classification", "mean", True),
    "error": Metric("classification", "mean", False),
    "balanced_accuracy": Metric("classification", "pooled", True),
    "precision": Metric("classification", "pooled", True),
    "recall": Metric("classification", "pooled", True),
    "f1": Metric("classification", "pooled", True),
    "auc": Metric("classification", "mean", True),
    "mae": Metric("regression", "mean", False, (0, np.inf)),
    "mse": Metric("regression", "mean", False, (0, np.inf)),
    "rmse": Metric("regression", "pooled", False, (0, np.inf)),
    "r2": Metric("regression", "pooled", True, (-np.inf, 1)),
}


def metrics_for(task: str) -> tuple[str, ...]:
    """The metrics that suit `task`, the lecture's own (accuracy or MAE) first."""
    return tuple(name for name, metric in METRICS.items() if metric.task == task)


def require_metric(metric: str, data: Dataset) -> None:
    require_choice("metric", metric, METRICS)
    if METRICS[metric].task != data.task:
        raise EvaluationError(
            "metric_for_other_task",
            "The metric {metric} does not suit this kind of target. Choose from: {choices}.",
            metric=metric,
            choices=", ".join(metrics_for(data.task)),
        )


def score(metric: str, data: Dataset, actual: Array, answers: Array) -> float:
    """The score of one model's answers."""
    return float(score_groups(metric, data, actual, answers, np.zeros(len(actual), dtype=int))[0])


def score_groups(metric: str, data: Dataset, actual: Array, answers: Array, group: Array) -> Array:
    """One score per group. `answers` are predictions, or for AUC a confidence per class."""
    if metric == "auc":
        return auc(actual, answers, group)
    return score_tally(metric, data, tally(data, actual, answers, group))


def cumulative_score(metric: str, data: Dataset, actual: Array, predicted: Array) -> Array:
    """The score of the first 1, 2, 3… answers; NaN until it is defined.

    >>> import evalcore as ec
    >>> cumulative_score("mae", ec.load("curve"), np.array([1, 2]), np.array([2, 5])).tolist()
    [1.0, 2.0]
    """
    sums = tally(data, actual, predicted, np.arange(len(actual))).cumsum(axis=0)
    return score_tally(metric, data, sums)


def tally(data: Dataset, actual: Array, predicted: Array, group: Array) -> Array:
    """The sums that the metrics need; the first axis runs over groups."""
    groups = int(group.max()) + 1
    if data.is_classification:
        k = len(data.classes)
        first, cells = group * k, groups * k
        by_outcome = np.bincount(2 * (first + actual) + (actual == predicted), minlength=2 * cells)
        misses, hits = by_outcome.reshape(groups, k, 2).transpose(2, 0, 1)
        chosen = np.bincount(first + predicted, minlength=cells).reshape(groups, k)
        sums = [hits, hits + misses, chosen]
    else:
        miss, centred = actual - predicted, actual - data.target.mean()
        terms = (None, np.abs(miss), miss**2, centred, centred**2)
        sums = [np.bincount(group, term, groups) for term in terms]
    return np.array(sums, dtype=float).swapaxes(0, 1)


def score_tally(metric: str, data: Dataset, sums: Array) -> Array:
    with np.errstate(divide="ignore", invalid="ignore"):
        if data.is_classification:
            return _classification(metric, data, *sums.swapaxes(0, 1))
        return _regression(metric, *sums.T)


def class_fraction(
    metric: str, hits: Count, actual: Count, predicted: Count
) -> tuple[Count, Count]:
    """The numerator and denominator of a class's precision, recall or F1.

    The class has `actual` examples and is the answer `predicted` times, `hits` of them rightly.

    >>> class_fraction("f1", hits=3, actual=5, predicted=4)
    (6, 9)
    """
    if metric == "f1":
        return 2 * hits, actual + predicted
    return hits, {"precision": predicted, "recall": actual}[metric]


def _classification(
    metric: str, data: Dataset, hits: Array, actual: Array, predicted: Array
) -> Array:
    if metric in ("accuracy", "error"):
        accuracy = hits.sum(axis=1) / actual.sum(axis=1)
        return accuracy if metric == "accuracy" else 1 - accuracy
    if metric == "balanced_accuracy":
        return np.nanmean(np.divide(*class_fraction("recall", hits, actual, predicted)), axis=1)
    per_class = np.divide(*class_fraction(metric, hits, actual, predicted))
    if len(data.classes) == 2:
        return per_class[:, data.positive]
    # The macro average, as in scikit-learn: over the classes that occur, with 0 for 0/0.
    return np.nansum(per_class, axis=1) / (actual + predicted > 0).sum(axis=1)


def _regression(
    metric: str, n: Array, absolute: Array, squared: Array, y: Array, y_squared: Array
) -> Array:
    if metric == "r2":
        variation = y_squared - y**2 / n
        return np.where(variation > 1e-14 * y_squared, 1 - squared / variation, np.nan)
    return {"mae": absolute / n, "mse": squared / n, "rmse": np.sqrt(squared / n)}[metric]


def auc(actual: Array, confidence: Array, group: Array) -> Array:
    """Two classes have one AUC. With more, the mean of each class against the rest."""
    k = confidence.shape[1]
    classes = [1] if k == 2 else range(k)
    return np.mean([binary_auc(actual == c, confidence[:, c], group) for c in classes], axis=0)


def binary_auc(positive: Array, confidence: Array, group: Array) -> Array:
    """The chance that a positive outranks a negative of its group; a tie counts half."""
    order = np.lexsort((confidence, group))
    positive, confidence, group = positive[order], confidence[order], group[order]
    new_value = np.r_[True, (confidence[1:] != confidence[:-1]) | (group[1:] != group[:-1])]
    tie = np.cumsum(new_value) - 1
    sizes, positives = np.bincount(group), np.bincount(group, positive)
    middle_rank = np.flatnonzero(new_value) + (np.bincount(tie) + 1) / 2
    ranks = middle_rank[tie] - (np.cumsum(sizes) - sizes)[group]
    wins = np.bincount(group, ranks * positive) - positives * (positives + 1) / 2
    with np.errstate(invalid="ignore"):
        return wins / (positives * (sizes - positives))


def _mistake(actual: Array, predicted: Array) -> Array:
    return (actual != predicted).astype(float)


# The metrics that are a mean over examples, and the loss of one prediction under each.
LOSSES: dict[str, Callable[[Array, Array], Array]] = {
    "accuracy": _mistake,
    "error": _mistake,
    "mae": lambda actual, predicted: abs(actual - predicted),
    "mse": lambda actual, predicted: (actual - predicted) ** 2,
}
