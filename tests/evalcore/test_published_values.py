"""Values from textbooks and other programs. docs/statistics.md gives the sources."""

import numpy as np
import pytest
from mlxtend.data import autompg_data
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier

import evalcore as ec


@pytest.fixture(scope="module")
def auto():
    X, y = autompg_data()
    return ec.Dataset.from_arrays(X[:, [2]], y, task="regression")


@pytest.mark.parametrize(
    ("split", "published"),
    [
        (ec.leave_one_out, [24.2315, 19.2482, 19.3350, 19.4244, 19.0332]),
        (lambda data: ec.kfold(data, k=10, seed=0), [24.2077, 19.1853]),
        (lambda data: ec.holdout(data, test_size=0.5, seed=0), [23.6166, 18.7630]),
    ],
)
def test_islp_auto_by_polynomial_degree(auto, split, published):
    for degree, mse in enumerate(published, start=1):
        result = ec.evaluate(ec.learner("linear", degree=degree), auto, split(auto))
        assert result.estimate("mse") == pytest.approx(mse, abs=5e-5)


def test_weka_majority_class_on_iris():
    iris, majority = ec.load("iris"), ec.learner("baseline")
    assert ec.evaluate(majority, iris, ec.leave_one_out(iris)).estimate("accuracy") == 0
    assert ec.evaluate(majority, iris, ec.kfold(iris)).estimate("accuracy") == pytest.approx(1 / 3)


@pytest.mark.parametrize("name", ec.learners_for("classification"))
def test_iris_in_file_order_scores_nothing(name):
    iris = ec.load("iris")
    splits = ec.kfold(iris, k=3, stratify=False, shuffle=False)
    assert ec.evaluate(ec.learner(name), iris, splits).estimate("accuracy") == 0


def test_ipred_discriminant_analysis_on_iris():
    iris = ec.load("iris")
    result = ec.evaluate(LinearDiscriminantAnalysis(), iris, ec.bootstrap(iris, repeats=50))
    assert result.estimate("error", "per_example") == pytest.approx(0.02429952, abs=1e-8)
    assert result.estimate("error", ".632+") == pytest.approx(0.02272396, abs=1e-8)


def test_ipred_nearest_neighbour_on_noise():
    X = np.random.default_rng(1).normal(size=(60, 3)).round(6)
    data = ec.Dataset.from_arrays(X, np.arange(60) % 2)
    result = ec.evaluate(KNeighborsClassifier(1), data, ec.bootstrap(data, repeats=50))
    found = [result.estimate("error", rule) for rule in ("per_example", ".632", ".632+")]
    assert found == pytest.approx([0.57282286, 0.36202405, 0.54602405], abs=1e-8)


def test_esl_nearest_neighbour_on_random_labels():
    found = []
    for seed in range(10):
        data = ec.load("noise", n=200, seed=seed)
        result = ec.evaluate(ec.learner("knn", k=1), data, ec.bootstrap(data, 20, seed))
        found.append([result.estimate("error", r) for r in ("per_example", ".632", ".632+")])
    assert np.mean(found, axis=0) == pytest.approx([0.5, 0.316, 0.5], abs=0.03)
