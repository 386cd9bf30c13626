"""Splits for examples that are not independent: those that share a group, or follow in time."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

from evalcore.arrays import Array
from evalcore.data.checks import one_per_example
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_whole
from evalcore.splitting.splits import Splits


def grouped_kfold(data: Dataset, groups: Any = None, k: int = 10, seed: int = 0) -> Splits:
    """k folds of whole groups, so that no group is on both sides of a split.

    Args:
        data: The examples to split.
        groups: One label per example, none missing; by default `data.groups`.
        k: How many folds.
        seed: Fixes the shuffle of the groups.

    >>> import evalcore as ec
    >>> data = ec.load("moons", n=6)
    >>> sorted(test.tolist() for _, test in grouped_kfold(data, list("aabbcc"), k=3))
    [[0, 1], [2, 3], [4, 5]]
    """
    require_whole("k", k, 2)
    require_whole("seed", seed, 0)
    ranks = group_numbers(data, data.groups if groups is None else groups)
    if k > (count := len(np.unique(ranks))):
        raise EvaluationError(
            "too_few_groups",
            "{k} folds need {k} groups, but there are {count}. Use fewer folds or more groups.",
            k=k,
            count=count,
        )
    splitter = GroupKFold(k, shuffle=True, random_state=seed)
    pairs = splitter.split(ranks, groups=ranks)
    return Splits.from_pairs(len(data), pairs, "grouped_kfold", splitter)


def forward_splits(data: Dataset, k: int = 5, order: Any = None) -> Splits:
    """k splits that each train on the past and test on the period that follows.

    The splitter cuts the sorted distinct times, so examples of the same moment stay on one side.

    Args:
        data: The examples to split.
        k: How many splits.
        order: One time per example; by default `data.times`, or else the order of the rows.

    >>> import evalcore as ec
    >>> train, test = forward_splits(ec.load("moons", n=4), k=2, order=[3, 1, 2, 2])[0]
    >>> train.tolist(), test.tolist()
    ([1], [2, 3])
    """
    require_whole("k", k, 2)
    order = data.times if order is None else order
    ranks = np.arange(len(data)) if order is None else _ranks(data, order)
    if (missing := ranks < 0).any():
        raise EvaluationError(
            "missing_time",
            "The time is missing in {count} rows, the first being row {row}. "
            "Fill it in or remove those rows.",
            count=int(missing.sum()),
            row=_first_row(data, missing),
        )
    times = np.unique(ranks)
    if k >= len(times):
        raise EvaluationError(
            "too_few_times",
            "{k} forward splits need {needed} different times, but there are {count}. "
            "Use fewer splits or a finer time column.",
            k=k,
            needed=k + 1,
            count=len(times),
        )
    splitter = TimeSeriesSplit(k)
    pairs = (
        (np.flatnonzero(ranks <= past[-1]), np.flatnonzero(np.isin(ranks, next_period)))
        for past, next_period in splitter.split(times)
    )
    return Splits.from_pairs(len(data), pairs, "forward_splits", splitter)


def group_numbers(data: Dataset, groups: Any) -> Array:
    """A number from 0 for each example's label in `groups`. 17 and "17" are one group."""
    ranks = _ranks(data, groups)
    labels = pd.Series(groups)
    if labels.dtype == object:
        labels = labels.astype(str).where(ranks >= 0)
        ranks = _ranks(data, labels)
    if (missing := (ranks < 0) | labels.isin([""]).to_numpy()).any():
        raise EvaluationError(
            "missing_group",
            "The group is missing in {count} rows, the first being row {row}. "
            "Fill it in or remove those rows.",
            count=int(missing.sum()),
            row=_first_row(data, missing),
        )
    return ranks


def _first_row(data: Dataset, among: Array) -> int:
    """Its number in the file, or else its position from 1."""
    position = int(among.argmax())
    return position + 1 if data.rows is None else int(data.rows[position])


def _ranks(data: Dataset, labels: Any) -> Array:
    """Each label's position among the sorted distinct labels; -1 where it is missing."""
    return pd.Series(one_per_example(labels, len(data))).factorize(sort=True)[0]
