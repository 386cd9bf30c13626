"""Stratified sampling: a random and a stratified split, side by side."""

from dataclasses import replace
from functools import partial

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments import chances
from pages.kit import choices
from pages.kit.method import formulas
from pages.kit.method.illustrator import GUTTER, Illustrator
from pages.kit.method.lesson import Lesson, method_page
from pages.kit.method.run import MethodRun
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Chart, Level
from pages.kit.pictures.model_view import MOST_KEYS, class_shapes
from pages.kit.pictures.plots import rows_axis
from pages.kit.pictures.story import Bin, Guide, Key, Label, Scene, Story
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex

SHUFFLES = 6
SIMULATED_SHUFFLES = 2000
WAYS = ("random", "stratified")
STRATUM_TONES = ("idle", "good", "fold4", "fold7", "fold3", "fold9")
RARE_TONE = "accent"
LOOKS = {"random": (-0.12, "idle", "diamond"), "stratified": (0.12, "test", "circle")}
DEALT_ONE_BY_ONE = 4  # strata; any others go together
SIDE_WIDTH = 0.485

CONTROLS = (
    choices.TEST,
    *choices.common_controls(
        replace(choices.DATA, default="rare"),
        replace(choices.SHARE, place="own", text="stratified.share"),
    ),
)
TRIES = (
    Try("miss", {"share": 5}, answer=1),
    Try("balance", {"share": 10}, answer=1),
    Try("large", {"n": 600}, answer=0),
)


def split(data: ec.Dataset, s: Settings) -> ec.Splits:
    if chances.stratum_counts(data).min() < 2:
        raise ec.EvaluationError(
            "lesson_class_of_one",
            "One class has a single example among these {n}, so it cannot be in both sets. "
            "Use more examples or other data.",
            n=len(data),
        )
    return ec.holdout(data, choices.held_out(s, data, True), True, choices.split_seed(s))


class BothWays:
    """The data split at random and with stratifying, several times over.

    The first stratified split is the run's own.
    """

    def __init__(self, run: MethodRun, seed: int) -> None:
        self.data, self.test_size = run.data, len(run.splits.test[0])
        shuffles = partial(ec.repeated_holdout, run.data, self.test_size, SHUFFLES, seed=seed)
        self.results = {way: run.on(shuffles(way == "stratified")).result for way in WAYS}
        self.sizes = chances.stratum_counts(run.data)
        self.rare = run.data.rarest if run.data.is_classification else len(self.sizes) - 1
        self.rare_size = int(self.sizes[self.rare])
        sizes = (run.n, self.rare_size, self.test_size)
        self.miss_chance = float(chances.rare_count_chance(0, *sizes))
        self.simulated = chances.simulated_rare_counts(*sizes, SIMULATED_SHUFFLES, seed)

    def in_test(self, shuffle: int, stratum: int) -> dict[str, int]:
        """How many of a stratum each way's test set holds."""
        return {
            way: int(chances.stratum_counts(self.data, result.splits.test[shuffle])[stratum])
            for way, result in self.results.items()
        }


