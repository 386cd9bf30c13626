"""Scalability: how the times to train and to predict grow with the number of examples."""

from typing import Any

from evalcore.data.populations import POPULATIONS
from evalcore.experiments.criteria.resources import QUERIES, SLOPE_POINTS, Growth, scaling
from pages.criteria import setting
from pages.criteria.efficiency import time_axis
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Part, Telling, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json
from pages.kit.text import as_latex

SIMULATED = ("moons", "blobs", "noise")
DOUBLINGS = 4


def measure(s: Settings, name: str) -> dict[str, Growth]:
    """Real data cannot grow, so the two moons stand in for it."""
    population = choices.dataset(s).population or POPULATIONS["moons"]
    sizes = [s.most // 2**halvings for halvings in range(DOUBLINGS + 1)]
    return scaling(setting.learner(s, name), population, sizes, s.seed)


def jobs(s: Settings) -> list[Job]:
    return [setting.job(s, measure, name, also=("most",)) for name in s.models]


def tell(s: Settings, measured: list[dict[str, Growth]]) -> Telling:
    t, growths = s.t, dict(zip(s.models, measured, strict=True))
    steepest = max(growths, key=lambda name: growths[name]["train"].slope)
    growth = growths[steepest]["train"]
    values = {"name": plots.name_of(t, steepest), "slope": growth.slope}
    slope, factor = (as_latex(t.format_field(v, "z.2f")) for v in (growth.slope, growth.factor(2)))
    facts: dict[str, Any] = {
        f"{name}_{phase}": found.slope
        for name, phases in growths.items()
        for phase, found in phases.items()
    }
    return Telling(
        lead=say(s, "lead", factor=growth.factor(10), **values),
        charts=[_chart(s, phase, growths) for phase in ("train", "predict")],
        formulas=[
            r"T \approx a\,n^b \iff \log T \approx \log a + b \log n",
            rf"\frac{{T(2n)}}{{T(n)}} \approx 2^b = 2^{{{slope}}} = {factor}",
        ],
        reading=say(s, "reading", points=SLOPE_POINTS, name=values["name"]),
        facts=facts,
    )


def _chart(s: Settings, phase: str, growths: dict[str, dict[str, Growth]]) -> Json:
    traces, labels = [], []
    for name, phases in growths.items():
        growth, (tone, symbol) = phases[phase], plots.LOOKS[name]
        sizes, fitted = growth.fitted
        traces += [
            plots.curve(growth.sizes, 1000 * growth.seconds, f"{tone}/0.6", symbol, "dot"),
            figures.line(sizes, 1000 * fitted, tone, width=3),
        ]
        slope = s.t.format_field(growth.slope, "z.1f")
        labels.append(plots.end_label(s.t, name, 1000 * fitted[-1], slope))
    x = plots.log_axis(say(s, "size_axis"), growth.sizes)
    y = time_axis(say(s, "time_axis"), *(phases[phase].seconds for phases in growths.values()))
    return figures.chart(say(s, phase, queries=QUERIES), traces, x, y, labels, height=26)


PART = Part(
    jobs,
    tell,
    {name: {} for name in (*setting.SHARED, "most") if name != "n"}
    | {"data": {"options": SIMULATED}},
    (
        Try("slope", {"data": "noise", "models": "logistic,svm", "most": 4000}, answer=1),
        Try("predict", {"models": "logistic,svm", "most": 4000}, answer=1),
    ),
)
