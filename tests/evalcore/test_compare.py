"""The experiments that compare methods, and the claims that a page can make from them."""

import pickle
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.model_selection import cross_val_score

import evalcore as ec
from evalcore.experiments import compare
from evalcore.experiments.compare import Study, choose, summarise

pytestmark = pytest.mark.filterwarnings("ignore:The least populated class")

STABLE = Study("moons", ec.learner("naive_bayes"), rounds=50)
UNSTABLE = replace(STABLE, learner=ec.learner("knn", k=1))
REGRESSION = Study("curve", ec.learner("knn"), rounds=50)
STUDIES = pytest.mark.parametrize("study", [STABLE, UNSTABLE, REGRESSION], ids=["nb", "1nn", "mae"])
DATASETS = range(200)


@cache
def summary(study):
    return summarise(compare.misses(study, DATASETS)).set_index("method")


def pessimism(study):
    """Bias in standard errors, positive where a method makes the model look worse than it is."""
    table = summary(study)
    return table.bias / table.bias_se * (-1 if study.metric == "accuracy" else 1)


def table_of(**misses):
    return pd.DataFrame(misses).reset_index(names="dataset").melt("dataset", None, "method", "miss")


@STUDIES
def test_rows_equal_plain_scikit_learn(study):
    study = replace(study, n=30, rounds=10, repeats=3)
    rows, data = compare.misses(study, [7]).set_index("method"), study.dataset(7)
    model, fresh = study.learner.estimator(data), data.population.fresh
    scoring = "accuracy" if data.is_classification else "neg_mean_absolute_error"
    for method, (kind, rule) in compare.METHODS.items():
        splits = study.design(kind).splits_of(data)
        if rule == "mean":
            expected = abs(
                cross_val_score(model, data.X, data.y, cv=splits, scoring=scoring).mean()
            )
        else:
            expected = ec.evaluate(model, data, splits).estimate(study.metric, rule)
        assert rows.estimate[method] == pytest.approx(expected)
    gaps = model.fit(data.X, data.y).predict(fresh.X) - fresh.y
    truth = (gaps == 0).mean() if data.is_classification else gaps.abs().mean()
    assert rows.miss.to_numpy() == pytest.approx(rows.estimate.to_numpy() - truth)
    assert rows.fits.tolist() == [1, 1, 1, 3, 5, 10, 30, 10, 11, 11]


@pytest.mark.parametrize("study", [replace(STABLE, population="rare", n=90), REGRESSION])
def test_stratified_splits_keep_every_datasets_strata(study):
    design = study.design("stratified")
    for data in map(study.dataset, range(5)):
        train, test = design.splits_of(data)[0]
        assert sorted([*train, *test]) == list(range(study.n))
        assert np.bincount(data.strata[test]) == pytest.approx(np.bincount(data.strata) / 3, abs=1)


@pytest.mark.parametrize(
    "experiment",
    [
        compare.misses,
        compare.intervals,
        lambda study, datasets: compare.sweep_n(study, datasets, [12, 30]),
        lambda study, datasets: compare.sweep_k(study, datasets, [2, 100]),
        lambda study, datasets: compare.sweep_test_size(study, datasets, [0.2, 0.5]),
    ],
)
@pytest.mark.parametrize("study", [STABLE, REGRESSION])
def test_batches_add_up_to_one_run(experiment, study):
    sent = pickle.loads(pickle.dumps(study))
    batches = [experiment(sent, numbers) for numbers in ([0], [1, 2], [3])]
    whole = experiment(study, range(4))
    pd.testing.assert_frame_equal(pd.concat(batches, ignore_index=True), whole, check_exact=True)


def test_each_dataset_and_seed_is_new():
    studies = [replace(STABLE, seed=seed) for seed in (0, 1)]
    drawn = [study.dataset(number) for study in studies for number in (0, 1)]
    assert len({data.matrix[0, 0] for data in [*drawn, drawn[0].population.fresh]}) == 5


def test_summary_by_hand():
    row = summarise(table_of(a=[1.0, 2, 6]).assign(fits=4)).iloc[0]
    assert (row.bias, row.spread, row.rms) == pytest.approx((3, 7**0.5, (41 / 3) ** 0.5))
    assert (row.bias_se, row.fits, row.datasets) == (pytest.approx(stats.sem([1, 2, 6])), 4, 3)


