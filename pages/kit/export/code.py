"""Plain scikit-learn code that reproduces a result. The page and the notebook share it."""

import inspect
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np
from sklearn import config_context

import evalcore as ec
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.export.scoring_code import scoring_code
from pages.kit.method.trial import Trial

SKLEARN_MODULES = (
    *("compose", "datasets", "dummy", "ensemble", "impute", "linear_model", "metrics"),
    *("model_selection", "naive_bayes", "neighbors", "pipeline", "preprocessing", "svm", "tree"),
)
_HOMES = {
    name: f"sklearn.{module}"
    for module in SKLEARN_MODULES
    for name, value in vars(import_module(f"sklearn.{module}")).items()
    if getattr(value, "__module__", "").startswith(f"sklearn.{module}")
}


@dataclass(frozen=True)
class Cell:
    heading: str
    code: str


def lesson_cells(trial: Trial) -> list[Cell]:
    parts = {
        "data": data_code(trial.settings, trial.data),
        "model": f"model = {pipeline_code(trial.learner.estimator(trial.data))}",
        "splits": splits_code(trial.splits, trial.data, trial.settings),
        "score": scoring_code(trial.result, trial.metric),
    }
    return with_imports([Cell(trial.t(f"code.{name}"), code) for name, code in parts.items()])


def with_imports(cells: Sequence[Cell]) -> list[Cell]:
    """The cells, after one that imports what they call."""
    code = "\n".join(cell.code for cell in cells)
    lines = [
        f"import {name}" for name in ("numpy as np", "pandas as pd") if f"{name[-2:]}." in code
    ]
    called = sorted(set(re.findall(r"(?<![\w.])(\w+)\(", code)) & set(_HOMES))
    for home in sorted({_HOMES[name] for name in called}):
        lines.append(f"from {home} import {', '.join(n for n in called if _HOMES[n] == home)}")
    return [Cell("", "\n".join(lines)), *cells]


def script(cells: Iterable[Cell]) -> str:
    return "\n\n".join(f"# {c.heading}\n{c.code}" if c.heading else c.code for c in cells)


def data_code(settings: Settings, data: ec.Dataset) -> str:
    if data.population:
        recipe = data.population.recipe
        arguments = data.population.arguments(len(data), settings.seed)
        call = ", ".join(f"{name}={value}" for name, value in arguments.items())
        body = inspect.getsource(recipe).partition("\n")[2]
        name = recipe.__name__
        return f"def {name}({', '.join(arguments)}):\n{body}\nX, y = {name}({call})"
    options = ", scaled=False" if data.name == "diabetes" else ""
    code = f"X, y = load_{data.name}(return_X_y=True{options})"
    if len(data) < len(ec.load(data.name)):
        shuffled = f"np.random.RandomState({settings.seed}).permutation(len(y))"
        code += f"\nrows = np.sort({shuffled}[:{len(data)}])\nX, y = X[rows], y[rows]"
    return code


def pipeline_code(pipeline: Any) -> str:
    steps = [constructor(step) for _, step in pipeline.steps]
    return steps[0] if len(steps) == 1 else f"make_pipeline({', '.join(steps)})"


def constructor(estimator: Any) -> str:
    """The call that makes a scikit-learn object."""
    with config_context(print_changed_only=True):
        return re.sub(r",\n\s*", ", ", repr(estimator))


def splits_code(splits: ec.Splits, data: ec.Dataset, settings: Settings) -> str:
    if splits.method == "bootstrap":
        rounds, seed = len(splits) + splits.left_out, choices.split_seed(settings)
        return (
            f"n = len(y)\ndraws = np.random.RandomState({seed}).randint(0, n, ({rounds}, n))\n"
            "splits = [(drawn, np.setdiff1d(np.arange(n), drawn)) for drawn in draws]\n"
            "splits = [(train, test) for train, test in splits if len(test) > 0]"
        )
    splitter = re.sub(r", train_size=None", "", constructor(splits.splitter))
    if data.is_classification or "Stratified" not in splitter:
        return f"cv = {splitter}\nsplits = list(cv.split(X, y))"
    bins = f'np.argsort(np.argsort(y, kind="stable")) * {np.max(data.strata) + 1} // len(y)'
    return f"bins = {bins}\ncv = {splitter}\nsplits = list(cv.split(X, bins))"
