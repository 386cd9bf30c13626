"""The two timed criteria. Efficiency is what a model costs; scalability is how that cost grows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from evalcore.experiments.criteria import resources
from evalcore.experiments.criteria.resources import QUERIES, SLOPE_POINTS, Growth, Resources
from evalcore.scoring.leaders import as_printed
from pages.criteria import common
from pages.criteria.common import DATA, MODELS, MORE
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Prose
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Axis, Chart
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex

HEIGHT = 13.5
UNITS = {"train": "ms", "predict": "ms", "memory": "kB"}
PREDICTIONS = np.array([10**3, 10**4, 10**5, 10**6])
DOUBLINGS = 4
MOST = Slider("most", 8000, 2000, 16_000, (4000, 8000), text="criteria.control.most")
COST_CONTROLS = (MODELS, DATA, replace(common.N, place="own"), *MORE)
COST_TRIES = (
    Try("memory", {"data": "breast_cancer", "models": "knn,logistic,tree"}, answer=0),
    Try("forest", {"models": "tree,forest"}, answer=2),
)
GROWTH_CONTROLS = (MODELS, replace(DATA, options=common.SIMULATED), *MORE, MOST)
GROWTH_TRIES = (
    Try("slope", {"data": "noise", "models": "logistic,svm", "most": 4000}, answer=1),
    Try("predict", {"models": "logistic,svm", "most": 4000}, answer=1),
)
Growths = dict[str, dict[str, Growth]]  # by learner, then by phase


def time_axis(title: str, seconds: ArrayLike) -> Axis:
    """Milliseconds on a logarithmic scale, wide enough for all these times."""
    low, high = 1000 * np.min(seconds), 1000 * np.max(seconds)
    ticks = [step * 10.0**power for power in range(-3, 7) for step in (1, 3)]
    ticks = ticks[::2] if high > 100 * low else ticks
    return figures.axis(title, (low / 2, high * 2), log=True, tickvals=ticks)


def _seconds(s: Settings) -> float:
    return budget.timing(choices.dataset(s), choices.learner(s))


def measure_cost(s: Settings) -> Resources:
    return resources.resources(choices.learner(s), *common.sides(s, common.folds(s)))


def cost_jobs(s: Settings) -> list[PartJob]:
    return [PartJob(measure_cost, own, seconds=_seconds(own)) for own in common.each_alone(s)]


def costs_in_units(s: Settings, measured: Sequence[Resources]) -> dict[str, dict[str, float]]:
    """By cost, in its UNITS, and then by learner."""
    costs = dict(zip(s.models, measured, strict=True))
    return {
        "train": {name: 1000 * cost.train_seconds for name, cost in costs.items()},
        "predict": {name: 1000 * cost.predict_seconds for name, cost in costs.items()},
        "memory": {name: cost.saved_bytes / 1000 for name, cost in costs.items()},
    }


def build_costs(s: Settings, measured: Sequence[Resources]) -> list[Block]:
    t, costs, first = s.t, costs_in_units(s, measured), s.models[0]
    charts = []
    for key, values in costs.items():
        texts = [f"{t.number(value)} {UNITS[key]}" for value in values.values()]
        x = figures.axis(s.say(f"{key}_axis"), (0, 1.45 * max(values.values())))
        charts.append(plots.learner_bars(t, s.say(key, queries=QUERIES), values, texts, x, HEIGHT))
    totals = np.array([cost.total_seconds(PREDICTIONS) for cost in measured])
    x, y = plots.log_axis(s.say("total_axis"), PREDICTIONS), time_axis(s.say("train_axis"), totals)
    curves = dict(zip(s.models, 1000 * totals, strict=True))
    charts.append(plots.learner_curves(t, s.say("total"), PREDICTIONS, curves, x, y, HEIGHT))
    once, each = (as_printed(costs[key][first], is_share=False) for key in ("train", "predict"))
    train, predict, total = (as_latex(t.number(term)) for term in (once, each, once + 100 * each))
    formula = rf"T = T_{{train}} + m\,T_{{predict}} = {train} + 100 \times {predict} = {total}"
    reading = s.say("reading", name=plots.name_of(t, first), queries=QUERIES)
    facts = {name: f"{t.number(size)} kB" for name, size in costs["memory"].items()}
    return [
        Prose(s.say("lead", n=common.folds(s).train_sizes[0], data=common.data_name(s))),
        Charts(charts),
        common.share(s),
        *sections.formula(s, [formula + r"\ \mathrm{ms}"], reading),
        *sections.closing(s, COST_TRIES, facts),
    ]


def _sizes(s: Settings) -> list[int]:
    return sorted(s.most // 2**halvings for halvings in range(DOUBLINGS + 1))


def measure_growth(s: Settings) -> Resources:
    return resources.resources(choices.learner(s), choices.dataset(s), choices.population(s).fresh)


def growth_jobs(s: Settings) -> list[PartJob]:
    """Real data cannot grow, so the two moons stand in for it."""
    data = s.data if s.data in common.SIMULATED else "moons"
    each = (common.alone(s, name, data=data, n=n) for name in s.models for n in _sizes(s))
    return [PartJob(measure_growth, own, seconds=_seconds(own)) for own in each]


def growths(s: Settings, measured: Iterable[Resources]) -> Growths:
    costs = iter(measured)
    return {name: resources.growths({n: next(costs) for n in _sizes(s)}) for name in s.models}


def build_growth(s: Settings, measured: Sequence[Resources]) -> list[Block]:
    t, found = s.t, growths(s, measured)
    slopes = {name: found[name]["train"].slope for name in s.models}
    steepest = resources.slope_lead(slopes, higher_is_better=True)
    b, name = round(slopes[steepest.winner], 1), plots.names_of(t, steepest.leaders)
    slope, factor = (as_latex(t.format_field(value, "z.1f")) for value in (b, 2**b))
    formulas = [
        r"T \approx a\,n^b \iff \log T \approx \log a + b \log n",
        rf"\frac{{T(2n)}}{{T(n)}} \approx 2^b = 2^{{{slope}}} \approx {factor}",
    ]
    facts = {f"{n}_{phase}": each.slope for n in found for phase, each in found[n].items()}
    return [
        Prose(s.say("lead", name=name, slope=b, factor=float(f"{10**b:.2g}"))),
        Charts([_growth_chart(s, phase, found) for phase in ("train", "predict")]),
        common.share(s),
        *sections.formula(s, formulas, s.say("reading", points=SLOPE_POINTS, name=name)),
        *sections.closing(s, GROWTH_TRIES, facts),
    ]


def _growth_chart(s: Settings, phase: str, found: Growths) -> Chart:
    traces, labels = [], []
    for name, phases in found.items():
        growth, (tone, symbol) = phases[phase], plots.LOOKS[name]
        largest, fitted = growth.fitted
        traces += [
            plots.curve(growth.sizes, 1000 * growth.seconds, f"{tone}/0.6", symbol, "dot"),
            figures.line(largest, 1000 * fitted, tone, width=3),
        ]
        slope = s.t.format_field(growth.slope, "z.1f")
        labels.append(plots.end_label(s.t, name, 1000 * fitted[-1], slope))
    x = plots.log_axis(s.say("size_axis"), _sizes(s))
    y = time_axis(s.say("time_axis"), [phases[phase].seconds for phases in found.values()])
    return figures.chart(s.say(phase, queries=QUERIES), traces, x, y, labels, height=26)


EFFICIENCY = Part("efficiency", COST_CONTROLS, build_costs, cost_jobs, tries=COST_TRIES)
SCALABILITY = Part("scalability", GROWTH_CONTROLS, build_growth, growth_jobs, tries=GROWTH_TRIES)
