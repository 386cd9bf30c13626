"""What a job will cost, known before any model is fitted.

The rates are rough, are for one core, and assume that scikit-learn fits every model.
"""

from collections.abc import Iterable
from math import ceil, comb, log2, sqrt

from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError
from evalcore.models.learners import Learner
from evalcore.models.preparing import prepared_width

MOST_SECONDS = 120
MOST_NUMBERS = 6_000_000  # in one prepared table, of which fitting makes a few copies
MOST_ANSWERS = 5_000_000  # rows × splits: the indices and predictions that are kept
FULL_DEPTH = 25


def estimate_seconds(data: Dataset, learners: Iterable[Learner], fits: int) -> float:
    """The time to fit and test each learner on `fits` splits; infinite if memory forbids it."""
    n, width = len(data), prepared_width(data)
    if n * width > MOST_NUMBERS or n * fits > MOST_ANSWERS:
        return float("inf")
    # Asking for `data.matrix` would leave a copy of the table in the caller's process.
    ready = all(column.dtype.kind in "biuf" and not column.hasnans for _, column in data.X.items())
    preparing = 0 if ready else 0.01 + 1e-7 * n * width
    return fits * (preparing + sum(_fit_seconds(each, data, width) for each in learners))


def require_affordable(
    data: Dataset, learners: Iterable[Learner], fits: int, seconds: float = MOST_SECONDS
) -> None:
    """Refuse a job of more than `seconds`, and say how many rows or splits would do."""
    learners = tuple(learners)
    if estimate_seconds(data, learners, fits) <= seconds:
        return
    most = most_fits(data, learners, seconds)
    if most >= 2:
        raise too_many_fits(data, fits, most, k=min(most, 10))
    sample = data
    while len(sample) > 3 and estimate_seconds(sample, learners, min(fits, 10)) > seconds:
        sample = sample.subsample(len(sample) // 2)
    raise too_costly(data, rows=len(sample), splits=min(fits, 10))


def most_fits(data: Dataset, learners: Iterable[Learner], seconds: float = MOST_SECONDS) -> int:
    return min(int(seconds / estimate_seconds(data, learners, 1)), MOST_ANSWERS // len(data))


def too_many_fits(data: Dataset, fits: int, most: int, k: int) -> EvaluationError:
    return EvaluationError(
        "too_many_fits",
        "{fits} splits of {n} examples are too much work. "
        "Use at most {most} splits, as in {k}-fold cross-validation.",
        fits=fits,
        n=len(data),
        most=most,
        k=k,
    )


def too_costly(data: Dataset, rows: int, splits: int) -> EvaluationError:
    return EvaluationError(
        "too_costly",
        "These models are too much work on {n} examples. "
        "Use simpler models, or at most {rows} examples and {splits} splits.",
        n=len(data),
        rows=rows,
        splits=splits,
    )


def _fit_seconds(learner: Learner, data: Dataset, width: int) -> float:
    n, options, classes = len(data), learner.options, len(data.classes)
    sorting = 1e-8 * n * log2(n)  # one feature at one level of a tree
    match learner.name:
        case "knn":  # a tenth of the examples ask all the others
            work = 2e-10 * n**2 * (width + 20) / 2
        case "logistic":
            terms = width * (classes if classes > 2 else 1)
            work = 1e-9 * terms**2 * (n + terms) + 2e-7 * n * terms
        case "linear":
            terms = comb(width + options["degree"], width)
            work = 1e-9 * n * terms * min(n, terms) if n * terms < MOST_NUMBERS else float("inf")
        case "tree":
            work = sorting * width * min(options["max_depth"] or FULL_DEPTH, FULL_DEPTH)
        case "forest":
            work = 0.08 + 500 * sorting * (ceil(sqrt(width)) if classes else width)
        case "svm":
            work = 8e-10 * n**2 * (width + 30)
        case _:
            work = 0
    return 0.002 + 3e-8 * n * width + work
