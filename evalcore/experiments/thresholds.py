"""One class against the rest: confusion counts at any threshold, and the ROC curve.

An example is called positive when the model's confidence in that class is at least the threshold.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.model_selection import FixedThresholdClassifier

from evalcore.arrays import Array
from evalcore.errors import require_choice
from evalcore.scoring.evaluation import Evaluation
from evalcore.scoring.metrics import CLASS_METRICS, binary_auc, class_fraction


@dataclass(frozen=True)
class Confusion:
    """True and false positives and negatives: numbers, or arrays with one per threshold.

    Args:
        tp: Positives called positive.
        fp: Negatives called positive.
        fn: Positives called negative.
        tn: Negatives called negative.
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    def fraction(self, metric: str) -> tuple[Any, Any]:
        """A metric's numerator and denominator."""
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        if metric in CLASS_METRICS:
            return class_fraction(metric, hits=tp, actual=tp + fn, predicted=tp + fp)
        fractions = {
            "accuracy": (tp + tn, tp + fp + fn + tn),
            "specificity": (tn, tn + fp),
            "false_positive_rate": (fp, tn + fp),
        }
        require_choice("metric", metric, [*CLASS_METRICS, *fractions])
        return fractions[metric]

    def score(self, metric: str) -> Any:
        """Any metric of `fraction`, or balanced accuracy. NaN where it is 0/0.

        >>> float(Confusion(tp=3, fp=1, fn=2, tn=14).score("precision"))
        0.75
        """
        if metric == "balanced_accuracy":
            return (self.score("recall") + self.score("specificity")) / 2
        with np.errstate(invalid="ignore"):
            return np.divide(*self.fraction(metric))


@dataclass(frozen=True, eq=False)
class Ranking:
    """Whether each example is positive, and the model's confidence that it is.

    >>> ranking = Ranking(np.array([True, False, True, False]), np.array([0.9, 0.6, 0.4, 0.1]))
    >>> int(ranking.confusion(0.5).tp), ranking.confusion([0.3, 0.7]).fp.tolist(), ranking.auc
    (1, [1, 0], 0.75)
    """

    is_positive: Array
    confidence: Array

    def confusion(self, thresholds: Any) -> Confusion:
        """The counts at one threshold, or at each of several."""
        positives = np.sort(self.confidence[self.is_positive])
        negatives = np.sort(self.confidence[~self.is_positive])
        fn, tn = positives.searchsorted(thresholds), negatives.searchsorted(thresholds)
        return Confusion(len(positives) - fn, len(negatives) - tn, fn, tn)

    @property
    def thresholds(self) -> Array:
        """One threshold for each different outcome, from nobody positive to everybody."""
        return np.r_[np.inf, np.unique(self.confidence)[::-1]]

    def roc(self, thresholds: Any = None) -> tuple[Array, Array]:
        """The false positive rate and the recall at `thresholds`; by default the whole curve."""
        counts = self.confusion(self.thresholds if thresholds is None else thresholds)
        return counts.score("false_positive_rate"), counts.score("recall")

    @property
    def auc(self) -> float:
        """The area under the ROC curve; NaN without both positives and negatives."""
        one_group = np.zeros(len(self.confidence), dtype=int)
        return float(binary_auc(self.is_positive, self.confidence, one_group)[0])


def ranking_of(result: Evaluation, positive: int | None = None) -> Ranking:
    """The ranking of all test examples.

    Args:
        result: An evaluation of a classifier.
        positive: A position in `data.classes`; by default the data's positive class.

    >>> import evalcore as ec
    >>> data = ec.load("breast_cancer")
    >>> ranking_of(ec.evaluate(ec.learner("logistic"), data, ec.holdout(data))).auc > 0.98
    True
    """
    positive = result.data.positive if positive is None else positive
    return Ranking(result.actual == positive, result.confidences[:, positive])


def fresh_ranking(result: Evaluation, positive: int | None = None) -> Ranking | None:
    """The first split's model on fresh examples. Real data has none."""
    if result.data.population is None:
        return None
    positive = result.data.positive if positive is None else positive
    fresh = result.data.population.fresh
    confidences = result.predict(fresh.matrix, confidence=True)[0]
    return Ranking(fresh.target == positive, confidences[:, positive])


def at_threshold(result: Evaluation, threshold: float, positive: int) -> Evaluation:
    """The same two-class evaluation, with a model that answers by this threshold."""
    model = FixedThresholdClassifier(
        result.learner.estimator(result.data),
        threshold=threshold,
        pos_label=result.data.classes[positive],
    )
    return replace(result, learner=model)
