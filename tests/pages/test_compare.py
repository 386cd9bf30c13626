"""The page that compares methods: its claims, its growth, and its limits."""

import json
from itertools import product

import numpy as np
import pandas as pd
import pytest

import evalcore as ec
from evalcore.experiments import compare
from pages.compare import PAGE, chooser, lanes, methods, running, sizes, sweeps
from pages.kit import work
from pages.kit.frame import parts
from pages.kit.frame.parts import run
from tests.pages.parted import assert_presentable, results_of, told, tried
from tests.pages.stories import settings_of, steps_of, try_link

pytestmark = pytest.mark.filterwarnings("ignore:The least populated class")

EXPERIMENTS = ("methods", "size", "folds", "ratio", "intervals")
QUICK = {"model": "naive_bayes", "datasets": 20, "n": 40}


def answer(name):
    """The right guess of a "Try this" question, and the results that its link shows."""
    return tried("compare", name)[1], results_of("compare", **try_link("compare", name)[0])


def summary_of(results):
    return compare.summarise(pd.concat(results)).set_index("method")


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
    assert_presentable(told("compare", lang, **link))


@pytest.mark.parametrize("part", EXPERIMENTS)
def test_a_growing_story_only_gains_steps(part):
    settings, results = (
        settings_of("compare", part=part, **QUICK),
        results_of("compare", part=part, **QUICK),
    )
    early, whole = (PAGE.parts[part].tell(settings, some) for some in (results[:1], results))
    assert "Still running" in early.status and "From 20" in whole.status
    first, last = steps_of(early.film), steps_of(whole.film)
    assert 0 < len(first) < len(last) and last[: len(first)] == first
    # The player lays a series out once, from its first story.
    for key in ("series", "shapes", "examples", "origins"):
        assert json.loads(early.film.json)[key] == json.loads(whole.film.json)[key]
    sized = [
        {b["sized"] for step in steps for b in step["bins"] if b["marks"]}
        for steps in (first, last)
    ]
    assert sized[0] == sized[1]
    assert all(step["legend"] == first[0]["legend"] for step in last)


@pytest.mark.parametrize("part", EXPERIMENTS)
def test_the_code_gives_the_pages_numbers(part):
    printed, link = [], {"part": part, **QUICK}
    telling = told("compare", **link)
    exec(telling.code, {"print": printed.append})
    table = pd.concat(printed)
    for value in table.coverage if part == "intervals" else table.rms:
        assert f"{100 * value:.1f}" in telling.table


def test_dots_and_diamonds_stand_at_their_misses():
    link = {"model": "naive_bayes"}
    rows, step = (
        pd.concat(results_of("compare", **link)),
        steps_of(told("compare", **link).film)[-1],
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
        return methods.verdict(settings, lanes.Piles(rows_of(**misses)))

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


def test_the_training_score_gets_a_warning_only_where_it_ties():
    assert "do not count on it" in told("compare", model="naive_bayes").lead
    assert "do not count on it" not in told("compare", **try_link("compare", "memorise")[0]).lead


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
    cards = told("compare", **try_link("compare", "tiny")[0]).cards
    for card, outcome in zip(cards, ["No gain here", "Borne out", "Borne out"], strict=True):
        assert f"[{outcome}]" in card.text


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

    def piles(sized):
        return lanes.Piles(rows_of(**{method: sized.get(method, 1) * base for method in sizes.ALL}))

    found = {100: piles({})} | {n: piles(misses)}
    assert sizes.TESTS[n](settings_of("compare", part="size"), found)[0] == outcome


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
    held, guess = tried("compare", "naive")
    assert guess == "About half the time"
    assert 0.4 < held["repeats"] < 0.6 and held["repeats_corrected"] > 0.92
    held, guess = tried("compare", "starved")
    assert guess == "The score of the model trained on 12"
    assert held["scored"] > 0.9 and held["single"] < 0.6


def test_an_interval_is_crossed_out_when_it_misses_the_line():
    step = steps_of(told("compare", **try_link("compare", "naive")[0]).film)[-1]
    bars = [bin["box"] for bin in step["bins"] if bin["name"].startswith("bar")]
    clear = {i for i, (left, _, width, _) in enumerate(bars) if not left <= 0.5 <= left + width}
    touching = {i for i, (left, _, width, _) in enumerate(bars) if 0.5 in (left, left + width)}
    assert clear and clear == set(step["wrong"]) - touching
    assert "Repeated hold-out, naive" in step["caption"]


def test_every_reason_is_reached_and_links_to_its_experiment():
    reasons, code = set(), {part: told("compare", part=part, **QUICK).code for part in EXPERIMENTS}
    for n, rarest, fit, lang in product(
        [30, 500, 10**5], [2, 10, 50], [0, 100, 3600], ["en", "vi"]
    ):
        settings = settings_of("compare", lang, part="choose", n=n, rarest=rarest, fit=fit)
        advice, telling = chooser.advice_for(settings, n, fit), chooser.tell(settings, [])
        reasons.add(advice.reason)
        assert f"compare.{advice.experiment}(" in code[telling.evidence["part"]]
    assert reasons == set(compare.REASONS)


@pytest.mark.parametrize("part", EXPERIMENTS)
def test_the_heaviest_link_gets_fewer_datasets_and_each_once(part):
    settings = settings_of("compare", part=part, model="tree", n=10**6, datasets=10**6)
    jobs = PAGE.parts[part].jobs(settings)
    numbers = [number for job in jobs for number in job[-1]]
    total = max(numbers) + 1
    assert sorted(numbers) == sorted(
        [*range(total)] * (len(sizes.METHODS) if part == "size" else 1)
    )
    assert len(jobs) < 30
    if part != "ratio":  # which is quick enough for all that can be asked for
        assert f"uses {total} datasets instead of" in running.status(settings, total, True)


def test_language_and_the_number_of_datasets_share_batches():
    few, many = (
        methods.jobs(settings_of("compare", lang, datasets=datasets))
        for lang, datasets in (("en", 200), ("vi", 500))
    )
    assert few[:-1] == many[: len(few) - 1]


def test_a_run_draws_early_and_a_finished_one_comes_back_in_one_run(run_page, monkeypatch):
    drawn, tasks = [], []
    monkeypatch.setattr(parts, "show_player", lambda film, *_: drawn.append(len(steps_of(film))))
    monkeypatch.setattr(work.pool, "run", lambda task, _: tasks.append(task.func) or task())
    run_page("compare", seed=71, **QUICK)
    assert (drawn, tasks) == ([5, 11], [run, run])
    run_page("compare", seed=71, lang="vi", **QUICK)
    assert (drawn, tasks) == ([5, 11, 11], [run, run])
    run_page("compare", seed=72, step=9, **QUICK)  # a link to a step needs the whole story
    assert drawn[3:] == [11]
