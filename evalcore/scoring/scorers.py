"""scikit-learn's scoring names and scorers, for what evalcore has no metric of its own."""

from collections.abc import Callable, Iterable
from typing import TypeGuard

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.metrics import check_scoring, get_scorer_names

from evalcore.arrays import Array
from evalcore.errors import EvaluationError
from evalcore.scoring.metrics import METRICS

# One of METRICS, or what scikit-learn takes as `scoring=`. Where both know a name, it is ours.
Scoring = str | Callable[[BaseEstimator, pd.DataFrame, pd.Series], float]


def is_ours(metric: Scoring) -> TypeGuard[str]:
    return isinstance(metric, str) and metric in METRICS


def scorer_scores(
    metric: Scoring, cases: Iterable[tuple[BaseEstimator, pd.DataFrame, pd.Series]]
) -> Array:
    """The scorer's value for each fitted model and its test examples.

    As in `cross_val_score`, it is NaN where the scorer fails. Failing on all is an error.
    """
    scorer, scores, reasons = _scorer(metric), [], []
    for model, X, y in cases:
        try:
            scores.append(float(scorer(model, X, y)))
        except (ValueError, AttributeError) as error:  # the second: a model without probabilities
            scores.append(np.nan)
            reasons.append(str(error))
    if len(reasons) == len(scores):
        raise EvaluationError(
            "scorer_failed",
            "The scorer {metric} failed on every test set: {reason} "
            "Use another metric, another model or larger test sets.",
            metric=str(metric),
            reason=reasons[0],
        )
    return np.array(scores)


def _scorer(metric: Scoring) -> Callable[..., float]:
    if callable(metric) or metric in get_scorer_names():
        return check_scoring(scoring=metric)  # it explains that a plain metric needs make_scorer
    raise EvaluationError(
        "unknown_choice",
        "There is no {what} called {value}. Choose one of: {choices}.",
        what="metric",
        value=repr(metric),
        choices=", ".join([*METRICS, "sklearn.metrics.get_scorer_names()"]),
    )
