"""All that one visitor has on the page, as one value. Each thing they can do gives the next."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import evalcore as ec
from evalcore.experiments.own_data import Job, LeakCheck
from pages.kit.settings import Settings
from pages.your_data import method
from pages.your_data.fitting import FitPlan, Fits, Scoreboard, Scoring
from pages.your_data.reading import FileChoices, TableChoices, TableSummary, Upload

METHOD_SETTINGS = ("method", "k", "repeats", "test", "n")


@dataclass(frozen=True)
class Refusal:
    """Why a file was not read. It is kept, so that other choices can be tried on it."""

    choices: TableChoices
    error: ec.EvaluationError
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Scored:
    scoring: Scoring
    board: Scoreboard
    leaks: Mapping[ec.Learner, LeakCheck] | None = None  # None until they have been looked for


@dataclass(frozen=True, eq=False)
class Session:
    wanted: TableChoices | None = None  # waiting to be read
    refusal: Refusal | None = None
    choices: TableChoices | None = None  # how `table` was read
    table: TableSummary | None = None
    data: ec.Dataset | None = None  # the table's, with the chosen positive class
    positive: object = None
    changed: Mapping[str, str] = field(default_factory=dict)  # settings, written as in a link
    ordered: FitPlan | None = None  # waiting to be fitted
    trouble: ec.EvaluationError | None = None  # why there are no newer results
    cheaper: Job | None = None  # than the job that was refused
    fits: Fits | None = None
    scored: Scored | None = None
    looked_at: ec.Learner | None = None
    excel_decimal: str | None = None

    # The table

    @property
    def token(self) -> str:
        """Names the upload that `table` was read from."""
        return self.choices.file.upload.token if self.choices else ""

    def open(self, name: str, content: bytes | str) -> Session:
        return replace(self, wanted=TableChoices(FileChoices(Upload(name, content))), refusal=None)

    def choose_file(self, file: FileChoices) -> Session:
        """The columns may now be others, so the choices about them start afresh."""
        return replace(self, wanted=TableChoices(file))

    def choose(self, **changes: Any) -> Session:
        """Read the same table with other `TableChoices`, unless another table is on its way."""
        latest = self.wanted or self.choices
        if not (latest and self.choices and self.table) or latest.file != self.choices.file:
            return self
        wanted = replace(replace(latest, target=latest.target or self.table.target), **changes)
        return replace(self, wanted=None if wanted == self.choices else wanted, refusal=None)

    def choose_target(self, name: str) -> Session:
        latest = self.wanted or self.choices
        freed = {role: None for role in ("group", "time") if getattr(latest, role, None) == name}
        chosen = replace(self, positive=None)
        return chosen.choose(target=name, task=None, fill_target=None, **freed)

    def choose_role(self, role: str, column: str | bool | None) -> Session:
        """Set the "group" or the "time". An earlier tick does not keep its column a feature."""
        latest = self.wanted or self.choices
        name = getattr(self.table, f"likely_{role}", None) if column is None else column
        use = tuple(item for item in (latest.use if latest else ()) if item[0] != name)
        return self.choose(use=use, **{role: column})

    def choose_positive(self, label: object) -> Session:
        """Other choices may have removed the class, and then the default applies again."""
        data = self.table.data if self.table else None
        if data and label in data.classes.tolist():
            return replace(self, positive=label, data=replace(data, positive_label=label))
        return replace(self, positive=None, data=data)

    def accept(self, choices: TableChoices, table: TableSummary) -> Session:
        """Results go with the table that they were of."""
        is_same = self.choices is not None and self.choices.file == choices.file
        keeps_method = is_same and self.table and self.table.recommended == table.recommended
        changed = self.changed if keeps_method else self.restore_method().changed
        fresh = Session(
            choices=choices,
            table=table,
            changed={name: text for name, text in changed.items() if name != "n"},
            excel_decimal=self.excel_decimal,
        )
        return fresh.choose_positive(self.positive if is_same else None)

    # The comparison

    @property
    def settings(self) -> Settings:
        assert self.data and self.table and self.table.recommended
        return method.settings_for(self.data, self.table.recommended, self.changed)

    @property
    def job(self) -> Job:
        assert self.data
        return method.job_of(self.settings, self.data)

    @property
    def scoring(self) -> Scoring | None:
        """What the results should be. AUC alone needs fits that were made for it."""
        if not (self.fits and self.data):
            return None
        metric = self.settings.metric
        if metric == "auc" and not self.fits.plan.auc:
            metric = self.scored.scoring.metric if self.scored else "accuracy"
        return Scoring(self.fits, metric, self.data.positive_label)

    @property
    def is_stale(self) -> bool:
        """Whether the settings ask for other fits than there are."""
        if not self.fits or self.ordered:
            return False
        plan = self.fits.plan
        return plan.job != self.job or (self.settings.metric == "auc" and not plan.auc)

    def set(self, name: str, written: str) -> Session:
        changed = {n: v for n, v in self.changed.items() if (name, n) != ("method", "repeats")}
        return replace(self, changed=changed | {name: written}, trouble=None, cheaper=None)

    def restore_method(self) -> Session:
        changed = {n: v for n, v in self.changed.items() if n not in METHOD_SETTINGS}
        return replace(self, changed=changed, trouble=None, cheaper=None)

    def compare(self) -> Session:
        if not self.data:
            return self
        ordered = FitPlan(self.data, self.job, auc=self.settings.metric == "auc")
        return replace(self, ordered=ordered, trouble=None, cheaper=None)

    def compare_cheaper(self) -> Session:
        if not (self.data and (job := self.cheaper)):
            return self
        rows = job.rows or len(self.data)
        values = {"method": job.method, "k": job.k, "repeats": job.repeats, "n": rows}
        written = {name: str(value) for name, value in values.items()}
        return replace(self, changed={**self.changed, **written}).compare()
