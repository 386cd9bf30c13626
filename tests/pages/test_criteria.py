import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score

import evalcore as ec
from evalcore.experiments.criteria import resources
from pages.criteria import PAGE, interpretability
from tests.pages.parted import assert_presentable, results_of, told, tried
from tests.pages.stories import marks_in, settings_of, steps_of

QUICK = "knn,naive_bayes,logistic,tree"
EXTREMES = [
    {"data": "iris", "n": 0, "models": QUICK, "neighbours": 25, "level": 80, "example": 999},
    {"data": "blobs", "n": 60, "noise": 5, "models": "naive_bayes", "model": "knn", "repeats": 3},
]


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    """Tests check structure, never speed."""
    monkeypatch.setattr(resources, "seconds_of", lambda task: 0.001)


@pytest.mark.parametrize("lang", ["en", "vi"])
@pytest.mark.parametrize("link", [{}, *EXTREMES], ids=["default", "small", "separable"])
@pytest.mark.parametrize("part", PAGE.parts)
def test_every_part_is_presentable(part, link, lang):
    telling = told("criteria", lang, part=part, **link)
    assert bool(telling.film) == (part in ("accuracy", "robustness", "complexity"))
    assert_presentable(telling)


def test_accuracies_are_scikit_learns_on_the_same_folds():
    data, folds = ec.load("moons", n=400), StratifiedKFold(10, shuffle=True, random_state=0)
    facts = told("criteria", part="scorecard").facts
    for name in ("knn", "logistic", "tree", "svm"):
        scores = cross_val_score(ec.learner(name).estimator(data), data.X, data.y, cv=folds)
        assert facts[name] == pytest.approx(scores.mean())


def test_the_story_shows_one_gap_that_may_be_noise_and_one_that_is_not():
    *_, close, far = steps_of(told("criteria").film)
    assert "may be noise" in close["caption"]
    assert "more than noise" in far["caption"]
    lead = len(marks_in(far, "k-NN")) - len(marks_in(far, "Logistic"))
    assert f"k-NN leads Logistic by **{100 * lead / 400:.2f}**" in far["caption"]


def test_every_learner_answers_the_same_examples():
    for step in steps_of(told("criteria").film)[1:11]:
        rows = {tuple(np.mod(marks_in(step, name), 400)) for name in ("knn", "tree", "svm")}
        assert [len(row) for row in rows] == [40]


def test_more_examples_narrow_an_interval_more_than_repetitions_do():
    def width(**link):
        (comparison,) = results_of("criteria", models="knn", **link)
        return np.ptp(comparison.results[ec.learner("knn")].interval("accuracy"))

    assert width(n=600) < width(n=100, repeats=6) < 1.05 * width(n=100)


def test_a_lone_learner_is_set_against_the_baseline():
    assert told("criteria", models="tree").facts["second"] == "Baseline"


def test_only_the_open_part_is_computed_and_the_scorecard_reuses_its_jobs():
    def jobs(part):
        return set(PAGE.parts[part].jobs(settings_of("criteria", part=part)))

    parts = [jobs(part) for part in ("accuracy", "efficiency", "robustness", "scalability")]
    assert sum(map(len, parts)) == len(set().union(*parts))
    assert set().union(*parts) < jobs("scorecard")


def test_times_are_said_to_be_this_machines_and_drawn_on_log_axes():
    assert "this machine" in told("criteria", part="efficiency").lead
    telling = told("criteria", part="scalability")
    assert "this machine" in telling.lead
    for chart in telling.charts:
        assert {chart["layout"][axis]["type"] for axis in ("xaxis", "yaxis")} == {"log"}
        assert chart["data"][0]["x"].tolist() == [500, 1000, 2000, 4000, 8000]
        assert len(chart["labels"]) == 4


def test_the_stage_shows_the_damage_and_every_learner_suffers():
    steps = steps_of(told("criteria", part="robustness").film)
    relabelled = [sum(mark >= 400 for mark in marks_in(step, "data")) for step in steps]
    assert relabelled == [0, 40, 80, 120, 160] + [0] * 10
    curves = results_of("criteria", part="robustness")
    assert all(curve[-1] < curve[0] for curve in curves)


def test_a_trees_examples_sit_leaf_by_leaf():
    for step in steps_of(told("criteria", part="complexity").film):
        leaves = step["bins"][0]["marks"].count(-1) + 1
        assert f"({leaves} leaves)" in step["caption"]
    assert "overfits" in step["caption"]


