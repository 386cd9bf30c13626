"""Which method to use, as rules of thumb that the experiments of this package back."""

from dataclasses import dataclass
from math import floor, inf

from evalcore.data.dataset import TASKS
from evalcore.errors import EvaluationError, require_choice, require_whole

SMALL = 50  # examples, below which the bootstrap's extra fits buy a smaller miss
LARGE = 10_000  # examples, from which one hold-out misses an accuracy by under a point
ENOUGH_OF_A_CLASS = 1_000  # examples of the rarest class, for one hold-out to measure it
FOLDS, FEWER_FOLDS, BOOTSTRAP_FITS = 10, 5, 201

# Each reason, and the function of this package that shows it.
REASONS = {
    "large_data": "sweep_n",  # one hold-out is precise enough
    "very_costly_fit": "sweep_test_size",  # there is no time for five fits
    "costly_fit": "sweep_k",  # there is no time for ten, and five folds are nearly as good
    "too_rare": "intervals",  # one example cannot be both learnt and tested; collect more
    "rare_class": "sweep_k",  # fewer folds, so that each holds an example of the rarest class
    "small_data": "sweep_n",  # .632+ is among the closest, even for a learner that overfits
    "usual_case": "misses",  # 10-fold is about as close as the costlier methods
}


@dataclass(frozen=True)
class Advice:
    method: str  # "holdout", "kfold" or "bootstrap" (with the rule .632+)
    reason: str  # a key of REASONS
    fits: int  # for "kfold", this is k
    stratify: bool

    @property
    def experiment(self) -> str:
        return REASONS[self.reason]


def choose(
    n: int,
    task: str = "classification",
    rarest_share: float = 0.5,
    fit_seconds: float = 0,
    budget_seconds: float = 600,
) -> Advice:
    """A method for `n` independent examples, given the time that one fit takes and that you have.

    Args:
        n: How many examples there are.
        task: "classification" or "regression".
        rarest_share: The rarest class's share of the examples. Regression ignores it.
        fit_seconds: The time that one fit takes.
        budget_seconds: The time that you have.

    >>> choose(500)
    Advice(method='kfold', reason='usual_case', fits=10, stratify=True)
    """
    require_whole("n", n, 2)
    require_choice("task", task, TASKS)
    _require_situation(rarest_share, fit_seconds, budget_seconds)
    classify = task == "classification"
    rarest = max(round(n * rarest_share), 1) if classify else n
    affordable = floor(budget_seconds / fit_seconds) if fit_seconds else inf

    if rarest < 2:
        folds = int(min(n, FEWER_FOLDS, affordable))
        return Advice("kfold" if folds > 1 else "holdout", "too_rare", max(folds, 1), False)
    if n >= LARGE and rarest >= ENOUGH_OF_A_CLASS:
        return Advice("holdout", "large_data", 1, classify)
    if affordable < FEWER_FOLDS:
        return Advice("holdout", "very_costly_fit", 1, classify)
    # A bootstrap sample often lacks a class that has only a few examples.
    if n < SMALL and rarest >= FEWER_FOLDS and affordable >= BOOTSTRAP_FITS:
        return Advice("bootstrap", "small_data", BOOTSTRAP_FITS, False)
    folds = FOLDS if affordable >= FOLDS else FEWER_FOLDS
    if classify and rarest < folds:
        return Advice("kfold", "rare_class", rarest, True)
    return Advice(
        "kfold", "usual_case" if folds == FOLDS else "costly_fit", min(folds, n), classify
    )


def _require_situation(rarest_share: float, fit_seconds: float, budget_seconds: float) -> None:
    if not (0 < rarest_share <= 0.5 and 0 <= fit_seconds < inf and 0 < budget_seconds < inf):
        raise EvaluationError(
            "bad_situation",
            "The rarest class has a share of {share}, a fit takes {fit} s and the budget is "
            "{budget} s. Give a share above 0 and at most 0.5, a time of 0 or more and a "
            "positive budget.",
            share=rarest_share,
            fit=fit_seconds,
            budget=budget_seconds,
        )
