"""What each pitfall declares, and the teller that it builds its story with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import FRESH_EXAMPLES
from evalcore.experiments.pitfalls.outcomes import Experiment
from pages.kit.controls import Control, Settings, Slider
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json
from pages.kit.pictures.model_view import class_keys
from pages.kit.pictures.story import WHOLE, Bin, Box, Key, Story

LEAK = "accent"
TONES = {"wrong": LEAK, "right": "good", "truth": "muted"}
SYMBOLS = {"wrong": "diamond", "right": "circle"}
LEFT, RIGHT = (0, 0, 0.69, 1), (0.71, 0, 0.29, 1)  # boxes for a training and a test set
ARRIVALS = 40  # fresh examples on the stage
READING_PACE = 1.6
HEXAGON = 8  # a shape that no class here has


@dataclass(frozen=True)
class Code:
    """Scikit-learn code. After `setup`, each way leaves its score in a variable of its name."""

    setup: str
    wrong: str
    right: str


@dataclass(frozen=True)
class Part:
    """One pitfall. Its words are under `pitfalls.<name>`."""

    name: str
    slider: Slider  # makes the effect grow and shrink; a chart shows each of its stops
    more: tuple[Control, ...]
    experiment: Callable[..., Experiment]
    options: Callable[[Settings], dict[str, Any]]  # of the experiment, but for the seed
    tell: Callable[["Teller"], None]
    code: Callable[[Settings, Any], Code]
    guessed: str = "optimism"  # the number of the outcome that the student guesses
    metric: str = "accuracy"

    @property
    def controls(self) -> tuple[Control, ...]:
        return self.slider, *self.more

    def run(self, settings: Settings) -> Experiment:
        return self.experiment(seed=settings.seed, **self.options(settings))

    def score(self, settings: Settings, value: float) -> str:
        t = settings.t
        return t.format_field(value, ".1f") if self.metric == "mae" else t.percent(value)

    def score_axis(self, settings: Settings, limits: Sequence[float]) -> Json:
        title = settings.t(f"pitfalls.metric.{self.metric}")
        return figures.axis(title, limits, percent=self.metric != "mae")


def slider(
    name: str, default: int, stops: tuple[int, ...], words: str = "", unit: str = ""
) -> Slider:
    text = f"pitfalls.control.{words or name}"
    return Slider(name, default, stops[0], stops[-1], stops, unit, text=text)


class Teller:
    """Adds steps to a story, each above a scoreboard that fills as the story goes."""

    story: Story
    leaks = True  # if not, a caption under `clean` takes the place of its namesake

    def __init__(self, part: Part, settings: Settings) -> None:
        self.part, self.settings, self.t = part, settings, settings.t
        self.result: Any = part.run(settings)
        self.data, self.n = self.result.data, len(self.result.data)
        self._revealed: set[str] = set()

    def score(self, value: float) -> str:
        return self.part.score(self.settings, value)

    def say(self, key: str, /, **values: Any) -> str:
        """The part's own text. The settings and the three scores are always at hand."""
        scores = {way: self.score(getattr(self.result, way)) for way in TONES}
        known = dict(self.settings.values) | scores | {"n": self.n, "fresh": FRESH_EXAMPLES}
        words = f"pitfalls.{self.part.name}"
        if not self.leaks and self.t.has(f"{words}.clean.{key}"):
            words += ".clean"
        return self.t(f"{words}.{key}", **known | values)

    def begin(self, examples: Any = None, tokens: int = 0) -> None:
        """Mark i stands for `examples[i]`. Then come `tokens`, which are no examples, and in
        classification the fresh examples.
        """
        examples = np.arange(self.n) if examples is None else examples
        keys = [Key(self.t(f"method.{role}"), 0, role) for role in ("train", "test")]
        keys.append(Key(self.say("leak"), 0, LEAK))
        shapes = np.zeros(len(examples), int)
        if self.data.is_classification:
            self.fresh, missed = self.result.arrivals(ARRIVALS)
            self.fresh_marks = len(examples) + tokens + np.arange(ARRIVALS)
            self.fresh_mistakes = self.fresh_marks[missed]
            shapes = np.r_[self.data.target[examples], np.full(tokens, HEXAGON), self.fresh.target]
            examples = np.r_[examples, self.n + np.arange(tokens + ARRIVALS)]
            keys = [
                *class_keys(self.data, self.t),
                *keys,
                Key(self.t("method.wrong"), 0, wrong=True),
            ]
        self.story = Story(self.say("name"), shapes, keys, examples=examples)

    def step(
        self, caption: str, bins: Sequence[Bin], panel: Json, reveal: str = "", **options: Any
    ) -> None:
        """`reveal` names the score that joins the scoreboard."""
        self._revealed.add(reveal)
        self._scene = bins, panel, {k: v for k, v in options.items() if k in ("guides", "wrong")}
        options.setdefault("pace", READING_PACE)
        self.story.step(caption, bins, [panel, self._scoreboard()], **options)

    def remark(self, caption: str) -> None:
        """A step that changes only the caption."""
        bins, panel, options = self._scene
        self.step(caption, bins, panel, **options)

    def fresh_step(self, caption: str, bins: Sequence[Bin], panel: Json, **options: Any) -> None:
        self.step(caption, bins, panel, "truth", wrong=self.fresh_mistakes, **options)

    def bin(self, role: str, box: Box, marks: Any = (), size: int = 0, **options: Any) -> Bin:
        """A training or test set."""
        title = self.t(f"method.{role}_bin", n=size or len(marks))
        return Bin(role, box, marks, title=title, tone=role, **options)

    def all_bin(self, marks: Any, **options: Any) -> Bin:
        """The unsplit data. It is named "train", so that it shrinks into the training set."""
        return Bin("train", WHOLE, marks, title=self.t("method.all_bin", n=len(marks)), **options)

    def fresh_bin(self, box: Box, **options: Any) -> Bin:
        options = {"title": self.t("pitfalls.fresh_bin"), "sized": "fresh"} | options
        return Bin("fresh", box, self.fresh_marks, tone="test", **options)

    def roles(self, test: Array, leaked: Any = ()) -> Array:
        """Each example's tone."""
        tones = np.full(self.n, "train", object)
        tones[test] = "test"
        tones[np.asarray(leaked, int)] = LEAK
        return tones

    def _scoreboard(self) -> Json:
        scores = {way: getattr(self.result, way) for way in TONES}
        heights = [score * (way in self._revealed) for way, score in scores.items()]
        texts = [self.score(s) if way in self._revealed else "?" for way, s in scores.items()]
        columns = figures.bars(range(3), heights, list(TONES.values()), texts, hoverinfo="skip")
        columns["textfont"] |= {"size": 17, "weight": 700}
        top = max(scores.values()) if self.part.metric == "mae" else 1
        x = figures.axis(names=[self.t(f"pitfalls.way.{way}") for way in TONES])
        y = self.part.score_axis(self.settings, (0, 1.28 * top))
        y |= {"title": {"text": ""}}
        if self.part.metric != "mae":
            # Plotly writes listed ticks in the hover format.
            y |= {"tickvals": [0, 0.5, 1], "hoverformat": ".0%"}
        title = self.t(f"pitfalls.metric.{self.part.metric}")
        return figures.chart(title, [columns], x, y, bargap=0.35)
