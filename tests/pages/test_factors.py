import json
import re

import numpy as np
import pytest

import evalcore as ec
from evalcore.experiments.factors.balance import Rarity
from evalcore.experiments.factors.sizes import SplitRatios, learning_curve
from tests.pages.parts import (
    blocks_of,
    facts_of,
    html_of,
    marks_in,
    part_of,
    results_of,
    settings_of,
    steps_of,
    tried,
)


def steps_at(**link):
    return steps_of(blocks_of("factors", **link))


def prediction(name):
    link, guess = tried("factors", name)
    return facts_of("factors", **link), guess


def rarities():
    """The baseline's and the learner's."""
    pieces = results_of("factors", part="balance")
    return Rarity.joined(pieces[:5]), Rarity.joined(pieces[5:])


def test_a_link_holds_only_the_open_parts_settings():
    link = dict(settings_of("factors", part="cost", margin=9).shared_link().values)
    assert set(link) == {"lang", "part", "miss", "alarm", "data", "n", "noise", "seed"}
    assert settings_of("factors", part="?", data="iris").data == "moons"


@pytest.mark.parametrize("part", ["training", "test", "balance"])
def test_the_costliest_work_comes_in_short_jobs(part):
    s = settings_of("factors", part=part, n=9999, model="svm", noise=97)
    seconds = [job.seconds for job in part_of(s).jobs(s)]
    assert max(seconds) < min(3, sum(seconds) / 4)


def test_the_stage_grows_the_training_set_whose_score_is_told():
    steps = steps_at()
    assert [len(marks_in(step, "train")) for step in steps[:6]] == [10, 20, 40, 80, 160, 320]
    data = ec.load("moons", n=320)
    model = ec.learner("knn").estimator(data).fit(data.X[:20], data.y[:20])
    fresh = data.population.fresh
    wrong = model.predict(fresh.X) != fresh.y
    assert f"**{1 - wrong.mean():.1%}**" in steps[1]["caption"]
    assert steps[1]["wrong"] == (320 + np.flatnonzero(wrong[:80])).tolist()


def test_the_dots_narrow_around_a_truth_that_holds_still():
    steps = steps_at(part="test")[1:5]
    dots = [np.array(step["bins"][1]["at"]) for step in steps]
    assert (np.diff([at[:, 0].std() for at in dots]) < 0).all()
    (truth,) = {step["guides"][1]["points"][0][0] for step in steps}
    assert dots[-1][:, 0].mean() == pytest.approx(truth, abs=0.01)
    assert all(len(np.unique(at, axis=0)) == 60 for at in dots)


@pytest.mark.parametrize("link", [{}, {"n": 200}, {"n": 200, "seed": 1}], ids=str)
def test_the_middle_shares_differ_little_and_beat_both_ends(link):
    ratios = SplitRatios.joined(results_of("factors", part="test", **link)[1:])
    total, falls = ratios.total, -np.diff(ratios.luck)
    assert total[2:4].max() - total.min() < 0.01
    assert 2 * total[2:4].max() < min(total[0], total[-1])
    assert (falls[:-1] > 0).all()
    assert abs(falls[-1]) < 0.005


def test_one_sets_gain_is_told_beside_the_average_gain():
    moons, sizes = ec.load("moons").population, [10, 20, 40, 80, 160, 320]
    curve = learning_curve(ec.learner("knn"), moons, sizes)
    steps = steps_at()[: len(curve.sizes)]
    scores = [float(re.search(r"([\d.]+)%", step["caption"])[1]) for step in steps]
    gains = np.diff((100 * curve.mean).round(1))
    for step, change, usual in zip(steps[1:], np.diff(scores), gains, strict=True):
        assert (f" {abs(change):.1f} points" if change else "still") in step["caption"]
        assert f"**{usual:+.1f}**" in step["caption"]


def test_the_count_found_is_the_recall_of_the_rare_examples():
    recall = rarities()[1].recall[-1]
    bins = steps_at(part="balance")[-1]["bins"]
    assert bins[-1]["note"] == f"finds {4 * recall:.1f} of 4"


def test_thresholds_are_percentages():
    steps = steps_at(part="cost")
    assert "from 50% to **70%**" in steps[2]["caption"]


