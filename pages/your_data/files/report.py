"""The report: one HTML file with no script, and nothing to fetch."""

import re

from markupsafe import Markup, escape

import evalcore as ec
from evalcore.experiments.own_data import BASELINE
from pages.kit.export.code import constructor
from pages.kit.text import Text
from pages.your_data import charts, tables, words
from pages.your_data.files.svg import figure
from pages.your_data.reading import Request, Understood
from pages.your_data.running import Outcome


def report(request: Request, table: Understood, outcome: Outcome, t: Text) -> str:
    data, advice = table.data, table.recommended
    assert data and advice
    about = [words.shape(request.layout.source.name, table, t), words.aim(table, data, t)]
    about.append(words.left_out(table, t))
    if len(data.classes) == 2:
        label = words.quoted(data.classes[data.positive])
        about.append(t("your_data.report.positive", label=label))
    if request.fill_target:
        about.append(t("your_data.report.filled", label=words.quoted(request.fill_target)))
    classify = data.is_classification
    return tables.TEMPLATES.get_template("report.html").render(
        t=t,
        prose=_prose,
        verdict=words.verdict(outcome, t),
        cautions=words.cautions(outcome, table, t),
        about=" ".join(about),
        findings=[words.finding(found, t) for found in table.findings],
        recommendation=words.recommendation(advice, t),
        setup=words.setup(outcome, t),
        small_print=words.small_print(outcome, t),
        charts=[figure(chart, t) for chart in charts.score_charts(outcome, t)],
        standings=tables.standings(outcome, t),
        per_split=len(outcome.standings[BASELINE].scores) > 1 and tables.per_split(outcome, t),
        mistakes={
            words.model(learner, t): tables.confusion(outcome, learner, t)
            if classify
            else figure(charts.residual_chart(outcome, learner, t), t)
            for learner in outcome.standings
            if learner != BASELINE
        },
        hardest=tables.hardest(outcome, t),
        models={
            words.model(learner, t): _definition(learner, data) for learner in outcome.standings
        },
        columns=_columns(table, t),
    )


def _definition(learner: ec.Learner, data: ec.Dataset) -> str:
    """Its steps, after the one that fills in and encodes the columns."""
    steps = (step for name, step in learner.estimator(data).steps if name != "columntransformer")
    return " → ".join(map(constructor, steps))


def _columns(table: Understood, t: Text) -> Markup:
    head = [t(f"your_data.columns.{n}") for n in ("name", "kind", "role", "missing", "distinct")]
    rows = [
        [c.name, t(f"your_data.kind.{c.kind}"), t(f"your_data.role.{c.role}")]
        + [t.format_field(count, "") for count in (c.missing, c.distinct)]
        for c in table.columns
    ]
    return tables.table(head, rows)


def _prose(markdown: str) -> Markup:
    """Our sentences use only bold and code spans, and nothing inside a code span is markup."""

    def tagged(found: re.Match[str]) -> str:
        return f"<code>{found[1]}</code>" if found[1] else f"<b>{found[2]}</b>"

    return Markup(re.sub(r"`([^`]+)`|\*\*([^`*]+)\*\*", tagged, escape(markdown)))
