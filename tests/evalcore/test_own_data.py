import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict, cross_val_score

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.experiments.own_data import Job, cheaper, compare, recommend

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LOGISTIC, TREE, LINEAR, BASELINE = map(ec.learner, ("logistic", "tree", "linear", "baseline"))
NEAREST = ec.learner("knn", k=1)


def table(n=90):
    rng = np.random.default_rng(0)
    x, town = rng.normal(size=n).round(4), rng.choice(["Huế", "Vinh", "Hà Nội"], n)
    y = np.where(x + (town == "Huế") + rng.normal(size=n) / 2 > 0.3, "yes", "no")
    features = pd.DataFrame({"x": x, "z": rng.normal(size=n).round(4), "town": town})
    return features.mask(rng.random((n, 3)) < 0.05).assign(y=y)


def read(frame, **choices):
    return ec.read_dataset(frame.to_csv(index=False), **choices)


def run(data, job):
    used, splits = job.plan(data)
    return compare(used, job.learners, splits)


@pytest.fixture(scope="module")
def comparison():
    data = read(table())
    return compare(data, [LOGISTIC, TREE], ec.kfold(data, 5), auc=True)


@pytest.mark.parametrize("learner", [BASELINE, LOGISTIC, TREE])
def test_scores_and_predictions_are_the_pipelines(comparison, learner):
    data, splits, result = comparison.data, comparison.splits, comparison.results[learner]
    model = learner.estimator(data)
    for ours, theirs in (("accuracy", "accuracy"), ("auc", "roc_auc")):
        expected = cross_val_score(model, data.X, data.y, cv=splits, scoring=theirs)
        np.testing.assert_allclose(result.scores(ours), expected)
    predicted = cross_val_predict(model, data.X, data.y, cv=splits)
    predictions = comparison.predictions(learner)
    assert predictions["predicted"].tolist() == predicted.tolist()
    assert predictions["row"].tolist() == list(range(2, 92))
    assert (comparison.confusion(learner) == confusion_matrix(data.y, predicted)).all(axis=None)


def test_the_difference_is_the_corrected_t_test(comparison):
    results = comparison.results
    gaps = results[LOGISTIC].scores("accuracy") - results[BASELINE].scores("accuracy")
    t = gaps.mean() / np.sqrt((1 / 5 + 1 / 4) * gaps.var(ddof=1))
    difference = comparison.difference("accuracy", LOGISTIC)
    assert (difference.t, difference.p) == pytest.approx((t, 2 * stats.t.sf(t, 4)))
    assert difference.beyond_noise and difference.interval.low > 0
    assert not comparison.difference("accuracy", TREE, TREE).beyond_noise
    assert run(comparison.data, Job((TREE,), "holdout")).difference("accuracy", TREE) is None


def test_work_travels_in_parts_and_is_not_done_twice(comparison, monkeypatch):
    data, splits = comparison.data, comparison.splits
    calls = [(own_data.answer, data, [TREE], part) for part in own_data.parts(splits)]
    answers = [work(*arguments) for work, *arguments in pickle.loads(pickle.dumps(calls))]
    answers = pickle.loads(pickle.dumps(answers))
    monkeypatch.setattr("evalcore.scoring.evaluation.predict", None)
    joined = own_data.Comparison.collect(data, splits, answers)
    assert joined.predictions(TREE).equals(comparison.predictions(TREE))
    with pytest.raises(ec.EvaluationError, match="no results"):
        own_data.Comparison.collect(data, splits, answers[:-1])


def test_a_mislabelled_row_is_the_hardest():
    frame = pd.DataFrame({"x": np.r_[0:20, 100:120] / 4, "y": ["low"] * 20 + ["high"] * 20})
    frame.loc[7, "y"] = "high"
    hardest = run(read(frame), Job((LOGISTIC,), k=4, repeats=3)).hardest()
    assert hardest.to_dict("records") == [
        {"row": 9, "actual": "high", "tests": 3, "loss": 1.0, "predicted": "low"}
    ]
    assert run(read(frame.drop(7)), Job((LOGISTIC,), k=4)).hardest().empty


