"""Evaluate a user's own table: `recommend` a `Job`, check its cost, and `compare` the learners."""

from evalcore.experiments.own_data.comparison import (
    Comparison,
    Difference,
    Standing,
    answer,
    compare,
    part_positions,
    parts,
)
from evalcore.experiments.own_data.cost import estimate_seconds, require_affordable
from evalcore.experiments.own_data.jobs import (
    BASELINE,
    METHODS,
    Job,
    cheaper,
    groups_of,
    has_groups,
    recommend,
)
from evalcore.experiments.own_data.leaks import LeakCheck, check_leak

__all__ = [
    "BASELINE",
    "METHODS",
    "Comparison",
    "Difference",
    "Job",
    "LeakCheck",
    "Standing",
    "answer",
    "cheaper",
    "check_leak",
    "compare",
    "estimate_seconds",
    "groups_of",
    "has_groups",
    "part_positions",
    "parts",
    "recommend",
    "require_affordable",
]
