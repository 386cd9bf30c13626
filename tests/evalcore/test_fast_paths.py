"""Every fast path must give the answers of the scikit-learn pipeline that defines its learner."""

import tracemalloc
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import get_config
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB

import evalcore as ec
from evalcore.models import fitting
from evalcore.models.fast import (
    duels,
    forest,
    growing,
    knn,
    linear,
    neighbours,
    newton,
    shortlists,
    tiles,
)

# What scikit-learn and SciPy rightly say about awkward data. Deprecations stay errors.
pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.ConvergenceWarning",
    "ignore::scipy.linalg.LinAlgWarning",
    "ignore:Singular matrix in solving dual problem",
)

# Ways to make features X awkward. `y` is the target, and `rng` a seeded generator.
FLAWS = {
    "none": lambda X, y, rng: X,
    "repeated rows": lambda X, y, rng: X[rng.integers(0, len(X) // 2, len(X))],
    "few values": lambda X, y, rng: X.round(),
    "constant column": lambda X, y, rng: np.c_[X, np.full(len(X), 0.1)],
    "nearly constant column": lambda X, y, rng: np.c_[X, np.arange(len(X)) == 0],
    "collinear": lambda X, y, rng: np.c_[X, X.sum(axis=1)],
    "nearly collinear": lambda X, y, rng: np.c_[X, X[:, 0] + 1e-4 * rng.normal(size=len(X))],
    "badly scaled": lambda X, y, rng: X * 10.0 ** rng.integers(-9, 10, X.shape[1]),
    "far from zero": lambda X, y, rng: X + 10.0 ** rng.integers(2, 10),
    "outlier": lambda X, y, rng: np.r_[X[:1] * 10.0 ** rng.integers(1, 8), X[1:]],
    "separable": lambda X, y, rng: X + 20 * y[:, None],
    "wide": lambda X, y, rng: np.c_[X, rng.normal(size=(len(X), 16))],
}
METHODS = {
    "hold-out": lambda data, seed: ec.holdout(data, seed=seed),
    "hold-outs": lambda data, seed: ec.repeated_holdout(data, 0.5, repeats=4, seed=seed),
    "folds": lambda data, seed: ec.kfold(data, k=3, stratify=False, seed=seed),
    "leave-one-out": lambda data, seed: ec.leave_one_out(data).take(range(4)),
    "bootstrap": lambda data, seed: ec.bootstrap(data, repeats=4, seed=seed),
}
OPTIONS = {
    "baseline": {},
    "naive_bayes": {},
    "logistic": {"C": [0.001, 1, 1, 100, 1e6]},
    "knn": {"k": [1, 2, 4, 5]},
    "linear": {"degree": [1, 1, 1, 2, 5, 12], "alpha": [0, 0, 1e-6, 1]},
    "tree": {"max_depth": [1, 4, None]},
    "svm": {},
}
CASES = [(name, task) for name in OPTIONS for task in ec.LEARNERS[name].tasks]


def awkward_case(name, task, flaw, method, seed):
    rng = np.random.default_rng(seed)
    options = {key: values[rng.integers(len(values))] for key, values in OPTIONS[name].items()}
    n = rng.choice([10, 30, 200])
    X = rng.normal(size=(n, rng.integers(1, 4)))
    y = X[:, 0] + rng.normal(size=n)
    if task == "classification":  # up to four classes; in small data some have one example
        y = np.digitize(y, np.quantile(y, [0.5, 0.8, 0.95][: rng.integers(1, 4)]))
    data = ec.Dataset.from_arrays(FLAWS[flaw](X, y, rng), y, task)
    data = replace(data, builtin=seed % 2 == 0)  # naive Bayes standardises only users' data
    if data.X.shape[1] > 4 and name == "linear":
        options["degree"] = min(options["degree"], 2)
    return ec.learner(name, **options), data, METHODS[method](data, seed)


def assert_like_pipeline(learner, data, splits, at=None):
    """Passed as a user's own estimator, the pipeline takes no fast path."""
    ours, theirs = (ec.evaluate(how, data, splits) for how in (learner, learner.estimator(data)))
    if at is None:
        found, expected = ours.predictions, theirs.predictions
    else:
        found, expected = ours.predict(at), theirs.predict(at)
    np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-6)
    if data.is_classification and at is None:
        np.testing.assert_allclose(ours.confidences, theirs.confidences, atol=1e-5)
        np.testing.assert_allclose(ours.scores("auc"), theirs.scores("auc"), atol=1e-12)


@pytest.fixture
def refits(monkeypatch):
    """The splits that take the general path."""
    seen, fit_each = [], fitting.fit_each

    def recording(learner, data, pairs, *rest):
        pairs = list(pairs)
        seen.extend(pairs)
        return fit_each(learner, data, pairs, *rest)

    monkeypatch.setattr(fitting, "fit_each", recording)
    return seen


@pytest.mark.parametrize(("name", "task"), CASES)
@given(st.sampled_from(list(FLAWS)), st.sampled_from(list(METHODS)), st.integers(0, 10**6))
def test_awkward_data_gets_the_pipelines_answers(name, task, flaw, method, seed):
    assert_like_pipeline(*awkward_case(name, task, flaw, method, seed))


@pytest.mark.parametrize(
    ("name", "task"), [c for c in CASES if c[0] in ("knn", "logistic", "linear")]
)
@given(st.sampled_from(list(FLAWS)), st.sampled_from(list(METHODS)), st.integers(0, 10**6))
def test_routes_for_large_data_hold_on_awkward_data(name, task, flaw, method, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(newton, "WARM_PRODUCTS", 0)
        patch.setattr(newton, "BORROW_FROM", 0)
        patch.setattr(knn, "QUICK_FROM", 0)
        patch.setattr(knn, "FEWEST_QUERIES", 0)
        patch.setattr(neighbours, "TREE_FROM", 0 if seed % 3 == 0 else np.inf)
        patch.setattr(neighbours, "FOLD_FROM", 2 if seed % 3 == 1 else np.inf)
        patch.setattr(neighbours, "NARROWEST_LAYER", 1)
        patch.setattr(neighbours, "SORT_PER_RANK", 0 if seed % 2 else np.inf)
        patch.setattr(linear, "FOLDS_FROM", 0)
        assert_like_pipeline(*awkward_case(name, task, flaw, method, seed))


@pytest.mark.parametrize("task", ["classification", "regression"])
@given(st.sampled_from(list(FLAWS)), st.sampled_from(list(METHODS)), st.integers(0, 10**6))
def test_shortlists_of_any_length_hold_on_awkward_data(task, flaw, method, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortlists, "suit", lambda *_, **__: True)
        patch.setattr(shortlists, "_length", lambda block, k: min(k + 1 + seed % 20, len(block.X)))
        assert_like_pipeline(*awkward_case("knn", task, flaw, method, seed))


@pytest.mark.parametrize("route", [duels, tiles], ids=["duels", "tiles"])
@given(st.sampled_from(list(FLAWS)), st.sampled_from(list(METHODS)), st.integers(0, 10**6))
def test_routes_for_many_queries_hold_on_awkward_data(route, flaw, method, seed):
    learner, data, splits = awkward_case("knn", "classification", flaw, method, seed)
    y = data.target > 0 if route is duels else data.y
    data = ec.Dataset.from_arrays(data.matrix[:, [0, -1]], y, data.task)
    ends = data.matrix.min(axis=0), data.matrix.max(axis=0)
    at = np.random.default_rng(seed).uniform(*ends, (2000, 2))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tiles, "TILES_FROM", 0)
        patch.setattr(duels, "MOST_PASSES", np.inf if route is duels else 0)
        assert_like_pipeline(learner, data, splits.take([0, -1]), at)


@pytest.mark.parametrize(("name", "task"), [c for c in CASES if c[0] not in ("baseline", "svm")])
@pytest.mark.parametrize("flaw", ["none", "outlier", "nearly constant column", "far from zero"])
def test_a_whole_leave_one_out_gets_the_pipelines_answers(name, task, flaw, monkeypatch):
    monkeypatch.setattr(fitting, "BLOCK_CELLS", 400)
    learner, data, _ = awkward_case(name, task, flaw, "folds", seed=len(flaw))
    data = data.take(range(min(len(data), 14)))
    assert_like_pipeline(learner, data, ec.leave_one_out(data))


@pytest.mark.parametrize(("name", "task"), CASES)
@pytest.mark.parametrize("n", [40, 400, 3000])
def test_new_rows_get_the_pipelines_answers(name, task, n):
    data = ec.load("moons" if task == "classification" else "curve", n)
    at = np.random.default_rng(n).uniform(-2, 3, (1000, data.X.shape[1]))
    for splits in (ec.bootstrap(data, repeats=2), ec.holdout(data)):
        assert_like_pipeline(ec.learner(name), data, splits, at)


@pytest.mark.parametrize("name", ["naive_bayes", "logistic", "knn", "tree", "svm"])
@pytest.mark.parametrize("dataset", ["iris", "breast_cancer"])
def test_real_data_scores_equal_cross_val_score(name, dataset, refits):
    data, learner = ec.load(dataset), ec.learner(name)
    splits = ec.bootstrap(data, repeats=20)
    expected = cross_val_score(learner.estimator(data), data.X, data.y, cv=splits)
    assert ec.evaluate(learner, data, splits).scores("accuracy") == pytest.approx(expected)
    assert len(refits) <= 2 or (name, dataset) == ("svm", "iris")  # its path is for two classes


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize("flaw", ["none", "repeated rows", "few values", "wide"])
def test_forest_gets_the_pipelines_answers(task, flaw):
    _, data, splits = awkward_case("baseline", task, flaw, "bootstrap", seed=len(flaw))
    assert_like_pipeline(ec.learner("forest"), data, splits.take([0, 1]))


@pytest.mark.parametrize("k", [1, 2, 5])
def test_ties_are_broken_as_in_cross_val_score(k, refits):
    moons, learner = ec.load("moons", 200), ec.learner("knn", k=k)
    data = ec.Dataset.from_arrays((3 * moons.X).round(), moons.y)
    splits = ec.bootstrap(data, repeats=20)
    expected = cross_val_score(learner.estimator(data), data.X, data.y, cv=splits)
    assert ec.evaluate(learner, data, splits).scores("accuracy") == pytest.approx(expected)
    assert refits


def test_large_and_small_test_sets_can_share_a_block():
    data, drawn = ec.load("curve", 200), np.arange(100, 200).repeat(2)
    splits = ec.Splits.from_pairs(200, [(drawn, np.arange(100)), (drawn, [0, 1])])
    assert_like_pipeline(ec.learner("knn"), data, splits)


def test_only_a_split_whose_tie_matters_takes_the_general_path(refits):
    data = ec.Dataset.from_arrays([[0], [1], [2], [10], [11], [12]], [0, 0, 1, 1, 1, 1])
    assert_like_pipeline(ec.learner("knn", k=1), data, ec.leave_one_out(data))
    assert {test.item() for _, test in refits} == {1}  # 11 has a tie too, within one class


@pytest.mark.parametrize(("name", "task"), CASES)
def test_block_size_changes_nothing(name, task, monkeypatch):
    data = ec.load("moons" if task == "classification" else "curve", 30)
    for splits in (ec.leave_one_out(data), ec.bootstrap(data, repeats=11)):
        with monkeypatch.context() as patch:
            patch.setattr(fitting, "BLOCK_CELLS", 400)
            in_small_blocks = fitting.predict(ec.learner(name), data, splits)
        assert in_small_blocks == pytest.approx(fitting.predict(ec.learner(name), data, splits))


@pytest.mark.parametrize("name", ["naive_bayes", "logistic", "knn"])
def test_leave_one_out_holds_no_square_table(name):
    data = ec.load("moons", 3000)
    tracemalloc.start()
    ec.evaluate(ec.learner(name), data, ec.leave_one_out(data)).estimate("accuracy")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(data) ** 2 / 2


@pytest.mark.parametrize("metric", ["accuracy", "auc"])
def test_fresh_scores_of_many_models_equal_the_pipelines(metric):
    data, learner = ec.load("moons", 28), ec.learner("naive_bayes")
    ours, theirs = (
        ec.evaluate(how, data, ec.leave_one_out(data)).fresh_scores(metric)
        for how in (learner, learner.estimator(data))
    )
    assert len(ours) == 28
    assert ours == pytest.approx(theirs, abs=1e-7)


def test_a_users_estimator_sees_the_real_labels():
    moons = ec.load("moons")
    data = ec.Dataset.from_arrays(moons.X, np.where(moons.y, "a", "b"))
    model, splits = LogisticRegression(class_weight={"a": 9}), ec.kfold(data, k=3)
    result = ec.evaluate(model, data, splits)
    for metric, scoring in {"accuracy": "accuracy", "auc": "roc_auc"}.items():
        expected = cross_val_score(model, data.X, data.y, cv=splits, scoring=scoring)
        assert result.scores(metric) == pytest.approx(expected)
    assert set(result.predictions) == {0, 1}


def test_a_regressor_on_classes_is_refused():
    data = ec.load("moons")
    with pytest.raises(ec.EvaluationError, match="not one of the classes"):
        ec.evaluate(LinearRegression(), data, ec.holdout(data)).estimate("accuracy")


@pytest.mark.parametrize("model", [ec.learner("naive_bayes"), GaussianNB()])
def test_naive_bayes_on_constant_features_gives_the_class_shares(model):
    data = ec.Dataset.from_arrays(np.full((8, 2), 0.1), [0, 0, 1, 1, 1, 1, 1, 1])
    result = ec.evaluate(model, data, ec.Splits.whole(8))
    assert result.confidences == pytest.approx(np.tile([0.25, 0.75], (8, 1)))
    assert result.estimate("accuracy") == 0.75


@pytest.mark.parametrize("name", ["naive_bayes", "logistic", "knn", "tree", "svm"])
@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_extreme_numbers_give_finite_answers_or_a_clear_refusal(name, size):
    moons = ec.load("moons", 20)
    data = ec.Dataset.from_arrays(moons.X * size, moons.y)
    try:
        assert np.isfinite(ec.evaluate(ec.learner(name), data, ec.kfold(data, 2)).confidences).all()
    except ec.EvaluationError as error:
        assert error.code == "numbers_out_of_range"


@pytest.mark.parametrize("rows", [[[1.0]], [[1.0, np.nan]], [1.0, 2.0], np.empty((0, 2))])
def test_unusable_new_rows_are_refused(rows):
    data = ec.load("moons")
    with pytest.raises(ec.EvaluationError, match="rows of 2 numbers"):
        ec.evaluate(ec.learner("knn"), data, ec.holdout(data)).predict(rows)


def test_threads_get_the_same_answers_and_leave_the_settings_alone():
    data = ec.load("moons")
    splits, names = ec.kfold(data), ["naive_bayes", "logistic", "knn", "tree", "svm"] * 2
    settings = get_config(), np.geterr()

    def predictions(name):
        return fitting.predict(ec.learner(name), data, splits).tolist()

    with warnings.catch_warnings(), ThreadPoolExecutor(4) as pool:
        assert list(pool.map(predictions, names)) == list(map(predictions, names))
    assert (get_config(), np.geterr()) == settings


@pytest.mark.parametrize("case", [("outlier", "folds", 13), ("wide", "hold-outs", 1)])
def test_probabilities_that_round_together_give_the_pipelines_auc(case):
    assert_like_pipeline(*awkward_case("naive_bayes", "classification", *case))


@pytest.mark.parametrize("classify", [True, False])
def test_the_installed_forest_takes_the_fast_path(classify):
    assert forest.grows_alike(classify)
    assert growing.builds_alike(classify)


def test_a_builder_that_is_called_otherwise_is_left_to_fit(monkeypatch):
    monkeypatch.setattr(growing.Grower, "_built", lambda self: None)
    monkeypatch.setattr(growing, "builds_alike", growing.builds_alike.__wrapped__)
    data = ec.load("moons", n=30)
    assert_like_pipeline(ec.learner("tree"), data, ec.holdout(data))


def test_a_forest_that_is_seeded_otherwise_is_left_to_scikit_learn(monkeypatch):
    fit = RandomForestClassifier.fit
    monkeypatch.setattr(
        RandomForestClassifier, "fit", lambda self, X, y: fit(self, X[::-1], y[::-1])
    )
    monkeypatch.setattr(forest, "grows_alike", forest.grows_alike.__wrapped__)
    data = ec.load("moons", n=30)
    assert_like_pipeline(ec.learner("forest"), data, ec.holdout(data))
