import re

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score

import evalcore as ec
from evalcore.experiments.criteria import resources
from evalcore.experiments.criteria.fitted import fit, model_size
from pages.criteria import PAGE, accuracy
from pages.kit import budget, choices
from pages.kit.blocks import Ask, Card, Charts, Code, Player, Share, TextTable
from tests.pages.parts import (
    blocks_of,
    captions_of,
    every,
    facts_of,
    formulas_of,
    marks_in,
    part_of,
    prose_of,
    results_of,
    settings_of,
    steps_of,
    tried,
)

EVERYONE = "knn,naive_bayes,logistic,tree,forest,svm"


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    """Tests check structure, never speed."""
    monkeypatch.setattr(resources, "seconds_of", lambda task: 0.001)


def steps_at(**link):
    return steps_of(blocks_of("criteria", **link))


def prediction(name):
    link, guess = tried("criteria", name)
    return facts_of("criteria", **link), guess


def jobs_of(part, **link):
    return PAGE.part(part).jobs(settings_of("criteria", part=part, **link))


def scorecard(**link):
    (table,) = every(TextTable, blocks_of("criteria", part="scorecard", **link))
    return {name: dict(zip(table.head[1:], row, strict=True)) for name, *row in table.rows}


@pytest.mark.parametrize("part", PAGE.tabs.options)
def test_a_part_has_a_player_or_else_a_button_to_share_it(part):
    blocks, plays = (
        blocks_of("criteria", part=part),
        part in ("accuracy", "robustness", "complexity"),
    )
    assert (bool(every(Player, blocks)), bool(every(Share, blocks))) == (plays, not plays)


def test_accuracies_are_scikit_learns_on_the_same_folds():
    data, folds = ec.load("moons", n=400), StratifiedKFold(10, shuffle=True, random_state=0)
    facts = facts_of("criteria", part="scorecard")
    for name in ("knn", "logistic", "tree", "svm"):
        scores = cross_val_score(ec.learner(name).estimator(data), data.X, data.y, cv=folds)
        assert facts[name] == pytest.approx(scores.mean())


def test_the_story_shows_one_gap_that_may_be_noise_and_one_that_is_not():
    *_, close, far = steps_at()
    assert "may be noise" in close["caption"]
    assert "more than noise" in far["caption"]
    lead = len(marks_in(far, "k-NN")) - len(marks_in(far, "Logistic"))
    assert far["caption"].startswith("k-NN (92.8%) leads Logistic (89.0%) by **3.8** points")
    assert lead / 400 == pytest.approx(0.9275 - 0.89)


def test_every_learner_answers_the_same_examples():
    for step in steps_at()[1:11]:
        rows = {tuple(np.mod(marks_in(step, name), 400)) for name in ("knn", "tree", "svm")}
        assert [len(row) for row in rows] == [40]


def test_more_examples_narrow_an_interval_more_than_repetitions_do():
    def width(**link):
        link["models"] = "knn"
        race = accuracy.Race(settings_of("criteria", **link), results_of("criteria", **link))
        return np.ptp(race.intervals["knn"])

    assert width(n=600) < width(n=100, repeats=6) < 1.05 * width(n=100)


def test_a_lone_learner_is_set_against_the_baseline():
    assert facts_of("criteria", models="tree")["second"] == "Baseline"


def test_only_the_open_part_is_computed_and_the_scorecard_reuses_its_jobs():
    parts = [set(jobs_of(part)) for part in PAGE.tabs.options[:-1]]
    assert sum(map(len, parts)) == len(set().union(*parts))
    assert set(jobs_of("scorecard")) < set().union(*parts)


@pytest.mark.parametrize("part", ["accuracy", "robustness", "complexity"])
def test_the_costliest_work_comes_in_short_jobs(part):
    seconds = [job.seconds for job in jobs_of(part, models=EVERYONE, n=600, repeats=10)]
    assert max(seconds) < min(3, sum(seconds) / 4)


def test_nothing_is_timed_in_the_servers_own_process():
    timed = jobs_of("efficiency", n=60) + jobs_of("scalability", most=2000)
    assert all(budget.is_heavy(job.seconds) for job in timed)


def test_times_are_said_to_be_this_machines_and_drawn_on_log_axes():
    assert "this machine" in blocks_of("criteria", part="efficiency")[0].text
    lead, drawn, *_ = blocks_of("criteria", part="scalability")
    assert "this machine" in lead.text
    for chart in drawn.charts:
        assert {chart.layout[axis]["type"] for axis in ("xaxis", "yaxis")} == {"log"}
        assert chart.data[0]["x"].tolist() == [500, 1000, 2000, 4000, 8000]
        assert len(chart.labels) == 4


def test_the_stage_shows_the_damage_and_every_learner_suffers():
    steps = steps_at(part="robustness")
    relabelled = [sum(mark >= 400 for mark in marks_in(step, "data")) for step in steps]
    assert relabelled == [0, 40, 80, 120, 160] + [0] * 10
    (drawn,) = every(Charts, blocks_of("criteria", part="robustness"))
    curves = [trace["y"] for chart in drawn.charts for trace in chart.data]
    assert [curve[-1] < curve[0] for curve in curves] == [True] * 12


def test_a_trees_examples_sit_leaf_by_leaf():
    for step in steps_at(part="complexity"):
        leaves = step["bins"][0]["marks"].count(-1) + 1
        assert f"({leaves} leaves)" in step["caption"]
    assert "may be noise" in step["caption"]  # 5 examples in 400