def test_each_model_is_read_in_its_own_way_and_none_gets_a_score():
    everyone = {"models": f"{QUICK},forest,svm", "data": "iris"}
    cards = told("criteria", part="interpretability", **everyone).cards
    assert [card.chart and card.chart["title"].split(",")[0] for card in cards] == [
        *("The 5 nearest neighbours", "Evidence in this example", "Coefficients", None),
        *("Permutation importance", "Permutation importance"),
    ]
    assert cards[3].plain.startswith("if petal")
    for card in told("criteria", part="scorecard").cards:
        words = card.text.split("Interpretability]")[1].split(":gray")[0]
        assert not set(words) & set("0123456789★")


def test_try_accuracy():
    facts, guess = tried("criteria", "luck")
    assert guess == "No, but the gap will look like noise"
    assert facts["gap"] > 0
    assert float(facts["p"][2:]) > 0.05
    facts, guess = tried("criteria", "real")
    assert (guess, facts["first"]) == ("Yes", "SVM")
    assert float(facts["p"][2:]) < 0.05


def kilobytes(text):
    return float(text.removesuffix(" kB").replace(",", ""))


def test_try_efficiency():
    facts, guess = tried("criteria", "memory")
    assert (guess, max(facts, key=lambda n: kilobytes(facts[n]))) == ("Nearest neighbours", "knn")
    facts, guess = tried("criteria", "forest")
    assert guess == "More than 100 times"
    assert kilobytes(facts["forest"]) > 100 * kilobytes(facts["tree"])


def test_try_robustness():
    facts, guess = tried("criteria", "memorise")
    assert guess == "One nearest neighbour"
    assert facts["knn_clean"] - facts["knn_noisy"] > 0.2
    assert facts["logistic_clean"] - facts["logistic_noisy"] < 0.05
    assert facts["knn_clean"] > facts["logistic_clean"]  # so the winner changes
    facts, guess = tried("criteria", "half")
    assert guess == "About 50%"
    assert (facts["knn_noisy"], facts["tree_noisy"]) == pytest.approx((0.5, 0.5), abs=0.05)


def test_try_scalability():
    """The growth of the models that these answers rest on is tested in evalcore."""
    assert tried("criteria", "slope")[1] == "Four times the time"
    assert tried("criteria", "predict")[1] == "The SVM"


def test_try_interpretability():
    facts, guess = tried("criteria", "deep")
    assert guess == "More than 40"
    assert int(facts["tree"].split()[0]) > 40
    assert tried("criteria", "twins")[1] == "Less than 5 points"
    model, importances = interpretability.measure(
        settings_of("criteria", data="breast_cancer"), "svm"
    )
    data = ec.load("breast_cancer")
    assert importances.max() < 0.05
    assert model.score(data.matrix, data.y) > 0.95
    assert data.X[["mean radius", "mean perimeter", "mean area"]].corr().min(axis=None) > 0.98


def test_try_complexity():
    facts, guess = tried("criteria", "random")
    assert guess.startswith("Training error falls")
    assert facts["training"] < 0.01
    assert facts["test"] == pytest.approx(0.5, abs=0.06)
    facts, guess = tried("criteria", "nearest")
    assert (guess, facts["training"]) == ("No", 0)
    assert facts["lowest"] < facts["test"] - 0.02


def test_try_scorecard():
    facts, guess = tried("criteria", "winner")
    assert guess == "No"
    assert facts["svm"] > facts["logistic"]
    assert kilobytes(facts["svm_size"]) > kilobytes(facts["logistic_size"])
    moons = told("criteria", part="scorecard").facts
    facts, guess = tried("criteria", "other_data")
    assert guess == "Logistic regression"
    assert moons["tree"] > moons["logistic"]
    assert facts["logistic"] > facts["tree"]


def test_the_learners_and_the_data_follow_the_student_to_the_next_part(run_page):
    app = run_page("criteria", models="naive_bayes", data="iris", repeats=2)
    app.button(key="next-part-foot").click().run()
    assert not app.exception
    assert set(app.query_params) == {"part", "models", "data"}
    assert "Share this view" in [button.label for button in app.button]


def test_the_last_complexity_chart_labels_the_error_that_its_caption_gives():
    last = steps_of(told("criteria", part="complexity", models="tree").film)[-1]
    assert "overfits" in last["caption"]
    assert f"**{last['panels'][1]['labels'][1]['text'].split()[-1]}**" in last["caption"]


def test_the_formula_and_the_caption_print_the_same_gap():
    telling = told("criteria", part="accuracy", models="knn,logistic")
    gap = f"{telling.facts['gap']:.2f}"
    assert f"{{{gap}}}" in telling.formulas[0]
    assert f"**{gap}**" in steps_of(telling.film)[-1]["caption"]
