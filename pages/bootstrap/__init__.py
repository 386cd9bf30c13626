"""Bootstrap sampling: train on n draws with replacement, test on whoever was never drawn."""

from dataclasses import replace

import evalcore as ec
from evalcore.experiments import chances
from evalcore.scoring.metrics import LOSSES
from pages.bootstrap import charts
from pages.bootstrap.story import film
from pages.kit import choices
from pages.kit.controls import Settings, Slider
from pages.kit.sections import Try
from pages.kit.method import formulas, pictures
from pages.kit.method.lesson import Lesson, Telling
from pages.kit.method.trial import Trial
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


def tell(trial: Trial) -> Telling:
    n, expected = trial.n, chances.undrawn_share(trial.n, trial.n)
    power = r"\left(1 - \frac{{1}}{{{0}}}\right)^{{{0}}}".format
    further = [trial.say("further")]
    blended = trial
    if trial.metric not in LOSSES:
        blended = trial.with_metric(ec.metrics_for(trial.data.task)[0])
        further.append(blended.say("further_metric"))
    metric, result = blended.metric, blended.result
    point_632, point_632_plus = (result.estimate(metric, rule) for rule in (".632", ".632+"))
    estimates = [
        (trial.say("chart.training"), result.final.estimate(metric), "train"),
        (trial.say("chart.out_of_bag"), blended.estimate, "test"),
        (".632", point_632, "accent"),
        (".632+", point_632_plus, "accent"),
    ]
    return Telling(
        film=film(trial),
        formulas=[
            f"{power('n')} = {power(n)} = {as_latex(trial.t.percent(expected))}",
            formulas.estimate_formula(trial),
        ],
        charts=[pictures.split_map(trial), charts.share_over_n(trial)],
        further="\n\n".join(further),
        further_charts=[
            pictures.comparison_chart(blended, trial.say("chart.estimates"), estimates)
        ],
        facts=trial.facts(
            expected_share=expected,
            observed_share=chances.running_out_of_bag_share(trial.splits)[-1],
            point_632=point_632,
            point_632_plus=point_632_plus,
        ),
    )


LESSON = Lesson("bootstrap", CONTROLS, split, lambda s: s.repeats, tell, TRIES)
show = LESSON.show
