"""The page's controls, and the tuning that they describe."""

from dataclasses import replace

from evalcore.experiments.validation.tuning import GRIDS, Tuning, candidates, nested_cv, three_way
from evalcore.scoring.metrics import LOSSES
from evalcore.splitting.methods import most_folds
from pages.kit import choices
from pages.kit.controls import Changes, Choice, Slider
from pages.kit.settings import Settings

LEAST, MOST = 5, 50  # percent, for the validation set and for the test set
LEAST_TRAIN = 10
MOST_DEGREE = 3  # with several features, since polynomial terms multiply with them
WORDS = "validation.control"


class TrainingShare(Slider):
    """What the other two shares leave. No link holds it: moving it moves them, in proportion."""

    def parse(self, written: str) -> int:
        return self.default

    def changes(self, settings: Settings, value: int) -> Changes:
        rest, ratio = 100 - value, settings.val / (settings.val + settings.test)
        val = min(max(round(rest * ratio), LEAST, rest - MOST), MOST, rest - LEAST)
        return {"val": str(val), "test": str(rest - val)}


def _what_is_left(train: Slider, s: Settings) -> Slider:
    is_held = bool(s.view.restricted & {"val", "test"})
    return replace(train, default=100 - s.val - s.test, fixed=is_held)


def _leaving_some_to_train(test: Slider, s: Settings) -> Slider:
    return replace(test, high=min(MOST, 100 - LEAST_TRAIN - s.val))


def _tunable(model: Choice, s: Settings) -> Choice:
    data = choices.dataset(s)
    features = data.X.shape[1]
    if data.is_classification or features > choices.MOST_POLYNOMIAL_FEATURES or data.matrix is None:
        return replace(model, options=("knn", "tree"))
    return replace(model, options=tuple(GRIDS), default="linear" if features == 1 else "knn")


def _folds_that_fit(folds: Slider, s: Settings) -> Slider:
    data = choices.dataset(s)
    most = most_folds(data, data.is_classification)
    if folds.name == "inner":
        most = most * (s.k - 1) // s.k
    return replace(folds, high=max(2, min(folds.high, most)))


def most_candidates(s: Settings) -> int:
    values = GRIDS[s.model][1]
    if s.model == "linear" and choices.dataset(s).X.shape[1] > 1:
        return MOST_DEGREE
    if s.model != "knn":
        return len(values)
    is_nested = s.mode == "nested"
    train = s.n * (s.k - 1) // s.k * (s.inner - 1) // s.inner if is_nested else s.n - sum(_sizes(s))
    return max(1, sum(k <= train for k in values))


def _candidates_that_fit(count: Slider, s: Settings) -> Slider:
    return replace(count, high=most_candidates(s))


def _sizes(s: Settings) -> tuple[int, int]:
    return choices.count_of(s.val, s.n), choices.count_of(s.test, s.n)


SHARED = (
    choices.DATA,
    replace(choices.N, default=200, low=20),
    *(choices.NOISE, choices.SHARE, choices.SEED, choices.AGAIN),
    replace(choices.MODEL, adapt=_tunable),
    replace(choices.METRIC, options=tuple(LOSSES), place="more"),
)
VAL = Slider("val", 20, LEAST, MOST, unit="%", text=f"{WORDS}.val", place="main")
TRAIN = TrainingShare("train", 60, LEAST_TRAIN, 100 - 2 * LEAST, unit="%", text=f"{WORDS}.train")
CANDIDATES = Slider("candidates", 8, 1, 20, text=f"{WORDS}.candidates", adapt=_candidates_that_fit)
CONTROLS = {
    "split": (
        VAL,
        replace(VAL, name="test", text="", adapt=_leaving_some_to_train),
        replace(TRAIN, adapt=_what_is_left, personal=True),
        *SHARED,
        CANDIDATES,
    ),
    "nested": (
        *SHARED,
        Slider("k", 5, 2, 10, text=f"{WORDS}.k", adapt=_folds_that_fit),
        Slider("inner", 3, 2, 5, text=f"{WORDS}.inner", adapt=_folds_that_fit),
        CANDIDATES,
    ),
}


def values_tried(s: Settings) -> list[int]:
    """The hyperparameter of each candidate."""
    return list(GRIDS[s.model][1][: s.candidates])


def tuning_of(s: Settings) -> Tuning:
    """It fits nothing until a score is asked for."""
    data, learners = choices.dataset(s), candidates(s.model, s.candidates)
    if s.mode == "nested":
        return nested_cv(learners, data, s.k, s.inner, s.metric, choices.split_seed(s))
    return three_way(learners, data, *_sizes(s), s.metric, choices.split_seed(s))
