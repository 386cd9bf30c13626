"""Builds a pitfall's story: each step stands beside a scoreboard that fills as the story goes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

import evalcore as ec
from evalcore.arrays import Array
from evalcore.data.dataset import FRESH_EXAMPLES
from evalcore.experiments.pitfalls.outcomes import Experiment
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Panel, Tones
from pages.kit.pictures.story import Bin, Box, Guide, Key, ModelPanel, Story
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings

LEAK = "accent"
TONES = {"wrong": LEAK, "right": "good", "truth": "muted"}
SYMBOLS = {"wrong": "diamond", "right": "circle"}
LEFT, RIGHT = (0, 0, 0.69, 1), (0.71, 0, 0.29, 1)  # boxes for a training and a test set
ARRIVALS = 40  # fresh examples on the stage
READING_PACE = 1.6
HEXAGON = 8  # a shape that no class here has

Result = TypeVar("Result", bound=Experiment, covariant=True)


@dataclass(frozen=True)
class Shot:
    """What one step shows, besides the scoreboard."""

    bins: Sequence[Bin]
    panel: Panel
    guides: Sequence[Guide] = ()
    wrong: ArrayLike = ()


class Teller(Generic[Result]):
    story: Story
    shot: Shot  # of the latest step
    leaks = True  # if not, a caption under `clean` takes the place of its namesake

    def __init__(self, s: Settings, result: Result, score: ScoreFormat) -> None:
        self.s, self.result, self.score, self.n = s, result, score, len(result.data)
        self.draw = Illustrator(Narrator(s, MethodRun(result.final, score.metric)))
        self.view = self.draw.view
        self.scores = {way: getattr(result, way) for way in TONES}
        self._revealed: set[str] = set()

    def say(self, key: str, /, **values: object) -> str:
        """The settings and the three scores are always at hand."""
        scores = {way: self.score(value) for way, value in self.scores.items()}
        known = {**dict(self.s.values), **scores, "n": self.n, "fresh": FRESH_EXAMPLES}
        is_clean = not self.leaks and self.s.t.has(f"pitfalls.{self.s.part}.clean.{key}")
        return self.s.say(f"clean.{key}" if is_clean else key, **known | values)

    def begin(self, examples: Array | None = None, tokens: int = 0, leaks: bool = True) -> None:
        """Mark i stands for `examples[i]`. Then come `tokens`, which are no examples, and in
        classification the fresh examples.
        """
        data, examples = self.result.data, np.arange(self.n) if examples is None else examples
        shapes = np.zeros(len(examples), int)
        if data.is_classification:
            self.fresh, missed = self.result.arrivals(ARRIVALS)
            self.fresh_marks = len(examples) + tokens + np.arange(ARRIVALS)
            self.fresh_mistakes = self.fresh_marks[missed]
            shapes = np.r_[data.target[examples], np.full(tokens, HEXAGON), self.fresh.target]
            examples = np.r_[examples, self.n + np.arange(tokens + ARRIVALS)]
        legend = self.draw.legend(*self.draw.role_keys(), Key(self.say("leak"), 0, LEAK))
        self.story = Story(self.say("title"), shapes, legend, examples=examples)
        self.leaks = leaks

    def step(
        self,
        key: str,
        shot: Shot,
        *,
        pace: float = READING_PACE,
        stagger: float = 0.4,
        resume: bool = False,
        **values: object,
    ) -> None:
        """`values` fill the caption. A key whose first word names a score reveals that score."""
        self.shot = shot
        self._revealed.add(key.partition("_")[0])
        self.story.step(
            self.say(f"step.{key}", **values),
            shot.bins,
            [shot.panel, self._scoreboard()],
            guides=shot.guides,
            wrong=shot.wrong,
            pace=pace,
            stagger=stagger,
            resume=resume,
        )

    def bin(self, role: str, box: Box, marks: ArrayLike, tones: Tones | None = None) -> Bin:
        """A training or test set."""
        return replace(self.draw.role_bin(role, box, np.size(marks), marks), tones=tones)

    def fresh_bin(self, box: Box) -> Bin:
        title = self.say("fresh_bin")
        return Bin("fresh", box, self.fresh_marks, title=title, tone="test", sized="fresh")

    def roles(self, test: Array, leaked: ArrayLike = ()) -> Array:
        """Each example's tone."""
        tones = self.draw.roles(test).astype(object)
        tones[np.asarray(leaked, int)] = LEAK
        return tones

    def tested_view(self, result: ec.Evaluation, tones: Tones, split: int = 0) -> ModelPanel:
        surface = self.view.surfaces(result, [split])[split]
        return self.draw.tested_view(split, surface, tones, result)

    def final_shot(self, bins: Sequence[Bin], guides: Sequence[Guide] = ()) -> Shot:
        """The model whose fresh score is the truth, over the examples that it learned from."""
        final, title = self.result.final, self.say("final_model")
        tones = np.where(np.isin(np.arange(self.n), final.splits.train[0]), "train", "idle/0")
        panel = self.view.panel(tones, self.view.surfaces(final)[0], title=title)
        return Shot(bins, panel, guides, self.fresh_mistakes)

    def _scoreboard(self) -> Chart:
        heights = [v if way in self._revealed else 0 for way, v in self.scores.items()]
        texts = [self.score(v) if way in self._revealed else "?" for way, v in self.scores.items()]
        columns = figures.bars(range(3), heights, list(TONES.values()), texts, hoverinfo="skip")
        columns["textfont"] |= {"size": 17, "weight": 700}
        x = figures.axis(names=[self.say(f"way.{way}") for way in TONES])
        if self.score.is_share:
            y = figures.axis(limits=(0, 1.28), percent=True, tickvals=[0, 0.5, 1])
        else:
            y = figures.axis(limits=(0, 1.28 * max(self.scores.values())))
        return figures.chart(self.say(f"metric.{self.score.metric}"), [columns], x, y, bargap=0.35)
