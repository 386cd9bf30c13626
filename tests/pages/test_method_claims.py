"""What the method lessons say about their experiments."""

import numpy as np
import pytest

from pages.kit.method.illustrator import Illustrator
from pages.kit.method.narrator import Narrator
from pages.kit.scores import ScoreFormat
from pages.kit.text import Text
from tests.pages import parts
from tests.pages.method_runs import run_of
from tests.pages.parts import blocks_of, facts_of, marks_in, settings_of, steps_of

SEEDS = range(60)


def tried(page, name, right_guess):
    link, guess = parts.tried(page, name)
    assert guess.startswith(right_guess)
    return facts_of(page, **link)


def story(page, **link):
    return steps_of(blocks_of(page, **link))


def misses(page, **link):
    """Estimate minus truth, over many datasets."""
    runs = [run_of(page, seed=seed, model="naive_bayes", **link) for seed in SEEDS]
    return np.array([run.estimate - run.truth for run in runs])


def test_start_a_memoriser_is_perfect_only_on_what_it_has_seen():
    last = story("start")[-1]
    seen, new = last["panels"][1]["data"][0]["y"]
    assert seen == 1 and new < 0.75
    assert len(last["wrong"]) == round(len(marks_in(last, "test")) * (1 - new))


def test_holdout_questions():
    facts = tried("holdout", "memorise", "100%")
    assert facts["training"] == 1 > facts["estimate"]
    small, large = tried("holdout", "luck", "10 points"), tried("holdout", "large", "It shrinks")
    assert small["shuffles"] == large["shuffles"] == 12
    assert small["highest"] - small["lowest"] >= 0.1 > 2 * (large["highest"] - large["lowest"])


def test_holdout_cuts_thirds_and_keeps_earlier_shuffles():
    last = story("holdout", again=2)[-1]
    assert (len(marks_in(last, "train")), len(marks_in(last, "test"))) == (40, 20)
    earlier = [facts_of("holdout", again=again)["estimate"] for again in (0, 1)]
    assert last["panels"][1]["data"][0]["y"] == pytest.approx(earlier)
    assert run_of("holdout", again=2).data is run_of("holdout").data


def test_holdout_interval_holds_the_tested_model_which_is_a_little_worse():
    runs = [run_of("holdout", seed=seed, model="naive_bayes", test=67) for seed in range(200)]
    fresh = np.array([run.result.fresh_scores("accuracy")[0] for run in runs])
    low, high = np.transpose([run.result.interval("accuracy") for run in runs])
    assert 0.92 <= np.mean((low <= fresh) & (fresh <= high)) <= 0.99
    assert fresh.mean() < np.mean([run.truth for run in runs])


def test_stratified_questions():
    facts = tried("stratified", "miss", "About 3 times in 10")
    assert (facts["rare"], facts["stratified"]) == (3, 1)
    assert facts["exact"] == pytest.approx(40 * 39 * 38 / (60 * 59 * 58))
    assert facts["simulated"] == pytest.approx(facts["exact"], abs=0.03)
    assert tried("stratified", "balance", "10%")["stratified_share"] == 0.1
    assert tried("stratified", "large", "Practically never")["exact"] < 1e-9


def test_stratified_stage_shows_the_scored_split():
    run, steps = run_of("stratified", data="curve"), story("stratified", data="curve")
    dealt = next(step for step in steps if len(marks_in(step, "stratified-test")) == 20)
    assert {mark - 120 for mark in marks_in(dealt, "stratified-test")} == set(run.splits.test[0])
    assert list(np.bincount(run.data.strata[run.splits.test[0]])) == [5, 5, 5, 5]


def test_repeated_holdout_questions():
    facts = tried("repeated_holdout", "three", "No: about 30%")
    assert facts["expected_share"] == pytest.approx(8 / 27)
    assert facts["never"] / 60 == pytest.approx(0.3, abs=0.07)
    link, guess = parts.tried("repeated_holdout", "settle")
    run = run_of("repeated_holdout", **link)
    assert guess == "It settles, but not on the truth"
    assert np.ptp(run.running[70:]) < 0.01 < abs(run.estimate - run.truth)


def test_repeated_holdout_counts_on_the_marks_are_the_times_tested():
    times = run_of("repeated_holdout").splits.times_tested
    for bin in story("repeated_holdout")[-1]["bins"]:
        assert bin["texts"] == list(times[bin["marks"]])


def test_repeating_is_steadier_than_one_holdout():
    assert misses("repeated_holdout", repeats=20).std() < 0.75 * misses("holdout").std()


