"""The charts below the player: the winner's optimism, averaged over many runs."""

from collections.abc import Sequence

import numpy as np

from evalcore.experiments.validation.optimism import RUNS_AT_ONCE, Optimism, optimism
from pages.kit import budget, choices
from pages.kit.blocks import Block, Charts, Heading, Prose
from pages.kit.page import PartJob
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.validation.controls import most_candidates, tuning_of

FEWEST_RUNS, MOST_RUNS = 20, 200
EXAMPLES_IN_ALL = 100_000  # over all runs: large data needs few
BARS = 16


def jobs(s: Settings) -> list[PartJob]:
    """They cover every number of candidates on the slider. Costly searches get no jobs."""
    widest = s.only(*dict(s.values), candidates=most_candidates(s), again=0)
    search = tuning_of(widest).searches[0]
    data, learners, fits = search.data, search.learners, len(search.splits)
    wanted = np.clip(EXAMPLES_IN_ALL // (s.n * fits), FEWEST_RUNS, MOST_RUNS)
    rounds = int(min(wanted, budget.most_searches(data, learners, fits))) // RUNS_AT_ONCE
    if rounds * RUNS_AT_ONCE < FEWEST_RUNS:
        return []
    each = budget.fitting(data, learners, fits * RUNS_AT_ONCE)
    batches = budget.batches(rounds, each)
    return [PartJob(_measure, widest, batch, seconds=each * len(batch)) for batch in batches]


def _measure(s: Settings, rounds: range) -> Optimism:
    first, runs = rounds.start * RUNS_AT_ONCE, rounds.stop * RUNS_AT_ONCE
    return optimism(tuning_of(s).searches[0], runs, s.seed, first)


def section(s: Settings, measured: Sequence[Optimism]) -> tuple[list[Block], dict[str, float]]:
    """Its blocks, and the numbers that the answers to "Try this" quote."""
    heading = Heading(s.say("optimism.header"))
    if not measured:
        reason = "coming" if jobs(s) else "too_costly"
        return [heading, Prose(s.say(f"optimism.{reason}"), "note")], {}
    shown = OptimismView(s, Optimism.joined(measured))
    facts = {"validation": shown.validation[shown.at], "unseen": shown.unseen[shown.at]}
    return [heading, Prose(shown.reading()), Charts([shown.curves(), shown.histogram()])], facts


class OptimismView:
    def __init__(self, s: Settings, found: Optimism) -> None:
        self.s, self.found, self.at = s, found, s.candidates - 1
        self.validation, self.unseen, self.gaps = found.means
        self.score = ScoreFormat(s.t, s.metric)
        self.source = "simulated" if choices.dataset(s).population else "real"

    def say(self, key: str, **values: object) -> str:
        values |= {"runs": self.found.gaps.shape[1], "metric": self.score.name}
        return self.s.say(f"optimism.{key}", count=self.s.candidates, **values)

    def reading(self) -> str:
        score, at = self.score, self.at
        low, high = (end[at] for end in self.found.interval)
        gap = np.sign(self.gaps[at]) * abs(score.gap(self.validation[at], self.unseen[at]))
        means = {"validation": score(self.validation[at]), "unseen": score(self.unseen[at])}
        gaps = {"gap": score.amount(gap), "low": score.number(low), "high": score.number(high)}
        result = self.say("result", reversed=self.found.reversed[at], **means, **gaps)
        said = [self.say(self.source), result]
        if self.s.candidates == 1:
            said.append(self.say("alone"))
        elif score.as_shown(low) <= 0:
            said.append(self.say("unclear"))
        return " ".join(said)

    def curves(self) -> Chart:
        at, counts = self.at, np.arange(1, len(self.gaps) + 1)
        unseen = ("fresh", "good") if self.source == "simulated" else ("test", "test")
        traces, levels = [figures.band(counts, self.unseen, self.validation, "validation")], []
        for (name, tone), means, symbol, dash in (
            (("validation", "validation"), self.validation, "circle", "solid"),
            (unseen, self.unseen, "square", "dash"),
        ):
            now = figures.dots([at + 1], [means[at]], tone, 12, symbol)
            traces += [figures.line(counts, means, tone, dash), now]
            text = f"{self.s.say(f'level.{name}')} {self.score(means[at])}"
            levels.append(Level(means[at], text, tone, None))
        x = figures.count_axis(self.say("count"), len(counts))
        y = self.score.axis(self.validation, self.unseen)
        return figures.chart(self.say(f"curves_{self.source}"), traces, x, y, levels)

    def histogram(self) -> Chart:
        """Bars meet at zero. The outermost hold any wilder runs."""
        gaps = self.found.gaps[self.at] * self.score.scale
        reach = np.quantile(np.abs(gaps), 0.98) or 1
        width = 2 * reach / BARS
        bars = np.clip(np.ceil(gaps / width), 1 - BARS // 2, BARS // 2).astype(int)
        places, heights = np.unique(bars, return_counts=True)
        tones, top = np.where(places > 0, "validation", "idle"), 1.1 * heights.max()
        traces = [
            figures.bars((places - 0.5) * width, heights, tones, width=0.9 * width),
            figures.line([0, 0], [0, top], "ink", "dash", 1.5, hoverinfo="skip"),
            figures.key(self.say("other"), "idle"),
            figures.key(self.say("flatters"), "validation"),
        ]
        title = self.say("gap_points" if self.score.is_share else "gap_units")
        x = figures.axis(title, (-1.05 * reach, 1.05 * reach))
        y = figures.axis(self.say("runs"), (0, top))
        return figures.chart(self.say("gaps"), traces, x, y, showlegend=True)
