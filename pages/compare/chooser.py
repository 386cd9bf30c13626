"""From a situation to a method, with the reason and the experiment that backs it."""

from dataclasses import dataclass, field
from math import log1p
from typing import Any

import streamlit as st

from evalcore.experiments import compare
from pages.kit.controls import UNUSED, Settings, Slider
from pages.kit.frame.page import draw, restricted
from pages.kit.frame.parts import Part, Telling, say
from pages.kit.frame.site import page_link
from pages.kit.pictures import figures
from pages.kit.pictures.component import show_charts
from pages.kit.pictures.figures import Json

SIZES = (10, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 100_000, 1_000_000)
MAP_SIZES = (10, 30, 100, 1000, 10_000, 100_000, 1_000_000)
FIT_SECONDS = (0, 1, 10, 30, 100, 600, 3600)
TONES = {"holdout": "test", "kfold": "train", "bootstrap": "accent"}
PARTS = {
    "misses": "methods",
    "sweep_n": "size",
    "sweep_k": "folds",
    "sweep_test_size": "ratio",
    "intervals": "intervals",
}


def _slider(name: str, default: int, stops: tuple[int, ...], **more: Any) -> Slider:
    words = f"compare.control.{name}"
    return Slider(name, default, stops[0], stops[-1], stops, text=words, place="none", **more)


SLIDERS = (
    _slider(
        "rarest",
        50,
        (1, 2, 5, 10, 20, 30, 40, 50),
        unit="%",
        adapt=lambda s: {} if s.task == "classification" else UNUSED,
    ),
    _slider("fit", 1, FIT_SECONDS),
    _slider("budget", 10, (1, 10, 60, 480, 1440)),
)


@dataclass(frozen=True)
class Advised(Telling):
    """`evidence` is a link to the experiment behind the advice, and `lesson` the method's page."""

    evidence: dict[str, Any] = field(default_factory=dict)
    lesson: str = ""


def advice_for(s: Settings, n: int, fit_seconds: int) -> compare.Advice:
    return compare.choose(n, s.task, s.rarest / 100, fit_seconds, 60 * s.budget)


def tell(s: Settings, measured: list) -> Advised:
    advice = advice_for(s, s.n, s.fit)
    name = say(s, f"method.{advice.method}{'_stratified' * advice.stratify}", k=advice.fits)
    seconds = advice.fits * s.fit
    cost = "over" if seconds > 60 * s.budget else "cost" if seconds >= 60 else "quick"
    paragraphs = [
        f"## :primary[{name}]",
        say(s, f"reason.{advice.reason}", n=s.n, k=advice.fits),
        say(s, cost, fits=advice.fits, minutes=seconds / 60, budget=s.budget),
    ]
    return Advised(
        facts={},
        lead="\n\n".join(paragraphs),
        charts=[_map(s)],
        reading=say(s, "reading"),
        evidence=_evidence(s, advice),
        lesson=advice.method,
    )


def _evidence(s: Settings, advice: compare.Advice) -> dict[str, Any]:
    """The experiment on simulated data like the visitor's. Its part clamps `n`."""
    link = {"part": PARTS[advice.experiment], "n": s.n}
    if advice.reason == "small_data":
        link["neighbours"] = 1  # the reason speaks of a model that memorises
    return link | ({"share": s.rarest} if s.task == "classification" else {"data": "curve"})


def _map(s: Settings) -> Json:
    """The advice for other sizes and fitting times. A cell's number is its count of fits."""
    sizes, times = (_with(s.n, MAP_SIZES), _with(s.fit, FIT_SECONDS))
    cells = [
        (x, y, advice_for(s, n, fit)) for x, n in enumerate(sizes) for y, fit in enumerate(times)
    ]

    def tile(x: int, y: int, **style: Any) -> Json:
        box = {"x0": x - 0.47, "x1": x + 0.47, "y0": y - 0.46, "y1": y + 0.46}
        return {"type": "rect", "layer": "below", "line": {"width": 0}} | box | style

    shapes = [tile(x, y, fillcolor=f"{TONES[advice.method]}/0.3") for x, y, advice in cells]
    shapes.append(tile(sizes.index(s.n), times.index(s.fit), line={"color": "ink", "width": 3}))
    across, up, advised = zip(*cells, strict=True)
    texts = figures.named([say(s, f"cell.{a.method}", k=a.fits) for a in advised], "middle center")
    traces = [figures.dots(across, up, "ink/0", hoverinfo="skip") | texts]
    traces += [
        figures.key(say(s, f"key.{method}"), f"{tone}/0.5") for method, tone in TONES.items()
    ]
    x = figures.axis(s.t("controls.n.label"), names=[_short(s, n) for n in sizes])
    y = figures.axis(
        say(s, "time_axis"), names=[s.t.format_field(v, "") for v in times], showgrid=False
    )
    return figures.chart(say(s, "map"), traces, x, y, height=18, shapes=shapes, showlegend=True)


def _with(value: int, stops: tuple[int, ...]) -> list[int]:
    """The stops, with `value` in place of the nearest."""
    nearest = min(stops, key=lambda stop: abs(log1p(stop) - log1p(value)))
    return [value if stop == nearest else stop for stop in stops]


def _short(s: Settings, n: int) -> str:
    key, size = ("million", n / 10**6) if n >= 10**6 else ("thousand", n / 1000)
    return say(s, key, size=float(f"{size:.2g}")) if n >= 1000 else str(n)


def show(telling: Telling, s: Settings) -> None:
    """The questions stand beside the answer, since a phone folds the sidebar away."""
    assert isinstance(telling, Advised)
    questions, answer = st.columns([1, 2], gap="medium")
    with questions.container(border=True, gap="xsmall"):
        for control in s.controls:
            if not control.fixed and control.name != "part":
                draw(control, s)
    with answer.container(gap="xsmall"):
        with st.container(border=True, gap="xsmall"):
            st.markdown(telling.lead)
            with st.container(horizontal=True):
                if "part" not in restricted():
                    label = say(s, "evidence", part=s.t(f"compare.part.{telling.evidence['part']}"))
                    page_link("compare", label, telling.evidence, icon=":material/science:")
                label = say(s, "lesson", title=s.t(f"{telling.lesson}.menu"))
                page_link(telling.lesson, label, icon=":material/school:")
        show_charts(telling.charts, s.t)


PART = Part(
    lambda s: [],
    tell,
    {name: {} for name in ("task", "rarest", "fit", "budget")}
    | {"n": {"default": 500, "low": 10, "high": SIZES[-1], "stops": SIZES, "place": "none"}},
)
