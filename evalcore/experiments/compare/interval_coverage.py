"""How often does a "95% interval" hold what it is meant to?"""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from evalcore.experiments.compare.study import Study
from evalcore.scoring.intervals import mean_interval, wilson_interval
from evalcore.scoring.metrics import METRICS

# (method, interval, what it is judged against). A hold-out's interval speaks of the model that was
# scored; judging it against the truth as well shows the cost of holding data out.
INTERVALS = (
    ("holdout", "wilson", "scored_model"),
    ("holdout", "wilson", "truth"),
    ("10_fold", "naive", "truth"),
    ("10_fold", "nadeau_bengio", "truth"),
    ("repeated_holdout", "naive", "truth"),
    ("repeated_holdout", "nadeau_bengio", "truth"),
)
KEYS = ["method", "interval", "against"]
LEVEL = 0.95


def intervals(study: Study, datasets: Iterable[int], level: float = LEVEL) -> pd.DataFrame:
    """One row per dataset and entry of `INTERVALS`.

    Columns: dataset, method, interval, against, estimate, low, high, target, holds. The naive
    interval treats the splits' scores as independent. For regression, "student" replaces "wilson".

    Args:
        study: The learner and the population.
        datasets: The numbers of the datasets to run, such as `range(100)`.
        level: How often each interval promises to hold its target.
    """
    designs = {method: study.design(method) for method, _, _ in INTERVALS}
    metric = study.metric

    def rows(number: int) -> Iterator[tuple]:
        results = study.evaluations(number, designs)
        holdout = results["holdout"]
        targets = {"truth": holdout.truth(metric), "scored_model": holdout.fresh_scores(metric)[0]}
        for method, kind, against in INTERVALS:
            result, bounds = results[method], METRICS[metric].bounds
            if kind == "naive":
                low, high = np.clip(mean_interval(result.scores(metric), level=level), *bounds)
            else:
                low, high = result.interval(metric, level) or bounds
            name = "student" if kind == "wilson" and not holdout.data.is_classification else kind
            yield (
                number,
                method,
                name,
                against,
                result.estimate(metric),
                low,
                high,
                targets[against],
            )

    columns = ["dataset", *KEYS, "estimate", "low", "high", "target"]
    table = pd.DataFrame([row for number in datasets for row in rows(number)], columns=columns)
    return table.assign(holds=table.target.between(table.low, table.high))


def coverage(table: pd.DataFrame, level: float = LEVEL) -> pd.DataFrame:
    """One row per kind of interval, from `intervals`.

    Columns: method, interval, against, `coverage` (the share that hold their target), its own 95%
    range from simulation error (`coverage_low`, `coverage_high`), mean `width`, `datasets`, and
    `promise`: "short" if that range lies below `level`, "cautious" if above, and else "kept".

    Args:
        table: The rows of `intervals`.
        level: The level that they were made with.
    """
    groups = table.assign(width=table.high - table.low).groupby(KEYS, sort=False, as_index=False)
    summary = groups.agg(
        coverage=("holds", "mean"), width=("width", "mean"), datasets=("holds", "size")
    )
    low, high = wilson_interval(summary.coverage, summary.datasets)
    promise = np.select([high < level, low > level], ["short", "cautious"], "kept")
    return summary.assign(coverage_low=low, coverage_high=high, promise=promise)
