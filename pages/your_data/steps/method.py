"""Step 3: the recommended method, the visitor's own choice, and running the comparison."""

from dataclasses import replace
from typing import Any

import streamlit as st

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.experiments.own_data.cost import MOST_SECONDS
from pages.kit import choices, work
from pages.kit.controls import Choice, Control, Settings, Several, Slider, resolve
from pages.kit.frame.page import explained
from pages.kit.text import Text
from pages.your_data import running, words
from pages.your_data.desk import Desk
from pages.your_data.reading import Understood
from pages.your_data.waiting import cancellable
from pages.your_data.widgets import bound

FIRST_MODELS = ("knn", "logistic", "linear", "tree")
USED_BY = {
    "k": ("kfold", "grouped_kfold", "forward_splits"),
    "repeats": ("kfold", "repeated_holdout", "bootstrap"),
    "test": ("holdout", "repeated_holdout"),
}
SAMPLE_SIZES = (50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
MOST_AUC_CLASSES = 10  # it keeps a number per class for every prediction


def show(desk: Desk, table: Understood, t: Text) -> None:
    data, advice = table.data, table.recommended
    assert data and advice
    st.header(t("your_data.step.method"), anchor=False)
    st.info(words.recommendation(advice, t), icon=":material/lightbulb:")
    settings = resolve("your_data", controls(data, advice), desk.settings, t.lang)
    _draw_controls(desk, settings)
    job = job_of(settings, data)
    with st.container(), explained(t):
        if words.method(replace(job, rows=None), t) != words.method(advice, t):
            st.button(
                t("your_data.job.restore"), on_click=desk.restore_method, icon=":material/undo:"
            )
        if words.leaks(job, table):
            st.warning(t("your_data.job.leaky"), icon=":material/warning:")
        if work.compute(own_data.Job.seconds, job, data) > MOST_SECONDS:
            _offer_cheaper(desk, data, job, t)
        else:
            _offer_to_compare(desk, data, job, settings.metric, t)
        _score(desk, job, settings.metric, t)


def controls(data: ec.Dataset, advice: own_data.Job) -> list[Control]:
    """Their defaults are the recommendation."""
    models = tuple(name for name in ec.learners_for(data.task) if name != "baseline")
    metrics = ec.metrics_for(data.task)
    metrics = tuple(m for m in metrics if m != "auc" or len(data.classes) <= MOST_AUC_CLASSES)
    methods = tuple(m for m in own_data.METHODS if m != "forward_splits" or data.times is not None)

    def repeats(settings: Settings) -> dict[str, Any]:
        return {} if settings.method == "kfold" else {"default": 30, "high": 200}

    return [
        Several("models", FIRST_MODELS, models, text="controls.model"),
        Choice("metric", metrics[0], metrics),
        Choice("method", advice.method, methods, text="your_data.control.method"),
        Slider("k", advice.k, 2, 20),
        Slider("repeats", advice.repeats, 1, 10, adapt=repeats),
        replace(choices.TEST, high=50),
        Slider("n", len(data), min(10, len(data)), len(data), SAMPLE_SIZES, place="more"),
        Slider("neighbours", min(5, max(1, len(data) // 3)), 1, 25, place="more"),
        Slider("depth", 4, 1, 12, place="more"),
        choices.SEED,
    ]


def job_of(s: Settings, data: ec.Dataset) -> own_data.Job:
    options = {"knn": {"k": s.neighbours}, "tree": {"max_depth": s.depth}}
    return own_data.Job(
        learners=tuple(ec.learner(name, **options.get(name, {})) for name in s.models),
        method=s.method,
        k=s.k,
        repeats=s.repeats,
        test_size=choices.THIRDS.get(s.test, s.test / 100),
        seed=s.seed,
        rows=s.n if s.n < len(data) else None,
    )


def _draw_controls(desk: Desk, settings: Settings) -> None:
    models, *others = settings.controls
    _draw(models, desk, settings, "your_data.control.models")
    in_use = [c for c in others if settings.method in USED_BY.get(c.name, own_data.METHODS)]
    main, more = ([c for c in in_use if c.place == place] for place in ("own", "more"))
    for column, control in zip(st.columns(4, gap="medium"), main, strict=False):
        with column:
            _draw(control, desk, settings, control.words)
    with st.expander(settings.t("ui.more"), key="own-more"):
        for column, control in zip(st.columns(4, gap="medium"), more, strict=True):
            with column:
                _draw(control, desk, settings, control.words)


def _draw(control: Control, desk: Desk, settings: Settings, about: str) -> None:
    value, t = getattr(settings, control.name), settings.t

    def keep(state: Any) -> None:
        desk.settings[control.name] = control.write(control.chosen(state, value))
        if control.name == "method":
            desk.settings.pop("repeats", None)

    binding = bound(control.name, list(value) if isinstance(value, tuple) else value, keep, control)
    control.widget(t, value, label=t(f"{about}.label"), disabled=False, **binding)


def _offer_cheaper(desk: Desk, data: ec.Dataset, job: own_data.Job, t: Text) -> None:
    error, cheaper = work.compute(running.refusal, data, job, heavy=True)
    if error:
        st.warning(t.error(error), icon=":material/hourglass_top:")
    if cheaper:
        values = {"method": cheaper.method, "k": cheaper.k, "repeats": cheaper.repeats}
        written = {k: str(v) for k, v in (values | {"n": cheaper.rows or len(data)}).items()}
        label = t("your_data.job.cheaper", method=words.method(cheaper, t))
        st.button(label, key="own-cheaper", on_click=desk.settings.update, args=(written,))


def _offer_to_compare(
    desk: Desk, data: ec.Dataset, job: own_data.Job, metric: str, t: Text
) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        label, icon = t("your_data.job.compare"), ":material/play_arrow:"
        size = {"models": len(job.learners) + 1, "fits": job.fits(data), "n": job.rows or len(data)}
        pressed = st.button(label, key="own-compare", type="primary", icon=icon)
        st.caption(t("your_data.job.size", **size))
    desk.ordered = job if pressed or desk.ordered == job else None
    if desk.ordered:
        try:
            with cancellable(st.empty(), desk, t):
                desk.run, desk.outcome = _fit(data, job, metric == "auc"), None
        except ec.EvaluationError:
            desk.ordered = None
            raise
        desk.ordered = None
        work.forget_private_results()  # the desk has them now


def _fit(data: ec.Dataset, job: own_data.Job, auc: bool) -> running.Run:
    plan = running.Plan(data, job, work.compute(running.splits_of, data, job, heavy=True), auc)
    parts = [(plan, positions) for positions in own_data.part_positions(plan.splits)]
    return running.Run(plan, work.compute_each(running.answer_part, parts))


def _score(desk: Desk, job: own_data.Job, metric: str, t: Text) -> None:
    """Another metric needs no new fitting, except AUC."""
    if run := desk.run:
        can_score = metric != "auc" or run.plan.auc
        if can_score and not (desk.outcome and desk.outcome.asked == metric):
            desk.outcome = work.compute(running.outcome_of, run, metric, heavy=True)
        if run.plan.job != job or not can_score:
            st.info(t("your_data.job.stale"), icon=":material/update:")
