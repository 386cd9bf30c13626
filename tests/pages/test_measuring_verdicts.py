"""Seeded sweeps: each sentence or star that names a winner agrees with the numbers beside it."""

import random
import re

import numpy as np
import pytest
from scipy import stats

from evalcore.experiments.criteria import resources
from evalcore.experiments.criteria.robustness import DAMAGES
from pages.criteria import robustness
from pages.kit.blocks import Marked, TextTable
from pages.kit.pictures.plots import name_of
from tests.pages.parts import (
    blocks_of,
    captions_of,
    every,
    formulas_of,
    part_of,
    prose_of,
    results_of,
    settings_of,
    steps_of,
)

QUICK = ["knn", "naive_bayes", "logistic", "tree"]


def sweep(count, *reported, **fixed):
    """Links that once had a wrong sentence, and then seeded ones."""
    rng, links = random.Random(0), list(reported)
    for seed in range(count):
        drawn = {"data": rng.choice(["moons", "blobs", "noise"]), "noise": rng.choice([5, 20, 60])}
        drawn |= {"n": rng.choice([60, 97, 150]), "seed": seed}
        links.append(drawn | {"models": ",".join(rng.sample(QUICK, rng.randint(1, 4)))})
    return pytest.mark.parametrize("link", [link | fixed for link in links], ids=str)


def numbers(text):
    written = re.findall(r"−?\d+(?:\.\d+)?", re.sub(r"\{,\}|(?<=\d),(?=\d)", "", text))
    return [float(each.replace("−", "-")) for each in written]


def names_in(text):
    return set(re.findall(r"k-NN|Naive Bayes|Logistic|Tree|SVM|Baseline", text))


def highest(values):
    return {name for name, value in values.items() if value == max(values.values())}


def is_noise(gaps):
    """Nadeau and Bengio's test for ten folds, by hand."""
    return abs(gaps.mean()) <= stats.t.ppf(0.975, 9) * gaps.std(ddof=1) * np.sqrt(1 / 10 + 1 / 9)


@sweep(12, {"data": "blobs"}, {"data": "iris"})
def test_accuracy(link):
    means, *duels = steps_of(blocks_of("criteria", **link))[11:]
    chart = means["panels"][0]
    dots = [round(100 * trace["x"][0], 1) for trace in chart["data"][1::2]]
    shown = dict(zip(chart["layout"]["yaxis"]["ticktext"], dots, strict=True))
    assert names_in(means["caption"]) == highest(shown)
    assert ("tie" in means["caption"]) == (len(highest(shown)) > 1)
    assert not re.search(r"from (\S+) to \1\.", means["caption"])
    for caption in (step["caption"] for step in duels):
        assert ("**tie**" in caption) == (len({shown[name] for name in names_in(caption)}) == 1)
        if "leads" in caption:
            first, second, gap, p = numbers(caption)
            assert 0 < gap == pytest.approx(first - second)
            assert ("may be noise" in caption) == (p >= 0.05)


@sweep(4, {}, part="robustness")
def test_robustness(link):
    s, captions = settings_of("criteria", **link), iter(captions_of("criteria", **link))
    curves = robustness.gather(s, results_of("criteria", **link))
    for kind, step in ((kind, step) for kind in DAMAGES for step in range(5)):
        folds = {name_of(s.t, name): curve[step] for name, curve in curves[kind].items()}
        best = highest({name: round(100 * each.mean(), 1) for name, each in folds.items()})
        caption, top = next(captions), folds[min(best)]
        if best == set(folds):
            assert not names_in(caption)
        elif len(best) > 1:
            assert (names_in(caption), " tie " in caption) == (best, True)
        else:
            close = {name for name in set(folds) - best if is_noise(top - folds[name])}
            assert (names_in(caption), "leads" in caption) == (best | close, not close)


@sweep(6, {"model": "logistic", "data": "blobs"}, {"noise": 50}, part="complexity", models="tree")
def test_complexity(link):
    *growing, end = captions_of("criteria", **link)
    errors = [numbers(caption)[-1] for caption in growing]
    assert numbers(end)[:2] == [min(errors), numbers(growing[np.argmin(errors)])[0]]
    assert ("no harm" in end) == (errors[-1] == min(errors))
    if "overfits" in end:  # a sign test needs this many more mistakes
        assert (errors[-1] - min(errors)) / 100 * settings_of("criteria", **link).n > 3.5
    assert "overfits" in end or link.get("noise") != 50


