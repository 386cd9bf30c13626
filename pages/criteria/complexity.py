"""Complexity: the size of the fitted model, and training against test error as it grows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

import evalcore as ec
from evalcore.experiments.criteria import complexity
from evalcore.experiments.criteria.complexity import KNOBS, ComplexityCurve, ComplexityPoint
from evalcore.experiments.criteria.fitted import Size, features_of, fit, model_size
from pages.criteria import common
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Player, Prose
from pages.kit.controls import Choice
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.model_view import ModelView, Surface, class_keys
from pages.kit.pictures.story import Bin, Key, Story
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.kit.text import Text

TICKS_IN_LINE = 14  # characters that a phone has room for; more go on two lines
BOXES = {"train": (0, 0, 1, 0.76), "test": (0, 0.78, 1, 0.22)}
GROWN = Choice("model", "tree", tuple(KNOBS), text="criteria.control.model")
CONTROLS = (replace(common.MODELS, place="main"), common.DATA, common.N, *common.MORE, GROWN)
TRIES = (
    Try("random", {"data": "noise", "model": "svm", "models": "svm"}, answer=1),
    Try("nearest", {"data": "blobs", "model": "knn", "models": "knn"}, answer=1),
)


def measure_size(s: Settings) -> Size:
    return model_size(fit(choices.learner(s), common.sides(s, common.folds(s))[0]))


def measure(s: Settings, value: float) -> tuple[ComplexityPoint, Surface]:
    """The errors at one value of the hyperparameter, and the first split's boundary."""
    data, splits = choices.dataset(s), common.folds(s)
    point = complexity.complexity_point(choices.learner(s), data, splits, value)
    return point, ModelView(data, s.t).surfaces(ec.evaluate(point.model, data, splits))[0]


def _fit_seconds(s: Settings) -> float:
    return budget.plain_fit(choices.dataset(s), choices.learner(s))


def size_jobs(s: Settings) -> list[PartJob]:
    return [PartJob(measure_size, own, seconds=_fit_seconds(own)) for own in common.each_alone(s)]


def _values(s: Settings) -> dict[str, tuple[float, ...]]:
    """For the learner on the stage, and then the other chosen ones that can grow."""
    names, splits = (s.model, *s.models), common.folds(s)
    return {name: complexity.knob_values(name, splits) for name in names if name in KNOBS}


def jobs(s: Settings) -> list[PartJob]:
    made = size_jobs(s)
    for name, values in _values(s).items():
        own = s.only(*choices.DATA_NAMES, model=name)
        seconds = (common.FOLDS + 1) * _fit_seconds(own) + budget.BOUNDARY_SECONDS
        made += [PartJob(measure, own, value, seconds=seconds) for value in values]
    return made


def size_text(t: Text, size: Size) -> str:
    return t(f"criteria.unit.{size.unit}", n=size.number)


def build(s: Settings, measured: Sequence[Any]) -> list[Block]:
    t, results = s.t, iter(measured)
    sizes = [f"- **{plots.name_of(t, name)}**: {size_text(t, next(results))}" for name in s.models]
    found = {name: [next(results) for _ in values] for name, values in _values(s).items()}
    curves = {name: ComplexityCurve([point for point, _ in each]) for name, each in found.items()}
    grown = curves[s.model]
    facts = {"training": grown.training[-1], "test": grown.test[-1], "lowest": grown.test.min()}
    return [
        _story(s, grown, [surface for _, surface in found[s.model]]),
        Prose(s.say("reading", sizes="\n".join(sizes), k=common.FOLDS)),
        Charts([_chart(s, name, curves[name]) for name in s.models if name in curves]),
        *sections.closing(s, TRIES, facts | {"size": size_text(t, grown.sizes[-1])}),
    ]


