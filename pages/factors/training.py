"""Training size: a learning curve with its spread."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.data.dataset import FRESH_EXAMPLES
from evalcore.experiments.factors import sizes
from evalcore.experiments.factors.sizes import LearningCurve
from pages.factors import common
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Player
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart, Level, Panel
from pages.kit.pictures.model_view import ModelView, Surface, class_keys
from pages.kit.pictures.story import Bin, Key, Story, stage_sample
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.kit.text import as_latex

REPEATS = 20
SMALLEST = 10
FRESH_SHOWN = 80
LARGEST = replace(
    common.N,
    default=320,
    low=40,
    high=1280,
    stops=(80, 160, 320, 640),
    text="factors.control.largest",
    place="own",
)
CONTROLS = (common.DATA, LARGEST, *common.LEARNER, *common.POPULATION)
TRIES = (
    Try("double", {"n": 640}, answer=2),
    Try("straight", {"n": 1280, "model": "logistic"}, answer=1),
    Try("nothing", {"data": "noise"}, answer=0),
)


def _sizes(s: Settings) -> list[int]:
    """Each is about twice the one before, and the last is n."""
    halves = (s.n // 2**times for times in range(8))
    return sorted(size for size in halves if size >= SMALLEST)


def draw_models(s: Settings) -> tuple[Array, dict[int, Surface]]:
    """The first training set's model at each size: its answers on the stage, and its boundary."""
    data = choices.dataset(s)
    models = ec.evaluate(choices.learner(s), data, sizes.first_examples(s.n, _sizes(s)))
    answers = models.predict(choices.population(s).fresh.X[:FRESH_SHOWN])
    return answers, ModelView(data, s.t).surfaces(models, range(len(answers)))


def measure(s: Settings, batch: range) -> Array:
    datasets = sizes.samples(choices.population(s), s.n, len(batch), s.seed, batch.start)
    return sizes.growing_scores(choices.learner(s), datasets, _sizes(s))


def jobs(s: Settings) -> list[PartJob]:
    own, each = s.only(*common.NAMES), budget.fresh_scoring(s.model, _sizes(s))
    batches = budget.batches(REPEATS, each)
    scoring = [PartJob(measure, own, batch, seconds=each * len(batch)) for batch in batches]
    return [PartJob(draw_models, own, seconds=each / 3 + budget.BOUNDARY_SECONDS), *scoring]


def build(s: Settings, measured: Sequence[Any]) -> list[Block]:
    t, curve = s.t, LearningCurve(np.array(_sizes(s)), np.vstack(measured[1:]))
    largest = curve.scores[:, -1]
    first, last, mean = (as_latex(t.percent(x)) for x in (largest[0], largest[-1], curve.mean[-1]))
    formula = (
        rf"\overline{{\mathrm{{accuracy}}}}({s.n}) = \frac{{1}}{{{REPEATS}}}"
        rf"\,({first} + \dots + {last}) = {mean}"
    )
    doublings = [f"{small}\n→ {large}" for small, large in pairwise(curve.sizes)]
    gains = _points_chart(s, "gains", doublings, _gains(s, curve))
    return [
        _story(s, curve, *measured[0]),
        *sections.formula(s, [formula], s.say("reading", repeats=REPEATS, fresh=FRESH_EXAMPLES)),
        Charts([gains, _points_chart(s, "spread", list(map(str, curve.sizes)), curve.spread)]),
        *sections.closing(s, TRIES, _facts(s, curve)),
    ]


def _gains(s: Settings, curve: LearningCurve) -> Array:
    return np.array([ScoreFormat(s.t).gap(after, before) for before, after in pairwise(curve.mean)])


def _facts(s: Settings, curve: LearningCurve) -> dict[str, object]:
    return {
        "n": curve.sizes[-1],
        "smallest": curve.sizes[0],
        "start": curve.mean[0],
        "end": curve.mean[-1],
        "first": 100 * _gains(s, curve)[0],
        "last": 100 * _gains(s, curve)[-1],
    }


