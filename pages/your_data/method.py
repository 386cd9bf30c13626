"""The controls of a comparison, and the job that they stand for."""

from collections.abc import Mapping
from dataclasses import replace

import evalcore as ec
from evalcore.experiments import own_data
from pages.kit import choices
from pages.kit.controls import Choice, Control, Several, Slider
from pages.kit.settings import Settings, resolve

FIRST_MODELS = ("knn", "logistic", "linear", "tree")
USED_BY = {
    "k": ("kfold", "grouped_kfold", "forward_splits"),
    "repeats": ("kfold", "repeated_holdout", "bootstrap"),
    "test": ("holdout", "repeated_holdout"),
}
SAMPLE_SIZES = (50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
MOST_AUC_CLASSES = 10  # it keeps a number per class for every prediction


def settings_for(data: ec.Dataset, advice: own_data.Job, changed: Mapping[str, str]) -> Settings:
    """The recommendation, but for what the visitor has `changed`."""
    models = tuple(name for name in ec.learners_for(data.task) if name != "baseline")
    metrics = ec.metrics_for(data.task)
    metrics = tuple(m for m in metrics if m != "auc" or len(data.classes) <= MOST_AUC_CLASSES)
    methods = tuple(m for m in own_data.METHODS if m != "forward_splits" or data.times is not None)
    first = tuple(name for name in models if name in FIRST_MODELS)
    controls: list[Control] = [
        Several("models", first, models, text="controls.model"),
        Choice("metric", metrics[0], metrics),
        Choice("method", advice.method, methods, text="your_data.control.method"),
        Slider("k", advice.k, 2, 20),
        Slider("repeats", advice.repeats, 1, 10, adapt=_many_if_random),
        replace(choices.TEST, high=50),
        Slider("n", len(data), min(10, len(data)), len(data), SAMPLE_SIZES, place="more"),
        Slider("neighbours", min(5, max(1, len(data) // 3)), 1, 25, place="more"),
        Slider("depth", 4, 1, 12, place="more"),
        choices.SEED,
    ]
    return resolve(Settings("your_data"), controls, changed)


def _many_if_random(repeats: Slider, s: Settings) -> Slider:
    return repeats if s.method == "kfold" else replace(repeats, default=30, high=200)


def in_use(s: Settings) -> list[Control]:
    return [c for c in s.controls if s.method in USED_BY.get(c.name, own_data.METHODS)]


def job_of(s: Settings, data: ec.Dataset) -> own_data.Job:
    return own_data.Job(
        learners=tuple(choices.learner(s, name) for name in s.models),
        method=s.method,
        k=s.k,
        repeats=s.repeats,
        test_size=choices.THIRDS.get(s.test, s.test / 100),
        seed=s.seed,
        rows=s.n if s.n < len(data) else None,
    )
