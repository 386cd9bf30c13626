"""Repeated hold-out: many independent shuffles, and the mean of their scores."""

from dataclasses import replace

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments import chances
from pages.kit import choices
from pages.kit.blocks import Player
from pages.kit.controls import Slider, Switch
from pages.kit.method import charts, formulas
from pages.kit.method.illustrator import GUTTER, Illustrator
from pages.kit.method.leak import finish
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.model_view import Surface
from pages.kit.pictures.story import FAST, Bin, Key, Story, milestones
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex, code_span

SLOW_ROUNDS = 2
GROUP_TONES = ("idle", "test", "test")  # tested never, once, more often

CONTROLS = (
    *choices.common_controls(),
    Slider("repeats", 10, 1, 100),
    choices.TEST,
    Switch("stratify", False),
)
TRIES = (Try("three", {"repeats": 3}, answer=2), Try("settle", {"repeats": 100}, answer=1))


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    test_size = choices.held_out(s, data, s.stratify)
    return ec.repeated_holdout(data, test_size, s.repeats, s.stratify, choices.split_seed(s))


def _chances(words: Narrator) -> Array:
    """Each example's chance to be tested in one repetition."""
    run = words.run
    return chances.chances_of_testing(run.data, len(run.splits.test[0]), words.s.stratify)


def teach(run: MethodRun, words: Narrator, draw: Illustrator) -> Lesson:
    repeats, test, each = len(run.splits), len(run.splits.test[0]), _chances(words)
    path = chances.untested_share(each[:, None], np.arange(repeats + 1)).mean(axis=0)
    expected = float(path[-1])
    never = rf"(1 - p)^J = \left(1 - \frac{{{test}}}{{{run.n}}}\right)^{{{repeats}}}"
    if not np.allclose(each, test / run.n):
        never = r"\frac{1}{n} \sum_x (1 - p_x)^J"
    return Lesson(
        player=_story(run, words, draw, expected),
        formulas=[
            formulas.estimate_formula(words),
            f"{never} = {as_latex(words.t.percent(expected))}",
        ],
        charts=[charts.split_map(draw), _untested_chart(run, words, path)],
        further=f"{words.say('further')}\n\n{formulas.interval_reading(words)}",
        facts=run.facts(expected_share=expected, never=int(sum(run.splits.times_tested == 0))),
        notes=words.too_rare(code_span) if words.s.stratify else [],
    )


def _story(run: MethodRun, words: Narrator, draw: Illustrator, expected_share: float) -> Player:
    story = draw.story(*draw.role_keys(), Key(words.say("number_key")))
    everyone = replace(draw.all_examples(), texts=np.zeros(run.n, int))
    story.step(
        words.say("step.data"), [everyone], [draw.view.panel("idle"), draw.progress_chart(0)]
    )
    for done, surface in draw.view.surfaces(run.result, milestones(len(run.splits))).items():
        _repetition(story, draw, done, surface)

    times, repeats = run.splits.times_tested, len(run.splits)
    order = np.argsort(times, kind="stable")
    groups = [order[np.minimum(times[order], 2) == group] for group in range(3)]
    widths = 0.17 + 0.45 * np.array(list(map(len, groups))) / run.n
    lefts = np.cumsum([0, *widths + 0.02])
    bins = [
        Bin(
            f"group{i}",
            (lefts[i], 0, widths[i], 1),
            group,
            title=words.t.items("repeated_holdout.groups", n=len(group))[i],
            tone=GROUP_TONES[i],
            texts=times[group],
        )
        for i, group in enumerate(groups)
    ]
    legend, scores = draw.legend(Key(words.say("number_key"))), draw.progress_chart(repeats)
    counts = {
        "never": len(groups[0]),
        "often": len(groups[2]),
        "expected": expected_share * run.n,
    }
    overlap = words.say("step.overlap", **counts)
    story.step(overlap, bins, [_times_chart(draw), scores], legend=legend, pace=1.3)
    end = words.say("step.end", repeats=repeats, score=words.score(run.estimate))
    story.step(f"{end} {words.verdict()}", bins, [draw.final_view(), scores], legend=legend)
    return finish(story, draw)


def _repetition(story: Story, draw: Illustrator, done: int, surface: Surface) -> None:
    """The steps of the repetition that follows `done` others."""
    run, words = draw.run, draw.words
    train, test = run.splits[done]
    times = run.splits.take(range(done + 1)).times_tested
    bins = draw.side_by_side(np.sort(train), np.sort(test), times)
    values = {"round": done + 1, "train": len(train), "test": len(test)}
    is_slow = done < SLOW_ROUNDS
    if is_slow:
        key = "step.recut" if done else "step.cut"
        caption = words.say(key, overlap=int(sum(times[test] > 1)), **values)
        panels = [draw.view.panel(draw.roles(test)), draw.progress_chart(done)]
        story.step(caption, bins, panels, resume=done == 0)
    results = {"outcome": words.outcome(done), "score": words.score(run.running[done])}
    story.step(
        words.say("step.tested" if is_slow else "step.round", **values, **results),
        bins,
        [draw.tested_view(done, surface), draw.progress_chart(done + 1)],
        wrong=run.result.mistakes[done],
        pace=1 if is_slow else 0.6 if done < 4 else FAST,
    )


def _times_chart(draw: Illustrator) -> Chart:
    run, times = draw.run, draw.run.splits.times_tested
    expected = chances.expected_counts(run.n, len(run.splits), _chances(draw.words), times.max())
    top = max(np.bincount(times).max(), expected.max())
    return charts.count_chart(draw, times, expected, ("idle", "test"), top)


def _untested_chart(run: MethodRun, words: Narrator, expected: Array) -> Chart:
    rounds = np.arange(len(run.splits) + 1)
    observed = np.r_[1, chances.untested_path(run.splits)]
    return figures.chart(
        words.say("chart.untested"),
        [
            figures.line(rounds, expected, "ink", "dash", 1.75),
            figures.line(rounds, observed, "test"),
        ],
        figures.count_axis(words.say("round"), len(run.splits), first=0),
        figures.axis(words.say("chart.untested_axis"), (-0.04, 1.04), percent=True),
        [
            Level(observed[-1], words.say("chart.observed", share=observed[-1]), "test", None),
            Level(expected[-1], words.say("chart.expected", share=expected[-1]), "ink", None),
        ],
        gutter=GUTTER,
    )


PAGE = method_page(
    "repeated_holdout", CONTROLS, split=split, fits=lambda s: s.repeats, teach=teach, tries=TRIES
)
