"""Hold-out: shuffle, cut once, train on one part and test on the other."""

import numpy as np

import evalcore as ec
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.sections import Try
from pages.kit.method import formulas, pictures
from pages.kit.method.lesson import Lesson, Telling
from pages.kit.method.trial import Trial
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json
from pages.kit.pictures.story import Film
from pages.kit.text import as_latex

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

    def __init__(self, trial: Trial) -> None:
        s, self.trial = trial.settings, trial
        pairs = [split(trial.data, s, s.seed + i)[0] for i in range(s.again + 1)]
        self.tests = trial.evaluate(ec.Splits.from_pairs(trial.n, pairs)).scores(trial.metric)
        self.training = float(trial.result.on_training.scores(trial.metric)[0])
        self.interval = trial.result.interval(trial.metric)
        known = trial.data.population
        self.fresh = float(trial.result.fresh_scores(trial.metric)[0]) if known else np.nan

    def chart(self, trained: bool = False, tested: bool = False) -> Json:
        trial, now = self.trial, len(self.tests)
        traces = [figures.dots(np.arange(1, now), self.tests[:-1], "test/0.5")]
        levels = []
        if trained:
            traces.append(figures.dots([now - 0.25], [self.training], "train", 12, "diamond"))
            levels += trial.level("training", self.training, "train", None)
        if tested:
            traces.append(figures.dots([now], [trial.estimate], "test", 13))
            levels += trial.level("test", trial.estimate, "test", None)
            if self.interval:
                traces[-1]["error_y"] = figures.whiskers(trial.estimate, *self.interval, "test")
        x = figures.count_axis(trial.say("round"), max(now, 6))
        y = trial.score_axis(self.tests, self.training, self.interval)
        title = trial.say("scores_interval" if self.interval else "scores")
        return trial.score_chart(title, traces, x, y, *levels)


def tell(trial: Trial) -> Telling:
    shuffles = Shuffles(trial)
    train, test = trial.splits[0]
    scores = [
        (trial.say("chart.training"), shuffles.training, "train"),
        (trial.say("chart.test"), trial.estimate, "test"),
        (trial.say("chart.fresh"), shuffles.fresh, "good"),
    ]
    sizes = (as_latex(trial.t.format_field(size, "")) for size in (trial.n, len(train), len(test)))
    further = [formulas.interval_reading(trial)]
    if trial.truth is not None:
        values = {"fresh": trial.score(shuffles.fresh), "truth": trial.score(trial.truth)}
        further.append(trial.say("further", train=len(train), **values))
    return Telling(
        film=_film(trial, shuffles),
        formulas=[
            r"|data| = {} = |train| + |test| = {} + {}".format(*sizes),
            formulas.estimate_formula(trial),
        ],
        charts=[
            pictures.comparison_chart(trial, trial.say("chart.title"), scores),
            pictures.split_map(trial),
        ],
        further="\n\n".join(further),
        facts=trial.facts(
            training=shuffles.training,
            lowest=np.nanmin(shuffles.tests),
            highest=np.nanmax(shuffles.tests),
            shuffles=len(shuffles.tests),
            test=len(test),
        ),
    )


def _film(trial: Trial, shuffles: Shuffles) -> Film:
    view, story = trial.view, trial.story(*trial.role_keys())
    train, test = trial.splits[0]
    numbers, roles = np.arange(1, trial.n + 1), trial.roles(test)
    sizes = {"train": len(train), "test": len(test)}
    unsplit = [view.panel("idle"), shuffles.chart()]
    for key, order in (("data", numbers - 1), ("shuffle", np.r_[train, test])):
        everyone = pictures.all_examples(trial, order, texts=numbers[order])
        story.step(trial.say(f"step.{key}"), [everyone], unsplit)

    bins = pictures.side_by_side(trial, train, test, numbers)
    cut = [view.panel(roles), shuffles.chart()]
    story.step(trial.say("step.cut", **sizes), bins, cut, resume=True, pace=0.8)
    surface = view.surfaces(trial.result)[0]
    learned = view.panel(np.where(roles == "test", "idle/0", roles), surface)
    caption = trial.say("step.train", outcome=trial.outcome(0, trial.result.on_training), **sizes)
    story.step(
        caption,
        bins,
        [learned, shuffles.chart(trained=True)],
        wrong=trial.result.on_training.mistakes[0],
    )

    panels = [trial.tested_view(0, surface), shuffles.chart(trained=True, tested=True)]
    wrong = trial.result.mistakes[0]
    story.step(trial.say("step.test", outcome=trial.outcome(0), **sizes), bins, panels, wrong=wrong)
    low, high = (trial.score(pick(shuffles.tests)) for pick in (np.nanmin, np.nanmax))
    key = "step.luck" if trial.settings.again else "step.end"
    end = trial.say(
        key, score=trial.score(trial.estimate), count=len(shuffles.tests), low=low, high=high
    )
    story.step(f"{end} {trial.verdict()}", bins, panels, wrong=wrong)
    return story.film()


LESSON = Lesson("holdout", CONTROLS, split, lambda s: s.again + 3, tell, TRIES)
show = LESSON.show
