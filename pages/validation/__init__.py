"""The validation set: choose among candidates, and keep the test set for the winner."""

from collections.abc import Sequence
from typing import Any

import evalcore as ec
from evalcore.experiments.validation.tuning import Tuning, candidates
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Fold, Prose
from pages.kit.method import formulas
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.page import Page, Part, PartJob
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex
from pages.validation import export, optimism
from pages.validation.controls import CONTROLS, tuning_of, values_tried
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
    seconds = budget.searching(choices.dataset(s), candidates(s.model, s.candidates), fits)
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
    story, explain = (Nested, _of_nested) if s.mode == "nested" else (ThreeSets, _of_split)
    lines, further = explain(words, tuning)
    above = [
        *sections.notes(words.notes()),
        story(Illustrator(words), tuning).player(),
        *sections.formula(s, [*lines, formulas.estimate_formula(words)], s.say("reading")),
    ]
    return above, [Fold(s.t("ui.further"), [Prose(further)]), export.take_home(s, tuning)]


def _choice(s: Settings, tuning: Tuning, sets: str) -> str:
    best = "max" if ec.METRICS[s.metric].higher_is_better else "min"
    winners = r",\ ".join(str(values_tried(s)[search.winner]) for search in tuning.searches)
    return rf"\mathrm{{arg}}\,\{best}_h\ {formulas.symbol(s.metric)}_{{{sets}}}(h) = {winners}"


def _of_split(words: Narrator, tuning: Tuning) -> tuple[list[str], str]:
    """The formulas that lead to the estimate, and what goes further."""
    search, (rest, test), score = tuning.final, tuning.outer[0], words.score
    train, validation = search.splits[0]
    sets = tuning.data, train, validation, test
    sizes = (as_latex(words.t.format_field(len(each), "")) for each in sets)
    lines = [
        r"|data| = {} = |train| + |validation| + |test| = {} + {} + {}".format(*sizes),
        f"h^* = {_choice(words.s, tuning, 'validation')}",
    ]
    further = formulas.interval_reading(words)
    if words.run.truth is not None:
        further += "\n\n" + words.say(
            "further",
            train=len(train),
            chosen=score(search.fresh[search.winner]),
            rest=len(rest),
            refitted=score(tuning.result.fresh_scores(tuning.metric)[0]),
            truth=score(words.run.truth),
        )
    return lines, further


def _of_nested(words: Narrator, tuning: Tuning) -> tuple[list[str], str]:
    best, estimate = words.score(tuning.final.best), words.score(tuning.estimate)
    choice = _choice(words.s, tuning, r"inner,\,i")
    return [f"h^*_i = {choice}"], words.say("further", best=best, estimate=estimate)


PAGE = Page(
    "validation",
    [Part(mode, own, build, jobs, tries=TRIES, previews=(1,)) for mode, own in CONTROLS.items()],
    selector="mode",
    kept=tuple({control.name: None for own in CONTROLS.values() for control in own}),
)
