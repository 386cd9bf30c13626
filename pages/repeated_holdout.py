"""Repeated hold-out: many independent shuffles, and the mean of their scores."""

import numpy as np

import evalcore as ec
from evalcore.experiments import chances
from pages.kit import choices
from pages.kit.controls import Settings, Slider, Switch
from pages.kit.sections import Try
from pages.kit.method import formulas, pictures
from pages.kit.method.lesson import Lesson, Telling
from pages.kit.method.trial import GUTTER, Trial
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json, Level
from pages.kit.pictures.story import FAST, Bin, Film, Key, Story, milestones
from pages.kit.text import as_latex

SLOW_ROUNDS = 2
GROUP_TONES = ("idle", "test", "test")  # tested never, once, more often

CONTROLS = (
    *choices.common_controls(),
    Slider("repeats", 10, 1, 100),
    choices.TEST,
    Switch("stratify", False, place="switch"),
)
TRIES = (Try("three", {"repeats": 3}, answer=2), Try("settle", {"repeats": 100}, answer=1))


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    test_size = choices.held_out(s, data, s.stratify)
    return ec.repeated_holdout(data, test_size, s.repeats, s.stratify, choices.split_seed(s))


def _test_share(trial: Trial) -> float:
    return len(trial.splits.test[0]) / trial.n


def tell(trial: Trial) -> Telling:
    repeats, test = len(trial.splits), len(trial.splits.test[0])
    expected = chances.untested_share(_test_share(trial), repeats)
    never = rf"(1 - p)^J = \left(1 - \frac{{{test}}}{{{trial.n}}}\right)^{{{repeats}}}"
    return Telling(
        film=_film(trial, expected),
        formulas=[
            formulas.estimate_formula(trial),
            f"{never} = {as_latex(trial.t.percent(expected))}",
        ],
        charts=[pictures.split_map(trial), _untested_chart(trial)],
        further=f"{trial.say('further')}\n\n{formulas.interval_reading(trial)}",
        facts=trial.facts(expected_share=expected, never=int(sum(trial.splits.times_tested == 0))),
    )


def _film(trial: Trial, expected_share: float) -> Film:
    story = trial.story(*trial.role_keys(), Key(trial.say("number_key")))
    everyone = pictures.all_examples(trial, texts=np.zeros(trial.n, int))
    story.step(
        trial.say("step.data"), [everyone], [trial.view.panel("idle"), trial.progress_chart(0)]
    )
    for done, surface in trial.view.surfaces(trial.result, milestones(len(trial.splits))).items():
        _repetition(story, trial, done, surface)

    times, repeats = trial.splits.times_tested, len(trial.splits)
    order = np.argsort(times, kind="stable")
    groups = [order[np.minimum(times[order], 2) == group] for group in range(3)]
    widths = 0.17 + 0.45 * np.array(list(map(len, groups))) / trial.n
    lefts = np.cumsum([0, *widths + 0.02])
    bins = [
        Bin(
            f"group{i}",
            (lefts[i], 0, widths[i], 1),
            group,
            title=trial.t.items("repeated_holdout.groups", n=len(group))[i],
            tone=GROUP_TONES[i],
            texts=times[group],
        )
        for i, group in enumerate(groups)
    ]
    legend, scores = trial.legend(Key(trial.say("number_key"))), trial.progress_chart(repeats)
    counts = {
        "never": len(groups[0]),
        "often": len(groups[2]),
        "expected": expected_share * trial.n,
    }
    overlap = trial.say("step.overlap", **counts)
    story.step(overlap, bins, [_times_chart(trial), scores], legend=legend, pace=1.3)
    end = trial.say("step.end", repeats=repeats, score=trial.score(trial.estimate))
    story.step(f"{end} {trial.verdict()}", bins, [trial.final_view(), scores], legend=legend)
    return story.film()


def _repetition(story: Story, trial: Trial, done: int, surface: Json) -> None:
    """The steps of the repetition that follows `done` others."""
    train, test = trial.splits[done]
    times = trial.splits.take(range(done + 1)).times_tested
    bins = pictures.side_by_side(trial, np.sort(train), np.sort(test), times)
    values = {"round": done + 1, "train": len(train), "test": len(test)}
    is_slow = done < SLOW_ROUNDS
    if is_slow:
        key = "step.recut" if done else "step.cut"
        caption = trial.say(key, overlap=int(sum(times[test] > 1)), **values)
        panels = [trial.view.panel(trial.roles(test)), trial.progress_chart(done)]
        story.step(caption, bins, panels, resume=done == 0)
    results = {"outcome": trial.outcome(done), "score": trial.score(trial.running[done])}
    story.step(
        trial.say("step.tested" if is_slow else "step.round", **values, **results),
        bins,
        [trial.tested_view(done, surface), trial.progress_chart(done + 1)],
        wrong=trial.result.mistakes[done],
        pace=1 if is_slow else 0.6 if done < 4 else FAST,
    )


def _times_chart(trial: Trial) -> Json:
    times = trial.splits.times_tested
    expected = chances.expected_counts(trial.n, len(trial.splits), _test_share(trial), times.max())
    top = max(np.bincount(times).max(), expected.max())
    return pictures.count_chart(trial, times, expected, ("idle", "test"), top)


def _untested_chart(trial: Trial) -> Json:
    rounds = np.arange(len(trial.splits) + 1)
    observed = np.r_[1, chances.untested_path(trial.splits)]
    expected = chances.untested_share(_test_share(trial), rounds)
    return figures.chart(
        trial.say("chart.untested"),
        [
            figures.line(rounds, expected, "ink", "dash", 1.75),
            figures.line(rounds, observed, "test"),
        ],
        figures.count_axis(trial.say("round"), len(trial.splits), first=0),
        figures.axis(trial.say("chart.untested_axis"), (-0.04, 1.04), percent=True),
        [
            Level(observed[-1], trial.say("chart.observed", share=observed[-1]), "test", None),
            Level(expected[-1], trial.say("chart.expected", share=expected[-1]), "ink", None),
        ],
        gutter=GUTTER,
    )


LESSON = Lesson("repeated_holdout", CONTROLS, split, lambda s: s.repeats, tell, TRIES)
show = LESSON.show
