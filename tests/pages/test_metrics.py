import numpy as np
import pytest
from sklearn import metrics as sk

from pages.kit import choices
from pages.metrics import TASKS
from pages.metrics.classified import Classified
from pages.metrics.regression import Regressed
from tests.pages.stories import marks_in, settings_of, steps_of, try_link


def content_of(**link):
    s = settings_of("metrics", **link)
    return TASKS[choices.task_of(s)][0](s)


def step_saying(steps, words):
    (step,) = [step for step in steps if words in step["caption"]]
    return step


def fitted(tested):
    """The page's model, fitted by scikit-learn; and its test examples."""
    X, y = tested.result.data.matrix, tested.result.data.target
    model = tested.learner.estimator(tested.data).fit(X[tested.train], y[tested.train])
    return model, X[tested.test], y[tested.test]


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
    c, steps = Classified(settings_of("metrics", **link)), steps_of(content_of(**link).film)
    model, X, y = fitted(c)
    confidence = model.predict_proba(X)[:, c.positive]
    actual, called = y == c.positive, confidence >= c.threshold
    cells = [len(marks_in(step_saying(steps, "**F1**"), n)) for n in ("tn", "fp", "fn", "tp")]
    assert cells == sk.confusion_matrix(actual, called).ravel().tolist()
    for words, score in {
        "**Accuracy**": sk.accuracy_score(actual, called) if c.is_binary else model.score(X, y),
        "**Precision**": sk.precision_score(actual, called),
        "**Recall**": sk.recall_score(actual, called),
        "**F1**": sk.f1_score(actual, called),
        "**Balanced accuracy**": sk.balanced_accuracy_score(actual, called),
        "**AUC": sk.roc_auc_score(actual, confidence),
    }.items():
        assert f"{score:.1%}**" in step_saying(steps, words)["caption"]


def test_more_classes_get_a_full_matrix_and_a_macro_average():
    c, content = Classified(settings_of("metrics", data="iris")), content_of(data="iris")
    model, X, y = fitted(c)
    step = step_saying(steps_of(content.film), "**Accuracy**")
    cells = [[len(marks_in(step, f"{row}-{column}")) for column in range(3)] for row in range(3)]
    assert cells == sk.confusion_matrix(y, model.predict(X)).tolist()
    assert f"F1 {sk.f1_score(y, model.predict(X), average='macro'):.1%}" in content.reading


def test_examples_reach_the_matrix_one_at_a_time():
    steps = steps_of(content_of().film)
    passing = [step for step in steps if any(bin["name"] == "queue" for bin in step["bins"])]
    placed = [sum(len(marks_in(s, cell)) for cell in ("tp", "fp", "fn", "tn")) for s in passing]
    assert sorted(set(placed)) == list(range(21))
    assert placed == sorted(placed)
    assert len(marks_in(step_saying(steps, "They differ"), "seat")) == 1


def test_the_threshold_moves_the_point_and_leaves_the_curve():
    contents = [content_of(threshold=threshold) for threshold in (0, 30, 100)]
    charts = [content.charts[1]["data"] for content in contents]
    assert len({str(traces[:-1]) for traces in charts}) == 1
    points = [(traces[-1]["x"][0], traces[-1]["y"][0]) for traces in charts]
    assert (1, 1) == points[0] > points[1] > points[2] == (0, 0)
    assert (
        len({len(steps_of(content.film)) for content in contents}) == 1
    )  # a viewer keeps their place
    assert "0/0" in step_saying(steps_of(contents[2].film), "**Precision**")["caption"]


@pytest.mark.parametrize("link", [{"data": "curve"}, {"data": "diabetes", "outlier": 6}])
def test_regression_captions_hold_scikit_learns_numbers(link):
    r, steps = Regressed(settings_of("metrics", **link)), steps_of(content_of(**link).film)
    model, X, y = fitted(r)
    for words, function in {
        "(MAE)": sk.mean_absolute_error,
        "(MSE)": sk.mean_squared_error,
        "**RMSE =": sk.root_mean_squared_error,
        "**R² =": sk.r2_score,
    }.items():
        score = r.t.number(function(y, model.predict(X)))
        assert f"{score}**" in step_saying(steps, words)["caption"]
    bins = step_saying(steps, "end to end")["bins"]
    pieces = [bin["box"][2] for bin in bins if bin.get("within") == "absolute"]
    errors = np.abs(y - model.predict(X))
    assert sorted(pieces) == pytest.approx(sorted(errors / errors.sum()))


def answered(name, seed):
    link, answer = try_link("metrics", name)
    return answer, content_of(**link, seed=seed).facts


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
    content = content_of(**link)
    assert "nan" not in content.film.json + content.reading + str(content.formulas)


def test_the_data_decides_the_task(run_page):
    assert run_page("metrics").sidebar.slider[0].label == "Threshold"
    app = run_page("metrics", data="curve", outlier=8, lang="vi", **{"try": "outlier"})
    assert app.sidebar.slider[0].label == "Điểm ngoại lai"
    assert "MSE gấp" in app.info[0].value


def test_a_test_set_without_positives_is_explained(run_page):
    assert "larger test share" in run_page("metrics", share=2, test=20).warning[0].value
