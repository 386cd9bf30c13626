"""k-fold cross-validation: folds take turns as the test set."""

from dataclasses import replace
from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.chances import stratum_counts
from evalcore.splitting.methods import most_folds
from pages.kit import choices
from pages.kit.blocks import Player
from pages.kit.controls import Slider, Switch
from pages.kit.method import charts, formulas
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.leak import finish
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.story import Bin, Guide, Key, Label, Line, Story, fold_tones
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import code_span

SLOW_FOLDS = 2
TRAIN_WIDTH, TEST_WIDTH, CARD_WIDTH = 0.635, 0.345, 0.315


def _folds_that_fit(k: Slider, s: Settings) -> Slider:
    return replace(k, high=max(2, min(k.high, most_folds(choices.dataset(s), s.stratify))))


def _on_for_classes(stratify: Switch, s: Settings) -> Switch:
    return replace(stratify, default=choices.task_of(s) == "classification")


CONTROLS = (
    *choices.common_controls(),
    Switch("stratify", True, adapt=_on_for_classes),
    Switch("shuffle", True),
    Slider("k", 5, 2, 20, adapt=_folds_that_fit),
    Slider("repeats", 1, 1, 10, adapt=lambda repeats, s: replace(repeats, fixed=not s.shuffle)),
)
TRIES = (
    Try("sorted", {"data": "iris", "k": 3, "stratify": 0, "shuffle": 0}, answer=2),
    Try("many", {"k": 20}, answer=1),
    Try("repeat", {"repeats": 10}, answer=1),
)


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    return ec.kfold(data, s.k, s.repeats, s.stratify, s.shuffle, choices.split_seed(s))


def teach(run: MethodRun, words: Narrator, draw: Illustrator) -> Lesson:
    s = words.s
    defined = run.scores[~np.isnan(run.scores)] if run.rule == "mean" else [run.estimate]
    return Lesson(
        player=_story(run, words, draw),
        formulas=[formulas.estimate_formula(words, "k" if s.repeats == 1 else r"k\,r")],
        charts=[charts.split_map(draw), _three_scores_chart(run, words, draw)],
        further=f"{words.say('further')}\n\n{formulas.interval_reading(words)}",
        facts=run.facts(
            lowest=min(defined),
            highest=max(defined),
            fold_size=int(run.splits.test_sizes.max()),
            times_tested=int(run.splits.times_tested.max()),
        ),
        notes=_small_class(words),
    )


def _small_class(words: Narrator) -> list[str]:
    """A note, if stratifying cannot give every fold some of every class."""
    s, sizes = words.s, stratum_counts(words.run.data)
    if not s.stratify or sizes.min() >= s.k:
        return []
    name = code_span(words.stratum_names[sizes.argmin()])
    return [words.say("small_class", name=name, smallest=sizes.min(), k=s.k)]


class Folds:
    """One repetition's folds, as cards on the stage."""

    def __init__(self, draw: Illustrator, repetition: int) -> None:
        run, words = draw.run, draw.words
        self.draw, self.k = draw, words.s.k
        self.splits = range(repetition * self.k, (repetition + 1) * self.k)
        tests = [run.splits.test[split] for split in self.splits]
        self.members = [test[np.argsort(run.data.strata[test], kind="stable")] for test in tests]
        self.tested = np.concatenate(tests)
        fold_of = np.repeat(np.arange(self.k), list(map(len, tests)))[np.argsort(self.tested)]
        self.tones: Array = fold_tones(fold_of)
        self.tallies = [words.tally(split) for split in self.splits]

    def stage(self, out: int | None, scored: int) -> dict[str, Any]:
        """Fold `out` sits in the test set, and the first `scored` folds show their result."""
        draw, words, pitch = self.draw, self.draw.words, 0.97 / self.k
        held = 0 if out is None else len(self.members[out])
        test_box = (1 - TEST_WIDTH, 0, TEST_WIDTH, 1)
        bins = [
            draw.role_bin("train", (0, 0, TRAIN_WIDTH, 1), draw.run.n - held),
            draw.role_bin("test", test_box, held),
        ]
        guides: list[Guide] = []
        for fold, members in enumerate(self.members):
            top, middle = 0.015 + (fold + 0.06) * pitch, 0.015 + (fold + 0.5) * pitch
            home = (0.21, top, CARD_WIDTH / TRAIN_WIDTH, 0.88 * pitch)
            right, tone = home[0] + home[2], str(fold_tones(fold))
            box, within = home, "train"
            if fold == out:
                width = CARD_WIDTH / TEST_WIDTH
                box, within = ((1 - width) / 2, top, width, home[3]), "test"
                bins.insert(2, Bin(f"gap{fold}", home, look="ghost", within="train"))
                guides.append(
                    Line([(right + 0.02, middle), (1.03, middle)], within="train", dashed=True)
                )
            elif fold < scored:
                result = words.say("tested", result=self.tallies[fold])
                guides.append(
                    _label(result, right + 0.025, middle, 0.96 - right, pitch, tone="muted")
                )
            bins.append(Bin(f"fold{fold}", box, members, tone=tone, look="card", within=within))
            guides.append(
                _label(words.say("fold", fold=fold + 1), 0.03, middle, 0.17, pitch, bold=True)
            )
        dealing = scored == 0 and out is None  # afterwards, marks ride in their cards
        return {"bins": bins, "guides": guides, "stagger": 0.4 if dealing else 0}


