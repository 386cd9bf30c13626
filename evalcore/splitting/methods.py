"""The splitting methods. They use scikit-learn's splitters, so its code gives the same splits."""

from collections.abc import Iterable
from math import ceil
from typing import Any, TypeAlias

import numpy as np
from sklearn import model_selection as sk
from sklearn.utils.metadata_routing import get_routing_for_object

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_whole
from evalcore.splitting.splits import AllButOne, Splits

CrossValidation: TypeAlias = Splits | sk.BaseCrossValidator | Iterable[tuple[Array, Array]] | int


def holdout(
    data: Dataset, test_size: float = 1 / 3, stratify: bool = False, seed: int = 0
) -> Splits:
    """One random split.

    Args:
        data: The examples to split.
        test_size: The share of the examples to test on, or their count.
        stratify: Keep each class's (or quantile bin's) share the same on both sides.
        seed: Fixes the shuffle.

    >>> import evalcore as ec
    >>> train, test = ec.holdout(ec.load("iris"))[0]
    >>> len(train), len(test)
    (100, 50)
    """
    return _shuffle_and_cut("holdout", data, test_size, 1, stratify, seed)


def repeated_holdout(
    data: Dataset,
    test_size: float = 1 / 3,
    repeats: int = 20,
    stratify: bool = False,
    seed: int = 0,
) -> Splits:
    """Independent hold-outs. Their test sets overlap, and may miss some examples.

    Args:
        data: The examples to split.
        test_size: The share of the examples to test on, or their count.
        repeats: How many hold-outs.
        stratify: Keep each class's (or quantile bin's) share the same on both sides.
        seed: Fixes the shuffles.
    """
    return _shuffle_and_cut("repeated_holdout", data, test_size, repeats, stratify, seed)


def kfold(
    data: Dataset,
    k: int = 10,
    repeats: int = 1,
    stratify: bool | None = None,
    shuffle: bool = True,
    seed: int = 0,
) -> Splits:
    """k folds take turns as the test set.

    Args:
        data: The examples to split.
        k: How many folds.
        repeats: How many times to shuffle and cut them.
        stratify: Give every fold the same share of each class (or quantile bin). By default only
            classification is stratified.
        shuffle: Without it, the folds follow the order of the rows.
        seed: Fixes the shuffles.
    """
    stratify = data.is_classification if stratify is None else stratify
    require_whole("k", k, 2)
    _require_rounds(repeats, seed)
    if k > most_folds(data, stratify=False):
        raise EvaluationError(
            "too_many_folds",
            "{k} folds need {k} examples, but there are {n}. Use k of at most {n}.",
            k=k,
            n=len(data),
        )
    if k > most_folds(data, stratify):
        raise EvaluationError(
            "folds_above_classes",
            "{k} stratified folds need a class of {k} examples, but the largest has {largest}. "
            "Use k of at most {largest}, or do not stratify.",
            k=k,
            largest=most_folds(data, stratify),
        )
    if repeats > 1 and not shuffle:
        raise EvaluationError(
            "repeats_without_shuffle",
            "Without shuffling, all {repeats} repetitions would be the same. "
            "Shuffle, or use one repetition.",
            repeats=repeats,
        )
    if repeats > 1:
        repeated = sk.RepeatedStratifiedKFold if stratify else sk.RepeatedKFold
        splitter = repeated(n_splits=k, n_repeats=repeats, random_state=seed)
    else:
        single = sk.StratifiedKFold if stratify else sk.KFold
        splitter = single(k, shuffle=shuffle, random_state=seed if shuffle else None)
    return from_splitter(data, splitter, "kfold")


def leave_one_out(data: Dataset) -> Splits:
    """Each example of `data` in turn is the whole test set. Nothing is random."""
    n = len(data)
    return Splits(n, AllButOne(n), list(np.arange(n)[:, None]), "leave_one_out", sk.LeaveOneOut())


def bootstrap(data: Dataset, repeats: int = 200, seed: int = 0) -> Splits:
    """Train on n draws with replacement; test on the examples never drawn.

    Args:
        data: The n examples to draw from.
        repeats: How many rounds. One that draws every example is left out.
        seed: Fixes the draws.
    """
    _require_rounds(repeats, seed)
    n, rng = len(data), np.random.RandomState(seed)
    draws = (rng.randint(0, n, n) for _ in range(repeats))
    return Splits.from_pairs(n, ((drawn, _undrawn(drawn)) for drawn in draws), "bootstrap")


def from_splitter(data: Dataset, splitter: sk.BaseCrossValidator, method: str) -> Splits:
    """The splits that a scikit-learn splitter makes of `data`, without regard to its groups."""
    pairs = splitter.split(np.empty((len(data), 1)), data.strata)
    return Splits.from_pairs(len(data), pairs, method, splitter)


def from_cv(data: Dataset, cv: CrossValidation) -> Splits:
    """The splits of anything that scikit-learn takes as `cv=`. A splitter receives the groups."""
    if isinstance(cv, Splits):
        cv.require_length(len(data))
        return cv
    splitter = sk.check_cv(cv, data.y, classifier=data.is_classification)
    if data.groups is None and get_routing_for_object(splitter).consumes("split", ["groups"]):
        raise EvaluationError(
            "splitter_needs_groups",
            "{splitter} keeps groups whole, but the data has none. "
            "Give groups= to Dataset.from_arrays, or group= to read_dataset.",
            splitter=type(splitter).__name__,
        )
    pairs = splitter.split(data.X, data.strata, data.groups)
    return Splits.from_pairs(len(data), pairs, "custom", splitter)


def most_folds(data: Dataset, stratify: bool) -> int:
    """The largest k that `kfold` accepts."""
    return int(np.bincount(data.strata).max()) if stratify else len(data)


def _undrawn(drawn: Array) -> Array:
    return np.flatnonzero(np.bincount(drawn, minlength=len(drawn)) == 0)


def _require_rounds(repeats: int, seed: int) -> None:
    require_whole("repeats", repeats, 1)
    require_whole("seed", seed, 0)


def _shuffle_and_cut(
    method: str, data: Dataset, test_size: Any, repeats: int, stratify: bool, seed: int
) -> Splits:
    _require_rounds(repeats, seed)
    n = len(data)
    is_share = not hasattr(test_size, "__index__")
    count = (ceil(test_size * n) if 0 < test_size < 1 else 0) if is_share else int(test_size)
    if not 0 < count < n:
        raise EvaluationError(
            "bad_test_size",
            "A test size of {size} leaves one side of the split empty. "
            "Give a share between 0 and 1, or a count from 1 to {most}.",
            size=test_size,
            most=n - 1,
        )
    if stratify:
        _require_stratifiable(data, count)
    kind = sk.StratifiedShuffleSplit if stratify else sk.ShuffleSplit
    return from_splitter(data, kind(repeats, test_size=count, random_state=seed), method)


def _require_stratifiable(data: Dataset, test_count: int) -> None:
    sizes = np.bincount(data.strata)
    if sizes.min() < 2:
        raise EvaluationError(
            "stratum_of_one",
            "A class (or quantile bin) has only {size} example, so it cannot be on both sides of "
            "the split. Add examples, or do not stratify.",
            size=int(sizes.min()),
        )
    smaller_side = min(test_count, len(data) - test_count)
    if smaller_side < len(sizes):
        raise EvaluationError(
            "side_below_strata",
            "A set of {size} cannot hold all {classes} classes (or quantile bins). "
            "Split more evenly, add examples, or do not stratify.",
            size=smaller_side,
            classes=len(sizes),
        )
