"""Stratified sampling: a random and a stratified split, side by side."""

from dataclasses import replace

import evalcore as ec
from evalcore.experiments.chances import stratum_counts
from pages.kit import choices
from pages.kit.method import formulas
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex
from pages.stratified import charts
from pages.stratified.contest import SHUFFLES, Contest
from pages.stratified.story import tell_story

CONTROLS = (
    choices.TEST,
    *choices.common_controls(
        replace(choices.DATA, default="rare"),
        replace(choices.SHARE, place="own", text="stratified.share"),
    ),
)
TRIES = (
    Try("miss", {"share": 5}, answer=1),
    Try("balance", {"share": 10}, answer=1),
    Try("large", {"n": 600}, answer=0),
)


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    if stratum_counts(data).min() < 2:
        raise ec.EvaluationError(
            "lesson_class_of_one",
            "One class has a single example among these {n}, so it cannot be in both sets. "
            "Use more examples or other data.",
            n=len(data),
        )
    return ec.holdout(data, choices.held_out(s, data, True), True, choices.split_seed(s))


def teach(run: MethodRun, words: Narrator, draw: Illustrator) -> Lesson:
    contest = Contest(draw)
    n, rare, test = run.n, contest.rare_size, contest.test_size
    ways = rf"\binom{{{n} - {rare}}}{{{test}}} \Big/ \binom{{{n}}}{{{test}}}"
    stratified = contest.rare_in_test("stratified", 0)
    return Lesson(
        player=tell_story(contest),
        formulas=[
            f"P_0 = {ways} = {as_latex(words.t.percent(contest.miss_chance))}",
            formulas.estimate_formula(words),
        ],
        charts=[charts.rare_counts(contest), charts.miss_chance(contest)],
        further=f"{words.say('further')}\n\n{formulas.interval_reading(words)}",
        facts=run.facts(
            exact=contest.miss_chance,
            simulated=contest.simulated[0],
            rare=rare,
            test=test,
            stratified=stratified,
            stratified_share=stratified / test,
        ),
    )


PAGE = method_page(
    "stratified", CONTROLS, split=split, fits=lambda s: 2 * SHUFFLES, teach=teach, tries=TRIES
)
