"""Efficiency: time to train, time to predict, and memory."""

from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from evalcore.experiments.criteria.resources import QUERIES, Resources, resources
from evalcore.scoring.leaders import as_printed
from pages.criteria import common
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Prose
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Axis, Chart
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import Text, as_latex

HEIGHT = 13.5
PREDICTIONS = np.array([10**3, 10**4, 10**5, 10**6])
CONTROLS = (common.MODELS, common.DATA, replace(common.N, place="own"), *common.MORE)
TRIES = (
    Try("memory", {"data": "breast_cancer", "models": "knn,logistic,tree"}, answer=0),
    Try("forest", {"models": "tree,forest"}, answer=2),
)


def measure(s: Settings) -> Resources:
    return resources(choices.learner(s), *common.sides(s, common.folds(s)))


def jobs(s: Settings) -> list[PartJob]:
    each = (common.alone(s, name) for name in s.models)
    return [PartJob(measure, own, seconds=timing_seconds(own)) for own in each]


def timing_seconds(s: Settings) -> float:
    return budget.timing(choices.dataset(s), choices.learner(s))


def milliseconds(t: Text, seconds: float) -> str:
    return f"{t.number(1000 * seconds)} ms"


def kilobytes(t: Text, size: float) -> str:
    return f"{t.number(size / 1000)} kB"


def time_axis(title: str, seconds: ArrayLike) -> Axis:
    """Milliseconds on a logarithmic scale, wide enough for all these times."""
    low, high = 1000 * np.min(seconds), 1000 * np.max(seconds)
    ticks = [step * 10.0**power for power in range(-3, 7) for step in (1, 3)]
    ticks = ticks[::2] if high > 100 * low else ticks
    return figures.axis(title, (low / 2, high * 2), log=True, tickvals=ticks)


def build(s: Settings, measured: Sequence[Resources]) -> list[Block]:
    t, costs = s.t, dict(zip(s.models, measured, strict=True))

    def bars(key: str, values: Array, texts: list[str]) -> Chart:
        by_name, title = dict(zip(costs, values, strict=True)), s.say(key, queries=QUERIES)
        x = figures.axis(s.say(f"{key}_axis"), (0, 1.45 * max(values)))
        return plots.learner_bars(t, title, by_name, texts, x, HEIGHT)

    train, predict, sizes = np.transpose([astuple(cost) for cost in measured])
    totals = {name: cost.total_seconds(PREDICTIONS) for name, cost in costs.items()}
    x = plots.log_axis(s.say("total_axis"), PREDICTIONS)
    y = time_axis(s.say("train_axis"), list(totals.values()))
    curves = {name: 1000 * total for name, total in totals.items()}
    charts = [
        bars("train", 1000 * train, [milliseconds(t, value) for value in train]),
        bars("predict", 1000 * predict, [milliseconds(t, value) for value in predict]),
        bars("memory", sizes / 1000, [kilobytes(t, size) for size in sizes]),
        plots.learner_curves(t, s.say("total"), PREDICTIONS, curves, x, y, HEIGHT),
    ]
    once, each = (as_printed(1000 * seconds, is_share=False) for seconds in (train[0], predict[0]))
    terms = [as_latex(t.number(term)) for term in (once, each, once + 100 * each)]
    formula = (
        rf"T = T_{{train}} + m\,T_{{predict}} = {terms[0]} + 100 \times {terms[1]} = {terms[2]}"
    )
    reading = s.say("reading", name=plots.name_of(t, s.models[0]), queries=QUERIES)
    facts = {name: kilobytes(t, cost.saved_bytes) for name, cost in costs.items()}
    return [
        Prose(s.say("lead", n=common.folds(s).train_sizes[0], data=common.data_name(s))),
        Charts(charts),
        common.share(s),
        *sections.formula(s, [formula + r"\ \mathrm{ms}"], reading),
        *sections.try_this(s, TRIES, facts),
        *sections.remember(s),
    ]


PART = Part("efficiency", CONTROLS, build, jobs, tries=TRIES)
