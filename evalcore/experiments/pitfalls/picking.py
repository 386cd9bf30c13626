"""Mistakes from picking the best of several scores and reporting it."""

from dataclasses import dataclass, replace

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.errors import require_choice, require_whole
from evalcore.experiments.pitfalls.outcomes import Experiment
from evalcore.scoring.leaders import Lead, lead

VARIED = ("seeds", "models")
TRAINED, SEALED = 60, 60  # examples that each try learns from, and that no try may see


@dataclass(frozen=True, eq=False)
class Picking(Experiment):
    lead: Lead[int]  # among the positions of the scores that were picked from

    @property
    def winner(self) -> int:
        return self.lead.winner

    @property
    def is_flattered(self) -> bool:
        """Whether the picked score prints above the truth."""
        return lead({"wrong": self.wrong, "truth": self.truth}).clearly_behind("truth")


@dataclass(frozen=True, eq=False)
class Retrying(Picking):
    """`final` is the winning try's model, tested on the sealed examples."""

    attempts: list[ec.Evaluation]
    scores: Array
    average: float  # of all the tries' scores


def retrying(tries: int = 20, vary: str = "seeds", tested: int = 20, seed: int = 0) -> Retrying:
    """Report the best test score of many tries, or test the winner once on sealed examples.

    Try i splits with seed i, or fits the i-th candidate model on one fixed split. The truth is
    the winner's own accuracy on fresh examples.

    Args:
        tries: How many scores the best is picked from.
        vary: What changes between tries: "seeds" or "models".
        tested: The examples in each try's test set.
        seed: Fixes the simulated data and its splits.

    >>> result = retrying()
    >>> result.wrong > result.truth
    True
    """
    require_whole("tries", tries, 1)
    require_choice("thing to vary", vary, VARIED)
    data = ec.load("blobs", TRAINED + tested + SEALED, seed, noise=0.5)
    usable, sealed = ec.holdout(data, SEALED, seed=seed)[0]
    unsealed = data.take(usable)

    def on(model: ec.Learner, train: Array, test: Array) -> ec.Evaluation:
        return ec.evaluate(model, data, ec.Splits.from_pairs(len(data), [(train, test)]))

    def attempt(i: int) -> ec.Evaluation:
        split_seed, model = (i, ec.learner("knn")) if vary == "seeds" else (seed, _candidate(i))
        train, test = ec.holdout(unsealed, tested, seed=split_seed)[0]
        return on(model, usable[train], usable[test])

    attempts = [attempt(i) for i in range(1, tries + 1)]
    scores = np.array([each.estimate("accuracy") for each in attempts])
    picked = lead(dict(enumerate(scores)))
    best = attempts[picked.winner]
    final = on(best.learner, best.splits.train[0], sealed)
    right, truth = final.estimate("accuracy"), float(final.fresh_scores("accuracy")[0])
    wrong, average = best.estimate("accuracy"), float(scores.mean())
    return Retrying(wrong, right, truth, final, picked, attempts, scores, average)


def _candidate(i: int) -> ec.Learner:
    """Nearest neighbours and decision trees take turns."""
    return ec.learner("knn", k=i) if i % 2 else ec.learner("tree", max_depth=i // 2)


@dataclass(frozen=True, eq=False)
class BestFold(Picking):
    folds: ec.Evaluation
    kept: float  # the accuracy, on fresh examples, of the best fold's model


def best_fold(k: int = 10, n: int = 60, seed: int = 0) -> BestFold:
    """Report the best fold and keep its model, or report the mean and refit on all the data.

    Args:
        k: How many folds.
        n: How many examples.
        seed: Fixes the simulated data and its splits.

    >>> result = best_fold()
    >>> result.wrong > max(result.right, result.kept)
    True
    """
    data = ec.load("moons", n, seed, noise=0.4)
    folds = ec.evaluate(ec.learner("knn"), data, ec.kfold(data, k, seed=seed))
    picked = lead(dict(enumerate(folds.scores("accuracy"))))
    best = replace(folds, splits=folds.splits.take([picked.winner]))
    scores = best.estimate("accuracy"), folds.estimate("accuracy"), folds.truth("accuracy")
    return BestFold(*scores, folds.final, picked, folds, float(best.fresh_scores("accuracy")[0]))
