from itertools import count

import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.impute import SimpleImputer
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import evalcore as ec
from evalcore.experiments.criteria import reading, resources
from evalcore.experiments.criteria.complexity import KNOBS, complexity_curve
from evalcore.experiments.criteria.fitted import fit, model_size, saved_bytes
from evalcore.experiments.criteria.robustness import DAMAGES, damaged, filled, robustness

IRIS, WINE, KNN = ec.load("iris"), ec.load("wine"), ec.learner("knn")
SEEDS = pytest.mark.parametrize("seed", range(3))


def test_corrected_t_test_gives_the_value_of_scikit_learns_plot_grid_search_stats():
    data = ec.Dataset.from_arrays(*make_moons(noise=0.352, random_state=1, n_samples=100))
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    models = SVC(kernel="rbf", random_state=0), SVC(kernel="linear", random_state=0)
    rbf, linear = (ec.evaluate(model, data, folds) for model in models)
    t, p = ec.corrected_t_test(rbf.scores("auc") - linear.scores("auc"), rbf.splits.test_to_train)
    assert (round(t, 3), round(p / 2, 3)) == (0.750, 0.227)  # the example's p is one-sided


@pytest.mark.parametrize(
    ("name", "options", "size"),
    [
        ("knn", {}, (150, "stored_examples")),
        ("logistic", {}, (3 * (4 + 1), "coefficients")),
        ("naive_bayes", {}, (3 * (4 + 4 + 1), "statistics")),
        ("baseline", {}, (3, "statistics")),
        ("tree", {"max_depth": 2}, (3, "leaves")),
    ],
)
def test_model_size_by_hand(name, options, size):
    assert model_size(fit(ec.learner(name, **options), IRIS)) == size


def test_size_of_a_forest_and_of_an_svm():
    forest, svm = (fit(ec.learner(name), IRIS) for name in ("forest", "svm"))
    leaves = sum(len(set(column)) for column in forest[-1].apply(IRIS.matrix).T)
    assert len(forest[-1].estimators_) == 100
    assert 0.95 * model_size(forest).number < leaves <= model_size(forest).number
    assert model_size(svm) == (len(svm[-1].support_vectors_), "support_vectors")


def test_neighbours_and_svms_grow_with_the_data_and_logistic_regression_does_not():
    def growth(name, measure):
        small, large = (fit(ec.learner(name), ec.load("moons", n=n)) for n in (500, 2000))
        return measure(large) / measure(small)

    assert growth("knn", saved_bytes) > 3
    assert growth("svm", lambda model: model_size(model).number) > 2.5
    assert growth("logistic", saved_bytes) == 1


def test_a_time_is_the_median_per_call_on_a_mock_clock(monkeypatch):
    now, calls = [0.0], count()

    def task():
        now[0] += 0.02 if next(calls) == 0 else 0.004  # one slow call must not count

    monkeypatch.setattr(resources.time, "thread_time", lambda: now[0])
    assert resources.seconds_of(task) == pytest.approx(0.004)


def test_a_long_fit_is_timed_once(monkeypatch):
    monkeypatch.setattr(resources.time, "thread_time", count(step=4).__next__)
    monkeypatch.setattr(resources, "seconds_of", lambda task: 0.5)
    cost = resources.resources(KNN, IRIS, IRIS)
    assert (cost.train_seconds, cost.predict_seconds) == (4, 0.5)


def test_timings_that_differ_as_two_runs_do_are_noise():
    found = resources.time_lead({"tree": 1.691, "knn": 1.694, "svm": 1.9, "forest": 2.1})
    assert (found.leaders, found.close) == (("tree", "knn"), ("svm",))
    found = resources.slope_lead({"tree": 0.26, "knn": 0.34, "svm": 0.4, "forest": 0.5})
    assert (found.leaders, found.close) == (("tree", "knn"), ("svm",))


