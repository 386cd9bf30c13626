"""How often does each "95% interval" hold the truth?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from evalcore.experiments import compare
from evalcore.experiments.compare.interval_coverage import KEYS, LEVEL
from evalcore.scoring.leaders import lead
from pages.compare import experiment
from pages.compare.experiment import DATA, FEWEST_TO_TRAIN, FIRST, LEARNER, N
from pages.compare.misses import BOTTOM, SIDES, TOP, MissPlot, headings, score_format, task_word
from pages.kit import choices, sections
from pages.kit.blocks import Block, Heading, Marked, Player, Prose, TextTable
from pages.kit.controls import Slider
from pages.kit.page import Part
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.story import WHOLE, Bin, Key, Label, Story
from pages.kit.questions import Try
from pages.kit.settings import Settings

# The catalogue's names for compare.INTERVALS.
KINDS = ("scored", "single", "folds", "folds_corrected", "repeats", "repeats_corrected")
ROWS = 50  # datasets on the stage
HOLDS, MISSES = "train", "test"
FORMULAS = (
    r"I_0 = \bar x \pm t \sqrt{\frac{1}{J}}\; s",
    r"I_{NB} = \bar x \pm t \sqrt{\frac{1}{J} + \frac{|test|}{|train|}}\; s",
)
TRIES = (
    Try("naive", {"model": "naive_bayes"}, answer=2),
    Try("starved", {"n": 60, "test": 80, "datasets": 100}, answer=1),
)


def _leaving_enough_to_train(test: Slider, s: Settings) -> Slider:
    return replace(test, high=min(80, 100 * (s.n - FEWEST_TO_TRAIN) // s.n))


def _study(s: Settings) -> compare.Study:
    return experiment.study(s, choices.learner(s), s.n, choices.count_of(s.test, s.n))


def measure(s: Settings, numbers: range) -> pd.DataFrame:
    return compare.intervals(_study(s), numbers)


def _work(s: Settings) -> str:
    """What it is priced as. A tree is fitted few times here."""
    return "knn" if s.model == "tree" else s.model


def _say(s: Settings, key: str, **values: object) -> str:
    return s.say(key, single=task_word(s, "interval"), unit=task_word(s, "unit").lower(), **values)


def build(s: Settings, measured: Sequence[pd.DataFrame]) -> list[Block]:
    total = experiment.affordable(s, _work(s), s.n)
    rows, percent = pd.concat(measured), s.t.percent
    summary = compare.coverage(rows).set_axis(KINDS)
    table: list[list[str | Marked]] = [
        [
            _say(s, f"name.{row.Index}"),
            Marked(percent(row.coverage), MISSES if row.promise == "short" else HOLDS, 0.15),
            f"{percent(row.coverage_low, 0)}–{percent(row.coverage_high, 0)}",
            score_format(s).number(row.width),
            s.say(f"promise.{row.promise}"),
        ]
        for row in summary.itertuples()
    ]
    code = [f"rows = compare.intervals(study, range({total}))", "print(compare.coverage(rows))"]
    return [
        _story(s, rows, summary, total),
        experiment.status(s, total, summary.datasets.iloc[0] == total),
        Heading(s.say("found")),
        Prose(f"{_verdict(s, summary)}\n\n{_say(s, 'table')}"),
        TextTable(s.t.items("compare.intervals.columns"), table),
        *sections.formula(s, FORMULAS, s.say("reading", repeats=compare.Study.repeats)),
        *sections.try_this(s, TRIES, summary.coverage.to_dict()),
        *sections.remember(s),
        experiment.script(s, {"study": _study(s)}, *code),
    ]


def _verdict(s: Settings, summary: pd.DataFrame) -> str:
    short, held = (summary.promise == "short").sum(), (100 * summary.coverage).round() / 100
    lowest = lead(held.to_dict(), higher_is_better=False).leaders
    key, name = "lowest.tie" if lowest[1:] else "lowest.one", _say(s, f"name.{lowest[0]}")
    worst = s.say(key, name=name, count=len(lowest), coverage=held.min())
    return f"{s.say('verdict.some' if short else 'verdict.none', short=short)} {worst}"


def _story(s: Settings, rows: pd.DataFrame, summary: pd.DataFrame, total: int) -> Player:
    drawn, opening = min(ROWS, total), rows[rows.dataset < FIRST]
    kinds = dict(zip(KINDS, (part for _, part in rows.groupby(KEYS, sort=False)), strict=True))
    reach = np.quantile(np.abs([opening.low - opening.target, opening.high - opening.target]), 0.97)
    plot = MissPlot(max(1.25 * reach, 0.01))
    legend = [Key(s.say("holds"), 0, HOLDS), Key(s.say("misses"), 0, wrong=True)]
    legend.append(Key(s.say("sample", drawn=drawn)))
    story = Story(s.say("part.intervals"), np.zeros(drawn, int), legend, series=str(s.link()))

    def step(caption: str, kind: str, count: int, shown: pd.DataFrame) -> None:
        some, target = kinds[kind][:count], "scored" if kind == "scored" else "truth"
        axis = _say(s, "axis", target=s.say(f"target.{target}"))
        guides = [*headings(_say(s, f"name.{kind}"), axis, 0.5), *plot.guides(s)]
        story.step(
            caption,
            _bars(plot, some),
            [_chart(s, shown)],
            guides=[*guides, Label("▼", (0.5, SIDES), align="center")],
            wrong=np.flatnonzero(~some.holds),
            pace=1.5,
            stagger=0 if count == drawn else 0.4,
            resume=count == drawn and len(shown) == 1,
        )

    first = kinds["scored"].iloc[0]
    scores = {end: score_format(s)(first[end]) for end in ("estimate", "low", "high", "target")}
    for key, count in (("one", 1), ("ten", FIRST)):
        some = kinds["scored"][:count]
        caption = s.say(f"step.{key}", count=count, held=int(some.holds.sum()), **scores)
        step(caption, "scored", count, compare.coverage(some))
    if summary.datasets.iloc[0] == total:
        for place, row in enumerate(summary.itertuples()):
            key, promise = f"step.{row.Index}", s.say(f"promise.{row.promise}")
            caption = _say(s, key, promise=promise, coverage=row.coverage, count=total)
            step(caption, row.Index, drawn, summary[: place + 1])
        step(_verdict(s, summary), summary.coverage.idxmin(), drawn, summary)
    return story.player()


def _bars(plot: MissPlot, rows: pd.DataFrame) -> list[Bin]:
    """Each interval as a bar round its estimate, measured from what it should hold."""
    ends = (rows[end].to_numpy() - rows.target.to_numpy() for end in ("low", "estimate", "high"))
    low, middle, high = (plot.inside.across(end).round(3) for end in ends)
    y = (TOP + (BOTTOM - TOP) * (np.arange(len(rows)) + 0.5) / max(len(rows), FIRST)).round(4)
    widths, tones = (high - low).round(3), np.where(rows.holds, HOLDS, MISSES)
    bars = [
        Bin(f"bar {i}", (low[i], y[i] - 0.001, widths[i], 0.002), look="card", tone=tone)
        for i, tone in enumerate(np.where(rows.holds, f"{HOLDS}/0.55", MISSES))
    ]
    at = np.column_stack([middle, y])
    dots = Bin("dots", WHOLE, np.arange(len(rows)), look="none", at=at, columns=75, tones=tones)
    return [Bin("plot", (0, TOP - 0.008, 1, BOTTOM - TOP + 0.016)), *bars, dots]


def _chart(s: Settings, summary: pd.DataFrame) -> Chart:
    """The coverage of the first few kinds, against the promise."""
    held, low, high = (summary[f"coverage{end}"].to_numpy() for end in ("", "_low", "_high"))
    rows = range(len(held))
    tones = np.where(summary.promise == "short", f"{MISSES}/0.45", f"{HOLDS}/0.35")
    bars = figures.bars(held, rows, tones, orientation="h", hoverinfo="x", width=0.6)
    bars["error_x"] = figures.whiskers(held, low, high, "ink")
    texts = figures.named([s.t.percent(share, 0) for share in held], "middle right")
    texts["textfont"] |= {"weight": 650, "size": 15}
    written = figures.dots(0 * held, rows, "ink/0", hoverinfo="skip") | texts
    promise = figures.line([LEVEL, LEVEL], [-1, len(KINDS)], "ink", "dash", 1.5, hoverinfo="skip")
    ticks = [0, 0.25, 0.5, 0.75, LEVEL]
    x = figures.axis(s.say("coverage_axis"), (0, 1.03), percent=True, tickvals=ticks)
    y = plots.rows_axis([_say(s, f"row.{kind}") for kind in KINDS])
    return figures.chart(s.say("chart"), [bars, written, promise], x, y)


TEST = replace(choices.TEST, low=10, adapt=_leaving_enough_to_train)
PART = Part(
    "intervals",
    (N, TEST, DATA, *LEARNER, *experiment.simulation_controls(300)),
    build,
    lambda s: experiment.growing(s, measure, _work(s)),
    tries=TRIES,
    previews=experiment.PREVIEWS,
)
