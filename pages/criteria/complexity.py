"""Complexity: the size of the fitted model, and training against test error as it grows."""

from typing import Any

import numpy as np

import evalcore as ec
from evalcore.experiments.criteria.complexity import KNOBS, ComplexityCurve, complexity_curve
from evalcore.experiments.criteria.fitted import Size, fit, model_size
from pages.criteria import setting
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Part, Telling, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.model_view import ModelView, class_keys
from pages.kit.pictures.story import Bin, Film, Key, Story
from pages.kit.text import Text

GROWN = tuple(KNOBS)
TICKS_IN_LINE = 14  # characters that a phone has room for; more go on two lines


def measure_size(s: Settings, name: str) -> Size:
    train, _ = setting.sides(s, setting.folds(s))
    return model_size(fit(setting.learner(s, name), train))


def measure(s: Settings, name: str) -> ComplexityCurve:
    return complexity_curve(ec.learner(name), choices.dataset(s), setting.folds(s))


def draw_boundaries(s: Settings, name: str) -> list[Json]:
    """The first split's boundary at each value of the hyperparameter."""
    data, split = choices.dataset(s), setting.folds(s).take([0])
    view, models = ModelView(data, s.t), complexity_curve(ec.learner(name), data, split).models
    return [view.surfaces(ec.evaluate(model, data, split))[0] for model in models]


def _grown(s: Settings) -> list[str]:
    """The learner on the stage, then the other chosen ones that can grow."""
    return list(dict.fromkeys([s.model, *(name for name in s.models if name in KNOBS)]))


def jobs(s: Settings) -> list[Job]:
    sizes = [setting.job(s, measure_size, name) for name in s.models]
    data = s.only(*setting.DATA)
    return [
        *sizes,
        *((data, measure, name) for name in _grown(s)),
        (data, draw_boundaries, s.model),
    ]


def size_text(t: Text, size: Size) -> str:
    return t(f"criteria.unit.{size.unit}", n=size.number)


def tell(s: Settings, measured: list[Any]) -> Telling:
    t, count = s.t, len(s.models)
    sizes = dict(zip(s.models, measured[:count], strict=True))
    curves: dict[str, ComplexityCurve] = dict(zip(_grown(s), measured[count:-1], strict=True))
    listed = [f"- **{plots.name_of(t, n)}**: {size_text(t, size)}" for n, size in sizes.items()]
    grown = curves[s.model]
    return Telling(
        film=_film(s, grown, measured[-1]),
        reading=say(s, "reading", sizes="\n".join(listed), k=setting.FOLDS),
        charts=[_chart(s, name, curves[name]) for name in s.models if name in curves],
        facts={
            "training": grown.training[-1],
            "test": grown.test[-1],
            "lowest": grown.test[grown.best],
            "size": size_text(t, grown.sizes[-1]),
        },
    )


def _chart(s: Settings, name: str, curve: ComplexityCurve, step: int | None = None) -> Json:
    """Up to `step`; without one, the whole curve with its lowest test error ringed and told."""
    t, last = s.t, len(curve.values) - 1 if step is None else step
    told, dash = (curve.best, "dot") if step is None else (step, None)
    traces, labels = [], []
    for role, errors, symbol in (
        ("train", curve.training, "diamond"),
        ("test", curve.test, "circle"),
    ):
        traces.append(plots.curve(range(last + 1), errors[: last + 1], role, symbol))
        text = f"{t(f'method.{role}')} {t.percent(errors[told])}"
        labels.append(Level(errors[told], text, role, dash))
    if step is None:
        traces.append(
            figures.dots([curve.best], [curve.test[curve.best]], "ink", 19, "circle-open")
        )
    ticks = [t.format_field(value, "") for value in curve.values]
    if len("".join(ticks)) > TICKS_IN_LINE:
        ticks = ["\n" * (i % 2) + tick for i, tick in enumerate(ticks)]
    x = figures.axis(say(s, f"axis.{KNOBS[name][0]}"), names=ticks)
    y = plots.share_axis(t("metric_axes.error"), 0, curve.training, curve.test)
    title = say(s, "chart", name=plots.name_of(t, name))
    return figures.chart(title, traces, x, y, labels, gutter=17, height=16)


def _film(s: Settings, curve: ComplexityCurve, surfaces: list[Json]) -> Film:
    t, data = s.t, choices.dataset(s)
    view, (train, test) = ModelView(data, t), setting.folds(s)[0]
    legend = [*class_keys(data, t), plots.wrong_key(t)]
    legend += [Key(say(s, f"key.{s.model}"))] if s.model in ("tree", "svm") else []
    story = Story(say(s, "title"), data.target, legend)
    roles = np.where(np.isin(np.arange(len(data)), test), "test", "train")

    def add(key: str, step: int, chart: Json) -> None:
        model = curve.models[step]
        answers = model.predict(data.matrix)
        wrong = np.flatnonzero(answers != data.target)
        bins = [
            Bin(
                role,
                box,
                title=t(f"method.{role}_bin", n=len(rows)),
                note=say(s, "wrong", n=int(np.isin(rows, wrong).sum())),
                tone=role,
                outline=False,
                **(_seating(s.model, model, data, rows) if role == "train" else {"marks": rows}),
            )
            for role, box, rows in (
                ("train", (0, 0, 1, 0.76), train),
                ("test", (0, 0.78, 1, 0.22), test),
            )
        ]
        title = size_text(t, curve.sizes[step])
        picture = view.panel(roles, surfaces[step], test, answers[test], title)
        caption = say(
            s,
            key,
            setting=say(s, f"setting.{KNOBS[s.model][0]}", value=curve.values[step]),
            size=title,
            training=curve.training[step],
            test=curve.test[step],
        )
        story.step(caption, bins, [picture, chart], wrong=wrong)

    for step in range(len(curve.values)):
        add("step.grow" if step else "step.first", step, _chart(s, s.model, curve, step))
    overfits = curve.test[-1] > curve.test[curve.best] + 1e-9
    add("step.overfit" if overfits else "step.level", curve.best, _chart(s, s.model, curve))
    return story.film()


def _seating(name: str, model: Any, data: ec.Dataset, rows: Any) -> dict[str, Any]:
    """A tree's examples sit leaf by leaf, and an SVM's support vectors sit first."""
    if name == "tree":
        groups = np.unique(model[-1].apply(np.asarray(data.matrix)[rows]), return_inverse=True)[1]
    elif name == "svm":
        groups = np.isin(np.arange(len(rows)), model[-1].support_, invert=True).astype(int)
    else:
        return {"marks": rows}
    order = np.argsort(groups, kind="stable")
    gaps = np.flatnonzero(np.diff(groups[order])) + 1
    marks, groups = np.insert(rows[order], gaps, -1), np.insert(groups[order], gaps, 0)
    return {"marks": marks, "tones": np.where(groups % 2, "train/0.5", "train")}


PART = Part(
    jobs,
    tell,
    setting.SHARED | {"model": {}},
    (
        Try("random", {"data": "noise", "model": "svm", "models": "svm"}, answer=1),
        Try("nearest", {"data": "blobs", "model": "knn", "models": "knn"}, answer=1),
    ),
)
