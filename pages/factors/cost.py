"""Cost of misclassification: the prices of the two mistakes choose the threshold and the model."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.experiments.factors import costs
from evalcore.experiments.factors.costs import THRESHOLDS, Candidate, Costs, decide
from evalcore.experiments.thresholds import Ranking
from evalcore.scoring.leaders import lead
from pages.factors import common
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Charts, Player
from pages.kit.controls import Slider
from pages.kit.page import Part, PartJob
from pages.kit.pictures import figures, plots
from pages.kit.pictures.figures import Chart
from pages.kit.pictures.model_view import class_keys
from pages.kit.pictures.plots import name_of
from pages.kit.pictures.story import Bin, Key, Story
from pages.kit.questions import Try
from pages.kit.settings import Settings
from pages.kit.text import as_latex

MODELS = ("knn", "logistic", "tree")
USUAL, HIGHER, LOWER = 0.5, 0.7, 0.3  # thresholds
MISS_PRICES = (1, 2, 5, 10, 20, 50)  # in false alarms
PRICES = (2, 3, 5, 10, 20, 30)
CONTROLS = (
    Slider("miss", 10, 1, 50, PRICES, text="factors.control.miss"),
    Slider("alarm", 1, 1, 50, PRICES, text="factors.control.alarm"),
    common.DATA,
    replace(common.N, default=450, low=150, high=1500, stops=(300, 450, 600, 900, 1200)),
    *common.POPULATION,
)
TRIES = (
    Try("equal", {"miss": 1}, answer=0),
    Try("dear", {"miss": 50}, answer=1),
    Try("spam", {"miss": 1, "alarm": 20}, answer=2),
)


def measure(s: Settings) -> dict[str, Candidate]:
    data = choices.dataset(s)
    sets = costs.three_sets(data, s.seed)
    return {name: costs.candidate(ec.learner(name), data, sets) for name in MODELS}


def jobs(s: Settings) -> list[PartJob]:
    seconds = sum(budget.fresh_scoring(name, [s.n // 3] * 3) for name in MODELS)
    return [PartJob(measure, s.only(*choices.DATA_NAMES), seconds=seconds)]


class PricedModels:
    """The candidates under the student's prices."""

    def __init__(self, s: Settings, candidates: dict[str, Candidate]) -> None:
        self.s, self.candidates, self.prices = s, candidates, Costs(s.miss, s.alarm)
        self.decision = decide(candidates, self.prices)
        self.winner = candidates[self.decision.winner]
        self.threshold = self.decision.thresholds[self.decision.winner]
        self.usual = {name: c.validation.confusion(USUAL) for name, c in candidates.items()}
        self.accuracies = {name: counts.score("accuracy") for name, counts in self.usual.items()}
        self.accurate = lead(self.accuracies).winner
        self.order = sorted(MODELS, key=lambda name: name != self.accurate)

    def facts(self) -> dict[str, object]:
        assert self.winner.fresh
        return {
            "miss": self.s.miss,
            "alarm": self.s.alarm,
            "accurate": name_of(self.s.t, self.accurate),
            "winner": name_of(self.s.t, self.decision.winner),
            "threshold": 100 * self.threshold,
            "cheapest": plots.names_of(self.s.t, self.decision.lead.leaders),
            "validation": self.s.t.number(self.decision.costs[self.decision.winner]),
            "test": self.s.t.number(self.prices.at(self.winner.test, self.threshold)),
            "fresh": self.s.t.number(self.prices.at(self.winner.fresh, self.threshold)),
        }

    def curves_chart(self, shown: int, name: str, threshold: float) -> Chart:
        """The first `shown` models' costs, with a ring at this model and threshold."""
        s, traces = self.s, []
        for model, dash in zip(self.order, ("solid", "dash", "dot"), strict=True):
            line = self.prices.at(self.candidates[model].validation)
            visible = True if model in self.order[:shown] else "legendonly"
            entry = {"name": name_of(s.t, model), "showlegend": True, "visible": visible}
            traces.append(figures.line(THRESHOLDS, line, plots.tone_of(model), dash) | entry)
        now = self.prices.at(self.candidates[name].validation, threshold)
        traces.append(figures.dots([threshold], [now], "ink", 15, "circle-open"))
        visited = self.prices.at(self.candidates[self.accurate].validation, [HIGHER, USUAL, LOWER])
        top = 1.25 * max(*visited, *self.decision.costs.values()) or 1
        x = figures.axis(s.say("threshold_axis"), (-0.02, 1.02), percent=True)
        y = figures.axis(s.say("cost_axis"), (0, top))
        legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False}
        return figures.chart(s.say("curves"), traces, x, y, showlegend=True, legend=legend)

    def lowest_chart(self) -> Chart:
        t, lowest = self.s.t, self.decision.costs
        values = {name: lowest[name] for name in self.order}
        texts = [t.number(value) for value in values.values()]
        x = figures.axis(self.s.say("cost_axis"), (0, 1.2 * max(lowest.values()) or 1))
        return plots.learner_bars(t, self.s.say("lowest"), values, texts, x)

    def accuracy_chart(self) -> Chart:
        t, values = self.s.t, {name: self.accuracies[name] for name in self.order}
        texts = [t.percent(value) for value in values.values()]
        x = figures.axis(t("metric_axes.accuracy"), (0, 1.19), percent=True)
        return plots.learner_bars(t, self.s.say("accuracies", cut=100 * USUAL), values, texts, x)


