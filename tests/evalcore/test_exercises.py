from collections import Counter
from hashlib import sha256

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score

import evalcore as ec
from evalcore.experiments.exercises import Dice, is_close, nested_fits, read_answer, typical_miss


@pytest.mark.parametrize(
    "typed", ["0.368", "0,368", "36.8%", "36,8 %", " .368 ", ",368", "36.8", "46 / 125", "３６.８%"]
)
def test_every_spelling_of_a_share_is_read_alike(typed):
    assert read_answer(typed, "share") == 0.368


@pytest.mark.parametrize(
    ("typed", "kind", "value"),
    [
        *((typed, "count", 1200) for typed in ("1200", "1,200", "1.200", "1 200", "1200.0")),
        ("0", "share", 0),
        ("1", "share", 1),
        ("1%", "share", 0.01),
        ("100", "share", 1),
        ("36.800", "share", 0.368),
        ("1,250", "amount", 1.25),
        ("1,5/6", "amount", 0.25),
    ],
)
def test_the_kind_of_answer_settles_what_is_ambiguous(typed, kind, value):
    assert read_answer(typed, kind) == value


@pytest.mark.parametrize(
    ("typed", "kind", "code"),
    [
        *(
            (typed, "amount", "answer_not_a_number")
            for typed in ("", " ", "abc", "nan", "inf", "1e999", "-3", "1/0", "1/2/3", "/", "1.2.3")
        ),
        ("12.5", "count", "answer_not_whole"),
        ("12%", "count", "answer_not_whole"),
        ("120", "share", "answer_not_a_share"),
        ("5/4", "share", "answer_not_a_share"),
    ],
)
def test_what_is_no_answer_is_refused(typed, kind, code):
    with pytest.raises(ec.EvaluationError) as refusal:
        read_answer(typed, kind)
    assert refusal.value.code == code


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
