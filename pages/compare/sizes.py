"""The lecture's advice on data of every size, put to the test."""

import json
from typing import Any

import pandas as pd

from evalcore.experiments import compare
from pages.compare import charts, running
from pages.compare.lanes import Lanes, Piles, Show
from pages.compare.running import LEARNER, POPULATION, Findings
from pages.compare.scale import Units
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Card, Job, Part, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json
from pages.kit.pictures.story import Film

LOOKS = {  # each method's symbol and dash
    "holdout": ("circle", "solid"),
    "10_fold": ("square", "solid"),
    "leave_one_out": ("triangle-up", "dot"),
    "out_of_bag": ("triangle-down", "dot"),
    ".632+": ("diamond", "solid"),
}
ALL, CHEAP = tuple(LOOKS), ("holdout", "10_fold")
METHODS = {20: ALL, 50: ALL, 100: ALL, 300: ALL, 1000: CHEAP, 10_000: CHEAP}  # for each size
TINY, MEDIUM, LARGE = 20, 100, 10_000
LIKE_SIZE = {1000: 100, 10_000: 500}  # the cheap methods take as long as all do at this size
BADGES = {"yes": "green", "partly": "orange", "no": "gray"}


def _cost(s: Settings, n: int) -> float:
    return running.cost(s.model, LIKE_SIZE.get(n, n))


def _total(s: Settings) -> int:
    return running.affordable(s, sum(_cost(s, n) for n in METHODS))


def measure(s: Settings, n: int, numbers: range) -> pd.DataFrame:
    return compare.sweep_n(running.study(s, choices.learner(s), n), numbers, [n], METHODS[n])


def jobs(s: Settings) -> list[Job]:
    """The smallest size comes first and whole: it has the widest misses, and fixes the axes."""
    shared, total = s.only(*POPULATION, *LEARNER), _total(s)
    larger = [(n, part) for n in [*METHODS][1:] for part in running.batches(0, total, _cost(s, n))]
    return [(shared, measure, *job) for job in ((TINY, range(total)), *larger)]


def tell(s: Settings, measured: list[pd.DataFrame]) -> Findings:
    units, total, lanes = Units(s), _total(s), charts.method_lanes(s.t, ALL)
    groups = pd.concat(measured).groupby("n")
    sizes = {n: Piles(rows) for n, rows in groups if rows.dataset.nunique() == total}
    tests = {n: test(s, sizes) for n, test in TESTS.items() if n in sizes}
    rows = [
        [s.t.format_field(n, "")]
        + [charts.typical_miss(units, row) for row in piles.summary.itertuples()]
        + ["–"] * (len(ALL) - len(METHODS[n]))
        for n, piles in sizes.items()
    ]
    study = running.study(s, choices.learner(s), TINY)
    code = []
    for methods in (ALL, CHEAP):
        some = [n for n in METHODS if METHODS[n] == methods]
        code += [
            f"methods = {json.dumps(methods)}",
            f"rows = compare.sweep_n(study, range({total}), {some}, methods)",
            'print(compare.summarise(rows, within="n"))',
        ]
    return Findings(
        film=_film(s, sizes, total, tests),
        status=running.status(s, total, LARGE in sizes),
        lead=say(s, "lead", unit=units.word("unit").lower()),
        cards=[_card(s, n, *test) for n, test in tests.items()],
        table=charts.markdown_table(["n", *(lane.title for lane in lanes.values())], rows),
        reading=say(s, "reading"),
        code=running.script({"study": study}, code),
        facts={
            f"{method}_{n}": miss for n in sizes for method, miss in _misses(s, sizes[n]).items()
        },
    )


def _misses(s: Settings, piles: Piles) -> dict[str, str]:
    """Typical misses, under names that a catalogue can use."""
    names = dict(zip(ALL, ("holdout", "ten", "loo", "bag", "plus"), strict=True))
    return {names[method]: Units(s).amount(rms) for method, rms in piles.summary.rms.items()}


