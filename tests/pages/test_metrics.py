import re

import numpy as np
import pytest
from sklearn import metrics as sk

from evalcore import EvaluationError
from evalcore.experiments.outliers import Outlier
from pages.kit.blocks import Ask, Button, Charts, Player
from pages.metrics.pieces import run_of
from tests.pages.parts import (
    blocks_of,
    captions_of,
    every,
    facts_of,
    formulas_of,
    html_of,
    marks_in,
    prose_of,
    settings_of,
    steps_of,
    tried,
)


def shown(**link):
    return blocks_of("metrics", **link)


def step_saying(steps, words):
    (step,) = [step for step in steps if words in step["caption"]]
    return step


def fitted(s):
    """The page's model, fitted by scikit-learn; and its test examples."""
    result = run_of(s).result
    result = Outlier(result).spoiled(s.outlier) if s.outlier else result
    X, y, (train, test) = result.data.matrix, result.data.target, result.splits[0]
    return result.learner.estimator(result.data).fit(X[train], y[train]), X[test], y[test]


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"threshold": 20, "positive": 1, "model": "knn"},
        {"data": "breast_cancer", "threshold": 90},
        {"data": "iris", "positive": 2, "threshold": 30},
    ],
)
def test_cells_and_captions_hold_scikit_learns_numbers(link):
    s, steps = settings_of("metrics", **link), steps_of(shown(**link))
    (model, X, y), positive = fitted(s), int(s.positive) - 1
    confidence, is_binary = model.predict_proba(X)[:, positive], len(model.classes_) == 2
    actual, called = y == positive, confidence >= s.threshold / 100
    cells = [len(marks_in(step_saying(steps, "**F1**"), n)) for n in ("tn", "fp", "fn", "tp")]
    assert cells == sk.confusion_matrix(actual, called).ravel().tolist()
    for words, score in {
        "**Accuracy**": sk.accuracy_score(actual, called) if is_binary else model.score(X, y),
        "**Precision**": sk.precision_score(actual, called),
        "**Recall**": sk.recall_score(actual, called),
        "**F1**": sk.f1_score(actual, called),
        "**Balanced accuracy**": sk.balanced_accuracy_score(actual, called),
        "**AUC": sk.roc_auc_score(actual, confidence),
    }.items():
        assert f"{score:.1%}**" in step_saying(steps, words)["caption"]


def test_more_classes_get_a_full_matrix_and_a_macro_average():
    blocks, (model, X, y) = shown(data="iris"), fitted(settings_of("metrics", data="iris"))
    step = step_saying(steps_of(blocks), "**Accuracy**")
    cells = [[len(marks_in(step, f"{row}-{column}")) for column in range(3)] for row in range(3)]
    assert cells == sk.confusion_matrix(y, model.predict(X)).tolist()
    assert f"F1 {sk.f1_score(y, model.predict(X), average='macro'):.1%}" in prose_of(blocks)


def test_examples_reach_the_matrix_one_at_a_time():
    steps = steps_of(shown())
    passing = [step for step in steps if any(bin["name"] == "queue" for bin in step["bins"])]
    placed = [sum(len(marks_in(s, cell)) for cell in ("tp", "fp", "fn", "tn")) for s in passing]
    assert sorted(set(placed)) == list(range(21))
    assert placed == sorted(placed)
    assert len(marks_in(step_saying(steps, "They differ"), "seat")) == 1


def test_the_threshold_moves_the_point_and_leaves_the_curve():
    pages = [shown(threshold=threshold) for threshold in (0, 30, 100)]
    charts = [every(Charts, blocks)[0].charts[1].data for blocks in pages]
    assert len({str(traces[:-1]) for traces in charts}) == 1
    points = [(traces[-1]["x"][0], traces[-1]["y"][0]) for traces in charts]
    assert (1, 1) == points[0] > points[1] > points[2] == (0, 0)
    assert len({len(steps_of(blocks)) for blocks in pages}) == 1  # a viewer keeps their place
    assert "0/0" in step_saying(steps_of(pages[2]), "**Precision**")["caption"]


@pytest.mark.parametrize("link", [{"data": "curve"}, {"data": "diabetes", "outlier": 6}])
def test_regression_captions_hold_scikit_learns_numbers(link):
    s, steps = settings_of("metrics", **link), steps_of(shown(**link))
    model, X, y = fitted(s)
    for words, function in {
        "(MAE)": sk.mean_absolute_error,
        "(MSE)": sk.mean_squared_error,
        "**RMSE =": sk.root_mean_squared_error,
        "**R² =": sk.r2_score,
    }.items():
        score = s.t.number(function(y, model.predict(X)))
        assert f"{score}**" in step_saying(steps, words)["caption"]
    bins = step_saying(steps, "end to end")["bins"]
    pieces = [bin["box"][2] for bin in bins if bin.get("within") == "absolute"]
    errors = np.abs(y - model.predict(X))
    assert sorted(pieces) == pytest.approx(sorted(errors / errors.sum()))


def answered(name, seed):
    link, answer = tried("metrics", name)
    return answer, facts_of("metrics", **link, seed=seed)


