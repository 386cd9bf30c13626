import numpy as np
import pytest
from scipy import stats
from scipy.stats import binomtest
from sklearn import metrics

import evalcore as ec
from evalcore.experiments.factors import sizes
from evalcore.experiments.factors.balance import rarity
from evalcore.experiments.factors.costs import (
    THRESHOLDS,
    Candidate,
    Costs,
    candidate,
    decide,
    three_sets,
)
from evalcore.experiments.thresholds import Ranking

KNN, MOONS, BLOBS = ec.learner("knn"), ec.load("moons").population, ec.load("blobs").population
SEEDS = pytest.mark.parametrize("seed", range(3))


def fitted(data, rows=slice(None), learner=KNN):
    return learner.estimator(data).fit(data.matrix[rows], data.y[rows])


def fresh_score(model, population=MOONS):
    return model.score(population.fresh.matrix, population.fresh.y)


def test_samples_differ_and_start_with_the_loaded_dataset():
    drawn = sizes.samples(MOONS, 30, 4, seed=0)
    assert drawn[0].X.equals(ec.load("moons", n=30).X)
    firsts = [data.matrix[0, 0] for data in [*drawn, *sizes.samples(MOONS, 30, 4, seed=1)]]
    assert len(set(firsts)) == 8
    assert not np.isin(firsts, MOONS.fresh.matrix).any()


def test_learning_curve_is_scikit_learns_on_fresh_examples():
    curve = sizes.learning_curve(KNN, MOONS, [10, 50], repeats=2, seed=3)
    datasets = sizes.samples(MOONS, 50, 2, seed=3)
    expected = [[fresh_score(fitted(data, slice(m))) for m in (10, 50)] for data in datasets]
    np.testing.assert_allclose(curve.scores, expected)
    assert curve.spread[0] == pytest.approx(stats.tstd(np.array(expected)[:, 0]))


@SEEDS
def test_more_training_data_helps_less_and_less_and_steadies_the_score(seed):
    curve = sizes.learning_curve(KNN, MOONS, [10, 20, 160, 320], repeats=20, seed=seed)
    assert curve.gains[0] > 0.03 > 3 * abs(curve.gains[-1])
    assert curve.spread[0] > 4 * curve.spread[-1]


@SEEDS
def test_test_scores_close_in_on_an_unchanged_truth(seed):
    data = ec.load("moons", n=100, seed=seed)
    tests = sizes.retest(KNN, data, [100, 400], repeats=2000, seed=seed)
    model = fitted(data)
    assert tests.truth == pytest.approx(fresh_score(model))
    assert tests.scores[0, 1] == pytest.approx(model.score(tests.first.matrix, tests.first.y))
    assert tests.scores[0, 0] == pytest.approx(1 - tests.first_wrong[:100].mean())
    np.testing.assert_allclose(tests.scores.mean(axis=0), tests.truth, atol=0.003)
    assert np.divide(*tests.scores.std(axis=0)) == pytest.approx(2, rel=0.07)


@pytest.mark.parametrize(("accuracy", "margin"), [(0.5, 0.03), (0.89, 0.03), (0.8, 0.01)])
def test_the_needed_size_meets_its_margin_95_times_in_100(accuracy, margin):
    n = sizes.size_for_margin(accuracy, margin)
    assert sizes.margin_of(accuracy, n) <= margin < sizes.margin_of(accuracy, n - 1)
    low, high = stats.binom.cdf([n * (accuracy - margin), n * (accuracy + margin)], n, accuracy)
    assert high - low == pytest.approx(0.95, abs=0.01)


@pytest.mark.parametrize("margin", [0.01, 0.03, 0.1])
@pytest.mark.parametrize("accuracy", [0, 0.9996, 1])
def test_near_perfection_a_flawless_test_of_the_size_needed_proves_the_margin(accuracy, margin):
    n = sizes.size_for_margin(accuracy, margin)
    fewer, enough = (
        binomtest(size, size).proportion_ci(method="wilson").low for size in (n - 1, n)
    )
    assert fewer < 1 - margin <= enough


def test_batches_of_split_ratios_add_up_to_the_whole():
    whole = sizes.split_ratios(KNN, MOONS, 60, [5, 20], repeats=12)
    batches = [sizes.split_ratios(KNN, MOONS, 60, [5, 20], 4, first=first) for first in (0, 4, 8)]
    np.testing.assert_equal(vars(sizes.SplitRatios.joined(batches)), vars(whole))


def test_split_ratios_are_scikit_learns():
    ratios = sizes.split_ratios(KNN, MOONS, 60, [20], repeats=1, seed=4)
    data = ec.load("moons", n=60, seed=4)
    model = fitted(data, slice(40))
    estimate, fresh = model.score(data.matrix[40:], data.y[40:]), MOONS.fresh.take(np.arange(2000))
    own, truth = (each.score(fresh.matrix, fresh.y) for each in (model, fitted(data)))
    expected = np.abs([estimate - own, own - truth, estimate - truth])
    np.testing.assert_allclose(np.r_[ratios.luck, ratios.handicap, ratios.total], expected)


