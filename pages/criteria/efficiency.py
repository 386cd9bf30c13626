"""Efficiency: time to train, time to predict, and memory."""

from dataclasses import astuple

import numpy as np

from evalcore.experiments.criteria.resources import QUERIES, Resources, resources
from pages.criteria import setting
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Part, Telling, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json
from pages.kit.text import Text, as_latex

HEIGHT = 13.5
PREDICTIONS = np.array([10**3, 10**4, 10**5, 10**6])


def measure(s: Settings, name: str) -> Resources:
    return resources(setting.learner(s, name), *setting.sides(s, setting.folds(s)))


def jobs(s: Settings) -> list[Job]:
    return [setting.job(s, measure, name) for name in s.models]


def milliseconds(t: Text, seconds: float) -> str:
    return f"{t.number(1000 * seconds)} ms"


def kilobytes(t: Text, size: float) -> str:
    return f"{t.number(size / 1000)} kB"


def time_axis(title: str, *seconds: object) -> Json:
    """Milliseconds on a logarithmic scale, wide enough for all these times."""
    known = 1000 * np.concatenate([np.ravel(np.asarray(some, float)) for some in seconds])
    ticks = [step * 10.0**power for power in range(-3, 7) for step in (1, 3)]
    ticks = ticks[::2] if known.max() > 100 * known.min() else ticks
    return figures.axis(title, (known.min() / 2, known.max() * 2), log=True, tickvals=ticks)


def tell(s: Settings, measured: list[Resources]) -> Telling:
    t, costs = s.t, dict(zip(s.models, measured, strict=True))

    def bars(key: str, values: list[float], texts: list[str]) -> Json:
        by_name, title = dict(zip(costs, values, strict=True)), say(s, key, queries=QUERIES)
        x = figures.axis(say(s, f"{key}_axis"), (0, 1.45 * max(values)))
        return plots.learner_bars(t, title, by_name, texts, x, height=HEIGHT)

    train, predict, sizes = np.transpose([astuple(cost) for cost in measured])
    totals = {name: cost.total_seconds(PREDICTIONS) for name, cost in costs.items()}
    total_chart = plots.learner_curves(
        t,
        say(s, "total"),
        PREDICTIONS,
        {name: 1000 * total for name, total in totals.items()},
        plots.log_axis(say(s, "total_axis"), PREDICTIONS),
        time_axis(say(s, "train_axis"), *totals.values()),
        height=HEIGHT,
    )
    first = measured[0]
    terms = (first.train_seconds, first.predict_seconds, first.total_seconds(100 * QUERIES))
    once, each, total = (as_latex(t.number(1000 * term)) for term in terms)
    trained = len(setting.folds(s).train[0])
    return Telling(
        lead=say(s, "lead", n=trained, data=setting.data_name(s)),
        charts=[
            bars("train", 1000 * train, [milliseconds(t, value) for value in train]),
            bars("predict", 1000 * predict, [milliseconds(t, value) for value in predict]),
            bars("memory", sizes / 1000, [kilobytes(t, size) for size in sizes]),
            total_chart,
        ],
        formulas=[
            rf"T = T_{{train}} + m\,T_{{predict}}"
            rf" = {once} + 100 \times {each} = {total}\ \mathrm{{ms}}"
        ],
        reading=say(s, "reading", name=plots.name_of(t, s.models[0]), queries=QUERIES),
        facts={name: kilobytes(t, cost.saved_bytes) for name, cost in costs.items()},
    )


PART = Part(
    jobs,
    tell,
    setting.SHARED,
    (
        Try("memory", {"data": "breast_cancer", "models": "knn,logistic,tree"}, answer=0),
        Try("forest", {"models": "tree,forest"}, answer=2),
    ),
)
