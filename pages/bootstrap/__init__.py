"""Bootstrap sampling: train on n draws with replacement, test on whoever was never drawn."""

from dataclasses import replace

import evalcore as ec
from evalcore.experiments import chances
from evalcore.scoring.metrics import LOSSES
from pages.bootstrap import charts
from pages.bootstrap.story import tell_story
from pages.kit import choices
from pages.kit.controls import Slider
from pages.kit.method import formulas
from pages.kit.method.charts import comparison_chart, split_map
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex

ROUNDS = (2, 3, 5, 10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750)

CONTROLS = (
    *choices.common_controls(
        replace(choices.N, default=20, low=5, place="own"),
        replace(choices.SEED, default=5),  # a typical first round: 7 of 20 stay undrawn
    ),
    Slider("repeats", 200, 1, 1000, ROUNDS),
)
TRIES = (
    Try("large", {"n": 1000, "repeats": 50}, answer=1),
    Try("noise", {"data": "noise", "n": 200, "neighbours": 1, "repeats": 50}, answer=1),
)


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    return ec.bootstrap(data, s.repeats, choices.split_seed(s))


def teach(run: MethodRun, words: Narrator, draw: Illustrator) -> Lesson:
    n, expected = run.n, chances.undrawn_share(run.n, run.n)
    power = r"\left(1 - \frac{{1}}{{{0}}}\right)^{{{0}}}".format
    further = [words.say("further")]
    result, dropped = run.result, run.splits.left_out
    metric = run.metric if run.metric in LOSSES else ec.metrics_for(run.data.task)[0]
    blended = Narrator(words.s, MethodRun(result, metric))
    if metric != run.metric:
        further.append(blended.say("further_metric", asked=words.score.name))
    point_632, point_632_plus = (result.estimate(metric, rule) for rule in (".632", ".632+"))
    estimates = [
        (words.say("chart.training"), result.final.estimate(metric), "train"),
        (words.say("chart.out_of_bag"), blended.run.estimate, "test"),
        (".632", point_632, "accent"),
        (".632+", point_632_plus, "accent"),
    ]
    return Lesson(
        player=tell_story(run, words, draw),
        formulas=[
            f"{power('n')} = {power(n)} = {as_latex(words.t.percent(expected))}",
            formulas.estimate_formula(words),
        ],
        charts=[split_map(draw), charts.share_over_n(words)],
        further="\n\n".join(further),
        further_charts=[
            comparison_chart(Illustrator(blended), words.say("chart.estimates"), estimates)
        ],
        facts=run.facts(
            expected_share=expected,
            observed_share=chances.running_out_of_bag_share(run.splits)[-1],
            point_632=point_632,
            point_632_plus=point_632_plus,
        ),
        notes=[words.say("dropped", count=dropped)] if dropped else [],
    )


PAGE = method_page(
    "bootstrap", CONTROLS, split=split, fits=lambda s: s.repeats, teach=teach, tries=TRIES
)