def test_kfold_questions():
    link, _ = parts.tried("kfold", "sorted")
    facts = tried("kfold", "sorted", "0%")
    assert (facts["n"], facts["estimate"]) == (150, 0)
    for switch in ("shuffle", "stratify"):
        assert facts_of("kfold", **link | {switch: 1})["estimate"] > 0.9
    few, many = facts_of("kfold"), tried("kfold", "many", "They scatter")
    assert many["highest"] - many["lowest"] > few["highest"] - few["lowest"]
    assert tried("kfold", "repeat", "Exactly 10")["times_tested"] == 10


def test_kfold_has_one_repetition_without_shuffling():
    assert facts_of("kfold", shuffle=0, repeats=5)["fits"] == 5


def test_kfold_stage_holds_out_each_fold_and_marks_its_mistakes():
    run = run_of("kfold", data="iris", k=7)
    turns = [step for step in story("kfold", data="iris", k=7) if "right" in step["caption"]]
    for fold, (step, test) in enumerate(zip(turns, run.splits.test, strict=True)):
        (card,) = [bin for bin in step["bins"] if bin.get("within") == "test"]
        assert sorted(card["marks"]) == list(test)
        right = round(run.scores[fold] * len(test))
        assert f"{right} of {len(test)}" in step["caption"]
        assert len(step["wrong"]) == len(test) - right


def test_small_k_is_the_most_pessimistic():
    halves, tenths = (misses("kfold", n=30, k=k, repeats=5).mean() for k in (2, 10))
    assert halves < min(tenths, 0)


def test_leave_one_out_questions():
    facts = tried("leave_one_out", "majority", "0%")
    assert (facts["estimate"], facts["ten_fold"]) == (0, pytest.approx(1 / 3))
    again = tried("leave_one_out", "shuffle", "It stays exactly")
    assert again["estimate"] == facts_of("leave_one_out")["estimate"]
    facts = tried("leave_one_out", "cost", "60 times")
    assert facts["fits"] == 600 and abs(facts["estimate"] - facts["ten_fold"]) < 0.015
    assert abs(misses("leave_one_out", n=40).mean()) < 0.02


def test_leave_one_out_splits_ignore_the_seed():
    first, second = (run_of("leave_one_out", data="iris", seed=seed) for seed in (0, 7))
    assert np.array_equal(first.splits.counts(), second.splits.counts())
    assert first.estimate == second.estimate


def test_bootstrap_questions():
    assert facts_of("bootstrap")["expected_share"] == pytest.approx(0.36, abs=0.005)
    facts = tried("bootstrap", "large", "Still about 37%")
    assert [facts["expected_share"], facts["observed_share"]] == pytest.approx(
        [0.37] * 2, abs=0.005
    )
    facts = tried("bootstrap", "noise", "About 68%")
    found = [facts[name] for name in ("point_632", "point_632_plus", "truth")]
    assert found == pytest.approx([0.68, 0.5, 0.5], abs=0.045)
    assert misses("bootstrap", repeats=50).mean() < -0.02


def test_bootstrap_stage_follows_the_draws():
    (drawn, test), steps = run_of("bootstrap").splits[0], story("bootstrap")
    for draws in range(1, 21):
        assert [mark % 20 for mark in marks_in(steps[draws], "train")] == list(drawn[:draws])
        assert len(marks_in(steps[draws], "stacks")) == draws
        assert f"**{20 - len(set(drawn[:draws]))}**." in steps[draws]["caption"]
    assert marks_in(steps[21], "test") == list(test)


def test_a_large_stage_is_a_labelled_sample_of_numbers_that_use_everything():
    step = story("holdout", n=2000)[-1]
    assert len(marks_in(step, "train")) + len(marks_in(step, "test")) == 600
    assert any("600 of 2,000" in key["text"] for key in step["legend"])
    assert [bin["title"] for bin in step["bins"]] == ["Training set · 1,333", "Test set · 667"]


@pytest.mark.parametrize("seed", range(3))
def test_the_stages_sample_looks_like_the_data(seed):
    run = run_of("holdout", data="curve", n=2000, seed=seed)
    shown = Illustrator(Narrator(settings_of("holdout"), run)).shown
    assert run.data.matrix[shown].mean() == pytest.approx(0.5, abs=0.04)


def test_the_gap_to_the_truth_is_that_of_the_printed_numbers():
    score = ScoreFormat(Text("vi"))
    assert score.amount(score.gap(0.8774, 0.8356)).startswith("4,1")
