"""k-fold cross-validation: folds take turns as the test set."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

import evalcore as ec
from evalcore.experiments.chances import stratum_counts
from evalcore.splitting.methods import most_folds
from pages.kit import choices
from pages.kit.controls import Slider, Switch
from pages.kit.method import charts, formulas
from pages.kit.method.illustrator import Illustrator
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.method.narrator import Narrator
from pages.kit.pictures.story import Bin, Guide, Key, Label, Line, Scene, Story, fold_tones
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


def teach(draw: Illustrator) -> Lesson:
    run, words = draw.run, draw.words
    defined = run.scores[~np.isnan(run.scores)] if run.rule == "mean" else [run.estimate]
    scores = [  # the estimate, after the two scores that it is often confused with
        (words.say("chart.training"), run.result.final.scores(run.metric)[0], "train"),
        (words.say("chart.first"), run.scores[0], "test/0.55"),
        (words.say("chart.all", count=len(run.splits)), run.estimate, "test"),
    ]
    comparison = charts.comparison_chart(draw, words.say("chart.title"), scores)
    spread = {"lowest": min(defined), "highest": max(defined)}
    size, times = int(run.splits.test_sizes.max()), int(run.splits.times_tested.max())
    return Lesson(
        story=_story(draw),
        formulas=[formulas.estimate_formula(words, "k" if words.s.repeats == 1 else r"k\,r")],
        charts=[charts.split_map(draw), comparison],
        further=[words.say("further"), formulas.interval_reading(words)],
        facts=run.facts(fold_size=size, times_tested=times, **spread),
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
        self.draw, self.k, run = draw, draw.words.s.k, draw.run
        self.splits = range(repetition * self.k, (repetition + 1) * self.k)
        tests = [run.splits.test[split] for split in self.splits]
        self.members = [test[np.argsort(run.data.strata[test], kind="stable")] for test in tests]
        fold_of = np.repeat(np.arange(self.k), list(map(len, tests)))
        self.tones = fold_tones(fold_of[np.argsort(np.concatenate(tests))])
        self.mistakes = np.concatenate([run.result.mistakes[split] for split in self.splits])

    def stage(self, out: int | None, scored: int, wrong: ArrayLike = ()) -> Scene:
        """Fold `out` sits in the test set, and the first `scored` folds show their result."""
        draw, say, pitch = self.draw, self.draw.words.say, 0.97 / self.k
        held = 0 if out is None else len(self.members[out])
        bins = [
            draw.role_bin("train", (0, 0, TRAIN_WIDTH, 1), draw.run.n - held),
            draw.role_bin("test", (1 - TEST_WIDTH, 0, TEST_WIDTH, 1), held),
        ]
        guides: list[Guide] = []
        label = partial(Label, within="train", height=0.7 * pitch)
        for fold, members in enumerate(self.members):
            top, y = 0.015 + (fold + 0.06) * pitch, 0.015 + (fold + 0.5) * pitch
            box, within = (0.21, top, CARD_WIDTH / TRAIN_WIDTH, 0.88 * pitch), "train"
            right, tone = box[0] + box[2], str(fold_tones(fold))
            if fold == out:
                bins.insert(2, Bin(f"gap{fold}", box, look="ghost", within="train"))
                guides.append(Line([(right + 0.02, y), (1.03, y)], within="train", dashed=True))
                width = CARD_WIDTH / TEST_WIDTH
                box, within = ((1 - width) / 2, top, width, box[3]), "test"
            elif fold < scored:
                result = say("tested", result=self._tally(fold))
                guides.append(label(result, (right + 0.025, y), width=0.96 - right, tone="muted"))
            bins.append(Bin(f"fold{fold}", box, members, tone=tone, look="card", within=within))
            guides.append(label(say("fold", fold=fold + 1), (0.03, y), width=0.17, bold=True))
        return Scene(bins=bins, guides=guides, wrong=wrong)

    def _tally(self, fold: int) -> str:
        """A fold's result in a few characters: "11/12", or its score."""
        run, split, size = self.draw.run, self.splits[fold], len(self.members[fold])
        if run.metric != "accuracy":
            return self.draw.words.score(run.scores[split])
        return f"{size - len(run.result.mistakes[split])}/{size}"


def _story(draw: Illustrator) -> Story:
    run, words, view, s = draw.run, draw.words, draw.view, draw.words.s
    story, folds = draw.story(Key(words.say("colour_key"))), Folds(draw, 0)
    progress = partial(draw.progress_chart, tones=fold_tones(np.arange(len(run.splits)) % s.k))
    everyone = replace(draw.all_examples(), sized="whole")
    story.step(words.say("step.data"), [everyone], [view.panel("idle"), progress(0)])
    sizes = sorted({len(members) for members in folds.members})
    mix = "thin" if _small_class(words) else "stratified" if s.stratify else "plain"
    how = f"{'shuffled' if s.shuffle else 'ordered'}_{mix}"
    caption = words.say(f"step.{how}", k=s.k, size="–".join(map(str, sizes)))
    panels = [view.panel(folds.tones), progress(0)]
    story.step(caption, panels=panels, resume=True, **folds.stage(None, 0))

    step = partial(story.step, stagger=0)  # from here on, marks ride in their cards
    for fold, surface in view.surfaces(run.result, folds.splits).items():
        if fold < SLOW_FOLDS:
            caption = words.about(fold, "step.held_out", fold=fold + 1)
            panels = [draw.learned_view(fold, surface, folds.tones), progress(fold)]
            step(caption, panels=panels, **folds.stage(fold, fold))
        key = "step.tested" if fold < SLOW_FOLDS else "step.turn"
        panels = [draw.tested_view(fold, surface, folds.tones), progress(fold + 1)]
        stage, pace = folds.stage(fold, fold, run.result.mistakes[fold]), 1 if fold < 5 else 0.5
        step(words.about(fold, key, fold=fold + 1), panels=panels, pace=pace, **stage)

    for repetition in range(1, s.repeats):
        folds, done = Folds(draw, repetition), (repetition + 1) * s.k
        caption = words.about(done - 1, "step.repetition", r=repetition + 1, done=done)
        panels = [view.panel(folds.tones), progress(done)]
        step(caption, panels=panels, pace=0.7, **folds.stage(None, s.k, folds.mistakes))
    panels = [draw.final_view(), progress(len(run.splits))]
    step(words.conclusion(times=s.repeats), panels=panels, **folds.stage(None, s.k, folds.mistakes))
    return story


PAGE = method_page(
    "kfold", CONTROLS, split=split, fits=lambda s: s.k * s.repeats, teach=teach, tries=TRIES
)
