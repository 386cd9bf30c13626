"""Build a story: plain JSON that tells the player what each step shows.

A step names everything on the stage. Parts that repeat from step to step are sent only once.
Positions are fractions, from the top left, of the stage or of the bin named by `within`.
Colours are tone names from hosts/web/tones.py, such as "train" or "test/0.4" (40% opaque).
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np
import orjson
from numpy.typing import ArrayLike

from evalcore.arrays import Array
from pages.kit.blocks import Player
from pages.kit.pictures.figures import Options, Panel, Tones

MOST_MARKS = 600
FAST = 0.35  # the pace of steps that repeat an idea

Box = tuple[float, float, float, float]  # x, y, width, height
WHOLE: Box = (0, 0, 1, 1)


@dataclass(frozen=True)
class Bin:
    """A labelled place that seats marks in rows. It glides if its name stays and its box moves."""

    name: str
    box: Box
    marks: ArrayLike = ()  # mark numbers in seat order; -1 leaves a seat empty
    _: KW_ONLY
    title: str = ""
    note: str = ""  # small text at the right of the title
    tone: str = "idle"
    look: Literal["area", "card", "ghost", "none"] = "area"
    within: str | None = None
    tones: Tones | None = None  # one tone for all marks, or one each; the bin's own by default
    texts: ArrayLike | None = None  # a short text for each mark
    away: ArrayLike = ()  # marks whose seat is kept while they are elsewhere
    outline: bool = True  # whether empty seats are outlined
    align: Literal["top", "middle", "bottom"] = "middle"
    columns: int | None = None  # a fixed number of seats per row
    at: ArrayLike | None = (
        None  # (x, y) for each mark instead of rows; a mark is then 1/columns of the width
    )
    sized: str = "main"  # bins with the same name here have marks of the same size


@dataclass(frozen=True)
class Label:
    """Text on the stage. It shrinks to fit `width` and `height`."""

    text: str
    at: tuple[float, float]
    _: KW_ONLY
    within: str | None = None
    align: Literal["left", "center", "right"] = "left"
    tone: str = "ink"
    bold: bool = False
    scale: float = 1
    width: float = 1
    height: float = 1


@dataclass(frozen=True)
class Line:
    points: Sequence[tuple[float, float]]
    _: KW_ONLY
    within: str | None = None
    tone: str = "idle"
    dashed: bool = False
    width: float = 1.25


@dataclass(frozen=True)
class Key:
    """One entry of a legend. Without a shape it is text alone."""

    text: str
    shape: int | None = None
    tone: str = "idle"
    _: KW_ONLY
    wrong: bool = False
    hollow: bool = False
    shaded: bool = False


@dataclass(frozen=True)
class ModelPanel(Panel):
    """What static/model.js draws. `ModelView` makes it; points are numbered by their seats."""

    axes: Sequence[str]
    points: Mapping[str, Array]
    tones: Array
    tested: Array
    wrong: Array
    answers: Mapping[str, Array]
    regions: Sequence[Options]
    curve: Array | None
    legend: Sequence[Key]
    kind: str = "model"


Guide = Label | Line


class Scene(TypedDict):
    """What is on the stage, for `story.step(caption, **scene)`."""

    bins: list[Bin]
    guides: list[Guide]
    wrong: NotRequired[ArrayLike]


def to_json(value: object) -> bytes:
    """Compact JSON. NumPy values become plain ones, and NaN becomes null."""
    return orjson.dumps(value, default=lambda a: a.tolist(), option=orjson.OPT_SERIALIZE_NUMPY)


def stage_sample(n: int, wanted: ArrayLike = ()) -> Array:
    """The examples to draw: all, or a fixed random MOST_MARKS that include `wanted`."""
    if n <= MOST_MARKS:
        return np.arange(n)
    priority = np.random.default_rng([0, 2]).random(n)  # a stream that no dataset is drawn from
    priority[np.asarray(wanted, int)] = -1
    return np.sort(np.argsort(priority)[:MOST_MARKS])


class Story:
    """Mark i has the shape `shapes[i]` and stands for `examples[i]` (by default example i).

    Only the marks of `shown` examples are drawn. A mark that enters the stage flies out of
    `origins[i]`, by default its example's first mark. A story with the same `series` as the one
    before it is that story with more steps, and playback carries on.
    """

    def __init__(
        self,
        title: str,
        shapes: ArrayLike,
        legend: Sequence[Key] = (),
        *,
        examples: ArrayLike | None = None,
        origins: ArrayLike | None = None,
        shown: ArrayLike | None = None,
        series: str | None = None,
    ) -> None:
        examples = np.arange(np.size(shapes)) if examples is None else np.asarray(examples)
        if origins is None:
            _, first, inverse = np.unique(examples, return_index=True, return_inverse=True)
            origins = first[inverse]
        drawn = np.isin(examples, examples if shown is None else shown)
        # Drawn marks are renumbered from 0. The extra last entry keeps -1 an empty seat.
        self._drawn = np.append(drawn, True)
        self._numbers = np.append(np.cumsum(drawn) - 1, -1)
        self._head = {
            "title": title,
            "series": series,
            "resume": 0,
            "shapes": np.asarray(shapes)[drawn],
            "examples": examples[drawn],
            "origins": self._numbers[np.asarray(origins)[drawn]],
        }
        self._legend = legend
        self._parts: dict[bytes, int] = {}
        self._steps: list[dict[str, Any]] = []

    def step(
        self,
        caption: str,
        bins: Sequence[Bin],
        panels: Sequence[Panel] = (),
        *,
        guides: Sequence[Guide] = (),
        wrong: ArrayLike = (),
        legend: Sequence[Key] | None = None,
        pace: float = 1,
        stagger: float = 0.4,
        resume: bool = False,
    ) -> None:
        """Add a step. Its caption may hold **bold**; `panels` are charts or model views.

        `stagger` is how far marks leave one after another; use 0 when they ride in a moving bin.
        When a slider moves, playback restarts from the step marked `resume`.
        """
        if resume:
            self._head["resume"] = len(self._steps)
        wrong = np.asarray(wrong, int)
        self._steps.append(
            {
                "caption": caption,
                "bins": [self._part(self._seated(bin)) for bin in bins],
                "panels": [self._panel(panel) for panel in panels],
                "guides": [self._part(guide) for guide in guides],
                "wrong": self._part(self._numbers[wrong[self._drawn[wrong]]]),
                "legend": self._part(self._legend if legend is None else legend),
                "pace": pace,
                "stagger": stagger,
            }
        )

    def recaption(self, caption: str, panel: Panel | None = None) -> None:
        """Add a step that shows the last one again, with `panel` in place of its last panel."""
        last = self._steps[-1]
        panels = [*last["panels"][:-1], self._panel(panel)] if panel else last["panels"]
        self._steps.append(last | {"caption": caption, "panels": panels, "pace": 1})

    def player(self) -> Player:
        parts = [orjson.Fragment(part) for part in self._parts]
        return Player(to_json(self._head | {"parts": parts, "steps": self._steps}).decode())

    def _part(self, value: object) -> dict[str, int]:
        return {"$": self._parts.setdefault(to_json(value), len(self._parts))}

    def _panel(self, panel: Panel) -> dict[str, Any]:
        return {
            key: [self._part(trace) for trace in value] if key == "data" else self._part(value)
            for key, value in vars(panel).items()
        }

    def _seated(self, bin: Bin) -> dict[str, Any]:
        fields = {key: value for key, value in vars(bin).items() if value is not None}
        away, marks = fields.pop("away"), np.asarray(bin.marks, int)
        drawn = self._drawn[marks]
        if len(away):
            marks = np.where(np.isin(marks, away), -1, marks)
        for key in ("tones", "texts", "at"):
            if not isinstance(fields.get(key, ""), str):
                fields[key] = np.asarray(fields[key])[drawn]
        return fields | {"marks": self._numbers[marks[drawn]]}


def milestones(total: int, first: int = 6, later: int = 7) -> list[int]:
    """Which of `total` rounds get a step: the first few, then ever longer strides to the last."""
    if total <= first + later:
        return list(range(total))
    strides = np.geomspace(first, total, later + 1)[1:].round().astype(int) - 1
    return sorted({*range(first), *strides.tolist()})


def fold_tones(folds: ArrayLike) -> Array:
    """The tone of each fold; colours repeat after ten."""
    return np.array([f"fold{i}" for i in range(10)])[np.asarray(folds) % 10]
