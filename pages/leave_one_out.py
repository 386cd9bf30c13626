"""Leave-one-out: each example in turn is the whole test set."""

from dataclasses import replace

import numpy as np

import evalcore as ec
from evalcore.splitting.methods import most_folds
from pages.kit import choices
from pages.kit.method import formulas
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.story import FAST, Bin, Key, Story, milestones
from pages.kit.questions import Try
from pages.kit.settings import Settings

SLOW_TURNS = 2
ALL_TURNS_UP_TO = 20
RIVAL_FOLDS, RIVAL_SHUFFLES = 10, 4
WAITING = "train/0.5"
PACES = {"tested": 0.8, "turn": FAST, "skip": 0.6}

CONTROLS = choices.common_controls(replace(choices.N, default=20, place="own"))
TRIES = (
    Try("majority", {"data": "iris", "model": "baseline"}, answer=2),
    Try("shuffle", {"again": 1}, answer=1),
    Try("cost", {"n": 600}, answer=2),
)


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    return ec.leave_one_out(data)


def teach(draw: Illustrator) -> Lesson:
    run, words, data = draw.run, draw.words, draw.run.data
    k, first = min(RIVAL_FOLDS, run.n), choices.split_seed(words.s)
    stratify = data.is_classification and most_folds(data, True) >= k
    rivals = [run.on(ec.kfold(data, k, 1, stratify, seed=first + i)) for i in range(RIVAL_SHUFFLES)]
    estimates = [rival.running[-1] for rival in rivals]
    further = [words.say("further")]
    if rivals[0].learner != run.learner:
        further.append(words.say("fewer_neighbours", size=rivals[0].learner.options["k"]))
    return Lesson(
        story=_story(draw),
        formulas=[formulas.estimate_formula(words, "n")],
        charts=[_cost_chart(draw, k), _shuffles_chart(draw, k, estimates)],
        further=further,
        facts=run.facts(ten_fold=estimates[0]),
    )


def _bins(draw: Illustrator, out: int | None, done: int) -> list[Bin]:
    """Example `out` is in the test set, and the first `done` have had their turn."""
    everyone, away = np.arange(draw.run.n), np.array([] if out is None else [out], int)
    train = draw.role_bin("train", (0, 0, 0.74, 1), len(everyone) - len(away), everyone)
    test = draw.role_bin("test", (0.765, 0, 0.235, 1), len(away), away)
    tones = np.where(everyone < done, "train", WAITING)
    return [
        replace(train, away=away, tones=tones, texts=everyone + 1),
        replace(test, texts=away + 1, sized="alone"),
    ]


def _result(draw: Illustrator, example: int) -> str:
    run, words = draw.run, draw.words
    if run.data.is_classification:
        return words.say("wrong" if len(run.result.mistakes[example]) else "right")
    return words.say("off", distance=words.t.number(run.result.losses("mae")[example]))


def _story(draw: Illustrator) -> Story:
    run, words, view, n = draw.run, draw.words, draw.view, draw.run.n
    keys = Key(words.say("waiting"), 0, WAITING), Key(words.say("done"), 0, "train")
    story, wrong = draw.story(*keys, draw.role_keys()[1]), np.concatenate(run.result.mistakes)
    start = [view.panel("train"), draw.progress_chart(0)]
    story.step(words.say("step.data"), _bins(draw, None, 0), start)

    places = milestones(len(draw.shown), ALL_TURNS_UP_TO if n <= ALL_TURNS_UP_TO else 8)
    previous = -1
    for i, surface in view.surfaces(run.result, draw.shown[places].tolist()).items():
        bins = _bins(draw, i, i)
        if i < SLOW_TURNS:
            panels = [view.panel(draw.roles(np.array([i])), surface), draw.progress_chart(i)]
            caption = words.about(i, "step.out", example=i + 1)
            story.step(caption, bins, panels, wrong=wrong[wrong < i], resume=i == 0, stagger=0)
        key = "tested" if i < SLOW_TURNS else "turn" if i == previous + 1 else "skip"
        caption = words.about(i, f"step.{key}", example=i + 1, result=_result(draw, i))
        panels = [draw.tested_view(i, surface), draw.progress_chart(i + 1)]
        story.step(caption, bins, panels, wrong=wrong[wrong <= i], pace=PACES[key], stagger=0)
        previous = i
    panels = [draw.final_view(), draw.progress_chart(n)]
    is_outvoted = len(wrong) == n and run.learner.options.get("k") == n - 1
    end = words.conclusion("step.outvoted" if is_outvoted else "step.end")
    story.step(end, _bins(draw, None, n), panels, wrong=wrong)
    return story


def _cost_chart(draw: Illustrator, k: int) -> Chart:
    words, fits = draw.words, [draw.run.n, k]
    bars = figures.bars([0, 1], fits, ["test", "accent"], [words.t.format("{}", f) for f in fits])
    x = figures.axis(names=words.t.items("leave_one_out.chart.methods", k=k))
    y = figures.axis(words.say("chart.fits"), (0, 1.15 * max(fits)))
    return figures.chart(words.say("chart.cost"), [bars], x, y)


def _shuffles_chart(draw: Illustrator, k: int, rivals: list[float]) -> Chart:
    run, words = draw.run, draw.words
    shuffles = np.arange(RIVAL_SHUFFLES) + words.s.again + 1
    traces = [
        figures.dots(shuffles - 0.1, [run.estimate] * RIVAL_SHUFFLES, "test", 12),
        figures.dots(shuffles + 0.1, rivals, "accent", 12, "diamond"),
    ]
    x = figures.count_axis(words.say("chart.shuffle"), shuffles[-1], shuffles[0])
    labels = [Level(run.estimate, words.say("chart.this"), "test", None)]
    if np.isfinite(rivals[-1]):
        labels.append(Level(rivals[-1], words.say("chart.ten", k=k), "accent", None))
    y = draw.score_axis(run.estimate, rivals)
    return draw.score_chart(words.say("chart.shuffles", k=k), traces, x, y, *labels)


def _fits(s: Settings) -> int:
    return s.n + RIVAL_FOLDS * RIVAL_SHUFFLES


PAGE = method_page("leave_one_out", CONTROLS, split=split, fits=_fits, teach=teach, tries=TRIES)
