"""The lecture's advice on data of every size, put to the test."""

import json
from collections.abc import Mapping, Sequence

import pandas as pd

from evalcore.experiments import compare
from evalcore.experiments.compare.usual_advice import LARGE, MEDIUM, TINY, AdviceCheck
from pages.compare import charts, experiment
from pages.compare.lanes import LaneStory, Show
from pages.compare.misses import Piles, measure_cell, score_format, task_word
from pages.kit import budget, choices
from pages.kit.blocks import Block, Card, Columns, Player, Prose, TextTable
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart
from pages.kit.questions import Try
from pages.kit.settings import Settings

LOOKS = {  # each method's symbol and dash
    "holdout": ("circle", "solid"),
    "10_fold": ("square", "solid"),
    "leave_one_out": ("triangle-up", "dot"),
    "out_of_bag": ("triangle-down", "dot"),
    ".632+": ("diamond", "solid"),
}
ALL, CHEAP = tuple(LOOKS), ("holdout", "10_fold")
METHODS = {TINY: ALL, 50: ALL, MEDIUM: ALL, 300: ALL, 1000: CHEAP, LARGE: CHEAP}  # for each size
FIELDS = dict(zip(ALL, ("holdout", "ten", "loo", "bag", "plus"), strict=True))  # in the catalogue
OUTCOME_TONES = {"yes": "good", "partly": "validation", "no": "idle"}
TRIES = (
    Try("tiny", {"model": "naive_bayes"}, answer=1),
    Try("large", {"model": "naive_bayes"}, answer=0),
)


def _total(s: Settings) -> int:
    ms = sum(budget.dataset_ms(s.model, n) for n in METHODS)
    return budget.affordable_datasets(s.datasets, ms)


def measure(s: Settings, numbers: range) -> pd.DataFrame:
    study = experiment.study(s, choices.learner(s), s.n)
    return compare.sweep_n(study, numbers, [s.n], METHODS[s.n])


def jobs(s: Settings) -> list[PartJob]:
    """The smallest size comes first and whole: it has the widest misses, and fixes the axes."""
    total, made = _total(s), []
    for n in METHODS:
        sized, ms = (
            s.only(*choices.DATA_NAMES, *choices.LEARNER_NAMES, n=n),
            budget.dataset_ms(s.model, n),
        )
        made += experiment.batch_jobs(sized, measure, ms, range(total), total if n == TINY else 0)
    return made


def build(s: Settings, measured: Sequence[pd.DataFrame]) -> list[Block]:
    total, groups = _total(s), pd.concat(measured).groupby("n")
    sizes = {n: Piles(rows) for n, rows in groups if rows.dataset.nunique() == total}
    checks = compare.check_advice(pd.concat(piles.rows for piles in sizes.values()))
    rows = [
        [s.t.format_field(n, "")]
        + [measure_cell(s, row) for _, row in piles.summary.iterrows()]
        + ["–"] * (len(ALL) - len(METHODS[n]))
        for n, piles in sizes.items()
    ]
    code = []
    for methods in (ALL, CHEAP):
        some = [n for n in METHODS if METHODS[n] == methods]
        code += [
            f"methods = {json.dumps(methods)}",
            f"rows = compare.sweep_n(study, range({total}), {some}, methods)",
            'print(compare.summarise(rows, within="n"))',
        ]
    return experiment.blocks(
        s,
        _story(s, sizes, total, checks),
        experiment.status(s, total, LARGE in sizes),
        found=[
            Prose(s.say("lead", unit=task_word(s, "unit").lower())),
            Columns([[_card(s, n, sizes, check)] for n, check in checks.items()], narrowest=16),
            TextTable(["n", *(s.say(f"method.{method}") for method in ALL)], rows),
            Prose(s.say("reading")),
        ],
        tries=TRIES,
        facts={f"{key}_{n}": miss for n in sizes for key, miss in _misses(s, sizes[n]).items()},
        code=experiment.script(s, {"study": experiment.study(s, choices.learner(s), TINY)}, *code),
    )


def _misses(s: Settings, piles: Piles) -> dict[str, str]:
    return {FIELDS[m]: score_format(s).amount(rms) for m, rms in piles.summary.rms.items()}


def _words(s: Settings, n: int, sizes: Mapping[int, Piles], check: AdviceCheck) -> dict[str, str]:
    words = {f"{FIELDS[m]}_is": s.say(f"versus.{found}") for m, found in check.versus.items()}
    if n == LARGE:
        words["medium"] = score_format(s).amount(sizes[MEDIUM].summary.rms.min())
    return words | _misses(s, sizes[n]) | {"outcome": s.say(f"outcome.{check.outcome}")}


def _card(s: Settings, n: int, sizes: Mapping[int, Piles], check: AdviceCheck) -> Card:
    words = _words(s, n, sizes, check)
    text = f"{s.say(f'advice.{n}')}\n\n### {words['outcome']}\n\n{s.say(f'evidence.{n}', **words)}"
    return Card([Prose(text)], OUTCOME_TONES[check.outcome])


def _story(
    s: Settings, sizes: Mapping[int, Piles], total: int, checks: Mapping[int, AdviceCheck]
) -> Player:
    lanes = LaneStory(s, {m: s.say(f"method.{m}") for m in ALL}, sizes[TINY].reach, total)
    for n, piles in sizes.items():
        chart = _chart(s, {size: each for size, each in sizes.items() if size <= n})
        title = s.t("compare.methods.stage", count=total, n=n)
        key, stagger = ("step.first", 0.5) if n == TINY else ("step.grow", 0)
        caption = s.say(key, n=n, **_misses(s, piles))
        lanes.step(caption, [piles], chart, title=title, stagger=stagger)
        if n in checks:
            caption = s.say(f"step.{n}", **_words(s, n, sizes, checks[n]))
            lanes.step(caption, [piles], chart, Show.BEST, title=title)
    return lanes.story.player()


def _chart(s: Settings, sizes: Mapping[int, Piles]) -> Chart:
    table, traces = pd.concat({n: piles.summary for n, piles in sizes.items()}), []
    for method, look in LOOKS.items():
        rows = table.xs(method, level=1)
        curve = charts.measure_curve(s, rows.index, rows, "rms", charts.TONES[method], *look)
        traces.append(curve | {"name": s.say(f"method.{method}"), "showlegend": True})
    tiny = sizes[TINY].summary
    return figures.chart(
        s.say("chart.rms"),
        traces,
        plots.log_axis(s.t("controls.n.label"), tuple(METHODS)),
        charts.miss_axis(s, 0, 1.05 * max((tiny.rms + 2 * tiny.rms_se).max(), 0.01)),
        showlegend=True,
        legend={"x": 1, "xanchor": "right", "y": 1, "bgcolor": "paper/0.8"},
    )


CONTROLS = (experiment.DATA, *experiment.LEARNER, *experiment.simulation_controls(100, most=500))
PART = Part("size", CONTROLS, build, jobs, tries=TRIES, previews=experiment.PREVIEWS)
