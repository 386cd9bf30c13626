import numpy as np
import pytest
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

import evalcore as ec

DATA = ec.load("moons", n=40)


def as_lists(splits):
    return [(train.tolist(), test.tolist()) for train, test in splits]


def test_grouped_folds_are_scikit_learns():
    groups = np.random.default_rng(0).choice(list("qwertyuiop"), 40)
    theirs = GroupKFold(4, shuffle=True, random_state=3).split(DATA.X, groups=groups)
    assert as_lists(ec.grouped_kfold(DATA, groups, 4, seed=3)) == as_lists(theirs)


def test_forward_splits_in_file_order_are_scikit_learns():
    assert as_lists(ec.forward_splits(DATA, 4)) == as_lists(TimeSeriesSplit(4).split(DATA.X))


def test_every_training_time_is_before_every_test_time_even_with_ties():
    times = np.random.default_rng(0).integers(0, 9, 40).astype("datetime64[D]")
    splits = ec.forward_splits(DATA, 4, times)
    assert [times[train].max() < times[test].min() for train, test in splits] == [True] * 4


@pytest.mark.parametrize(
    ("split", "code"),
    [
        (lambda: ec.grouped_kfold(DATA, [0, 1] * 20, 3), "too_few_groups"),
        (lambda: ec.grouped_kfold(DATA, [0, 1], 2), "labels_of_other_data"),
        (lambda: ec.grouped_kfold(DATA, [None, *range(39)], 2), "missing_group"),
        (lambda: ec.grouped_kfold(DATA, ["", *"abc" * 13], 2), "missing_group"),
        (lambda: ec.grouped_kfold(DATA, [17, "17", "A17", "A17"] * 10, 3), "too_few_groups"),
        (lambda: ec.forward_splits(DATA, 2, [0, 1] * 20), "too_few_times"),
        (lambda: ec.forward_splits(DATA, 2, [None, *range(39)]), "missing_time"),
    ],
)
def test_impossible_requests_are_refused(split, code):
    with pytest.raises(ec.EvaluationError) as error:
        split()
    assert error.value.code == code
