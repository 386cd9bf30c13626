"""How often does each "95% interval" hold the truth?"""

from typing import Any

import numpy as np
import pandas as pd

from evalcore.experiments import compare
from evalcore.experiments.compare.interval_coverage import KEYS, LEVEL
from pages.compare import charts, running
from pages.compare.running import FIRST, LEARNER, POPULATION, Findings
from pages.compare.scale import BOTTOM, SIDES, TOP, Plot, Units, headings
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Part, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json
from pages.kit.pictures.story import WHOLE, Bin, Film, Key, Label, Story

KINDS = (
    "scored",
    "single",
    "folds",
    "folds_corrected",
    "repeats",
    "repeats_corrected",
)  # INTERVALS
ROWS = 50  # datasets on the stage
HOLDS, MISSES = "train", "test"


def _study(s: Settings) -> compare.Study:
    return running.study(s, choices.learner(s), s.n, test_size=choices.count_of(s.test, s.n))


def _cost(s: Settings) -> float:
    return min(running.cost(s.model, s.n), running.cost("knn", s.n))  # a tree is fitted few times


def _total(s: Settings) -> int:
    return running.affordable(s, _cost(s))


def measure(s: Settings, numbers: range) -> pd.DataFrame:
    return compare.intervals(_study(s), numbers)


def jobs(s: Settings) -> list[Job]:
    return running.growing_jobs(
        s.only(*POPULATION, *LEARNER, "n", "test"), measure, _total(s), _cost(s)
    )


def _name(s: Settings, kind: str, key: str = "name") -> str:
    return say(s, f"{key}.{kind}", single=Units(s).word("interval"))


def tell(s: Settings, measured: list[pd.DataFrame]) -> Findings:
    rows, units, total = pd.concat(measured), Units(s), _total(s)
    summary = compare.coverage(rows).set_axis(KINDS)
    count, percent = summary.datasets.iloc[0], s.t.percent
    table = [
        (
            _name(s, row.Index),
            f"**{percent(row.coverage)}**",
            f"{percent(row.coverage_low, 0)}–{percent(row.coverage_high, 0)}",
            units.number(row.width),
            say(s, f"promise.{row.promise}"),
        )
        for row in summary.itertuples()
    ]
    code = [f"rows = compare.intervals(study, range({total}))", "print(compare.coverage(rows))"]
    return Findings(
        film=_film(s, rows, summary, total),
        status=running.status(s, total, count == total),
        lead=f"{_verdict(s, summary)}\n\n{say(s, 'table', unit=units.word('unit').lower())}",
        table=charts.markdown_table(s.t.items("compare.intervals.columns"), table),
        formulas=[
            r"I_0 = \bar x \pm t \sqrt{\frac{1}{J}}\; s",
            r"I_{NB} = \bar x \pm t \sqrt{\frac{1}{J} + \frac{|test|}{|train|}}\; s",
        ],
        reading=say(s, "reading", repeats=_study(s).repeats),
        code=running.script({"study": _study(s)}, code),
        facts=summary.coverage.to_dict(),
    )


def _verdict(s: Settings, summary: pd.DataFrame) -> str:
    short, worst = (summary.promise == "short").sum(), summary.coverage.idxmin()
    values = {"name": _name(s, worst), "coverage": summary.coverage[worst], "short": short}
    return say(s, "verdict.some" if short else "verdict.none", **values)


