"""The slow work that a session still needs. A host runs each errand until it is needed no more."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.reading import sheet_names
from pages.kit import budget
from pages.kit.page import PartJob
from pages.your_data import fitting
from pages.your_data.fitting import FitPlan, Fits, Scoring
from pages.your_data.reading import TableChoices, Upload, read
from pages.your_data.session import Refusal, Scored, Session

Compute = Callable[[Sequence[PartJob]], list[Any]]  # gives the jobs' results, or raises
Change = Callable[[Session], Session]


def upload_job(function: Callable[..., Any], *arguments: Any, seconds: float = 0) -> PartJob:
    """A job on a visitor's table, which never runs in the server's own process."""
    return PartJob(function, *arguments, seconds=budget.in_worker(seconds))


def _read_job(choices: TableChoices) -> PartJob:
    return upload_job(read, choices, seconds=budget.reading(len(choices.file.upload.content)))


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
        try:
            (table,) = compute([_read_job(self.choices)])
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

    plan: FitPlan

    def run(self, compute: Compute) -> Change:
        plan = self.plan
        try:
            splits, seconds = compute([upload_job(fitting.splits_and_seconds, plan)])[0]
        except ec.EvaluationError as refused:
            error = refused.with_traceback(None)
            (offer,) = compute([upload_job(own_data.cheaper, plan.table, plan.job)])
            cheaper = None if offer == plan.job else offer
            return lambda session: replace(self.failed(error, session), cheaper=cheaper)
        each = seconds / len(splits)
        jobs = [
            upload_job(fitting.answer_part, plan, splits, part, seconds=each * len(part))
            for part in budget.batches(len(splits), each)
        ]
        fits = Fits(plan, splits, seconds, compute(jobs))
        return lambda session: replace(session, ordered=None, fits=fits)

    def cancelled(self, session: Session) -> Session:
        return replace(session, ordered=None)


@dataclass(frozen=True)
class ScoreErrand(Errand):
    name = "score"

    scoring: Scoring

    def run(self, compute: Compute) -> Change:
        (board,) = compute([upload_job(fitting.scoreboard_of, self.scoring)])
        return lambda session: replace(session, scored=Scored(self.scoring, board))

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
        scoring, board = self.scored.scoring, self.scored.board
        data, learners = scoring.fits.plan.table, board.job.learners
        if self.undeclined:
            data = compute([_read_job(self.undeclined)])[0].data
        if not data:
            return self.cancelled
        data = replace(data, positive_label=scoring.positive)
        rows, seconds = budget.leak_check(board.n, scoring.fits.seconds)
        job = replace(board.job, rows=rows if rows < len(data) else None)
        check = partial(upload_job, fitting.leak_of, seconds=seconds / len(learners))
        checks = compute([check(data, one, board.metric, job) for one in learners])
        leaks = {one: found for one, found in zip(learners, checks, strict=True) if found}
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
        errands.append(FitErrand(upload, session.ordered))
    if scoring and not (scored and scored.scoring == scoring):
        errands.append(ScoreErrand(upload, scoring))
    elif scored and scored.leaks is None and (table.has_structure or table.has_declined):
        found = replace(choices, group=choices.group or None, time=choices.time or None)
        errands.append(LeakErrand(upload, scored, found if table.has_declined else None))
    return errands
