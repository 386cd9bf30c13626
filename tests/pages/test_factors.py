import json
import re

import numpy as np
import pytest

import evalcore as ec
from pages.factors import PAGE
from tests.pages.parted import assert_presentable, results_of, told, tried
from tests.pages.stories import marks_in, settings_of, steps_of

EXTREMES = [
    {"part": "training", "n": 1280, "model": "naive_bayes", "noise": 5, "data": "blobs"},
    {"part": "training", "n": 41, "model": "tree", "depth": 12, "noise": 100},
    {"part": "test", "n": 60, "model": "logistic", "data": "blobs", "noise": 5, "margin": 10},
    {"part": "test", "n": 60, "model": "naive_bayes", "data": "noise", "margin": 1},
    {"part": "balance", "n": 63, "model": "tree", "share": 30, "data": "noise"},
    {"part": "balance", "n": 60, "neighbours": 99, "share": 0, "noise": 5},
    {"part": "cost", "n": 151, "data": "blobs", "noise": 5, "miss": 50, "alarm": 50},
    {"part": "cost", "n": 1500, "data": "noise", "miss": -3, "alarm": 50},
]


@pytest.mark.parametrize("lang", ["en", "vi"])
@pytest.mark.parametrize("link", [*({"part": part} for part in PAGE.parts), *EXTREMES], ids=str)
def test_every_part_is_a_presentable_story(link, lang):
    telling = told("factors", lang, **link)
    assert len(steps_of(telling.film)) >= 4
    assert_presentable(telling)


def test_a_link_holds_only_the_open_parts_settings():
    link = settings_of("factors", part="cost", margin=9).link()
    assert set(link) == {"lang", "part", "miss", "alarm", "data", "n", "noise", "seed"}
    assert settings_of("factors", part="?", data="iris").link()["data"] == "moons"


def test_the_stage_grows_the_training_set_whose_score_is_told():
    steps = steps_of(told("factors").film)
    assert [len(marks_in(step, "train")) for step in steps[:6]] == [10, 20, 40, 80, 160, 320]
    data = ec.load("moons", n=320)
    model = ec.learner("knn").estimator(data).fit(data.X[:20], data.y[:20])
    fresh = data.population.fresh
    wrong = model.predict(fresh.X) != fresh.y
    assert f"**{1 - wrong.mean():.1%}**" in steps[1]["caption"]
    assert steps[1]["wrong"] == (320 + np.flatnonzero(wrong[:80])).tolist()


def test_the_dots_narrow_around_a_truth_that_holds_still():
    steps = steps_of(told("factors", part="test").film)[1:5]
    dots = [np.array(step["bins"][1]["at"]) for step in steps]
    assert (np.diff([at[:, 0].std() for at in dots]) < 0).all()
    (truth,) = {step["guides"][1]["points"][0][0] for step in steps}
    assert dots[-1][:, 0].mean() == pytest.approx(truth, abs=0.01)
    assert all(len(np.unique(at, axis=0)) == 60 for at in dots)


@pytest.mark.parametrize("link", [{}, {"n": 200}, {"n": 200, "seed": 1}], ids=str)
def test_the_middle_shares_differ_little_and_beat_both_ends(link):
    ratios = results_of("factors", part="test", **link)[1]
    total, falls = ratios.total, -np.diff(ratios.luck)
    assert total[2:4].max() - total.min() < 0.01
    assert 2 * total[2:4].max() < min(total[0], total[-1])
    assert (falls[:-1] > 0).all()
    assert abs(falls[-1]) < 0.005


def test_one_sets_gain_is_told_beside_the_average_gain():
    (curve,) = results_of("factors")
    steps = steps_of(told("factors").film)[: len(curve.sizes)]
    scores = [float(re.search(r"([\d.]+)%", step["caption"])[1]) for step in steps]
    for step, change, usual in zip(steps[1:], np.diff(scores), curve.gains, strict=True):
        assert f" {abs(change):.1f} points" in step["caption"]
        assert f"**{100 * usual:+.1f}**" in step["caption"]


def test_the_count_found_is_the_recall_of_the_rare_examples():
    recall = results_of("factors", part="balance")[1].recall[-1]
    bins = steps_of(told("factors", part="balance").film)[-1]["bins"]
    assert bins[-1]["note"] == f"finds {4 * recall:.1f} of 4"