def _film(s: Settings, rows: pd.DataFrame, summary: pd.DataFrame, total: int) -> Film:
    units, drawn = Units(s), min(ROWS, total)
    kinds = dict(zip(KINDS, (part for _, part in rows.groupby(KEYS, sort=False)), strict=True))
    opening = rows[rows.dataset < FIRST]
    reach = np.quantile(np.abs([opening.low - opening.target, opening.high - opening.target]), 0.97)
    plot = Plot(units, max(1.25 * reach, 0.01), 0, 1)
    legend = [Key(say(s, "holds"), 0, HOLDS), Key(say(s, "misses"), 0, wrong=True)]
    legend.append(Key(say(s, "sample", drawn=drawn)))
    story = Story(s.t("compare.part.intervals"), np.zeros(drawn, int), legend, series=str(s.link()))

    def step(caption: str, kind: str, count: int, chart: Json, **options: Any) -> None:
        some = kinds[kind].iloc[:count]
        middle = say(s, "target.scored" if kind == "scored" else "target.truth")
        guides = [
            *headings(
                _name(s, kind), say(s, "axis", target=middle, unit=units.word("unit").lower()), 0.5
            ),
            *plot.guides(),
        ]
        guides.append(Label("▼", (0.5, SIDES), align="center"))
        wrong = np.flatnonzero(~some.holds)
        story.step(
            caption,
            _bars(plot, some),
            [chart],
            guides=guides,
            wrong=wrong,
            pace=1.5,
            **options,
        )

    for key, count in (("one", 1), ("ten", FIRST)):
        some = kinds["scored"].iloc[:count]
        scores = {
            end: units.score(some[end].iloc[0]) for end in ("estimate", "low", "high", "target")
        }
        caption = say(s, f"step.{key}", count=count, held=int(some.holds.sum()), **scores)
        step(caption, "scored", count, _chart(s, compare.coverage(some)))
    if summary.datasets.iloc[0] < total:
        return story.film()
    for place, row in enumerate(summary.itertuples()):
        values = {"coverage": row.coverage, "count": total, "single": units.word("interval")}
        caption = say(s, f"step.{row.Index}", promise=say(s, f"promise.{row.promise}"), **values)
        chart = _chart(s, summary.iloc[: place + 1])
        step(caption, row.Index, drawn, chart, stagger=0, resume=not place)
    step(_verdict(s, summary), summary.coverage.idxmin(), drawn, _chart(s, summary), stagger=0)
    return story.film()


def _bars(plot: Plot, rows: pd.DataFrame) -> list[Bin]:
    """Each interval as a bar round its estimate, measured from what it should hold."""
    low, middle, high = (
        plot.across((rows[end] - rows.target).to_numpy()).round(3)
        for end in ("low", "estimate", "high")
    )
    y = (TOP + (BOTTOM - TOP) * (np.arange(len(rows)) + 0.5) / max(len(rows), FIRST)).round(4)
    tones = np.where(rows.holds, HOLDS, MISSES)
    bars = [
        Bin(
            f"bar {i}",
            (low[i], y[i] - 0.001, round(high[i] - low[i], 3), 0.002),
            look="card",
            tone=tone,
        )
        for i, tone in enumerate(np.where(rows.holds, f"{HOLDS}/0.55", MISSES))
    ]
    at = np.column_stack([middle, y])
    dots = Bin("dots", WHOLE, np.arange(len(rows)), look="none", at=at, columns=75, tones=tones)
    return [Bin("plot", (0, TOP - 0.008, 1, BOTTOM - TOP + 0.016)), *bars, dots]


def _chart(s: Settings, summary: pd.DataFrame) -> Json:
    """The coverage of the first few kinds, against the promise."""
    held, rows = summary.coverage.to_numpy(), range(len(summary))
    tones = np.where(summary.promise == "short", f"{MISSES}/0.45", f"{HOLDS}/0.35")
    whiskers = figures.whiskers(
        held, summary.coverage_low.to_numpy(), summary.coverage_high.to_numpy(), "ink"
    )
    bars = figures.bars(
        held, rows, tones, orientation="h", hoverinfo="x", error_x=whiskers, width=0.6
    )
    texts = figures.named([s.t.percent(share, 0) for share in held], "middle right")
    texts["textfont"] |= {"weight": 650, "size": 15}
    written = figures.dots(0 * held, rows, "ink/0", hoverinfo="skip") | texts
    promise = figures.line([LEVEL, LEVEL], [-1, len(KINDS)], "ink", "dash", 1.5, hoverinfo="skip")
    x = figures.axis(
        say(s, "coverage_axis"), (0, 1.03), percent=True, tickvals=[0, 0.25, 0.5, 0.75, LEVEL]
    )
    y = plots.rows_axis([_name(s, kind, "row") for kind in KINDS])
    return figures.chart(say(s, "chart"), [bars, written, promise], x, y)


PART = Part(
    jobs,
    tell,
    running.uses(*LEARNER, "n", "test", datasets={"default": 300}),
    (
        Try("naive", {"model": "naive_bayes"}, answer=2),
        Try("starved", {"n": 60, "test": 80, "datasets": 100}, answer=1),
    ),
)
