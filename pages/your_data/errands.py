"""The slow work that a session still needs. A host runs each errand until it is needed no more."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.reading import sheet_names
from pages.kit import budget
from pages.kit.page import PartJob
from pages.your_data import fitting
from pages.your_data.fitting import Fits, Scoring
from pages.your_data.reading import TableChoices, Upload, read
from pages.your_data.session import Refusal, Scored, Session

Compute = Callable[[Sequence[PartJob]], list[Any]]  # gives the jobs' results, or raises
Change = Callable[[Session], Session]


def upload_job(function: Callable[..., Any], *arguments: Any, seconds: float = 0) -> PartJob:
    """A job on a visitor's table, which never runs in the server's own process."""
    return PartJob(function, *arguments, seconds=budget.in_worker(seconds))


@dataclass(frozen=True)
class Errand:
    """`run` does the work and says what it changes. `cancelled` and `failed` end it otherwise."""

    name: ClassVar[str]  # its words are under your_data.doing

    upload: Upload

    def run(self, compute: Compute) -> Change:
        raise NotImplementedError

    def cancelled(self, session: Session) -> Session:
        raise NotImplementedError

    def failed(self, error: ec.EvaluationError, session: Session) -> Session:
        return replace(self.cancelled(session), trouble=error)


@dataclass(frozen=True)
class ReadErrand(Errand):
    name = "read"

    choices: TableChoices

    def run(self, compute: Compute) -> Change:
        seconds = budget.reading(len(self.upload.content))
        try:
            (table,) = compute([upload_job(read, self.choices, seconds=seconds)])
        except ec.EvaluationError as error:
            (sheets,) = compute([upload_job(sheet_names, self.upload.content)])
            refusal = Refusal(self.choices, error.with_traceback(None), sheets)
            return lambda session: replace(session, wanted=None, refusal=refusal)
        return lambda session: session.accept(self.choices, table)

    def cancelled(self, session: Session) -> Session:
        return replace(session, wanted=None)

    def failed(self, error: ec.EvaluationError, session: Session) -> Session:
        return replace(session, wanted=None, refusal=Refusal(self.choices, error))


@dataclass(frozen=True)
class FitErrand(Errand):
    name = "fit"

    data: ec.Dataset
    job: own_data.Job
    auc: bool

    def run(self, compute: Compute) -> Change:
        try:
            (plan,) = compute([upload_job(fitting.plan_of, self.data, self.job, self.auc)])
        except ec.EvaluationError as refused:
            error = refused.with_traceback(None)
            (offer,) = compute([upload_job(own_data.cheaper, self.data, self.job)])
            cheaper = None if offer == self.job else offer
            return lambda session: replace(self.failed(error, session), cheaper=cheaper)
        each = plan.seconds / len(plan.splits)
        jobs = [
            upload_job(fitting.answer_part, plan, part, seconds=each * len(part))
            for part in budget.batches(len(plan.splits), each)
        ]
        fits = Fits(replace(plan, table=self.data), compute(jobs))  # not the worker's copy
        return lambda session: replace(session, ordered=None, fits=fits)

    def cancelled(self, session: Session) -> Session:
        return replace(session, ordered=None)


@dataclass(frozen=True)
class ScoreErrand(Errand):
    name = "score"

    scoring: Scoring
    may_leak: bool

    def run(self, compute: Compute) -> Change:
        (board,) = compute([upload_job(fitting.scoreboard_of, self.scoring)])
        scored = Scored(self.scoring, board, leaks=None if self.may_leak else {})
        return lambda session: replace(session, scored=scored)

    def cancelled(self, session: Session) -> Session:
        """Back to the results on the screen."""
        if not session.scored:
            return replace(session, fits=None)
        shown = session.scored.scoring
        restored = replace(session, fits=shown.fits).choose_positive(shown.positive)
        return restored.set("metric", shown.metric)


@dataclass(frozen=True)
class LeakErrand(Errand):
    """Scores each model both by the method that the table calls for and by random folds."""

    name = "leak"

    scored: Scored
    undeclined: TableChoices | None  # the table with what was found, if the visitor said no

    def run(self, compute: Compute) -> Change:
        scoring, metric = self.scored.scoring, self.scored.board.metric
        plan = scoring.fits.plan
        data, job = plan.table, plan.job
        if self.undeclined:
            seconds = budget.reading(len(self.upload.content))
            data = compute([upload_job(read, self.undeclined, seconds=seconds)])[0].data
        if not data:
            return self.cancelled
        data = replace(data, positive_label=scoring.positive)
        rows, seconds = budget.leak_check(self.scored.board.n, plan.seconds)
        job = replace(job, rows=rows if rows < len(data) else None)
        each = seconds / len(job.learners)
        checks = compute(
            [
                upload_job(fitting.leak_of, data, one, metric, job, seconds=each)
                for one in job.learners
            ]
        )
        leaks = {one: check for one, check in zip(job.learners, checks, strict=True) if check}
        return lambda session: replace(session, scored=replace(self.scored, leaks=leaks))

    def cancelled(self, session: Session) -> Session:
        return replace(session, scored=replace(self.scored, leaks={}))


def errands_of(session: Session) -> list[Errand]:
    errands: list[Errand] = []
    if session.wanted:
        errands.append(ReadErrand(session.wanted.file.upload, session.wanted))
    choices, table, scored = session.choices, session.table, session.scored
    if not (choices and table and table.data):
        return errands
    upload, scoring = choices.file.upload, session.scoring
    if session.ordered:
        errands.append(FitErrand(upload, table.data, *session.ordered))
    if scoring and not (scored and scored.scoring == scoring):
        errands.append(ScoreErrand(upload, scoring, table.has_structure or table.has_declined))
    elif scored and scored.leaks is None:
        found = replace(choices, group=choices.group or None, time=choices.time or None)
        errands.append(LeakErrand(upload, scored, found if table.has_declined else None))
    return errands
