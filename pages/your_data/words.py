"""Sentences that the page and the report share: Markdown, with users' text in code spans."""

from collections.abc import Iterable
from numbers import Real

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.experiments.own_data import BASELINE, Difference, Job
from evalcore.reading import Finding
from pages.kit.scores import ScoreFormat
from pages.kit.text import Text, code_span
from pages.your_data.fitting import Scoreboard
from pages.your_data.reading import TableChoices, TableSummary

LONGEST_TEXT = 60
MOST_NAMED = 8
SMALLEST_P = 0.001
ROLES_IN_USE = ("feature", "target", "group", "time")
GRAVE = ("giveaway", "repeated_rows", "small_class", "constant_last")
ASKED = ("found_group", "found_time")  # findings that are put as questions


def shortened(text: object) -> str:
    written = str(text)
    return written if len(written) <= LONGEST_TEXT else written[: LONGEST_TEXT - 1] + "…"


def quoted(text: object) -> str:
    return code_span(shortened(text))


def cell(value: object, t: Text) -> str:
    """A value of the visitor's table. Small numbers go ungrouped, since they may be years."""
    if pd.isna(value):
        return t("your_data.source.missing")
    if isinstance(value, Real):
        return t.format_field(value, ",.15g" if abs(float(value)) >= 10_000 else "z.15g")
    return shortened(str(value).removesuffix(" 00:00:00"))


def shape(name: str, table: TableSummary, t: Text) -> str:
    where = quoted(name)
    if sheet := table.layout.sheet:
        where = t("your_data.source.sheet", name=where, sheet=quoted(sheet))
    return t("your_data.source.shape", name=where, rows=table.rows, columns=len(table.columns))


def aim(table: TableSummary, data: ec.Dataset, t: Text) -> str:
    key = "your_data.meaning.classes" if data.is_classification else "your_data.meaning.numbers"
    sizes = {"n": len(data), "features": data.X.shape[1], "classes": len(data.classes)}
    return t(key, target=quoted(table.target), **sizes)


def left_out(table: TableSummary, t: Text) -> str:
    unused = [column for column in table.columns if column.role not in ROLES_IN_USE]
    named = [f"{quoted(c.name)} ({t(f'your_data.role.{c.role}')})" for c in unused[:MOST_NAMED]]
    if len(unused) > MOST_NAMED:
        named.append(t("your_data.meaning.and_more", count=len(unused) - MOST_NAMED))
    return t("your_data.meaning.left_out", columns=", ".join(named)) if named else ""


def question(role: str, choices: TableChoices, table: TableSummary, t: Text) -> str:
    """About the "group" or the "time" that was found, unless the visitor has named another."""
    column = getattr(table, f"likely_{role}")
    if not column or getattr(choices, role):
        return ""
    count = next(facts.distinct for facts in table.columns if facts.name == column)
    return t(f"your_data.ask.{role}", column=quoted(column), count=count)


def finding(found: Finding, t: Text) -> str:
    values = {k: v if isinstance(v, Real) else quoted(v) for k, v in found.values.items()}
    return t(f"your_data.finding.{found.code}", **values)


def findings(table: TableSummary, t: Text) -> list[str]:
    """The gravest first."""
    ordered = sorted(table.findings, key=lambda found: found.code not in GRAVE)
    return [finding(found, t) for found in ordered if found.code not in ASKED]


def listed(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def method(job: Job, t: Text) -> str:
    name = "repeated_kfold" if job.method == "kfold" and job.repeats > 1 else job.method
    said = t(f"your_data.job.{name}", k=job.k, repeats=job.repeats, share=job.test_size)
    return t("your_data.job.sample", method=said, rows=job.rows) if job.rows else said


def recommendation(job: Job, t: Text) -> str:
    reason = t(f"your_data.reason.{job.reason}")
    return t("your_data.job.recommended", method=method(job, t), reason=reason)


def model(learner: ec.Learner, t: Text) -> str:
    return t(f"controls.model.{learner.name}")


def p_value(difference: Difference, t: Text) -> str:
    key = "tiny_p" if difference.p < SMALLEST_P else "p"
    return t(f"your_data.result.{key}", p=max(difference.p, SMALLEST_P))


def verdict(board: Scoreboard, t: Text) -> str:
    """Who wins, and whether its leads are more than noise."""
    (_, first), (runner_up, second), *_ = board.standings.items()
    score = ScoreFormat(t, board.metric)
    values = {"metric": score.name, "score": score(first.estimate)}
    untested = [finding(found, t) for found in board.findings if found.code == "untested_rows"]
    if BASELINE in board.leaders:
        return " ".join([t("your_data.result.baseline_best", **values), *untested])
    baseline = score(board.standings[BASELINE].estimate)
    is_tie, names = len(board.leaders) > 1, t.and_list([model(one, t) for one in board.leaders])
    key = "your_data.result.tied" if is_tie else "your_data.result.best"
    said = [t(key, model=names, baseline=baseline, **values)]
    gaps = {"baseline": first.against_baseline}
    if runner_up != BASELINE and not is_tie:
        gaps["next"] = second.against_best
    for other, lead in gaps.items():
        if lead:
            key = f"your_data.result.{'beats' if lead.beyond_noise else 'near'}_{other}"
            said.append(t(key, p=p_value(lead, t), model=model(runner_up, t)))
    if board.splits < 2:
        said.append(t("your_data.result.untested"))
    return " ".join([*said, *untested])


def setup(board: Scoreboard, t: Text) -> str:
    job = board.job
    values = {"n": board.n, "tested": board.tested, "seed": str(job.seed)}
    return t("your_data.result.setup", method=method(job, t), **values)


def cautions(board: Scoreboard, table: TableSummary, t: Text) -> list[str]:
    name, said = ScoreFormat(t, board.metric).name, []
    if board.problem:
        said.append(f"{t.error(board.problem)} {t('method.instead', metric=name)}")
    if table.leaks_under(board.job):
        said.append(t("your_data.job.leaky"))
    said += [finding(found, t) for found in board.findings if found.code != "untested_rows"]
    if board.lacking:
        said.append(t("your_data.result.lacking", count=board.lacking))
    defined = (s for s in board.standings.values() if not np.isnan(s.estimate))
    if undefined := max(int(np.isnan(standing.scores).sum()) for standing in defined):
        said.append(t("your_data.result.undefined", metric=name, count=undefined))
    return said


def small_print(board: Scoreboard, t: Text) -> str:
    keys = [f"baseline_{board.task}"]
    if board.splits > 1:
        is_pooled = ec.METRICS[board.metric].default_rule == "pooled"
        keys += ["pooled", "corrected"] if is_pooled else ["corrected"]
    return " ".join([setup(board, t), *(t(f"your_data.result.{key}") for key in keys)])
