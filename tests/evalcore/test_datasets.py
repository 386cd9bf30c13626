"""Users' arrays, the positive class, and simulated populations."""

import unicodedata

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB

import evalcore as ec
from evalcore.experiments import compare
from evalcore.experiments.factors.balance import rarity
from evalcore.experiments.factors.sizes import split_ratios

BASELINE = ec.learner("baseline")


def positive_of(data):
    return data.classes[data.positive]


@pytest.mark.parametrize("metric", ["precision", "recall", "f1"])
def test_a_majority_of_ones_is_scored_as_scikit_learn_scores_it(metric):
    cancer = ec.load("breast_cancer")
    data, tree = ec.Dataset.from_arrays(cancer.X, cancer.y), ec.learner("tree")
    splits = ec.kfold(data, 3)
    theirs = cross_val_score(tree.estimator(data), data.X, data.y, cv=splits, scoring=metric)
    assert ec.evaluate(tree, data, splits).scores(metric) == pytest.approx(theirs)
    assert positive_of(cancer) == 0  # malignant


@pytest.mark.parametrize(
    ("common", "rare", "positive"),
    [
        (1, -1, 1),
        (1, 2, 1),
        (1.0, 0.0, 1.0),
        (True, False, True),
        ("TRUE", "FALSE", "TRUE"),
        ("Yes", "No", "Yes"),
        ("Có", "Không", "Có"),
        (unicodedata.normalize("NFD", "có"), "không", unicodedata.normalize("NFD", "có")),
        ("ham", "spam", "spam"),
        ("well", "ill", "ill"),
    ],
)
def test_the_positive_class_is_the_conventional_one_or_else_the_rarer(common, rare, positive):
    X, y = np.arange(30)[:, None] % 7, [common, common, rare] * 10
    assert positive_of(ec.Dataset.from_arrays(X, y)) == positive
    assert positive_of(ec.Dataset.from_arrays(X, y, positive=rare)) == rare


@pytest.mark.parametrize(("common", "rare"), [("1", "0"), ("yes", "no"), ("Có", "Không")])
def test_a_file_has_the_same_positive_class(common, rare):
    rows = [f"{i * 7 % 31}.5,{rare if i % 3 == 0 else common}" for i in range(30)]
    data = ec.read_dataset("\n".join(["size,label", *rows]))
    assert str(positive_of(data)) == common


@pytest.mark.parametrize("wrap", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array])
def test_sparse_features_give_scikit_learns_scores(wrap):
    rng = np.random.default_rng(0)
    X, y = wrap(rng.poisson(0.3, (60, 20))), rng.integers(2, size=60)
    result = ec.evaluate(MultinomialNB(), ec.Dataset.from_arrays(X, y), 3)
    assert result.scores("accuracy") == pytest.approx(cross_val_score(MultinomialNB(), X, y, cv=3))


def test_a_sparse_matrix_too_large_to_write_out_is_refused_by_name():
    with pytest.raises(ec.EvaluationError, match="sparse"):
        ec.Dataset.from_arrays(sparse.csr_array((10_000, 10**6)), np.arange(10_000) % 2)


def test_groups_and_times_follow_their_examples():
    groups = pd.Series([7, "A17", 7, 8], index=[9, 3, 1, 0])
    data = ec.Dataset.from_arrays(np.eye(4), [0, 1, 0, 1], groups=groups, times=[4, 3, 2, 1])
    some = data.take([1, 3])
    assert (some.groups.tolist(), some.times.tolist()) == (["A17", 8], [3, 1])
    with pytest.raises(ec.EvaluationError, match="one for each example"):
        ec.Dataset.from_arrays(np.eye(4), [0, 1, 0, 1], groups=[1, 2])


@pytest.mark.parametrize(("share", "ones"), [(0.02, 2), (0.99, 28)])
def test_a_class_raised_to_two_examples_is_raised_in_the_truth_too(share, ones):
    data = ec.load("rare", n=30, share=share)
    assert data.y.sum() == ones
    truth = ec.evaluate(BASELINE, data, ec.holdout(data)).truth("accuracy")
    assert truth == pytest.approx(28 / 30, abs=1e-4)


@pytest.mark.parametrize(("n", "share"), [(30, 0.02), (50, 0.05), (30, 0.12)])
def test_rounding_a_class_to_whole_examples_is_no_bias(n, share):
    """The majority class scores its share, on the data as in the population."""
    study = compare.Study("rare", BASELINE, n=n, share=share)
    assert compare.misses(study, range(2), ["leave_one_out"]).miss.abs().max() < 1e-4
    majority = 1 - study.dataset(0).y.mean()
    population = ec.load("rare", n=1000, share=share).population
    assert rarity(BASELINE, population, n, [share], 1).accuracy == pytest.approx([majority])
    truths = split_ratios(BASELINE, population, n, [10], repeats=10).truths
    assert truths.mean() == pytest.approx(majority, abs=1e-4)


def test_structured_splits_use_the_datasets_own_groups_and_times():
    X, y = np.eye(6), [0, 1] * 3
    data = ec.Dataset.from_arrays(X, y, groups=list("abcabc"), times=[6, 5, 4, 3, 2, 1])
    tests = sorted(test.tolist() for test in ec.grouped_kfold(data, k=3).test)
    assert tests == [[0, 3], [1, 4], [2, 5]]
    train, test = ec.forward_splits(data, k=2)[0]
    assert (train.tolist(), test.tolist()) == ([4, 5], [2, 3])
