"""The six criteria: the chosen learners side by side, on the same splits."""

from pages.criteria import (
    accuracy,
    complexity,
    efficiency,
    interpretability,
    robustness,
    scalability,
    scorecard,
)
from pages.kit.page import Page

PARTS = (accuracy, efficiency, robustness, scalability, interpretability, complexity, scorecard)
PAGE = Page("criteria", [module.PART for module in PARTS], kept=("models", "n", "noise", "seed"))