def _label(text: str, x: float, y: float, width: float, pitch: float, **style: Any) -> Label:
    return Label(text, (x, y), within="train", width=width, height=0.7 * pitch, **style)


def _story(run: MethodRun, words: Narrator, draw: Illustrator) -> Player:
    s, view = words.s, draw.view
    story = draw.story(Key(words.say("colour_key")))
    dots = fold_tones(np.arange(len(run.splits)) % s.k)
    folds = Folds(draw, 0)
    start = draw.progress_chart(0, dots)
    everyone = replace(draw.all_examples(), sized="whole")
    story.step(words.say("step.data"), [everyone], [view.panel("idle"), start])
    sizes = sorted({len(members) for members in folds.members})
    mix = "thin" if _small_class(words) else "stratified" if s.stratify else "plain"
    how = f"{'shuffled' if s.shuffle else 'ordered'}_{mix}"
    dealt = words.say(f"step.{how}", k=s.k, size="–".join(map(str, sizes)))
    story.step(dealt, panels=[view.panel(folds.tones), start], resume=True, **folds.stage(None, 0))
    _take_turns(story, draw, folds, dots)
    for repetition in range(1, s.repeats):
        folds, done = Folds(draw, repetition), (repetition + 1) * s.k
        caption = words.say(
            "step.repetition",
            r=repetition + 1,
            done=done,
            score=words.score(run.running[done - 1]),
        )
        panels = [view.panel(folds.tones), draw.progress_chart(done, dots)]
        wrong = np.concatenate([run.result.mistakes[i] for i in folds.splits])
        story.step(caption, panels=panels, wrong=wrong, pace=0.7, **folds.stage(None, s.k))
    end = words.say("step.end", times=s.repeats, score=words.score(run.estimate))
    story.step(
        f"{end} {words.verdict()}",
        panels=[draw.final_view(), draw.progress_chart(len(run.splits), dots)],
        wrong=np.concatenate([run.result.mistakes[i] for i in folds.splits]),
        **folds.stage(None, s.k),
    )
    return finish(story, draw)


def _take_turns(story: Story, draw: Illustrator, folds: Folds, dots: Array) -> None:
    run, words = draw.run, draw.words
    surfaces = draw.view.surfaces(run.result, folds.splits)
    for fold, surface in surfaces.items():
        train, test = run.splits[fold]
        stage = folds.stage(fold, fold)
        values = {"fold": fold + 1, "train": len(train), "test": len(test)}
        if fold < SLOW_FOLDS:
            learned = draw.view.panel(
                np.where(draw.roles(test) == "test", "idle/0", folds.tones), surface
            )
            panels = [learned, draw.progress_chart(fold, dots)]
            story.step(words.say("step.held_out", **values), panels=panels, **stage)
        key = "step.tested" if fold < SLOW_FOLDS else "step.turn"
        story.step(
            words.say(key, outcome=words.outcome(fold), **values),
            panels=[
                draw.tested_view(fold, surface, folds.tones),
                draw.progress_chart(fold + 1, dots),
            ],
            wrong=run.result.mistakes[fold],
            pace=1 if fold < 5 else 0.5,
            **stage,
        )


def _three_scores_chart(run: MethodRun, words: Narrator, draw: Illustrator) -> Chart:
    """The estimate beside the two scores that it is often confused with."""
    training = run.result.final.scores(run.metric)[0]
    scores = [
        (words.say("chart.training"), training, "train"),
        (words.say("chart.first"), run.scores[0], "test/0.55"),
        (words.say("chart.all", count=len(run.splits)), run.estimate, "test"),
    ]
    return charts.comparison_chart(draw, words.say("chart.title"), scores)


PAGE = method_page(
    "kfold", CONTROLS, split=split, fits=lambda s: s.k * s.repeats, teach=teach, tries=TRIES
)
