"""Metrics, rules, intervals and the truth, against scikit-learn, SciPy and hand calculation."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as skm
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB

import evalcore as ec
from benchmarks.serving import ROOT
from evalcore.scoring.bootstrap_rules import no_information_loss
from evalcore.scoring.metrics import LOSSES


def reference(metric, data):
    averaged = {"pos_label": 0} if len(data.classes) == 2 else {"average": "macro"}
    return {
        "accuracy": skm.accuracy_score,
        "error": skm.zero_one_loss,
        "balanced_accuracy": skm.balanced_accuracy_score,
        "precision": lambda y, p: skm.precision_score(y, p, **averaged),
        "recall": lambda y, p: skm.recall_score(y, p, **averaged),
        "f1": lambda y, p: skm.f1_score(y, p, **averaged),
        "mae": skm.mean_absolute_error,
        "mse": skm.mean_squared_error,
        "rmse": skm.root_mean_squared_error,
        "r2": skm.r2_score,
    }[metric]


@pytest.mark.parametrize("name", ["breast_cancer", "wine", "diabetes"])
def test_scores_and_rules_match_scikit_learn(name):
    data, learner = ec.load(name), ec.learner("tree", max_depth=2)
    splits = ec.kfold(data, 5)
    result = ec.evaluate(learner, data, splits)
    predicted = cross_val_predict(learner.estimator(data), data.X, data.y, cv=splits)
    for metric in set(ec.metrics_for(data.task)) - {"auc"}:
        score = reference(metric, data)
        per_split = [score(data.y[test], predicted[test]) for test in splits.test]
        mean, pooled = np.mean(per_split), score(data.y, predicted)
        assert result.scores(metric) == pytest.approx(per_split)
        assert result.estimate(metric, "mean") == pytest.approx(mean)
        assert result.estimate(metric, "pooled") == pytest.approx(pooled)
        assert result.estimate(metric) == pytest.approx(mean if metric in LOSSES else pooled)
        first_two = np.concatenate(splits.test[:2])
        so_far = score(data.y[first_two], predicted[first_two])
        assert result.running(metric, "pooled")[1] == pytest.approx(so_far)


@pytest.mark.parametrize("model", ["knn", "naive_bayes", "logistic", "tree", "svm"])
@pytest.mark.parametrize(("name", "scoring"), [("moons", "roc_auc"), ("wine", "roc_auc_ovr")])
def test_auc_matches_scikit_learn(model, name, scoring):
    data, learner = ec.load(name), ec.learner(model)
    if (model, name) == ("svm", "wine"):
        data, scoring = ec.load("breast_cancer", n=100), "roc_auc"
    splits = ec.kfold(data, 4)
    theirs = cross_val_score(learner.estimator(data), data.X, data.y, cv=splits, scoring=scoring)
    assert ec.evaluate(learner, data, splits).scores("auc") == pytest.approx(theirs)


def test_undefined_scores_are_left_out_counted_and_explained():
    data = ec.load("rare", n=30)
    result = ec.evaluate(ec.learner("naive_bayes"), data, ec.kfold(data, 10, stratify=False))
    one_class = sum(data.y[test].nunique() == 1 for test in result.splits.test)
    assert result.undefined("auc") == one_class > 0
    assert result.estimate("auc") == pytest.approx(np.nanmean(result.scores("auc")))
    with pytest.raises(ec.EvaluationError, match="does not apply"):
        result.estimate("auc", "pooled")
    with pytest.raises(ec.EvaluationError, match="bootstrap"):
        result.estimate("error", ".632")
    with pytest.raises(ec.EvaluationError, match="no test set here holds every class"):
        ec.evaluate(ec.learner("knn"), data, ec.leave_one_out(data)).estimate("auc")


@pytest.mark.parametrize("metric", ["error", "mae", "mse"])
def test_no_information_loss_is_the_mean_over_all_pairs(metric):
    rng = np.random.default_rng(0)
    actual, predicted = (
        rng.integers(0, 4, (2, 40)) if metric == "error" else rng.normal(size=(2, 40))
    )
    pairs = LOSSES[metric](actual[:, None], predicted[None, :])
    assert no_information_loss(metric, actual, predicted) == pytest.approx(pairs.mean())


def test_intervals_match_scipy_and_the_corrected_variance():
    data, learner = ec.load("moons", n=90), ec.learner("knn")
    single = ec.evaluate(learner, data, ec.holdout(data))
    right = round(30 * single.estimate("accuracy"))
    wilson = stats.binomtest(right, 30).proportion_ci(method="wilson")
    assert single.interval("accuracy") == pytest.approx(wilson)
    repeated = ec.evaluate(learner, data, ec.repeated_holdout(data, repeats=20))
    scores = repeated.scores("error")
    spread = np.sqrt((1 / 20 + 30 / 60) * scores.var(ddof=1))
    assert repeated.interval("error") == pytest.approx(
        stats.t.interval(0.95, 19, scores.mean(), spread)
    )


@pytest.mark.filterwarnings("ignore:The least populated class")
def test_a_pooled_score_has_an_interval_of_its_own_or_none():
    data = ec.load("rare")
    result = ec.evaluate(ec.learner("knn"), data, ec.kfold(data, 20))
    actual, predicted, split = result.actual, result.predictions, result.splits.tested_in
    score = skm.balanced_accuracy_score
    without = np.array([score(actual[split != i], predicted[split != i]) for i in range(20)])
    jackknife_variance = 19 * without.var()
    spread = np.sqrt(jackknife_variance * (1 + 20 / 19))
    expected = np.clip(stats.t.interval(0.95, 19, score(actual, predicted), spread), 0, 1)
    assert result.interval("balanced_accuracy") == pytest.approx(expected)
    assert result.estimate("precision") == 1
    assert result.interval("precision") is None
    assert result.interval("accuracy", rule="pooled") == pytest.approx(result.interval("accuracy"))
    assert result.interval("accuracy", rule="per_example") is None


@pytest.mark.parametrize(("name", "metric"), [("moons", "f1"), ("curve", "rmse")])
def test_a_pooled_interval_mostly_holds_the_truth(name, metric):
    held = []
    for seed in range(40):
        data = ec.load(name, seed=seed)
        result = ec.evaluate(ec.learner("tree"), data, ec.kfold(data, seed=seed))
        low, high = result.interval(metric)
        assert low <= result.estimate(metric) <= high
        held.append(low <= result.truth(metric) <= high)
    assert np.mean(held) >= 0.85


def test_the_truth_of_a_well_trained_model_is_the_known_optimum():
    data = ec.load("blobs", n=5000, noise=0.4)
    best = stats.norm.cdf(np.hypot(0.5, 0.5) / 2 / 0.4)
    result = ec.evaluate(ec.learner("logistic"), data, ec.holdout(data))
    assert result.truth("accuracy") == pytest.approx(best, abs=0.008)
    assert len(data.population.fresh) >= 20_000
    with pytest.raises(ec.EvaluationError, match="simulated"):
        ec.evaluate(ec.learner("knn"), ec.load("iris"), 3).truth("accuracy")


def test_any_estimator_and_splitter_will_do():
    data, cv = ec.load("wine"), KFold(4, shuffle=True, random_state=1)
    theirs = cross_val_score(GaussianNB(), data.X, data.y, cv=cv)
    assert ec.evaluate(GaussianNB(), data, cv).scores("accuracy") == pytest.approx(theirs)


def test_real_data_keeps_its_units_and_order():
    assert ec.load("diabetes").X["age"].iloc[0] == 59
    assert ec.load("iris", n=30, seed=1).y.is_monotonic_increasing


def test_the_core_loads_neither_streamlit_nor_plotly():
    code = (
        "import evalcore, importlib, pkgutil, sys\n"
        "for found in pkgutil.walk_packages(evalcore.__path__, 'evalcore.'):\n"
        "    importlib.import_module(found.name)\n"
        "print({'streamlit', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


@pytest.mark.parametrize("model", ["naive_bayes", "knn", "logistic", "tree", "svm"])
def test_a_columns_unit_does_not_change_the_score(model):
    moons = ec.load("moons", n=200)
    scores = []
    for unit in (1, 1e9):
        data = ec.Dataset.from_arrays(moons.X * [unit, 1], moons.y)
        scores.append(ec.evaluate(ec.learner(model), data, ec.kfold(data)).estimate("accuracy"))
    assert scores[0] == scores[1]
