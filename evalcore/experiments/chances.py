"""What chance does to a split: exact values, and the observed values to set beside them."""

from typing import Any, Literal, NamedTuple

import numpy as np
from scipy import stats

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.splitting.splits import Splits

UNDRAWN_LIMIT = float(np.exp(-1))


def undrawn_share(n: Any, draws: Any) -> Any:
    """The chance that one of `n` examples is never picked in `draws` draws with replacement.

    Args:
        n: How many examples there are.
        draws: How many are drawn. Either may be an array.

    >>> undrawn_share(2, 2)
    0.25
    """
    return (1 - 1 / n) ** draws


def undrawn_path(drawn: Array, n: int) -> Array:
    """The share of examples still undrawn after 0, 1, 2… of these draws."""
    is_new = np.zeros(len(drawn))
    is_new[np.unique(drawn, return_index=True)[1]] = 1
    return 1 - np.r_[0, is_new.cumsum()] / n


def running_out_of_bag_share(splits: Splits) -> Array:
    """The mean share of undrawn examples after each bootstrap round, the dropped ones too."""
    sizes = np.bincount(splits.rounds - 1, splits.test_sizes, minlength=splits.all_rounds)
    return sizes.cumsum() / splits.n / np.arange(1, splits.all_rounds + 1)


def expected_counts(n: int, trials: int, chance: float | Array, most: int) -> Array:
    """How many of `n` examples should be picked 0, 1 … `most` times in independent trials.

    `chance` is that of a pick in one trial: one for all examples, or one each.
    """
    chances, examples = np.unique(chance, return_counts=True)
    pmf = stats.binom.pmf(np.arange(most + 1)[:, None], trials, chances)
    return n * np.average(pmf, axis=1, weights=examples)


def chances_of_testing(data: Dataset, test: int, stratify: bool) -> Array:
    """Each example's chance to be among the `test` examples of one hold-out."""
    if not stratify:
        return np.full(len(data), test / len(data))
    return (stratified_test_counts(data, test) / stratum_counts(data))[data.strata]


def stratified_test_counts(data: Dataset, test: int) -> Array:
    """How many of each class, or quantile bin, a stratified test set gets on average.

    scikit-learn rounds each one's due of the training set down, and gives the seats that remain
    to the largest remainders, by lot where those tie.
    """
    sizes, train = stratum_counts(data), len(data) - test
    remainders, seats = np.modf(sizes / len(data) * train)
    larger = (remainders > remainders[:, None]).sum(axis=1)
    equal = (remainders == remainders[:, None]).sum(axis=1)
    return sizes - seats - np.clip((train - seats.sum() - larger) / equal, 0, 1)


class Shortfall(NamedTuple):
    side: Literal["train", "test"]
    stratum: int
    due: float  # its exact share of that side, in examples


def too_rare_to_stratify(data: Dataset, test: int) -> Shortfall | None:
    """The smallest class or bin that a stratified hold-out can leave out of one of its sets."""
    sizes, tested = stratum_counts(data), stratified_test_counts(data, test)
    for stratum in reversed(np.argsort(-sizes, kind="stable").tolist()):
        size = sizes[stratum]
        if tested[stratum] < 1:
            return Shortfall("test", stratum, size * test / len(data))
        if size - tested[stratum] < 1:
            return Shortfall("train", stratum, size * (1 - test / len(data)))
    return None


def untested_share(test_share: float | Array, repeats: Any) -> Any:
    """The chance that an example is in none of `repeats` independent test sets.

    Args:
        test_share: The share of the examples in each test set.
        repeats: How many test sets; a number or an array.
    """
    return (1 - test_share) ** repeats


def untested_path(splits: Splits) -> Array:
    """The share of examples not yet tested after each split."""
    return undrawn_path(splits.tested, splits.n)[splits.test_sizes.cumsum()]


def stratum_counts(data: Dataset, rows: Any = slice(None)) -> Array:
    """How many of these examples each class, or quantile bin, has."""
    return np.bincount(data.strata[rows], minlength=data.strata.max() + 1)


def stratum_shares(data: Dataset, rows: Any = slice(None)) -> Array:
    counts = stratum_counts(data, rows)
    return counts / counts.sum()


def rare_count_chance(count: Any, n: int, rare: int, test: Any) -> Any:
    """The exact chance that a random test set of `test` examples holds `count` of the `rare`.

    Args:
        count: The rare examples in the test set; a number or an array.
        n: All the examples.
        rare: The rare examples among them.
        test: The size of the test set; a number or an array.

    >>> float(rare_count_chance(0, n=4, rare=1, test=2).round(9))
    0.5
    """
    return np.exp(stats.hypergeom.logpmf(count, n, rare, test))


def simulated_rare_counts(n: int, rare: int, test: int, rounds: int, seed: int = 0) -> Array:
    """Deal `rounds` random test sets, one example at a time. Returns the share of them that hold
    0, 1 … `rare` rare examples.
    """
    rng, dealt = np.random.default_rng(seed), np.zeros(rounds, int)
    for left in range(n, n - test, -1):
        dealt += rng.random(rounds) * left < rare - dealt
    return np.bincount(dealt, minlength=rare + 1) / rounds
