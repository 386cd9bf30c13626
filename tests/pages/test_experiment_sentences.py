"""On seeded settings, what /compare and /pitfalls say agrees with the numbers beside it."""

import re
from bisect import bisect
from itertools import product

import numpy as np
import pandas as pd
import pytest

from evalcore.experiments import compare
from evalcore.experiments.compare.summary import barely_memorises
from pages.compare import methods
from pages.kit.blocks import Button, Marked, TextTable
from pages.pitfalls import PITFALLS, lesson
from tests.pages.parts import blocks_of, every, prose_of, settings_of, steps_of
from tests.pages.test_compare import rows_of
from tests.pages.test_pitfalls import captions, story


def numbers(text):
    return [float(n.replace("−", "-")) for n in re.findall(r"−?\d+(?:\.\d+)?", text)]


def result_of(**link):
    return PITFALLS[link["part"]].run(settings_of("pitfalls", **link))


def test_stars_and_extremes_follow_the_printed_misses():
    rng, kinds = np.random.default_rng(0), set()
    s, base = settings_of("compare", model="naive_bayes", datasets=20), rng.normal(size=20)
    for width in (0, 0.002, 0.004, 0.01, 0.01, 0.02, 0.02, 0.03):
        sizes = width * rng.uniform(1, 1.3, len(compare.METHODS))
        rows = rows_of(**{m: size * base for m, size in zip(compare.METHODS, sizes, strict=True)})
        rows = rows.assign(truth=0.8, estimate=0.8 + rows.miss)
        blocks = methods.build(s, [rows[rows.method == "training"], rows])
        cells = [row[1] for row in every(TextTable, blocks)[0].rows]
        stars = [numbers(cell.text)[0] for cell in cells if isinstance(cell, Marked)]
        others = [numbers(cell)[0] for cell in cells if isinstance(cell, str)]
        assert max(stars) < min(others, default=np.inf)

        misses, said = stars + others, steps_of(blocks)[-3]["caption"]
        for tied in (misses.count(min(misses)), misses.count(max(misses))):
            kinds.add(min(tied, 3))
            assert tied < 3 or ("every method" if tied == 10 else f"{tied} methods") in said
            assert tied != 2 or " and " in said
    assert kinds == {1, 2, 3}


def test_a_model_that_memorises_less_than_a_deep_tree_may_still_memorise():
    luck = np.random.default_rng(0).normal(0, 0.04, 50)
    found = [
        barely_memorises(luck + own, luck + tree) for own, tree in ((0, 0.2), (0.1, 0.2), (0, 0))
    ]
    assert found == [True, False, False]


def test_advice_is_not_borne_out_by_misses_that_print_alike():
    base = np.random.default_rng(0).normal(size=50)
    misses = {"holdout": 0.0004 * base, "10_fold": 0.0002 * base, "leave_one_out": 0.0002 * base}
    large = {method: each / 2 for method, each in misses.items()}
    table = pd.concat([rows_of(**misses).assign(n=100), rows_of(**large).assign(n=10_000)])
    assert compare.versus(table[table.n == 100], "holdout", "10_fold") == "farther"
    assert [check.outcome for check in compare.check_advice(table).values()] == ["no", "no"]


def test_intervals_that_hold_equally_seldom_are_called_a_tie():
    seen = set()
    for data, noise in (("blobs", 5), ("moons", 30)):
        link = {"data": data, "noise": noise, "model": "naive_bayes", "datasets": 20, "n": 40}
        blocks = blocks_of("compare", part="intervals", **link)
        held = [numbers(row[1].text)[0] for row in every(TextTable, blocks)[0].rows]
        tied, said = held.count(min(held)), steps_of(blocks)[-1]["caption"]
        assert (f"lowest {tied} tie" if tied > 1 else "lowest is") in said
        assert f"**{min(held):.0f}%**" in said
        seen.add(tied > 1)
    assert seen == {True, False}


def test_the_chooser_says_where_its_experiment_differs():
    seen = set()
    for n, rarest, fit in product([10, 100, 500, 10**6], [1, 50], [0, 100, 3600]):
        blocks = blocks_of("compare", part="choose", n=n, rarest=rarest, fit=fit)
        link, note = dict(every(Button, blocks)[0].link.values), prose_of(blocks, "small")
        opened = dict(settings_of("compare", **link).values)
        used = opened.get("n", n)  # the experiment on size tries them all
        assert all(str(opened[name]) == link[name] for name in link.keys() - {"lang"})
        assert (f"simulates {used} examples" in note) == (used != n)
        assert (f"share of {opened['share']}%" in note) == (opened["share"] != rarest)
        seen.add(used != n)
    assert seen == {True, False}


@pytest.mark.parametrize("part", PITFALLS)
def test_a_guess_is_judged_by_the_scores_on_the_board(part):
    for seed, guess in enumerate("ABCD"):
        last = story(part=part, seed=seed, guess=guess)[-1]
        wrong, right, truth = (numbers(t)[0] for t in last["panels"][1]["data"][0]["text"])
        kind, expected = {
            "selection": ("score", wrong),
            "scaling": ("gap", round(wrong - right, 1)),
            "time": ("ratio", round(truth / wrong, 2)),
        }.get(part, ("gap", round(wrong - truth, 1)))
        assert numbers(last["caption"])[0] == expected
        assert ("Well guessed" in last["caption"]) == (bisect(lesson.EDGES[kind], expected) == seed)


def test_folds_and_tries_that_tie_are_called_a_tie():
    seen = set()
    for seed, k in product(range(5), (2, 10)):
        link = {"part": "best_fold", "k": k, "n": 30, "seed": seed}
        scores, said = result_of(**link).folds.scores("accuracy"), " ".join(captions(**link))
        tied = np.isclose(scores, scores.max()).sum()
        assert (f"**{tied}** folds tie" in said) == (tied > 1)
        assert ("score the same" in said) == (tied == k)
        seen.add(("folds", tied > 1))
    for seed in range(10):
        link = {"part": "seeds", "tries": 2, "tested": 10, "seed": seed}
        result, said = result_of(**link), " ".join(captions(**link))
        is_tie, is_lucky = result.scores[0] == result.scores[1], result.wrong > result.truth
        assert ("**2** tries tie" in said) == is_tie
        assert ("an easy test set" in said) == is_lucky
        seen |= {("tries", is_tie), ("luck", is_lucky)}
    assert len(seen) == 6


def test_recognising_the_patient_is_claimed_only_where_it_pays():
    for noise, seed in product((5, 50, 100), range(3)):
        link = {"part": "groups", "noise": noise, "seed": seed}
        result, claimed = result_of(**link), "recognising the patient" in captions(**link)[3]
        gain = result.wrong - max(result.right, result.truth)
        assert gain > 0.05 if claimed else gain < 0.13  # the margin of 120 rows lies between


def test_no_twin_and_no_move_are_not_called_one():
    said = [captions(part="oversampling", share=49, seed=seed)[2] for seed in range(6)]
    assert any("that is luck" in each for each in said) and not any("**0 of" in s for s in said)
    said = [captions(part="scaling", n=150, seed=seed)[3] for seed in range(8)]
    assert any("is still" in each for each in said)
    assert all(len(set(numbers(each))) == 2 for each in said if "moves" in each)
