"""How many folds, and how large a test set? For a stable learner and an unstable one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.experiments import compare
from pages.compare import charts, running
from pages.compare.lanes import PAIR_TONES, Lane, Lanes, Piles, Show
from pages.compare.running import FIRST, POPULATION, Findings
from pages.compare.scale import Units
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Part, say
from pages.kit.sections import Try
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.story import Film

KINDS = ("stable", "unstable")
FOLD_COUNTS = (2, 3, 5, 10, 20)
PERCENTS = (5, 10, 20, 33, 50, 70, 90)


def learners(s: Settings) -> list[ec.Learner]:
    stable = "naive_bayes" if choices.task_of(s) == "classification" else "linear"
    return [ec.learner(stable), ec.learner("tree", max_depth=None)]


def _studies(s: Settings) -> dict[str, compare.Study]:
    return {k: running.study(s, one, s.n) for k, one in zip(KINDS, learners(s), strict=True)}


@dataclass(frozen=True)
class Sweep:
    """`values` names each value of the experiment's `column`. `cost` is in ms per dataset."""

    experiment: Callable[..., pd.DataFrame]
    column: str
    values: Callable[[Settings], dict[int, str]]
    cost: Callable[[Settings], float]
    steadiest: int  # the lane whose spread a caption sets against the first lane's

    def total(self, s: Settings) -> int:
        return running.affordable(s, self.cost(s))

    def jobs(self, s: Settings) -> list[Job]:
        shared = s.only(*POPULATION, "n")
        return running.growing_jobs(shared, self.measure, self.total(s), self.cost(s))

    def measure(self, s: Settings, numbers: range) -> list[pd.DataFrame]:
        return [self.experiment(study, numbers, self.values(s)) for study in _studies(s).values()]

    def tell(self, s: Settings, measured: list[list[pd.DataFrame]]) -> Findings:
        pair = [Piles(pd.concat(tables), self.column) for tables in zip(*measured, strict=True)]
        units, total, names = Units(s), self.total(s), self.values(s)
        rows = [
            [name, *(charts.typical_miss(units, piles.summary.loc[value]) for piles in pair)]
            for value, name in names.items()
        ]
        code = [
            "for study in (stable, unstable):",
            f"    rows = compare.{self.experiment.__name__}(study, range({total}), {[*names]})",
            f'    print(compare.summarise(rows, "{self.column}"))',
        ]
        table = s.t("compare.pair.table", unit=units.word("unit").lower())
        return Findings(
            film=self._film(s, pair),
            status=running.status(s, total, pair[0].count == total),
            lead=f"{self._verdict(s, pair)}\n\n{table}",
            table=charts.markdown_table([say(s, "axis"), *_headings(s)], rows),
            reading=f"{s.t('compare.pair.reading')}\n\n{say(s, 'reading')}",
            code=running.script(_studies(s), code),
            facts=self._facts(s, pair),
        )

    def _facts(self, s: Settings, pair: list[Piles]) -> dict[str, Any]:
        """Each measure, by learner and lane: `stable_bias[0]` is the first lane's bias."""
        units = Units(s)
        return {
            f"{kind}_{measure}": [
                units.number(value, "+" * (measure == "bias")) for value in piles.summary[measure]
            ]
            for kind, piles in zip(KINDS, pair, strict=True)
            for measure in ("bias", "spread", "rms")
        }

    def _verdict(self, s: Settings, pair: list[Piles]) -> str:
        names, words = self.values(s), {}
        for kind, piles in zip(KINDS, pair, strict=True):
            tied = [name for value, name in names.items() if value in piles.tied]
            key = "one" if len(tied) == 1 else "all" if len(tied) == len(names) else "tie"
            words[kind] = s.t(f"compare.pair.{key}", names=charts.listing(s.t, tied))
        return say(s, "verdict", **words)

    def _film(self, s: Settings, pair: list[Piles]) -> Film:
        opening, total = [piles.first(FIRST) for piles in pair], self.total(s)
        named = {
            value: Lane(say(s, "lane", name=name), "ink") for value, name in self.values(s).items()
        }
        lanes = Lanes(s, named, max(piles.reach for piles in opening), total, _headings(s))
        reach = 1.3 * max(piles.summary.rms.max() for piles in opening)
        stable = s.t(f"compare.pair.{learners(s)[0].name}")

        def step(caption: str, shown: list, chart: Json, **options: Any) -> None:
            lanes.step(caption, "", shown, chart, pace=1.5, **options)

        first = say(s, "step.first", count=FIRST, n=s.n, stable=stable)
        step(first, [opening[0], None], self._chart(s, opening[:1], "rms", reach))
        step(s.t("compare.pair.unstable_step"), opening, self._chart(s, opening, "rms", reach))
        if pair[0].count < total:
            return lanes.story.film()
        caption = s.t("compare.pair.all_step", count=total)
        step(caption, pair, self._chart(s, pair, "rms", reach), resume=True)
        for measure, show, last in (
            ("bias", Show.BIAS, -1),
            ("spread", Show.SPREAD, self.steadiest),
        ):
            words = {"unit": lanes.units.word("short")}
            for kind, piles in zip(KINDS, pair, strict=True):
                for end, lane in (("first", 0), ("last", last)):
                    value = piles.summary[measure].iloc[lane]
                    words[f"{kind}_{end}"] = lanes.units.number(value, "+" * (measure == "bias"))
            step(say(s, f"step.{measure}", **words), pair, self._chart(s, pair, measure), show=show)
        step(self._verdict(s, pair), pair, self._chart(s, pair, "rms"), show=Show.BEST)
        return lanes.story.film()

    def _chart(self, s: Settings, pair: list[Piles], measure: str, reach: float = 0) -> Json:
        units, names, traces, labels, ends = Units(s), [*self.values(s).values()], [], [], [0.0]
        looks = zip(KINDS, pair, PAIR_TONES, ("circle", "square"), (-0.05, 0.05), strict=False)
        for kind, piles, tone, symbol, shift in looks:
            values, margins = piles.summary[measure], 2 * piles.summary[f"{measure}_se"]
            x = np.arange(len(names)) + shift
            traces.append(charts.measure_curve(units, x, piles.summary, measure, tone, symbol))
            labels.append(
                Level(values.iloc[-1] * units.factor, s.t(f"compare.pair.{kind}"), tone, None)
            )
            ends += [*(values - margins), *(values + margins)]
        low, high = min(ends) if measure == "bias" else 0, max(reach or max(ends), 0.005)
        limits = (1.08 * low * units.factor, 1.08 * high * units.factor)
        y = figures.axis(units.word("unit"), limits, zeroline=True, zerolinecolor="idle")
        x_axis = figures.axis(say(s, "axis"), names=names)
        gutter = len(s.t("compare.pair.unstable")) + 2
        return figures.chart(
            s.t(f"compare.chart.{measure}"), traces, x_axis, y, labels, gutter=gutter
        )


