"""The one rule for who leads, what ties and what is only noise.

Scores that print alike are a tie. A gap that prints, but is no larger than chance alone would
make it, is noise. Anything more is a clear lead.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from math import floor, inf, isnan, log10
from typing import Generic, Literal, TypeVar

import numpy as np

from evalcore.arrays import Array
from evalcore.scoring.intervals import mean_interval

Name = TypeVar("Name", bound=Hashable)


@dataclass(frozen=True)
class Lead(Generic[Name]):
    leaders: tuple[Name, ...]  # all whose score prints as the best one does, best first
    close: tuple[Name, ...]  # the others that trail by no more than noise, best first
    runner_up: Name | None  # the best that is not among the leaders
    gap: float  # between the printed scores of the leaders and the runner-up; 0 without one

    @property
    def winner(self) -> Name:
        """The one to take when only one can be: the best unrounded, or the first of equals."""
        return self.leaders[0]

    @property
    def verdict(self) -> Literal["tie", "noise", "clear"]:
        if len(self.leaders) > 1:
            return "tie"
        return "noise" if self.close else "clear"

    def clearly_behind(self, name: Name) -> bool:
        return name not in self.leaders + self.close


def lead(
    scores: Mapping[Name, float],
    *,
    higher_is_better: bool = True,
    is_share: bool = True,
    noise: Callable[[Name, Name], float] = lambda winner, other: 0,
) -> Lead[Name]:
    """Who is ahead, and whether that means anything.

    Args:
        scores: One per name. Those that are NaN take no part; at least one must be a number.
        higher_is_better: False for errors and costs.
        is_share: Whether the scores print as percentages; see `as_printed`.
        noise: Given the winner and another name, the gap that chance could put between them,
            such as `paired_noise`. By default the scores are taken as exact.

    >>> found = lead({"knn": 0.83, "svm": 0.8649, "logistic": 0.8651})
    >>> found.verdict, found.leaders, found.gap
    ('tie', ('logistic', 'svm'), 0.035)
    >>> lead({"model": 0.542, "coin": 0.5}, noise=lambda *_: 0.09).verdict
    'noise'
    """
    sign = -1 if higher_is_better else 1
    defined = {name: float(score) for name, score in scores.items() if not isnan(score)}
    order = sorted(defined, key=lambda name: sign * float(f"{defined[name]:.12g}"))
    winner, printed = order[0], {name: as_printed(defined[name], is_share) for name in order}
    others = [name for name in order if printed[name] != printed[winner]]
    close = [name for name in others if abs(defined[winner] - defined[name]) <= noise(winner, name)]
    return Lead(
        leaders=tuple(name for name in order if name not in others),
        close=tuple(close),
        runner_up=others[0] if others else None,
        gap=round(abs(printed[winner] - printed[others[0]]), 12) if others else 0.0,
    )


def as_printed(score: float, is_share: bool = True) -> float:
    """What a reader sees: a share to a tenth of a point, any other score to `printed_decimals`.

    A gap or a ratio in a sentence is taken between these, so that it agrees with them.

    >>> as_printed(0.86549), as_printed(24.2315, is_share=False)
    (0.865, 24.2)
    """
    if is_share:
        return round(round(100 * float(score), 1) / 100, 3)
    return round(float(score), printed_decimals(score))


def printed_decimals(value: float) -> int:
    """Enough for about three significant digits, and for two in a tiny number."""
    size = abs(value)
    if 1e-9 < size < 0.001:
        return 1 - floor(log10(size))
    return 0 if size >= 1000 else 1 if size >= 10 else 2 if size >= 1 else 3


def paired_noise(first: Array, second: Array, test_to_train: float = 0) -> float:
    """The 95% margin of the mean gap between two ways, measured on the same things.

    Args:
        first: One way's loss on each example, or its score on each split or dataset.
        second: The other's. A pair with a NaN is left out.
        test_to_train: For splits of one dataset, `Splits.test_to_train`.
    """
    gaps = np.subtract(first, second, dtype=float)
    gaps = gaps[~np.isnan(gaps)]
    if len(gaps) < 2:
        return inf
    return float(mean_interval(gaps, test_to_train).high - gaps.mean())


def paired_lead(scores: Mapping[Name, Array], test_to_train: float = 0) -> Lead[Name]:
    """The `lead` by mean, among shares that were all measured on the same splits or datasets."""
    return lead(
        {name: each.mean() for name, each in scores.items()},
        noise=lambda best, other: paired_noise(scores[best], scores[other], test_to_train),
    )