def build(s: Settings, measured: Sequence[dict[str, Candidate]]) -> list[Block]:
    t, priced = s.t, PricedModels(s, measured[0])
    facts, test = priced.facts(), priced.winner.test
    counts = test.confusion(priced.threshold)
    cost = as_latex(str(facts["test"]))
    bill = rf"{s.miss} \times {counts.fn} + {s.alarm} \times {counts.fp}"
    formulas = [
        r"\mathrm{cost} = \frac{c_{FN}\,FN + c_{FP}\,FP}{|test|}"
        rf" = \frac{{{bill}}}{{{len(test.confidence)}}} = {cost}",
        r"t^* = \frac{c_{FP}}{c_{FP} + c_{FN}} = "
        + as_latex(t.percent(priced.prices.ideal_threshold)),
    ]
    return [
        _story(priced, facts),
        *sections.formula(s, formulas, s.say("reading", **facts)),
        Charts(_price_charts(s, priced.candidates)),
        *sections.closing(s, TRIES, facts),
    ]


def _price_charts(s: Settings, candidates: dict[str, Candidate]) -> list[Chart]:
    """The decision made again at each price of a miss."""
    t, prices = s.t, [Costs(miss, 1) for miss in MISS_PRICES]
    decisions = [decide(candidates, each) for each in prices]
    x = plots.log_axis(s.say("price_axis"), MISS_PRICES)
    lowest = {name: np.array([d.costs[name] for d in decisions]) for name in MODELS}
    y = figures.axis(s.say("cost_axis"), figures.span(0, *lowest.values(), bounds=(0, np.inf)))
    winners = plots.learner_curves(t, s.say("winners"), MISS_PRICES, lowest, x, y)
    best = np.min(list(lowest.values()), axis=0)
    rings = figures.dots(MISS_PRICES, best, "ink", 17, "circle-open")
    ideal = [each.ideal_threshold for each in prices]
    cuts = {name: np.array([d.thresholds[name] for d in decisions]) for name in MODELS}
    y = figures.axis(s.say("threshold"), (-0.04, 1), percent=True)
    thresholds = plots.learner_curves(t, s.say("cuts"), MISS_PRICES, cuts, x, y)
    formula = figures.line(MISS_PRICES, ideal, "ink", "dash", 1.5)
    return [winners.with_traces(rings), thresholds.with_traces(formula)]


def _matrix(s: Settings, ranking: Ranking, called: Array, role: str, first: int) -> list[Bin]:
    """The confusion matrix with its bill. Marks are numbered from `first`."""
    cells = {"tp": (1, 1, 0), "fn": (1, 0, s.miss), "fp": (0, 1, s.alarm), "tn": (0, 0, 0)}
    bins = []
    for key, (actual, said, price) in cells.items():
        marks = first + np.flatnonzero((ranking.is_positive == actual) & (called == said))
        box = (0.51 * (1 - said), 0.51 * (1 - actual), 0.49, 0.49)
        title = s.say(f"cell.{key}", n=len(marks), price=price, cost=len(marks) * price)
        tone, tones = (role, role) if price else ("idle", f"{role}/0.6")
        bins.append(Bin(key, box, marks, title=title, tone=tone, tones=tones))
    return bins


def _story(priced: PricedModels, facts: dict[str, object]) -> Player:
    s, t, decision, winner = priced.s, priced.s.t, priced.decision, priced.winner
    size = len(winner.validation.confidence)
    shapes = np.r_[winner.validation.is_positive, winner.test.is_positive].astype(int)
    keys = [Key(s.say(f"key.{role}"), 0, role) for role in ("validation", "test")]
    legend = [*class_keys(choices.dataset(s), t), *keys, plots.wrong_key(t)]
    story = Story(s.say("title"), shapes, legend)
    doubt = s.say("doubt.noise" if decision.lead.close else "doubt.clear")

    def add(key: str, name: str, threshold: float, curves: int, *summary: Chart) -> None:
        role, offset = ("test", size) if key == "test" else ("validation", 0)
        ranking: Ranking = getattr(priced.candidates[name], role)
        counts, called = ranking.confusion(threshold), ranking.confidence >= threshold
        values = {"name": name_of(t, name), "cut": 100 * threshold, **asdict(counts)}
        values |= {"cost": t.number(priced.prices.of(counts)), "accuracy": counts.score("accuracy")}
        story.step(
            s.say(f"step.{key}", size=size, doubt=doubt, **values, **facts),
            _matrix(s, ranking, called, role, offset),
            [priced.curves_chart(curves, name, threshold), *summary] if curves else summary,
            wrong=offset + np.flatnonzero(called != ranking.is_positive),
            pace=1.3,
            resume=key == "bill",
        )

    first = priced.accurate
    add("accurate", first, USUAL, 0, priced.accuracy_chart())
    add("bill", first, USUAL, 1)
    add("high", first, HIGHER, 1)
    add("low", first, LOWER, 1)
    for place, name in enumerate(priced.order, 1):
        add("best" if place == 1 else "rival", name, decision.thresholds[name], place)
    verdict = "same" if decision.winner in lead(priced.accuracies).leaders else "other"
    verdict = "tie" if decision.lead.verdict == "tie" else verdict
    for key in (verdict, "test"):
        add(key, decision.winner, priced.threshold, len(MODELS), priced.lowest_chart())
    return story.player()


PART = Part("cost", CONTROLS, build, jobs, tries=TRIES)
