"""Robustness: accuracy against wrong labels, noisy features and missing values."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.criteria.robustness import DAMAGES, damaged, damaged_scores, filled
from evalcore.scoring.leaders import paired_lead
from pages.criteria import common
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Player, Prose
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.model_view import class_keys
from pages.kit.pictures.story import WHOLE, Bin, Key, Story
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings

STEPS = 4
TONES = np.array([["idle/0.6", "ink/0.7"], ["test/0.5", "test"]])  # by damage, then by class
LEVEL = Slider("level", 40, 10, 80, tuple(range(10, 80, 10)), "%", text="criteria.control.level")
CONTROLS = (*common.CONTROLS, LEVEL)
TRIES = (
    Try("memorise", {"models": "knn,logistic", "neighbours": 1, "level": 30}, answer=0),
    Try("half", {"n": 600, "models": "knn,tree", "level": 50}, answer=1),
)
Curves = dict[str, dict[str, Array]]  # by damage, then by learner: accuracy, levels × folds


def levels(s: Settings) -> list[float]:
    return np.linspace(0, s.level / 100, STEPS + 1).tolist()


def measure(s: Settings, kind: str, level: float) -> Array:
    data, splits = choices.dataset(s), common.folds(s)
    return damaged_scores(choices.learner(s), data, splits, kind, level, s.seed)


def jobs_at(s: Settings, levels: Sequence[float]) -> list[PartJob]:
    """Undamaged data is the same for every kind, and so is its job."""
    made = []
    for own in common.each_alone(s):
        fitting = budget.fitting(choices.dataset(s), [choices.learner(own)], common.FOLDS)
        for damage, level in product(DAMAGES, levels):
            kind = damage if level else DAMAGES[0]
            filling = common.FOLDS * budget.FILLING_SECONDS if kind == "missing" else 0
            made.append(PartJob(measure, own, kind, level, seconds=fitting + filling))
    return made


def gather(s: Settings, measured: Sequence[Array]) -> Curves:
    table = np.reshape(measured, (len(s.models), len(DAMAGES), -1, common.FOLDS))
    return {kind: dict(zip(s.models, table[:, i], strict=True)) for i, kind in enumerate(DAMAGES)}


def build(s: Settings, measured: Sequence[Array]) -> list[Block]:
    curves = gather(s, measured)
    facts = {f"{name}_clean": curve[0].mean() for name, curve in curves["labels"].items()}
    facts |= {f"{name}_noisy": curve[-1].mean() for name, curve in curves["labels"].items()}
    return [
        _story(s, curves),
        Prose(s.say("reading", k=common.FOLDS)),
        Charts([_chart(s, curves, kind, STEPS) for kind in DAMAGES]),
        *sections.closing(s, TRIES, facts),
    ]


def _chart(s: Settings, curves: Curves, kind: str, step: int) -> Chart:
    top = s.level / 100
    x = figures.axis(s.say(f"axis.{kind}"), (-0.04 * top, 1.04 * top), percent=True)
    y = ScoreFormat(s.t).axis(*(c.mean(axis=1) for each in curves.values() for c in each.values()))
    shown = {name: curve[: step + 1].mean(axis=1) for name, curve in curves[kind].items()}
    return plots.learner_curves(s.t, s.say(f"chart.{kind}"), levels(s), shown, x, y)


def _standing(s: Settings, scores: dict[str, Array], test_to_train: float) -> str:
    lead = paired_lead(scores, test_to_train)
    return s.say(
        f"standing.{lead.verdict if lead.runner_up else 'level'}",
        name=plots.names_of(s.t, lead.leaders),
        close=plots.names_of(s.t, lead.close),
        high=scores[lead.winner].mean(),
        low=min(each.mean() for each in scores.values()),
    )


def _story(s: Settings, curves: Curves) -> Player:
    """Mark i is example i with its true label, and mark n + i with its wrong one."""
    data = choices.dataset(s)
    (n, features), clean = data.X.shape, filled(data)[:, :2]
    worst = {kind: damaged(data, kind, s.level / 100, s.seed) for kind in ("labels", "features")}
    reach = np.vstack([clean, filled(worst["features"])[:, :2]])
    legend = [*class_keys(data, s.t), Key(s.say("hit"), 0, "test")]
    shapes, examples = np.r_[data.target, worst["labels"].target], np.tile(np.arange(n), 2)
    story = Story(s.say("title"), shapes, legend, examples=examples)
    ratio = common.folds(s).test_to_train
    for kind in DAMAGES:
        for step, level in enumerate(levels(s)):
            spoilt = damaged(data, kind, level, s.seed)
            relabelled = spoilt.target != data.target
            hit = relabelled | (spoilt.X.to_numpy()[:, :2] != clean).any(axis=1)
            across, up = ((filled(spoilt)[:, :2] - reach.min(axis=0)) / np.ptp(reach, axis=0)).T
            stage = Bin(
                "data",
                WHOLE,
                np.arange(n) + np.where(relabelled, n, 0),
                title=s.say(f"bin.{kind}" if level else "bin.clean", level=100 * level),
                note=s.say("two_features", count=features) if features > 2 else "",
                tones=TONES[hit.astype(int), spoilt.target % 2],
                at=np.column_stack([across, 1 - up]).round(3),
                columns=44 if n <= 300 else 54,
            )
            standing = _standing(s, {name: c[step] for name, c in curves[kind].items()}, ratio)
            key = f"step.{kind}" if step else f"start.{kind}"
            caption = s.say(key, level=100 * level, standing=standing)
            pace = 0.7 if 1 < step < STEPS else 1.2
            story.step(caption, [stage], [_chart(s, curves, kind, step)], pace=pace)
    return story.player()


PART = Part("robustness", CONTROLS, build, lambda s: jobs_at(s, levels(s)), tries=TRIES)
