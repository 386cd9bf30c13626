"""Fitting and scoring, as workers do them. The server only keeps what they return."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.data.dataset import sample_rows
from evalcore.experiments import own_data
from evalcore.experiments.own_data.comparison import Answers
from pages.your_data import memory

MOST_RESIDUALS = 600
SHOWN_FEATURES = 6


@dataclass(frozen=True)
class Plan:
    table: ec.Dataset  # before the job takes its sample
    job: own_data.Job
    splits: ec.Splits
    auc: bool


@dataclass(frozen=True, eq=False)
class Run:
    plan: Plan
    answers: list[Answers]

    def comparison(self) -> own_data.Comparison:
        data = self.plan.job.sample(self.plan.table)
        return own_data.Comparison.collect(data, self.plan.splits, self.answers)


@dataclass(frozen=True, eq=False)
class Outcome:
    """A run under one metric: all that the page and the report show."""

    job: own_data.Job
    task: str
    n: int
    asked: str
    metric: str  # the task's first, if `asked` is undefined for the reason `problem`
    problem: ec.EvaluationError | None
    standings: dict[ec.Learner, own_data.Standing]
    lacking: int  # training sets that miss a class
    mistakes: dict[ec.Learner, pd.DataFrame]  # confusion matrices, or samples of the residuals
    hardest: pd.DataFrame
    hardest_features: pd.DataFrame


def splits_of(data: ec.Dataset, job: own_data.Job) -> ec.Splits:
    return job.plan(data)[1]


def refusal(
    data: ec.Dataset, job: own_data.Job
) -> tuple[ec.EvaluationError | None, own_data.Job | None]:
    """Why the job is too costly, and a cheaper one."""
    try:
        job.plan(data)
    except ec.EvaluationError as error:
        return error, own_data.cheaper(data, job)
    return None, None


def answer_part(plan: Plan, positions: range) -> Answers:
    data, part = plan.job.sample(plan.table), plan.splits.take(positions)
    answers = own_data.answer(data, plan.job.learners, part, plan.auc)
    memory.release()
    return answers


def outcome_of(run: Run, asked: str) -> Outcome:
    comparison, metric, problem = run.comparison(), asked, None
    data, hardest = comparison.data, comparison.hardest()
    try:
        standings = comparison.standings(asked)
    except ec.EvaluationError as error:
        metric, problem = ec.metrics_for(data.task)[0], error
        standings = comparison.standings(metric)
    return Outcome(
        job=run.plan.job,
        task=data.task,
        n=len(data),
        asked=asked,
        metric=metric,
        problem=problem,
        standings=standings,
        lacking=comparison.splits_lacking_a_class(),
        mistakes={learner: _mistakes(comparison, learner) for learner in standings},
        hardest=hardest,
        hardest_features=data.X.iloc[np.asarray(hardest.index, int), :SHOWN_FEATURES],
    )


def _mistakes(comparison: own_data.Comparison, learner: ec.Learner) -> pd.DataFrame:
    if comparison.data.is_classification:
        return comparison.confusion(learner)
    table = comparison.predictions(learner)
    return table.iloc[sample_rows(len(table), MOST_RESIDUALS, seed=0)]
