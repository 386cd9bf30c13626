"""What is compared: a learner, many datasets from one population, and ways to split them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from evalcore.data.builtin import load
from evalcore.data.dataset import Dataset
from evalcore.data.populations import POPULATIONS
from evalcore.errors import require_choice, require_whole
from evalcore.models.learners import Learner
from evalcore.scoring.evaluation import Evaluation, evaluate
from evalcore.scoring.metrics import LOSSES, metrics_for
from evalcore.splitting import methods
from evalcore.splitting.splits import Splits

FEWEST_EXAMPLES = 12  # so that a third of them can hold one of each quantile bin

# Each estimate's way of splitting, and its rule.
METHODS = {
    "training": ("whole", "mean"),
    "holdout": ("holdout", "mean"),
    "stratified": ("stratified", "mean"),
    "repeated_holdout": ("repeated_holdout", "mean"),
    "5_fold": ("5_fold", "mean"),
    "10_fold": ("10_fold", "mean"),
    "leave_one_out": ("leave_one_out", "mean"),
    "out_of_bag": ("bootstrap", "per_example"),
    ".632": ("bootstrap", ".632"),
    ".632+": ("bootstrap", ".632+"),
}


@dataclass(frozen=True)
class Study:
    """Datasets of `n` examples from one simulated population. Hashable and picklable.

    Args:
        population: The name of a simulated dataset.
        learner: What is fitted.
        n: The examples in each dataset.
        metric: Accuracy, error, MAE or MSE, the ones that every method defines; by default accuracy
            or MAE.
        seed: Fixes the datasets and their splits.
        noise: As for `load`.
        share: Of class 1, rounded to whole examples out of `n`, for the truth too.
        test_size: Of each hold-out, as a share or a count.
        repeats: The hold-outs in a repeated hold-out.
        rounds: The rounds of the bootstrap.
    """

    population: str
    learner: Learner
    n: int = 100
    metric: str = ""
    seed: int = 0
    noise: float | None = None
    share: float | None = None
    test_size: float = 1 / 3
    repeats: int = 20
    rounds: int = 200

    def __post_init__(self) -> None:
        require_choice("simulated dataset", self.population, POPULATIONS)
        require_whole("n", self.n, FEWEST_EXAMPLES)
        require_whole("repeats", self.repeats, 2)
        require_whole("rounds", self.rounds, 1)
        self.learner.require_task(self._pattern)
        usable = [name for name in metrics_for(self._pattern.task) if name in LOSSES]
        object.__setattr__(self, "metric", self.metric or usable[0])
        require_choice("metric", self.metric, usable)

    def dataset(self, number: int) -> Dataset:
        """One of the endless series of datasets that `seed` fixes."""
        require_whole("dataset", number, 0)
        assert self._pattern.population is not None
        population = self._pattern.population.exactly_as_drawn(self.n)
        # The final 1 keeps these streams apart from that of the fresh examples.
        return population.draw(self.n, [self.seed, number, 1])

    def evaluations(self, number: int, designs: dict[Any, Design]) -> dict[Any, Evaluation]:
        """The learner on that dataset, under each design."""
        data = self.dataset(number)
        return {key: evaluate(self.learner, data, d.splits_of(data)) for key, d in designs.items()}

    def design(self, kind: str) -> Design:
        """One of the ways of splitting that `METHODS` names."""
        data, size, seed = self._pattern, self.test_size, self.seed
        match kind:
            case "whole":
                return Design(Splits.whole(self.n))
            case "holdout":
                return Design(methods.holdout(data, size, seed=seed))
            case "stratified":
                return Design(methods.holdout(data, size, stratify=True, seed=seed), data)
            case "repeated_holdout":
                return Design(methods.repeated_holdout(data, size, self.repeats, seed=seed))
            case "leave_one_out":
                return Design(methods.leave_one_out(data))
            case "bootstrap":
                return Design(methods.bootstrap(data, self.rounds, seed))
        return self.folds(int(kind.removesuffix("_fold")))

    def folds(self, k: int) -> Design:
        """k-fold, stratified for classification unless no class has k examples."""
        data = self._pattern
        stratify = data.is_classification and k <= methods.most_folds(data, stratify=True)
        splits = methods.kfold(data, k, stratify=stratify, seed=self.seed)
        return Design(splits, data if stratify else None)

    @cached_property
    def _pattern(self) -> Dataset:
        """Stands for every dataset: all have strata of the same sizes."""
        return load(self.population, self.n, self.seed, self.noise, self.share)


@dataclass(frozen=True)
class Design:
    """Splits drawn once for all the datasets, since drawing them costs more than fitting.

    Examples come in random order, so the same positions are a random split of every dataset.
    """

    splits: Splits
    stratified_for: Dataset | None = None

    def splits_of(self, data: Dataset) -> Splits:
        if self.stratified_for is None:
            return self.splits
        twin = np.empty(len(data), dtype=int)  # for each position, an example of the same stratum
        twin[self.stratified_for.strata.argsort(kind="stable")] = data.strata.argsort(kind="stable")
        train, test = ([twin[rows] for rows in s] for s in (self.splits.train, self.splits.test))
        return replace(self.splits, train=train, test=test, splitter=None)
