"""k-fold cross-validation: folds take turns as the test set."""

from typing import Any

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.chances import stratum_counts
from evalcore.splitting.methods import most_folds
from pages.kit import choices
from pages.kit.controls import Settings, Slider, Switch
from pages.kit.frame.sections import Try
from pages.kit.method import formulas, pictures
from pages.kit.method.lesson import Lesson, Telling
from pages.kit.method.trial import Trial
from pages.kit.player.story import Bin, Film, Key, Label, Line, Story, fold_tones

MOST_FOLDS = 20
SLOW_FOLDS = 2
TRAIN_WIDTH, TEST_WIDTH, CARD_WIDTH = 0.635, 0.345, 0.315


def _folds_that_fit(settings: Settings) -> dict[str, Any]:
    return {
        "high": max(2, min(MOST_FOLDS, most_folds(choices.dataset(settings), settings.stratify)))
    }


def _stratify_classes(settings: Settings) -> dict[str, Any]:
    return {"default": choices.task_of(settings) == "classification"}


def _needs_shuffling(settings: Settings) -> dict[str, Any]:
    return {"fixed": not settings.shuffle}


CONTROLS = (
    *choices.common_controls(),
    Switch("stratify", True, adapt=_stratify_classes, place="switch"),
    Switch("shuffle", True, place="switch"),
    Slider("k", 5, 2, MOST_FOLDS, adapt=_folds_that_fit),
    Slider("repeats", 1, 1, 10, adapt=_needs_shuffling),
)
TRIES = (
    Try("sorted", {"data": "iris", "k": 3, "stratify": 0, "shuffle": 0}, answer=2),
    Try("many", {"k": 20}, answer=1),
    Try("repeat", {"repeats": 10}, answer=1),
)


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    return ec.kfold(data, s.k, s.repeats, s.stratify, s.shuffle, choices.split_seed(s))


def tell(trial: Trial) -> Telling:
    s, splits = trial.settings, trial.splits
    smallest = int(stratum_counts(trial.data).min())
    if s.stratify and smallest < s.k:
        trial.notes.append(trial.say("small_class", smallest=smallest, k=s.k))
    defined = trial.scores[~np.isnan(trial.scores)] if trial.rule == "mean" else [trial.estimate]
    return Telling(
        film=_film(trial),
        formulas=[formulas.estimate_formula(trial, "k" if s.repeats == 1 else r"k\,r")],
        charts=[pictures.split_map(trial), _three_scores_chart(trial)],
        further=f"{trial.say('further')}\n\n{formulas.interval_reading(trial)}",
        facts=trial.facts(
            lowest=min(defined),
            highest=max(defined),
            fold_size=int(splits.test_sizes.max()),
            times_tested=int(splits.times_tested.max()),
        ),
    )


class Folds:
    """One repetition's folds, as cards on the stage."""

    def __init__(self, trial: Trial, repetition: int) -> None:
        self.trial, self.k = trial, trial.settings.k
        self.splits = range(repetition * self.k, (repetition + 1) * self.k)
        tests = [trial.splits.test[split] for split in self.splits]
        self.members = [test[np.argsort(trial.data.strata[test], kind="stable")] for test in tests]
        self.tested = np.concatenate(tests)
        fold_of = np.repeat(np.arange(self.k), list(map(len, tests)))[np.argsort(self.tested)]
        self.tones: Array = fold_tones(fold_of)
        self.tallies = [trial.tally(split) for split in self.splits]

    def stage(self, out: int | None, scored: int) -> dict[str, Any]:
        """Fold `out` sits in the test set, and the first `scored` folds show their result."""
        trial, pitch = self.trial, 0.97 / self.k
        held = 0 if out is None else len(self.members[out])
        test_box = (1 - TEST_WIDTH, 0, TEST_WIDTH, 1)
        bins = [
            pictures.role_bin(trial, "train", (0, 0, TRAIN_WIDTH, 1), trial.n - held),
            pictures.role_bin(trial, "test", test_box, held),
        ]
        guides: list[Label | Line] = []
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
                result = trial.say("tested", result=self.tallies[fold])
                guides.append(
                    _label(result, right + 0.025, middle, 0.96 - right, pitch, tone="muted")
                )
            bins.append(Bin(f"fold{fold}", box, members, tone=tone, look="card", within=within))
            guides.append(
                _label(trial.say("fold", fold=fold + 1), 0.03, middle, 0.17, pitch, bold=True)
            )
        dealing = scored == 0 and out is None  # afterwards, marks ride in their cards
        return {"bins": bins, "guides": guides, "stagger": 0.4 * dealing}


