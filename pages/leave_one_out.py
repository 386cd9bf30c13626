"""Leave-one-out: each example in turn is the whole test set."""

from dataclasses import replace

import numpy as np

import evalcore as ec
from evalcore.splitting.methods import most_folds
from pages.kit import choices
from pages.kit.blocks import Player
from pages.kit.method import formulas
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.leak import finish
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.story import FAST, Bin, Key, milestones
from pages.kit.questions import Try
from pages.kit.settings import Settings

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


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    return ec.leave_one_out(data)


def teach(run: MethodRun, words: Narrator, draw: Illustrator) -> Lesson:
    ten_fold = _ten_fold_runs(run, words.s)
    rivals = [rival.running[-1] for rival in ten_fold]
    further = [words.say("further")]
    if ten_fold[0].learner != run.learner:
        further.append(words.say("fewer_neighbours", size=ten_fold[0].learner.options["k"]))
    return Lesson(
        player=_story(run, words, draw),
        formulas=[formulas.estimate_formula(words, "n")],
        charts=[_cost_chart(words), _shuffles_chart(draw, rivals)],
        further="\n\n".join(further),
        facts=run.facts(ten_fold=rivals[0]),
    )


def _rival_folds(run: MethodRun) -> int:
    return min(RIVAL_FOLDS, run.n)


def _ten_fold_runs(run: MethodRun, s: Settings) -> list[MethodRun]:
    data, k, first = run.data, _rival_folds(run), choices.split_seed(s)
    stratify = data.is_classification and most_folds(data, True) >= k
    return [run.on(ec.kfold(data, k, 1, stratify, seed=first + i)) for i in range(RIVAL_SHUFFLES)]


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


def _result(run: MethodRun, words: Narrator, example: int) -> str:
    if run.data.is_classification:
        return words.say("wrong" if len(run.result.mistakes[example]) else "right")
    return words.say("off", distance=words.t.number(run.result.losses("mae")[example]))


def _story(run: MethodRun, words: Narrator, draw: Illustrator) -> Player:
    view, n = draw.view, run.n
    keys = Key(words.say("waiting"), 0, WAITING), Key(words.say("done"), 0, "train")
    story, wrong = draw.story(*keys, draw.role_keys()[1]), np.concatenate(run.result.mistakes)
    start = [view.panel("train"), draw.progress_chart(0)]
    story.step(words.say("step.data"), _bins(draw, None, 0), start)

    places = milestones(len(draw.shown), ALL_TURNS_UP_TO if n <= ALL_TURNS_UP_TO else 8)
    previous = -1
    for i, surface in view.surfaces(run.result, draw.shown[places].tolist()).items():
        bins, values = _bins(draw, i, i), {"example": i + 1, "result": _result(run, words, i)}
        if i < SLOW_TURNS:
            panels = [view.panel(draw.roles(np.array([i])), surface), draw.progress_chart(i)]
            caption = words.say("step.out", example=i + 1, train=n - 1)
            story.step(caption, bins, panels, wrong=wrong[wrong < i], resume=i == 0, stagger=0)
        key = "tested" if i < SLOW_TURNS else "turn" if i == previous + 1 else "skip"
        story.step(
            words.say(f"step.{key}", score=words.score(run.running[i]), **values),
            bins,
            [draw.tested_view(i, surface), draw.progress_chart(i + 1)],
            wrong=wrong[wrong <= i],
            pace={"tested": 0.8, "turn": FAST, "skip": 0.6}[key],
            stagger=0,
        )
        previous = i
    end = f"{words.say('step.end', score=words.score(run.estimate))} {words.verdict()}"
    story.step(end, _bins(draw, None, n), [draw.final_view(), draw.progress_chart(n)], wrong=wrong)
    return finish(story, draw)


def _cost_chart(words: Narrator) -> Chart:
    fits = [words.run.n, _rival_folds(words.run)]
    bars = figures.bars([0, 1], fits, ["test", "accent"], [words.t.format("{}", f) for f in fits])
    x = figures.axis(names=words.t.items("leave_one_out.chart.methods", k=fits[1]))
    y = figures.axis(words.say("chart.fits"), (0, 1.15 * max(fits)))
    return figures.chart(words.say("chart.cost"), [bars], x, y)


def _shuffles_chart(draw: Illustrator, rivals: list[float]) -> Chart:
    run, words, k = draw.run, draw.words, _rival_folds(draw.run)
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
