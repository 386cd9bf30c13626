"""A question's link opens its lesson on the same numbers."""

import pytest

from evalcore.experiments.outliers import Outlier
from pages.criteria.accuracy import Race
from pages.factors.cost import PricedModels
from pages.metrics import pieces
from pages.quiz.bank import TOPIC_OF
from pages.validation.controls import tuning_of
from tests.pages.method_runs import run_of
from tests.pages.parts import blocks_of, facts_of, marks_in, results_of, settings_of, steps_of
from tests.pages.test_quiz_bank import drawn, shown


@pytest.mark.parametrize("name", TOPIC_OF)
def test_the_lesson_takes_every_setting_of_the_link_unchanged(name):
    for asked in drawn(name):
        written = {(setting, str(value)) for setting, value in asked.link.items()}
        assert written <= set(settings_of(asked.page, **asked.link).shared_link().values)


def settings(asked):
    return settings_of(asked.page, **asked.link)


def results(asked):
    return results_of(asked.page, **asked.link)


def run(asked):
    return run_of(asked.page, **asked.link)


def facts(asked):
    return facts_of(asked.page, **asked.link)


def matrix(asked):
    steps = steps_of(blocks_of(asked.page, **asked.link))
    (step,) = [step for step in steps if "**F1**" in step["caption"]]
    return {cell: len(marks_in(step, cell)) for cell in ("tn", "fp", "fn", "tp")}


def recall(asked):
    counts = matrix(asked)
    return {"after": counts["tp"] / (counts["tp"] + counts["fn"])}


def search(asked):
    tuning = tuning_of(settings(asked))
    (found,) = tuning.searches
    if asked.name == "pick_depth":
        return {"depth": found.winner + 1, "best": found.best}
    return {"validation": found.best, "tested": tuning.estimate}


def growth(asked):
    s = settings(asked)
    outlier = Outlier(pieces.run_of(s).result)
    return {metric: outlier.growth(metric, s.outlier) for metric in ("mae", "rmse", "mse")}


def opening_matrix(asked):
    priced = PricedModels(settings(asked), *results(asked))
    return vars(priced.usual[priced.accurate])


def gap(asked):
    race = Race(settings(asked), results(asked))
    low, high = race.gap(("knn", "logistic")).interval
    return race.means | {"low": 100 * low, "high": 100 * high}


def needed(asked):
    return {"needed": facts(asked)["needed"]}


def lazy_accuracy(asked):
    """The baseline's results are the first half, and end with the rarest share."""
    found = results(asked)
    return {"accuracy": found[len(found) // 2 - 1].accuracy[0]}


# The question's numbers, as the lesson's own code works them out from the link.
IN_THE_LESSON = {
    "memoriser": lambda a: {"tested": run(a).estimate, "training": facts(a)["training"]},
    "train_size": lambda a: {"train": run(a).splits.train_sizes[0]},
    "holdout_error": lambda a: {"error": run(a).estimate},
    "holdout_luck": lambda a: {"low": facts(a)["lowest"], "high": facts(a)["highest"]},
    "stratified_count": lambda a: {"tested": facts(a)["stratified"]},
    "rare_missed": lambda a: {"chance": facts(a)["exact"]},
    "never_tested": lambda a: {"never": facts(a)["expected_share"]},
    "repeated_mean": lambda a: {"mean": run(a).estimate},
    "fold_train_size": lambda a: {"train": run(a).splits.train_sizes[0]},
    "kfold_fits": lambda a: {"fits": len(run(a).splits)},
    "sorted_iris": lambda a: {"score": run(a).estimate},
    "extra_fits": lambda a: {"extra": len(run(a).splits) - 10},
    "majority_left_out": lambda a: {"score": run(a).estimate},
    "another_seed": lambda a: {"score": run(a).estimate},
    "oob_share": lambda a: {"share": facts(a)["expected_share"]},
    "oob_count": lambda a: {"drawn": ", ".join(map(str, run(a).splits.train[0] + 1))},
    "blend_632": lambda a: {"blend": facts(a)["point_632"]},
    "refit_size": lambda a: {"rest": tuning_of(settings(a)).outer.train_sizes[0]},
    "pick_depth": search,
    "score_to_report": search,
    **dict.fromkeys(("matrix_accuracy", "matrix_precision", "matrix_recall", "matrix_f1"), matrix),
    "lower_threshold": recall,
    "one_outlier": growth,
    "tighter_margin": needed,
    "lazy_balance": lazy_accuracy,
    "cost_of_mistakes": opening_matrix,
    "real_gap": gap,
}


@pytest.mark.parametrize("name", IN_THE_LESSON)
def test_the_link_opens_the_lesson_on_the_same_numbers(name):
    for asked in drawn(name)[:2]:
        found = IN_THE_LESSON[name](asked)
        printed = 5e-4 if name == "blend_632" else 1e-9  # it starts from rounded errors
        assert {key: asked.facts[key] for key in found} == pytest.approx(found, abs=printed)


def test_the_link_opens_the_lesson_on_the_same_picture():
    for asked in drawn("split_map")[:8]:
        assert (run(asked).splits.counts() == shown(asked)).all()
    asked = drawn("mean_absolute_error")[0]
    result = pieces.run_of(settings(asked)).result
    assert (result.actual.round(2) == shown(asked)["actual"]).all()
    assert (result.predictions.round(2) == shown(asked)["predicted"]).all()
