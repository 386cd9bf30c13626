"""Evaluate a user's own table: `recommend` a `Job`, check its cost, and `compare` the learners."""

from evalcore.experiments.own_data.comparison import Comparison, Difference, answer, compare, parts
from evalcore.experiments.own_data.cost import estimate_seconds, require_affordable
from evalcore.experiments.own_data.jobs import METHODS, Job, cheaper, groups_of, recommend

__all__ = [
    "METHODS",
    "Comparison",
    "Difference",
    "Job",
    "answer",
    "cheaper",
    "compare",
    "estimate_seconds",
    "groups_of",
    "parts",
    "recommend",
    "require_affordable",
]