class SplitPictures:
    """Example i is mark i; its copies in the two splits are n + i and 2n + i.

    Colour is class as well as shape, so that a rare mark stands out. `say` knows the rare `{name}`.
    """

    def __init__(self, draw: Illustrator, both: BothWays) -> None:
        self.draw, self.both, self.n, self.strata = draw, both, draw.run.n, both.data.strata
        self.say = partial(draw.words.say, name=draw.words.stratum_names[both.rare])
        self.stratum_tones = np.resize(np.array(STRATUM_TONES, object), len(both.sizes))
        self.stratum_tones[both.rare] = RARE_TONE
        self.tones = self.stratum_tones[self.strata]

    def story(self) -> Story:
        data, examples = self.both.data, np.tile(np.arange(self.n), 3)
        classes = [
            Key(name, stratum if data.is_classification else 0, self.stratum_tones[stratum])
            for stratum, name in enumerate(self.draw.words.stratum_names)
        ]
        legend = self.draw.legend(classes=classes if len(classes) <= MOST_KEYS else ())
        shapes = class_shapes(data)[examples]
        return Story(self.say("title"), shapes, legend, examples=examples, shown=self.draw.shown)

    def stage(self, shuffle: int, dealt: int, tested: int = 0) -> Scene:
        """One shuffle, with the first `dealt` strata handed out and `tested` ways tested."""
        everyone = self._by_stratum(np.arange(self.n))
        is_dealt = self.strata[everyone] < dealt
        waiting, tones = everyone[~is_dealt], self.tones[everyone]
        tones[is_dealt] += "/0.45"
        title = self.draw.all_examples().title
        whole = Bin("whole", (0, 0, 1, 0.27), everyone, title=title, tones=tones, sized="whole")
        bins, wrong = [replace(whole, note=self._note(everyone))], []
        guides: list[Guide] = []
        for side, (way, result) in enumerate(self.both.results.items()):
            left, first_mark = side * (1 - SIDE_WIDTH), (side + 1) * self.n
            heading = Label(self.say(way), (left, 0.315), bold=True, scale=1.15, width=SIDE_WIDTH)
            guides.append(heading)
            train, test = map(self._by_stratum, result.splits[shuffle])
            cut = 0.35 + 0.65 * float(np.clip(len(train) / self.n, 0.3, 0.6))
            sets = ("train", train, 0.35, cut - 0.01), ("test", test, cut, 1)
            for role, rows, top, bottom in sets:
                seats = Bin(
                    f"{way}-{role}",
                    (left, top, SIDE_WIDTH, bottom - top),
                    rows + first_mark,
                    title=self.say(f"{role}_bin", n=len(rows)),
                    note="" if len(waiting) else self._note(rows),
                    tone=role,
                    tones=self.tones[rows],
                    away=waiting + first_mark,
                )
                bins.append(seats)
            if side < tested:
                wrong += list(result.mistakes[shuffle] + first_mark)
        return Scene(bins=bins, guides=guides, wrong=wrong)

    def _by_stratum(self, rows: Array) -> Array:
        return rows[np.lexsort((rows, self.strata[rows]))]

    def _note(self, rows: Array) -> str:
        count = int(np.sum(self.strata[rows] == self.both.rare))
        return self.say("of_rare", count=count, share=count / len(rows))

    def shares(self, shuffle: int | None) -> Chart:
        """Stacked bars for the whole and, once a shuffle is dealt, for its four sets."""
        both, sets = self.both, [np.arange(self.n)]
        if shuffle is not None:
            sets += [rows for result in both.results.values() for rows in result.splits[shuffle]]
        table = np.array([chances.stratum_shares(both.data, rows) for rows in sets])
        rare_first = sorted(range(len(both.sizes)), key=lambda stratum: stratum != both.rare)
        bars = partial(figures.bars, orientation="h", hoverinfo="x")
        traces = [bars(table[:, i], range(len(sets)), self.stratum_tones[i]) for i in rare_first]
        names, whole = self.draw.t.items("stratified.sets"), table[0, both.rare]
        traces.append(figures.line([whole, whole], [-0.6, len(names)], "ink", "dot", 1.5))
        title = self.say("shares" if both.data.is_classification else "bin_shares")
        x = figures.axis(self.say("share_axis"), (0, 1), percent=True)
        return figures.chart(title, traces, x, rows_axis(names), gutter=2, barmode="stack")

    def scores(self, **done: int) -> Chart:
        """Each way's first `done` scores."""
        draw, traces, labels = self.draw, [], []
        scores = {way: result.scores(draw.run.metric) for way, result in self.both.results.items()}
        for way, count in done.items():
            (shift, tone, symbol), shown = LOOKS[way], scores[way][:count]
            traces.append(figures.dots(np.arange(1, count + 1) + shift, shown, tone, 11, symbol))
            if count and np.isfinite(shown[-1]):
                labels.append(Level(shown[-1], self.say(f"{way}_key"), tone, None))
        x, y = figures.count_axis(self.say("round"), SHUFFLES), draw.score_axis(*scores.values())
        return draw.score_chart(self.say("scores"), traces, x, y, *labels)

    def rare_counts(self) -> Chart:
        both, say, seen = self.both, self.say, np.flatnonzero(self.both.simulated)
        counts = np.arange(seen[0] if seen[0] > 3 else 0, seen[-1] + 1)
        exact = chances.rare_count_chance(counts, self.n, both.rare_size, both.test_size)
        traces = [
            figures.bars(counts, both.simulated[counts], np.where(counts, "idle", RARE_TONE)),
            figures.dashes(counts, exact, name=say("chart.exact"), showlegend=True),
            figures.key(say("chart.simulated"), "idle"),
        ]
        x = figures.count_axis(say("chart.counts_axis"), counts[-1], counts[0])
        y = figures.axis(say("chart.chance"), (0, 1.25 * exact.max()), percent=True)
        return figures.chart(say("chart.counts"), traces, x, y, showlegend=True)

    def miss_chance(self) -> Chart:
        both, say, now = self.both, self.say, self.both.miss_chance
        sizes = np.unique(np.geomspace(1, self.n - 1, 60).round().astype(int))
        curve = chances.rare_count_chance(0, self.n, both.rare_size, sizes)
        here = figures.dots([both.test_size], [now], RARE_TONE, 13)
        traces = [figures.line(sizes, curve, RARE_TONE), here]
        x = figures.count_axis(say("chart.miss_axis"), self.n, first=0)
        y = figures.axis(say("chart.miss_chance"), (-0.04, 1.04), percent=True)
        level = Level(now, say("chart.now", chance=now), RARE_TONE, "dot")
        return figures.chart(say("chart.miss"), traces, x, y, [level], gutter=GUTTER)