def test_the_ordinary_estimator_is_timed(monkeypatch):
    timed = []
    monkeypatch.setattr(resources, "seconds_of", lambda task: timed.append(task()) or len(timed))
    cost = resources.resources(KNN, IRIS, IRIS.take([0, 50, 100]))
    model, answers = timed
    assert repr(model) == repr(KNN.estimator(IRIS))
    assert answers.tolist() == ([0, 1, 2] * 334)[: resources.QUERIES]
    assert (cost.train_seconds, cost.predict_seconds) == (1, 2)
    assert cost.total_seconds(3 * resources.QUERIES) == 7


def test_scaling_times_each_size_and_fits_the_largest(monkeypatch):
    def quadratic(learner, train, test):
        return resources.Resources(max(len(train) ** 2, 40**2), 5.0, 0)

    monkeypatch.setattr(resources, "resources", quadratic)
    growth = resources.scaling(KNN, ec.load("moons").population, [160, 10, 20, 40, 80])
    assert growth["train"].sizes.tolist() == [10, 20, 40, 80, 160]
    assert (growth["train"].slope, growth["predict"].slope) == pytest.approx((2, 0), abs=1e-9)
    assert growth["train"].factor(10) == pytest.approx(100)
    np.testing.assert_allclose(growth["train"].fitted, [[40, 80, 160], [1600, 6400, 25600]])


def test_damage_has_the_level_asked_for_and_builds_up():
    low, high = (damaged(WINE, "labels", level).y for level in (0.2, 0.5))
    assert ((low != WINE.y).sum(), (high != WINE.y).sum()) == (36, 89)
    assert (low == high)[low != WINE.y].all()
    low, high = (damaged(WINE, "missing", level) for level in (0.2, 0.5))
    assert high.X.isna().to_numpy().mean() == 0.5
    assert high.X.isna().to_numpy()[low.X.isna()].all()
    np.testing.assert_allclose(filled(high), SimpleImputer(strategy="median").fit_transform(high.X))
    noise = (damaged(WINE, "features", 0.4).X - WINE.X) / WINE.X.std()
    assert noise.to_numpy().std() == pytest.approx(0.4, rel=0.05)
    assert WINE.X.equals(ec.load("wine").X)


@pytest.mark.parametrize("kind", DAMAGES)
def test_robustness_is_scikit_learns(kind):
    splits, spoilt = ec.kfold(WINE, 4), damaged(WINE, kind, 0.3, seed=1)
    model = make_pipeline(SimpleImputer(strategy="median"), KNN.estimator(WINE))
    X = spoilt.X.to_numpy()
    scores = [model.fit(X[a], spoilt.y[a]).score(X[b], WINE.y[b]) for a, b in splits]
    clean = cross_val_score(model, WINE.X, WINE.y, cv=splits).mean()
    found = robustness(KNN, WINE, splits, kind, [0, 0.3], seed=1)
    np.testing.assert_allclose(found, [clean, np.mean(scores)])


@SEEDS
def test_a_memorising_model_suffers_most_from_wrong_labels(seed):
    data = ec.load("moons", n=400, seed=seed)
    nearest, line = (
        -np.diff(robustness(learner, data, ec.kfold(data), "labels", [0, 0.3], seed))[0]
        for learner in (ec.learner("knn", k=1), ec.learner("logistic"))
    )
    assert nearest > line + 0.1


@pytest.mark.parametrize("name", ["tree", "knn", "logistic", "svm"])
def test_complexity_curve_is_scikit_learns_validation_curve(name):
    learner, splits = ec.learner(name), ec.kfold(IRIS, 3)
    curve, model = complexity_curve(learner, IRIS, splits), learner.estimator(IRIS)
    parameter, values = KNOBS[name][0], curve.values
    if parameter == "C" and "alpha" in model[-1].get_params():  # from scikit-learn 1.10
        parameter, values = "alpha", [1 / C for C in values]
    knob = {"param_name": f"{model.steps[-1][0]}__{parameter}", "param_range": values}
    training, test = validation_curve(model, IRIS.matrix, IRIS.y, cv=splits, **knob)
    np.testing.assert_allclose(curve.training, 1 - training.mean(axis=1), atol=1e-12)
    np.testing.assert_allclose(curve.test, 1 - test.mean(axis=1), atol=1e-12)
    assert curve.training[-1] < curve.training[0]
    assert (len(set(curve.sizes)) == 1) == (name in ("knn", "logistic"))


