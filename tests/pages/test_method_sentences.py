"""The method lessons' sentences against their numbers, at awkward settings."""

import json
import random
import re

import numpy as np
import pytest

import evalcore as ec
from evalcore.experiments import own_data
from pages.kit import budget, choices
from pages.kit.pictures.model_view import feature_names
from pages.kit.text import LANGUAGES, Text
from tests.pages.method_runs import LESSONS, run_of
from tests.pages.parts import (
    blocks_of,
    captions_of,
    facts_of,
    formulas_of,
    part_of,
    prose_of,
    settings_of,
    steps_of,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
EN = Text("en")
BAD_PLURAL = re.compile(
    r"(?<![\d.,/])(?<!example )(?<!Fold )(?<!Round )1 (never drawn \S+ are|(test )?examples|"
    r"folds|rounds|fits|splits|repetitions|neighbours|shuffles|are|were|have)\b"
)


def all_words(page, **link):
    blocks = blocks_of(page, **link)
    return " ".join([*captions_of(page, **link), prose_of(blocks)]).replace("**", "")


def small_links(page, count, **choose):
    """Seeded links to small data, less those that are refused."""
    rng = random.Random(page)
    options = {"n": [5, 10, 12, 20], "test": [5, 10, 33, 95], "repeats": [1, 2, 9], "k": [2, 20]}
    options |= {"seed": range(9), "again": [0, 1], "stratify": [0, 1], "share": [2, 15, 50]}
    for _ in range(count):
        link = {name: rng.choice(values) for name, values in (options | choose).items()}
        try:
            yield link, run_of(page, **link)
        except ec.EvaluationError:
            continue


@pytest.mark.parametrize("page", LESSONS)
def test_counts_intervals_and_gaps_agree_with_the_run(page):
    choose = {"data": ["moons", "rare", "curve"], "metric": list(ec.METRICS)}
    for link, run in small_links(page, 20, **choose):
        words = all_words(page, **link)
        assert not BAD_PLURAL.search(words), link
        assert not re.search(r"from (\S*\d%?) to \1[;. ]", words), link
        if ends := re.search(r"interval[^.]* from (\S+) to (\S+)\.( |$)", words):
            low, high = (float(re.sub("[%,]", "", e).replace("−", "-")) for e in ends.groups()[:2])
            scale = 100 if "%" in ends[1] else 1
            slack = 0.01 * max(abs(low), abs(high))
            assert low - slack <= scale * run.estimate <= high + slack, link
        if other := re.search(r"Choose (accuracy|MAE) to see one", words):
            assert "95%" in all_words(page, **link | {"metric": other[1].lower()}), link
        assert not re.search(r"(?<![\d.])0\.0+( points)? away", words), link


@pytest.mark.parametrize("page", [page for page in LESSONS if page != "stratified"])
@pytest.mark.parametrize("metric", ec.metrics_for("regression"))
def test_regression_has_no_classes_and_explains_its_symbols(page, metric):
    link = {"data": "curve", "n": 20, "repeats": 3, "metric": metric}
    words, formulas = all_words(page, **link), " ".join(formulas_of(blocks_of(page, **link)))
    assert not re.search(r"\bclass|AUC|accuracy", words)
    assert ("d(x)" in formulas) == ("d(x) is the true value" in words)
    assert not re.search(r"lớp|AUC", all_words(page, lang="vi", **link))


def test_a_rare_class_gets_an_interval_round_its_estimate_or_none():
    link = {"data": "rare", "k": 20}
    run = run_of("kfold", metric="balanced_accuracy", **link)
    low, high = run.result.interval(run.metric)
    assert low < run.estimate < high
    assert f"accuracy from {low:.1%} to {high:.1%}" in all_words("kfold", metric=run.metric, **link)
    assert "no sound interval" in all_words("kfold", metric="precision", **link)


def test_advice_can_be_followed():
    link = {"data": "curve", "n": 20}
    assert "Raise the test share" in all_words("holdout", test=5, **link)
    assert "A 95% interval" in all_words("holdout", test=10, **link)
    assert "stratified" not in prose_of(blocks_of("leave_one_out", metric="auc"), "note")
    iris = ec.load("iris")
    seed = next(s for s in range(99) if np.bincount(iris.subsample(10, s).target).min() == 1)
    with pytest.raises(ec.EvaluationError, match=r"Use more examples or other data\.$"):
        blocks_of("stratified", data="iris", n=10, seed=seed)


def test_stratifying_says_when_it_cannot_help():
    seen = set()
    for link, run in small_links("stratified", 25, data=["rare", "iris"], n=[20, 30, 60]):
        test = len(run.splits.test[0])
        splits = ec.repeated_holdout(run.data, test, 40, stratify=True)
        sets = (*splits.train, *splits.test)
        misses = any(len(set(run.data.target[rows])) < len(run.data.classes) for rows in sets)
        captions = captions_of("stratified", **link)
        assert ("cannot help" in captions[-1]) == misses, link
        assert not any("its share, **0**" in caption for caption in captions)
        seen.add(misses)
    assert seen == {True, False}


def test_stratified_repetitions_expect_a_class_that_is_never_tested():
    link = {"data": "rare", "share": 5, "test": 10, "stratify": 1}
    assert "cannot help" in prose_of(blocks_of("repeated_holdout", **link), "note")
    assert facts_of("repeated_holdout", **link)["expected_share"] == pytest.approx(
        (3 + 57 * (1 - 6 / 57) ** 10) / 60
    )
    overlap = captions_of("repeated_holdout", repeats=100, **link)[-2]
    assert "**3** examples were never tested (we expect 3.0)" in overlap


@pytest.mark.parametrize("n", [10, 20, 25, 30, 60, 120, 600])
def test_the_share_slider_shows_the_share_that_the_data_has(n):
    for asked in range(2, 51):
        s = settings_of("stratified", n=n, share=asked)
        (slider,) = [control for control in s.controls if control.name == "share"]
        data, unclamped = choices.dataset(s), ec.load("rare", n, share=asked / 100)
        assert slider.shown(EN, s.share) == f"{data.y.mean():.0%}"
        assert data.population == unclamped.population  # so a link keeps its numbers
    stops = [slider.shown(EN, value) for value in slider.positions(s.share)]
    assert len(stops) == len(set(stops))


def test_only_a_class_that_is_rarer_is_called_the_rarest():
    assert "rarest" not in captions_of("stratified", data="iris")[0]
    assert "rarest class, cultivar 3" in captions_of("stratified", data="wine")[0]


def test_leave_one_out_caps_the_neighbours_of_its_comparison():
    assert "ask 18 neighbours" in all_words("leave_one_out", neighbours=19)
    assert "ask 18" not in all_words("leave_one_out", neighbours=18)


def test_bootstrap_rounds_keep_their_numbers_when_some_are_dropped():
    draws = np.random.RandomState(5).randint(0, 5, (200, 5))
    tested = [place + 1 for place, drawn in enumerate(draws) if len(set(drawn)) < 5]
    blocks = blocks_of("bootstrap", n=5)
    assert steps_of(blocks)[-1]["panels"][1]["data"][0]["x"] == tested
    assert captions_of("bootstrap", n=5)[-3].startswith(f"Round {tested[-1]} ")
    assert prose_of(blocks, "note").startswith(f"{200 - len(tested)} rounds drew every example")


def test_the_positive_class_is_named_without_being_called_rare():
    moons = ec.load("moons", share=0.2)
    upload = ec.Dataset.from_arrays(moons.X, np.where(moons.y, "no", "yes"))
    words = all_words("holdout", upload=upload, data="own", metric="recall")
    assert "is `yes`." in words and "rarer" not in words


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes"])
def test_real_data_has_its_names_in_each_language(name):
    data = ec.load(name)
    for lang in LANGUAGES:
        assert len(set(feature_names(data, Text(lang)))) == data.X.shape[1]
    if data.is_classification:
        assert feature_names(data, EN) == [column.replace("_", " ") for column in data.X]
    else:
        assert "target" not in json.dumps(steps_of(blocks_of("holdout", data=name, lang="vi")))


def patients(count=30, visits=4):
    """Labels are random, so only recognising the patient scores."""
    rng, who = np.random.default_rng(0), np.repeat(np.arange(count), visits)
    X = rng.normal(size=(count, 3))[who] + rng.normal(0, 0.01, (len(who), 3))
    return ec.Dataset.from_arrays(X, rng.permutation(count)[who] % 2, groups=who)


@pytest.mark.parametrize("page", LESSONS)
def test_a_lesson_on_grouped_rows_ends_with_both_scores(page):
    upload = patients()
    link = {"upload": upload, "data": "own", "neighbours": 1, "repeats": 2}
    check = own_data.check_leak(upload, ec.learner("knn", k=1), "accuracy")
    assert check.random > 0.95 > 0.7 > check.honest
    last = steps_of(blocks_of(page, **link))[-1]
    assert f"{check.random:.1%}, but keeping" in last["caption"]
    assert f"**{check.honest:.1%}**: the random split flatters" in last["caption"]
    assert last["panels"][-1]["data"][0]["x"] == pytest.approx(
        [facts_of(page, **link)["estimate"], check.random, check.honest]
    )


@pytest.mark.parametrize("mode", ["split", "nested"])
def test_the_validation_lesson_ends_with_both_scores_too(mode):
    s = settings_of("validation", upload=patients(), data="own", mode=mode, candidates=2)
    steps = steps_of(part_of(s).build(s, [part_of(s).jobs(s)[0]()]))
    assert "keeping related rows together" in steps[-1]["caption"]


def test_a_costly_check_takes_a_sample_and_says_so(monkeypatch):
    monkeypatch.setattr(budget, "LEAK_CHECK_SECONDS", 0)
    monkeypatch.setattr(budget, "FEWEST_LEAK_ROWS", 80)
    last = captions_of("holdout", upload=patients(), data="own")[-1]
    assert last.endswith("Both use a sample of 80 rows.")


def test_the_last_step_claims_only_what_the_check_found():
    def last(upload, **link):
        return captions_of("kfold", upload=upload, data="own", **link)[-1]

    moons, rng = ec.load("moons"), np.random.default_rng(0)
    assert "truth stays unknown" in last(ec.Dataset.from_arrays(moons.X, moons.y))
    copies = ec.Dataset.from_arrays(np.tile(moons.X, (2, 1)), np.tile(moons.y, 2))
    assert "have copies" in last(copies)
    unrelated = ec.Dataset.from_arrays(moons.X, moons.y, groups=np.arange(60) // 2)
    assert "no leak shows" in last(unrelated)
    days = np.arange(120)
    drifting = ec.Dataset.from_arrays(rng.normal(size=(120, 1)), days + 0.5, times=days)
    assert "given the time as a feature" in last(drifting)
    assert "no honest score" in last(drifting, n=12, neighbours=8)
    assert "thời gian" in last(drifting, lang="vi")


def test_the_honest_score_is_in_the_budget():
    def seconds(upload):
        s = settings_of("holdout", upload=upload, data="own")
        return sum(job.seconds for job in part_of(s).jobs(s))

    grouped = patients()
    assert seconds(grouped) > seconds(ec.Dataset.from_arrays(grouped.X, grouped.y))


def test_leave_one_out_says_why_asking_everyone_scores_nothing():
    assert (
        "the minority: the accuracy is **0.0%**" in captions_of("leave_one_out", neighbours=19)[-1]
    )
    assert "minority" not in captions_of("leave_one_out", neighbours=19, share=30)[-1]