@pytest.mark.parametrize("method", own_data.METHODS)
def test_every_method_makes_the_splits_that_were_costed(method):
    data, job = read(table(24)), Job((TREE,), method, k=3, repeats=2)
    result = run(data, job)
    assert len(result.results[TREE].scores("accuracy")) == job.fits(data)
    assert result.confusion(TREE).to_numpy().sum() == len(result.splits.tested)


def test_recommendations():
    frame = table(400)
    assert recommend(read(frame), [TREE]).reason == "enough_data"
    assert recommend(read(frame[:90]), [TREE]).reason == "small_data"
    frame.insert(0, "key", np.arange(400) * 7 % 40)

    data = read(frame, group="key")
    job = recommend(data, [TREE])
    assert (job.method, job.reason) == ("grouped_kfold", "group_column")
    assert not any(set(data.groups[a]) & set(data.groups[b]) for a, b in job.plan(data)[1])

    data = read(frame, time="key")
    job = recommend(data, [TREE])
    assert (job.method, job.reason) == ("forward_splits", "time_column")
    assert all(data.times[a].max() < data.times[b].min() for a, b in job.plan(data)[1])


def test_copies_stay_on_one_side_so_that_noise_scores_as_noise():
    rng = np.random.default_rng(0)
    noise = pd.DataFrame(rng.normal(size=(150, 3))).assign(y=rng.integers(2, size=150))
    data = read(pd.concat([noise, noise]))
    job = recommend(data, [NEAREST])
    assert job.reason == "repeated_rows"
    assert run(data, job).results[NEAREST].estimate("accuracy") < 0.6
    assert run(data, replace(job, method="kfold")).results[NEAREST].estimate("accuracy") > 0.85

    groups = own_data.groups_of(replace(data, groups=np.arange(300) // 5))
    assert (groups[:150] == groups[150:]).all() and len(set(groups)) == 30


def test_a_costly_job_is_refused_and_a_cheaper_one_offered():
    data = ec.load("moons", n=50_000)
    job = Job((LOGISTIC,), "leave_one_out")
    with pytest.raises(ec.EvaluationError, match=r"50000 splits.*10-fold"):
        job.plan(data)
    offer = cheaper(data, job)
    assert (offer.method, offer.k, offer.rows) == ("kfold", 10, None)
    assert cheaper(data, offer) == offer

    job = Job((ec.learner("svm"),), "forward_splits")
    with pytest.raises(ec.EvaluationError, match="simpler models"):
        job.plan(data)
    offer = cheaper(data, job)
    assert offer.method == "forward_splits"
    assert len(offer.plan(data)[0]) == offer.rows < 50_000


@pytest.mark.parametrize("learner", [LOGISTIC, ec.learner("naive_bayes"), TREE, NEAREST])
def test_a_class_of_one_example_is_missing_from_its_training_set_and_so_missed(learner):
    frame = table(40)
    frame.loc[5, "y"] = "alone"
    data = read(frame)
    result = run(data, Job((learner,), k=4))
    assert result.confusion(learner).loc["alone"].sum() == 1
    assert result.confusion(learner).loc["alone", "alone"] == 0
    (tested,) = np.flatnonzero(result.splits.tested == 5)
    assert result.results[learner].confidences[tested, 0] == 0
    assert len(Job((learner,), "holdout").plan(data)[1]) == 1


def test_k_above_a_class_size_leaves_test_sets_without_it():
    frame = table(40).assign(y=["rare"] * 3 + ["common"] * 37)
    result = run(read(frame), Job((LOGISTIC,), k=5)).results[LOGISTIC]
    assert (result.undefined("auc"), result.undefined("accuracy")) == (2, 0)
    assert result.estimate("auc") == np.nanmean(result.scores("auc"))

    tiny = read(table(8).assign(y=list("aaaabbbb")))
    assert recommend(tiny, [TREE]).k == 4
    with pytest.raises(ec.EvaluationError, match="at most 4"):
        Job((TREE,), k=5).plan(tiny)


def test_leave_one_out_pools_r2_and_has_no_auc():
    frame = table(20)
    result = run(read(frame), Job((LOGISTIC,), "leave_one_out"))
    with pytest.raises(ec.EvaluationError, match="AUC"):
        result.results[LOGISTIC].estimate("auc")
    assert result.difference("auc", LOGISTIC) is None
    result = run(read(frame, target="z"), Job((LINEAR,), "leave_one_out"))
    n = len(result.data)
    assert result.results[BASELINE].estimate("r2") == pytest.approx(1 - (n / (n - 1)) ** 2)
    assert result.results[LINEAR].interval("r2", rule="mean") is None


def test_prices_in_the_billions():
    rng = np.random.default_rng(0)
    land, rooms = rng.integers(1, 90, 40) * 10**8, rng.integers(1, 6, 40)
    frame = pd.DataFrame({"land": land, "rooms": rooms, "price": land + rooms * 2 * 10**8})
    result = run(read(frame.map(lambda x: f"{x:,}".replace(",", "."))), Job((LINEAR,)))
    assert result.data.y.tolist() == frame["price"].tolist()
    assert result.predictions(LINEAR)["residual"].abs().max() < 1
    assert result.results[LINEAR].estimate("r2") == pytest.approx(1)
    worst = result.hardest(BASELINE, 1).iloc[0]
    assert worst["loss"] == abs(worst["actual"] - worst["predicted"]) > 10**9


def test_infinite_values_count_as_missing():
    frame = table(40)
    infinite, missing = frame.copy(), frame.copy()
    infinite.loc[[3, 9], "x"], missing.loc[[3, 9], "x"] = [np.inf, -np.inf], np.nan
    with pytest.warns(UserWarning, match=r"2 cells of x .* inf in row 5"):
        data = read(infinite)
    assert data.X.equals(read(missing).X)
    assert run(data, Job((LOGISTIC,), k=3)).results[LOGISTIC].estimate("accuracy") > 0.6


@pytest.mark.parametrize("returning", [True, False])
def test_a_time_and_a_group_column_are_both_respected(returning):
    rng, week = np.random.default_rng(0), np.arange(240) // 20
    shop = np.arange(240) % 20 if returning else np.arange(240) // 4
    frame = pd.DataFrame({"week": week, "shop": shop, "x": rng.normal(size=240)})
    data = read(frame.assign(y=rng.normal(size=240)), time="week", group="shop")
    job = recommend(data, [TREE])
    splits = job.plan(data)[1]
    assert (job.reason, len(splits)) == ("time_and_group", 5)
    for train, test in splits:
        assert week[train].max() < week[test].min()
        assert not set(shop[train]) & set(shop[test])
    assert len(splits.tested) == (40 if returning else 200)


def test_one_group_over_time_cannot_be_split():
    frame = pd.DataFrame(
        {"week": range(9), "shop": 1, "x": np.sin(range(9)), "y": np.cos(range(9))}
    )
    data = read(frame, time="week", group="shop")
    with pytest.raises(ec.EvaluationError, match="only the time column"):
        recommend(data, [TREE]).plan(data)


def test_standings_run_from_best_to_worst_whichever_way_the_metric_points():
    data = ec.load("iris")
    comparison = run(data, recommend(data, [TREE]))
    for metric in ("accuracy", "error"):
        best, worst = comparison.standings(metric).items()
        assert (best[0], worst[0].name) == (TREE, "baseline")
        assert worst[1].against_best.mean == pytest.approx(worst[1].mean - best[1].mean)


def test_leave_one_out_gives_a_pooled_metric_no_interval():
    data = ec.load("curve", n=12)
    comparison = run(data, replace(recommend(data, [TREE]), method="leave_one_out"))
    assert comparison.standings("rmse")[TREE].interval is None
    assert comparison.standings("mae")[TREE].interval is not None