@SEEDS
def test_a_growing_tree_overfits(seed):
    data = ec.load("moons", n=400, seed=seed, noise=0.4)
    curve = complexity_curve(ec.learner("tree"), data, ec.kfold(data, 5))
    assert (np.diff(curve.training) <= 0).all()
    assert (np.diff([size.number for size in curve.sizes]) > 0).all()
    assert curve.test[-1] > curve.test[curve.best] > curve.training[-1] + 0.08


def test_the_rules_give_the_trees_answers():
    data = ec.load("breast_cancer")
    model = fit(ec.learner("tree", max_depth=5), data.take(np.arange(300)))
    root = reading.rules(model)
    ends = [rule.branches[branch] for rule, branch in (root.path(x)[-1] for x in data.matrix)]
    assert [end.label for end in ends] == model.predict(data.matrix).tolist()
    for leaf in set(ends[:300]):
        labels = data.y[:300][[end is leaf for end in ends[:300]]]
        assert (leaf.size, leaf.agree) == (len(labels), (labels == leaf.label).sum())


@pytest.mark.parametrize("data", [WINE, ec.load("moons")])
def test_weights_add_up_to_the_models_log_odds(data):
    logistic, bayes = (fit(ec.learner(name), data) for name in ("logistic", "naive_bayes"))
    for x in data.matrix[::20]:
        towards, against, values = reading.evidence(bayes, x)
        odds = bayes.predict_log_proba([x])[0] - np.log(bayes[-1].class_prior_)
        assert towards == bayes.predict([x])[0]
        assert values.sum() == pytest.approx(odds[towards] - odds[against])
        towards, against, values = reading.coefficients(logistic, x)
        moved = x + np.diag(data.matrix.std(axis=0))
        odds = logistic.predict_log_proba([x, *moved])
        odds = odds[:, towards] - odds[:, against]
        np.testing.assert_allclose(values, odds[1:] - odds[0], atol=1e-8)


def test_neighbours_are_the_nearest_after_standardising():
    x = WINE.matrix[:2].mean(axis=0)
    rows, distances = reading.neighbours(fit(KNN, WINE), x)
    by_hand = np.linalg.norm((WINE.matrix - x) / WINE.matrix.std(axis=0), axis=1)
    np.testing.assert_allclose(distances, np.sort(by_hand)[:5])
    np.testing.assert_allclose(by_hand[rows], distances)


def test_importance_finds_the_one_useful_feature():
    X = np.random.default_rng(0).normal(size=(400, 3))
    data = ec.Dataset.from_arrays(X, np.where(X[:, 1] > 0, "yes", "no"))
    model = fit(ec.learner("svm"), data.take(np.arange(200)))
    found = reading.importances(model, data.take(np.arange(200, 400)))
    np.testing.assert_allclose(found, [0, 0.5, 0], atol=0.06)


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (lambda: damaged(IRIS, "labels", 30), "bad_damage"),
        (lambda: damaged(IRIS, "rust", 0.3), "unknown_choice"),
        (lambda: fit(KNN, ec.load("diabetes")), "criteria_need_plain_classes"),
        (lambda: complexity_curve(ec.learner("naive_bayes"), IRIS, None), "unknown_choice"),
        (lambda: resources.scaling(KNN, ec.load("moons").population, [50, 50]), "not_whole"),
    ],
)
def test_bad_requests_are_explained(request_, code):
    with pytest.raises(ec.EvaluationError) as raised:
        request_()
    assert raised.value.code == code
