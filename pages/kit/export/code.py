"""Plain scikit-learn code that reproduces a result. The page and the notebook share it."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from textwrap import indent

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline

import evalcore as ec
from evalcore.models.printing import as_code
from pages.kit import choices
from pages.kit.blocks import Actions, Code, Download, Fold
from pages.kit.export import files, table_code
from pages.kit.export.files import Cell
from pages.kit.export.scoring_code import estimate_code
from pages.kit.method.run import MethodRun
from pages.kit.settings import Settings

MOST_EMBEDDED_CELLS = 250_000
QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|#.*"""
MODULES = ("base64", "json", "zlib", "numpy as np", "pandas as pd", "scipy")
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


def take_home(s: Settings, cells: Sequence[Cell], *more: Download, title: str = "") -> Fold:
    """The one way to offer code: as a script to copy and as a notebook, with any other files."""
    make = partial(files.notebook, s.t(f"{s.page}.title"), cells)
    notebook = Download(s.t("ui.download.notebook"), "notebook.ipynb", make)
    return Fold(title or s.t("ui.code"), [Code(script(cells)), Actions([notebook, *more])])


def tables(s: Settings, splits: Callable[[], str], scores: Callable[[], str]) -> list[Download]:
    """A lesson's two CSV files."""
    return [
        Download(s.t("ui.download.splits"), "splits.csv", splits),
        Download(s.t("ui.download.scores"), "scores.csv", scores),
    ]


def lesson_cells(s: Settings, run: MethodRun) -> list[Cell]:
    parts = {
        "model": f"model = {pipeline_code(run.learner.estimator(run.data))}",
        "splits": splits_code(run.splits, run.data, choices.split_seed(s)),
        "score": estimate_code(run.result, run.metric, bool(s.upload)) + "\nprint(estimate)",
    }
    cells = [Cell(s.t(f"code.{name}"), code) for name, code in parts.items()]
    return with_imports([data_cell(s, run.data), *cells])


def with_imports(cells: Sequence[Cell]) -> list[Cell]:
    """The cells, after one that imports what they call."""
    whole = _imports("\n".join(cell.code for cell in cells))
    return [Cell("", whole, _imports(script(cells))), *cells]


def _imports(code: str) -> str:
    code = re.sub(QUOTED, "", code)  # a column's name imports nothing
    lines = [f"import {name}" for name in MODULES if f"{name.split()[-1]}." in code]
    called = sorted(set(re.findall(r"(?<![\w.])(\w+)\(", code)) & set(_HOMES))
    for home in sorted({_HOMES[name] for name in called}):
        lines.append(f"from {home} import {', '.join(n for n in called if _HOMES[n] == home)}")
    return "\n".join(lines)


def script(cells: Iterable[Cell]) -> str:
    bodies = ((cell.heading, cell.shown or cell.code) for cell in cells)
    return "\n\n".join(f"# {heading}\n{body}" if heading else body for heading, body in bodies)


def data_cell(settings: Settings, data: ec.Dataset) -> Cell:
    """A notebook carries a visitor's examples inside it, unless they are very many."""
    heading, code = settings.t("code.data"), data_code(settings, data)
    if settings.upload and data.X.size <= MOST_EMBEDDED_CELLS:
        return Cell(heading, table_code.embedded(data), code)
    return Cell(heading, code)


def data_code(settings: Settings, data: ec.Dataset) -> str:
    if data.population:
        recipe = data.population.recipe
        arguments = data.population.arguments(len(data), settings.seed)
        call = ", ".join(f"{name}={value}" for name, value in arguments.items())
        body = inspect.getsource(recipe).partition("\n")[2]
        name = recipe.__name__
        return f"def {name}({', '.join(arguments)}):\n{body}\nX, y = {name}({call})"
    if settings.upload:
        where = settings.t("your_data.code.file", file=table_code.FILE)
        code, rows = f"# {where}\n{table_code.from_file(data)}", "X.iloc[rows]"
    else:
        options = ", scaled=False" if data.name == "diabetes" else ""
        code, rows = f"X, y = load_{data.name}(return_X_y=True{options})", "X[rows]"
    if len(data) < len(settings.upload or ec.load(data.name)):
        shuffled = f"np.random.RandomState({settings.seed}).permutation(len(y))"
        code += f"\nrows = np.sort({shuffled}[:{len(data)}])\nX, y = {rows}, y[rows]"
    return code


def pipeline_code(pipeline: Pipeline) -> str:
    steps = [constructor(step) for _, step in pipeline.steps]
    if len(steps) == 1:
        return steps[0]
    if "\n" in steps[0]:
        return f"make_pipeline({_one_per_line(steps)})"
    return f"make_pipeline({', '.join(steps)})"


def constructor(estimator: object) -> str:
    """The call that makes a scikit-learn object."""
    if isinstance(estimator, ColumnTransformer):
        return f"ColumnTransformer([{_one_per_line(map(as_code, estimator.transformers))}])"
    return re.sub(r",\n\s*", ", ", as_code(estimator))  # a splitter wraps its own text


def _one_per_line(arguments: Iterable[str]) -> str:
    return "\n" + indent("".join(f"{argument},\n" for argument in arguments), "    ")


def splits_code(splits: ec.Splits, data: ec.Dataset, seed: int) -> str:
    if splits.method == "bootstrap":
        rounds = splits.all_rounds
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
