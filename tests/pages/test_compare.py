"""The page that compares methods: its claims, its growth, and its limits."""

import json
from itertools import product

import numpy as np
import pandas as pd
import pytest

import evalcore as ec
from evalcore.experiments import compare
from pages.compare import PAGE, chooser, experiment, lanes, methods, sizes, sweeps
from pages.compare.misses import Piles
from pages.kit.blocks import Button, Card, Code, TextTable
from tests.pages.parts import (
    blocks_of,
    every,
    facts_of,
    prose_of,
    results_of,
    settings_of,
    steps_of,
    tried,
)
from tests.pages.test_contract import assert_keeps_the_contract

pytestmark = pytest.mark.filterwarnings("ignore:The least populated class")

EXPERIMENTS = ("methods", "size", "folds", "ratio", "intervals")
QUICK = {"model": "naive_bayes", "datasets": 20, "n": 40}


def answer(name):
    """The right guess of a "Try this" question, and the results that its link shows."""
    link, guess = tried("compare", name)
    return guess, results_of("compare", **link)


def answering(name):
    return blocks_of("compare", **tried("compare", name)[0])


def code_of(**link):
    return every(Code, blocks_of("compare", **link))[0].source


def summary_of(results):
    return compare.summarise(pd.concat(results[1:])).set_index("method")


def pair_of(results, column):
    """The summaries of the stable and the unstable learner."""
    return [compare.summarise(pd.concat(part), column) for part in zip(*results, strict=True)]


def rows_of(**misses):
    table = pd.DataFrame(misses).reset_index(names="dataset")
    return table.melt("dataset", None, "method", "miss").assign(fits=1)


@pytest.mark.parametrize("lang", ["en", "vi"])
@pytest.mark.parametrize(
    "link",
    [
        *({"part": part, **QUICK} for part in EXPERIMENTS),
        {"part": "choose", "n": 10**9, "fit": 10**9, "budget": 0, "rarest": 0},
        {"part": "choose", "n": 0, "task": "regression"},
        {"data": "blobs", "noise": 0, **QUICK},  # every miss is zero
        {"data": "rare", "share": 0, "model": "logistic", "n": 0, "datasets": 0},
        {"data": "curve", "model": "linear", "degree": 99, "n": 0, "datasets": 0},
        {"part": "size", "data": "blobs", "noise": 0, **QUICK},
        {"part": "folds", "data": "curve", "n": 0, "datasets": 0},
        {"part": "ratio", "data": "rare", "share": 0, "n": 0, "datasets": 0},
        {"part": "ratio", "data": "blobs", "noise": 0, "datasets": 0},
        {"part": "intervals", "n": 0, "test": 99, "neighbours": 99, "datasets": 0},
        {"part": "intervals", "data": "curve", "n": 0, "test": 0, "datasets": 0},
    ],
    ids=str,
)
def test_any_link_is_presentable(link, lang):
    assert_keeps_the_contract("compare", link | {"lang": lang})


@pytest.mark.parametrize("part", EXPERIMENTS)
def test_a_growing_story_only_gains_steps(part):
    settings, results = (
        settings_of("compare", part=part, **QUICK),
        results_of("compare", part=part, **QUICK),
    )
    early, whole = (
        PAGE.part(part).build(settings, some)
        for some in (results[: PAGE.part(part).previews[0]], results)
    )
    assert "Still running" in prose_of(early) and "From 20" in prose_of(whole)
    first, last = steps_of(early), steps_of(whole)
    assert 0 < len(first) < len(last) and last[: len(first)] == first
    # The player lays a series out once, from its first story.
    for key in ("series", "shapes", "examples", "origins"):
        assert json.loads(early[0].json)[key] == json.loads(whole[0].json)[key]
    sized = [
        {b["sized"] for step in steps for b in step["bins"] if b["marks"]}
        for steps in (first, last)
    ]
    assert sized[0] == sized[1]
    assert all(step["legend"] == first[0]["legend"] for step in last)


@pytest.mark.parametrize("part", EXPERIMENTS)
def test_the_code_gives_the_pages_numbers(part):
    printed, link = [], {"part": part, **QUICK}
    exec(code_of(**link), {"print": printed.append})
    table, (shown,) = pd.concat(printed), every(TextTable, blocks_of("compare", **link))
    for value in table.coverage if part == "intervals" else table.rms:
        assert f"{100 * value:.1f}" in str(shown.rows)


