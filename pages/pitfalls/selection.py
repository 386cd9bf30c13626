"""Choosing features before cross-validation."""

from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.pitfalls.preparing import Selection, leanings, selection
from pages.kit.controls import Settings
from pages.kit.export.code import data_code
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json
from pages.pitfalls.part import LEAK, TONES, Code, Part, Teller, slider
from pages.pitfalls.strips import Strips

KEEP = 100


def tell(teller: Teller) -> None:
    result: Selection = teller.result
    everyone, (train, test) = np.arange(teller.n), result.leaky.splits[0]
    honest, kept = result.honest[0], result.leaky.data
    sorted_out = leanings(kept, everyone)
    leaky_sides, honest_sides = leanings(kept, train), leanings(honest.data, train)
    strips = Strips(teller, np.abs([sorted_out, leaky_sides, honest_sides]).max())
    one, two = strips.guides("train"), strips.guides("train", "test")
    teller.begin()
    teller.leaks = teller.settings.features > KEEP

    def say(key: str, **values: Any) -> str:
        return teller.say(f"step.{key}", keep=KEEP, test=len(test), train=len(train), **values)

    mixed = [strips.everyone(leanings(result.wide, everyone))]
    teller.step(say("data"), mixed, _histogram(teller, everyone), guides=one)
    chosen = _histogram(teller, everyone, kept.X.columns, LEAK)
    bins = [strips.frame(leaky=True), strips.everyone(sorted_out)]
    teller.step(say("choose"), bins, chosen, guides=one, resume=True)
    bins, missed = strips.split(leaky_sides, train, test, True), result.leaky.mistakes[0]
    teller.step(say("leak"), bins, chosen, guides=two)
    caption = say("wrong", hits=len(test) - len(missed))
    teller.step(caption, bins, chosen, "wrong", guides=two, wrong=missed)

    rechosen = _histogram(teller, train, honest.data.X.columns, TONES["right"])
    bins, missed = (
        strips.split(honest_sides, train, test, False),
        honest.mistakes[0],
    )
    teller.step(say("repair"), bins, rechosen, guides=two)
    caption = say("right", hits=len(test) - len(missed))
    teller.step(caption, bins, rechosen, "right", guides=two, wrong=missed)
    bins = strips.with_fresh(sorted_out, leanings(kept, everyone, teller.fresh))
    chosen = _histogram(teller, everyone, kept.X.columns, TONES["right"])
    teller.fresh_step(say("truth"), bins, chosen, guides=strips.guides("train", "fresh"))


def _histogram(teller: Teller, rows: Array, kept: Any = (), tone: str = LEAK) -> Json:
    """The features by their correlation with the class in `rows`. A log scale shows the tails."""
    correlations, is_kept = (
        teller.result.correlations(rows),
        teller.result.wide.X.columns.isin(kept),
    )
    reach = min(5 / np.sqrt(teller.n), 1)
    edges = np.linspace(-reach, reach, 42)
    middles = (edges[1:] + edges[:-1]) / 2
    traces = [
        figures.bars(middles, np.histogram(values, edges)[0], colour)
        for values, colour in ((correlations, "idle/0.6"), (correlations[is_kept], tone))
    ]
    x = figures.axis(teller.say("chart.x"), (-reach, reach))
    y = figures.axis(teller.say("chart.y"), (0.6, len(correlations) / 5), log=True, dtick=1)
    title = teller.say("chart.kept" if len(kept) else "chart.all", keep=KEEP, rows=len(rows))
    return figures.chart(title, traces, x, y, barmode="overlay", bargap=0.1)


def code(s: Settings, result: Selection) -> Code:
    return Code(
        f"""from sklearn.feature_selection import SelectKBest

{data_code(s, result.wide)}
model = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
cv = StratifiedKFold(5, shuffle=True, random_state={s.seed})""",
        f"""best = SelectKBest(k={KEEP}).fit_transform(X, y)
wrong = cross_val_score(model, best, y, cv=cv).mean()""",
        f"""steps = make_pipeline(SelectKBest(k={KEEP}), model)
right = cross_val_score(steps, X, y, cv=cv).mean()""",
    )


PART = Part(
    "selection",
    slider("features", 5000, (KEEP, 200, 500, 1000, 5000)),
    (slider("n", 50, (20, 30, 50, 80, 100, 150)),),
    selection,
    lambda s: {"features": s.features, "n": s.n, "keep": KEEP},
    tell,
    code,
    guessed="wrong",
)
