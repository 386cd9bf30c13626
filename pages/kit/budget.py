"""What work costs, and the one place that decides whether it is heavy or too costly.

Costs are rough seconds of one core, known before any model is fitted.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

import evalcore as ec
from evalcore.data.dataset import FRESH_EXAMPLES
from evalcore.experiments.own_data.cost import estimate_seconds

# Limits
QUICK_SECONDS = 0.25  # longer work belongs in a worker process
JOB_SECONDS = 1  # longer work is cut up, so that its progress is true and it uses every core
MOST_SECONDS = 60  # of scikit-learn's time, for one picture
MOST_REPEATING_SECONDS = 15  # the same, for repeating a search
MOST_STUDY_SECONDS = 16  # for comparing methods on many simulated datasets
MOST_SPLIT_CELLS = 4_500_000  # examples × splits
LARGE_FILE_BYTES = 2 * 2**20
LEAK_CHECK_SECONDS, FEWEST_LEAK_ROWS = 30, 1000

# Prices
CELL_SECONDS = QUICK_SECONDS / 200_000
EXERCISE_SECONDS = 0.003  # to draw one of the quiz's questions
FILLING_SECONDS = 0.01  # the missing values of one split of a built-in dataset
BOUNDARY_SECONDS = 0.03  # drawing one model's boundary
READ_BYTES_A_SECOND = 3 * 2**20
# How much quicker than scikit-learn evalcore is on built-in data.
SPEED_UPS = {"baseline": 20, "naive_bayes": 20, "linear": 20, "logistic": 10, "knn": 5}
# On simulated data: one fit; one answer, per training example; and the most examples that count.
SIMULATED_RATES = {"knn": (3e-4, 4e-9, 300), "tree": (1e-3, 5e-8, 1), "svm": (3.5e-3, 4.5e-9, inf)}
# Milliseconds of an experiment on one simulated dataset: a fixed part, and a part per example.
EXPERIMENT_MS = {
    # Ten methods with each learner, and the two sweeps. These decide how many datasets a link
    # gets, so changing one changes that link's numbers.
    "knn": (8, 0.11),
    "naive_bayes": (2.5, 0.01),
    "logistic": (8, 0.03),
    "linear": (10, 0.06),
    "tree": (35, 0.55),
    "folds": (8, 0.35),
    "ratio": (7, 0.02),
    # A deep tree's training score, and the pitfalls.
    "deep_tree": (6, 0),
    "selection": (60, 0),
    "oversampling": (15, 0),
    "groups": (10, 0),
    "time": (40, 0),
    "seeds": (20, 0),
    "best_fold": (15, 0),
    "scaling": (30, 0),
}
LIKE_SIZE = {1000: 100, 10_000: 500}  # only cheap methods run on these, as long as all do on those


# What work costs


def fitting(data: ec.Dataset, learners: Sequence[ec.Learner], fits: int) -> float:
    """The cost of fitting and testing each learner `fits` times. Too much is refused."""
    if _is_too_costly(data, learners, fits):
        raise ec.EvaluationError(
            "lesson_too_costly",
            "Fitting about {fits} models on {n} examples would take too long. "
            "Use fewer examples, fewer splits or a quicker model.",
            fits=fits * len(learners),
            n=len(data),
        )
    plain = [estimate_seconds(data, [learner], fits) for learner in learners]
    if not data.builtin:  # it may have no fast path, and a server never waits for a visitor's table
        return sum(plain) + QUICK_SECONDS
    quick = (s / SPEED_UPS.get(each.name, 1) for s, each in zip(plain, learners, strict=True))
    return max(sum(quick), CELL_SECONDS * fits * len(data))


def searching(data: ec.Dataset, candidates: Sequence[ec.Learner], fits: int) -> float:
    """As `fitting`, for a search among candidates. A refusal names a size that would do."""
    sample = data
    while len(sample) > 3 and _is_too_costly(sample, candidates, fits):
        sample = sample.subsample(len(sample) // 2)
    if len(sample) < len(data):
        raise ec.EvaluationError(
            "search_too_costly",
            "Trying {count} candidates on {n} examples would take too long. "
            "Use fewer candidates, or at most {rows} examples.",
            count=len(candidates),
            n=len(data),
            rows=len(sample),
        )
    return fitting(data, candidates, fits)


def plain_fit(data: ec.Dataset, learner: ec.Learner, tests: int = 0) -> float:
    """The cost of one fit by scikit-learn itself, and of testing that model so many more times."""
    return estimate_seconds(data, [learner], 1) * (1 + tests / 20)


def timing(data: ec.Dataset, learner: ec.Learner) -> float:
    """The cost of timing a learner. It is always heavy, to have a process to itself."""
    seconds = plain_fit(data, learner)
    return QUICK_SECONDS + seconds + min(seconds, 1)


def fresh_scoring(model: str, sizes: Sequence[int], answers: int = FRESH_EXAMPLES) -> float:
    """The cost of a fit on each of these sizes of simulated data, with so many answers each."""
    fit, answer, most = SIMULATED_RATES.get(model, (3e-4, 3e-8, 1))
    return sum(fit + answers * answer * min(size, most) for size in sizes)


def simulating(experiment: str, n: int = 0) -> float:
    """The cost of one of EXPERIMENT_MS on one dataset of `n` examples."""
    fixed, per_example = EXPERIMENT_MS[experiment]
    return (fixed + per_example * LIKE_SIZE.get(n, n)) / 1000


def reading(size: int) -> float:
    return size / READ_BYTES_A_SECOND


def in_worker(seconds: float) -> float:
    """The cost of work on a visitor's table, which the server's own process never does."""
    return max(seconds, 2 * QUICK_SECONDS)


# Where it runs, and how much of it


def is_heavy(seconds: float) -> bool:
    return seconds > QUICK_SECONDS


def is_large(size: int) -> bool:
    """Whether work on a file of so many bytes takes turns. A worker may need 300 MB for it."""
    return size > LARGE_FILE_BYTES


def batches(count: int, seconds_each: float) -> list[range]:
    """`range(count)`, in even pieces of about JOB_SECONDS."""
    pieces = min(max(round(count * seconds_each / JOB_SECONDS), 1), count)
    return [range(*ends) for ends in pairwise(count * i // pieces for i in range(pieces + 1))]


def most_datasets(seconds_each: float) -> int:
    """How many simulated datasets a comparison may have, in whole tens."""
    return max(10 * round(MOST_STUDY_SECONDS / seconds_each / 10), 20)


def most_searches(data: ec.Dataset, candidates: Sequence[ec.Learner], fits: int) -> int:
    """How often a search may be repeated for a chart below the player."""
    in_time = int(MOST_REPEATING_SECONDS // estimate_seconds(data, candidates, fits))
    return min(in_time, MOST_SPLIT_CELLS // (fits * len(data)))


def leak_check(rows: int, seconds: float) -> tuple[int, float]:
    """The rows to split both ways, and the cost, after a comparison of this size and cost."""
    share = min(1, max(LEAK_CHECK_SECONDS / (2 * seconds), FEWEST_LEAK_ROWS / rows))
    return round(share * rows), 2 * share * seconds


def _is_too_costly(data: ec.Dataset, learners: Sequence[ec.Learner], fits: int) -> bool:
    seconds = sum(estimate_seconds(data, [learner], fits) for learner in learners)
    return seconds > MOST_SECONDS or fits * len(data) > MOST_SPLIT_CELLS
