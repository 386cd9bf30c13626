"""The scorecard: every criterion at once, from the same jobs as their own parts."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from evalcore.arrays import Array
from pages.criteria import accuracy, common, complexity, efficiency, robustness, scalability
from pages.criteria.efficiency import kilobytes, milliseconds
from pages.kit import sections
from pages.kit.blocks import Block, Charts, Marked, Prose, TextTable
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Axis, Chart
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings

AT_THEIR_DEFAULTS = [
    replace(control, fixed=True, place="none")
    for control in (accuracy.REPEATS, robustness.LEVEL, scalability.MOST)
]
TRIES = (
    Try("winner", {"models": "logistic,svm"}, answer=1),
    Try("other_data", {"data": "breast_cancer", "models": "logistic,tree"}, answer=0),
)


def _job_lists(s: Settings) -> list[list[PartJob]]:
    timed = efficiency.jobs(s), scalability.jobs(s)
    return [
        accuracy.jobs(s),
        *timed,
        robustness.jobs_at(s, [s.level / 100]),
        complexity.size_jobs(s),
    ]


def build(s: Settings, measured: Sequence[Any]) -> list[Block]:
    t, score, results = s.t, ScoreFormat(s.t), iter(measured)
    answers, costs, scaled, spoilt, sizes = (list(islice(results, len(j))) for j in _job_lists(s))
    race, growths = accuracy.Race(s, answers), scalability.gather(s, scaled)
    means = np.array([race.means[name] for name in s.models])
    damaged = np.reshape(spoilt, (len(s.models), -1)).mean(axis=1)
    train, predict, saved = np.transpose([astuple(cost) for cost in costs])
    slopes = np.array([growth["train"].slope for growth in growths.values()])
    rows: dict[str, Sequence[str | Marked]] = {
        "accuracy": _starred(means, score, max),
        "interval": [" – ".join(t.percent(end, 0) for end in race.intervals[n]) for n in s.models],
        "train": _starred(train, partial(milliseconds, t), min),
        "predict": _starred(predict, partial(milliseconds, t), min),
        "memory": _starred(saved, partial(kilobytes, t), min),
        "damaged": _starred(damaged, score, max),
        "slope": _starred(slopes, lambda slope: t.format_field(slope, "z.1f"), min),
        "read": [s.say(f"read.{name}") for name in s.models],
        "size": [complexity.size_text(t, size) for size in sizes],
    }
    head = ["", *(plots.name_of(t, name) for name in s.models)]
    time_axis = efficiency.time_axis(s.say("time_axis"), predict)
    damage_axis = score.axis(damaged, title=s.say("damage_axis"))
    charts = [
        _trade_off(s, race, "against_time", 1000 * predict, time_axis),
        _trade_off(s, race, "against_damage", damaged, damage_axis),
    ]
    memory = {f"{n}_size": kilobytes(t, size) for n, size in zip(s.models, saved, strict=True)}
    return [
        Prose(s.say("lead", data=common.data_name(s))),
        TextTable(head, [[s.say(f"row.{key}"), *row] for key, row in rows.items()], align="center"),
        Charts(charts),
        common.share(s),
        Prose(s.say("reading", level=s.level / 100)),
        *sections.try_this(s, TRIES, race.means | memory),
        *sections.remember(s),
    ]


def _starred(
    values: Array, write: Callable[[float], str], best: Callable[[Array], float]
) -> list[str | Marked]:
    """Every value that reads the same as the best one gets a star."""
    texts, winner = list(map(write, values)), write(best(values))
    return [Marked(f"{text} ★", "good") if text == winner and texts[1:] else text for text in texts]


def _trade_off(s: Settings, race: accuracy.Race, title: str, values: Array, x: Axis) -> Chart:
    traces, keys = [], []
    for name, value in zip(s.models, values, strict=True):
        tone, symbol = plots.LOOKS[name]
        whiskers = race.whiskers(name, f"{tone}/0.5")
        traces.append(figures.dots([value], [race.means[name]], tone, 14, symbol, error_y=whiskers))
        keys.append(figures.key(plots.name_of(s.t, name), tone, symbol))
    y = ScoreFormat(s.t).axis(*(race.intervals[name] for name in s.models))
    return figures.chart(s.say(title), traces + keys, x, y, showlegend=True)


PART = Part(
    "scorecard",
    (*common.CONTROLS, *AT_THEIR_DEFAULTS),
    build,
    lambda s: [job for some in _job_lists(s) for job in some],
    tries=TRIES,
)
