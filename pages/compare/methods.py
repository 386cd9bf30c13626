"""Ten methods on the same datasets: each one's bias, spread, typical miss and cost."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import evalcore as ec
from evalcore.arrays import Array
from evalcore.data.dataset import FRESH_EXAMPLES
from evalcore.experiments import compare
from evalcore.experiments.compare.summary import barely_memorises
from evalcore.scoring.leaders import lead
from pages.compare import experiment, misses
from pages.compare.experiment import DATA, FIRST, LEARNER, N
from pages.compare.lanes import LaneStory, Show
from pages.compare.misses import SIGNS, LaneName, Piles, measure_cell, score_format, task_word
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Heading, Player, Prose, TextTable
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Axis, Chart
from pages.kit.pictures.model_view import ModelView
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex

ONE_BY_ONE = 3
MILESTONES = (FIRST, 30, 100)
TREE_DATASETS = 50
MOST_NAMED = 4  # of the methods in a tie
TRIES = (
    Try("repeat", {"model": "naive_bayes"}, answer=1),
    Try("memorise", {"data": "noise", "neighbours": 1, "n": 40, "datasets": 100}, answer=2),
)


def _study(s: Settings) -> compare.Study:
    return experiment.study(s, choices.learner(s), s.n, choices.count_of(33, s.n))


def measure(s: Settings, numbers: range) -> pd.DataFrame:
    return compare.misses(_study(s), numbers)


def measure_deep_tree(s: Settings, numbers: range) -> pd.DataFrame:
    """What the training score is worth for a model that memorises."""
    study = experiment.study(s, ec.learner("tree", max_depth=None), s.n)
    return compare.misses(study, numbers, ["training"])


def jobs(s: Settings) -> list[PartJob]:
    shared, numbers = s.only(*choices.DATA_NAMES), range(TREE_DATASETS)
    seconds = TREE_DATASETS * budget.simulating("deep_tree")
    tree = PartJob(measure_deep_tree, shared, numbers, seconds=seconds)
    return [tree, *experiment.growing(s, measure, s.model)]


def build(s: Settings, measured: Sequence[pd.DataFrame]) -> list[Block]:
    piles, score = Piles(pd.concat(measured[1:])), score_format(s)
    total = experiment.affordable(s, s.model, s.n)
    summary, closing, warning = piles.summary, verdict(s, piles), ""
    if "training" in piles.tied:
        warning = _why_training_ties(s, piles.misses["training"], measured[0].miss.to_numpy())
        closing = f"{verdict(s, piles, briefly=True)} {warning}"
    rows = [
        [s.say(f"method.{method}")]
        + [measure_cell(s, row, measure) for measure in ("rms", "bias", "spread")]
        + [s.t.format_field(row.fits, "")]
        for method, row in summary.loc[piles.ranking].iterrows()
    ]
    bias, spread, miss = (as_latex(score.number(summary[m]["holdout"])) for m in SIGNS)
    formulas = [
        r"M = \sqrt{\frac{1}{D} \sum_{d=1}^{D} (E_d - T_d)^2} \approx \sqrt{b^2 + s^2}",
        rf"\text{{Hold-out: }} M \approx \sqrt{{({bias})^2 + {spread}^2}} \approx {miss}",
    ]
    biased = {"training": "training", "plain": ".632", "plus": ".632+"}
    facts = {key: score.amount(summary.bias[method], "+") for key, method in biased.items()}
    facts |= {key: score.amount(summary.rms[key]) for key in ("holdout", "repeated_holdout")}
    code = [f"rows = compare.misses(study, range({total}))", "print(compare.summarise(rows))"]
    return [
        _story(s, piles, total, closing),
        experiment.status(s, total, piles.count == total),
        Heading(s.say("found")),
        Prose(f"{verdict(s, piles)} {warning}"),
        Prose(s.say("table", count=piles.count, unit=task_word(s, "unit").lower())),
        TextTable(s.t.items("compare.methods.columns"), rows),
        *sections.formula(s, formulas, s.say("reading", count=piles.count, n=s.n)),
        *sections.try_this(s, TRIES, facts),
        *sections.remember(s),
        experiment.script(s, {"study": _study(s)}, *code),
    ]


def verdict(s: Settings, piles: Piles, briefly: bool = False) -> str:
    """Who is closest, in one sentence."""
    score, rms, tied = score_format(s), piles.summary.rms, piles.tied
    kind = "all" if len(tied) == len(rms) else "many" if len(tied) > MOST_NAMED else "tie"
    return s.say(
        "verdict.brief" if briefly else f"verdict.{'one' if len(tied) == 1 else kind}",
        names=_names(s, tied),
        count=len(tied),
        miss=score.amount(rms[tied[-1]]),
        worst=_names(s, lead(rms.to_dict()).leaders, most=2),
        far=score.number(rms.max()),
    )


def _why_training_ties(s: Settings, own: Array, tree: Array) -> str:
    key = "memorises_little" if barely_memorises(own, tree[: len(own)]) else "by_luck"
    score = score_format(s)
    bias, deep = score.amount(own.mean(), "+"), score.number(tree.mean(), "+")
    return s.say(f"training.{key}", own=bias, tree=deep)


def _names(s: Settings, methods: Sequence[LaneName], most: int = MOST_NAMED) -> str:
    if len(methods) > most:
        return s.say("several", count=len(methods))
    return s.t.and_list([s.say(f"name.{method}") for method in methods])


def _story(s: Settings, piles: Piles, total: int, closing: str) -> Player:
    opening = piles.first(FIRST)
    lanes = LaneStory(s, {m: s.say(f"method.{m}") for m in compare.METHODS}, opening.reach, total)
    _one_by_one(s, lanes, opening)
    reach = 1.2 * opening.summary.rms.max() or 0.005
    for count in (*(count for count in MILESTONES if count < total), total):
        if count > piles.count:
            return lanes.story.player()
        some = opening if count == FIRST else piles.first(count)
        key = "all" if count == total else "ten" if count == FIRST else "more"
        fits = count * int(some.summary.fits.drop([".632", ".632+"]).sum())  # these reuse models
        chart = _measure_bars(s, some.summary, "rms", reach)
        caption = s.say(f"step.{key}", count=count, fits=fits)
        title = s.say("stage", count=count, n=s.n)
        lanes.step(caption, [some], chart, title=title, pace=1, stagger=0.6, resume=True)
    _sum_up(s, lanes, piles, closing)
    return lanes.story.player()


def _one_by_one(s: Settings, lanes: LaneStory, piles: Piles) -> None:
    study, score, rows = _study(s), score_format(s), piles.first(ONE_BY_ONE).rows
    piles = Piles(rows.assign(miss=list(map(score.gap, rows.estimate, rows.truth))))
    for number, holdout in enumerate(piles.rows[piles.rows.method == "holdout"].itertuples(), 1):
        data = study.dataset(number - 1)
        view = ModelView(data, s.t)
        surface = view.surfaces(ec.evaluate(study.learner, data, ec.Splits.whole(s.n)))[0]
        say = partial(s.say, number=number, count=number, n=s.n, truth=score(holdout.truth))
        panel, title = view.panel("muted", surface, title=say("model")), say("stage")
        if number == 1:
            caption = say("step.truth", metric=score.name, fresh=FRESH_EXAMPLES)
            lanes.step(caption, [None], panel, title=title, pace=1.3)
        key, miss = "step.drop" if number == 1 else "step.again", score.amount(holdout.miss, "+")
        caption = say(key, estimate=score(holdout.estimate), miss=miss)
        lanes.step(caption, [piles.first(number)], panel, Show.NEWEST, title=title, pace=1.2)


def _extremes(s: Settings, values: pd.Series) -> str:
    score, sign = score_format(s), SIGNS[values.name]
    highest, lowest = (lead(values.to_dict(), higher_is_better=up).leaders for up in (True, False))
    span = s.say(
        "range.none" if len(highest) == len(values) else "range.wide",
        lowest=_names(s, lowest, most=2),
        highest=_names(s, highest, most=2),
        low=score.number(values.min(), sign),
        high=score.amount(values.max(), sign),
    )
    return s.say(f"step.{values.name}", range=span)


def _sum_up(s: Settings, lanes: LaneStory, piles: Piles, closing: str) -> None:
    score, summary, ranked = score_format(s), piles.summary, piles.summary.loc[piles.ranking]
    step = partial(lanes.step, title=s.say("stage", count=piles.count, n=s.n), stagger=0)
    for measure, show in (("bias", Show.BIAS), ("spread", Show.SPREAD)):
        step(_extremes(s, summary[measure]), [piles], _measure_bars(s, summary, measure), show)

    chart, fits = _measure_bars(s, ranked, "rms"), ranked.fits
    step(_extremes(s, summary.rms), [piles], chart, Show.SPREAD, order=piles.ranking)
    ten, plus = score.amount(summary.rms["10_fold"]), score.number(summary.rms[".632+"])
    caption = s.say("step.fits", ten=ten, plus=plus, most=fits.max(), fits=fits[".632+"])
    x = figures.axis(s.say("chart.fits_axis"), (0, 1.2 * fits.max()))
    costs = _method_bars(s, "fits", fits, list(map(str, fits)), x)
    step(caption, [piles], costs, Show.SPREAD, order=piles.ranking)
    step(closing, [piles], chart, Show.BEST, order=piles.ranking)


def _method_bars(
    s: Settings, key: str, each: pd.Series, texts: Sequence[str], x: Axis, margins: ArrayLike = 0
) -> Chart:
    """A bar for each method, with whiskers and its value written after them."""
    values, rows = each.to_numpy(), range(len(each))
    tones = [f"{misses.TONES[method]}/0.75" for method in each.index]
    bars = figures.bars(values, rows, tones, orientation="h", hoverinfo="x", width=0.62)
    if np.any(margins):
        bars["error_x"] = figures.whiskers(values, values - margins, values + margins, "ink")
    ends = np.clip(values + margins, 0, 0.88 * x["range"][1])
    written = figures.dots(ends, rows, "ink/0", 6, hoverinfo="skip")
    traces = [bars, written | figures.named(texts, "middle right")]
    y = plots.rows_axis([s.say(f"method.{method}") for method in each.index])
    y["range"] = [len(values) + 0.3, -1.25]  # level with the lanes on the stage
    return figures.chart(s.say(f"chart.{key}"), traces, x, y)


def _measure_bars(s: Settings, summary: pd.DataFrame, measure: str, reach: float = 0) -> Chart:
    """Bias, spread or rms, for the rows of `summary`. `reach` fixes the axis."""
    score, (values, margins) = score_format(s), misses.with_margins(summary, measure)
    low = 1.05 * min((values - margins).min(), 0) if measure == "bias" else 0
    high = reach or max((values + margins).max(), 0.005)
    texts = [score.number(value, SIGNS[measure]) for value in values]
    x = misses.miss_axis(s, low, high + 0.2 * (high - low))
    shown = pd.Series(score.scale * values, summary.index)
    return _method_bars(s, measure, shown, texts, x, score.scale * margins)


CONTROLS = (N, DATA, *LEARNER, *experiment.simulation_controls(500))
PREVIEWS = tuple(1 + batches for batches in experiment.PREVIEWS)  # the deep tree comes first
PART = Part("methods", CONTROLS, build, jobs, tries=TRIES, previews=PREVIEWS)
