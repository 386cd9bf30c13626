"""What both tasks share: one model tested once, and a formula that fills in on the stage."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from pages.kit import choices
from pages.kit.blocks import Block, Player
from pages.kit.method.illustrator import GUTTER
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.story import Guide, Label, Line, milestones
from pages.kit.settings import Settings

ONE_BY_ONE = 24  # a larger test set speeds up after its first few examples
FORMULA_Y, FORMULA_SCALE = 0.935, 1.15
CHARACTER = 0.0142  # about the width of a character, as a share of the stage's

Explained = tuple[Player, list[Block], Mapping[str, object]]  # what goes below it, and its facts
Term = str | tuple[object, object]  # of an equation: a pair is a fraction


def _split(data: ec.Dataset, s: Settings) -> ec.Splits:
    size = choices.count_of(s.test, len(data))
    return ec.holdout(data, size, data.is_classification, choices.split_seed(s))


def run_of(s: Settings) -> MethodRun:
    """Scored by the lecture's metric for its task."""
    return MethodRun.of(s, _split, ec.metrics_for(choices.task_of(s))[0])


def turns(size: int) -> Sequence[int]:
    """The test examples that get a step."""
    return range(size) if size <= ONE_BY_ONE else milestones(size, 8, 12)


def running_chart(words: Narrator, running: Array, seen: int, fresh: float | None) -> Chart:
    """The score of the first `seen` examples, against the model's score on fresh ones."""
    counts, latest, score = np.arange(1, seen + 1), running[:seen][-1:], words.score
    traces = [figures.line(counts, running[:seen], "ink"), figures.dots(counts[-1:], latest, "ink")]
    levels = [Level(value, score(value), "ink", None) for value in latest]
    if fresh is not None:
        levels.append(Level(fresh, f"{words.say('fresh')} {score(fresh)}", "muted"))
    title = words.say("running", metric=words.t(f"controls.metric.{score.metric}"))
    x = figures.count_axis(words.say("seen"), len(running))
    return figures.chart(title, traces, x, score.axis(running, fresh), levels, gutter=GUTTER)


def equation(*parts: Term) -> list[Guide]:
    """A centred formula at the foot of the stage. The ends are bold."""
    texts = [[part] if isinstance(part, str) else list(map(str, part)) for part in parts]
    widths = np.array([CHARACTER * (max(map(len, lines)) + 2) for lines in texts])
    widths /= max(1, widths.sum())
    lefts = widths.cumsum() - widths + (1 - widths.sum()) / 2
    guides: list[Guide] = []
    for i, (lines, width, left) in enumerate(zip(texts, widths, lefts, strict=True)):
        x, y = left + width / 2, FORMULA_Y
        label = partial(Label, align="center", width=0.9 * width, scale=FORMULA_SCALE)
        if len(lines) == 1:
            guides.append(label(lines[0], (x, y), bold=i in (0, len(parts) - 1)))
        else:
            bar = Line([(left, y), (left + width, y)], tone="ink")
            guides += [label(lines[0], (x, y - 0.028)), label(lines[1], (x, y + 0.032)), bar]
    return guides
