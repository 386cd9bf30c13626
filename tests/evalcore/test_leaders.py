"""Who leads, what ties and what is only noise."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.experiments.criteria.complexity import complexity_curve
from evalcore.experiments.factors.costs import Decision
from evalcore.experiments.pitfalls.picking import best_fold
from evalcore.scoring.leaders import as_printed, lead, paired_noise


@given(st.floats(0, 1))
def test_a_share_is_rounded_as_it_prints(share):
    assert as_printed(share) == pytest.approx(float(f"{share:.1%}"[:-1]) / 100)


@pytest.mark.parametrize(
    ("score", "printed"),
    [(1234.5678, 1235), (-2.345678, -2.35), (0.12345, 0.123), (4.56e-5, 4.6e-5)],
)
def test_other_scores_keep_about_three_digits(score, printed):
    assert as_printed(score, is_share=False) == printed


def test_the_gap_is_that_of_the_printed_scores():
    found = lead({"memory": 0.98349, "honest": 0.60951})  # 37.398 points apart
    assert (found.verdict, found.runner_up, found.gap) == ("clear", "honest", 0.373)


def test_noise_and_undefined_scores():
    errors = {"none": np.nan, "far": 9.0, "near": 3.5, "best": 3.0}
    found = lead(errors, higher_is_better=False, is_share=False, noise=lambda *_: 1)
    assert (found.winner, found.verdict, found.close) == ("best", "noise", ("near",))
    assert found.clearly_behind("far") and not found.clearly_behind("near")


def test_paired_noise_is_the_margin_of_scipys_paired_test():
    first, second = np.random.default_rng(0).normal(size=(2, 30))
    low, high = stats.ttest_rel(first, second).confidence_interval()
    assert paired_noise(first, second) == pytest.approx((high - low) / 2)
    assert paired_noise(first[:1], second[:1]) == np.inf


def test_equal_costs_and_equal_folds_are_ties():
    costs = {"knn": 0.1 + 0.2, "tree": 0.3, "svm": 0.4}
    assert Decision({}, costs, dict.fromkeys(costs, np.ones(2))).lead.leaders == ("knn", "tree")
    result = best_fold()
    perfect = np.flatnonzero(result.folds.scores("accuracy") == 1).tolist()
    assert len(perfect) > 1
    assert (result.lead.verdict, list(result.lead.leaders)) == ("tie", perfect)


def test_a_few_examples_are_not_overfitting_but_many_are():
    blobs, moons = ec.load("blobs", 400), ec.load("moons", 400, noise=0.5)
    line = complexity_curve(ec.learner("logistic"), blobs, ec.kfold(blobs))
    assert line.test[-1] > line.test.min() and not line.overfits
    assert complexity_curve(ec.learner("tree"), moons, ec.kfold(moons)).overfits


def test_a_comparisons_lead_agrees_with_its_t_tests():
    data, learners = ec.load("wine"), [ec.learner(name) for name in ("knn", "logistic", "tree")]
    comparison = own_data.compare(data, learners, ec.kfold(data))
    found, standings = comparison.lead("accuracy"), comparison.standings("accuracy")
    assert found.winner == next(iter(standings)) and found.close
    for learner, standing in list(standings.items())[1:]:
        assert found.clearly_behind(learner) == standing.against_best.beyond_noise
