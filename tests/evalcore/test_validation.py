import numpy as np
import pytest
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    ShuffleSplit,
    StratifiedKFold,
    cross_validate,
    train_test_split,
)
from sklearn.tree import DecisionTreeClassifier

import evalcore as ec
from evalcore.experiments.validation.optimism import Optimism, optimism
from evalcore.experiments.validation.tuning import Search, candidates, nested_cv, three_way

CASES = [
    ("moons", "knn", "accuracy", "accuracy", {"kneighborsclassifier__n_neighbors": [1, 3, 5, 7]}),
    ("iris", "tree", "accuracy", "accuracy", {"decisiontreeclassifier__max_depth": [1, 2, 3, 4]}),
    (
        "curve",
        "linear",
        "mae",
        "neg_mean_absolute_error",
        {"polynomialfeatures__degree": [1, 2, 3, 4]},
    ),
]


@pytest.mark.parametrize(("name", "model", "metric", "scoring", "grid"), CASES)
def test_three_sets_give_what_a_grid_search_gives(name, model, metric, scoring, grid):
    data, learners = ec.load(name), candidates(model, 4)
    X, X_test, y, y_test = train_test_split(data.matrix, data.target, test_size=15, random_state=3)
    cv = ShuffleSplit(1, test_size=12, random_state=3)
    expected = GridSearchCV(
        learners[1].estimator(data), grid, cv=cv, scoring=scoring, return_train_score=True
    ).fit(X, y)
    tuning = three_way(learners, data, 12, 15, metric, seed=3)
    (search,) = tuning.searches
    assert search.scores == pytest.approx(abs(expected.cv_results_["mean_test_score"]))
    assert search.training == pytest.approx(abs(expected.cv_results_["mean_train_score"]))
    assert search.winner == expected.best_index_
    assert tuning.estimate == pytest.approx(abs(expected.score(X_test, y_test)))


@pytest.mark.parametrize(("name", "model", "metric", "scoring", "grid"), CASES)
def test_nested_is_a_grid_search_inside_cross_validation(name, model, metric, scoring, grid):
    data, learners = ec.load(name), candidates(model, 4)
    folds = StratifiedKFold if data.is_classification else KFold
    outer, inner = (folds(k, shuffle=True, random_state=1) for k in (4, 3))
    search = GridSearchCV(learners[1].estimator(data), grid, cv=inner, scoring=scoring)
    expected = cross_validate(search, data.matrix, data.target, cv=outer, return_estimator=True)
    tuning = nested_cv(learners, data, 4, 3, metric, seed=1)
    assert tuning.scores == pytest.approx(abs(expected["test_score"]))
    assert [s.winner for s in tuning.searches] == [s.best_index_ for s in expected["estimator"]]
    assert tuning.final.best == pytest.approx(abs(search.fit(data.matrix, data.target).best_score_))
    assert tuning.fits == 4 * (3 * 4 + 1)


def test_no_search_sees_its_test_set():
    data, learners = ec.load("moons"), candidates("knn", 3)
    for tuning in (
        three_way(learners, data, 9, 12, "error"),
        nested_cv(learners, data, 5, 3, "error"),
    ):
        for search, test in zip(tuning.searches, tuning.outer.test, strict=True):
            for train, validation in search.splits:
                assert sorted([*train, *validation, *test]) == list(range(len(data)))


def test_error_and_accuracy_pick_the_same_winners():
    data, learners = ec.load("blobs"), candidates("knn", 8)
    error, accuracy = (nested_cv(learners, data, 5, 3, metric) for metric in ("error", "accuracy"))
    assert [s.winner for s in error.searches] == [s.winner for s in accuracy.searches]
    assert error.estimate == pytest.approx(1 - accuracy.estimate)


def test_requests_that_cannot_be_met_name_the_fix():
    data, learners = ec.load("iris"), candidates("knn", 2)
    with pytest.raises(ec.EvaluationError, match="none of the 150 to train on"):
        three_way(learners, data, 75, 75, "accuracy")
    with pytest.raises(ec.EvaluationError, match="Keep a test set aside"):
        optimism(Search(learners, data, ec.kfold(data), "accuracy"))
    with pytest.raises(ec.EvaluationError, match="knn, tree, linear"):
        candidates("svm", 2)


def search_of(name, model, count, metric="accuracy", n=100):
    return three_way(candidates(model, count), ec.load(name, n), n // 5, n // 5, metric).searches[0]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "model", "metric"),
    [("moons", "knn", "accuracy"), ("curve", "linear", "mae"), ("breast_cancer", "knn", "error")],
)
def test_the_winner_is_flattered_and_more_with_more_candidates(name, model, metric, seed):
    found = optimism(search_of(name, model, 12, metric), runs=600, seed=seed)
    gaps = found.means[2]
    assert gaps[0] < gaps[5] < gaps[-1]
    assert found.interval.low[-1] > 0
    assert 0.1 < found.reversed[-1] < 0.5


def test_a_single_candidate_is_not_flattered():
    found = optimism(search_of("noise", "knn", 1), runs=3000)
    assert found.interval.low[0] < 0 < found.interval.high[0] < 0.01
    assert found.means[1][0] == pytest.approx(0.5, abs=0.005)


@pytest.mark.parametrize("has_gaps", [False, True])
def test_each_run_on_real_data_is_an_ordinary_search(has_gaps):
    data = ec.load("wine", 100)
    if has_gaps:
        data = ec.Dataset.from_arrays(data.X.mask(data.X.gt(data.X.quantile(0.9))), data.y)
    (search,) = three_way(candidates("knn", 4), data, 20, 20, "accuracy").searches
    found = optimism(search, runs=3, seed=5)
    orders = np.random.default_rng(5).permuted(np.tile(np.arange(100), (3, 1)), axis=1)
    for run, rows in enumerate(orders):
        train, validation = (rows[part] for part in search.splits[0])
        unseen = np.setdiff1d(rows, np.r_[train, validation])
        X, y = data.X.iloc, data.target
        models = [each.estimator(data).fit(X[train], y[train]) for each in search.learners]
        scores = [model.score(X[validation], y[validation]) for model in models]
        assert found.validation[:, run] == pytest.approx(np.maximum.accumulate(scores))
        assert found.unseen[-1, run] == models[np.argmax(scores)].score(X[unseen], y[unseen])


def test_the_nested_result_is_that_of_a_grid_search_inside_each_fold():
    data = ec.load("moons", n=90)
    tuning = nested_cv(candidates("tree", 5), data, 4, 2, "accuracy")
    assert len({search.winner for search in tuning.searches}) > 1
    inner = tuning.final.splits.splitter
    search = GridSearchCV(
        DecisionTreeClassifier(random_state=0), {"max_depth": range(1, 6)}, cv=inner
    )
    expected = ec.evaluate(search, data, tuning.outer)
    assert (tuning.result.predictions == expected.predictions).all()
    assert tuning.estimate == tuning.result.estimate("accuracy") == expected.estimate("accuracy")
    assert tuning.result.truth("accuracy") == expected.truth("accuracy")


@pytest.mark.parametrize("name", ["moons", "iris"])
def test_optimism_measured_in_parts_is_the_same(name):
    search = three_way(candidates("knn", 3), ec.load(name), 15, 15, "accuracy").final
    parts = Optimism.joined([optimism(search, 10), optimism(search, 30, first=10)])
    assert np.array_equal(parts.gaps, optimism(search, 30).gaps)