@sweep(3, {"data": "blobs", "noise": 5, "n": 60, "models": "knn,tree"}, part="scorecard")
def test_stars(link, monkeypatch):
    monkeypatch.setattr(resources, "seconds_of", lambda task: 0.001)
    (table,) = every(TextTable, blocks_of("criteria", **link))
    for name, *row in [table.rows[0], *table.rows[2:7]]:
        texts = [cell.text if isinstance(cell, Marked) else cell for cell in row]
        sign = 1 if name in ("Accuracy", "Robustness") else -1
        best = highest({place: sign * numbers(text)[0] for place, text in enumerate(texts)})
        starred = {place for place, text in enumerate(texts) if "★" in text}
        assert starred == (best if len(best) < len(row) else set())


@pytest.mark.parametrize("seed", range(5))
def test_sums_and_ratios_of_times_follow_from_the_printed_ones(seed):
    def built(part):
        s, rng = settings_of("criteria", part=part), np.random.default_rng(seed)
        supplied = [
            resources.Resources(*rng.uniform(0.001, 0.009, 2), 900) for _ in part_of(s).jobs(s)
        ]
        return part_of(s).build(s, supplied)

    once, batches, each, total = numbers(formulas_of(built("efficiency"))[0])
    assert total == pytest.approx(once + batches * each, abs=0.051)
    lead, drawn, *_ = built("scalability")
    slopes = {label.text: numbers(label.text)[0] for label in drawn.charts[0].labels}
    slope, factor = numbers(lead.text)[-2:]
    assert (slope, names_in(lead.text)) == (max(slopes.values()), names_in(str(highest(slopes))))
    assert factor == float(f"{10**slope:.2g}")


@sweep(12, {"data": "noise"}, {}, part="cost")
def test_the_cheapest_model(link):
    steps = steps_of(blocks_of("factors", **link))
    caption = steps[-2]["caption"]
    accuracies, costs = (
        {
            name: numbers(text)[0]
            for name, text in zip(
                c["layout"]["yaxis"]["ticktext"], c["data"][0]["text"], strict=True
            )
        }
        for c in (steps[0]["panels"][0], steps[-2]["panels"][1])
    )
    cheapest = highest({name: -cost for name, cost in costs.items()})
    assert names_in(caption.split("**")[1]) == cheapest
    assert (" tie " in caption) == (len(cheapest) > 1)
    if len(cheapest) == 1:
        assert ("none is more accurate" in caption) == (cheapest <= highest(accuracies))


@sweep(4, {"data": "blobs", "noise": 10}, part="test", model="naive_bayes")
def test_the_test_size_needed(link):
    blocks = blocks_of("factors", **link)
    captions = [step["caption"] for step in steps_of(blocks)]
    z, _, p, rest, margin, _, needed = numbers(formulas_of(blocks)[1])
    assert needed == pytest.approx(z**2 * p * rest / margin**2, abs=1)
    assert numbers(captions[5])[-1] == needed >= 125
    assert not re.search(r"from (\S+%) to \1", " ".join(captions))


@sweep(8, part="training", model="naive_bayes")
def test_a_doubling(link):
    captions = captions_of("factors", **link)[:-2]
    changes = np.diff([numbers(caption)[1] for caption in captions])
    for caption, change in zip(captions[1:], changes, strict=True):
        assert {1: " up ", 0: " still ", -1: " down "}[np.sign(change)] in caption
        assert "unlucky" not in caption or change < 0 < numbers(caption)[-1]


@pytest.mark.parametrize(("n", "ends_at"), [(60, 3.3), (100, 2)])
def test_the_rarest_share_is_the_datas(n, ends_at):
    blocks = blocks_of("factors", part="balance", model="naive_bayes", n=n)
    assert steps_of(blocks)[-1]["panels"][0]["layout"]["xaxis"]["tickvals"][-1] == ends_at
    assert numbers(prose_of(blocks, "note")) == ([n, ends_at] if ends_at != 2 else [])