def _points_chart(s: Settings, key: str, names: list[str], shares: Array) -> Chart:
    points = 100 * shares
    texts = [s.t.format_field(value, "z.1f") for value in points]
    bars = figures.bars(range(len(names)), points, "train", texts)
    x = figures.axis(s.say("size_axis"), names=names)
    y = figures.axis(s.t("factors.points_axis"), figures.span(0, 1, points))
    return figures.chart(s.say(key), [bars], x, y)


def _chart(
    s: Settings, curve: LearningCurve, done: int, others: bool = False, mean: bool = False
) -> Chart:
    def label(key: str, scores: Array, tone: str) -> Level:
        return Level(scores[-1], s.say(f"level.{key}", score=scores[-1]), tone, None)

    at, own, usual = curve.sizes, curve.scores[0, :done], curve.mean[:done]
    traces = [figures.line(at, row, "idle/0.45", width=1) for row in curve.scores[1:] if others]
    if mean:
        band = figures.band(at, curve.mean - curve.spread, curve.mean + curve.spread, "train")
        traces += [band, plots.curve(at, usual, "train")]
        labels = [label("mean", usual, "train")]
    else:  # one training set can be far from typical
        traces.append(plots.curve(at[:done], usual, "muted", "diamond-open", "dot"))
        traces.append(plots.curve(at[:done], own, "train"))
        labels = [label("own", own, "train"), label("mean", usual, "muted")]
    x = plots.log_axis(s.say("size_axis"), at)
    y = ScoreFormat(s.t).axis(curve.scores)
    return figures.chart(s.say("band" if mean else "curve"), traces, x, y, labels, gutter=17)


def _story(
    s: Settings, curve: LearningCurve, answers: Array, surfaces: dict[int, Surface]
) -> Player:
    t, data, n = s.t, choices.dataset(s), s.n
    labels, tested = choices.population(s).fresh.target[:FRESH_SHOWN], n + np.arange(FRESH_SHOWN)
    shown = stage_sample(n, np.arange(4 * SMALLEST))
    legend = [*class_keys(data, t), plots.wrong_key(t)]
    if len(shown) < n:
        legend.append(Key(t("player.sample", shown=len(shown), n=n)))
    story = Story(s.say("title"), np.r_[data.target, labels], legend, shown=np.r_[shown, tested])
    fresh = Bin("test", (0, 0.74, 1, 0.26), tested, tone="test", sized="test", columns=27)
    fresh = replace(fresh, title=s.say("fresh"), note=s.say("fresh_note", n=FRESH_SHOWN))
    spare = Bin("spare", (0.64, 0, 0.36, 0.72), np.arange(n), outline=False, sized="spare")

    def add(caption: str, step: int, panels: list[Panel], pace: float = 1) -> None:
        used = np.arange(curve.sizes[step])
        title = t("method.train_bin", n=len(used))
        train = Bin("train", (0, 0, 0.62, 0.72), used, title=title, tone="train", align="top")
        bins = [train, replace(spare, away=used, title=s.say("spare", n=n - len(used))), fresh]
        story.step(caption, bins, panels, wrong=tested[answers[step] != labels], pace=pace)

    for step, (size, score) in enumerate(zip(curve.sizes, curve.scores[0], strict=True)):
        change = 100 * ScoreFormat(t).gap(score, curve.scores[0, step - 1])
        key = "same" if not change else "better" if change > 0 else "worse"
        key = "first" if not step else "unlucky" if change < 0 and curve.helps(step) else key
        usual = 100 * _gains(s, curve)[step - 1]
        caption = s.say(f"step.{key}", size=size, score=score, change=abs(change), usual=usual)
        picture = ModelView(data, t, shown[shown < size]).panel("train", surfaces[step])
        add(caption, step, [picture, _chart(s, curve, step + 1)])
    count, facts = len(curve.sizes), _facts(s, curve)
    small, large = (common.score_range(s, curve.scores[:, end]) for end in (0, -1))
    caption = s.say("step.others", repeats=REPEATS, small=small, large=large, **facts)
    add(caption, count - 1, [_chart(s, curve, count, others=True)], pace=1.5)
    add(s.say("step.end", **facts), count - 1, [_chart(s, curve, count, others=True, mean=True)])
    return story.player()


PART = Part("training", CONTROLS, build, jobs, tries=TRIES)
