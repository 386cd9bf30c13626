"""What the experiments share: their controls, their batches of datasets and their code."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise

import evalcore as ec
from evalcore.data.populations import POPULATIONS
from evalcore.experiments.compare import Study
from pages.kit import budget, choices
from pages.kit.blocks import Fold, Prose
from pages.kit.controls import Control, Slider
from pages.kit.export.code import take_home
from pages.kit.export.files import Cell
from pages.kit.page import PartJob
from pages.kit.settings import Settings

FIRST = 10  # datasets in the first batch, which fix the axes
PREVIEWS = (1, 4, 10)  # batches
FEWEST_TO_TRAIN = 10

N = replace(choices.N, default=100, low=20, high=300, place="own", adapt=None)
DATA = replace(choices.DATA, options=tuple(POPULATIONS), adapt=None, resets=())
LEARNER = (
    replace(choices.MODEL, options=("knn", "naive_bayes", "logistic", "linear", "tree")),
    replace(choices.NEIGHBOURS, high=FEWEST_TO_TRAIN - 1, place="main"),
    replace(choices.DEPTH, place="main"),
    replace(choices.DEGREE, default=3, high=5, place="main"),
)


def simulation_controls(datasets: int, most: int = 1000) -> tuple[Control, ...]:
    stops, words = (50, 100, 200, 300, 500), "compare.control.datasets"
    count = Slider("datasets", datasets, 20, most, stops, text=words)
    return count, choices.NOISE, choices.SHARE, choices.SEED


def study(s: Settings, learner: ec.Learner, n: int, test_size: float = 1 / 3) -> Study:
    share = s.share / 100 if choices.task_of(s) == "classification" else None
    return Study(
        s.data, learner, n, seed=s.seed, noise=s.noise / 100, share=share, test_size=test_size
    )


def affordable(s: Settings, work: str, *sizes: int) -> int:
    """How many datasets the link gets, if `work` is done on each at all these sizes."""
    return min(s.datasets, budget.most_datasets(sum(budget.simulating(work, n) for n in sizes)))


def batch_jobs(
    s: Settings, measure: Callable[[Settings, range], object], work: str, total: int, first: int
) -> list[PartJob]:
    """The `first` few of `total` datasets are one job.

    The others come in batches of a fixed size, so that asking for more reuses them.
    """
    shared = s.only(*choices.DATA_NAMES, *choices.LEARNER_NAMES, "test")
    each = budget.simulating(work, s.n)
    ends = sorted({0, *range(first, total, max(int(budget.JOB_SECONDS / each), 1)), total})
    parts = [range(start, stop) for start, stop in pairwise(ends)]
    return [PartJob(measure, shared, part, seconds=len(part) * each) for part in parts]


def growing(s: Settings, measure: Callable[[Settings, range], object], work: str) -> list[PartJob]:
    return batch_jobs(s, measure, work, affordable(s, work, s.n), FIRST)


def status(s: Settings, total: int, is_finished: bool) -> Prose:
    key = "running" if not is_finished else "fewer" if total < s.datasets else "done"
    return Prose(s.say(f"status.{key}", total=total, asked=s.datasets), "small")


def script(s: Settings, studies: Mapping[str, Study], *lines: str) -> Fold:
    """Python that names these studies and goes on with `lines`."""
    code = ["import evalcore as ec", "from evalcore.experiments import compare", ""]
    for name, one in studies.items():
        options = "".join(f", {key}={value}" for key, value in one.learner.settings)
        values = {key: getattr(one, key) for key in ("n", "noise", "share", "seed")}
        values |= {"test_size": one.test_size} if one.test_size >= 1 else {}
        written = ", ".join(f"{key}={value}" for key, value in values.items() if value is not None)
        code.append(f'learner = ec.learner("{one.learner.name}"{options})')
        code.append(f'{name} = compare.Study("{one.population}", learner, {written})')
    return take_home(s, [Cell("", "\n".join([*code, *lines]))], title=s.say("code"))
