"""The report: one HTML file with no script, and nothing to fetch."""

from collections.abc import Sequence

import evalcore as ec
from evalcore.experiments.own_data import BASELINE
from pages.kit.blocks import Block, Columns, Document, Heading, Picture, Prose, TextTable
from pages.kit.export.code import constructor
from pages.kit.pictures.figures import Chart
from pages.kit.text import Text, code_span
from pages.your_data import results, words
from pages.your_data.reading import TableChoices, TableSummary
from pages.your_data.session import Session


def report(session: Session, t: Text) -> Document:
    choices, table, data, scored = session.choices, session.table, session.data, session.scored
    assert choices and table and table.recommended and data and scored
    board = scored.board
    mistakes = [
        [Heading(words.model(learner, t), 3), results.mistakes(board, learner, _pictures, t)]
        for learner in board.standings
        if learner != BASELINE
    ]
    models = [f"{words.model(each, t)}: {_definition(each, data)}" for each in board.standings]
    sections: dict[str, Sequence[Block]] = {
        "report.data": _about(choices, table, data, t),
        "report.method": [
            Prose(f"{words.setup(board, t)} {t('your_data.report.prepared')}"),
            Prose(words.recommendation(table.recommended, t)),
        ],
        "report.results": results.scores(board, _pictures, t),
        "result.mistakes": [Columns(mistakes), results.hardest(board, t)],
        "result.per_split": [results.per_split(board, t)] if board.splits > 1 else [],
        "report.models": [Prose(words.listed(models))],
        "report.columns": [_columns(table, t)],
    }
    blocks = results.headline(scored, table, t)
    for key, section in sections.items():
        if section:
            blocks += [Heading(t(f"your_data.{key}")), *section]
    return Document(t("your_data.report.title"), t.lang, blocks)


def _pictures(charts: Sequence[Chart]) -> Block:
    return Columns([[Picture(chart)] for chart in charts])


def _about(choices: TableChoices, table: TableSummary, data: ec.Dataset, t: Text) -> list[Block]:
    about = [
        words.shape(choices.file.upload.name, table, t),
        words.aim(table, data, t),
        words.left_out(table, t),
    ]
    if len(data.classes) == 2:
        label = words.quoted(data.classes[data.positive])
        about.append(t("your_data.report.positive", label=label))
    if choices.fill_target:
        about.append(t("your_data.report.filled", label=words.quoted(choices.fill_target)))
    for role in ("group", "time"):
        column = getattr(table, role)
        if question := words.question(role, choices, table, t):
            about.append(f"{question} **{t('your_data.yes' if column else 'your_data.no')}.**")
        elif column:
            about.append(f"{t(f'your_data.meaning.{role}')}: {words.quoted(column)}.")
    findings = words.listed(words.findings(table, t))
    return [Prose(" ".join(about)), Prose(findings or t("your_data.meaning.nothing_found"))]


def _definition(learner: ec.Learner, data: ec.Dataset) -> str:
    """Its steps, after the one that fills in and encodes the columns."""
    steps = (step for name, step in learner.estimator(data).steps if name != "columntransformer")
    return code_span(" → ".join(map(constructor, steps)))


def _columns(table: TableSummary, t: Text) -> TextTable:
    head = [t(f"your_data.columns.{n}") for n in ("name", "kind", "role", "missing", "distinct")]
    rows = [
        [c.name, t(f"your_data.kind.{c.kind}"), t(f"your_data.role.{c.role}")]
        + [t.format_field(count, "") for count in (c.missing, c.distinct)]
        for c in table.columns
    ]
    return TextTable(head, rows)