@SEEDS
def test_the_two_sizes_pull_against_each_other(seed):
    ratios = sizes.split_ratios(KNN, MOONS, 100, [5, 33, 90], repeats=20, seed=seed)
    assert ratios.luck[0] > ratios.luck[1:].max()
    assert (np.diff(ratios.handicap) > 0).all()
    assert (ratios.fresh[:, -1] < ratios.truths[:, 0]).mean() > 0.9
    assert ratios.total.argmin() == 1


def test_rarity_is_scikit_learns():
    data = ec.load("blobs", n=200, seed=2, share=0.1)
    fresh, found = data.population.fresh, rarity(KNN, BLOBS, 200, [0.1], repeats=1, seed=2)
    answers = fitted(data).predict(fresh.matrix)
    for name in ("accuracy", "recall", "balanced_accuracy"):
        expected = getattr(metrics, f"{name}_score")(fresh.y, answers)
        assert getattr(found, name)[0] == pytest.approx(expected)
    (tn, fp), (fn, tp) = metrics.confusion_matrix(fresh.y, answers)
    assert found.out_of(len(fresh)).tolist() == [[[tn, fp], [tp, fn]]]


@SEEDS
@pytest.mark.parametrize("name", ["knn", "logistic"])
def test_a_rare_class_raises_accuracy_and_lowers_recall(name, seed):
    found = rarity(ec.learner(name), BLOBS, 200, [0.5, 0.1, 0.02], repeats=5, seed=seed)
    assert (np.diff(found.accuracy) > 0).all()
    assert (np.diff(found.recall) < -0.1).all()


def test_cost_is_the_priced_confusion_matrix():
    data, logistic = ec.load("moons", n=300), ec.learner("logistic")
    sets = three_sets(data)
    (train, validation), (same, test) = sets
    assert (train == same).all()
    assert sorted([*train, *validation, *test]) == list(range(300))
    found, model = candidate(logistic, data, sets), fitted(data, train, logistic)
    for ranking, rows in ((found.validation, validation), (found.test, test)):
        called = model.predict_proba(data.matrix[rows])[:, 1] >= 0.2
        (_, fp), (fn, _) = metrics.confusion_matrix(data.y[rows], called)
        assert Costs(7, 2).at(ranking, 0.2) == pytest.approx((7 * fn + 2 * fp) / 100)


def test_class_1_is_the_one_to_find_even_if_it_is_the_larger():
    data = ec.load("moons", n=151)
    sets = three_sets(data)
    assert data.y.mean() > 0.5
    assert (candidate(KNN, data, sets).test.is_positive == data.y[sets.test[1]]).all()


@pytest.mark.parametrize("costs", [Costs(1, 1), Costs(4, 1), Costs(1, 9)])
def test_exact_probabilities_are_cheapest_at_the_ideal_threshold(costs):
    rng = np.random.default_rng(0)
    chance = rng.random(200_000)
    ranking = Ranking(rng.random(len(chance)) < chance, chance)
    assert costs.cheapest_threshold(ranking) == pytest.approx(costs.ideal_threshold, abs=0.03)


def candidates(seed):
    data = ec.load("moons", n=600, seed=seed)
    sets = three_sets(data, seed)
    return {name: candidate(ec.learner(name), data, sets) for name in ("knn", "logistic", "tree")}


def test_the_decision_never_reads_the_test_set():
    known, costs = candidates(0), Costs(10, 1)
    blind = {name: Candidate(found.validation, None, None) for name, found in known.items()}
    decision = decide(blind, costs)
    assert decision == decide(known, costs)
    lowest = min(costs.at(found.validation, THRESHOLDS).min() for found in known.values())
    assert decision.costs[decision.winner] == lowest


def test_prices_move_the_threshold_and_the_winner_and_validation_flatters_it():
    changed, flattery, dear = [], [], Costs(50, 1)
    for known in map(candidates, range(20)):
        equal, decision = decide(known, Costs(1, 1)), decide(known, dear)
        assert all(decision.thresholds[name] <= equal.thresholds[name] for name in known)
        winner = decision.winner
        changed.append(winner != equal.winner)
        fresh = dear.at(known[winner].fresh, decision.thresholds[winner])
        flattery.append(fresh - decision.costs[winner])
    assert np.mean(changed) > 0.6
    assert np.mean(flattery) > 0


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (lambda: Costs(0, 1), "bad_costs"),
        (lambda: Costs(1, np.nan), "bad_costs"),
        (lambda: sizes.size_for_margin(90, 3), "bad_margin"),
        (lambda: sizes.learning_curve(KNN, MOONS, [0, 10]), "not_whole"),
        (lambda: sizes.split_ratios(KNN, MOONS, 10, [10]), "not_whole"),
        (lambda: sizes.retest(KNN, ec.load("iris"), [10]), "no_truth"),
    ],
)
def test_bad_requests_are_explained(request_, code):
    with pytest.raises(ec.EvaluationError) as raised:
        request_()
    assert raised.value.code == code
