"""Hold-out: shuffle, cut once, train on one part and test on the other."""

from dataclasses import replace

import numpy as np

import evalcore as ec
from pages.kit import choices
from pages.kit.method import charts, formulas
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.story import Story
from pages.kit.questions import Try
from pages.kit.settings import Settings

CONTROLS = (*choices.common_controls(), choices.TEST)
TRIES = (
    Try("memorise", {"neighbours": 1}, answer=0),
    Try("luck", {"again": 11}, answer=2),
    Try("large", {"n": 2000, "again": 11}, answer=0),
)


def split(data: ec.Dataset, s: Settings, seed: int | None = None) -> ec.Splits:
    test_size = choices.held_out(s, data)
    return ec.holdout(data, test_size, seed=choices.split_seed(s) if seed is None else seed)


class Shuffles:
    """This shuffle's scores, after those of the earlier shuffles of the same data."""

    def __init__(self, draw: Illustrator) -> None:
        self.draw, run, s = draw, draw.run, draw.words.s
        pairs = [split(run.data, s, s.seed + i)[0] for i in range(s.again + 1)]
        self.tests = run.on(ec.Splits.from_pairs(run.n, pairs)).scores
        self.lowest, self.highest = np.nanmin(self.tests), np.nanmax(self.tests)
        self.training = float(run.result.on_training.scores(run.metric)[0])
        self.interval = run.result.interval(run.metric)
        known = run.data.population
        self.fresh = float(run.result.fresh_scores(run.metric)[0]) if known else np.nan

    def chart(self, trained: bool = False, tested: bool = False) -> Chart:
        draw, run, words, now = self.draw, self.draw.run, self.draw.words, len(self.tests)
        traces = [figures.dots(np.arange(1, now), self.tests[:-1], "test/0.5")]
        levels = []
        if trained:
            traces.append(figures.dots([now - 0.25], [self.training], "train", 12, "diamond"))
            levels += draw.level("training", self.training, "train", None)
        if tested:
            traces.append(figures.dots([now], [run.estimate], "test", 13))
            levels += draw.level("test", run.estimate, "test", None)
            if self.interval:
                traces[-1]["error_y"] = figures.whiskers(run.estimate, *self.interval, "test")
        x = figures.count_axis(words.say("round"), max(now, 6))
        y = draw.score_axis(self.tests, self.training, self.interval)
        title = words.say("scores_interval" if self.interval else "scores")
        return draw.score_chart(title, traces, x, y, *levels)


def teach(draw: Illustrator) -> Lesson:
    run, words, shuffles = draw.run, draw.words, Shuffles(draw)
    train, test = run.splits[0]
    scores = [
        (words.say("chart.training"), shuffles.training, "train"),
        (words.say("chart.test"), run.estimate, "test"),
        (words.say("chart.fresh"), shuffles.fresh, "good"),
    ]
    comparison = charts.comparison_chart(draw, words.say("chart.title"), scores)
    sizes = formulas.sizes_formula(words, train=train, test=test)
    further = [formulas.interval_reading(words)]
    if run.truth is not None:
        values = {"fresh": words.score(shuffles.fresh), "truth": words.score(run.truth)}
        further.append(words.about(0, "further", **values))
    luck = {"lowest": shuffles.lowest, "highest": shuffles.highest, "shuffles": len(shuffles.tests)}
    return Lesson(
        story=_story(draw, shuffles),
        formulas=[sizes, formulas.estimate_formula(words)],
        charts=[comparison, charts.split_map(draw)],
        further=further,
        facts=run.facts(training=shuffles.training, test=len(test), **luck),
    )


def _story(draw: Illustrator, shuffles: Shuffles) -> Story:
    run, words, view, story = draw.run, draw.words, draw.view, draw.story(*draw.role_keys())
    (train, test), numbers = run.splits[0], np.arange(1, run.n + 1)
    for key, order in (("data", numbers - 1), ("shuffle", np.r_[train, test])):
        everyone = replace(draw.all_examples(order), texts=numbers[order])
        story.step(words.say(f"step.{key}"), [everyone], [view.panel("idle"), shuffles.chart()])

    bins = draw.side_by_side(train, test, numbers)
    panels = [view.panel(draw.roles(test)), shuffles.chart()]
    story.step(words.about(0, "step.cut"), bins, panels, resume=True, pace=0.8)
    surface, seen = view.surfaces(run.result)[0], run.result.on_training
    panels = [draw.learned_view(0, surface, "train"), shuffles.chart(trained=True)]
    caption = words.about(0, "step.train", outcome=words.outcome(0, seen))
    story.step(caption, bins, panels, wrong=seen.mistakes[0])

    panels = [draw.tested_view(0, surface), shuffles.chart(trained=True, tested=True)]
    story.step(words.about(0, "step.test"), bins, panels, wrong=run.result.mistakes[0])
    low, high = words.score(shuffles.lowest), words.score(shuffles.highest)
    key = "step.luck" if low != high else "step.steady"
    key = key if np.isfinite(shuffles.tests).sum() > 1 else "step.end"
    story.recaption(words.conclusion(key, count=len(shuffles.tests), low=low, high=high))
    return story


PAGE = method_page(
    "holdout", CONTROLS, split=split, fits=lambda s: s.again + 3, teach=teach, tries=TRIES
)
