from math import comb

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

import evalcore as ec
from evalcore.data.plane import plane
from evalcore.experiments import chances


def test_undrawn_share_tends_to_one_over_e():
    shares = [chances.undrawn_share(n, n) for n in (2, 10, 100, 10**6)]
    assert shares == pytest.approx([0.25, 0.349, 0.366, chances.UNDRAWN_LIMIT], abs=5e-4)


def test_undrawn_path_by_hand():
    assert list(chances.undrawn_path(np.array([2, 2, 0, 2]), 4)) == [1, 0.75, 0.75, 0.5, 0.5]


@pytest.mark.parametrize("n", [3, 20])
def test_observed_out_of_bag_share_counts_the_dropped_rounds(n):
    splits = ec.bootstrap(ec.load("curve", n=n), 4000)
    observed = chances.running_out_of_bag_share(splits)[-1]
    assert observed == pytest.approx((1 - 1 / n) ** n, abs=0.008)


def test_rare_counts_exact_simulated_and_from_real_splits():
    exact = [comb(6, c) * comb(54, 20 - c) / comb(60, 20) for c in range(7)]
    assert chances.rare_count_chance(np.arange(7), 60, 6, 20) == pytest.approx(exact)
    assert chances.simulated_rare_counts(60, 6, 20, 20_000) == pytest.approx(exact, abs=0.01)
    data = ec.load("rare")
    missed = [not data.target[test].any() for test in ec.repeated_holdout(data, 20, 3000).test]
    assert np.mean(missed) == pytest.approx(exact[0], abs=0.015)


def test_times_tested_follow_the_binomial():
    splits = ec.repeated_holdout(ec.load("curve", n=9000), repeats=4)
    expected = chances.expected_counts(9000, 4, 1 / 3, 4)
    assert np.bincount(splits.times_tested) == pytest.approx(expected, abs=90)
    assert chances.untested_path(splits) == pytest.approx((2 / 3) ** np.arange(1, 5), abs=0.01)


def test_the_plane_is_exact_only_when_it_holds_every_feature():

    assert plane(ec.load("moons")).is_exact and plane(ec.load("curve")).is_exact
    iris = ec.load("iris")
    assert not plane(iris).is_exact
    assert np.abs(plane(iris).points) == pytest.approx(np.abs(PCA(2).fit_transform(scale(iris.X))))


@pytest.mark.parametrize(
    ("sizes", "test"), [((57, 3), 6), ((57, 3), 10), ((50, 50, 50), 50), ((9, 5, 2), 13)]
)
def test_stratified_test_counts_are_scikit_learns_on_average(sizes, test):
    y = np.repeat(np.arange(len(sizes)), sizes)
    data = ec.Dataset.from_arrays(np.zeros((len(y), 1)), y)
    splits = ec.repeated_holdout(data, test, 600, stratify=True)
    observed = chances.stratum_counts(data, splits.tested) / len(splits)
    assert chances.stratified_test_counts(data, test) == pytest.approx(observed, abs=0.06)
