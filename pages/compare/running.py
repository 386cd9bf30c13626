"""What the parts share in running an experiment: its study, its batches and its code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import evalcore as ec
from evalcore.experiments.compare import Study
from pages.kit import choices
from pages.kit.controls import Settings
from pages.kit.frame.parts import Job, Telling

POPULATION = ("data", "noise", "share", "seed")
LEARNER = ("model", "neighbours", "depth", "degree")
FIRST = 10  # datasets in the first batch, which fix the axes
BATCH_MS = 1000
BUDGET_MS = 16_000
# Rough milliseconds for all ten methods on one dataset: a fixed part, and a part per example.
COSTS = {
    "knn": (8, 0.11),
    "naive_bayes": (2.5, 0.01),
    "logistic": (8, 0.03),
    "linear": (10, 0.06),
    "tree": (35, 0.55),
}


@dataclass(frozen=True)
class Findings(Telling):
    """`status` says how many datasets are behind them. `table` is Markdown."""

    status: str = ""
    table: str = ""
    code: str = ""


def uses(*names: str, **changed: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """A part's controls: those of every experiment, and these."""
    return {name: {} for name in (*POPULATION, "datasets", *names)} | changed


def study(s: Settings, learner: ec.Learner, n: int, **more: Any) -> Study:
    share = s.share / 100 if choices.task_of(s) == "classification" else None
    return Study(s.data, learner, n, seed=s.seed, noise=s.noise / 100, share=share, **more)


def cost(model: str, n: int) -> float:
    fixed, per_example = COSTS[model]
    return fixed + per_example * n


def affordable(s: Settings, milliseconds: float) -> int:
    """As many datasets as were asked for, or as fit the budget if each takes this long."""
    return min(s.datasets, max(FIRST * round(BUDGET_MS / milliseconds / FIRST), 2 * FIRST))


def batches(start: int, stop: int, milliseconds: float) -> list[range]:
    size = max(int(BATCH_MS / milliseconds), 1)
    return [range(first, min(first + size, stop)) for first in range(start, stop, size)]


def growing_jobs(shared: Settings, measure: Callable, total: int, ms: float) -> list[Job]:
    """A quick first batch, then the rest."""
    return [(shared, measure, numbers) for numbers in (range(FIRST), *batches(FIRST, total, ms))]


def status(s: Settings, total: int, finished: bool) -> str:
    key = "running" if not finished else "fewer" if total < s.datasets else "done"
    return s.t(f"compare.status.{key}", total=total, asked=s.datasets)


def script(studies: dict[str, Study], lines: Sequence[str]) -> str:
    """Python that names these studies and goes on with `lines`."""
    code = ["import evalcore as ec", "from evalcore.experiments import compare", ""]
    for name, one in studies.items():
        options = "".join(f", {key}={value}" for key, value in one.learner.settings)
        values = {key: getattr(one, key) for key in ("n", "noise", "share", "seed")}
        values |= {"test_size": one.test_size} if one.test_size >= 1 else {}
        written = ", ".join(f"{key}={value}" for key, value in values.items() if value is not None)
        code.append(f'learner = ec.learner("{one.learner.name}"{options})')
        code.append(f'{name} = compare.Study("{one.population}", learner, {written})')
    return "\n".join([*code, *lines])