def test_the_baseline_gains_accuracy_and_finds_nobody():
    baseline, learner = rarities()
    np.testing.assert_allclose(baseline.accuracy, [0.5, 0.75, 0.9, 0.95, 0.98])
    assert not baseline.recall.any()
    assert (np.diff(learner.accuracy) > 0).all()
    assert (np.diff(learner.recall) < 0).all()
    for step in steps_at(part="balance"):
        assert (len(marks_in(step, "0-0")), len(marks_in(step, "0-1"))) == (200, 0)
        assert len(marks_in(step, "1-0") + marks_in(step, "1-1")) == 200


def test_the_bill_on_the_stage_is_the_captions_cost_and_the_test_set_comes_last():
    blocks = blocks_of("factors", part="cost", miss=10, alarm=2)
    steps, shapes = steps_of(blocks), np.array(json.loads(blocks[0].json)["shapes"])
    for step in steps:
        misses, alarms = marks_in(step, "fn"), marks_in(step, "fp")
        assert (shapes[misses] == 1).all()
        assert (shapes[alarms] == 0).all()
        assert (min(marks_in(step, "tp")) >= 150) == (step is steps[-1])
        if step not in (steps[0], steps[-2]):
            assert f"**{(10 * len(misses) + 2 * len(alarms)) / 150:.3f}**" in step["caption"]


def test_at_first_the_cheapest_model_is_not_the_most_accurate():
    facts = facts_of("factors", part="cost")
    assert facts["winner"] != facts["accurate"]


def test_try_training_size():
    facts, guess = prediction("double")
    assert guess == "Less than one point"
    assert facts["first"] > 5 > 1 > facts["last"]
    assert facts["end"] > 0.9
    facts, guess = prediction("straight")
    assert guess.startswith("No")
    assert facts["end"] < 0.87
    assert facts["last"] < 0.3
    facts, guess = prediction("nothing")
    assert guess == "It stays at 50%"
    assert (facts["start"], facts["end"]) == pytest.approx((0.5, 0.5), abs=0.005)


def test_try_test_size():
    facts, guess = prediction("third")
    assert guess == "Nine times as many"
    assert facts["needed"] / facts["usual"] == pytest.approx(9, rel=0.01)
    facts, guess = prediction("ratio")
    assert guess == "Somewhere in between"
    assert 2 * max(facts["third"], facts["half"]) < min(facts["tiny"], facts["huge"])


def test_try_class_distribution():
    facts, guess = prediction("lazy")
    assert guess == f"{facts['baseline']:.0%}"
    assert 0 < facts["accuracy"] - facts["baseline"] < 0.02
    assert facts["recall"] > 0.3
    facts, guess = prediction("hard")
    assert guess == "Less than 10%"
    assert facts["recall"] < 0.1
    assert round(facts["accuracy"], 2) == 0.98


def test_try_costs():
    facts, guess = prediction("equal")
    assert guess == "The most accurate one"
    assert facts["winner"] == facts["accurate"]
    facts, guess = prediction("dear")
    assert (guess, facts["accurate"], facts["winner"]) == ("No", "k-NN", "Logistic")
    (candidates,) = results_of("factors", part="cost")
    for name, found in candidates.items():
        lowest = found.validation.confidence[found.validation.is_positive].min()
        assert (lowest > 0) == (name == "logistic")
    facts, guess = prediction("spam")
    assert guess == "Towards 100%"
    assert 100 - facts["threshold"] < facts["threshold"] - 50


def test_next_leads_to_the_next_part_and_drops_the_last_ones_settings():
    html = html_of("factors", part="balance", model="naive_bayes", share=25, lang="vi")
    (onward,) = re.findall(r'lab-onward.*?href="(.*?)"', html)
    assert set(re.findall(r"(\w+)=", onward)) == {"lang", "part", "model"}  # the model travels
    assert "part=cost" in onward
    html = html_of("factors", part="cost", lang="vi")
    assert "Chi phí một lần bỏ sót" in html
    assert re.search(r'lab-onward.*?href="./criteria', html)


def test_a_locked_part_offers_no_way_out():
    assert "part=cost" not in html_of("factors", part="balance", lock="part")
