"""The charts below the player: the winner's optimism, averaged over many runs."""

from typing import Any

import numpy as np
import streamlit as st

import evalcore as ec
from evalcore.experiments.own_data.cost import estimate_seconds
from evalcore.experiments.validation.optimism import Optimism, optimism
from pages.kit import choices, work
from pages.kit.controls import Settings
from pages.kit.pictures import figures
from pages.kit.pictures.component import show_charts
from pages.kit.pictures.figures import Json, Level
from pages.validation.controls import most_candidates, tuning_of

FEWEST_RUNS, MOST_RUNS = 20, 200
EXAMPLES_IN_ALL = 100_000  # over all runs: large data needs few
MOST_SECONDS = 15
BARS = 16


def measure(s: Settings) -> Optimism | None:
    """For every number of candidates that the slider offers. None if that costs too much."""
    search = tuning_of(s, most_candidates(s), s.seed).searches[0]
    each = estimate_seconds(search.data, search.learners, len(search.splits))
    wanted = np.clip(EXAMPLES_IN_ALL // (s.n * len(search.splits)), FEWEST_RUNS, MOST_RUNS)
    runs = int(min(wanted, MOST_SECONDS // each)) // 10 * 10
    return optimism(search, runs, s.seed) if runs >= FEWEST_RUNS else None


def show_flattery(s: Settings) -> dict[str, Any]:
    """Returns the numbers that the answers to "Try this" quote."""
    st.header(s.t("validation.flattery.header"), anchor=False)
    names = (name for name, _ in s.values if name not in ("candidates", "again"))
    found = work.compute(measure, s.only(*names), heavy=True)
    if found is None:
        st.info(s.t("validation.flattery.too_costly"), icon=":material/info:")
        return {}
    flattery = Flattery(s, found)
    st.markdown(flattery.reading())
    show_charts([flattery.curves(), flattery.histogram()], s.t)
    return {"validation": flattery.validation[flattery.at], "unseen": flattery.unseen[flattery.at]}


class Flattery:
    def __init__(self, s: Settings, found: Optimism) -> None:
        self.s, self.t, self.found, self.at = s, s.t, found, s.candidates - 1
        self.validation, self.unseen, self.gaps = found.means
        self.is_share = ec.METRICS[s.metric].is_share
        self.source = "simulated" if choices.dataset(s).population else "real"

    def say(self, key: str, **values: Any) -> str:
        known = {"runs": self.found.gaps.shape[1], "count": self.s.candidates}
        return self.t(f"validation.flattery.{key}", **known, **values)

    def score(self, value: float) -> str:
        return self.t.percent(value) if self.is_share else self.t.number(value)

    def reading(self) -> str:
        t, at = self.t, self.at
        ends = [end[at] for end in self.found.interval]
        validation, unseen = self.score(self.validation[at]), self.score(self.unseen[at])
        gap = np.sign(self.gaps[at]) * abs(t.as_printed(validation) - t.as_printed(unseen)) or 0.0
        low, high = (t.format_field(100 * v, ".1f") if self.is_share else t.number(v) for v in ends)
        result = self.say(
            "result",
            validation=validation,
            unseen=unseen,
            gap=t("method.points", points=gap) if self.is_share else t.number(gap),
            low=low,
            high=high,
            reversed=self.found.reversed[at],
        )
        unclear = [self.say("unclear")] * bool(ends[0] <= 0 <= ends[1])
        return " ".join([self.say(self.source), result, *unclear])

    def curves(self) -> Json:
        t, at, counts = self.t, self.at, np.arange(1, len(self.gaps) + 1)
        words, tone = ("fresh", "good") if self.source == "simulated" else ("unseen", "test")
        traces, levels = [figures.band(counts, self.unseen, self.validation, "validation")], []
        for name, means, colour, symbol, dash in (
            ("validation", self.validation, "validation", "circle", "solid"),
            (words, self.unseen, tone, "square", "dash"),
        ):
            now = figures.dots([at + 1], [means[at]], colour, 12, symbol)
            traces += [figures.line(counts, means, colour, dash), now]
            text = f"{t(f'validation.level.{name}')} {self.score(means[at])}"
            levels.append(Level(means[at], text, colour, None))
        limits = figures.span(self.validation, self.unseen, bounds=ec.METRICS[self.s.metric].bounds)
        y = figures.axis(t(f"metric_axes.{self.s.metric}"), limits, percent=self.is_share)
        x = figures.count_axis(self.say("count"), len(counts))
        return figures.chart(self.say(f"curves_{self.source}"), traces, x, y, levels)

    def histogram(self) -> Json:
        """Bars meet at zero. The outermost hold any wilder runs."""
        gaps = self.found.gaps[self.at] * (100 if self.is_share else 1)
        reach = np.quantile(np.abs(gaps), 0.98) or 1
        width = 2 * reach / BARS
        bars = np.clip(np.ceil(gaps / width), 1 - BARS // 2, BARS // 2).astype(int)
        places, heights = np.unique(bars, return_counts=True)
        traces = [
            figures.bars(
                (places - 0.5) * width, heights, np.where(places > 0, "validation", "idle")
            )
            | {"width": 0.9 * width},
            figures.line([0, 0], [0, 1.1 * heights.max()], "ink", "dash", 1.5, hoverinfo="skip"),
            figures.key(self.say("other"), "idle"),
            figures.key(self.say("flatters"), "validation"),
        ]
        metric = self.t(f"metric_names.{self.s.metric}")
        title = self.say("gap_points" if self.is_share else "gap_units", metric=metric)
        x = figures.axis(title, (-1.05 * reach, 1.05 * reach))
        y = figures.axis(self.say("runs"), (0, 1.1 * heights.max()))
        return figures.chart(self.say("gaps"), traces, x, y, showlegend=True)
