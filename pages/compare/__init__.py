"""Which method is closest to the truth? Every method, on many datasets from one population."""

from dataclasses import replace

from evalcore.data.dataset import TASKS
from evalcore.data.populations import POPULATIONS
from pages.compare import chooser, intervals, methods, sizes, sweeps
from pages.compare.page import GrowingPage
from pages.compare.running import COSTS
from pages.kit import choices
from pages.kit.controls import Choice, Settings, Slider

NEIGHBOURS, DEPTH, DEGREE = choices.MODEL_OPTIONS
FEWEST_TO_TRAIN = 10


def _models(settings: Settings) -> dict:
    """Those of the usual learners that can be fitted a hundred thousand times while you wait."""
    assert choices.MODEL.adapt
    return {"options": tuple(m for m in choices.MODEL.adapt(settings)["options"] if m in COSTS)}


def _largest_test(settings: Settings) -> dict:
    return {"high": min(80, 100 * (settings.n - FEWEST_TO_TRAIN) // settings.n)}


PAGE = GrowingPage(
    "compare",
    {
        "methods": methods.PART,
        "size": sizes.PART,
        "folds": sweeps.FOLDS,
        "ratio": sweeps.RATIO,
        "intervals": intervals.PART,
        "choose": chooser.PART,
    },
    (
        replace(choices.N, default=100, low=20, high=300, place="own", adapt=None),
        replace(choices.TEST, low=10, high=80, adapt=_largest_test),
        replace(choices.DATA, options=tuple(POPULATIONS), adapt=None, resets=()),
        replace(choices.MODEL, adapt=_models),
        replace(NEIGHBOURS, high=FEWEST_TO_TRAIN - 1, place="main"),
        replace(DEPTH, place="main"),
        replace(DEGREE, default=3, high=5, place="main"),
        Slider(
            "datasets",
            500,
            20,
            1000,
            (50, 100, 200, 300, 500),
            text="compare.control.datasets",
            place="main",
        ),
        choices.NOISE,
        choices.SHARE,
        choices.SEED,
        Choice("task", TASKS[0], TASKS, text="compare.control.task", place="none"),
        *chooser.SLIDERS,
    ),
    kept=("data", "model", "neighbours", "depth", "degree", "noise", "share", "seed"),
)
CONTROLS, TRIES, show = PAGE.controls, PAGE.tries, PAGE.show
