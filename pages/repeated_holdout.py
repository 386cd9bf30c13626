"""Repeated hold-out: many independent shuffles, and the mean of their scores."""

from dataclasses import replace

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments import chances
from pages.kit import choices
from pages.kit.controls import Slider, Switch
from pages.kit.method import charts, formulas
from pages.kit.method.illustrator import GUTTER, Illustrator
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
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


def teach(draw: Illustrator) -> Lesson:
    run, words = draw.run, draw.words
    repeats, test = len(run.splits), len(run.splits.test[0])
    test_chances = chances.chances_of_testing(run.data, test, words.s.stratify)
    path = chances.untested_share(test_chances[:, None], np.arange(repeats + 1)).mean(axis=0)
    expected = float(path[-1])
    never = rf"(1 - p)^J = \left(1 - \frac{{{test}}}{{{run.n}}}\right)^{{{repeats}}}"
    if not np.allclose(test_chances, test / run.n):
        never = r"\frac{1}{n} \sum_x (1 - p_x)^J"
    never += f" = {as_latex(words.t.percent(expected))}"
    story = _repetitions(draw)
    _sort_by_times_tested(story, draw, test_chances, expected)
    return Lesson(
        story=story,
        formulas=[formulas.estimate_formula(words), never],
        charts=[charts.split_map(draw), _untested_chart(draw, path)],
        further=[words.say("further"), formulas.interval_reading(words)],
        facts=run.facts(expected_share=expected, never=int(sum(run.splits.times_tested == 0))),
        notes=words.too_rare(code_span) if words.s.stratify else [],
    )


def _repetitions(draw: Illustrator) -> Story:
    run, words, view = draw.run, draw.words, draw.view
    story = draw.story(*draw.role_keys(), Key(words.say("number_key")))
    everyone = replace(draw.all_examples(), texts=np.zeros(run.n, int))
    story.step(words.say("step.data"), [everyone], [view.panel("idle"), draw.progress_chart(0)])
    for done, surface in view.surfaces(run.result, milestones(len(run.splits))).items():
        (train, test), is_slow = run.splits[done], done < SLOW_ROUNDS
        times = run.splits.take(range(done + 1)).times_tested
        bins = draw.side_by_side(np.sort(train), np.sort(test), times)
        if is_slow:
            key = "step.recut" if done else "step.cut"
            caption = words.about(done, key, overlap=int(sum(times[test] > 1)))
            panels = [view.panel(draw.roles(test)), draw.progress_chart(done)]
            story.step(caption, bins, panels, resume=done == 0)
        caption = words.about(done, "step.tested" if is_slow else "step.round")
        panels = [draw.tested_view(done, surface), draw.progress_chart(done + 1)]
        pace = 1 if is_slow else 0.6 if done < 4 else FAST
        story.step(caption, bins, panels, wrong=run.result.mistakes[done], pace=pace)
    return story


def _sort_by_times_tested(
    story: Story, draw: Illustrator, test_chances: Array, never_share: float
) -> None:
    run, words = draw.run, draw.words
    times, repeats = run.splits.times_tested, len(run.splits)
    order = np.argsort(times, kind="stable")
    groups = [order[np.minimum(times[order], 2) == group] for group in range(3)]
    bins, left = [], 0.0
    for i, (group, tone) in enumerate(zip(groups, GROUP_TONES, strict=True)):
        width = 0.17 + 0.45 * len(group) / run.n
        box, title = (left, 0, width, 1), words.t.items("repeated_holdout.groups", n=len(group))[i]
        bins.append(Bin(f"group{i}", box, group, title=title, tone=tone, texts=times[group]))
        left += width + 0.02
    expected = chances.expected_counts(run.n, repeats, test_chances, times.max())
    top = max(np.bincount(times).max(), expected.max())
    counts = charts.count_chart(draw, times, expected, ("idle", "test"), top)
    legend, scores = draw.legend(Key(words.say("number_key"))), draw.progress_chart(repeats)
    never, _, often = map(len, groups)
    caption = words.say("step.overlap", never=never, often=often, expected=never_share * run.n)
    story.step(caption, bins, [counts, scores], legend=legend, pace=1.3)
    story.step(words.conclusion(repeats=repeats), bins, [draw.final_view(), scores], legend=legend)


def _untested_chart(draw: Illustrator, expected: Array) -> Chart:
    say, rounds = draw.words.say, np.arange(len(expected))
    seen = np.r_[1, chances.untested_path(draw.run.splits)]
    lines = figures.line(rounds, expected, "ink", "dash", 1.75), figures.line(rounds, seen, "test")
    x = figures.count_axis(say("round"), len(rounds) - 1, first=0)
    y = figures.axis(say("chart.untested_axis"), (-0.04, 1.04), percent=True)
    labels = [
        Level(seen[-1], say("chart.observed", share=seen[-1]), "test", None),
        Level(expected[-1], say("chart.expected", share=expected[-1]), "ink", None),
    ]
    return figures.chart(say("chart.untested"), lines, x, y, labels, gutter=GUTTER)


PAGE = method_page(
    "repeated_holdout", CONTROLS, split=split, fits=lambda s: s.repeats, teach=teach, tries=TRIES
)
