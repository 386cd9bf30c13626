"""Evaluate machine-learning models, and measure how far each estimate is from the truth."""

from evalcore.data.builtin import DATASETS, load
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError
from evalcore.models.learners import LEARNERS, Learner, learner, learners_for
from evalcore.reading import read_dataset
from evalcore.scoring.evaluation import Evaluation, evaluate
from evalcore.scoring.intervals import Interval, corrected_t_test, mean_interval, wilson_interval
from evalcore.scoring.metrics import METRICS, metrics_for
from evalcore.scoring.rules import RULES
from evalcore.splitting.methods import bootstrap, holdout, kfold, leave_one_out, repeated_holdout
from evalcore.splitting.splits import Splits
from evalcore.splitting.structured import forward_splits, grouped_kfold

__all__ = [
    "DATASETS",
    "LEARNERS",
    "METRICS",
    "RULES",
    "Dataset",
    "Evaluation",
    "EvaluationError",
    "Interval",
    "Learner",
    "Splits",
    "bootstrap",
    "corrected_t_test",
    "evaluate",
    "forward_splits",
    "grouped_kfold",
    "holdout",
    "kfold",
    "learner",
    "learners_for",
    "leave_one_out",
    "load",
    "mean_interval",
    "metrics_for",
    "read_dataset",
    "repeated_holdout",
    "wilson_interval",
]
