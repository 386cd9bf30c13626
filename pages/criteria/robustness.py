"""Robustness: accuracy against wrong labels, noisy features and missing values."""

import numpy as np

from evalcore.arrays import Array
from evalcore.experiments.criteria.robustness import DAMAGES, damaged, filled, robustness
from pages.criteria import setting
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Part, Telling, say
from pages.kit.sections import Try
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Json
from pages.kit.pictures.model_view import class_keys
from pages.kit.pictures.story import WHOLE, Bin, Film, Key, Story

STEPS = 4
TONES = np.array([["idle/0.6", "ink/0.7"], ["test/0.5", "test"]])  # by damage, then by class
Scores = dict[str, dict[str, Array]]  # by damage, then by learner


def levels(s: Settings) -> Array:
    return np.linspace(0, s.level / 100, STEPS + 1)


def measure(s: Settings, name: str, kind: str) -> Array:
    data, learner = choices.dataset(s), setting.learner(s, name)
    return robustness(learner, data, setting.folds(s), kind, levels(s).tolist(), s.seed)


def jobs(s: Settings) -> list[Job]:
    return [setting.job(s, measure, n, kind, also=("level",)) for kind in DAMAGES for n in s.models]


def by_damage(s: Settings, measured: list[Array]) -> Scores:
    curves = iter(measured)
    return {kind: {name: next(curves) for name in s.models} for kind in DAMAGES}


def tell(s: Settings, measured: list[Array]) -> Telling:
    scores = by_damage(s, measured)
    facts = {
        f"{name}_{key}": curve[place]
        for name, curve in scores["labels"].items()
        for key, place in (("clean", 0), ("noisy", -1))
    }
    return Telling(
        film=_film(s, scores),
        reading=say(s, "reading", k=setting.FOLDS),
        charts=[_chart(s, scores, kind, STEPS) for kind in DAMAGES],
        facts=facts,
    )


def _chart(s: Settings, scores: Scores, kind: str, step: int) -> Json:
    top = s.level / 100
    x = figures.axis(say(s, f"axis.{kind}"), (-0.04 * top, 1.04 * top), percent=True)
    every = [curve for curves in scores.values() for curve in curves.values()]
    y = plots.share_axis(s.t("metric_axes.accuracy"), *every)
    shown = {name: curve[: step + 1] for name, curve in scores[kind].items()}
    return plots.learner_curves(s.t, say(s, f"chart.{kind}"), levels(s), shown, x, y)


def _film(s: Settings, scores: Scores) -> Film:
    """Mark i is example i with its true label, and mark n + i with its wrong one."""
    data = choices.dataset(s)
    n, clean = len(data), filled(data)[:, :2]
    worst = {kind: damaged(data, kind, levels(s)[-1], s.seed) for kind in DAMAGES}
    reach = np.vstack([clean, filled(worst["features"])[:, :2]])
    low, size = reach.min(axis=0), np.ptp(reach, axis=0)
    legend = [*class_keys(data, s.t), Key(say(s, "hit"), 0, "test")]
    shapes, examples = np.r_[data.target, worst["labels"].target], np.tile(np.arange(n), 2)
    story = Story(say(s, "title"), shapes, legend, examples=examples)
    note = say(s, "two_features", count=data.X.shape[1]) if data.X.shape[1] > 2 else ""

    def stage(kind: str, level: float) -> list[Bin]:
        spoilt = damaged(data, kind, level, s.seed)
        relabelled = spoilt.target != data.target
        hit = relabelled | (spoilt.X.to_numpy()[:, :2] != clean).any(axis=1)
        across, up = ((filled(spoilt)[:, :2] - low) / size).T
        return [
            Bin(
                "data",
                WHOLE,
                np.arange(n) + n * relabelled,
                title=say(s, f"bin.{kind}" if level else "bin.clean", level=100 * level),
                note=note,
                tones=TONES[hit.astype(int), spoilt.target % 2],
                at=np.column_stack([across, 1 - up]).round(3),
                columns=44 if n <= 300 else 54,
            )
        ]

    def standing(kind: str, step: int) -> str:
        at = {name: round(curve[step], 9) for name, curve in scores[kind].items()}
        best, low = max(at, key=at.__getitem__), min(at.values())
        key = "step.many" if at[best] > low else "step.tied"
        return say(s, key, name=plots.name_of(s.t, best), high=at[best], low=low)

    for kind in DAMAGES:
        for step, level in enumerate(levels(s)):
            key = f"step.{kind}" if step else f"start.{kind}"
            caption = say(s, key, level=100 * level, standing=standing(kind, step))
            pace = 0.7 if 1 < step < STEPS else 1.2
            story.step(caption, stage(kind, level), [_chart(s, scores, kind, step)], pace=pace)
    return story.film()


PART = Part(
    jobs,
    tell,
    setting.SHARED | {"level": {}},
    (
        Try("memorise", {"models": "knn,logistic", "neighbours": 1, "level": 30}, answer=0),
        Try("half", {"n": 600, "models": "knn,tree", "level": 50}, answer=1),
    ),
)
