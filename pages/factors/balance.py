"""Class distribution: accuracy rises as a class gets rare, while its recall falls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.factors.balance import Rarity, rarity
from pages.factors import common
from pages.kit import choices
from pages.kit.blocks import Block, Player
from pages.kit.controls import Slider
from pages.kit.page import Part
from pages.kit.pictures import plots
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.model_view import class_names
from pages.kit.pictures.story import Bin, Key, Story
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.kit.text import as_latex

REPEATS = 20
PERCENTS = (50, 25, 10, 5, 2)
TOTAL = 200  # the stage shows what becomes of this many test examples
TONES = ("idle/0.7", "test")
Found = dict[str, Rarity]
CONTROLS = (
    replace(common.DATA, default="blobs"),
    common.N,
    *common.LEARNER,
    Slider("share", 2, 2, 25, PERCENTS, "%", text="factors.control.rarest"),
    *common.POPULATION,
)
TRIES = (
    Try("lazy", {"share": 5}, answer=2),
    Try("hard", {"noise": 60}, answer=1),
)


def percents(s: Settings) -> list[int]:
    return [*(percent for percent in PERCENTS if percent > s.share), s.share]


def measure(s: Settings, is_baseline: bool) -> Rarity:
    learner = ec.learner("baseline") if is_baseline else choices.learner(s)
    shares = [percent / 100 for percent in percents(s)]
    even = s.n - s.n % 2  # so that class B is never the majority
    return rarity(learner, common.population(s), even, shares, REPEATS, s.seed)


def build(s: Settings, measured: Sequence[Rarity]) -> list[Block]:
    found = dict(zip(("baseline", s.model), measured, strict=True))
    own, last = found[s.model], len(percents(s)) - 1
    rare, recall, usual, specificity, accuracy, balanced = (
        as_latex(s.t.percent(values[-1]))
        for values in (
            *(own.shares, own.recall, 1 - own.shares, own.specificity),
            *(own.accuracy, own.balanced_accuracy),
        )
    )
    return common.blocks(
        s,
        _story(s, found),
        formulas=[
            r"\mathrm{accuracy} = P(B)\,\mathrm{recall}_B + P(A)\,\mathrm{recall}_A"
            rf" = {rare} \times {recall} + {usual} \times {specificity} = {accuracy}",
            r"\mathrm{balanced\ accuracy} = \tfrac{1}{2}(\mathrm{recall}_B + \mathrm{recall}_A)"
            rf" = {balanced}",
        ],
        reading=s.say(
            "reading", repeats=REPEATS, fresh=len(common.population(s).fresh), total=TOTAL
        ),
        charts=[_chart(s, found, metric, last) for metric in ("accuracy", "balanced_accuracy")],
        tries=TRIES,
        facts=_facts(s, found, last),
    )


def _facts(s: Settings, found: Found, step: int) -> dict[str, Any]:
    own = found[s.model]
    return {
        "share": own.shares[step],
        "baseline": found["baseline"].accuracy[step],
        "accuracy": own.accuracy[step],
        "recall": own.recall[step],
        "balanced": own.balanced_accuracy[step],
        "even_accuracy": own.accuracy[0],
        "even_recall": own.recall[0],
    }


def _chart(s: Settings, found: Found, metric: str, step: int) -> Chart:
    stops = percents(s)
    values = {name: getattr(scores, metric)[: step + 1] for name, scores in found.items()}
    x = plots.log_axis(s.say("share_axis"), stops, suffix="%")
    scores = (getattr(each, metric) for each in found.values())
    y = ScoreFormat(s.t).axis(0 if metric == "recall" else 0.5, 1, *scores, title="")
    return plots.learner_curves(s.t, s.say(metric), stops, values, x, y)


def _story(s: Settings, found: Found) -> Player:
    """Each model has TOTAL marks of class A and then TOTAL of class B, of which some are shown."""
    t, names = s.t, class_names(choices.dataset(s), s.t)
    legend = [*(Key(name, shape, TONES[shape]) for shape, name in enumerate(names))]
    story = Story(
        s.say("title"),
        np.tile(np.repeat([0, 1], TOTAL), 2),
        [*legend, plots.wrong_key(t), Key(s.say("key", total=TOTAL))],
    )

    def add(key: str, step: int, pace: float = 1.2) -> None:
        bins, wrong = [], []
        for row, (name, scores) in enumerate(found.items()):
            first = 2 * TOTAL * row
            (kept, alarms), (caught, missed) = (
                _marks(first + label * TOTAL, *counts)
                for label, counts in enumerate(scores.out_of(TOTAL)[step])
            )
            wrong += [*alarms, *missed]
            rare = len(caught) + len(missed)
            says = [
                (s.say("says_a", name=plots.name_of(t, name)), 0, 0.64, kept, missed),
                (s.say("says_b"), 0.66, 0.34, alarms, caught),
            ]
            for label, (title, left, width, of_a, of_b) in enumerate(says):
                tones = np.repeat(TONES, [len(of_a), len(of_b)])
                note = s.say("caught", n=round(scores.recall[step] * rare, 1), of=rare) * label
                box = (left, 0.51 * row, width, 0.49)
                bins.append(
                    Bin(
                        f"{row}-{label}",
                        box,
                        np.r_[of_a, of_b],
                        title=title,
                        note=note,
                        tones=tones,
                    )
                )
        charts = [_chart(s, found, metric, step) for metric in ("accuracy", "recall")]
        story.step(
            s.say(f"step.{key}", **_facts(s, found, step)), bins, charts, wrong=wrong, pace=pace
        )

    add("baseline", 0)
    add("recall", 0)
    for step in range(1, len(percents(s))):
        add("rarer", step)
    add("end", len(percents(s)) - 1)
    return story.player()


def _marks(first: int, right: int, wrong: int) -> list[Array]:
    return np.split(first + np.arange(right + wrong), [right])


PART = Part(
    "balance",
    CONTROLS,
    build,
    lambda s: [common.job(s, measure, is_baseline) for is_baseline in (True, False)],
    tries=TRIES,
)
