"""Groups, time order and identifiers, found by default and respected by the recommended job."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score
from sklearn.model_selection import cross_val_score

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.reading import read_table, understand
from evalcore.reading.compacting import compact

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

KNN, LINEAR = ec.learner("knn"), ec.learner("linear")
PATIENT = np.arange(160) // 4
WORDS = np.array([a + b + c for a in "BDKLMT" for b in ("an", "el", "ov", "ur") for c in "aeio"])
LABELS = {
    "codes": np.char.add("P", PATIENT.astype(str)),
    "names": WORDS[PATIENT],
    "numbers": PATIENT + 1,
    "scattered numbers": PATIENT * 37 % 101 + 300,
    "18 digits": PATIENT + 402118800000000000,
    "A17 among numbers": np.where(PATIENT == 17, "A17", PATIENT.astype(str)),
}


def visits(labels=LABELS["codes"], name="q"):
    """Each patient has features of their own, and a label drawn by a coin."""
    rng = np.random.default_rng(0)
    features = 3 * rng.normal(size=(40, 3))[PATIENT] + rng.normal(size=(160, 3)) / 5
    frame = pd.DataFrame(features.round(2), columns=list("abc"))
    frame.insert(0, name, labels)
    return frame.assign(y=rng.choice(["ill", "well"], 40)[PATIENT])


def days(n=60):
    rng = np.random.default_rng(0)
    sales = 100 + 2 * np.arange(n) + rng.normal(size=n)
    dates = pd.date_range("2024-03-01", periods=n)
    return pd.DataFrame({"when": dates, "ads": rng.normal(size=n), "y": sales}).round({"y": 2})


def read(frame, **choices):
    return understand(read_table(frame.to_csv(index=False), header=1), **choices)


def run(data, learner=KNN):
    used, splits = own_data.recommend(data, [learner]).plan(data)
    return own_data.compare(used, [learner], splits)


def accuracy(data):
    return run(data).results[KNN].estimate("accuracy")


def refusal(reading):
    with pytest.raises(ec.EvaluationError) as error:
        _ = reading.dataset
    return error.value


@pytest.mark.parametrize("form", LABELS)
def test_patients_are_groups_however_they_are_written(form):
    reading = read(visits(LABELS[form]))
    assert (reading.group, reading.features) == ("q", ["a", "b", "c"])
    assert len(set(reading.dataset.groups)) == 40
    assert accuracy(compact(reading.dataset)) == accuracy(read(visits()).dataset) < 0.65


@pytest.mark.parametrize("form", ["codes", "names", "numbers", "18 digits"])
def test_a_patients_rows_need_not_be_together(form):
    assert read(visits(LABELS[form]).sample(120, random_state=0)).group == "q"


@pytest.mark.parametrize("name", ["City", "q"])
@pytest.mark.parametrize("count", [3, 12, 30, 63])
@pytest.mark.parametrize("is_sorted", [False, True])
def test_a_city_stays_a_feature(name, count, is_sorted):
    rng = np.random.default_rng(count)
    city, (area, age, luck) = rng.integers(count, size=400), rng.normal(size=(3, 400))
    price = rng.normal(size=count)[city] / 2 + area + luck
    frame = pd.DataFrame({name: WORDS[city], "area": area, "age": age, "y": price})
    assert name in read(frame.sort_values(name) if is_sorted else frame).features


def test_a_whole_number_that_drives_the_others_stays_a_feature():
    rng = np.random.default_rng(0)
    years = np.sort(rng.integers(40, size=300))
    frame = pd.DataFrame({"q": years, "a": years + rng.normal(size=300), "y": years * 1.5})
    assert read(frame).features == ["q", "a"]


@pytest.mark.parametrize("name", ["Mã hộ gia đình", "Tác giả", "MaBN", "customer"])
def test_a_name_is_enough_though_the_rows_share_nothing(name):
    rng = np.random.default_rng(0)
    owners = WORDS[rng.integers(40, size=160)]
    frame = pd.DataFrame({name: owners, "a": rng.normal(size=160), "y": rng.normal(size=160)})
    assert read(frame).group == name


def test_a_count_that_is_often_zero_stays_a_feature():
    rng = np.random.default_rng(0)
    hits = rng.integers(1, 60, 600) * rng.integers(2, size=600)
    frame = pd.DataFrame({"q": hits, "y": rng.random(600) * (hits > 0)})
    assert read(frame).features == ["q"]


def test_a_patients_name_is_no_feature_either_but_their_age_is():
    frame = visits(name="Mã BN")
    frame.insert(0, "q", PATIENT * 17 % 40 + 20)
    frame.insert(0, "Họ và tên", LABELS["names"])
    assert read(frame).features == ["q", "a", "b", "c"]


def test_saying_no_keeps_what_was_detected():
    reading = read(visits(), group=False)
    assert (reading.group, reading.likely_group, reading.features[0]) == (None, "q", "q")
    assert accuracy(reading.dataset) > 0.8
    reading = read(days(), time=False)
    assert (reading.time, reading.likely_time, reading.features[0]) == (None, "when", "when")
    assert own_data.recommend(reading.dataset, []).method == "kfold"


def test_the_group_is_no_feature_even_when_all_columns_are_used():
    frame = visits()
    for group in (None, "q"):
        assert read(frame, group=group, use=dict.fromkeys(frame, True)).features == list("abc")


def test_rows_without_a_group_or_time_are_left_out_and_named():
    frame = visits()
    frame.loc[[5, 6, 50], "q"] = None
    reading = read(frame)
    assert dict(reading.findings)["rows_without_group"] == {"count": 3, "row": 7}
    assert run(reading.dataset).tested == 157
    frame = days()
    frame.loc[9, "when"] = None
    reading = read(frame)
    assert dict(reading.findings)["rows_without_time"] == {"count": 1, "row": 11}
    assert len(run(reading.dataset).data) == 59


def test_a_group_written_only_on_its_first_row_holds_for_the_rest():
    frame = visits()
    frame["q"] = frame["q"].drop_duplicates()
    reading = read(frame)
    assert reading.dataset.groups.tolist() == LABELS["codes"].tolist()
    assert dict(reading.findings)["filled_groups"] == {"count": 120, "row": 3}


@pytest.mark.parametrize("step", [1, -1])
def test_rows_in_date_order_are_tested_forward(step):
    data = read(days()[::step]).dataset
    assert list(data.X) == ["ads"]
    assert all(data.times[a].max() < data.times[b].min() for a, b in run(data).splits)


def test_what_counts_as_date_order():
    frame = days()
    assert read(frame.iloc[np.r_[0:20, 21:40, 20, 40:60]]).time == "when"  # a late entry
    assert read(pd.concat([frame, frame.assign(ads=frame["ads"] + 1)])).time == "when"
    assert read(frame.sample(frac=1, random_state=0)).features == ["when", "ads"]
    assert read(frame.rename(columns={"when": "Ngày sinh"})).features == ["Ngày sinh", "ads"]
    yearly = read(frame.assign(when=range(1960, 2020)).rename(columns={"when": "Year"}))
    assert (yearly.time, yearly.features) == ("Year", ["Year", "ads"])


def test_a_date_and_a_target_are_enough():
    comparison = run(read(days()[["when", "y"]]).dataset, LINEAR)
    assert comparison.splits.method == "forward_splits"
    assert comparison.results[LINEAR].estimate("mae") < 2


def test_a_short_series_leaves_the_first_model_enough_to_learn_from():
    assert run(read(days(16)).dataset).splits.train_sizes.min() >= 5


@pytest.mark.parametrize(
    ("name", "low", "high", "is_feature"),
    [
        ("", 10**5, 10**8, False),
        ("q", 10**7, 10**8, False),
        ("q", 20_210_000, 20_219_999, False),
        ("q", 10**11, 10**12, False),
        ("q", 10**17, 10**18, False),
        ("q", 10**5, 10**8 // 3, True),
        ("Income", 10**7, 10**8, True),
    ],
)
def test_long_numbers_in_no_order_with_a_few_repeats(name, low, high, is_feature):
    rng = np.random.default_rng(0)
    numbers = rng.integers(low, high, 200)
    numbers[[10, 90]] = numbers[[3, 4]]
    frame = pd.DataFrame({name: numbers, "a": rng.normal(size=200), "y": rng.normal(size=200)})
    assert len(read(frame).features) == 1 + is_feature


def test_long_numbers_that_the_target_follows_are_a_quantity():
    rng = np.random.default_rng(0)
    numbers = rng.integers(10**6, 10**7, 200)
    assert read(pd.DataFrame({"q": numbers, "y": numbers * rng.random(200)})).features == ["q"]


def test_the_random_split_is_set_beside_the_honest_one():
    data = read(visits()).dataset
    check = own_data.check_leak(data, KNN, "accuracy")
    theirs = cross_val_score(KNN.estimator(data), data.X, data.y, cv=ec.kfold(data)).mean()
    assert (check.honest, check.random) == pytest.approx((accuracy(data), theirs))
    assert (check.reason, check.matters) == ("group_column", True)
    assert own_data.check_leak(data.subsample(120), KNN, "auc").matters
    assert own_data.check_leak(ec.load("iris"), KNN, "accuracy") is None

    check = own_data.check_leak(read(days()).dataset, KNN, "mae")
    assert check.matters and check.adds_time and check.honest > 3 * check.random


def test_groups_that_share_nothing_do_not_matter():
    data = replace(ec.load("moons", n=160), groups=PATIENT)
    assert not own_data.check_leak(data, KNN, "accuracy").matters


def test_untested_rows_and_uneven_test_sets_are_announced():
    assert run(read(visits()).dataset).findings == []
    with pytest.warns(UserWarning, match="50 of the 60 examples were tested"):
        run(read(days()).dataset)
    groups = np.maximum(np.arange(100) // 5, 10)
    comparison = run(replace(ec.load("moons", n=100), groups=groups))
    assert dict(comparison.findings) == {"uneven_tests": {"smallest": 5, "largest": 55}}


def test_another_positive_class_needs_no_fitting(monkeypatch):
    comparison = run(read(visits()).dataset)
    table = comparison.predictions(KNN)
    monkeypatch.setattr("evalcore.scoring.evaluation.predict", None)
    for label in ("ill", "well"):
        expected = recall_score(table["actual"], table["predicted"], pos_label=label)
        result = comparison.with_positive(label).results[KNN]
        assert result.estimate("recall") == pytest.approx(expected)


@pytest.mark.parametrize("n", [20_000, 32_000, 40_000, 50_000])
@pytest.mark.parametrize("method", ["kfold", "leave_one_out"])
def test_a_refusal_names_the_job_that_is_offered(n, method):
    data, job = ec.load("moons", n=n), own_data.Job((ec.learner("svm"),), method, k=20)
    with pytest.raises(ec.EvaluationError) as error:
        job.plan(data)
    said, offer = error.value.values, own_data.cheaper(data, job)
    assert said.get("rows") == offer.rows
    assert said.get("splits", said.get("k")) == offer.fits(data) <= said.get("most", np.inf)


@pytest.mark.parametrize(
    ("text", "is_guess"),
    [
        ("a,b\n4,1.5\n9,2\n2,7", True),
        ("Class,a\nx,1.5\nz,2\nx,7", False),
        ("a,Outcome\n4,x\n9,z\n2,x", False),
        ("4,1.5\n9,2\n2,7", False),
    ],
)
def test_whether_the_file_names_the_target(text, is_guess):
    table = read_table(text)
    assert understand(table).target_is_guess == is_guess
    assert not understand(table, 0).target_is_guess


def test_a_declared_target_is_taken_and_a_guessed_one_is_warned_of():
    text = "a,b\n4,1.5\n9,2\n2,7"
    reading = understand(replace(read_table(text), target="a"))
    assert (reading.target, reading.target_is_guess) == ("a", False)
    with pytest.warns(UserWarning, match="target is a guess: b"):
        assert ec.read_dataset(text).y.name == "b"


def test_a_refusal_names_its_cause():
    reviews = pd.DataFrame({"review": [f"it took {i} days" for i in range(30)], "y": [0, 1] * 15})
    assert (refusal(read(reviews)).code, refusal(read(reviews)).values) == (
        "only_free_text",
        {"column": "review"},
    )
    assert refusal(read(visits()[["q", "y"]])).code == "only_group"
    frame = days()
    frame.loc[3, "y"] = None
    assert refusal(read(frame, fill_target="none yet")).code == "unusable_fill"
    assert read(frame, fill_target="0").dataset.y[3] == 0