def teach(draw: Illustrator) -> Lesson:
    run, words = draw.run, draw.words
    both = BothWays(run, choices.split_seed(words.s))
    pictures = SplitPictures(draw, both)
    story = _deal(pictures)
    _score_and_reshuffle(story, pictures)
    n, rare, test = run.n, both.rare_size, both.test_size
    ways = rf"\binom{{{n} - {rare}}}{{{test}}} \Big/ \binom{{{n}}}{{{test}}}"
    miss = f"P_0 = {ways} = {as_latex(words.t.percent(both.miss_chance))}"
    stratified = both.in_test(0, both.rare)["stratified"]
    facts = run.facts(exact=both.miss_chance, simulated=both.simulated[0], rare=rare, test=test)
    return Lesson(
        story=story,
        formulas=[miss, formulas.estimate_formula(words)],
        charts=[pictures.rare_counts(), pictures.miss_chance()],
        further=[words.say("further"), formulas.interval_reading(words)],
        facts=facts | {"stratified": stratified, "stratified_share": stratified / test},
    )


def _deal(pictures: SplitPictures) -> Story:
    """The first shuffle is handed out class by class."""
    both, draw, say, story = pictures.both, pictures.draw, pictures.say, pictures.story()
    view, strata = draw.view.panel(pictures.tones), len(both.sizes)
    whole, undealt = both.rare_size / pictures.n, [view, pictures.shares(None)]
    key = "step.data" if sum(both.sizes == both.rare_size) == 1 else "step.no_rarest"
    key = key if both.data.is_classification else "step.bins"
    caption = say(key, rare=both.rare_size, share=whole, count=strata)
    story.step(caption, panels=undealt, **pictures.stage(0, dealt=0))
    for stratum, name in enumerate(draw.words.stratum_names[: min(strata, DEALT_ONE_BY_ONE)]):
        counts, size = both.in_test(0, stratum), int(both.sizes[stratum])
        key = "step.deal" if 0 < counts["stratified"] < size else "step.deal_all_or_none"
        caption, stage = say(key, name=name, size=size, **counts), pictures.stage(0, stratum + 1)
        story.step(caption, panels=undealt, resume=stratum == 0, pace=1.3, **stage)
    stage = pictures.stage(0, dealt=strata)
    if strata > DEALT_ONE_BY_ONE:
        story.step(say("step.deal_rest"), panels=undealt, **stage)
    shares = {way: count / both.test_size for way, count in both.in_test(0, both.rare).items()}
    caption = say("step.shares", whole=whole, **shares)
    story.step(caption, panels=[view, pictures.shares(0)], pace=1.3, **stage)
    return story


def _score_and_reshuffle(story: Story, pictures: SplitPictures) -> None:
    both, draw, say, strata = pictures.both, pictures.draw, pictures.say, len(pictures.both.sizes)
    for side, (way, result) in enumerate(both.results.items()):
        view = draw.tested_view(0, draw.view.surfaces(result)[0], pictures.tones, result)
        scores = pictures.scores(random=1, stratified=side)
        caption = say(f"step.{way}", outcome=draw.words.outcome(0, result))
        stage = pictures.stage(0, strata, tested=side + 1)
        story.step(caption, panels=[replace(view, title=say(f"{way}_model")), scores], **stage)
    for shuffle in range(1, SHUFFLES):
        scores = pictures.scores(random=shuffle + 1, stratified=shuffle + 1)
        caption = say("step.again", round=shuffle + 1, **both.in_test(shuffle, both.rare))
        stage = pictures.stage(shuffle, strata, tested=len(WAYS))
        story.step(caption, panels=[pictures.shares(shuffle), scores], pace=0.7, **stage)
    missed = {"exact": both.miss_chance, "simulated": both.simulated[0]}
    end = [say("step.end", rounds=SIMULATED_SHUFFLES, **missed), *draw.words.too_rare()]
    story.step(" ".join(end), panels=[pictures.rare_counts(), scores], **stage)


PAGE = method_page(
    "stratified", CONTROLS, split=split, fits=lambda s: 2 * SHUFFLES, teach=teach, tries=TRIES
)
