"""The same experiment on many datasets, at each stop of the part's slider."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from evalcore.experiments.pitfalls.outcomes import Outcomes, across_seeds
from pages.kit import work
from pages.kit.controls import Settings
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level
from pages.pitfalls.part import SYMBOLS, TONES, Part
from pages.pitfalls.parts import PARTS

DATASETS = 20
GUTTER = 12


def outcomes(settings: Settings, datasets: int) -> Outcomes:
    part = PARTS[settings.part]
    return across_seeds(part.experiment, datasets, **part.options(settings))


@dataclass(frozen=True)
class Sweep:
    part: Part
    settings: Settings
    at: dict[int, Outcomes]  # by the slider's value

    @classmethod
    def compute(cls, part: Part, settings: Settings) -> "Sweep":
        """Neither the language, the seed nor the slider's own value changes the work."""
        name, stops = part.slider.name, part.slider.positions(getattr(settings, part.slider.name))
        others = settings.only("part", *(control.name for control in part.more))
        calls = [
            (replace(others, values=(*others.values, (name, stop))), DATASETS) for stop in stops
        ]
        return cls(
            part, settings, dict(zip(stops, work.compute_each(outcomes, calls), strict=True))
        )

    @property
    def here(self) -> Outcomes:
        return self.at[getattr(self.settings, self.part.slider.name)]

    def facts(self) -> dict[str, Any]:
        """The averages over the datasets, written out."""
        means = {name: self.part.score(self.settings, v) for name, v in self.here.means.items()}
        return dict(self.settings.values) | means | {"datasets": DATASETS}

    def charts(self) -> list[Json]:
        return [self._each_dataset(), self._each_stop()]

    def _each_dataset(self) -> Json:
        t, is_error = self.settings.t, self.part.metric == "mae"
        errors = {way: self.here.errors(way) * (1 if is_error else 100) for way in SYMBOLS}
        seeds = np.arange(DATASETS)
        traces = [figures.dots(seeds, errors[way], TONES[way], 9, SYMBOLS[way]) for way in SYMBOLS]
        levels = [Level(0, t("pitfalls.way.truth"))] + [
            Level(
                self.here.bias(way) * (1 if is_error else 100),
                t(f"pitfalls.way.{way}"),
                TONES[way],
                "dot",
            )
            for way in SYMBOLS
        ]
        x = figures.count_axis(t("pitfalls.across.seed"), DATASETS - 1, first=0)
        y = figures.axis(
            t(f"pitfalls.across.{'error' if is_error else 'points'}"),
            figures.span(0, *errors.values()),
        )
        return figures.chart(
            t("pitfalls.across.each", datasets=DATASETS), traces, x, y, levels, gutter=GUTTER
        )

    def _each_stop(self) -> Json:
        t, slider, places = self.settings.t, self.part.slider, np.arange(len(self.at))
        means = {way: [each.means[way] for each in self.at.values()] for way in TONES}
        traces = [figures.line(places, means["truth"], "ink", "dash", 1.75)]
        for way, symbol in SYMBOLS.items():
            traces.append(figures.line(places, means[way], TONES[way]))
            traces.append(figures.dots(places, means[way], TONES[way], 9, symbol))
        labels = [
            Level(means[way][-1], t(f"pitfalls.way.{way}"), tone, None)
            for way, tone in (TONES | {"truth": "ink"}).items()
        ]
        names = [t.format_field(stop, "") + slider.unit for stop in self.at]
        x = figures.axis(t(f"{slider.words}.label"), (-0.3, len(names) - 0.8), names=names)
        bounds = (0, np.inf if self.part.metric == "mae" else 1)
        y = self.part.score_axis(self.settings, figures.span(*means.values(), bounds=bounds))
        return figures.chart(
            t("pitfalls.across.sweep", datasets=DATASETS), traces, x, y, labels, gutter=GUTTER
        )
