"""The validation set: choose among candidates, and keep the test set for the winner."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from evalcore.experiments.validation.tuning import candidates
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.leak import finish, leak_seconds
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.page import Page, Part, PartJob
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.validation import export, optimism, wording
from pages.validation.controls import CONTROLS, tuning_of
from pages.validation.nested import Nested
from pages.validation.three_sets import ThreeSets

SPLIT_FITS = 8  # what a candidate costs, in fits: it is scored on its training set as well
TRIES = (
    Try("noise", {"mode": "split", "data": "noise", "candidates": 20, "n": 100}, answer=1),
    Try("single", {"mode": "split", "candidates": 1}, answer=2),
    Try("larger", {"mode": "split", "data": "noise", "candidates": 20, "n": 1000}, answer=0),
)


def jobs(s: Settings) -> list[PartJob]:
    fits = (s.k + 1) * (s.inner + 1) if s.mode == "nested" else SPLIT_FITS
    data, learners = choices.dataset(s), candidates(s.model, s.candidates)
    seconds = budget.searching(data, learners, fits) + leak_seconds(data, learners[-1])
    if s.mode == "split" and data.population:
        seconds += budget.fresh_scoring(s.model, [s.n] * s.candidates)
    return [PartJob(_taught, s, seconds=seconds), *optimism.jobs(s)]


def build(s: Settings, results: Sequence[Any]) -> list[Block]:
    (above, below), *measured = results
    averages, facts = optimism.section(s, measured)
    further, take_home = below
    tries = sections.try_this(s, TRIES, facts)
    return [*above, *averages, further, *tries, sections.when_to_use(s), take_home]


def _taught(s: Settings) -> tuple[list[Block], list[Block]]:
    """The blocks above the winner's optimism, and the two folds below it."""
    tuning = tuning_of(s)
    words = Narrator(s, MethodRun(tuning.result, s.metric))
    draw, final = Illustrator(words), tuning.final
    story = (Nested if s.mode == "nested" else ThreeSets)(draw, tuning).tell()
    formula, further = wording.explanation(words, tuning)
    player = finish(story, draw, final.learners[final.winner])
    above = [*sections.notes(words.notes()), player, *formula]
    return above, [further, export.take_home(s, tuning)]


def _needs_the_averages(s: Settings) -> bool:
    """An answer quotes them. A link to a step need not wait."""
    return bool(s.view.tried)


PART = Part("", (), build, jobs, tries=TRIES, previews=(1,), needs_the_end=_needs_the_averages)
PAGE = Page(
    "validation",
    [replace(PART, name=mode, controls=own) for mode, own in CONTROLS.items()],
    selector="mode",
    kept=tuple({control.name: None for own in CONTROLS.values() for control in own}),
)
