"""Every template: its answer by hand, its words, and the lesson that its link opens."""

import re
from collections import Counter
from html import unescape
from math import comb

import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error

from pages.criteria import accuracy
from pages.factors import balance, cost, testing
from pages.course import PAGES, module
from pages.kit.method.trial import Trial
from pages.kit.text import LANGUAGES, Text, catalogue
from pages.metrics.classified import Classified
from pages.metrics.regression import Regressed
from pages.quiz.bank import BANK, TOPIC_OF, question
from pages.quiz.question import Calculation, Choice, as_reply
from pages.validation.tuned import Tuned
from tests.pages.stories import settings_of

SEEDS = range(20)


def drawn(name):
    return [question(name, seed) for seed in SEEDS]


def shown(asked):
    """What the figure is drawn from."""
    return asked.figure.args[-1]


def lesson_settings(asked):
    return settings_of(asked.page, **asked.link)


def test_every_lesson_has_templates_and_no_name_is_used_twice():
    assert set(BANK) == set(PAGES) - {"quiz", "glossary"}
    assert min(map(len, BANK.values())) >= 2
    assert sum(map(len, BANK.values())) == len(TOPIC_OF) >= 30


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_question_can_be_put_into_words_and_no_words_are_spare(lang):
    t, used = Text(lang), set()
    for asked in (asked for name in TOPIC_OF for asked in drawn(name)):
        parts = ["ask", "why"]
        if isinstance(asked, Choice):
            parts += [f"option.{option}" for option in asked.options]
        else:
            parts += [f"slip.{slip}" for slip in asked.slips]
        texts = [asked.say(t, part) for part in parts]
        assert len(set(texts)) == len(texts)
        assert not re.search(r"\bnan\b|[.,]\d{4}", " ".join(texts)), texts
        used |= {f"quiz.q.{asked.name}.{p}{case}" for p in parts for case in ("", f".{asked.case}")}
    assert {key for key in catalogue(lang) if key.startswith("quiz.q.")} <= used


# From the numbers that the student is given, as the worked explanation goes.
BY_HAND = {
    "train_size": lambda n, test, **_: n * (100 - test) / 100,
    "holdout_error": lambda size, right, **_: 1 - right / size,
    "stratified_count": lambda rare, n, size, **_: rare / n * size,
    "rare_missed": lambda n, size, **_: comb(n - 2, size) / comb(n, size),
    "never_tested": lambda test, repeats, **_: (1 - test / 100) ** repeats,
    "repeated_mean": lambda figure, **_: figure["accuracy"].round(2).mean(),
    "fold_train_size": lambda n, k, **_: n - n / k,
    "kfold_fits": lambda k, repeats, **_: k * repeats,
    "times_trained": lambda k, **_: k - 1,
    "sorted_iris": lambda **_: 0,
    "extra_fits": lambda n, **_: n - 10,
    "majority_left_out": lambda **_: 0,
    "oob_share": lambda n, **_: (n - 1) ** n / n**n,
    "oob_count": lambda n, drawn, **_: n - len(set(drawn.split(", "))),
    "blend_632": lambda training, out_of_bag, **_: 0.368 * training + 0.632 * out_of_bag,
    "refit_size": lambda n, test, **_: n * (100 - test) / 100,
    "pick_depth": lambda figure, **_: figure["validation"].round(3).argmax() + 1,
    "nested_fits": lambda k, inner, candidates, **_: k * inner * candidates + k,
    "matrix_accuracy": lambda tp, fp, fn, tn, **_: (tp + tn) / (tp + fp + fn + tn),
    "matrix_precision": lambda tp, fp, **_: tp / (tp + fp),
    "matrix_recall": lambda tp, fn, **_: tp / (tp + fn),
    "matrix_f1": lambda tp, fp, fn, **_: 2 / ((tp + fp) / tp + (tp + fn) / tp),
    "mean_absolute_error": lambda figure, **_: mean_absolute_error(
        figure["actual"], figure["predicted"]
    ),
    "lazy_balance": lambda **_: 0.5,
    "cost_of_mistakes": lambda fn, miss, fp, alarm, **_: fn * miss + fp * alarm,
    "training_time": lambda first, second, **_: second * (second / first) ** 2,
    "beat_baseline": lambda n, left, **_: 1 - left / n,
}
CALCULATIONS = [name for name in TOPIC_OF if isinstance(question(name, 0), Calculation)]


@pytest.mark.parametrize("name", CALCULATIONS)
def test_a_calculation_agrees_with_one_by_hand_and_names_each_slip(name):
    for asked in drawn(name):
        expected = BY_HAND[name](**asked.values, figure=asked.figure and shown(asked))
        assert asked.answer == pytest.approx(expected)
        assert asked.is_right(as_reply(round(expected, 2)))
        for slip in map(as_reply, asked.slips.values()):
            assert not asked.is_right(slip)
            assert asked.diagnosis(Text("en"), slip)


def test_the_right_option_has_no_favourite_place():
    choices = [asked for name in TOPIC_OF if name not in CALCULATIONS for asked in drawn(name)]
    places = Counter(asked.right_reply for asked in choices if len(asked.options) == 4)
    assert min(places[letter] for letter in "ABCD") > 0.18 * places.total()


