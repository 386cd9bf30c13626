"""The lecture's advice on data of every size, put to the test."""

import json
from collections.abc import Mapping, Sequence

import pandas as pd

from evalcore.experiments import compare
from evalcore.experiments.compare.usual_advice import LARGE, MEDIUM, TINY, AdviceCheck
from pages.compare import experiment, misses
from pages.compare.lanes import LaneStory, Show
from pages.compare.misses import Piles, measure_cell, score_format, task_word
from pages.kit import choices, sections
from pages.kit.blocks import Block, Card, Columns, Heading, Player, Prose, TextTable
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

Words = dict[str, str]  # that fill a sentence


def measure(s: Settings, numbers: range) -> pd.DataFrame:
    study = experiment.study(s, choices.learner(s), s.n)
    return compare.sweep_n(study, numbers, [s.n], METHODS[s.n])


def jobs(s: Settings) -> list[PartJob]:
    """The smallest size comes first and whole: it has the widest misses, and fixes the axes."""
    total, made = experiment.affordable(s, s.model, *METHODS), []
    for n in METHODS:
        sized = s.only(*choices.DATA_NAMES, *choices.LEARNER_NAMES, n=n)
        made += experiment.batch_jobs(sized, measure, s.model, total, total if n == TINY else 0)
    return made


def build(s: Settings, measured: Sequence[pd.DataFrame]) -> list[Block]:
    total, groups = experiment.affordable(s, s.model, *METHODS), pd.concat(measured).groupby("n")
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
    facts = {f"{key}_{n}": miss for n in sizes for key, miss in _misses(s, sizes[n]).items()}
    words = {n: _words(s, n, sizes, check) for n, check in checks.items()}
    return [
        _story(s, sizes, total, words),
        experiment.status(s, total, LARGE in sizes),
        Heading(s.say("found")),
        Prose(s.say("lead", unit=task_word(s, "unit").lower())),
        Columns([[_card(s, n, words[n], checks[n])] for n in checks], narrowest=16),
        TextTable(["n", *(s.say(f"method.{method}") for method in ALL)], rows),
        Prose(s.say("reading")),
        *sections.try_this(s, TRIES, facts),
        *sections.remember(s),
        experiment.script(s, {"study": experiment.study(s, choices.learner(s), TINY)}, *code),
    ]


def _misses(s: Settings, piles: Piles) -> Words:
    return {FIELDS[m]: score_format(s).amount(rms) for m, rms in piles.summary.rms.items()}


def _words(s: Settings, n: int, sizes: Mapping[int, Piles], check: AdviceCheck) -> Words:
    words = {f"{FIELDS[m]}_is": s.say(f"versus.{found}") for m, found in check.versus.items()}
    if n == LARGE:
        words["medium"] = score_format(s).amount(sizes[MEDIUM].summary.rms.min())
    return words | _misses(s, sizes[n]) | {"outcome": s.say(f"outcome.{check.outcome}")}


def _card(s: Settings, n: int, words: Words, check: AdviceCheck) -> Card:
    text = f"{s.say(f'advice.{n}')}\n\n### {words['outcome']}\n\n{s.say(f'evidence.{n}', **words)}"
    return Card([Prose(text)], OUTCOME_TONES[check.outcome])


def _story(s: Settings, sizes: Mapping[int, Piles], total: int, words: dict[int, Words]) -> Player:
    table = pd.concat({n: piles.summary for n, piles in sizes.items()})
    curves = {method: table.xs(method, level=1) for method in ALL}
    lanes = LaneStory(s, {m: s.say(f"method.{m}") for m in ALL}, sizes[TINY].reach, total)
    for n, piles in sizes.items():
        chart = _chart(s, {m: rows.loc[:n] for m, rows in curves.items()}, sizes[TINY].summary)
        title = s.t("compare.methods.stage", count=total, n=n)
        key, stagger = ("step.first", 0.5) if n == TINY else ("step.grow", 0)
        caption = s.say(key, n=n, **_misses(s, piles))
        lanes.step(caption, [piles], chart, title=title, stagger=stagger)
        if n in words:
            lanes.step(s.say(f"step.{n}", **words[n]), [piles], chart, Show.BEST, title=title)
    return lanes.story.player()


def _chart(s: Settings, curves: Mapping[str, pd.DataFrame], tiny: pd.DataFrame) -> Chart:
    """`curves` are each method's summaries by size. That of the `tiny` size fixes the axis."""
    traces = []
    for method, rows in curves.items():
        tone = misses.TONES[method]
        curve = misses.measure_curve(s, rows.index, rows, "rms", tone, *LOOKS[method])
        traces.append(curve | {"name": s.say(f"method.{method}"), "showlegend": True})
    return figures.chart(
        s.say("chart.rms"),
        traces,
        plots.log_axis(s.t("controls.n.label"), tuple(METHODS)),
        misses.miss_axis(s, 0, 1.05 * max((tiny.rms + 2 * tiny.rms_se).max(), 0.01)),
        showlegend=True,
        legend={"x": 1, "xanchor": "right", "y": 1, "bgcolor": "paper/0.8"},
    )


CONTROLS = (experiment.DATA, *experiment.LEARNER, *experiment.simulation_controls(100, most=500))
PART = Part("size", CONTROLS, build, jobs, tries=TRIES, previews=experiment.PREVIEWS)
