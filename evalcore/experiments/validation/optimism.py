"""How far a winner's validation score flatters it. One run is too noisy to tell, so use many."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_whole
from evalcore.experiments.validation.tuning import Search, merit
from evalcore.models.preparing import prepared
from evalcore.scoring.evaluation import evaluate
from evalcore.scoring.intervals import Interval, mean_interval
from evalcore.scoring.metrics import score_groups
from evalcore.splitting.splits import Splits

FRESH_PER_RUN = 250  # over the runs their noise averages out
RUNS_AT_ONCE = 10  # simulated runs that share one table, so that the fast paths batch them


@dataclass(frozen=True, eq=False)
class Optimism:
    """Candidates × runs. Row m is about the winner among the first m + 1 candidates."""

    validation: Array  # the score that made it the winner
    unseen: Array  # the same fitted models, on examples that had no part in the choice
    metric: str

    @classmethod
    def joined(cls, parts: Sequence["Optimism"]) -> "Optimism":
        validation, unseen = np.concatenate([(p.validation, p.unseen) for p in parts], axis=2)
        return cls(validation, unseen, parts[0].metric)

    @property
    def gaps(self) -> Array:
        """Positive where the validation score flatters."""
        return merit(self.validation - self.unseen, self.metric).round(12)

    @property
    def means(self) -> tuple[Array, Array, Array]:
        """The validation score, the unseen score and the gap, averaged over the runs."""
        return self.validation.mean(axis=1), self.unseen.mean(axis=1), self.gaps.mean(axis=1)

    @property
    def interval(self) -> Interval:
        """95% intervals for the mean gaps."""
        return mean_interval(self.gaps)

    @property
    def reversed(self) -> Array:
        """The share of runs in which the validation score was the worse of the two."""
        return (self.gaps < 0).mean(axis=1)


def optimism(search: Search, runs: int = 200, seed: int = 0, first: int = 0) -> Optimism:
    """Repeat a search with sets of the same sizes, and score each winner on unseen examples.

    Simulated data is drawn anew for each run, unseen examples included. Real data is reshuffled,
    and the unseen examples are those that the search leaves out.

    Args:
        search: One of a `Tuning`'s `searches`.
        runs: How many times to repeat it.
        seed: Fixes the runs.
        first: Skip the runs before this multiple of RUNS_AT_ONCE, to do the work in parts.

    >>> import evalcore as ec
    >>> from evalcore.experiments.validation.tuning import candidates, three_way
    >>> tuning = three_way(candidates("knn", 10), ec.load("noise"), 15, 15, "accuracy")
    >>> validation, unseen, gap = optimism(tuning.searches[0], runs=50).means
    >>> bool(gap[-1] > 0.05), round(float(unseen[-1]), 1)
    (True, 0.5)
    """
    require_whole("runs", runs, 2)
    tables = _redrawn if search.data.population else _reshuffled
    scored = [_score_runs(search, *table) for table in tables(search, first, runs, seed)]
    validation, unseen = np.concatenate(scored, axis=2)
    merits = merit(validation, search.metric).round(12)
    winners = np.array([merits[: count + 1].argmax(axis=0) for count in range(len(merits))])
    of_winners = (np.take_along_axis(scores, winners, axis=0) for scores in (validation, unseen))
    return Optimism(next(of_winners), next(of_winners), search.metric)


# A table of examples; per run, the row that plays each of the search's examples; its unseen rows.
Runs = tuple[Dataset, Array, Array]


def _redrawn(search: Search, first: int, runs: int, seed: int) -> Iterator[Runs]:
    n, population = len(search.data), search.data.population
    assert population
    for start in range(first, runs, RUNS_AT_ONCE):
        count, width = min(RUNS_AT_ONCE, runs - start), n + FRESH_PER_RUN
        rows = np.arange(count * width).reshape(count, width)
        yield population.draw(rows.size, [seed, start, 1]), rows[:, :n], rows[:, n:]


def _reshuffled(search: Search, first: int, runs: int, seed: int) -> Iterator[Runs]:
    n = len(search.data)
    left_out = np.setdiff1d(np.arange(n), np.concatenate(search.splits[0]))
    if not len(left_out):
        raise EvaluationError(
            "nothing_unseen",
            "The search uses all {n} examples, so none is left to judge its winner. "
            "Keep a test set aside.",
            n=n,
        )
    rows = np.random.default_rng(seed).permuted(np.tile(np.arange(n), (runs, 1)), axis=1)
    yield search.data, rows[first:], rows[first:, left_out]


def _score_runs(search: Search, data: Dataset, rows: Array, unseen: Array) -> Array:
    """(Validation, unseen) × candidates × runs. Each model is fitted once for both scores."""
    pairs = [
        (plays[train], np.r_[plays[validation], new])
        for plays, new in zip(rows, unseen, strict=True)
        for train, validation in search.splits
    ]
    splits = Splits.from_pairs(len(data), pairs)
    sizes = [(size - unseen.shape[1], unseen.shape[1]) for size in splits.test_sizes]
    group = np.arange(2 * len(splits)).repeat(np.ravel(sizes))
    actual, answers = data.target[splits.tested], _answers(search, data, splits)
    scores = [score_groups(search.metric, data, actual, each, group) for each in answers]
    return np.reshape(scores, (len(scores), len(rows), -1, 2)).mean(axis=2).transpose(2, 0, 1)


def _answers(search: Search, data: Dataset, splits: Splits) -> Array:
    """Candidates × tested examples. Imputing and encoding are fitted once per split, for all."""
    if data.matrix is not None:
        return np.array([evaluate(each, data, splits).predictions for each in search.learners])
    parts = ((prepared(data, train), splits.take([i])) for i, train in enumerate(splits.train))
    return np.hstack([_answers(search, *part) for part in parts])
