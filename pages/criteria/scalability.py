"""Scalability: how the times to train and to predict grow with the number of examples."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from evalcore.experiments.criteria.resources import (
    QUERIES,
    SLOPE_POINTS,
    Growth,
    Resources,
    growths,
    resources,
    slope_lead,
)
from pages.criteria import common
from pages.criteria.efficiency import time_axis, timing_seconds
from pages.kit import choices, sections
from pages.kit.blocks import Block, Charts, Prose
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex

DOUBLINGS = 4
MOST = Slider("most", 8000, 2000, 16_000, (4000, 8000), text="criteria.control.most")
CONTROLS = (common.MODELS, replace(common.DATA, options=common.SIMULATED), *common.MORE, MOST)
TRIES = (
    Try("slope", {"data": "noise", "models": "logistic,svm", "most": 4000}, answer=1),
    Try("predict", {"models": "logistic,svm", "most": 4000}, answer=1),
)
Growths = dict[str, dict[str, Growth]]  # by learner, then by phase


def sizes(s: Settings) -> list[int]:
    return sorted(s.most // 2**halvings for halvings in range(DOUBLINGS + 1))


def measure(s: Settings) -> Resources:
    return resources(choices.learner(s), choices.dataset(s), choices.population(s).fresh)


def jobs(s: Settings) -> list[PartJob]:
    """Real data cannot grow, so the two moons stand in for it."""
    data = s.data if s.data in common.SIMULATED else "moons"
    each = (common.alone(s, name, data=data, n=n) for name in s.models for n in sizes(s))
    return [PartJob(measure, own, seconds=timing_seconds(own)) for own in each]


def gather(s: Settings, measured: Iterable[Resources]) -> Growths:
    costs = iter(measured)
    return {name: growths({n: next(costs) for n in sizes(s)}) for name in s.models}


def build(s: Settings, measured: Sequence[Resources]) -> list[Block]:
    t, found = s.t, gather(s, measured)
    slopes = {name: found[name]["train"].slope for name in s.models}
    steepest = slope_lead(slopes, higher_is_better=True)
    b, name = round(slopes[steepest.winner], 1), plots.names_of(t, steepest.leaders)
    slope, factor = (as_latex(t.format_field(value, "z.1f")) for value in (b, 2**b))
    formulas = [
        r"T \approx a\,n^b \iff \log T \approx \log a + b \log n",
        rf"\frac{{T(2n)}}{{T(n)}} \approx 2^b = 2^{{{slope}}} \approx {factor}",
    ]
    facts = {f"{n}_{phase}": each.slope for n in found for phase, each in found[n].items()}
    return [
        Prose(s.say("lead", name=name, slope=b, factor=float(f"{10**b:.2g}"))),
        Charts([_chart(s, phase, found) for phase in ("train", "predict")]),
        common.share(s),
        *sections.formula(s, formulas, s.say("reading", points=SLOPE_POINTS, name=name)),
        *sections.try_this(s, TRIES, facts),
        *sections.remember(s),
    ]


def _chart(s: Settings, phase: str, found: Growths) -> Chart:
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
    x = plots.log_axis(s.say("size_axis"), sizes(s))
    y = time_axis(s.say("time_axis"), [phases[phase].seconds for phases in found.values()])
    return figures.chart(s.say(phase, queries=QUERIES), traces, x, y, labels, height=26)


PART = Part("scalability", CONTROLS, build, jobs, tries=TRIES)
