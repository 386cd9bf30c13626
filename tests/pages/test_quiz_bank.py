"""Every template: its answer by hand, and its words."""

import re
from collections import Counter
from math import comb

import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error

from pages.course import PAGES
from pages.kit.questions import as_reply
from pages.kit.text import LANGUAGES, Text, catalogue
from pages.quiz.bank import BANK, TOPIC_OF, draw_exercise
from pages.quiz.exercise import Calculation, Pick

EN = Text("en")
SEEDS = range(20)


def drawn(name):
    return [draw_exercise(name, seed) for seed in SEEDS]


def shown(asked):
    """What the figure is drawn from."""
    return asked.figure.args[-1]


def test_every_lesson_has_templates_and_no_name_is_used_twice():
    assert set(BANK) == set(PAGES) - {"quiz", "glossary"}
    assert min(map(len, BANK.values())) >= 2
    assert sum(map(len, BANK.values())) == len(TOPIC_OF) >= 30


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_question_can_be_put_into_words_and_no_words_are_spare(lang):
    t, used = Text(lang), set()
    for asked in (asked for name in TOPIC_OF for asked in drawn(name)):
        parts = ["ask", "why"]
        if isinstance(asked, Pick):
            parts += [f"option.{option}" for option in asked.options]
        else:
            parts += [f"slip.{slip}" for slip in asked.slips]
        question = asked.question(t)
        assert question.id == f"quiz.q.{asked.name}"
        texts = [question.ask, question.why, *question.options, *question.hints.values()]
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
CALCULATIONS = [name for name in TOPIC_OF if isinstance(draw_exercise(name, 0), Calculation)]


@pytest.mark.parametrize("name", CALCULATIONS)
def test_a_calculation_agrees_with_one_by_hand_and_names_each_slip(name):
    for asked in drawn(name):
        expected = BY_HAND[name](**asked.facts, figure=asked.figure and shown(asked))
        assert asked.answer == pytest.approx(expected)
        question = asked.question(EN)
        assert question.is_right(as_reply(round(expected, 2)))
        for slip in map(as_reply, asked.slips.values()):
            assert not question.is_right(slip)
            assert question.hint(slip)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", CALCULATIONS)
def test_the_explanation_arrives_at_the_answer_that_the_verdict_gives(name, lang):
    t = Text(lang)
    for question in (asked.question(t) for asked in drawn(name)):
        answer = question.written(t, question.answer)
        assert answer in question.why or re.sub("[.,]0%", "%", answer) in question.why


def test_the_right_option_has_no_favourite_place():
    choices = [asked for name in TOPIC_OF if name not in CALCULATIONS for asked in drawn(name)]
    places = Counter(asked.question(EN).answer for asked in choices if len(asked.options) == 4)
    assert min(places[letter] for letter in "ABCD") > 0.18 * places.total()


def test_what_the_explanations_claim_holds():
    names = ("memoriser", "holdout_luck", "lower_threshold", "one_outlier", "tighter_margin")
    for seed in SEEDS:
        memoriser, luck, threshold, outlier, margin = (
            draw_exercise(name, seed).facts for name in names
        )
        assert memoriser["tested"] < memoriser["training"] == 1
        assert luck["low"] < luck["high"]
        assert threshold["before"] <= threshold["after"]
        assert outlier["mae"] < outlier["rmse"] < outlier["mse"]
        assert margin["needed"] == pytest.approx(margin["size"] * margin["square"], rel=0.03)
        assert (np.diff(shown(draw_exercise("pick_depth", seed))["train"]) >= 0).all()
        closest = draw_exercise("closest_method", seed)
        squares = {name: bias**2 + spread**2 for name, (bias, spread) in shown(closest).items()}
        assert closest.answer == min(squares, key=squares.get)


def test_a_split_map_can_be_told_from_its_cells_and_names_no_method():
    for asked in drawn("split_map"):
        for lang in LANGUAGES:
            table = repr(asked.figure(Text(lang)))
            assert not re.search("fold|hold|bootstrap|leave", table, re.IGNORECASE)
        rows = [[cell.text for cell in row[1:]] for row in asked.figure(EN).rows]
        tests = [[i for i, text in enumerate(row) if text == "★"] for row in rows]
        if any(set(row) - {"★", "1"} for row in rows):
            assert asked.answer == "bootstrap"
        elif max(Counter(example for test in tests for example in test).values()) > 1:
            assert asked.answer == "repeated_holdout"
        else:
            assert asked.answer == ("kfold" if len(tests[0]) > 1 else "leave_one_out")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_picture_s_description_holds_its_numbers(lang):
    t, curves, lanes = Text(lang), drawn("pick_depth")[0], drawn("closest_method")[0]
    for scores in shown(curves).values():
        assert "; ".join(map(t.percent, scores)) in curves.figure(t).description
    for name, (bias, spread) in shown(lanes).items():
        said = t("quiz.figure.lane", name=name, bias=bias, spread=spread)
        assert said in lanes.figure(t).description
