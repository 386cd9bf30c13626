"""How many folds, and how large a test set? For a stable learner and an unstable one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.experiments import compare
from pages.compare import experiment, misses
from pages.compare.experiment import DATA, FIRST, N
from pages.compare.lanes import PAIR_TONES, LaneStory, Show
from pages.compare.misses import SIGNS, LaneName, Piles, measure_cell, score_format, task_word
from pages.kit import choices, sections
from pages.kit.blocks import Block, Heading, Player, Prose, TextTable
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.questions import Try
from pages.kit.settings import Settings

KINDS = ("stable", "unstable")
FOLD_COUNTS = (2, 3, 5, 10, 20)
PERCENTS = (5, 10, 20, 33, 50, 70, 90)


def learners(s: Settings) -> list[ec.Learner]:
    stable = "naive_bayes" if choices.task_of(s) == "classification" else "linear"
    return [ec.learner(stable), ec.learner("tree", max_depth=None)]


def _studies(s: Settings) -> dict[str, compare.Study]:
    return {k: experiment.study(s, one, s.n) for k, one in zip(KINDS, learners(s), strict=True)}


@dataclass(frozen=True)
class Sweep:
    """`values` names each value of the `column` that `run` sweeps."""

    name: str
    run: Callable[..., pd.DataFrame]
    column: str
    values: Callable[[Settings], dict[int, str]]
    tries: Sequence[Try] = field(compare=False)

    def part(self, n: Slider) -> Part:
        controls, previews = (n, DATA, *experiment.simulation_controls(300)), experiment.PREVIEWS
        return Part(self.name, controls, self.build, self.jobs, tries=self.tries, previews=previews)

    def jobs(self, s: Settings) -> list[PartJob]:
        return experiment.growing(s, self.measure, self.name)

    def measure(self, s: Settings, numbers: range) -> list[pd.DataFrame]:
        return [self.run(study, numbers, self.values(s)) for study in _studies(s).values()]

    def build(self, s: Settings, measured: Sequence[list[pd.DataFrame]]) -> list[Block]:
        pair = [Piles(pd.concat(tables), self.column) for tables in zip(*measured, strict=True)]
        names, total = self.values(s), experiment.affordable(s, self.name, s.n)
        rows = [
            [name, *(measure_cell(s, piles.summary.loc[value]) for piles in pair)]
            for value, name in names.items()
        ]
        code = [
            "for study in (stable, unstable):",
            f"    rows = compare.{self.run.__name__}(study, range({total}), {[*names]})",
            f'    print(compare.summarise(rows, "{self.column}"))',
        ]
        return [
            _story(s, names, pair, total),
            experiment.status(s, total, pair[0].count == total),
            Heading(s.say("found")),
            Prose(_verdict(s, names, pair)),
            Prose(s.say("pair.table", unit=task_word(s, "unit").lower())),
            TextTable([s.say("axis"), *_headings(s)], rows),
            Prose(f"{s.say('pair.reading')}\n\n{s.say('reading')}"),
            *sections.try_this(s, self.tries, _facts(s, pair)),
            *sections.remember(s),
            experiment.script(s, _studies(s), *code),
        ]


def _facts(s: Settings, pair: Sequence[Piles]) -> dict[str, object]:
    """Each measure, by learner and lane: `stable_bias[0]` is the first lane's bias."""
    facts: dict[str, object] = {"unit": task_word(s, "short")}
    score = score_format(s)
    for kind, piles in zip(KINDS, pair, strict=True):
        for measure, sign in SIGNS.items():
            written = [score.number(value, sign) for value in piles.summary[measure]]
            facts |= {f"{kind}_{measure}": written, f"last_{kind}_{measure}": written[-1]}
    return facts


def _verdict(s: Settings, names: dict[int, str], pair: Sequence[Piles]) -> str:
    words = {}
    for kind, piles in zip(KINDS, pair, strict=True):
        tied = [name for value, name in names.items() if value in piles.tied]
        key = "one" if len(tied) == 1 else "all" if len(tied) == len(names) else "tie"
        words[kind] = s.say(f"pair.{key}", names=s.t.and_list(tied))
    return s.say("verdict", **words)


def _story(s: Settings, names: dict[int, str], pair: Sequence[Piles], total: int) -> Player:
    opening = [piles.first(FIRST) for piles in pair]
    titles: dict[LaneName, str] = {value: s.say("lane", name=names[value]) for value in names}
    lanes = LaneStory(s, titles, max(piles.reach for piles in opening), total, _headings(s))
    reach = 1.3 * max(piles.summary.rms.max() for piles in opening)
    first = s.say("step.first", count=FIRST, n=s.n, stable=s.say(f"pair.{learners(s)[0].name}"))
    lanes.step(first, [opening[0], None], _chart(s, names, opening[:1], "rms", reach))
    lanes.step(s.say("pair.unstable_step"), opening, _chart(s, names, opening, "rms", reach))
    if pair[0].count == total:
        caption = s.say("pair.all_step", count=total)
        lanes.step(caption, pair, _chart(s, names, pair, "rms", reach), resume=True)
        for measure, show in (("bias", Show.BIAS), ("spread", Show.SPREAD)):
            caption = s.say(f"step.{measure}", **_facts(s, pair))
            lanes.step(caption, pair, _chart(s, names, pair, measure), show)
        lanes.step(_verdict(s, names, pair), pair, _chart(s, names, pair, "rms"), Show.BEST)
    return lanes.story.player()


def _chart(
    s: Settings, names: dict[int, str], pair: Sequence[Piles], measure: str, reach: float = 0
) -> Chart:
    traces, labels, ends = [], [], [0.0]
    looks = zip(KINDS, pair, PAIR_TONES, ("circle", "square"), (-0.05, 0.05), strict=False)
    for kind, piles, tone, symbol, shift in looks:
        values, margins = misses.with_margins(piles.summary, measure)
        at = np.arange(len(names)) + shift
        traces.append(misses.measure_curve(s, at, piles.summary, measure, tone, symbol))
        labels.append(Level(traces[-1]["y"][-1], s.say(f"pair.{kind}"), tone, None))
        ends += [*(values - margins), *(values + margins)]
    low, high = min(ends) if measure == "bias" else 0, max(reach or max(ends), 0.005)
    x = figures.axis(s.say("axis"), names=list(names.values()))
    y, gutter = misses.miss_axis(s, 1.08 * low, 1.08 * high), len(s.say("pair.unstable")) + 2
    return figures.chart(s.say(f"chart.{measure}"), traces, x, y, labels, gutter=gutter)


def _headings(s: Settings) -> list[str]:
    return [s.say(f"pair.heading.{learner.name}") for learner in learners(s)]


def _fold_counts(s: Settings) -> dict[int, str]:
    return {k: str(k) for k in FOLD_COUNTS if k < s.n} | {s.n: "n"}


def _test_sizes(s: Settings) -> dict[int, str]:
    return {choices.count_of(percent, s.n): f"{percent}%" for percent in PERCENTS}


FOLDS = Sweep(
    "folds",
    compare.sweep_k,
    "k",
    _fold_counts,
    (Try("two", {"datasets": 200}, answer=0), Try("five", {"n": 30, "datasets": 100}, answer=1)),
).part(replace(N, default=40, high=200))
RATIO = Sweep(
    "ratio",
    compare.sweep_test_size,
    "test_size",
    _test_sizes,
    (
        Try("small_test", {"datasets": 200}, answer=1),
        Try("large_test", {"n": 60, "datasets": 100}, answer=2),
    ),
).part(replace(N, low=40))
