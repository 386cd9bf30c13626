import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.utils import all_estimators

import evalcore as ec
from evalcore.models.preparing import MOST_CATEGORIES, preparation, prepared, prepared_width
from evalcore.models.printing import as_code


def mixed(levels, seed=0, n=200):
    rng = np.random.default_rng(seed)
    labels = [f"{'ĐaZ'[i % 3]}{i}" for i in rng.integers(levels, size=n)]
    X = pd.DataFrame(
        {
            'it\'s "x"': rng.normal(size=n),
            "label": labels,
            "ordered": pd.Categorical(rng.choice(list("abc"), n), list("cba")),
            "day": rng.integers(19_000, 20_000, n).astype("datetime64[D]"),
        }
    ).mask(rng.random((n, 4)) < 0.1)
    X["flag"], X["late"] = rng.random(n) < 0.5, [np.nan] * (n - 1) + [7.0]
    return ec.Dataset.from_arrays(X, rng.integers(2, size=n))


@pytest.mark.parametrize("levels", [1, 3, MOST_CATEGORIES - 2, MOST_CATEGORIES - 1, 31, 150])
@pytest.mark.parametrize("seed", [0, 1])
def test_the_quick_preparation_is_the_pipelines(levels, seed):
    data = mixed(levels, seed)
    train = np.random.default_rng(seed).integers(150, size=400)
    theirs = preparation(data)[0].fit(data.X.take(train)).transform(data.X)
    np.testing.assert_array_equal(prepared(data, train).matrix, theirs)
    assert theirs.shape[1] <= prepared_width(data) <= 4 + 4 + MOST_CATEGORIES


def test_only_training_rows_are_learned_from():
    X = pd.DataFrame({"x": [1, 3, np.nan, 1000], "c": ["a", "a", "b", "new"]})
    numbers = prepared(ec.Dataset.from_arrays(X, [0, 1, 0, 1]), np.arange(3)).matrix
    assert numbers.tolist() == [[1, 1, 0], [3, 1, 0], [2, 0, 1], [1000, 0, 0]]


def test_dates_keep_their_order_and_a_missing_one_is_the_median():
    days = pd.to_datetime(["2020-01-01", "2020-01-03", "2020-01-09", None])
    data = ec.Dataset.from_arrays(pd.DataFrame({"day": days}), [0, 1, 0, 1])
    first, second, third, missing = prepared(data, np.arange(4)).matrix.ravel()
    assert missing == second
    assert (third - second) / (second - first) == pytest.approx(3)


def test_printed_code_rebuilds_the_estimator_however_wide_the_table():
    classes = dict(all_estimators())
    data = mixed(5)
    steps = preparation(data)[0]
    assert as_code(eval(repr(steps), classes)) == as_code(steps)

    wide = data.X.join(pd.DataFrame(np.eye(200, 80)).add_prefix("a long name "))
    data = ec.Dataset.from_arrays(wide, data.y)
    model = ec.learner("logistic", C=0.1).estimator(data)
    fitted = [clone(m).fit(wide, data.y) for m in (model, eval(as_code(model), classes))]
    np.testing.assert_array_equal(*(m.predict_proba(wide) for m in fitted))
