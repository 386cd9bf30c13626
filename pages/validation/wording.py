"""What the page says about a search: who wins it, and the formulas behind its estimate."""

import evalcore as ec
from evalcore.experiments.validation.tuning import Search, Tuning
from pages.kit import sections
from pages.kit.blocks import Block, Fold, Prose
from pages.kit.method import formulas
from pages.kit.method.narrator import Narrator
from pages.kit.settings import Settings
from pages.validation.controls import values_tried


def candidate_name(s: Settings, index: int) -> str:
    return s.say(f"candidate.{s.model}", value=values_tried(s)[index])


def choice(words: Narrator, search: Search) -> str:
    """How a search ends, to finish a sentence: "k = 5 wins with 97.5%"."""
    tied, name = len(search.lead.leaders), candidate_name(words.s, search.winner)
    kind = "alone" if len(search.learners) == 1 else "tie" if tied > 1 else "best"
    return words.say(f"choice.{kind}", tied=tied, candidate=name, score=words.score(search.best))


def explanation(words: Narrator, tuning: Tuning) -> tuple[list[Block], Fold]:
    """The formulas with their reading, and what goes further."""
    s = words.s
    lines, further = (_of_nested if s.mode == "nested" else _of_split)(words, tuning)
    about_h = ["reading", "neighbours", "ties"] if s.model == "knn" else ["reading", "ties"]
    reading = f"{' '.join(map(s.say, about_h))}\n\n{formulas.rule_reading(words)}"
    section = sections.formula(s, [*lines, formulas.estimate_formula(words)], reading)
    return section, Fold(s.t("ui.further"), [Prose(further)])


def _best_of(s: Settings, tuning: Tuning, sets: str) -> str:
    best = "max" if ec.METRICS[s.metric].higher_is_better else "min"
    winners = r",\ ".join(str(values_tried(s)[search.winner]) for search in tuning.searches)
    return rf"\mathrm{{arg}}\,\{best}_h\ {formulas.symbol(s.metric)}_{{{sets}}}(h) = {winners}"


def _of_split(words: Narrator, tuning: Tuning) -> tuple[list[str], str]:
    """The formulas that lead to the estimate, and what goes further."""
    search, (rest, test), score = tuning.final, tuning.outer[0], words.score
    train, validation = search.splits[0]
    sizes = formulas.sizes_formula(words, train=train, validation=validation, test=test)
    further = formulas.interval_reading(words)
    if words.run.truth is not None:
        scores = {
            "chosen": score(search.fresh[search.winner]),
            "refitted": score(tuning.result.fresh_scores(tuning.metric)[0]),
            "truth": score(words.run.truth),
        }
        further += "\n\n" + words.say("further", train=len(train), rest=len(rest), **scores)
    return [sizes, f"h^* = {_best_of(words.s, tuning, 'validation')}"], further


def _of_nested(words: Narrator, tuning: Tuning) -> tuple[list[str], str]:
    best, estimate = words.score(tuning.final.best), words.score(tuning.estimate)
    winners = _best_of(words.s, tuning, r"inner,\,i")
    return [f"h^*_i = {winners}"], words.say("further", best=best, estimate=estimate)
