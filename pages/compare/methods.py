"""Ten methods on the same datasets: each one's bias, spread, typical miss and cost."""

from typing import Any

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.experiments import compare
from pages.compare import charts, running
from pages.compare.lanes import Lanes, Piles, Show
from pages.compare.running import FIRST, LEARNER, POPULATION, Findings
from pages.compare.scale import Units
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Part, say
from pages.kit.sections import Try
from pages.kit.pictures import figures
from pages.kit.pictures.figures import Json
from pages.kit.pictures.model_view import ModelView
from pages.kit.pictures.story import Film
from pages.kit.text import as_latex

ONE_BY_ONE = 3
MILESTONES = (FIRST, 30, 100)
MOST_NAMED = 4  # of the methods in a tie


def _study(s: Settings) -> compare.Study:
    return running.study(s, choices.learner(s), s.n, test_size=choices.count_of(33, s.n))


def _total(s: Settings) -> int:
    return running.affordable(s, running.cost(s.model, s.n))


def measure(s: Settings, numbers: range) -> pd.DataFrame:
    return compare.misses(_study(s), numbers)


def jobs(s: Settings) -> list[Job]:
    shared = s.only(*POPULATION, *LEARNER, "n")
    return running.growing_jobs(shared, measure, _total(s), running.cost(s.model, s.n))


def tell(s: Settings, measured: list[pd.DataFrame]) -> Findings:
    piles, units, total = Piles(pd.concat(measured)), Units(s), _total(s)
    summary, lanes = piles.summary, charts.method_lanes(s.t, compare.METHODS)
    holdout, lead = summary.loc["holdout"], verdict(s, piles)
    if "training" in piles.tied:
        lead += " " + say(s, "training_ties")
    rows = [
        (
            lanes[row.Index].title,
            charts.typical_miss(units, row),
            units.give_or_take(row.bias, row.bias_se, "+"),
            units.give_or_take(row.spread, row.spread_se),
            s.t.format_field(row.fits, ""),
        )
        for row in summary.loc[piles.ranking].itertuples()
    ]
    miss, bias, spread = (as_latex(units.number(holdout[m])) for m in ("rms", "bias", "spread"))
    return Findings(
        film=_film(s, piles, total),
        status=running.status(s, total, piles.count == total),
        lead=f"{lead}\n\n{say(s, 'table', count=piles.count, unit=units.word('unit').lower())}",
        table=charts.markdown_table(s.t.items("compare.methods.columns"), rows),
        formulas=[
            r"M = \sqrt{\frac{1}{D} \sum_{d=1}^{D} (E_d - T_d)^2} \approx \sqrt{b^2 + s^2}",
            rf"\text{{Hold-out: }} M \approx \sqrt{{({bias})^2 + {spread}^2}} \approx {miss}",
        ],
        reading=say(s, "reading", count=piles.count, n=s.n),
        code=running.script(
            {"study": _study(s)},
            [f"rows = compare.misses(study, range({total}))", "print(compare.summarise(rows))"],
        ),
        facts={
            "training": units.amount(summary.bias["training"], "+"),
            "plain": units.amount(summary.bias[".632"], "+"),
            "plus": units.amount(summary.bias[".632+"], "+"),
            "holdout": units.amount(holdout.rms),
            "repeated": units.amount(summary.rms["repeated_holdout"]),
            "ten": units.amount(summary.rms["10_fold"]),
            "loo": units.amount(summary.rms["leave_one_out"]),
        },
    )


def verdict(s: Settings, piles: Piles) -> str:
    """Who is closest, in one sentence."""
    units, rms, tied, worst = Units(s), piles.summary.rms, piles.tied, piles.ranking[-1]
    names = [s.t(f"compare.name.{method}") for method in tied]
    kind = "all" if worst in tied else "many" if len(tied) > MOST_NAMED else "tie"
    return say(
        s,
        f"verdict.{'one' if len(tied) == 1 else kind}",
        names=charts.listing(s.t, names),
        count=len(tied),
        best=units.amount(rms[tied[0]]),
        last=units.amount(rms[tied[-1]]),
        worst=s.t(f"compare.name.{worst}"),
        far=units.number(rms[worst]),
    )


