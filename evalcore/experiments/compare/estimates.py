"""How far each estimate falls from its own dataset's truth."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from evalcore.errors import require_choice
from evalcore.experiments.compare.study import METHODS, Design, Study


def misses(
    study: Study, datasets: Iterable[int], methods: Sequence[str] = tuple(METHODS)
) -> pd.DataFrame:
    """One row per dataset and method: dataset, method, estimate, truth, miss, fits.

    `miss` is estimate − truth. `fits` counts the models that the estimate needs.

    Args:
        study: The learner and the population.
        datasets: The numbers of the datasets to run, such as `range(100)`.
        methods: Which of METHODS to run.
    """
    for method in methods:
        require_choice("method", method, METHODS)
    plan = {method: METHODS[method] for method in methods}
    designs = {kind: study.design(kind) for kind in dict(plan.values())}
    return _table(study, datasets, "method", plan, designs)


def sweep_n(
    study: Study,
    datasets: Iterable[int],
    sizes: Iterable[int],
    methods: Sequence[str] = tuple(METHODS),
) -> pd.DataFrame:
    """`misses` at each size, with a column `n`. Summarise it with `within="n"`.

    Args:
        study: The learner and the population.
        datasets: The numbers of the datasets to run, such as `range(100)`.
        sizes: Each replaces the study's `n`.
        methods: Which of METHODS to run.
    """
    numbers = list(datasets)
    tables = [misses(replace(study, n=n), numbers, methods).assign(n=n) for n in sizes]
    return pd.concat(tables).sort_values("dataset", kind="stable", ignore_index=True)


def sweep_k(study: Study, datasets: Iterable[int], ks: Iterable[int]) -> pd.DataFrame:
    """Like `misses`, for k-fold with a column `k` in place of `method`; k = n is leave-one-out.

    Args:
        study: The learner and the population.
        datasets: The numbers of the datasets to run, such as `range(100)`.
        ks: The numbers of folds.
    """
    designs = {k: study.folds(k) for k in ks}
    return _table(study, datasets, "k", {k: (k, "mean") for k in designs}, designs)


def sweep_test_size(
    study: Study, datasets: Iterable[int], sizes: Iterable[float], method: str = "holdout"
) -> pd.DataFrame:
    """Like `misses`, for one kind of hold-out with a column `test_size` in place of `method`.

    Args:
        study: The learner and the population.
        datasets: The numbers of the datasets to run, such as `range(100)`.
        sizes: Test sizes, as shares or counts.
        method: "holdout", "stratified" or "repeated_holdout".
    """
    require_choice("hold-out method", method, ("holdout", "stratified", "repeated_holdout"))
    designs = {size: replace(study, test_size=size).design(method) for size in sizes}
    return _table(study, datasets, "test_size", {size: (size, "mean") for size in designs}, designs)


def _table(
    study: Study,
    datasets: Iterable[int],
    column: str,
    plan: dict[Any, tuple[Any, str]],
    designs: dict[Any, Design],
) -> pd.DataFrame:
    """`plan` gives each value of `column` its key in `designs` and its rule."""

    def rows(number: int) -> Iterator[tuple]:
        results = study.evaluations(number, designs)
        truth = next(iter(results.values())).truth(study.metric)
        for name, (key, rule) in plan.items():
            estimate = results[key].estimate(study.metric, rule)
            fits = len(results[key].splits) + rule.startswith(".632")
            yield number, name, estimate, truth, estimate - truth, fits

    columns = ["dataset", column, "estimate", "truth", "miss", "fits"]
    return pd.DataFrame([row for number in datasets for row in rows(number)], columns=columns)
