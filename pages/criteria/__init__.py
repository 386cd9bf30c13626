"""The six criteria: the chosen learners side by side, on the same splits."""

from pages.criteria import accuracy, complexity, interpretability, robustness, scorecard, timing
from pages.kit.page import Page

PARTS = (
    accuracy.PART,
    timing.EFFICIENCY,
    robustness.PART,
    timing.SCALABILITY,
    interpretability.PART,
    complexity.PART,
    scorecard.PART,
)
PAGE = Page("criteria", PARTS, kept=("models", "n", "noise", "seed"))