def test_simulation_errors_match_the_scatter_between_runs():
    runs = {f"run {i}": np.random.default_rng(i).exponential(size=400) - 0.5 for i in range(300)}
    table = summarise(table_of(**runs).assign(fits=1))
    for column in ("bias", "spread", "rms"):
        assert table[f"{column}_se"].mean() == pytest.approx(table[column].std(), rel=0.15)


def test_a_tie_is_called_a_tie_and_pairing_finds_a_small_sure_gap():
    base = np.random.default_rng(0).normal(size=100)
    misses = table_of(base=base, alike=1.07 * base[::-1], close=1.04 * base, worse=1.08 * base)
    table = summarise(misses.assign(fits=1))
    assert table.best.tolist() == [True, False, False, False]
    assert table.tied_for_best.tolist() == [True, True, True, False]


def test_a_method_closer_than_a_tied_one_is_tied_too():
    base = np.random.default_rng(0).normal(size=100)
    misses = table_of(base=base, sure=1.07 * base, unsure=1.1 * base[::-1]).assign(fits=1)
    assert summarise(misses).tied_for_best.all()
    assert compare.versus(misses, "sure", "base") == "tie"
    alone = misses[misses.method != "unsure"]
    assert compare.versus(alone, "sure", "base") == "farther"
    assert compare.versus(alone, "base", "sure") == "closer"


@STUDIES
def test_training_flatters_and_out_of_bag_is_harsh(study):
    assert pessimism(study).idxmin() == "training"
    assert pessimism(study)["out_of_bag"] > 3
    assert abs(summary(study).bias["leave_one_out"]) < abs(summary(study).bias["out_of_bag"])


@STUDIES
def test_one_holdout_is_noisy_and_repeating_steadies_it(study):
    table = summary(study)
    assert table.spread["holdout"] > 1.3 * table.spread[["repeated_holdout", "10_fold"]].max()
    assert not table.tied_for_best[["holdout", "stratified"]].any()


@STUDIES
def test_ten_folds_are_about_as_close_as_leave_one_out(study):
    assert summary(study).rms["10_fold"] == pytest.approx(summary(study).rms["leave_one_out"], 0.1)


def test_632_flatters_a_learner_that_memorises_and_632_plus_corrects_it():
    bias = summary(replace(UNSTABLE, population="noise", n=40)).bias
    assert bias["training"] == pytest.approx(0.5, abs=0.01)
    assert bias[".632"] > 0.15
    assert abs(bias[".632+"]) < 0.05


@STUDIES
def test_on_small_data_632_plus_is_far_closer_than_a_holdout_and_rivals_ten_folds(study):
    rms = summary(replace(study, n=30)).rms
    assert rms[".632+"] < 0.75 * rms["holdout"]
    assert rms[".632+"] < 1.05 * rms["10_fold"]


def test_on_small_data_632_plus_beats_ten_folds_for_a_learner_that_memorises():
    rms = summary(replace(UNSTABLE, n=30)).rms
    assert rms[".632+"] < 0.9 * rms["10_fold"]


def test_a_holdout_improves_with_size_until_it_misses_by_under_a_point():
    table = compare.sweep_n(STABLE, range(40), [30, 300, 10_000], ["holdout"])
    rms = summarise(table, within="n").set_index("n").rms
    assert rms[30] > 2 * rms[300] > 4 * rms[10_000]
    assert rms[10_000] < 0.01


@pytest.mark.parametrize("study", [STABLE, UNSTABLE])
def test_two_folds_are_harsh_and_five_are_nearly_as_good_as_ten(study):
    table = summarise(compare.sweep_k(replace(study, n=40), DATASETS, [2, 5, 10]), "k")
    table = table.set_index("k")
    assert table.bias[2] < min(table.bias[10], -2 * table.bias_se[2])
    assert table.rms[5] == pytest.approx(table.rms[10], rel=0.1)


@pytest.mark.parametrize("study", [STABLE, UNSTABLE])
def test_a_small_test_set_is_noisy_and_a_small_training_set_is_harsh(study):
    table = compare.sweep_test_size(study, DATASETS, [0.05, 0.4, 0.9])
    table = summarise(table, "test_size").set_index("test_size")
    assert table.spread[0.05] > 2 * table.spread[0.4]
    assert table.bias[0.9] < table.bias[0.4] - 0.05
    assert table.best[0.4]


