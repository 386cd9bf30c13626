"""Everything that the page computes for one run of the search."""

from collections.abc import Sequence
from dataclasses import dataclass

import evalcore as ec
from pages.kit.controls import Settings
from pages.kit.export.code import Cell
from pages.kit.method import formulas
from pages.kit.pictures.story import Film
from pages.kit.text import as_latex
from pages.validation import export
from pages.validation.nested import Nested
from pages.validation.three_sets import ThreeSets
from pages.validation.tuned import Tuned


@dataclass(frozen=True)
class Content:
    film: Film
    notes: Sequence[str]
    formulas: Sequence[str]
    further: str
    cells: Sequence[Cell]
    scores: str


def build(settings: Settings) -> Content:
    tuned = Tuned(settings)
    story, explain = (Nested, _explain_nested) if tuned.is_nested else (ThreeSets, _explain_split)
    lines, further = explain(tuned)
    cells, scores = export.cells(tuned), export.scores_csv(tuned)
    return Content(story(tuned).film(), tuned.notes, lines, further, cells, scores)


def _choice(tuned: Tuned, sets: str) -> str:
    best = "max" if ec.METRICS[tuned.metric].higher_is_better else "min"
    return rf"\arg\{best}_h\ {formulas.symbol(tuned.metric)}_{{{sets}}}(h)"


def _explain_split(tuned: Tuned) -> tuple[list[str], str]:
    search, (rest, test) = tuned.search, tuned.splits[0]
    train, validation = search.splits[0]
    sizes = (
        as_latex(tuned.t.format_field(len(s), "")) for s in (tuned.data, train, validation, test)
    )
    lines = [
        r"|data| = {} = |train| + |validation| + |test| = {} + {} + {}".format(*sizes),
        f"h^* = {_choice(tuned, 'validation')} = {tuned.values[search.winner]}",
        formulas.estimate_formula(tuned),
    ]
    further = [formulas.interval_reading(tuned)]
    if tuned.truth is not None:
        scores = {
            "chosen": tuned.score(search.fresh[search.winner]),
            "refitted": tuned.score(tuned.result.fresh_scores(tuned.metric)[0]),
            "truth": tuned.score(tuned.truth),
        }
        further.append(tuned.say("further.split", train=len(train), rest=len(rest), **scores))
    return lines, "\n\n".join(further)


def _explain_nested(tuned: Tuned) -> tuple[list[str], str]:
    winners = r",\ ".join(str(tuned.values[search.winner]) for search in tuned.tuning.searches)
    lines = [
        "h^*_i = " + _choice(tuned, r"inner,\,i") + f" = {winners}",
        formulas.estimate_formula(tuned),
    ]
    best, estimate = tuned.score(tuned.search.best), tuned.score(tuned.estimate)
    return lines, tuned.say("further.nested", best=best, estimate=estimate)
