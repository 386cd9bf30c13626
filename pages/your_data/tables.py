"""The tables of a comparison as HTML, for the page and the report. All their text is escaped."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

import evalcore as ec
from evalcore.experiments.own_data import Difference
from pages.kit.text import Text
from pages.your_data import words
from pages.your_data.running import Outcome

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).with_name("files")), autoescape=True)
NOTHING = "–"


def table(
    head: Sequence[str], rows: Sequence[Sequence[str]], caption: str = "", **more: Any
) -> Markup:
    template = TEMPLATES.get_template("table.html")
    return Markup(template.render(head=head, rows=rows, caption=caption, **more))


def standings(outcome: Outcome, t: Text) -> Markup:
    metric, lines = outcome.metric, outcome.standings.values()

    def score(value: float) -> str:
        return words.score(value, metric, t)

    def interval(ends: ec.Interval | None) -> str:
        if ends is None:
            return NOTHING
        return t("your_data.result.range", low=score(ends.low), high=score(ends.high))

    pooled = ec.METRICS[metric].default_rule == "pooled"
    optional = {
        "mean": [score(s.mean) if pooled and len(s.scores) > 1 else NOTHING for s in lines],
        "interval": [interval(s.interval) for s in lines],
        "against_baseline": [_gap(s.against_baseline, metric, t) for s in lines],
        "against_best": [_gap(s.against_best, metric, t) for s in lines],
    }
    columns = {
        t("your_data.result.model"): [words.model(learner, t) for learner in outcome.standings],
        t(f"controls.metric.{metric}"): [score(s.estimate) for s in lines],
    } | {t(f"your_data.result.{k}"): v for k, v in optional.items() if set(v) != {NOTHING}}
    return table(list(columns), list(zip(*columns.values(), strict=True)), kind="ranked")


def per_split(outcome: Outcome, t: Text) -> Markup:
    head = [t("your_data.result.split"), *(words.model(each, t) for each in outcome.standings)]
    scores = np.column_stack([standing.scores for standing in outcome.standings.values()])
    rows = [
        [str(split), *(words.score(value, outcome.metric, t) for value in row)]
        for split, row in enumerate(scores, 1)
    ]
    return table(head, rows)


def confusion(outcome: Outcome, learner: ec.Learner, t: Text) -> Markup:
    """Each cell is shaded by its share of the actual class."""
    matrix = outcome.mistakes[learner]
    labels, counts = [words.cell(label, t) for label in matrix.index], matrix.to_numpy()
    rows = [
        [label, *(t.format_field(count, "") for count in row)]
        for label, row in zip(labels, counts.tolist(), strict=True)
    ]
    shades = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).round(2)
    head, caption = [t("your_data.result.corner"), *labels], t("your_data.result.confusion")
    return table(head, rows, caption, kind="confusion", shades=shades.tolist())


def hardest(outcome: Outcome, t: Text) -> Markup:
    if outcome.hardest.empty:
        return Markup("<p>{}</p>").format(t("your_data.result.no_mistakes"))
    classify, features, rows = outcome.task == "classification", outcome.hardest_features, []
    for example, values in zip(
        outcome.hardest.itertuples(), features.to_numpy(object), strict=True
    ):
        predicted, loss = words.cell(example.predicted, t), t.number(example.loss)
        if classify:
            wrong = round(example.loss * example.tests)
            loss = t("your_data.result.times", wrong=wrong, tests=example.tests)
        else:
            predicted = t.number(example.predicted)
        actual, *cells = (words.cell(value, t) for value in (example.actual, *values))
        rows.append([str(example.row), actual, predicted, loss, *cells])
    names = ("source.row", "result.actual", "result.predicted")
    head = [t(f"your_data.{name}") for name in names]
    head += [t("your_data.result.wrong" if classify else "your_data.result.error")]
    caption = t(f"your_data.result.hardest_{outcome.task}")
    return table([*head, *map(words.shortened, features)], rows, caption)


def _gap(difference: Difference | None, metric: str, t: Text) -> str:
    if difference is None:
        return NOTHING
    gap = words.gap(difference, metric, t)
    key = "real" if difference.beyond_noise else "noise"
    return t(f"your_data.result.{key}", gap=gap, p=words.p_value(difference, t))
