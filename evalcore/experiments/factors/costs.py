"""Mistakes with prices: choose a model and its threshold on validation data, then test once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.thresholds import Confusion, Ranking, fresh_ranking, ranking_of
from evalcore.scoring.leaders import Lead, lead, paired_noise

THRESHOLDS = np.arange(201) / 200


@dataclass(frozen=True)
class Costs:
    """The price of a missed positive and of a false alarm."""

    miss: float
    alarm: float

    def __post_init__(self) -> None:
        if not (0 < self.miss < np.inf and 0 < self.alarm < np.inf):
            raise ec.EvaluationError(
                "bad_costs",
                "A miss costs {miss} and a false alarm costs {alarm}. Give two positive numbers.",
                miss=self.miss,
                alarm=self.alarm,
            )

    @property
    def ideal_threshold(self) -> float:
        """The cheapest threshold for a model whose probabilities are exactly right."""
        return self.alarm / (self.alarm + self.miss)

    def of(self, counts: Confusion) -> Any:
        """The expected cost of one example.

        >>> Costs(miss=10, alarm=1).of(Confusion(tp=8, fp=5, fn=2, tn=85))
        0.25
        """
        total = counts.tp + counts.fp + counts.fn + counts.tn
        return (self.miss * counts.fn + self.alarm * counts.fp) / total

    def at(self, ranking: Ranking, thresholds: Any = THRESHOLDS) -> Any:
        return self.of(ranking.confusion(thresholds))

    def bill(self, ranking: Ranking, threshold: float) -> Array:
        """What each example costs."""
        is_wrong = (ranking.confidence >= threshold) != ranking.is_positive
        return np.where(is_wrong, np.where(ranking.is_positive, self.miss, self.alarm), 0)

    def cheapest_threshold(self, ranking: Ranking) -> float:
        """The cheapest of THRESHOLDS; on a tie, the one nearest the ideal."""
        order = np.lexsort((abs(THRESHOLDS - self.ideal_threshold), self.at(ranking)))
        return float(THRESHOLDS[order[0]])


@dataclass(frozen=True)
class Candidate:
    """One trained model's probabilities. Only simulated data has `fresh` examples."""

    validation: Ranking
    test: Ranking
    fresh: Ranking | None


def three_sets(data: ec.Dataset, seed: int = 0) -> ec.Splits:
    """Stratified thirds, as two splits with one training set: to validation, then to test."""
    first, second, third = ec.kfold(data, 3, seed=seed).test
    return ec.Splits.from_pairs(len(data), [(first, second), (first, third)])


def candidate(learner: Any, data: ec.Dataset, sets: ec.Splits, positive: int = 1) -> Candidate:
    """Train a learner that gives probabilities on `three_sets`.

    `positive` is the position in `data.classes` of the class to find.
    """
    validation, test = (ec.evaluate(learner, data, sets.take([split])) for split in (0, 1))
    rankings = ranking_of(validation, positive), ranking_of(test, positive)
    return Candidate(*rankings, fresh_ranking(test, positive))


@dataclass(frozen=True)
class Decision:
    """Each candidate's cheapest threshold, and its cost there, on the validation set."""

    thresholds: dict[str, float]
    costs: dict[str, float]
    bills: dict[str, Array] = field(compare=False, repr=False)  # what each example costs

    @property
    def lead(self) -> Lead[str]:
        return lead(
            self.costs,
            higher_is_better=False,
            is_share=False,
            noise=lambda best, other: paired_noise(self.bills[best], self.bills[other]),
        )

    @property
    def winner(self) -> str:
        return self.lead.winner


def decide(candidates: Mapping[str, Candidate], costs: Costs) -> Decision:
    """Choose thresholds and a winner. No test example is looked at.

    Args:
        candidates: Trained models by name, each from `candidate`.
        costs: The price of each kind of mistake.

    >>> data = ec.load("moons", n=600)
    >>> knn = {"knn": candidate(ec.learner("knn"), data, three_sets(data))}
    >>> decide(knn, Costs(miss=20, alarm=1)).thresholds["knn"] < 0.5
    True
    """
    rankings = {name: found.validation for name, found in candidates.items()}
    thresholds = {name: costs.cheapest_threshold(ranking) for name, ranking in rankings.items()}
    lowest = {name: float(costs.at(rankings[name], cut)) for name, cut in thresholds.items()}
    bills = {name: costs.bill(rankings[name], cut) for name, cut in thresholds.items()}
    return Decision(thresholds, lowest, bills)