def test_thresholds_are_percentages():
    steps = steps_of(told("factors", part="cost").film)
    assert "from 50% to **70%**" in steps[2]["caption"]


def test_the_baseline_gains_accuracy_and_finds_nobody():
    baseline, learner = results_of("factors", part="balance")
    np.testing.assert_allclose(baseline.accuracy, [0.5, 0.75, 0.9, 0.95, 0.98])
    assert not baseline.recall.any()
    assert (np.diff(learner.accuracy) > 0).all()
    assert (np.diff(learner.recall) < 0).all()
    for step in steps_of(told("factors", part="balance").film):
        assert (len(marks_in(step, "0-0")), len(marks_in(step, "0-1"))) == (200, 0)
        assert len(marks_in(step, "1-0") + marks_in(step, "1-1")) == 200


def test_the_bill_on_the_stage_is_the_captions_cost_and_the_test_set_comes_last():
    telling = told("factors", part="cost", miss=10, alarm=2)
    steps, shapes = steps_of(telling.film), np.array(json.loads(telling.film.json)["shapes"])
    for step in steps:
        misses, alarms = marks_in(step, "fn"), marks_in(step, "fp")
        assert (shapes[misses] == 1).all()
        assert (shapes[alarms] == 0).all()
        assert (min(marks_in(step, "tp")) >= 150) == (step is steps[-1])
        if step not in (steps[0], steps[-2]):
            assert f"**{(10 * len(misses) + 2 * len(alarms)) / 150:.2f}**" in step["caption"]


def test_at_first_the_cheapest_model_is_not_the_most_accurate():
    facts = told("factors", part="cost").facts
    assert facts["winner"] != facts["accurate"]


def test_try_training_size():
    facts, guess = tried("factors", "double")
    assert guess == "Less than one point"
    assert facts["first"] > 5 > 1 > facts["last"]
    assert facts["end"] > 0.9
    facts, guess = tried("factors", "straight")
    assert guess.startswith("No")
    assert facts["end"] < 0.87
    assert facts["last"] < 0.3
    facts, guess = tried("factors", "nothing")
    assert guess == "It stays at 50%"
    assert (facts["start"], facts["end"]) == pytest.approx((0.5, 0.5), abs=0.005)


def test_try_test_size():
    facts, guess = tried("factors", "third")
    assert guess == "Nine times as many"
    assert facts["needed"] / facts["usual"] == pytest.approx(9, rel=0.01)
    facts, guess = tried("factors", "ratio")
    assert guess == "Somewhere in between"
    assert 2 * max(facts["third"], facts["half"]) < min(facts["tiny"], facts["huge"])


def test_try_class_distribution():
    facts, guess = tried("factors", "lazy")
    assert guess == f"{facts['baseline']:.0%}"
    assert 0 < facts["accuracy"] - facts["baseline"] < 0.02
    assert facts["recall"] > 0.3
    facts, guess = tried("factors", "hard")
    assert guess == "Less than 10%"
    assert facts["recall"] < 0.1
    assert round(facts["accuracy"], 2) == 0.98


def test_try_costs():
    facts, guess = tried("factors", "equal")
    assert guess == "The most accurate one"
    assert facts["winner"] == facts["accurate"]
    facts, guess = tried("factors", "dear")
    assert (guess, facts["accurate"], facts["winner"]) == ("No", "k-NN", "Logistic")
    (candidates,) = results_of("factors", part="cost")
    for name, found in candidates.items():
        lowest = found.validation.confidence[found.validation.is_positive].min()
        assert (lowest > 0) == (name == "logistic")
    facts, guess = tried("factors", "spam")
    assert guess == "Towards 100%"
    assert 100 - facts["threshold"] < facts["threshold"] - 50


def test_next_leads_to_the_next_part_and_drops_the_last_ones_settings(run_page):
    app = run_page("factors", part="balance", model="naive_bayes", share=25, lang="vi")
    app.button(key="next-part-stage").click().run()
    assert not app.exception
    assert set(app.query_params) == {"part", "lang"}
    assert app.sidebar.select_slider[0].label == "Chi phí một lần bỏ sót"
    assert not [button for button in app.button if str(button.key).startswith("next-part")]


def test_a_locked_part_offers_no_way_out(run_page):
    app = run_page("factors", part="balance", model="naive_bayes", share=25, lock="part")
    assert not [button for button in app.button if str(button.key).startswith("next-part")]
