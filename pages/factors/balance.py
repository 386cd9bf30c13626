"""Class distribution: accuracy rises as a class gets rare, while its recall falls."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalcore.arrays import Array
from evalcore.data.dataset import FRESH_EXAMPLES
from evalcore.experiments.factors.balance import Rarity, rarity
from pages.factors import common
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Player
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import plots
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.model_view import class_names
from pages.kit.pictures.story import Bin, Key, Story
from pages.kit.questions import Try
from pages.kit.scores import ScoreFormat
from pages.kit.settings import Settings
from pages.kit.text import as_latex

REPEATS = 20
PERCENTS = (50, 25, 10, 5, 2)
TOTAL = 200  # the stage shows what becomes of this many test examples
TONES = ("idle/0.7", "test")
Found = dict[str, Rarity]
CONTROLS = (
    replace(common.DATA, default="blobs"),
    common.N,
    *common.LEARNER,
    Slider("share", 2, 2, 25, PERCENTS, "%", text="factors.control.rarest"),
    *common.POPULATION,
)
TRIES = (Try("lazy", {"share": 5}, answer=2), Try("hard", {"noise": 60}, answer=1))


def percents(s: Settings) -> list[int]:
    return [*(percent for percent in PERCENTS if percent > s.share), s.share]


def measure(s: Settings, percent: int) -> Rarity:
    even = s.n - s.n % 2  # so that class B is never the majority
    return rarity(choices.learner(s), choices.population(s), even, [percent / 100], REPEATS, s.seed)


def jobs(s: Settings) -> list[PartJob]:
    made = []
    for model in ("baseline", s.model):
        own = s.only(*common.NAMES, model=model, share=PERCENTS[0])
        seconds = REPEATS * budget.fresh_scoring(model, [s.n])
        made += [PartJob(measure, own, percent, seconds=seconds) for percent in percents(s)]
    return made


def build(s: Settings, measured: Sequence[Rarity]) -> list[Block]:
    last = len(percents(s)) - 1
    own = Rarity.joined(measured[last + 1 :])
    found = {"baseline": Rarity.joined(measured[: last + 1]), s.model: own}
    terms = (own.shares, own.recall, 1 - own.shares, own.specificity, own.accuracy)
    rare, recall, usual, specificity, accuracy = (as_latex(s.t.percent(x[-1])) for x in terms)
    formulas = [
        r"\mathrm{accuracy} = P(B)\,\mathrm{recall}_B + P(A)\,\mathrm{recall}_A"
        rf" = {rare} \times {recall} + {usual} \times {specificity} \approx {accuracy}",
        r"\mathrm{balanced\ accuracy} = \tfrac{1}{2}(\mathrm{recall}_B + \mathrm{recall}_A)"
        rf" = {as_latex(s.t.percent(own.balanced_accuracy[-1]))}",
    ]
    is_rounded = round(100 * own.shares[-1]) != s.share
    reading = s.say("reading", repeats=REPEATS, fresh=FRESH_EXAMPLES, total=TOTAL)
    return [
        *sections.notes([s.say("rounded", n=s.n, share=own.shares[-1])] if is_rounded else []),
        _story(s, found),
        *sections.formula(s, formulas, reading),
        Charts([_chart(s, found, metric, last) for metric in ("accuracy", "balanced_accuracy")]),
        *sections.closing(s, TRIES, _facts(s, found, last)),
    ]


def _facts(s: Settings, found: Found, step: int) -> dict[str, object]:
    own = found[s.model]
    return {
        "share": own.shares[step],
        "baseline": found["baseline"].accuracy[step],
        "accuracy": own.accuracy[step],
        "recall": own.recall[step],
        "balanced": own.balanced_accuracy[step],
        "even_accuracy": own.accuracy[0],
        "even_recall": own.recall[0],
    }


def _chart(s: Settings, found: Found, metric: str, step: int) -> Chart:
    stops = (100 * found[s.model].shares).round(1)  # in whole examples, so not always the slider's
    values = {name: getattr(scores, metric)[: step + 1] for name, scores in found.items()}
    x = plots.log_axis(s.say("share_axis"), stops, suffix="%")
    scores = (getattr(each, metric) for each in found.values())
    y = ScoreFormat(s.t).axis(0 if metric == "recall" else 0.5, 1, *scores, title="")
    return plots.learner_curves(s.t, s.say(metric), stops, values, x, y)


def _story(s: Settings, found: Found) -> Player:
    """Each model has TOTAL marks of class A and then TOTAL of class B, of which some are shown."""
    t, names, last = s.t, class_names(choices.dataset(s), s.t), len(percents(s)) - 1
    legend = [Key(name, shape, TONES[shape]) for shape, name in enumerate(names)]
    legend += [plots.wrong_key(t), Key(s.say("key", total=TOTAL))]
    story = Story(s.say("title"), np.tile(np.repeat([0, 1], TOTAL), 2), legend)
    rarer = [("rarer", step) for step in range(1, last + 1)]
    for key, step in [("baseline", 0), ("recall", 0), *rarer, ("end", last)]:
        bins, wrong = [], []
        for row, (name, scores) in enumerate(found.items()):
            (kept, alarms), (caught, missed) = (
                np.split((2 * row + label) * TOTAL + np.arange(counts.sum()), counts[:1])
                for label, counts in enumerate(scores.out_of(TOTAL)[step])
            )
            wrong += [*alarms, *missed]
            rare, top = len(caught) + len(missed), 0.51 * row
            title = s.say("says_a", name=plots.name_of(t, name))
            note = s.say("caught", n=round(scores.recall[step] * rare, 1), of=rare)
            says_a = Bin(f"{row}-0", (0, top, 0.64, 0.49), title=title)
            says_b = Bin(f"{row}-1", (0.66, top, 0.34, 0.49), title=s.say("says_b"), note=note)
            bins += [_seated(says_a, kept, missed), _seated(says_b, alarms, caught)]
        charts = [_chart(s, found, metric, step) for metric in ("accuracy", "recall")]
        caption = s.say(f"step.{key}", **_facts(s, found, step))
        story.step(caption, bins, charts, wrong=wrong, pace=1.2)
    return story.player()


def _seated(empty: Bin, of_a: Array, of_b: Array) -> Bin:
    return replace(empty, marks=np.r_[of_a, of_b], tones=np.repeat(TONES, [len(of_a), len(of_b)]))


PART = Part("balance", CONTROLS, build, jobs, tries=TRIES)
