"""Interpretability: each model itself, or permutation importance where it cannot be read."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.criteria import reading
from evalcore.experiments.criteria.fitted import features_of, fit, model_size
from pages.criteria import setting
from pages.criteria.complexity import size_text
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Card, Job, Part, Telling, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json
from pages.kit.pictures.model_view import class_names

MOST_BARS = 6
NAME_WIDTH = 18  # characters
OPAQUE = ("forest", "svm")


def _split(s: Settings) -> ec.Splits:
    return ec.holdout(choices.dataset(s), choices.count_of(33, s.n), stratify=True, seed=s.seed)


def examples(s: Settings) -> dict[str, Any]:
    return {"high": choices.count_of(33, s.n)}


def measure(s: Settings, name: str) -> tuple[Any, Array | None]:
    """The fitted model, and its features' importances if it cannot be read."""
    train, test = setting.sides(s, _split(s))
    model = fit(setting.learner(s, name), train)
    return model, reading.importances(model, test, s.seed) if name in OPAQUE else None


def jobs(s: Settings) -> list[Job]:
    return [setting.job(s, measure, name) for name in s.models]


class Reader:
    """Makes a card of each model, for the chosen test example."""

    def __init__(self, s: Settings) -> None:
        self.s, self.t, data = s, s.t, choices.dataset(s)
        self.train, test = setting.sides(s, _split(s))
        self.x, self.label = features_of(test)[s.example - 1], test.y[s.example - 1]
        self.classes, self.features = (
            class_names(data, s.t),
            [name.replace("_", " ") for name in data.X],
        )
        self.facts: dict[str, Any] = {}

    def card(self, name: str, model: Any, importances: Array | None) -> Card:
        answer = model.predict([self.x])[0]
        verdict = say(
            self.s, "right" if answer == self.label else "wrong", name=self.classes[answer]
        )
        size = self.facts[name] = size_text(self.t, model_size(model))
        text = f"**{plots.name_of(self.t, name)}** · {size} · {verdict}\n\n"
        text += say(self.s, f"how.{name}")
        if importances is not None:
            chart = self._bars("importance", 100 * importances, plots.tone_of(name))
        elif name == "tree":
            return self._tree_card(text, reading.rules(model))
        elif name == "knn":
            chart = self._neighbours(*reading.neighbours(model, self.x))
        else:
            weigh = reading.coefficients if name == "logistic" else reading.evidence
            weights = weigh(model, self.x)
            towards, against = self.classes[weights.towards], self.classes[weights.against]
            tone = plots.tone_of(name)
            chart = self._bars(name, weights.values, tone, towards=towards, against=against)
        return Card(text, chart=chart)

    def _condition(self, rule: reading.Rule, branch: int) -> str:
        return f"{self.features[rule.feature or 0]} {'≤>'[branch]} {self.t.number(rule.threshold)}"

    def _tree_card(self, text: str, root: reading.Rule) -> Card:
        path = [f"**{self._condition(*turn)}**" for turn in root.path(self.x)]
        if path:
            text += " " + say(self.s, "path", conditions=" → ".join(path))
        return Card(text, plain="\n".join(self._lines(root)))

    def _lines(self, rule: reading.Rule, indent: str = "") -> Iterator[str]:
        if not rule.branches:
            name = self.classes[rule.label]
            yield indent + say(self.s, "leaf", name=name, agree=rule.agree, size=rule.size)
        for branch, below in enumerate(rule.branches):
            yield indent + say(self.s, "if", test=self._condition(rule, branch))
            yield from self._lines(below, indent + "  ")

    def _bars(self, key: str, values: Array, tone: str, **words: Any) -> Json:
        top = np.argsort(-(values if key == "importance" else abs(values)), kind="stable")[
            :MOST_BARS
        ]
        texts = [self.t.format_field(value, "z.2f") for value in values[top]]
        bars = figures.bars(
            values[top], range(len(top)), tone, texts, orientation="h", hoverinfo="x"
        )
        reach = np.abs(values).max() or 1
        low, high = min(values[top].min(), 0), max(values[top].max(), 0)
        limits = (low - 0.6 * reach * (low < 0), high + 0.6 * reach)
        x = figures.axis(say(self.s, f"axis.{key}", **words), limits, zeroline=True)
        title = say(self.s, f"chart.{key}")
        if len(top) < len(values):
            title = say(self.s, "largest", title=title, shown=len(top), count=len(values))
        y = plots.rows_axis([fill(self.features[feature], NAME_WIDTH) for feature in top])
        return figures.chart(title, [bars], x, y, height=17)

    def _neighbours(self, rows: Array, distances: Array) -> Json:
        """A line for each class, with its neighbours at their distances."""
        labels = self.train.y.to_numpy()[rows]
        votes = np.bincount(labels, minlength=len(self.classes))
        names = [
            say(self.s, "votes", name=n, n=v) for n, v in zip(self.classes, votes, strict=True)
        ]
        heights = labels + 0.27 * (np.arange(len(rows)) % 3 - 1)
        dots = figures.dots(distances, heights, f"{plots.tone_of('knn')}/0.8", 13, hoverinfo="x")
        numbers = [f"#{row + 1}" for row in _split(self.s).train[0][rows]]
        dots |= {"text": numbers, "hoverinfo": "text"}
        if len(rows) <= MOST_BARS:
            dots |= figures.named(numbers, "middle right")
        x = figures.axis(say(self.s, "axis.knn"), figures.span(distances, 1.1 * distances))
        y = plots.rows_axis(names) | {"showgrid": True}
        return figures.chart(say(self.s, "chart.knn", k=len(rows)), [dots], x, y, height=17)


def tell(s: Settings, measured: list[tuple[Any, Array | None]]) -> Telling:
    reader = Reader(s)
    cards = [reader.card(name, *found) for name, found in zip(s.models, measured, strict=True)]
    values = {"example": s.example, "name": reader.classes[reader.label]}
    return Telling(
        lead=say(s, "lead", data=setting.data_name(s), **values),
        cards=cards,
        reading=say(s, "reading", n=len(reader.train), shuffles=reading.SHUFFLES),
        facts=reader.facts,
    )


PART = Part(
    jobs,
    tell,
    setting.SHARED | {"example": {}, "data": {"default": "wine"}},
    (
        Try("deep", {"data": "noise", "n": 600, "models": "tree", "depth": 12}, answer=2),
        Try("twins", {"data": "breast_cancer", "models": "svm"}, answer=1),
    ),
)
