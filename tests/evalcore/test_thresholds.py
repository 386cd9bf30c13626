import numpy as np
import pytest
from sklearn import metrics as sk

import evalcore as ec
from evalcore.experiments import thresholds
from evalcore.experiments.outliers import Outlier
from evalcore.experiments.thresholds import Ranking


def held_out(data, model):
    return ec.evaluate(ec.learner(model), data, ec.holdout(data))


@pytest.mark.parametrize(
    ("name", "model"), [("blobs", "logistic"), ("breast_cancer", "knn"), ("wine", "tree")]
)
def test_counts_scores_and_curve_are_scikit_learns(name, model):
    data = ec.load(name)
    result = held_out(data, model)
    train, test = result.splits[0]
    fitted = result.learner.estimator(data).fit(data.matrix[train], data.target[train])
    confidence = fitted.predict_proba(data.matrix[test])[:, data.positive]
    actual, ranking = data.target[test] == data.positive, thresholds.ranking_of(result)
    for threshold in (0, 0.2, 0.5, 0.6):
        counts, called = ranking.confusion(threshold), confidence >= threshold
        cells = [counts.tn, counts.fp, counts.fn, counts.tp]
        assert cells == sk.confusion_matrix(actual, called).ravel().tolist()
        for metric in ("accuracy", "precision", "recall", "f1", "balanced_accuracy"):
            expected = getattr(sk, f"{metric}_score")(actual, called)
            assert counts.score(metric) == pytest.approx(expected)
    curve = sk.roc_curve(actual, confidence, drop_intermediate=False)
    np.testing.assert_allclose([*ranking.roc(), ranking.thresholds], curve, atol=1e-8)
    assert ranking.auc == pytest.approx(sk.roc_auc_score(actual, confidence))


def test_a_score_of_nothing_over_nothing_is_undefined():
    ranking = Ranking(np.array([True, False]), np.array([0.4, 0.2]))
    assert np.isnan(ranking.confusion(0.5).score("precision"))
    assert ranking.confusion(0.5).score("f1") == 0
    assert np.isnan(Ranking(np.array([False, False]), ranking.confidence).auc)


def test_only_simulated_data_has_a_fresh_ranking():
    result = held_out(ec.load("moons"), "logistic")
    assert thresholds.fresh_ranking(result).auc == pytest.approx(result.fresh_scores("auc")[0])
    assert thresholds.fresh_ranking(held_out(ec.load("iris"), "knn")) is None


@pytest.mark.parametrize("name", ["curve", "diabetes"])
def test_scores_with_an_outlier_are_scikit_learns(name):
    data = ec.load(name)
    clean = held_out(data, "linear")
    outlier = Outlier(clean)
    spoiled = outlier.spoiled(4)
    moved = np.abs(spoiled.data.target - data.target)
    assert np.count_nonzero(moved) == 1
    assert moved.max() == pytest.approx(4 * data.target.std())
    np.testing.assert_allclose(spoiled.predictions, clean.predictions)
    for metric, function in {
        "mae": sk.mean_absolute_error,
        "mse": sk.mean_squared_error,
        "rmse": sk.root_mean_squared_error,
        "r2": sk.r2_score,
    }.items():
        expected = [function(result.actual, clean.predictions) for result in (clean, spoiled)]
        assert outlier.scores(metric, [0, 4]) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(8))
def test_squared_errors_care_most_about_an_outlier(seed):
    outlier = Outlier(held_out(ec.load("curve", seed=seed), "knn"))
    mae, rmse, mse = (outlier.growth(metric, 6) for metric in ("mae", "rmse", "mse"))
    assert 1 < mae < rmse < mse
    assert outlier.share("mae", 6) < outlier.share("mse", 6)
    before, after = outlier.scores("r2", [0, 6])
    assert after < before