@STUDIES
def test_naive_intervals_are_too_narrow_and_the_others_hold(study):
    table = compare.coverage(compare.intervals(study, DATASETS))
    held = table.set_index(["method", "interval", "against"]).coverage.sort_index()
    assert held["holdout", :, "scored_model"].item() == pytest.approx(0.95, abs=0.04)
    assert held["repeated_holdout", "naive", "truth"] < 0.7
    assert held["10_fold", "naive", "truth"] < held["10_fold", "nadeau_bengio", "truth"]
    assert held[:, "nadeau_bengio", "truth"].min() > 0.9
    assert table.coverage.between(table.coverage_low, table.coverage_high).all()


@pytest.mark.parametrize(("held", "promise"), [(90, "short"), (91, "kept"), (100, "cautious")])
def test_a_promise_is_judged_with_the_simulation_error(held, promise):
    rows = pd.DataFrame({"holds": np.arange(100) < held, "low": 0, "high": 1})
    table = compare.coverage(rows.assign(method="a", interval="b", against="c"))
    expected = stats.binomtest(held, 100).proportion_ci(method="wilson")
    assert (table.coverage_low[0], table.coverage_high[0]) == pytest.approx(tuple(expected))
    assert table.promise[0] == promise


def test_wilson_speaks_of_the_scored_model_not_of_the_truth():
    study = replace(STABLE, learner=ec.learner("knn"), n=60, test_size=0.8, repeats=2)
    table = compare.coverage(compare.intervals(study, range(100)))
    held = table[table.interval == "wilson"].set_index("against").coverage
    assert held["scored_model"] > 0.9
    assert held["truth"] < 0.6


@pytest.mark.parametrize(
    ("situation", "expected"),
    [
        ({"n": 100_000}, ("holdout", "large_data", 1, True)),
        ({"n": 100_000, "rarest_share": 0.001}, ("kfold", "usual_case", 10, True)),
        ({"n": 500, "task": "regression"}, ("kfold", "usual_case", 10, False)),
        ({"n": 500, "fit_seconds": 100}, ("kfold", "costly_fit", 5, True)),
        ({"n": 500, "fit_seconds": 3600}, ("holdout", "very_costly_fit", 1, True)),
        ({"n": 30}, ("bootstrap", "small_data", 201, False)),
        ({"n": 30, "fit_seconds": 10}, ("kfold", "usual_case", 10, True)),
        ({"n": 30, "rarest_share": 0.1}, ("kfold", "rare_class", 3, True)),
        ({"n": 100, "rarest_share": 0.01}, ("kfold", "too_rare", 5, False)),
    ],
)
def test_chooser(situation, expected):
    assert choose(**situation) == compare.Advice(*expected)


def test_advice_is_affordable_and_can_be_followed():
    for n, share, seconds in product([4, 7, 30, 400], [0.01, 0.1, 0.5], [0, 50, 100, 250, 900]):
        advice, rare = choose(n, rarest_share=share, fit_seconds=seconds), max(round(n * share), 1)
        data = ec.Dataset.from_arrays(np.arange(n)[:, None], np.arange(n) < rare)
        assert advice.fits == 1 or advice.fits * seconds <= 600
        assert callable(getattr(compare, advice.experiment))
        if advice.method == "kfold":
            splits = ec.kfold(data, advice.fits, stratify=advice.stratify)
            assert not advice.stratify or all(data.y[test].any() for test in splits.test)
        elif advice.method == "holdout":
            assert len(ec.holdout(data, stratify=advice.stratify)) == 1


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (lambda: replace(STABLE, population="iris"), "unknown_choice"),
        (lambda: replace(STABLE, metric="auc"), "unknown_choice"),
        (lambda: replace(STABLE, n=5), "not_whole"),
        (lambda: Study("curve", ec.learner("naive_bayes")), "learner_for_other_task"),
        (lambda: compare.misses(STABLE, [0], ["best"]), "unknown_choice"),
        (lambda: compare.sweep_k(STABLE, [0], [101]), "too_many_folds"),
        (lambda: summarise(compare.misses(STABLE, [0])), "too_few_datasets"),
        (lambda: choose(100, rarest_share=0), "bad_situation"),
    ],
)
def test_refusals(request_, code):
    with pytest.raises(ec.EvaluationError) as refusal:
        request_()
    assert refusal.value.code == code
