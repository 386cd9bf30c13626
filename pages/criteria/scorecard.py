"""The scorecard: every criterion at once, from the same jobs as their own parts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from evalcore.experiments.criteria.resources import TIMING_NOISE, slope_lead, time_lead
from evalcore.scoring.leaders import Lead, lead, paired_lead
from pages.criteria import accuracy, common, complexity, robustness, timing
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
    for control in (accuracy.REPEATS, robustness.LEVEL, timing.MOST)
]
TRIES = (
    Try("winner", {"models": "logistic,svm"}, answer=1),
    Try("other_data", {"data": "breast_cancer", "models": "logistic,tree"}, answer=0),
)
Values = dict[str, float]  # by learner


def _job_lists(s: Settings) -> list[list[PartJob]]:
    damaged, sizes = robustness.jobs_at(s, [s.level / 100]), complexity.size_jobs(s)
    return [accuracy.jobs(s), timing.cost_jobs(s), timing.growth_jobs(s), damaged, sizes]


def jobs(s: Settings) -> list[PartJob]:
    return [job for some in _job_lists(s) for job in some]


def build(s: Settings, measured: Sequence[Any]) -> list[Block]:
    t, score, results = s.t, ScoreFormat(s.t), iter(measured)
    answers, costs, scaled, spoilt, sizes = (list(islice(results, len(j))) for j in _job_lists(s))
    race, growths = accuracy.Race(s, answers), timing.growths(s, scaled)
    by_fold = np.reshape(spoilt, (len(s.models), -1, common.FOLDS)).mean(axis=1)
    damaged, ratio = dict(zip(s.models, by_fold, strict=True)), race.splits.test_to_train
    robust = {name: scores.mean() for name, scores in damaged.items()}
    train, predict, saved = timing.costs_in_units(s, costs).values()
    slopes = {name: growth["train"].slope for name, growth in growths.items()}
    intervals = [100 * race.intervals[name] for name in s.models]
    rows: dict[str, Sequence[str | Marked]] = {
        "accuracy": _starred({name: race.means[name] for name in s.models}, score, race.lead),
        "interval": [f"{low:.0f}–{high:.0f}%" if low < high else "–" for low, high in intervals],
        "train": _starred(train, t.number, time_lead(train)),
        "predict": _starred(predict, t.number, time_lead(predict)),
        "memory": _starred(saved, t.number, lead(saved, higher_is_better=False, is_share=False)),
        "damaged": _starred(robust, score, paired_lead(damaged, ratio)),
        "slope": _starred(slopes, lambda b: t.format_field(b, "z.1f"), slope_lead(slopes)),
        "read": [s.say(f"read.{name}") for name in s.models],
        "size": [complexity.size_text(t, size) for size in sizes],
    }
    head = ["", *(plots.name_of(t, name) for name in s.models)]
    time_axis = timing.time_axis(s.say("time_axis"), [cost.predict_seconds for cost in costs])
    damage_axis = score.axis(*robust.values(), title=s.say("damage_axis"))
    charts = [
        _trade_off(s, race, "against_time", predict, time_axis),
        _trade_off(s, race, "against_damage", robust, damage_axis),
    ]
    memory = {f"{name}_size": f"{t.number(size)} kB" for name, size in saved.items()}
    return [
        Prose(s.say("lead", data=common.data_name(s))),
        TextTable(head, [[s.say(f"row.{key}"), *row] for key, row in rows.items()], align="center"),
        Charts(charts),
        common.share(s),
        Prose(s.say("reading", level=s.level / 100, noise=TIMING_NOISE)),
        *sections.closing(s, TRIES, race.means | memory),
    ]


def _starred(values: Values, write: Callable[[float], str], ahead: Lead[str]) -> list[str | Marked]:
    """A line where all are level has no stars."""
    is_level = len(values) == 1 or set(values) <= set(ahead.leaders)

    def cell(name: str, text: str) -> str | Marked:
        if is_level or ahead.clearly_behind(name):
            return text
        if name in ahead.leaders:
            return Marked(f"{text} ★", "good")
        return Marked(f"{text} ☆", "good", strength=0.12, bold=False)

    return [cell(name, write(value)) for name, value in values.items()]


def _trade_off(s: Settings, race: accuracy.Race, title: str, values: Values, x: Axis) -> Chart:
    traces, keys = [], []
    for name, value in values.items():
        tone, symbol = plots.LOOKS[name]
        whiskers = race.whiskers(name, f"{tone}/0.5")
        traces.append(figures.dots([value], [race.means[name]], tone, 14, symbol, error_y=whiskers))
        keys.append(figures.key(plots.name_of(s.t, name), tone, symbol))
    y = ScoreFormat(s.t).axis(*(race.intervals[name] for name in s.models))
    return figures.chart(s.say(title), traces + keys, x, y, showlegend=True)


PART = Part("scorecard", (*common.CONTROLS, *AT_THEIR_DEFAULTS), build, jobs, tries=TRIES)
