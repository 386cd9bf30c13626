"""The scorecard: every criterion at once, from the same jobs as their own parts."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from pages.criteria import accuracy, complexity, efficiency, robustness, scalability, setting
from pages.criteria.efficiency import kilobytes, milliseconds
from pages.kit.controls import Settings
from pages.kit.frame.parts import Card, Job, Part, Telling, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json


def _job_lists(s: Settings) -> list[list[Job]]:
    sizes = [setting.job(s, complexity.measure_size, name) for name in s.models]
    return [accuracy.jobs(s), efficiency.jobs(s), robustness.jobs(s), scalability.jobs(s), sizes]


def jobs(s: Settings) -> list[Job]:
    return [job for some in _job_lists(s) for job in some]


def tell(s: Settings, measured: list[Any]) -> Telling:
    t, results = s.t, iter(measured)
    (comparison,), costs, curves, growths, sizes = (
        list(islice(results, len(some))) for some in _job_lists(s)
    )
    race, damages = accuracy.Race(s, comparison), robustness.by_damage(s, curves).values()
    means = [race.means[name] for name in s.models]
    damaged = [np.mean([scores[name][-1] for scores in damages]) for name in s.models]
    train = [cost.train_seconds for cost in costs]
    predict = [cost.predict_seconds for cost in costs]
    saved = [cost.saved_bytes for cost in costs]
    slopes = [growth["train"].slope for growth in growths]
    intervals = [race.intervals[name] for name in s.models]
    rows = {
        "accuracy": _starred(means, t.percent, max),
        "interval": [" – ".join(t.percent(end, 0) for end in ends) for ends in intervals],
        "train": _starred(train, lambda value: milliseconds(t, value), min),
        "predict": _starred(predict, lambda value: milliseconds(t, value), min),
        "memory": _starred(saved, lambda value: kilobytes(t, value), min),
        "damaged": _starred(damaged, t.percent, max),
        "slope": _starred(slopes, lambda value: t.format_field(value, "z.1f"), min),
        "read": [say(s, f"read.{name}") for name in s.models],
        "size": [complexity.size_text(t, size) for size in sizes],
    }
    cards = [
        Card(say(s, "card", name=plots.name_of(t, name), **{k: v[i] for k, v in rows.items()}))
        for i, name in enumerate(s.models)
    ]
    milli = [1000 * seconds for seconds in predict]
    time_axis = efficiency.time_axis(say(s, "time_axis"), predict)
    damage_axis = plots.share_axis(say(s, "damage_axis"), damaged)
    facts = dict(zip(s.models, means, strict=True))
    return Telling(
        lead=say(s, "lead", data=setting.data_name(s)),
        cards=cards,
        charts=[
            _trade_off(race, "against_time", milli, time_axis),
            _trade_off(race, "against_damage", damaged, damage_axis),
        ],
        reading=say(s, "reading", level=s.level / 100),
        facts=facts | {f"{n}_size": kilobytes(t, b) for n, b in zip(s.models, saved, strict=True)},
    )


def _starred(values: Sequence[Any], write: Callable[[Any], str], best: Callable) -> list[str]:
    """Every value that reads the same as the best one gets a star."""
    texts, winner = list(map(write, values)), write(best(values))
    return [f":green[**{text} ★**]" if text == winner and texts[1:] else text for text in texts]


def _trade_off(race: accuracy.Race, title: str, values: Sequence[Any], x: Json) -> Json:
    s, traces, labels = race.s, [], []
    for name, value in zip(s.models, values, strict=True):
        mean, (tone, symbol) = race.means[name], plots.LOOKS[name]
        whiskers = race.whiskers(name, f"{tone}/0.5")
        traces.append(figures.dots([value], [mean], tone, 14, symbol, error_y=whiskers))
        labels.append(figures.key(plots.name_of(s.t, name), tone, symbol))
    y = plots.share_axis(s.t("metric_axes.accuracy"), *(race.intervals[n] for n in s.models))
    return figures.chart(say(s, title), traces + labels, x, y, showlegend=True)


PART = Part(
    jobs,
    tell,
    setting.SHARED,
    (
        Try("winner", {"models": "logistic,svm"}, answer=1),
        Try("other_data", {"data": "breast_cancer", "models": "logistic,tree"}, answer=0),
    ),
    cards_across=4,
)
