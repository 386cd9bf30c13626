"""From a situation to a method, with the reason and the experiment that backs it."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, log1p

from evalcore.data.dataset import TASKS
from evalcore.experiments import compare
from pages.compare import intervals, methods, sizes, sweeps
from pages.kit import sections
from pages.kit.blocks import Actions, Block, Button, Card, Charts, Columns, Heading, Prose, Share
from pages.kit.controls import Choice, Slider
from pages.kit.page import Part
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Options
from pages.kit.settings import Settings, resolve

SIZES = (10, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 100_000, 1_000_000)
MAP_SIZES = (10, 30, 100, 1000, 10_000, 100_000, 1_000_000)
FIT_SECONDS = (0, 1, 10, 30, 100, 600, 3600)
TONES = {"holdout": "test", "kfold": "train", "bootstrap": "accent"}
PARTS = {
    "misses": methods.PART,
    "sweep_n": sizes.PART,
    "sweep_k": sweeps.FOLDS,
    "sweep_test_size": sweeps.RATIO,
    "intervals": intervals.PART,
}


def _slider(name: str, default: int, stops: tuple[int, ...], unit: str = "") -> Slider:
    return Slider(name, default, stops[0], stops[-1], stops, unit, text=f"compare.control.{name}")


def _if_classifying(rarest: Slider, s: Settings) -> Slider | None:
    return rarest if s.task == "classification" else None


CONTROLS = (
    Slider("n", 500, SIZES[0], SIZES[-1], SIZES),
    Choice("task", TASKS[0], TASKS, text="compare.control.task"),
    replace(_slider("rarest", 50, (1, 2, 5, 10, 20, 30, 40, 50), "%"), adapt=_if_classifying),
    _slider("fit", 1, FIT_SECONDS),
    _slider("budget", 10, (1, 10, 60, 480, 1440)),
)


def advice_for(s: Settings, n: int, fit_seconds: int) -> compare.Advice:
    return compare.choose(n, s.task, s.rarest / 100, fit_seconds, 60 * s.budget)


def build(s: Settings, _: Sequence[object]) -> list[Block]:
    advice = advice_for(s, s.n, s.fit)
    seconds, method = advice.fits * s.fit, advice.method
    cost = "over" if seconds > 60 * s.budget else "cost" if seconds >= 60 else "quick"
    minutes = ceil(seconds / 60) if cost == "over" else round(seconds / 60)
    lesson = Button(s.say("lesson", title=s.t(f"{method}.menu")), s.link_to(method))
    evidence, notes = _evidence(s, advice)
    name = f"{method}_stratified" if advice.stratify else method
    answer: list[Block] = [
        Heading(s.say(f"method.{name}", k=advice.fits)),
        Prose(s.say(f"reason.{advice.reason}", n=s.n, k=advice.fits)),
        Prose(s.say(cost, fits=advice.fits, minutes=minutes, budget=s.budget)),
    ]
    if "part" in s.view.restricted:
        answer.append(Actions([lesson]))
    else:
        answer += [Actions([evidence, lesson]), *notes]
    columns = Columns([[Card(answer, TONES[method])], [Charts([_map(s)])]], narrowest=24)
    share = Actions([Share(s.t("player.share"))])
    return [columns, Prose(s.say("reading")), share, *sections.remember(s)]


def _evidence(s: Settings, advice: compare.Advice) -> tuple[Button, list[Block]]:
    """The experiment on simulated data like the visitor's, and where it has to differ."""
    part, is_classifying = PARTS[advice.experiment], s.task == "classification"
    wanted = {"n": s.n, "share": s.rarest} if is_classifying else {"n": s.n}
    opened = resolve(Settings(s.page), part.controls, {k: str(v) for k, v in wanted.items()})
    used = {name: value for name, value in opened.values if name in wanted}
    notes: list[Block] = [
        Prose(s.say(f"nearest.{name}", used=value, wanted=wanted[name]), "small")
        for name, value in used.items()
        if value != wanted[name]
    ]
    if not is_classifying:
        used["data"] = "curve"
    if advice.reason == "small_data":
        used["neighbours"] = 1  # the reason speaks of a model that memorises
    label = s.say("evidence", part=s.say(f"part.{part.name}"))
    return Button(label, s.link_to(s.page, part=part.name, **used)), notes


def _map(s: Settings) -> Chart:
    """The advice for other sizes and fitting times. A cell's number is its count of fits."""
    counts, times = _with(s.n, MAP_SIZES), _with(s.fit, FIT_SECONDS)
    cells = [
        (x, y, advice_for(s, n, fit)) for x, n in enumerate(counts) for y, fit in enumerate(times)
    ]

    def tile(x: int, y: int, **style: object) -> Options:
        box = {"x0": x - 0.47, "x1": x + 0.47, "y0": y - 0.46, "y1": y + 0.46}
        return {"type": "rect", "layer": "below", "line": {"width": 0}, **box, **style}

    shapes = [tile(x, y, fillcolor=f"{TONES[advice.method]}/0.3") for x, y, advice in cells]
    shapes.append(tile(counts.index(s.n), times.index(s.fit), line={"color": "ink", "width": 3}))
    across, up, advised = zip(*cells, strict=True)
    texts = figures.named([s.say(f"cell.{a.method}", k=a.fits) for a in advised], "middle center")
    traces = [figures.dots(across, up, "ink/0", hoverinfo="skip") | texts]
    traces += [figures.key(s.say(f"key.{method}"), f"{tone}/0.5") for method, tone in TONES.items()]
    x = figures.axis(s.t("controls.n.label"), names=[_short(s, n) for n in counts])
    names = [s.t.format_field(seconds, "") for seconds in times]
    y = figures.axis(s.say("time_axis"), names=names, showgrid=False)
    return figures.chart(s.say("map"), traces, x, y, height=18, shapes=shapes, showlegend=True)


def _with(value: int, stops: tuple[int, ...]) -> list[int]:
    """The stops, with `value` in place of the nearest."""
    nearest = min(stops, key=lambda stop: abs(log1p(stop) - log1p(value)))
    return [value if stop == nearest else stop for stop in stops]


def _short(s: Settings, n: int) -> str:
    key, size = ("million", n / 10**6) if n >= 10**6 else ("thousand", n / 1000)
    return s.say(key, size=float(f"{size:.2g}")) if n >= 1000 else str(n)


PART = Part("choose", CONTROLS, build)
