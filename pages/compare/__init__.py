"""Which method is closest to the truth? Every method, on many datasets from one population."""

from pages.compare import chooser, intervals, methods, sizes, sweeps
from pages.kit.choices import LEARNER_NAMES
from pages.kit.page import Page

PAGE = Page(
    "compare",
    [methods.PART, sizes.PART, sweeps.FOLDS, sweeps.RATIO, intervals.PART, chooser.PART],
    kept=("data", "noise", "share", "seed", *LEARNER_NAMES),
)
