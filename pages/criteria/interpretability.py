"""Interpretability: each model itself, or permutation importance where it cannot be read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import fill

import numpy as np
from sklearn.pipeline import Pipeline

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.criteria import reading
from evalcore.experiments.criteria.fitted import features_of, fit, model_size
from pages.criteria import common
from pages.criteria.complexity import size_text
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Card, Charts, Code, Columns, Prose
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.model_view import class_names, feature_names
from pages.kit.questions import Try
from pages.kit.settings import Settings

MOST_BARS = 6
NAME_WIDTH = 18  # characters
TEST_PERCENT = 33
OPAQUE = ("forest", "svm")
TRIES = (
    Try("deep", {"data": "noise", "n": 600, "models": "tree", "depth": 12}, answer=2),
    Try("twins", {"data": "breast_cancer", "models": "svm"}, answer=1),
)
Fitted = tuple[Pipeline, Array | None]  # a model, and its importances if it cannot be read


def _up_to_the_test_set(example: Slider, s: Settings) -> Slider:
    return replace(example, high=choices.count_of(TEST_PERCENT, s.n))


EXAMPLE = Slider("example", 1, 1, 1, text="criteria.control.example", adapt=_up_to_the_test_set)
CONTROLS = (common.MODELS, replace(common.DATA, default="wine"), common.N, *common.MORE, EXAMPLE)


def _split(s: Settings) -> ec.Splits:
    size = choices.count_of(TEST_PERCENT, s.n)
    return ec.holdout(choices.dataset(s), size, stratify=True, seed=s.seed)


def measure(s: Settings) -> Fitted:
    train, test = common.sides(s, _split(s))
    model = fit(choices.learner(s), train)
    return model, reading.importances(model, test, s.seed) if s.model in OPAQUE else None


def jobs(s: Settings) -> list[PartJob]:
    data, made = choices.dataset(s), []
    for own in common.each_alone(s):
        shuffles = reading.SHUFFLES * data.X.shape[1] if own.model in OPAQUE else 0
        seconds = budget.plain_fit(data, choices.learner(own), shuffles)
        made.append(PartJob(measure, own, seconds=seconds))
    return made


class Explainer:
    """Makes a card of each model, for the chosen test example."""

    def __init__(self, s: Settings) -> None:
        self.s, self.data, self.split = s, choices.dataset(s), _split(s)
        row = self.split.test[0][s.example - 1]
        self.x, self.label = features_of(self.data)[row], self.data.target[row]
        self.classes = class_names(self.data, s.t)
        self.features = feature_names(self.data, s.t)

    def card(self, name: str, model: Pipeline, importances: Array | None) -> Card:
        s, answer, tone = self.s, model.predict([self.x])[0], plots.tone_of(name)
        verdict = s.say("right" if answer == self.label else "wrong", name=self.classes[answer])
        head = f"**{plots.name_of(s.t, name)}** · {size_text(s.t, model_size(model))} · {verdict}"
        text = f"{head}\n\n{s.say(f'how.{name}')}"
        if name == "tree":
            root = reading.rules(model)
            if path := [f"**{self._condition(*turn)}**" for turn in root.path(self.x)]:
                text += " " + s.say("path", conditions=" → ".join(path))
            return Card([Prose(text), Code("\n".join(self._lines(root)), "text")])
        if importances is not None:
            chart = self._bars("importance", 100 * importances, tone)
        elif name == "knn":
            chart = self._neighbours(*reading.neighbours(model, self.x))
        else:
            weigh = reading.coefficients if name == "logistic" else reading.evidence
            weights = weigh(model, self.x)
            towards, against = self.classes[weights.towards], self.classes[weights.against]
            chart = self._bars(name, weights.values, tone, towards=towards, against=against)
        return Card([Prose(text), Charts([chart])])

    def _condition(self, rule: reading.Rule, branch: int) -> str:
        feature, sign = self.features[rule.feature or 0], "≤>"[branch]
        return f"{feature} {sign} {self.s.t.number(rule.threshold)}"

    def _lines(self, rule: reading.Rule, indent: str = "") -> Iterator[str]:
        if not rule.branches:
            name = self.classes[rule.label]
            yield indent + self.s.say("leaf", name=name, agree=rule.agree, size=rule.size)
        for branch, below in enumerate(rule.branches):
            yield indent + self.s.say("if", test=self._condition(rule, branch))
            yield from self._lines(below, indent + "  ")

    def _bars(self, key: str, values: Array, tone: str, **words: str) -> Chart:
        s, strengths = self.s, values if key == "importance" else abs(values)
        top = np.argsort(-strengths, kind="stable")[:MOST_BARS]
        shown, room = values[top], 0.6 * (np.abs(values).max() or 1)
        texts = [s.t.format_field(value, "z.2f") for value in shown]
        bars = figures.bars(shown, range(len(top)), tone, texts, orientation="h", hoverinfo="x")
        limits = (shown.min() - room if shown.min() < 0 else 0, max(shown.max(), 0) + room)
        x = figures.axis(s.say(f"axis.{key}", **words), limits, zeroline=True)
        y = plots.rows_axis([fill(self.features[feature], NAME_WIDTH) for feature in top])
        title = s.say(f"chart.{key}")
        if len(top) < len(values):
            title = s.say("largest", title=title, shown=len(top), count=len(values))
        return figures.chart(title, [bars], x, y, height=17)

    def _neighbours(self, places: Array, distances: Array) -> Chart:
        """A line for each class, with its neighbours at their distances."""
        s, rows = self.s, self.split.train[0][places]
        labels, numbers = self.data.target[rows], [f"#{row + 1}" for row in rows]
        names = [s.say("votes", name=n, n=(labels == i).sum()) for i, n in enumerate(self.classes)]
        heights, tone = labels + 0.27 * (np.arange(len(rows)) % 3 - 1), plots.tone_of("knn")
        dots = figures.dots(distances, heights, f"{tone}/0.8", 13, text=numbers, hoverinfo="text")
        if len(rows) <= MOST_BARS:
            dots |= figures.named(numbers, "middle right")
        x = figures.axis(s.say("axis.knn"), figures.span(distances, 1.1 * distances))
        y = plots.rows_axis(names) | {"showgrid": True}
        return figures.chart(s.say("chart.knn", k=len(rows)), [dots], x, y, height=17)


def build(s: Settings, measured: Sequence[Fitted]) -> list[Block]:
    explainer, fitted = Explainer(s), dict(zip(s.models, measured, strict=True))
    label, trained = explainer.classes[explainer.label], explainer.split.train_sizes[0]
    facts = {name: size_text(s.t, model_size(model)) for name, (model, _) in fitted.items()}
    return [
        Prose(s.say("lead", data=common.data_name(s), example=s.example, name=label)),
        Columns([[explainer.card(name, *each)] for name, each in fitted.items()], narrowest=26),
        common.share(s),
        Prose(s.say("reading", n=trained, shuffles=reading.SHUFFLES)),
        *sections.closing(s, TRIES, facts),
    ]


PART = Part("interpretability", CONTROLS, build, jobs, tries=TRIES)