def _test_tiny(s: Settings, sizes: dict[int, Piles]) -> tuple[str, dict[str, str]]:
    """Do leave-one-out and the bootstrap beat 10-fold? Also gives the words for the evidence."""
    rivals = {"loo_is": "leave_one_out", "bag_is": "out_of_bag", "plus_is": ".632+"}
    found = {key: compare.versus(sizes[TINY].rows, m, "10_fold") for key, m in rivals.items()}
    wins = [found["loo_is"] == "closer", "closer" in (found["bag_is"], found["plus_is"])]
    return ("no", "partly", "yes")[sum(wins)], _words(s, sizes[TINY], found)


def _test_medium(s: Settings, sizes: dict[int, Piles]) -> tuple[str, dict[str, str]]:
    """Does 10-fold beat one hold-out?"""
    rivals = {"holdout_is": "holdout", "loo_is": "leave_one_out"}
    found = {key: compare.versus(sizes[MEDIUM].rows, m, "10_fold") for key, m in rivals.items()}
    return "yes" if found["holdout_is"] == "farther" else "no", _words(s, sizes[MEDIUM], found)


def _test_large(s: Settings, sizes: dict[int, Piles]) -> tuple[str, dict[str, str]]:
    """Is one hold-out of large data closer than any method on medium data?"""
    medium = sizes[MEDIUM].summary.rms.min()
    found = {"holdout_is": compare.versus(sizes[LARGE].rows, "holdout", "10_fold")}
    words = _words(s, sizes[LARGE], found) | {"medium": Units(s).amount(medium)}
    return "yes" if sizes[LARGE].summary.rms["holdout"] < medium else "no", words


TESTS = {TINY: _test_tiny, MEDIUM: _test_medium, LARGE: _test_large}


def _words(s: Settings, piles: Piles, found: dict[str, str]) -> dict[str, str]:
    return _misses(s, piles) | {key: say(s, f"versus.{one}") for key, one in found.items()}


def _card(s: Settings, n: int, outcome: str, words: dict[str, str]) -> Card:
    badge = f":{BADGES[outcome]}-badge[{say(s, f'outcome.{outcome}')}]"
    return Card(f"**{say(s, f'advice.{n}')}**\n\n{badge}\n\n{say(s, f'evidence.{n}', **words)}")


def _film(s: Settings, sizes: dict[int, Piles], total: int, tests: dict[int, Any]) -> Film:
    lanes = Lanes(s, charts.method_lanes(s.t, ALL), sizes[TINY].reach, total)

    def step(caption: str, n: int, **options: Any) -> None:
        chart = _chart(s, lanes, {size: piles for size, piles in sizes.items() if size <= n})
        title = s.t("compare.methods.stage", count=total, n=n)
        lanes.step(caption, title, [sizes[n]], chart, pace=1.5, **options)

    for n, piles in sizes.items():
        key = "first" if n == TINY else "grow"
        step(say(s, f"step.{key}", n=n, **_misses(s, piles)), n, stagger=0.5 * (n == TINY))
        if n in tests:
            outcome, words = tests[n]
            caption = say(s, f"step.{n}", outcome=say(s, f"outcome.{outcome}"), **words)
            step(caption, n, show=Show.BEST)
    return lanes.story.film()


def _chart(s: Settings, lanes: Lanes, sizes: dict[int, Piles]) -> Json:
    units, traces = lanes.units, []
    table = pd.concat({n: piles.summary for n, piles in sizes.items()})
    for method, lane in lanes.lanes.items():
        rows = table.xs(method, level=1)
        curve = charts.measure_curve(units, rows.index, rows, "rms", lane.tone, *LOOKS[method])
        traces.append(curve | {"name": lane.title, "showlegend": True})
    tiny = sizes[TINY].summary
    top = 1.05 * max((tiny.rms + 2 * tiny.rms_se).max(), 0.01) * units.factor
    return figures.chart(
        s.t("compare.chart.rms"),
        traces,
        plots.log_axis(s.t("controls.n.label"), tuple(METHODS)),
        figures.axis(units.word("unit"), (0, top)),
        showlegend=True,
        legend={"x": 1, "xanchor": "right", "y": 1, "bgcolor": "paper/0.8"},
    )


PART = Part(
    jobs,
    tell,
    running.uses(*LEARNER, datasets={"default": 100, "high": 500}),
    (
        Try("tiny", {"model": "naive_bayes"}, answer=1),
        Try("large", {"model": "naive_bayes"}, answer=0),
    ),
    cards_across=len(TESTS),
)
