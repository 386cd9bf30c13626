"""What a random split would have claimed, beside the score that respects groups and time."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from evalcore.data.dataset import Dataset
from evalcore.experiments.own_data.comparison import BASELINE, SIGNIFICANCE, Comparison, answer
from evalcore.experiments.own_data.jobs import Job, cheaper, recommend
from evalcore.models.learners import Learner
from evalcore.scoring.evaluation import Evaluation
from evalcore.scoring.intervals import corrected_t_test
from evalcore.scoring.metrics import METRICS
from evalcore.splitting.methods import most_folds

LEAST_POINTS = 0.02  # of a share or of R²
LEAST_SHARE = 0.05  # of an error in the target's units


class LeakCheck(NamedTuple):
    honest: float
    random: float
    reason: str  # the `Job.reason` of the honest method
    matters: bool  # the random split looks better, by more than noise and more than a trifle
    job: Job  # the honest one
    random_folds: int
    adds_time: bool  # the random split had the time as a feature, as when order is ignored


def check_leak(
    data: Dataset, learner: Learner, metric: str, job: Job | None = None
) -> LeakCheck | None:
    """Score by the recommended method and by random folds. None if the data has nothing to leak.

    Args:
        data: A table with groups, times or copies, or a `subsample` of one.
        learner: The one to score.
        metric: The name of a metric for the data's task.
        job: Gives the seed and the sample, and its folds too if its method is the recommended one.
    """
    job = job or Job(())
    advice = replace(recommend(data, [learner], job.seed), rows=job.rows)
    if advice.method == "kfold":
        return None
    if job.method == advice.method:
        advice = replace(advice, k=job.k)
    dated = _with_time_as_feature(data)
    advice = cheaper(dated, advice) or advice
    k = max(2, min(advice.k, most_folds(advice.sample(data), data.is_classification)))
    honest = _evaluation(data, advice, metric)
    random = _evaluation(dated, replace(advice, method="kfold", k=k), metric)
    scores = honest.estimate(metric), random.estimate(metric)
    optimism = scores[1] - scores[0] if METRICS[metric].higher_is_better else scores[0] - scores[1]
    has_units = METRICS[metric].bounds[1] == np.inf
    trifle = LEAST_SHARE * scores[0] if has_units else LEAST_POINTS
    loss = "error" if data.is_classification else "mae"
    # The baseline learns nothing, so nothing leaks into it. Only its luck with the classes differs.
    matters = learner != BASELINE and optimism > trifle and _is_beyond_noise(honest, random, loss)
    return LeakCheck(
        *scores,
        reason=str(advice.reason),
        matters=matters,
        job=advice,
        random_folds=k,
        adds_time=dated is not data,
    )


def _with_time_as_feature(data: Dataset) -> Dataset:
    if data.times is None or any(np.array_equal(data.X[name], data.times) for name in data.X):
        return data
    columns = [data.X, pd.Series(data.times)]
    return replace(
        data, X=pd.concat(columns, axis="columns", ignore_index=True).rename(columns=str)
    )


def _evaluation(data: Dataset, job: Job, metric: str) -> Evaluation:
    sample, splits = job.plan(data)
    answers = answer(sample, job.learners, splits, auc=metric == "auc")
    return Comparison.collect(sample, splits, [answers]).results[job.learners[0]]


def _is_beyond_noise(honest: Evaluation, random: Evaluation, loss: str) -> bool:
    """Whether random folds lose less on the same examples, by a paired test over honest splits."""
    random_losses = np.empty(len(random.data))
    random_losses[random.splits.tested] = random.losses(loss)
    gaps = honest.losses(loss) - random_losses[honest.splits.tested]
    per_split = np.bincount(honest.splits.tested_in, gaps) / honest.splits.test_sizes
    t, p = corrected_t_test(per_split, test_to_train=0) if len(per_split) > 1 else (0, 1)
    return t > 0 and p / 2 < SIGNIFICANCE
