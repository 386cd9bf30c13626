"""The same experiment on many datasets, at each stop of the pitfall's slider."""

from collections.abc import Sequence

import numpy as np

from evalcore.experiments.pitfalls.outcomes import Experiment, Outcomes, across_seeds
from pages.kit import budget
from pages.kit.blocks import Block, Charts, Heading, Prose
from pages.kit.page import PartJob
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.pitfalls.pitfall import Pitfall
from pages.pitfalls.teller import SYMBOLS, TONES

DATASETS = 20
GUTTER = 12


def _stops(pitfall: Pitfall[Experiment], s: Settings) -> list[int]:
    return pitfall.slider.positions(getattr(s, pitfall.slider.name))


def measure(pitfall: Pitfall[Experiment], s: Settings, datasets: int) -> Outcomes:
    return across_seeds(pitfall.experiment, datasets, **pitfall.options(s))


def jobs(pitfall: Pitfall[Experiment], s: Settings) -> list[PartJob]:
    """Neither the language, the seed nor the slider's own value changes the work."""
    others, seconds = [c.name for c in pitfall.more], DATASETS * budget.simulating(s.part)
    each = (s.only(*others, **{pitfall.slider.name: stop}) for stop in _stops(pitfall, s))
    return [PartJob(measure, pitfall, one, DATASETS, seconds=seconds) for one in each]


def section(
    pitfall: Pitfall[Experiment], s: Settings, sweep: Sequence[Outcomes]
) -> tuple[list[Block], dict[str, object]]:
    """The blocks, and the averages that their words quote."""
    score, at = pitfall.score_format(s), dict(zip(_stops(pitfall, s), sweep, strict=True))
    here = at[getattr(s, pitfall.slider.name)]
    means = {name: score(mean) for name, mean in here.means.items()}
    facts: dict[str, object] = {**dict(s.values), **means, "datasets": DATASETS}
    return [
        Heading(s.say("across.title")),
        Prose(f"{s.say('across.means', **facts)} {s.say('across', **facts)}"),
        Charts([_each_dataset(s, score, here), _each_stop(pitfall, s, at)]),
    ], facts


def _each_dataset(s: Settings, score: ScoreFormat, here: Outcomes) -> Chart:
    errors = {way: score.scale * here.errors(way) for way in SYMBOLS}
    traces, levels = [], [Level(0, s.say("way.truth"))]
    for way, symbol in SYMBOLS.items():
        traces.append(figures.dots(range(DATASETS), errors[way], TONES[way], 9, symbol))
        levels.append(Level(errors[way].mean(), s.say(f"way.{way}"), TONES[way], "dot"))
    x = figures.count_axis(s.say("control.seed.label"), DATASETS - 1, first=0)
    unit = s.say("across.points" if score.is_share else "across.error")
    y = figures.axis(unit, figures.span(0, *errors.values()))
    title = s.say("across.each", datasets=DATASETS)
    return figures.chart(title, traces, x, y, levels, gutter=GUTTER)


def _each_stop(pitfall: Pitfall[Experiment], s: Settings, at: dict[int, Outcomes]) -> Chart:
    slider, places = pitfall.slider, np.arange(len(at))
    means = {way: [each.means[way] for each in at.values()] for way in TONES}
    traces = [figures.line(places, means["truth"], "ink", "dash", 1.75)]
    for way, symbol in SYMBOLS.items():
        traces.append(figures.line(places, means[way], TONES[way]))
        traces.append(figures.dots(places, means[way], TONES[way], 9, symbol))
    tones = TONES | {"truth": "ink"}
    labels = [Level(means[way][-1], s.say(f"way.{way}"), tones[way], None) for way in tones]
    names = [slider.shown(s.t, stop) for stop in at]
    x = figures.axis(s.t(f"{slider.words}.label"), (-0.3, len(names) - 0.8), names=names)
    y = pitfall.score_format(s).axis(*means.values(), title=s.say(f"metric.{pitfall.metric}"))
    title = s.say("across.sweep", datasets=DATASETS)
    return figures.chart(title, traces, x, y, labels, gutter=GUTTER)
