"""The controls for data, model and metric that most pages share, and what they stand for."""

from functools import lru_cache
from typing import Any

import evalcore as ec
from evalcore.data.populations import POPULATIONS
from pages.kit.controls import OWN_DATA, UNUSED, Choice, Control, Counter, Number, Settings, Slider

SIZES = (5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 300, 400, 600, 1000)
THIRDS = {33: 1 / 3, 67: 2 / 3}
LEARNER_OPTIONS = {  # learner: (control, option)
    "knn": ("neighbours", "k"),
    "tree": ("depth", "max_depth"),
    "linear": ("degree", "degree"),
}

_load = lru_cache(maxsize=128)(ec.load)


def _source(settings: Settings) -> ec.Dataset:
    """The chosen data before any other setting: all its rows, or a default simulation."""
    return (
        settings.upload if settings.data == OWN_DATA and settings.upload else _load(settings.data)
    )


def task_of(settings: Settings) -> str:
    return _source(settings).task


def _offer_upload(settings: Settings) -> dict[str, Any]:
    return {"options": (*ec.DATASETS, OWN_DATA)} if settings.upload else {}


def _size_of_real_data(settings: Settings) -> dict[str, Any]:
    if settings.data in POPULATIONS:
        return {}
    rows = len(_source(settings))
    return {"default": rows, "high": rows, "low": min(10, rows)}


def _population_setting(name: str) -> Any:
    def adapt(settings: Settings) -> dict[str, Any]:
        value = getattr(POPULATIONS.get(settings.data), name, None)
        return UNUSED if value is None else {"default": round(100 * value)}

    return adapt


def _models(settings: Settings) -> dict[str, Any]:
    return {"options": ec.learners_for(task_of(settings))}


def _metrics(settings: Settings) -> dict[str, Any]:
    options = ec.metrics_for(task_of(settings))
    return {"options": options, "default": options[0]}


def _option_of(model: str) -> Any:
    return lambda settings: {} if settings.model == model else UNUSED


DATA = Choice("data", "moons", ec.DATASETS, place="main", adapt=_offer_upload, resets=("n",))
N = Slider("n", 60, 10, 2000, SIZES, place="main", adapt=_size_of_real_data)
NOISE = Slider("noise", 30, 5, 100, unit="%", place="more", adapt=_population_setting("noise"))
SHARE = Slider("share", 50, 2, 50, unit="%", place="more", adapt=_population_setting("share"))
SEED = Number("seed", 0, 0, 99_999, place="more", resets=("again",))
AGAIN = Counter("again", 0, 0, 29, place="main")
MODEL = Choice("model", "knn", tuple(ec.LEARNERS), place="main", adapt=_models)
MODEL_OPTIONS = (
    Slider("neighbours", 5, 1, 25, place="more", adapt=_option_of("knn")),
    Slider("depth", 4, 1, 12, place="more", adapt=_option_of("tree")),
    Slider("degree", 1, 1, 12, place="more", adapt=lambda settings: _degrees(settings)),
)
METRIC = Choice("metric", "accuracy", tuple(ec.METRICS), place="main", adapt=_metrics)
TEST = Slider("test", 33, 5, 95, unit="%")


def _degrees(settings: Settings) -> dict[str, Any]:
    """Polynomial terms multiply with the features, so wide tables stop at a low degree."""
    features = _source(settings).X.shape[1]
    if settings.model != "linear" or features > 12 or _source(settings).matrix is None:
        return UNUSED
    return {} if features == 1 else {"high": 2}


def common_controls(*changed: Control) -> tuple[Control, ...]:
    """The shared controls in reading order, with any of `changed` in place of its namesake."""
    own = {control.name: control for control in changed}
    shared = (DATA, N, MODEL, METRIC, AGAIN, *MODEL_OPTIONS, NOISE, SHARE, SEED)
    return tuple(own.get(control.name, control) for control in shared)


def dataset(settings: Settings) -> ec.Dataset:
    """The data that DATA, N, SEED, NOISE and SHARE describe."""
    if settings.upload and settings.data == OWN_DATA:
        return settings.upload.subsample(settings.n, settings.seed)
    noise, share = (
        settings.noise / 100,
        max(settings.share / 100, 2 / settings.n),
    )  # a class has two
    return _load(settings.data, settings.n, settings.seed, noise, share)


def learner(settings: Settings) -> ec.Learner:
    """The learner that MODEL and MODEL_OPTIONS describe."""
    if settings.model not in LEARNER_OPTIONS:
        return ec.learner(settings.model)
    control, option = LEARNER_OPTIONS[settings.model]
    return ec.learner(settings.model, **{option: getattr(settings, control)})


def split_seed(settings: Settings) -> int:
    """SEED draws the data and the first shuffle. AGAIN reshuffles and leaves the data alone."""
    return settings.seed + settings.again


def count_of(percent: int, n: int, least: int = 1) -> int:
    """A percentage of `n` as a whole count, leaving at `least` so many on each side."""
    return min(max(round(n * THIRDS.get(percent, percent / 100)), least), n - least)


def held_out(settings: Settings, data: ec.Dataset, stratify: bool = False) -> int:
    """TEST as a count. To stratify, each side needs room for every class."""
    strata = int(data.strata.max()) + 1 if stratify else 1
    return count_of(settings.test, len(data), min(strata, len(data) // 2))
