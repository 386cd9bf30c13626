from functools import cache

import numpy as np
import pytest
from scipy.stats import foldnorm
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import balanced_accuracy_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from evalcore import EvaluationError
from evalcore.experiments.pitfalls.dependence import groups, time_order
from evalcore.experiments.pitfalls.outcomes import across_seeds
from evalcore.experiments.pitfalls.picking import best_fold, retrying
from evalcore.experiments.pitfalls.preparing import (
    leanings,
    oversample,
    oversampling,
    scaling,
    selection,
)
from evalcore.experiments.pitfalls.sources import patient_visits, wide_noise

twenty = cache(across_seeds)


def nearest(k):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(k))


def test_the_elements_of_statistical_learning_section_7_10_2():
    """50 examples, 5,000 noise features, the best 100, 1-NN: 3% error before, 50% inside."""
    errors = {way: 1 - mean for way, mean in twenty(selection).means.items()}
    assert errors["wrong"] == pytest.approx(0.03, abs=0.025)
    assert errors["right"] == pytest.approx(0.5, abs=0.04)
    assert errors["truth"] == pytest.approx(0.5, abs=0.005)


@pytest.mark.parametrize(
    ("experiment", "options", "least_bias", "least_datasets"),
    [
        (selection, {}, 0.45, 20),
        (oversampling, {}, 0.2, 20),
        (groups, {}, 0.3, 20),
        (retrying, {}, 0.12, 19),
        (retrying, {"vary": "models"}, 0.06, 16),
        (best_fold, {}, 0.12, 19),
    ],
)
def test_across_seeds_the_wrong_way_flatters_and_the_right_way_does_not(
    experiment, options, least_bias, least_datasets
):
    runs = twenty(experiment, **options)
    assert runs.bias("wrong") > least_bias
    assert (runs.errors("wrong") > 0).sum() >= least_datasets
    assert abs(runs.bias("right")) < 0.035


def test_across_seeds_random_folds_hide_half_of_a_forecasts_error():
    runs = twenty(time_order)
    assert (runs.each["truth"] > 1.5 * runs.each["wrong"]).all()
    assert runs.means["truth"] > 2 * runs.means["wrong"]
    assert runs.means["right"] == pytest.approx(runs.means["truth"], rel=0.1)


def test_scaling_first_changes_few_predictions_in_both_directions_and_fewer_with_more_data():
    small, usual = across_seeds(scaling, 40, n=12), twenty(scaling)
    gains = small.each["wrong"] - small.each["right"]
    assert gains.min() < 0 < gains.max()
    assert abs(gains.mean()) < 0.02
    assert abs(usual.means["wrong"] - usual.means["right"]) < 0.005
    assert usual.means["changed"] < min(0.02, small.means["changed"])


@pytest.mark.parametrize(
    ("experiment", "option", "growing"),
    [
        (selection, "features", (100, 300, 1000)),
        (oversampling, "share", (0.5, 0.3, 0.1)),
        (groups, "visits", (1, 2, 6)),
        (groups, "noise", (1, 0.25, 0.02)),
        (retrying, "tries", (1, 5, 30)),
        (retrying, "tested", (50, 10)),
        (best_fold, "k", (2, 5, 15)),
        (best_fold, "n", (400, 60)),
    ],
)
def test_each_setting_makes_the_effect_grow(experiment, option, growing):
    biases = [across_seeds(experiment, 10, **{option: value}).bias("wrong") for value in growing]
    assert (np.diff(biases) > 0.02).all()


def test_drift_makes_the_effect_grow():
    biases = [across_seeds(time_order, 10, drift=drift).bias("wrong") for drift in (0, 2, 8)]
    assert abs(biases[0]) < 0.3
    assert (np.diff(biases) < -1).all()


def test_more_tries_raise_the_score_far_more_than_the_winners_truth():
    for vary in ("seeds", "models"):
        few, many = (twenty(retrying, tries=tries, vary=vary).means for tries in (2, 20))
        assert many["wrong"] - few["wrong"] > 0.04 + max(many["truth"] - few["truth"], 0)


def test_refitting_beats_the_best_folds_model():
    runs = twenty(best_fold, k=2)
    assert runs.means["truth"] > runs.means["kept"] + 0.01


def test_the_truths_are_scikit_learns_scores_on_independent_examples():
    result = selection(features=300)
    model = make_pipeline(SelectKBest(k=100), nearest(1)).fit(result.wide.X.values, result.wide.y)
    assert list(result.data.X.columns) == list(result.wide.X.columns[model[0].get_support()])
    assert result.truth == pytest.approx(model.score(*wide_noise(8000, 300, 99)), abs=0.02)

    result = groups()
    model = nearest(1).fit(result.data.matrix, result.data.y)
    assert result.truth == pytest.approx(
        model.score(*patient_visits(20_000, 1, 0.05, 99)), abs=0.015
    )

    result = oversampling()
    fresh = result.data.population.fresh
    model = nearest(3).fit(result.data.matrix[result.rows], result.data.target[result.rows])
    assert result.truth == pytest.approx(
        balanced_accuracy_score(fresh.y, model.predict(fresh.matrix))
    )


def test_the_forecasts_truth_matches_the_normal_distribution():
    result = time_order(drift=5, seed=3)
    level = 200 + np.random.default_rng(3).normal(0, 5, 60).sum()
    offset = abs(level - result.data.target[-2:].mean())
    spread = np.sqrt(5**2 * np.arange(1, 11) + 2**2)
    assert result.truth == pytest.approx(
        foldnorm.mean(offset / spread, scale=spread).mean(), rel=0.03
    )


def test_only_the_wrong_way_shares_examples_patients_or_the_future():
    def shared(splits, label):
        return [len(np.intersect1d(label[train], label[test])) for train, test in splits]

    copies, clinic, prices = oversampling(), groups(), time_order()
    for result, label in ((copies, np.arange(80)), (clinic, clinic.patient)):
        assert min(shared(result.leaky.splits, label)) > 0
        assert max(shared(result.honest.splits, label)) == 0
    for result, peeks in ((prices.leaky, True), (prices.honest, False)):
        for train, test in result.splits:
            assert (prices.consulted(train, test) > test[:, None]).any() == peeks
    used = prices.data.target[prices.consulted(*prices.leaky.splits[0])]
    assert used.mean(axis=1) == pytest.approx(prices.leaky.predictions[:12])


def test_no_try_sees_a_sealed_example():
    result = retrying(tries=5)
    seen = np.concatenate([np.concatenate(each.splits[0]) for each in result.attempts])
    assert not np.isin(result.final.splits.test[0], seen).any()


def test_oversampling_equalises_the_classes():
    assert oversample(np.arange(7), np.array([0, 1, 0, 0, 1, 0, 0]))[7:].tolist() == [1, 4, 1]


def test_a_leaning_is_the_nearest_neighbours_prediction():
    fold = selection(features=300).honest[0]
    train, test = fold.splits[0]
    assert ((leanings(fold.data, train)[test] > 0) == fold.predictions).all()


@pytest.mark.parametrize(
    "impossible",
    [
        lambda: selection(features=50),
        lambda: groups(visits=0),
        lambda: groups(patients=3),
        lambda: retrying(tries=0),
        lambda: retrying(vary="luck"),
        lambda: best_fold(k=1),
        lambda: across_seeds(scaling, 0),
    ],
)
def test_impossible_requests_are_explained(impossible):
    with pytest.raises(EvaluationError):
        impossible()