def _chart(s: Settings, name: str, curve: ComplexityCurve, step: int | None = None) -> Chart:
    """Up to `step`; without one, the whole curve with its lowest test error ringed and told."""
    t, done = s.t, len(curve.values) if step is None else step + 1
    told, dash = (curve.best, "dot") if step is None else (step, None)
    traces, labels, score = [], [], ScoreFormat(t, "error")
    for role, errors in (("train", curve.training), ("test", curve.test)):
        symbol = "diamond" if role == "train" else "circle"
        traces.append(plots.curve(range(done), errors[:done], role, symbol))
        text = f"{t(f'method.{role}')} {score(errors[told])}"
        labels.append(Level(errors[told], text, role, dash))
    if step is None:
        traces.append(figures.dots([told], [curve.test[told]], "ink", 19, "circle-open"))
    ticks = [t.format_field(value, "") for value in curve.values]
    if len("".join(ticks)) > TICKS_IN_LINE:
        ticks = [f"\n{tick}" if i % 2 else tick for i, tick in enumerate(ticks)]
    x = figures.axis(s.say(f"axis.{KNOBS[name][0]}"), names=ticks)
    y = score.axis(0, curve.training, curve.test)
    title = s.say("chart", name=plots.name_of(t, name))
    return figures.chart(title, traces, x, y, labels, gutter=17, height=16)


def _story(s: Settings, curve: ComplexityCurve, surfaces: Sequence[Surface]) -> Player:
    t, data = s.t, choices.dataset(s)
    view, (train, test) = ModelView(data, t), common.folds(s)[0]
    legend = [*class_keys(data, t), plots.wrong_key(t)]
    legend += [Key(s.say(f"key.{s.model}"))] if s.model in ("tree", "svm") else []
    story = Story(s.say("title"), data.target, legend)
    roles = np.where(np.isin(np.arange(len(data)), test), "test", "train")

    def add(key: str, step: int, chart: Chart) -> None:
        point, size = curve.points[step], size_text(t, curve.sizes[step])
        wrong = np.flatnonzero(point.answers != data.target)
        bins = []
        for role, rows in (("train", train), ("test", test)):
            title = t(f"method.{role}_bin", n=len(rows))
            note = s.say("wrong", n=np.isin(rows, wrong).sum())
            side = Bin(role, BOXES[role], rows, title=title, note=note, tone=role, outline=False)
            bins.append(_grouped(s, side, point.model) if role == "train" else side)
        picture = view.panel(roles, surfaces[step], test, point.answers[test], size)
        setting = s.say(f"setting.{KNOBS[s.model][0]}", value=point.value)
        errors = {"training": curve.training[step], "test": curve.test[step]}
        caption = s.say(key, setting=setting, size=size, freest=curve.test[-1], **errors)
        story.step(caption, bins, [picture, chart], wrong=wrong)

    for step in range(len(curve.values)):
        add("step.grow" if step else "step.first", step, _chart(s, s.model, curve, step))
    last = len(curve.points) - 1
    ending = "overfit" if curve.overfits else "level" if last in curve.lead.leaders else "noise"
    add(f"step.{ending}", curve.best, _chart(s, s.model, curve))
    return story.player()


def _grouped(s: Settings, training: Bin, model: Pipeline) -> Bin:
    """A tree's examples sit leaf by leaf, and an SVM's support vectors sit first."""
    rows = np.asarray(training.marks)
    if s.model == "tree":
        leaves = model[-1].apply(features_of(choices.dataset(s))[rows])
        groups = np.unique(leaves, return_inverse=True)[1]
    elif s.model == "svm":
        groups = np.isin(np.arange(len(rows)), model[-1].support_, invert=True).astype(int)
    else:
        return training
    order = np.argsort(groups, kind="stable")
    gaps = np.flatnonzero(np.diff(groups[order])) + 1
    marks, groups = np.insert(rows[order], gaps, -1), np.insert(groups[order], gaps, 0)
    return replace(training, marks=marks, tones=np.where(groups % 2, "train/0.5", "train"))


PART = Part("complexity", CONTROLS, build, jobs, tries=TRIES)
