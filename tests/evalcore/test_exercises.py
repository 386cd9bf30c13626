from collections import Counter
from hashlib import sha256

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score

import evalcore as ec
from evalcore.experiments.exercises import Dice, is_close, nested_fits, typical_miss


def test_rounding_as_asked_is_always_accepted_and_one_more_percent_never():
    for share in np.arange(1001) / 1000:
        assert is_close(round(share, 2), share, "share")
        assert not is_close(share + 0.01, share, "share")
    assert not is_close(41, 40, "count")


def test_a_draw_is_a_hash_of_the_seed_the_name_and_its_turn():
    dice = Dice(7, "a")
    hashes = [int(sha256(f"7/a/{turn}".encode()).hexdigest()[:16], 16) for turn in range(3)]
    assert [dice.pick(range(1000)) for _ in hashes] == [value % 1000 for value in hashes]


def test_shuffles_are_even_and_ignore_other_names():
    firsts = Counter(Dice(seed, "a").shuffled("wxyz")[0] for seed in range(2000))
    assert all(430 < firsts[name] < 570 for name in "wxyz")
    dice = Dice(3, "a")
    assert [name for name in dice.shuffled("vwxyz") if name != "v"] == dice.shuffled("wxyz")


def test_nested_fits_are_what_scikit_learn_fits():
    fits = []

    class Counting(DummyClassifier):
        def fit(self, X, y):
            fits.append(len(y))
            return super().fit(X, y)

    iris, search = ec.load("iris"), GridSearchCV(Counting(), {"random_state": range(5)}, cv=2)
    cross_val_score(search, iris.matrix, iris.target, cv=3)
    assert nested_fits(3, 2, 5) == len(fits)


def test_the_typical_miss_is_the_root_mean_square():
    misses = np.random.default_rng(0).normal(-2, 3, 50)
    assert typical_miss(misses.mean(), misses.std()) == pytest.approx(np.sqrt(np.mean(misses**2)))