def _film(s: Settings, piles: Piles, total: int) -> Film:
    opening = piles.first(FIRST)
    lanes = Lanes(s, charts.method_lanes(s.t, compare.METHODS), opening.reach, total)
    _one_by_one(s, lanes, opening)
    reach = 1.2 * opening.summary.rms.max() or 0.005
    for count in (*(count for count in MILESTONES if count < total), total):
        if count > piles.count:
            return lanes.story.film()
        some = piles.first(count)
        key = "all" if count == total else "ten" if count == FIRST else "more"
        fits = count * int(some.summary.fits.drop([".632", ".632+"]).sum())  # these reuse models
        chart = charts.measure_bars(lanes.units, lanes.lanes, some.summary, "rms", reach)
        caption = say(s, f"step.{key}", count=count, fits=fits)
        title = say(s, "stage", count=count, n=s.n)
        lanes.step(caption, title, [some], chart, stagger=0.6, resume=True)
    _sum_up(s, lanes, piles)
    return lanes.story.film()


def _one_by_one(s: Settings, lanes: Lanes, piles: Piles) -> None:
    study, units = _study(s), lanes.units
    # A miss is the difference of the two scores as they are written.
    piles = Piles(piles.rows.assign(miss=lambda r: r.estimate.round(3) - r.truth.round(3)))
    for number in range(ONE_BY_ONE):
        data, rows = study.dataset(number), piles.rows[piles.rows.dataset == number]
        view, holdout = ModelView(data, s.t), rows.set_index("method").loc["holdout"]
        surface = view.surfaces(ec.evaluate(study.learner, data, ec.Splits.whole(s.n)))[0]
        values: dict[str, Any] = {"number": number + 1, "truth": units.score(holdout.truth)}
        panel = view.panel("muted", surface, title=say(s, "model", **values))
        values |= {
            "n": s.n,
            "metric": s.t(f"metric_names.{study.metric}"),
            "fresh": len(data.population.fresh) if data.population else 0,
            "estimate": units.score(holdout.estimate),
            "miss": units.amount(holdout.miss, "+"),
        }
        title = say(s, "stage", count=number + 1, n=s.n)
        if not number:
            lanes.step(say(s, "step.truth", **values), title, [None], panel, pace=1.3)
        caption = say(s, f"step.{'again' if number else 'drop'}", **values)
        lanes.step(caption, title, [piles.first(number + 1)], panel, show=Show.NEWEST, pace=1.2)


def _sum_up(s: Settings, lanes: Lanes, piles: Piles) -> None:
    units, summary, ranking = lanes.units, piles.summary, piles.ranking
    title = say(s, "stage", count=piles.count, n=s.n)

    def extremes(measure: str) -> str:
        values, sign = summary[measure], "+" * (measure == "bias")
        return say(
            s,
            f"step.{measure}",
            lowest=s.t(f"compare.name.{values.idxmin()}"),
            highest=s.t(f"compare.name.{values.idxmax()}"),
            low=units.number(values.min(), sign),
            high=units.amount(values.max(), sign),
        )

    for measure, show in (("bias", Show.BIAS), ("spread", Show.SPREAD)):
        chart = charts.measure_bars(units, lanes.lanes, summary, measure)
        lanes.step(extremes(measure), title, [piles], chart, show=show, pace=1.5, stagger=0)
    chart = charts.measure_bars(units, lanes.lanes, summary.loc[ranking], "rms")
    ranked: dict[str, Any] = {"order": ranking, "pace": 1.5, "stagger": 0}
    lanes.step(extremes("rms"), title, [piles], chart, show=Show.SPREAD, **ranked)
    ten, plus = summary.rms["10_fold"], summary.rms[".632+"]
    fits = {"most": summary.fits.max(), "fits": summary.fits[".632+"]}
    caption = say(s, "step.fits", ten=units.amount(ten), plus=units.number(plus), **fits)
    costs = _cost_chart(s, lanes, summary.fits[ranking])
    lanes.step(caption, title, [piles], costs, show=Show.SPREAD, **ranked)
    lanes.step(verdict(s, piles), title, [piles], chart, show=Show.BEST, **ranked)


def _cost_chart(s: Settings, lanes: Lanes, fits: pd.Series) -> Json:
    return charts.labelled_bars(
        s.t("compare.chart.fits"),
        [lanes.lanes[name] for name in fits.index],
        fits.to_numpy(),
        np.zeros(len(fits)),
        list(map(str, fits)),
        figures.axis(s.t("compare.chart.fits_axis"), (0, 1.2 * fits.max())),
    )


PART = Part(
    jobs,
    tell,
    running.uses(*LEARNER, "n"),
    (
        Try("repeat", {"model": "naive_bayes"}, answer=1),
        Try("memorise", {"data": "noise", "neighbours": 1, "n": 40, "datasets": 100}, answer=2),
    ),
)