def test_dots_and_diamonds_stand_at_their_misses():
    link = {"model": "naive_bayes"}
    rows, step = (
        pd.concat(results_of("compare", **link)[1:]),
        steps_of(blocks_of("compare", **link))[-1],
    )
    bins = {bin["name"]: bin for bin in step["bins"]}
    ticks = {g["text"]: g["at"][0] for g in step["guides"] if "text" in g}
    for method, misses in rows.groupby("method").miss:
        left, _, width, _ = bins[f"0 {method}"]["box"]
        dots, diamond = (
            np.array(bins[f"0 {method} {size}"]["at"])[:, 0] for size in ("small", "large")
        )
        read = 10 * (left + width * np.r_[dots, diamond] - ticks["0"]) / (ticks["+10"] - ticks["0"])
        expected = np.clip(100 * np.r_[misses[:100], misses.mean()], read.min(), read.max())
        assert read == pytest.approx(expected, abs=0.35)
    assert sum(len(b["marks"]) for b in step["bins"] if b["sized"] == "small") == lanes.MOST_DOTS
    assert "first 100" in step["legend"][0]["text"]


def test_the_reading_calls_a_tie_a_tie():
    base, settings = np.random.default_rng(0).normal(0, 0.03, 100), settings_of("compare")

    def reading(*sizes):
        misses = {method: size * base for method, size in zip(compare.METHODS, sizes, strict=False)}
        return methods.verdict(settings, Piles(rows_of(**misses)))

    assert reading(2, 1, 3).startswith("Closest to the truth is **hold-out**")
    assert "tie between **hold-out and stratified hold-out**" in reading(2, 1, 1.01)
    assert "**5 methods**" in reading(2, 1, 1, 1, 1, 1)
    assert "**all 3 methods**" in reading(1, 1, 1)


def test_repeating_helps_and_the_good_methods_end_up_close_together():
    guess, results = answer("repeat")
    rms = summary_of(results).rms
    assert guess == "It shrinks, but by less than half"
    assert 0.5 < rms["repeated_holdout"] / rms["holdout"] < 0.75
    assert rms.drop(["holdout", "stratified"]).max() < 1.1 * rms.min()


def test_the_closing_caption_says_why_the_training_score_ties_and_only_then():
    closing = steps_of(answering("repeat"))[-1]["caption"]
    tree, *batches = answer("repeat")[1]
    own = pd.concat(batches).query("method == 'training'").miss.mean()
    assert abs(own) < 0.01 and tree.miss.mean() > 0.1
    assert "barely memorises" in closing
    assert (
        f"{100 * own:+.1f} points" in closing and f"about {100 * tree.miss.mean():+.1f}" in closing
    )
    assert "has a star" not in steps_of(answering("memorise"))[-1]["caption"]
    easy = blocks_of("compare", data="blobs", noise=0, **QUICK)  # even a deep tree is right here
    assert "do not count on it" in steps_of(easy)[-1]["caption"]


def test_632_plus_flatters_a_memoriser_least():
    guess, results = answer("memorise")
    bias = summary_of(results).bias
    assert guess == "Bootstrap .632+"
    assert bias["training"] > bias[".632"] > 0.1 > abs(bias[".632+"])


def test_size_matters_more_than_method():
    (tiny, results), (large, _) = answer("tiny"), answer("large")
    rms = compare.summarise(pd.concat(results), within="n").set_index(["n", "method"]).rms
    assert (tiny, large) == ("No, they are about as close", "The one hold-out")
    assert rms[20, "leave_one_out"] == pytest.approx(rms[20, "10_fold"], rel=0.1)
    assert rms[20].min() > 0.07
    assert 2 * rms[10_000, "holdout"] < rms[300].min() < rms[300].max() < rms[20].min()
    cards = every(Card, answering("tiny"))[:3]
    for card, outcome in zip(cards, ["No gain here", "Borne out", "Borne out"], strict=True):
        assert outcome in prose_of(card.blocks)


@pytest.mark.parametrize(
    ("n", "misses", "outcome"),
    [
        (20, {"leave_one_out": 0.5, ".632+": 0.5}, "yes"),
        (20, {"out_of_bag": 0.5}, "partly"),
        (20, {"leave_one_out": 2}, "no"),
        (100, {"holdout": 2}, "yes"),
        (100, {}, "no"),
        (10_000, {"holdout": 0.5}, "yes"),
        (10_000, {"holdout": 2}, "no"),
    ],
)
def test_the_verdict_on_the_lecture_follows_the_result(n, misses, outcome):
    base = np.random.default_rng(0).normal(0, 0.03, 50)

    def rows(size, sized):
        return rows_of(**{method: sized.get(method, 1) * base for method in sizes.ALL}).assign(
            n=size
        )

    table = pd.concat(rows(size, sized) for size, sized in ({100: {}} | {n: misses}).items())
    assert compare.check_advice(table)[n].outcome == outcome


@pytest.mark.parametrize("data", ["moons", "curve"])
def test_the_tree_is_the_less_stable_learner(data):
    sample = ec.load(data, n=60)
    splits, grid = ec.kfold(sample, 10), sample.population.fresh.matrix[:2000]
    stable, unstable = (
        ec.evaluate(learner, sample, splits).predict(grid).var(axis=0).mean()
        for learner in sweeps.learners(settings_of("compare", data=data))
    )
    assert unstable > 2 * stable