def test_what_the_explanations_claim_holds():
    names = ("memoriser", "holdout_luck", "lower_threshold", "one_outlier", "tighter_margin")
    for seed in SEEDS:
        memoriser, luck, threshold, outlier, margin = (
            question(name, seed).values for name in names
        )
        assert memoriser["tested"] < memoriser["training"] == 1
        assert luck["low"] < luck["high"]
        assert threshold["before"] <= threshold["after"]
        assert outlier["mae"] < outlier["rmse"] < outlier["mse"]
        assert margin["needed"] == pytest.approx(margin["size"] * margin["square"], rel=0.03)
        assert (np.diff(shown(question("pick_depth", seed))["train"]) >= 0).all()
        closest = question("closest_method", seed)
        squares = {name: bias**2 + spread**2 for name, (bias, spread) in shown(closest).items()}
        assert closest.answer == min(squares, key=squares.get)


def test_a_split_map_can_be_told_from_its_text_alternative_which_names_no_method():
    for asked in drawn("split_map"):
        for lang in LANGUAGES:
            picture = asked.figure(Text(lang))
            assert not re.search("fold|hold|bootstrap|leave", picture, re.IGNORECASE)
        said = unescape(re.search('aria-label="(.*?)"', asked.figure(Text("en")))[1])
        splits = re.findall(r"examples (.*?) and tests on (.*?)\.", said)
        trains, tests = ([split[side].split(", ") for split in splits] for side in (0, 1))
        if any(len(set(train)) < len(train) for train in trains):
            assert asked.answer == "bootstrap"
        elif max(Counter(example for test in tests for example in test).values()) > 1:
            assert asked.answer == "repeated_holdout"
        else:
            assert asked.answer == ("kfold" if len(tests[0]) > 1 else "leave_one_out")


@pytest.mark.parametrize("name", TOPIC_OF)
def test_the_lesson_takes_every_setting_of_the_link_unchanged(name):
    for asked in drawn(name):
        written = {setting: str(value) for setting, value in asked.link.items()}
        assert written.items() <= lesson_settings(asked).link().items()


def trial(s):
    return Trial(s, module(s.page).LESSON.split)


def facts(s):
    return module(s.page).LESSON.tell(trial(s)).facts


def matrix(s):
    return vars(Classified(s).counts)


def opening_matrix(s):
    contest = cost.Contest(s, cost.measure(s))
    return vars(contest.usual[contest.accurate])


def gap(s):
    race = accuracy.Race(s, accuracy.measure(s))
    low, high = race.comparison.difference("accuracy", *(r.learner for r in race.results.values()))[
        1
    ]
    return race.means | {"low": 100 * low, "high": 100 * high}


# The question's numbers, as the lesson's own code works them out from the link.
IN_THE_LESSON = {
    "memoriser": lambda s: {"tested": trial(s).estimate, "training": facts(s)["training"]},
    "train_size": lambda s: {"train": trial(s).splits.train_sizes[0]},
    "holdout_error": lambda s: {"error": trial(s).estimate},
    "holdout_luck": lambda s: {"low": facts(s)["lowest"], "high": facts(s)["highest"]},
    "stratified_count": lambda s: {"tested": facts(s)["stratified"]},
    "rare_missed": lambda s: {"chance": facts(s)["exact"]},
    "never_tested": lambda s: {"never": facts(s)["expected_share"]},
    "repeated_mean": lambda s: {"mean": trial(s).estimate},
    "fold_train_size": lambda s: {"train": trial(s).splits.train_sizes[0]},
    "kfold_fits": lambda s: {"fits": len(trial(s).splits)},
    "sorted_iris": lambda s: {"score": trial(s).estimate},
    "extra_fits": lambda s: {"extra": len(trial(s).splits) - 10},
    "majority_left_out": lambda s: {"score": trial(s).estimate},
    "another_seed": lambda s: {"score": trial(s).estimate},
    "oob_share": lambda s: {"share": facts(s)["expected_share"]},
    "oob_count": lambda s: {"drawn": ", ".join(map(str, trial(s).splits.train[0] + 1))},
    "blend_632": lambda s: {"blend": facts(s)["point_632"]},
    "refit_size": lambda s: {"rest": Tuned(s).splits.train_sizes[0]},
    "pick_depth": lambda s: {"depth": Tuned(s).settings.depth, "best": Tuned(s).search.best},
    "score_to_report": lambda s: {"validation": Tuned(s).search.best, "tested": Tuned(s).estimate},
    **dict.fromkeys(("matrix_accuracy", "matrix_precision", "matrix_recall", "matrix_f1"), matrix),
    "lower_threshold": lambda s: {"after": Classified(s).counts.score("recall")},
    "one_outlier": lambda s: Regressed(s).growth,
    "tighter_margin": lambda s: {
        "needed": testing.size_for_margin(testing.measure_tests(s).truth, s.margin / 100)
    },
    "lazy_balance": lambda s: {"accuracy": balance.measure(s, True).accuracy[-1]},
    "cost_of_mistakes": opening_matrix,
    "real_gap": gap,
}


@pytest.mark.parametrize("name", IN_THE_LESSON)
def test_the_link_opens_the_lesson_on_the_same_numbers(name):
    for asked in drawn(name)[:2]:
        found = IN_THE_LESSON[name](lesson_settings(asked))
        printed = 5e-4 if name == "blend_632" else 1e-9  # it starts from rounded errors
        assert {key: asked.values[key] for key in found} == pytest.approx(found, abs=printed)


def test_the_link_opens_the_lesson_on_the_same_picture():
    for asked in drawn("split_map")[:8]:
        assert (trial(lesson_settings(asked)).splits.counts() == shown(asked)).all()
    asked = question("mean_absolute_error", 0)
    result = Regressed(lesson_settings(asked)).result
    assert (result.actual.round(2) == shown(asked)["actual"]).all()
    assert (result.predictions.round(2) == shown(asked)["predicted"]).all()
