"""Choosing features before cross-validation."""

from dataclasses import replace
from functools import partial

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.pitfalls.preparing import KEEP, Selection, leanings, selection
from pages.kit.export.code import data_code
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.pitfalls.pitfall import Pitfall, Program, slider
from pages.pitfalls.strips import Strips
from pages.pitfalls.teller import LEAK, TONES, Shot, Teller


def tell(teller: Teller[Selection]) -> None:
    result = teller.result
    everyone, (train, test) = np.arange(teller.n), result.leaky.splits[0]
    honest, kept = result.honest[0], result.leaky.data
    sorted_out = leanings(kept, everyone)
    leaky_sides, honest_sides = leanings(kept, train), leanings(honest.data, train)
    strips = Strips(teller, np.abs([sorted_out, leaky_sides, honest_sides]).max())
    one, two = strips.guides("train"), strips.guides("train", "test")
    step = partial(teller.step, keep=KEEP, test=len(test), train=len(train))
    teller.begin(leaks=teller.s.features > KEEP)

    mixed = [strips.everyone(leanings(result.wide, everyone))]
    step("data", Shot(mixed, _histogram(teller, everyone, []), one))
    chosen = _histogram(teller, everyone, list(kept.X), LEAK)
    bins = [strips.frame(leaky=True), strips.everyone(sorted_out)]
    step("choose", Shot(bins, chosen, one), resume=True)
    shot = Shot(strips.split(leaky_sides, train, test, leaky=True), chosen, two)
    step("leak", shot)
    missed = result.leaky.mistakes[0]
    step("wrong", replace(shot, wrong=missed), hits=len(test) - len(missed))

    chosen = _histogram(teller, train, list(honest.data.X))
    shot = Shot(strips.split(honest_sides, train, test, leaky=False), chosen, two)
    step("repair", shot)
    missed = honest.mistakes[0]
    step("right", replace(shot, wrong=missed), hits=len(test) - len(missed))
    bins = strips.with_fresh(sorted_out, leanings(kept, everyone, teller.fresh))
    chosen = _histogram(teller, everyone, list(kept.X))
    step("truth", Shot(bins, chosen, strips.guides("train", "fresh"), teller.fresh_mistakes))


def _histogram(
    teller: Teller[Selection], rows: Array, kept: list[str], tone: str = TONES["right"]
) -> Chart:
    """The features by their correlation with the class in `rows`. A log scale shows the tails."""
    correlations = teller.result.correlations(rows)
    is_kept = teller.result.wide.X.columns.isin(kept)
    reach = min(5 / np.sqrt(teller.n), 1)
    edges = np.linspace(-reach, reach, 42)
    middles = (edges[1:] + edges[:-1]) / 2
    traces = [
        figures.bars(middles, np.histogram(values, edges)[0], colour)
        for values, colour in ((correlations, "idle/0.6"), (correlations[is_kept], tone))
    ]
    x = figures.axis(teller.say("chart.x"), (-reach, reach))
    y = figures.axis(teller.say("chart.y"), (0.6, len(correlations) / 5), log=True, dtick=1)
    title = teller.say("chart.kept" if kept else "chart.all", keep=KEEP, rows=len(rows))
    return figures.chart(title, traces, x, y, barmode="overlay", bargap=0.1)


def program(s: Settings, result: Selection) -> Program:
    return Program(
        f"""from sklearn.feature_selection import SelectKBest

{data_code(s, result.wide)}
model = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
cv = StratifiedKFold(5, shuffle=True, random_state={s.seed})""",
        f"""best = SelectKBest(k={KEEP}).fit_transform(X, y)
wrong = cross_val_score(model, best, y, cv=cv).mean()""",
        f"""steps = make_pipeline(SelectKBest(k={KEEP}), model)
right = cross_val_score(steps, X, y, cv=cv).mean()""",
    )


PITFALL = Pitfall(
    "selection",
    slider("features", 5000, (KEEP, 200, 500, 1000, 5000)),
    (slider("n", 50, (20, 30, 50, 80, 100, 150)),),
    selection,
    tell,
    program,
    [Try("no_choice", {"features": 100}, answer=2), Try("more_examples", {"n": 150}, answer=1)],
    guessed="wrong",
)