def _label(text: str, x: float, y: float, width: float, pitch: float, **style: Any) -> Label:
    return Label(text, (x, y), within="train", width=width, height=0.7 * pitch, **style)


def _film(trial: Trial) -> Film:
    s, view = trial.settings, trial.view
    story = trial.story(Key(trial.say("colour_key")))
    dots = fold_tones(np.arange(len(trial.splits)) % s.k)
    folds = Folds(trial, 0)
    start = trial.progress_chart(0, dots)
    everyone = pictures.all_examples(trial, sized="whole")
    story.step(trial.say("step.data"), [everyone], [view.panel("idle"), start])
    sizes = sorted({len(members) for members in folds.members})
    how = f"{'shuffled' if s.shuffle else 'ordered'}_{'stratified' if s.stratify else 'plain'}"
    dealt = trial.say(f"step.{how}", k=s.k, size="–".join(map(str, sizes)))
    story.step(dealt, panels=[view.panel(folds.tones), start], resume=True, **folds.stage(None, 0))
    _take_turns(story, trial, folds, dots)
    for repetition in range(1, s.repeats):
        folds, done = Folds(trial, repetition), (repetition + 1) * s.k
        caption = trial.say(
            "step.repetition",
            r=repetition + 1,
            done=done,
            score=trial.score(trial.running[done - 1]),
        )
        panels = [view.panel(folds.tones), trial.progress_chart(done, dots)]
        wrong = np.concatenate([trial.result.mistakes[i] for i in folds.splits])
        story.step(caption, panels=panels, wrong=wrong, pace=0.7, **folds.stage(None, s.k))
    end = trial.say("step.end", times=s.repeats, score=trial.score(trial.estimate))
    story.step(
        f"{end} {trial.verdict()}",
        panels=[trial.final_view(), trial.progress_chart(len(trial.splits), dots)],
        wrong=np.concatenate([trial.result.mistakes[i] for i in folds.splits]),
        **folds.stage(None, s.k),
    )
    return story.film()


def _take_turns(story: Story, trial: Trial, folds: Folds, dots: Array) -> None:
    surfaces = trial.view.surfaces(trial.result, folds.splits)
    for fold, surface in surfaces.items():
        train, test = trial.splits[fold]
        stage = folds.stage(fold, fold)
        values = {"fold": fold + 1, "train": len(train), "test": len(test)}
        if fold < SLOW_FOLDS:
            learned = trial.view.panel(
                np.where(trial.roles(test) == "test", "idle/0", folds.tones), surface
            )
            panels = [learned, trial.progress_chart(fold, dots)]
            story.step(trial.say("step.held_out", **values), panels=panels, **stage)
        key = "step.tested" if fold < SLOW_FOLDS else "step.turn"
        story.step(
            trial.say(key, outcome=trial.outcome(fold), **values),
            panels=[
                trial.tested_view(fold, surface, folds.tones),
                trial.progress_chart(fold + 1, dots),
            ],
            wrong=trial.result.mistakes[fold],
            pace=1 if fold < 5 else 0.5,
            **stage,
        )


def _three_scores_chart(trial: Trial) -> Any:
    """The estimate beside the two scores that it is often confused with."""
    training = trial.result.final.scores(trial.metric)[0]
    scores = [
        (trial.say("chart.training"), training, "train"),
        (trial.say("chart.first"), trial.scores[0], "test/0.55"),
        (trial.say("chart.all", count=len(trial.splits)), trial.estimate, "test"),
    ]
    return pictures.comparison_chart(trial, trial.say("chart.title"), scores)


LESSON = Lesson("kfold", CONTROLS, split, lambda s: s.k * s.repeats, tell, TRIES)
show = LESSON.show
