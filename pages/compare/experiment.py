"""What the experiments share: their controls, their batches of datasets and their page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import evalcore as ec
from evalcore.data.populations import POPULATIONS
from evalcore.experiments.compare import Study
from pages.kit import budget, choices, sections
from pages.kit.blocks import Block, Fold, Heading, Player, Prose
from pages.kit.controls import Control, Slider
from pages.kit.export.code import take_home
from pages.kit.export.files import Cell
from pages.kit.page import PartJob
from pages.kit.questions import Try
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


def batch_jobs(
    s: Settings,
    measure: Callable[[Settings, range], object],
    ms: float,
    numbers: range,
    first: int = 0,
) -> list[PartJob]:
    """Each dataset takes `ms`, and the `first` few are one job.

    The others come in batches of a fixed size, so that asking for more reuses them.
    """
    shared = s.only(*choices.DATA_NAMES, *choices.LEARNER_NAMES, "test")
    size = max(int(1000 * budget.JOB_SECONDS / ms), 1)
    ends = sorted({0, *range(first, len(numbers), size), len(numbers)})
    parts = [numbers[start:stop] for start, stop in pairwise(ends)]
    return [PartJob(measure, shared, part, seconds=len(part) * ms / 1000) for part in parts]


def growing(s: Settings, measure: Callable[[Settings, range], object], ms: float) -> list[PartJob]:
    return batch_jobs(s, measure, ms, range(budget.affordable_datasets(s.datasets, ms)), FIRST)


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


def blocks(
    s: Settings,
    player: Player,
    progress: Prose,
    *,
    found: Sequence[Block],
    tries: Sequence[Try],
    facts: Mapping[str, object],
    code: Fold,
) -> list[Block]:
    questions = sections.try_this(s, tries, facts)
    heading = Heading(s.say("found"))
    return [player, progress, heading, *found, *questions, *sections.remember(s), code]
