"""Choose among candidates on validation data, refit the winner, and only then test it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_choice, require_whole
from evalcore.models.learners import Learner, learner
from evalcore.scoring.evaluation import Evaluation, evaluate
from evalcore.scoring.leaders import Lead, lead
from evalcore.scoring.metrics import LOSSES, METRICS
from evalcore.splitting.methods import holdout, kfold
from evalcore.splitting.splits import Splits

# learner: (its hyperparameter, the values in the order tried). Odd k avoids a drawn vote.
GRIDS = {
    "knn": ("k", range(1, 40, 2)),
    "tree": ("max_depth", range(1, 21)),
    "linear": ("degree", range(1, 13)),
}


def candidates(name: str, count: int) -> tuple[Learner, ...]:
    """A learner at the first `count` values of its grid, or at all of them if there are no more.

    Args:
        name: A learner in GRIDS.
        count: How many values to try.

    >>> [each.options["k"] for each in candidates("knn", 3)]
    [1, 3, 5]
    """
    require_choice("learner", name, GRIDS)
    require_whole("count", count, 1)
    option, values = GRIDS[name]
    return tuple(learner(name, **{option: value}) for value in values[:count])


def merit(scores: Array, metric: str) -> Array:
    """Scores turned so that higher is better."""
    return scores if METRICS[metric].higher_is_better else -scores


@dataclass(frozen=True, eq=False)
class Search:
    """Every candidate, scored on the same splits, whose test sets act as validation sets."""

    learners: Sequence[Learner]
    data: Dataset
    splits: Splits
    metric: str

    def __post_init__(self) -> None:
        require_choice("metric", self.metric, LOSSES)

    @cached_property
    def results(self) -> list[Evaluation]:
        return [evaluate(each, self.data, self.splits) for each in self.learners]

    @cached_property
    def running(self) -> Array:
        """Candidates × splits: the mean validation score after each split."""
        return np.array([result.running(self.metric) for result in self.results])

    @property
    def scores(self) -> Array:
        """Each candidate's validation score."""
        return self.running[:, -1]

    @cached_property
    def training(self) -> Array:
        """The same models' score on their own training examples."""
        return np.array([result.on_training.estimate(self.metric) for result in self.results])

    @cached_property
    def fresh(self) -> Array:
        """The same models' score on fresh examples. Only simulated data has any."""
        return np.array([result.fresh_scores(self.metric).mean() for result in self.results])

    @cached_property
    def winner(self) -> int:
        """The first candidate with the best mean, rounded as in `GridSearchCV`."""
        metric = "accuracy" if self.metric == "error" else self.metric
        means = np.mean([result.scores(metric) for result in self.results], axis=1)
        return int(merit(means, metric).argmax())

    @property
    def lead(self) -> Lead[int]:
        """Which candidates share the best validation score. `winner` is one of them."""
        kind, scores = METRICS[self.metric], dict(enumerate(self.scores))
        return lead(scores, higher_is_better=kind.higher_is_better, is_share=kind.is_share)

    @property
    def best(self) -> float:
        """The winner's validation score."""
        return float(self.scores[self.winner])


@dataclass(frozen=True, eq=False)
class Tuning:
    """A search inside each outer training set. No search sees its outer test set."""

    learners: Sequence[Learner]
    data: Dataset
    outer: Splits
    inner: Callable[[Dataset], Splits]
    metric: str

    @cached_property
    def searches(self) -> list[Search]:
        return [self._search(rows) for rows in self.outer.train]

    @cached_property
    def tests(self) -> list[Evaluation]:
        """Each winner, refitted on its whole outer training set, on its outer test set."""
        return [
            evaluate(self.learners[search.winner], self.data, self.outer.take([split]))
            for split, search in enumerate(self.searches)
        ]

    @property
    def scores(self) -> Array:
        """One test score per outer split."""
        return np.array([test.estimate(self.metric) for test in self.tests])

    @property
    def running(self) -> Array:
        """The estimate after each outer split."""
        return self.scores.cumsum() / np.arange(1, len(self.outer) + 1)

    @property
    def estimate(self) -> float:
        return float(self.running[-1])

    @property
    def fits(self) -> int:
        """How many models the estimate takes: every search, and every winner's refit."""
        return sum(len(self.learners) * len(search.splits) + 1 for search in self.searches)

    @cached_property
    def final(self) -> Search:
        """The same search on all the data. It picks the model to keep."""
        return self._search(np.arange(len(self.data)))

    def _search(self, rows: Array) -> Search:
        inner = self.inner(self.data.take(rows))
        pairs = ((rows[train], rows[validation]) for train, validation in inner)
        splits = Splits.from_pairs(len(self.data), pairs, inner.method, inner.splitter)
        return Search(self.learners, self.data, splits, self.metric)


def three_way(
    learners: Sequence[Learner],
    data: Dataset,
    validation: int,
    test: int,
    metric: str,
    seed: int = 0,
) -> Tuning:
    """Cut off `test` examples, then `validation` examples. The rest are for training.

    Args:
        learners: The candidates, in the order tried.
        data: The examples.
        validation: How many examples choose the winner.
        test: How many examples test it.
        metric: Accuracy, error, MAE or MSE.
        seed: Fixes the splits.

    >>> import evalcore as ec
    >>> tuning = three_way(candidates("knn", 5), ec.load("iris"), 30, 30, "accuracy")
    >>> len(tuning.searches[0].splits.train[0]), len(tuning.tests[0].splits.train[0])
    (90, 120)
    """
    require_whole("validation", validation, 1)
    require_whole("test", test, 1)
    if validation + test >= len(data):
        raise EvaluationError(
            "nothing_to_train",
            "{validation} validation and {test} test examples leave none of the {n} to train on. "
            "Make those two sets smaller, or add examples.",
            validation=validation,
            test=test,
            n=len(data),
        )
    outer = holdout(data, test, seed=seed)
    return Tuning(learners, data, outer, lambda rest: holdout(rest, validation, seed=seed), metric)


def nested_cv(
    learners: Sequence[Learner], data: Dataset, k: int, inner_k: int, metric: str, seed: int = 0
) -> Tuning:
    """`GridSearchCV` with `inner_k` folds, inside `cross_val_score` with `k`.

    Args:
        learners: The candidates, in the order tried.
        data: The examples.
        k: The outer folds, which test each winner.
        inner_k: The inner folds, which choose it.
        metric: Accuracy, error, MAE or MSE.
        seed: Fixes the splits.

    >>> import evalcore as ec
    >>> nested_cv(candidates("tree", 4), ec.load("iris"), 5, 3, "accuracy").estimate > 0.9
    True
    """
    outer = kfold(data, k, seed=seed)
    return Tuning(learners, data, outer, lambda rest: kfold(rest, inner_k, seed=seed), metric)
