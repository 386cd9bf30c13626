"""What work costs, and the one place that decides whether it is heavy or too costly.

Costs are rough seconds of one core, known before any model is fitted.
"""

from collections.abc import Sequence

import evalcore as ec
from evalcore.experiments.own_data.cost import estimate_seconds

QUICK_SECONDS = 0.25  # longer work belongs in a worker process
MOST_SECONDS = 60  # of scikit-learn's time, for one picture
MOST_SPLIT_CELLS = 4_500_000  # examples × splits
CELL_SECONDS = QUICK_SECONDS / 200_000
EXERCISE_SECONDS = 0.003  # to draw one of the quiz's questions
# How much quicker than scikit-learn evalcore is on built-in data.
SPEED_UPS = {"baseline": 20, "naive_bayes": 20, "linear": 20, "logistic": 10, "knn": 5}


def is_heavy(seconds: float) -> bool:
    return seconds > QUICK_SECONDS


def fitting(data: ec.Dataset, learners: Sequence[ec.Learner], fits: int) -> float:
    """The cost of fitting and testing each learner `fits` times. Too much is refused."""
    plain = [estimate_seconds(data, [learner], fits) for learner in learners]
    if sum(plain) > MOST_SECONDS or fits * len(data) > MOST_SPLIT_CELLS:
        raise ec.EvaluationError(
            "lesson_too_costly",
            "Fitting about {fits} models on {n} examples would take too long. "
            "Use fewer examples, fewer splits or a quicker model.",
            fits=fits * len(learners),
            n=len(data),
        )
    if not data.builtin:  # it may have no fast path, and a server never waits for a visitor's table
        return sum(plain) + QUICK_SECONDS
    quick = (s / SPEED_UPS.get(each.name, 1) for s, each in zip(plain, learners, strict=True))
    return max(sum(quick), CELL_SECONDS * fits * len(data))