def test_two_folds_are_harsh_and_more_than_five_gain_little():
    guess, results = answer("two")
    assert guess == "Too harshly"
    for table in pair_of(results, "k"):
        assert table.bias[0] < min(table.bias[3], -2 * table.bias_se[0])
        assert table.rms[2] < 1.1 * table.rms.min()
    guess, results = answer("five")
    assert guess == "It changes little"
    for table in pair_of(results, "k"):
        assert table.rms[5] == pytest.approx(table.rms[2], rel=0.15)


def test_both_ends_of_the_split_ratio_are_bad():
    guess, results = answer("small_test")
    stable, unstable = (t.set_index("test_size") for t in pair_of(results, "test_size"))
    assert guess == "A large spread"
    assert stable.spread[5] > 5 * abs(stable.bias[5])
    assert stable.rms.idxmin() > unstable.rms.idxmin()
    for table in (stable, unstable):
        assert table.rms[33] < min(1.25 * table.rms.min(), table.rms[[5, 90]].min() / 2)
    guess, results = answer("large_test")
    assert guess == "A score that is far too harsh"
    for table in pair_of(results, "test_size"):
        assert table.test_size[6] == 60 - 6 and table.bias[6] < -0.1


def test_what_the_intervals_hold():
    link, guess = tried("compare", "naive")
    held = facts_of("compare", **link)
    assert guess == "About half the time"
    assert 0.4 < held["repeats"] < 0.6 and held["repeats_corrected"] > 0.92
    link, guess = tried("compare", "starved")
    held = facts_of("compare", **link)
    assert guess == "The score of the model trained on 12"
    assert held["scored"] > 0.9 and held["single"] < 0.6


def test_an_interval_is_crossed_out_when_it_misses_the_line():
    step = steps_of(answering("naive"))[-1]
    bars = [bin["box"] for bin in step["bins"] if bin["name"].startswith("bar")]
    clear = {i for i, (left, _, width, _) in enumerate(bars) if not left <= 0.5 <= left + width}
    touching = {i for i, (left, _, width, _) in enumerate(bars) if 0.5 in (left, left + width)}
    assert clear and clear == set(step["wrong"]) - touching
    assert "Repeated hold-out, naive" in step["caption"]


def test_every_reason_is_reached_and_links_to_its_experiment():
    reasons, code = set(), {part: code_of(part=part, **QUICK) for part in EXPERIMENTS}
    for n, rarest, fit, lang in product(
        [30, 500, 10**5], [2, 10, 50], [0, 100, 3600], ["en", "vi"]
    ):
        link = {"lang": lang, "part": "choose", "n": n, "rarest": rarest, "fit": fit}
        advice = chooser.advice_for(settings_of("compare", **link), n, fit)
        evidence = dict(every(Button, blocks_of("compare", **link))[0].link.values)
        reasons.add(advice.reason)
        assert f"compare.{advice.experiment}(" in code[evidence["part"]]
    assert reasons == set(compare.REASONS)


@pytest.mark.parametrize("part", EXPERIMENTS)
def test_the_heaviest_link_gets_fewer_datasets_and_each_once(part):
    settings = settings_of("compare", part=part, model="tree", n=10**6, datasets=10**6)
    jobs = [j for j in PAGE.part(part).jobs(settings) if j.function != methods.measure_deep_tree]
    numbers = [number for job in jobs for number in job.arguments[-1]]
    total = max(numbers) + 1
    assert sorted(numbers) == sorted(
        [*range(total)] * (len(sizes.METHODS) if part == "size" else 1)
    )
    assert len(jobs) < 30 and len(jobs[0].arguments[-1]) >= experiment.FIRST
    if part != "ratio":  # which is quick enough for all that can be asked for
        assert f"uses {total} datasets instead of" in experiment.status(settings, total, True).text


def test_language_and_the_number_of_datasets_share_batches():
    few, many = (
        methods.PART.jobs(settings_of("compare", lang=lang, datasets=datasets))
        for lang, datasets in (("en", 200), ("vi", 500))
    )
    assert few[:-1] == many[: len(few) - 1]


@pytest.mark.parametrize(
    ("link", "total"),  # as the first release ran them
    [
        ({"model": "tree"}, 180),
        ({"n": 300, "datasets": 1000}, 390),
        ({"part": "size", "datasets": 500}, 100),
        ({"part": "size", "model": "tree"}, 20),
        ({"part": "folds", "n": 200}, 210),
        ({"part": "intervals", "model": "tree", "n": 300, "datasets": 1000}, 390),
    ],
    ids=str,
)
def test_a_released_link_keeps_its_number_of_datasets(link, total):
    settings = settings_of("compare", **link)
    assert PAGE.part(settings.part).jobs(settings)[-1].arguments[-1].stop == total


def test_only_a_link_to_a_step_or_an_answer_waits_for_the_whole_experiment():
    links = ({}, {"step": 9}, {"try": "repeat"})
    waits = [methods.PART.needs_the_end(settings_of("compare", **link)) for link in links]
    assert waits == [False, True, True]
