"""One contract for every splitting method, then what is particular to each."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import model_selection as sk

import evalcore as ec

pytestmark = pytest.mark.filterwarnings("ignore:The least populated class")

METHODS = {
    "holdout": lambda d, k, seed: ec.holdout(d, seed=seed),
    "stratified": lambda d, k, seed: ec.holdout(d, stratify=True, seed=seed),
    "repeated": lambda d, k, seed: ec.repeated_holdout(d, repeats=k, seed=seed),
    "kfold": lambda d, k, seed: ec.kfold(d, k, repeats=2, seed=seed),
    "unshuffled": lambda d, k, seed: ec.kfold(d, k, stratify=False, shuffle=False),
    "leave_one_out": lambda d, k, seed: ec.leave_one_out(d),
    "bootstrap": lambda d, k, seed: ec.bootstrap(d, k, seed),
    "grouped": lambda d, k, seed: ec.grouped_kfold(d, np.arange(len(d)) // 2, k, seed),
    "forward": lambda d, k, seed: ec.forward_splits(d, k),
}
datasets = st.builds(
    ec.load, st.sampled_from(["moons", "rare", "curve"]), st.integers(16, 50), st.integers(0, 99)
)
folds, seeds = st.integers(2, 6), st.integers(0, 999)


def as_lists(pairs):
    return [(list(train), list(test)) for train, test in pairs]


@pytest.mark.parametrize("method", METHODS)
@given(data=datasets, k=folds, seed=seeds)
def test_contract(method, data, k, seed):
    splits, n = METHODS[method](data, k, seed), len(data)
    assert as_lists(splits) == as_lists(METHODS[method](data, k, seed))
    assert len(splits) == splits.get_n_splits() == len(list(splits.split(data.X))) > 0
    for (train, test), counts in zip(splits, splits.counts(), strict=True):
        assert len(train) and len(test) and not set(train) & set(test)
        assert len(set(test)) == len(test)
        assert len(set(train)) == len(train) or method == "bootstrap"
        used = sorted({*train, *test})
        assert used == list(range(len(used) if method == "forward" else n))
        assert list(counts) == [list(train).count(i) for i in range(n)]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("name", "metric"), [("moons", "accuracy"), ("curve", "r2")])
def test_splits_work_as_cv(method, name, metric):
    data, learner = ec.load(name, n=24), ec.learner("knn", k=3)
    splits = METHODS[method](data, 4, 0)
    scoring = "accuracy" if metric == "accuracy" else "neg_mean_absolute_error"
    theirs = sk.cross_val_score(learner.estimator(data), data.X, data.y, cv=splits, scoring=scoring)
    ours = ec.evaluate(learner, data, splits).scores(ec.metrics_for(data.task)[0])
    assert ours == pytest.approx(np.abs(theirs))


@given(data=datasets, k=folds, repeats=st.integers(1, 3), stratify=st.booleans(), seed=seeds)
def test_kfold_tests_everyone_once_per_repetition(data, k, repeats, stratify, seed):
    k = min(k, 4)
    splits = ec.kfold(data, k, repeats, stratify, seed=seed)
    for first in range(0, k * repeats, k):
        assert (splits.take(range(first, first + k)).times_tested == 1).all()
    assert np.ptp(splits.test_sizes) <= 1


@given(data=datasets, seed=seeds)
def test_stratifying_preserves_shares_to_one_example(data, seed):
    _, test = ec.holdout(data, stratify=True, seed=seed)[0]
    whole = np.bincount(data.strata)
    held = np.bincount(data.strata[test], minlength=len(whole))
    assert np.abs(held - whole * len(test) / len(data)).max() < 1


def test_a_students_own_code_gives_the_same_splits():
    data, rows = ec.load("breast_cancer"), np.arange(569)
    for stratify in (False, True):
        labels = data.y if stratify else None
        theirs = sk.train_test_split(rows, test_size=1 / 3, random_state=3, stratify=labels)
        assert as_lists(ec.holdout(data, stratify=stratify, seed=3)) == as_lists([theirs])
    theirs = sk.StratifiedKFold(10, shuffle=True, random_state=3).split(data.X, data.y)
    assert as_lists(ec.kfold(data, seed=3)) == as_lists(theirs)
    assert as_lists(ec.leave_one_out(data)) == as_lists(sk.LeaveOneOut().split(rows))
    draws = np.random.RandomState(3).randint(0, 569, (5, 569))
    assert np.array_equal(ec.bootstrap(data, 5, seed=3).train, draws)


def test_a_bootstrap_round_with_nobody_out_of_bag_is_left_out_and_counted():
    data = ec.Dataset.from_arrays([[0], [1], [2]], [0.5, 1.5, 2.5])
    full = sum(len(set(row)) == 3 for row in np.random.RandomState(0).randint(0, 3, (50, 3)))
    splits = ec.bootstrap(data, 50)
    assert (len(splits), splits.left_out) == (50 - full, full)
    assert ec.evaluate(ec.learner("baseline"), data, splits).undefined("mae") == full > 0


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (lambda d: ec.kfold(d, 21), "at most 20"),
        (lambda d: ec.kfold(d, 11), "largest has 10"),
        (lambda d: ec.kfold(d, 1), "at least 2"),
        (lambda d: ec.kfold(d, 2.5), "whole number"),
        (lambda d: ec.kfold(d, 5, repeats=2, shuffle=False), "one repetition"),
        (lambda d: ec.holdout(d, 20), "from 1 to 19"),
        (lambda d: ec.holdout(d, 1.0), "between 0 and 1"),
        (lambda d: ec.holdout(d, 1, stratify=True), "all 2 classes"),
        (lambda d: ec.bootstrap(d, 0), "at least 1"),
        (lambda d: ec.evaluate(ec.learner("knn", k=19), d, ec.holdout(d)), "at most 13 neighbours"),
        (lambda d: ec.evaluate(ec.learner("linear"), d, ec.holdout(d)), "Choose from: knn"),
        (lambda d: ec.evaluate(ec.learner("knn"), ec.load("iris"), ec.holdout(d)), "has 150"),
        (lambda d: ec.learner("knn", depth=3), "Choose one of: k"),
        (lambda d: ec.load("mnist"), "iris"),
    ],
)
def test_impossible_requests_name_the_fix(request_, words):
    with pytest.raises(ec.EvaluationError, match=words):
        request_(ec.load("moons", n=20))
