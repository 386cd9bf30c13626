"""Sentences that the page and the report share: Markdown, with users' text in code spans."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.experiments.own_data import BASELINE, Difference, Job
from evalcore.reading import Finding
from pages.kit.text import Text, code_span
from pages.your_data.reading import Understood
from pages.your_data.running import Outcome

LONGEST_TEXT = 60
MOST_NAMED = 8
SMALLEST_P = 0.001
ROLES_IN_USE = ("feature", "target", "group", "time")


def shortened(text: object) -> str:
    written = str(text)
    return written if len(written) <= LONGEST_TEXT else written[: LONGEST_TEXT - 1] + "…"


def quoted(text: object) -> str:
    return code_span(shortened(text))


def cell(value: Any, t: Text) -> str:
    """A value of the visitor's table. Small numbers go ungrouped, since they may be years."""
    if pd.isna(value):
        return t("your_data.source.missing")
    if isinstance(value, Real):
        return t.format_field(value, ",.15g" if abs(float(value)) >= 10_000 else "z.15g")
    return shortened(str(value).removesuffix(" 00:00:00"))


def shape(name: str, table: Understood, t: Text) -> str:
    size = {"rows": table.rows, "columns": len(table.columns)}
    return t("your_data.source.shape", name=quoted(name), **size)


def aim(table: Understood, data: ec.Dataset, t: Text) -> str:
    key = "your_data.meaning.classes" if data.is_classification else "your_data.meaning.numbers"
    sizes = {"n": len(data), "features": data.X.shape[1], "classes": len(data.classes)}
    return t(key, target=quoted(table.target), **sizes)


def left_out(table: Understood, t: Text) -> str:
    unused = [column for column in table.columns if column.role not in ROLES_IN_USE]
    named = [f"{quoted(c.name)} ({t(f'your_data.role.{c.role}')})" for c in unused[:MOST_NAMED]]
    if len(unused) > MOST_NAMED:
        named.append(t("your_data.meaning.and_more", count=len(unused) - MOST_NAMED))
    return t("your_data.meaning.left_out", columns=", ".join(named)) if named else ""


def finding(found: Finding, t: Text) -> str:
    values = {k: v if isinstance(v, Real) else quoted(v) for k, v in found.values.items()}
    return t(f"your_data.finding.{found.code}", **values)


def method(job: Job, t: Text) -> str:
    name = "repeated_kfold" if job.method == "kfold" and job.repeats > 1 else job.method
    said = t(f"your_data.job.{name}", k=job.k, repeats=job.repeats, share=job.test_size)
    return t("your_data.job.sample", method=said, rows=job.rows) if job.rows else said


def recommendation(job: Job, t: Text) -> str:
    reason = t(f"your_data.reason.{job.reason}")
    return t("your_data.job.recommended", method=method(job, t), reason=reason)


def leaks(job: Job, table: Understood) -> bool:
    return bool(
        table.has_structure and table.recommended and job.method != table.recommended.method
    )


def model(learner: ec.Learner, t: Text) -> str:
    return t(f"controls.model.{learner.name}")


def score(value: float, metric: str, t: Text) -> str:
    if np.isnan(value):
        return t("method.undefined")
    return t.percent(value) if ec.METRICS[metric].is_share else t.number(value)


def gap(difference: Difference, metric: str, t: Text) -> str:
    if ec.METRICS[metric].is_share:
        return t("your_data.result.points", points=100 * difference.mean)
    return "+" * (difference.mean > 0) + t.number(difference.mean)


def p_value(difference: Difference, t: Text) -> str:
    key = "tiny_p" if difference.p < SMALLEST_P else "p"
    return t(f"your_data.result.{key}", p=max(difference.p, SMALLEST_P))


def verdict(outcome: Outcome, t: Text) -> str:
    """Who wins, and whether its leads are more than noise."""
    (best, first), (runner_up, second), *_ = outcome.standings.items()
    metric = outcome.metric
    values = {"metric": t(f"metric_names.{metric}"), "score": score(first.estimate, metric, t)}
    if best == BASELINE:
        return t("your_data.result.baseline_best", **values)
    baseline = score(outcome.standings[BASELINE].estimate, metric, t)
    said = [t("your_data.result.best", model=model(best, t), baseline=baseline, **values)]
    gaps = {"baseline": first.against_baseline}
    if runner_up != BASELINE:
        gaps["next"] = second.against_best
    for other, lead in gaps.items():
        if lead:
            key = f"your_data.result.{'beats' if lead.beyond_noise else 'near'}_{other}"
            said.append(t(key, p=p_value(lead, t), model=model(runner_up, t)))
    if len(first.scores) < 2:
        said.append(t("your_data.result.untested"))
    return " ".join(said)


def setup(outcome: Outcome, t: Text) -> str:
    job = outcome.job
    return t("your_data.result.setup", method=method(job, t), n=outcome.n, seed=str(job.seed))


def cautions(outcome: Outcome, table: Understood, t: Text) -> list[str]:
    name, said = t(f"metric_names.{outcome.metric}"), []
    if outcome.problem:
        said.append(f"{t.error(outcome.problem)} {t('method.instead', metric=name)}")
    if leaks(outcome.job, table):
        said.append(t("your_data.job.leaky"))
    if outcome.lacking:
        said.append(t("your_data.result.lacking", count=outcome.lacking))
    defined = (s for s in outcome.standings.values() if not np.isnan(s.estimate))
    if undefined := max(int(np.isnan(standing.scores).sum()) for standing in defined):
        said.append(t("your_data.result.undefined", metric=name, count=undefined))
    return said


def small_print(outcome: Outcome, t: Text) -> str:
    keys = [f"baseline_{outcome.task}"]
    if len(outcome.standings[BASELINE].scores) > 1:
        keys += ["pooled"] * (ec.METRICS[outcome.metric].default_rule == "pooled") + ["corrected"]
    return " ".join([setup(outcome, t), *(t(f"your_data.result.{key}") for key in keys)])
