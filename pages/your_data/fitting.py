"""Fitting and scoring, as workers do them. The server only keeps what they return."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.data.dataset import sample_rows
from evalcore.experiments import own_data
from evalcore.experiments.own_data.comparison import Answers
from evalcore.reading import Finding
from pages.your_data import memory

MOST_RESIDUALS = 600
SHOWN_FEATURES = 6


@dataclass(frozen=True)
class FitPlan:
    table: ec.Dataset  # before the job takes its sample
    job: own_data.Job
    auc: bool


@dataclass(frozen=True, eq=False)
class Fits:
    plan: FitPlan
    splits: ec.Splits
    seconds: float
    answers: list[Answers]


@dataclass(frozen=True)
class Scoring:
    """One way to read the fits. Another needs no new fitting."""

    fits: Fits
    metric: str
    positive: object

    def comparison(self) -> own_data.Comparison:
        plan = self.fits.plan
        data = replace(plan.job.sample(plan.table), positive_label=self.positive)
        return own_data.Comparison.collect(data, self.fits.splits, self.fits.answers)


@dataclass(frozen=True, eq=False)
class Scoreboard:
    """All that the page and the report show of a `Scoring`."""

    job: own_data.Job
    task: str
    n: int
    tested: int
    findings: list[Finding]
    metric: str  # the task's first, if the chosen one is undefined for the reason `problem`
    problem: ec.EvaluationError | None
    standings: dict[ec.Learner, own_data.Standing]
    leaders: tuple[ec.Learner, ...]  # all whose score prints as the best one does
    lacking: int  # training sets that miss a class
    mistakes: dict[ec.Learner, pd.DataFrame]  # confusion matrices, or samples of the residuals
    hardest: pd.DataFrame
    hardest_features: pd.DataFrame

    @property
    def splits(self) -> int:
        """How many have a score of their own."""
        return len(self.standings[own_data.BASELINE].scores)


def splits_and_seconds(plan: FitPlan) -> tuple[ec.Splits, float]:
    return plan.job.plan(plan.table)[1], plan.job.seconds(plan.table)


@memory.releasing()
def answer_part(plan: FitPlan, splits: ec.Splits, positions: range) -> Answers:
    data, part = plan.job.sample(plan.table), splits.take(positions)
    return own_data.answer(data, plan.job.learners, part, plan.auc)


def scoreboard_of(scoring: Scoring) -> Scoreboard:
    comparison, metric, problem = scoring.comparison(), scoring.metric, None
    data, hardest = comparison.data, comparison.hardest()
    try:
        standings = comparison.standings(metric)
    except ec.EvaluationError as error:
        metric, problem = ec.metrics_for(data.task)[0], error
        standings = comparison.standings(metric)
    return Scoreboard(
        job=scoring.fits.plan.job,
        task=data.task,
        n=len(data),
        tested=comparison.tested,
        findings=comparison.findings,
        metric=metric,
        problem=problem,
        standings=standings,
        leaders=comparison.lead(metric).leaders,
        lacking=comparison.splits_lacking_a_class(),
        mistakes={learner: _mistakes(comparison, learner) for learner in standings},
        hardest=hardest,
        hardest_features=data.X.iloc[np.asarray(hardest.index, int), :SHOWN_FEATURES],
    )


@memory.releasing()
def leak_of(
    data: ec.Dataset, learner: ec.Learner, metric: str, job: own_data.Job
) -> own_data.LeakCheck | None:
    """None also for a table too small to be split both ways."""
    with suppress(ec.EvaluationError):
        return own_data.check_leak(data, learner, metric, job)
    return None


def _mistakes(comparison: own_data.Comparison, learner: ec.Learner) -> pd.DataFrame:
    if comparison.data.is_classification:
        return comparison.confusion(learner)
    table = comparison.predictions(learner)
    return table.iloc[sample_rows(len(table), MOST_RESIDUALS, seed=0)]
