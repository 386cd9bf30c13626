"""Leave-one-out: each example in turn is the whole test set."""

from dataclasses import replace

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.splitting.methods import most_folds
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.sections import Try
from pages.kit.method import formulas, pictures
from pages.kit.method.lesson import Lesson, Telling
from pages.kit.method.trial import Trial
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.story import FAST, Bin, Film, Key, milestones

SLOW_TURNS = 2
ALL_TURNS_UP_TO = 20
RIVAL_FOLDS, RIVAL_SHUFFLES = 10, 4
WAITING = "train/0.5"

CONTROLS = choices.common_controls(replace(choices.N, default=20, place="own"))
TRIES = (
    Try("majority", {"data": "iris", "model": "baseline"}, answer=2),
    Try("shuffle", {"again": 1}, answer=1),
    Try("cost", {"n": 600}, answer=2),
)


def split(data: ec.Dataset, settings: Settings) -> ec.Splits:
    return ec.leave_one_out(data)


def tell(trial: Trial) -> Telling:
    rivals = _ten_fold_estimates(trial)
    return Telling(
        film=_film(trial),
        formulas=[formulas.estimate_formula(trial, "n")],
        charts=[_cost_chart(trial), _shuffles_chart(trial, rivals)],
        further=trial.say("further"),
        facts=trial.facts(ten_fold=rivals[0]),
    )


def _ten_fold_estimates(trial: Trial) -> list[float]:
    data, first = trial.data, choices.split_seed(trial.settings)
    k = min(RIVAL_FOLDS, trial.n)
    stratify = data.is_classification and most_folds(data, True) >= k
    shuffles = (ec.kfold(data, k, 1, stratify, seed=first + i) for i in range(RIVAL_SHUFFLES))
    return [trial.evaluate(splits).running(trial.metric)[-1] for splits in shuffles]


def _bins(trial: Trial, out: int | None, done: int) -> list[Bin]:
    """Example `out` is in the test set, and the first `done` have had their turn."""
    everyone, away = np.arange(trial.n), [] if out is None else [out]
    seats = {"away": away, "tones": _tones(trial, done), "texts": everyone + 1}
    alone = {"texts": np.add(away, 1), "sized": "alone"}
    return [
        pictures.role_bin(trial, "train", (0, 0, 0.74, 1), trial.n - len(away), everyone, **seats),
        pictures.role_bin(trial, "test", (0.765, 0, 0.235, 1), len(away), away, **alone),
    ]


def _tones(trial: Trial, done: int) -> Array:
    return np.where(np.arange(trial.n) < done, "train", WAITING)


def _result(trial: Trial, example: int) -> str:
    if trial.data.is_classification:
        return trial.say("wrong" if len(trial.result.mistakes[example]) else "right")
    return trial.say("off", distance=trial.t.number(trial.result.losses("mae")[example]))


def _film(trial: Trial) -> Film:
    view, n = trial.view, trial.n
    keys = Key(trial.say("waiting"), 0, WAITING), Key(trial.say("done"), 0, "train")
    story, wrong = trial.story(*keys, trial.role_keys()[1]), np.concatenate(trial.result.mistakes)
    start = [view.panel("train"), trial.progress_chart(0)]
    story.step(trial.say("step.data"), _bins(trial, None, 0), start)

    places = milestones(len(trial.shown), ALL_TURNS_UP_TO if n <= ALL_TURNS_UP_TO else 8)
    previous = -1
    for i, surface in view.surfaces(trial.result, trial.shown[places].tolist()).items():
        bins, values = _bins(trial, i, i), {"example": i + 1, "result": _result(trial, i)}
        if i < SLOW_TURNS:
            panels = [view.panel(trial.roles(np.array([i])), surface), trial.progress_chart(i)]
            caption = trial.say("step.out", example=i + 1, train=n - 1)
            story.step(caption, bins, panels, wrong=wrong[wrong < i], resume=i == 0, stagger=0)
        key = "tested" if i < SLOW_TURNS else "turn" if i == previous + 1 else "skip"
        story.step(
            trial.say(f"step.{key}", score=trial.score(trial.running[i]), **values),
            bins,
            [trial.tested_view(i, surface), trial.progress_chart(i + 1)],
            wrong=wrong[wrong <= i],
            pace={"tested": 0.8, "turn": FAST, "skip": 0.6}[key],
            stagger=0,
        )
        previous = i
    end = f"{trial.say('step.end', score=trial.score(trial.estimate))} {trial.verdict()}"
    story.step(
        end, _bins(trial, None, n), [trial.final_view(), trial.progress_chart(n)], wrong=wrong
    )
    return story.film()


def _cost_chart(trial: Trial) -> Json:
    fits = [len(trial.splits), RIVAL_FOLDS]
    bars = figures.bars([0, 1], fits, ["test", "accent"], [trial.t.format("{}", f) for f in fits])
    x = figures.axis(names=trial.t.items("leave_one_out.chart.methods"))
    y = figures.axis(trial.say("chart.fits"), (0, 1.15 * max(fits)))
    return figures.chart(trial.say("chart.cost"), [bars], x, y)


def _shuffles_chart(trial: Trial, rivals: list[float]) -> Json:
    shuffles = np.arange(RIVAL_SHUFFLES) + trial.settings.again + 1
    traces = [
        figures.dots(shuffles - 0.1, [trial.estimate] * RIVAL_SHUFFLES, "test", 12),
        figures.dots(shuffles + 0.1, rivals, "accent", 12, "diamond"),
    ]
    x = figures.count_axis(trial.say("chart.shuffle"), shuffles[-1], shuffles[0])
    labels = [Level(trial.estimate, trial.say("chart.this"), "test", None)]
    labels += [Level(rivals[-1], trial.say("chart.ten"), "accent", None)] * bool(
        np.isfinite(rivals[-1])
    )
    y = trial.score_axis(trial.estimate, rivals)
    return trial.score_chart(trial.say("chart.shuffles"), traces, x, y, *labels)


def _fits(settings: Settings) -> int:
    return settings.n + RIVAL_FOLDS * RIVAL_SHUFFLES


LESSON = Lesson("leave_one_out", CONTROLS, split, _fits, tell, TRIES)
show = LESSON.show
