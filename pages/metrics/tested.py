"""What both tasks share: one model tested once, and a formula that fills in on the stage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.method.trial import GUTTER, Trial
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.story import Film, Label, Line, milestones

ONE_BY_ONE = 24  # a larger test set speeds up after its first few examples
FORMULA_Y, FORMULA_SCALE = 0.935, 1.15
CHARACTER = 0.0142  # about the width of a character, as a share of the stage's


@dataclass(frozen=True)
class Content:
    film: Film
    formulas: Sequence[str]
    reading: str
    charts: Sequence[Json]
    facts: dict[str, Any]


def _split(data: ec.Dataset, s: Settings) -> ec.Splits:
    size = choices.count_of(s.test, len(data))
    return ec.holdout(data, size, data.is_classification, choices.split_seed(s))


class Tested(Trial):
    """A hold-out, scored by the lecture's metric for its task."""

    def __init__(self, s: Settings) -> None:
        metric = ec.metrics_for(choices.task_of(s))[0]
        super().__init__(replace(s, values=(*s.values, ("metric", metric))), _split)
        self.train, self.test = self.splits[0]
        self.size = len(self.test)
        self.turns = range(self.size) if self.size <= ONE_BY_ONE else milestones(self.size, 8, 12)

    def running_chart(self, metric: str, running: Array, seen: int, fresh: float | None) -> Json:
        """The score of the first `seen` examples, against the model's score on fresh ones."""
        levels = [Level(running[seen - 1], self.score(running[seen - 1]), "ink", None)] * (seen > 0)
        if fresh is not None:
            levels.append(Level(fresh, f"{self.say('fresh')} {self.score(fresh)}", "muted"))
        counts, kind = np.arange(1, seen + 1), ec.METRICS[metric]
        traces = [
            figures.line(counts, running[:seen], "ink"),
            figures.dots(counts[-1:], running[:seen][-1:], "ink"),
        ]
        name = self.t(f"metric_axes.{metric}")
        y = figures.axis(
            name, figures.span(running, fresh, bounds=kind.bounds), percent=kind.is_share
        )
        title = self.say("running", metric=self.t(f"controls.metric.{metric}"))
        x = figures.count_axis(self.say("seen"), self.size)
        return figures.chart(title, traces, x, y, levels, gutter=GUTTER)


def equation(*parts: str | tuple[Any, Any]) -> list[Label | Line]:
    """A centred formula at the foot of the stage. A pair is a fraction; the ends are bold."""
    texts = [[part] if isinstance(part, str) else list(map(str, part)) for part in parts]
    widths = np.array([CHARACTER * (max(map(len, lines)) + 2) for lines in texts])
    widths /= max(1, widths.sum())
    guides: list[Label | Line] = []
    for i, (lines, width, left) in enumerate(
        zip(texts, widths, widths.cumsum() - widths + (1 - widths.sum()) / 2, strict=True)
    ):
        bold = len(lines) == 1 and i in (0, len(parts) - 1)
        style: Any = {"align": "center", "width": 0.9 * width, "scale": FORMULA_SCALE, "bold": bold}
        for text, drop in zip(lines, (0,) if len(lines) == 1 else (-0.028, 0.032), strict=True):
            guides.append(Label(text, (left + width / 2, FORMULA_Y + drop), **style))
        if len(lines) == 2:
            guides.append(Line([(left, FORMULA_Y), (left + width, FORMULA_Y)], tone="ink"))
    return guides
