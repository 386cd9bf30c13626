"""Which learners to compare by which method: the recommended job, and a cheaper one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_choice
from evalcore.experiments.own_data import cost
from evalcore.models.learners import Learner, learner
from evalcore.reading.repeats import copy_groups, count_repeats
from evalcore.splitting import methods, structured
from evalcore.splitting.splits import Splits

METHODS = (
    "kfold",
    "grouped_kfold",
    "forward_splits",
    "holdout",
    "repeated_holdout",
    "leave_one_out",
    "bootstrap",
)
BASELINE = learner("baseline")
SMALL_DATA = 300
FEWEST_ROWS = 50
FEWEST_IN_PERIOD = 5  # the first period is all that the first model learns from


@dataclass(frozen=True)
class Job:
    """Learners and a method. Change one with `dataclasses.replace`."""

    learners: tuple[Learner, ...]
    method: str = "kfold"
    k: int = 10  # for the three methods with folds
    repeats: int = 1  # for k-fold, repeated hold-out and the bootstrap
    test_size: float = 1 / 3  # for the hold-outs
    seed: int = 0
    rows: int | None = None  # use a seeded sample of this many examples
    reason: str | None = None  # why `recommend` chose the method

    def __post_init__(self) -> None:
        require_choice("method", self.method, METHODS)

    def sample(self, data: Dataset) -> Dataset:
        return data if self.rows is None else data.subsample(self.rows, self.seed)

    def fits(self, data: Dataset) -> int:
        """How many splits there will be."""
        return {
            "kfold": self.k * self.repeats,
            "holdout": 1,
            "repeated_holdout": self.repeats,
            "leave_one_out": min(len(data), self.rows or len(data)),
            "bootstrap": self.repeats,
        }.get(self.method, self.k)

    def seconds(self, data: Dataset) -> float:
        """A rough time on one core."""
        learners = with_baseline(self.learners)
        return cost.estimate_seconds(self.sample(data), learners, self.fits(data))

    def plan(self, data: Dataset) -> tuple[Dataset, Splits]:
        """The examples to use and their splits. A costly job is refused in favour of `cheaper`."""
        sample, learners, fits = self.sample(data), with_baseline(self.learners), self.fits(data)
        offer = cheaper(data, self)
        if offer is None:
            cost.require_affordable(sample, learners, fits)
        elif offer.rows != self.rows:
            raise cost.too_costly(sample, rows=len(offer.sample(data)), splits=offer.fits(data))
        elif offer != self:
            raise cost.too_many_fits(sample, fits, cost.most_fits(sample, learners), k=offer.k)
        return sample, self._splits(sample)

    def _splits(self, data: Dataset) -> Splits:
        match self.method:
            case "kfold":
                return methods.kfold(data, self.k, self.repeats, seed=self.seed)
            case "grouped_kfold":
                return structured.grouped_kfold(data, groups_of(data), self.k, self.seed)
            case "forward_splits":
                splits = structured.forward_splits(data, self.k, data.times)
                return _groups_apart(splits, groups_of(data)) if has_groups(data) else splits
            case "leave_one_out":
                return methods.leave_one_out(data)
            case "bootstrap":
                return methods.bootstrap(data, self.repeats, self.seed)
        stratify = data.is_classification and np.bincount(data.target).min() > 1
        if self.method == "holdout":
            return methods.holdout(data, self.test_size, stratify, self.seed)
        return methods.repeated_holdout(data, self.test_size, self.repeats, stratify, self.seed)


def recommend(data: Dataset, learners: Iterable[Learner], seed: int = 0) -> Job:
    """The method that suits the data, with its `reason`. See `cheaper` if it costs too much.

    Args:
        data: Its `times` ask for forward splits, and its `groups` or copies for whole groups.
        learners: Those to compare with the baseline.
        seed: Of the splits.

    >>> import evalcore as ec
    >>> job = recommend(ec.load("iris"), [ec.learner("tree")])
    >>> job.method, job.k, job.repeats, job.reason
    ('kfold', 10, 3, 'small_data')
    """
    job = Job(tuple(learners), seed=seed)
    if data.times is not None:
        periods = min(pd.Series(data.times).nunique(), len(data) // FEWEST_IN_PERIOD)
        k = max(2, min(5, periods - 1))
        both = "time_and_repeats" if data.groups is None else "time_and_group"
        reason = both if has_groups(data) else "time_column"
        return replace(job, method="forward_splits", k=k, reason=reason)
    if has_groups(data):
        k = max(2, min(job.k, len(np.unique(groups_of(data)))))
        reason = "repeated_rows" if data.groups is None else "group_column"
        return replace(job, method="grouped_kfold", k=k, reason=reason)
    k = max(2, min(job.k, methods.most_folds(data, data.is_classification)))
    if len(data) < SMALL_DATA:
        return replace(job, k=k, repeats=3, reason="small_data")
    return replace(job, k=k, reason="enough_data")


def cheaper(data: Dataset, job: Job) -> Job | None:
    """The nearest job that is affordable (`job` itself, if it is); None if only other learners are.

    It takes fewer splits first and fewer rows last, and keeps groups and time order.
    """
    return next((j for j in _ever_cheaper(data, job) if j.seconds(data) <= cost.MOST_SECONDS), None)


def has_groups(data: Dataset) -> bool:
    """Whether some examples belong together: by a named group, or as copies of one another."""
    return data.groups is not None or count_repeats(data).beyond_chance


def groups_of(data: Dataset) -> Array:
    """What grouped folds keep together: the named groups, or else rows with equal features.

    Named groups that share a row are joined, where rows repeat more than chance explains.
    """
    if data.groups is None:
        return copy_groups(data)
    named = pd.factorize(structured.group_numbers(data, data.groups))[0]  # whatever the labels
    if not count_repeats(data).beyond_chance:
        return named
    n = len(data)
    links = coo_array((np.ones(n), (named, n + copy_groups(data))), shape=(2 * n, 2 * n))
    joined = connected_components(links, directed=False)[1][named]
    return joined if len(np.unique(joined)) > 1 else named


def with_baseline(learners: Iterable[Learner]) -> tuple[Learner, ...]:
    """The baseline first, and each learner once."""
    return tuple(dict.fromkeys((BASELINE, *learners)))


def _groups_apart(forward: Splits, groups: Array) -> Splits:
    """Each period tests its new groups and a k-th of the others, and trains on none of them."""
    pairs = []
    for turn, (past, period) in enumerate(forward):
        is_new = ~np.isin(groups[period], groups[past])
        test = period[is_new | (groups[period] % len(forward) == turn)]
        train = past[~np.isin(groups[past], groups[test])]
        if len(train) and len(test):
            pairs.append((train, test))
    if not pairs:
        raise EvaluationError(
            "groups_across_time",
            "No split keeps both the order in time and the groups apart. "
            "Use only the time column or only the group column.",
        )
    return Splits.from_pairs(forward.n, pairs, forward.method, forward.splitter)


def _ever_cheaper(data: Dataset, job: Job) -> Iterator[Job]:
    yield job
    if job.method not in ("kfold", "grouped_kfold", "forward_splits"):
        job = replace(recommend(data, job.learners, job.seed), rows=job.rows)
    for k in (10, 5):
        job = replace(job, k=min(k, job.k), repeats=1)
        yield job
    rows = job.rows or len(data)
    while (rows := rows // 2) >= FEWEST_ROWS:
        yield replace(job, rows=rows)