@pytest.mark.parametrize("seed", range(3))
def test_the_answers_to_try_this(seed):
    answer, facts = answered("rare", seed)
    assert answer == "About 90% and 0%"
    assert (facts["accuracy"], facts["recall"], facts["balanced_accuracy"]) == (0.9, 0, 0.5)
    answer, facts = answered("lower", seed)
    assert answer == "Recall rises, precision falls"
    assert facts["recall"] > facts["recall_at_half"]
    assert facts["precision"] < facts["precision_at_half"]
    answer, facts = answered("outlier", seed)
    assert answer == "MSE"
    assert facts["mse"] > facts["rmse"] > facts["mae"] > 1


@pytest.mark.parametrize(
    "link",
    [
        {"data": "rare", "model": "baseline", "threshold": 999, "lang": "vi"},
        {"data": "wine", "n": 0, "test": 0, "model": "tree", "threshold": -5, "lang": "vi"},
        {"n": 9999, "test": 99, "model": "naive_bayes", "noise": 5},
        {"data": "curve", "n": 0, "test": 99, "degree": 12, "outlier": 99, "lang": "vi"},
        {"data": "diabetes", "model": "baseline", "outlier": 1},
    ],
)
def test_extreme_settings_show_no_nan(link):
    blocks = shown(**link)
    assert "nan" not in every(Player, blocks)[0].json + prose_of(blocks) + str(formulas_of(blocks))


def test_the_data_decides_the_task():
    assert "Threshold" in html_of("metrics") and "Outlier" not in html_of("metrics")
    link = {"data": "curve", "outlier": 8, "lang": "vi", "try": "outlier"}
    assert "Điểm ngoại lai</label>" in html_of("metrics", **link)
    assert "MSE gấp" in every(Ask, shown(**link))[-1].question.why


def test_a_button_leads_to_the_other_task_unless_a_setting_is_locked():
    assert dict(every(Button, shown())[0].link.values)["data"] == "curve"
    assert not every(Button, shown(lock="data"))


def test_the_positive_class_is_chosen_by_name():
    assert ">versicolor</option>" in html_of("metrics", data="iris")


def test_a_test_set_without_positives_is_explained():
    with pytest.raises(EvaluationError, match="larger test share"):
        shown(share=2, test=20)


def numbers_in(caption):
    written = re.findall(r"−?\d+(?:\.\d+)?", caption.replace(",", ""))
    return [float(number.replace("−", "-")) for number in written]


@pytest.mark.parametrize("data", ["iris", "wine", "moons"])
@pytest.mark.parametrize("threshold", [5, 20, 90])
def test_one_value_is_called_accuracy(data, threshold):
    blocks = shown(data=data, threshold=threshold, n=96, seed=threshold)
    steps = steps_of(blocks)
    *_, accuracy, error = numbers_in(step_saying(steps, "**Accuracy**")["caption"])
    assert accuracy + error == pytest.approx(100)
    called = re.findall(r"'accuracy\\n([\d.]+)%", str([step["panels"] for step in steps]))
    assert set(called) == ({str(accuracy)} if data == "moons" else set())
    assert numbers_in(formulas_of(blocks)[0])[-1] == accuracy
    assert "rare" not in prose_of(blocks).partition("**Accuracy** when")[0]


@pytest.mark.parametrize("data", ["curve", "diabetes"])
@pytest.mark.parametrize("seed", range(4))
def test_each_error_is_the_distance_of_the_printed_values(data, seed):
    s = settings_of("metrics")
    captions = captions_of("metrics", data=data, n=60, seed=seed, outlier=3 * seed)
    errors = [caption for caption in captions if re.match("Here d|That error|Example", caption)]
    assert len(errors) == 20
    for caption in errors:
        actual, predicted, error = numbers_in(caption)[-3:]
        assert numbers_in(s.t.number(round(abs(actual - predicted), 12))) == [error], caption
        assert "− −" not in caption
    assert not re.search("class|AUC", " ".join(captions))


def test_r2_calls_equal_sums_equal():
    said = set()
    for seed in range(8):
        model = "baseline" if seed else "linear"
        steps = steps_of(shown(data="curve", model=model, n=200, seed=seed))
        caption = step_saying(steps, "**R² =")["caption"]
        guessing, own = step_saying(steps, "**R² =")["panels"][1]["data"][0]["text"]
        sign = np.sign(float(own) - float(guessing))
        assert {0: "so does the model", 1: "negative", -1: "removes"}[sign] in caption
        said.add(sign)
    assert said == {-1, 0, 1}


def test_a_single_example_is_singular():
    captions = " ".join(captions_of("metrics", data="rare", n=30, threshold=10))
    assert "1 example really is" in captions
    assert not re.search(r"\b1(\*\*)? (examples|positives|negatives|false alarms)", captions)


@pytest.mark.parametrize(("data", "slider"), [("moons", "threshold"), ("curve", "outlier")])
def test_only_a_slider_that_moves_is_offered(data, slider):
    assert f"Drag the **{slider.title()}** slider" in captions_of("metrics", data=data)[-1]
    assert "Drag" not in captions_of("metrics", data=data, lock=slider)[-1]


def test_a_long_class_name_wraps_beside_its_row():
    first = steps_of(shown(data="iris", lang="vi"))[0]
    labels = [guide for guide in first["guides"] if "text" in guide and guide["at"][0] == 0]
    from_the_top = [label["text"] for label in sorted(labels, key=lambda label: label["at"][1])]
    species = ("setosa", "versicolor", "virginica")
    assert from_the_top == [line for name in species for line in ("c(x) =", "loài", name)]