def _headings(s: Settings) -> list[str]:
    return [s.t(f"compare.pair.heading.{learner.name}") for learner in learners(s)]


def _fold_counts(s: Settings) -> dict[int, str]:
    return {k: str(k) for k in FOLD_COUNTS if k < s.n} | {s.n: "n"}


def _test_sizes(s: Settings) -> dict[int, str]:
    return {choices.count_of(percent, s.n): f"{percent}%" for percent in PERCENTS}


def _fold_cost(s: Settings) -> float:
    return 8 + 0.35 * s.n


def _ratio_cost(s: Settings) -> float:
    return 7 + 0.02 * s.n


def _part(sweep: Sweep, sizes: dict[str, int], *tries: Try) -> Part:
    return Part(sweep.jobs, sweep.tell, running.uses(n=sizes, datasets={"default": 300}), tries)


FOLDS = _part(
    Sweep(compare.sweep_k, "k", _fold_counts, _fold_cost, -1),
    {"default": 40, "high": 200},
    Try("two", {"datasets": 200}, answer=0),
    Try("five", {"n": 30, "datasets": 100}, answer=1),
)
RATIO = _part(
    Sweep(compare.sweep_test_size, "test_size", _test_sizes, _ratio_cost, PERCENTS.index(50)),
    {"low": 40},
    Try("small_test", {"datasets": 200}, answer=1),
    Try("large_test", {"n": 60, "datasets": 100}, answer=2),
)