def test_each_model_is_read_in_its_own_way_and_none_gets_a_score():
    cards = every(
        Card, blocks_of("criteria", part="interpretability", models=EVERYONE, data="iris")
    )
    titles = [block.charts[0].title.split(",")[0] for block in every(Charts, cards)]
    assert titles == [
        *("The 5 nearest neighbours", "Evidence in this example", "Coefficients"),
        *("Permutation importance", "Permutation importance"),
    ]
    assert every(Code, [cards[3]])[0].source.startswith("if petal")
    assert not set("".join(scorecard()["Interpretability"].values())) & set("0123456789★")


def test_try_accuracy():
    facts, guess = prediction("luck")
    assert guess == "No, but the gap will look like noise"
    assert facts["gap"] > 0
    assert float(facts["p"][2:]) > 0.05
    facts, guess = prediction("real")
    assert (guess, facts["first"]) == ("Yes", "SVM")
    assert float(facts["p"][2:]) < 0.05


def kilobytes(text):
    return float(text.removesuffix(" kB").replace(",", ""))


def test_try_efficiency():
    facts, guess = prediction("memory")
    assert (guess, max(facts, key=lambda n: kilobytes(facts[n]))) == ("Nearest neighbours", "knn")
    facts, guess = prediction("forest")
    assert guess == "More than 100 times"
    assert kilobytes(facts["forest"]) > 100 * kilobytes(facts["tree"])


def test_try_robustness():
    facts, guess = prediction("memorise")
    assert guess == "One nearest neighbour"
    assert facts["knn_clean"] - facts["knn_noisy"] > 0.2
    assert facts["logistic_clean"] - facts["logistic_noisy"] < 0.05
    assert facts["knn_clean"] > facts["logistic_clean"]  # so the winner changes
    facts, guess = prediction("half")
    assert guess == "About 50%"
    assert (facts["knn_noisy"], facts["tree_noisy"]) == pytest.approx((0.5, 0.5), abs=0.05)


def counted(s):
    """Work in place of time: passes over the training set, and the terms in one prediction."""
    model = fit(choices.learner(s), choices.dataset(s))
    return resources.Resources(s.n * int(model[-1].n_iter_[0]), model_size(model).number, 0)


def counted_slopes(name):
    link, guess = tried("criteria", name)
    s = settings_of("criteria", **link)
    blocks = part_of(s).build(s, [counted(*job.arguments) for job in part_of(s).jobs(s)])
    return every(Ask, blocks)[-1].question.facts, guess, blocks


def test_try_scalability():
    slopes, guess, blocks = counted_slopes("slope")
    assert (round(slopes["svm_train"]), round(slopes["logistic_train"])) == (2, 1)
    assert (guess, round(float(formulas_of(blocks)[1].split()[-1]))) == ("Four times the time", 4)
    assert re.search(r"steepest training slope is \S+ \(SVM\)", prose_of(blocks))
    slopes, guess, _ = counted_slopes("predict")
    assert guess == "The SVM"
    assert slopes["svm_predict"] > 0.7
    assert slopes["logistic_predict"] == pytest.approx(0, abs=1e-9)


def test_try_interpretability():
    facts, guess = prediction("deep")
    assert guess == "More than 40"
    assert int(facts["tree"].split()[0]) > 40
    link, guess = tried("criteria", "twins")
    assert guess == "Less than 5 points"
    ((model, importances),) = results_of("criteria", **link)
    data = ec.load("breast_cancer")
    assert importances.max() < 0.05
    assert model.score(data.matrix, data.y) > 0.95
    assert data.X[["mean radius", "mean perimeter", "mean area"]].corr().min(axis=None) > 0.98


def test_try_complexity():
    facts, guess = prediction("random")
    assert guess.startswith("Training error falls")
    assert facts["training"] < 0.01
    assert facts["test"] == pytest.approx(0.5, abs=0.06)
    facts, guess = prediction("nearest")
    assert (guess, facts["training"]) == ("No", 0)
    assert facts["lowest"] < facts["test"] - 0.02


def test_try_scorecard():
    facts, guess = prediction("winner")
    assert guess == "No"
    assert facts["svm"] > facts["logistic"]
    assert kilobytes(facts["svm_size"]) > kilobytes(facts["logistic_size"])
    moons = facts_of("criteria", part="scorecard")
    facts, guess = prediction("other_data")
    assert guess == "Logistic regression"
    assert moons["tree"] > moons["logistic"]
    assert facts["logistic"] > facts["tree"]


def test_the_learners_and_the_data_follow_the_student_to_the_next_part():
    s = settings_of("criteria", models="naive_bayes", data="iris", repeats=2)
    assert set(dict(PAGE.link_to_part(s, "efficiency").values)) == {
        "lang",
        "part",
        "models",
        "data",
    }


def test_the_last_complexity_chart_labels_the_error_that_its_caption_gives():
    last = steps_at(part="complexity", models="tree", noise=50)[-1]
    assert "overfits" in last["caption"]
    assert f"**{last['panels'][1]['labels'][1]['text'].split()[-1]}**" in last["caption"]


def test_the_formula_has_the_captions_gap_before_rounding():
    link = {"models": "knn,logistic"}
    assert "{3.75}" in formulas_of(blocks_of("criteria", **link))[0]
    assert "**3.8**" in captions_of("criteria", **link)[-1]
