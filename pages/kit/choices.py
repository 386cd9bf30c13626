"""The controls for data, model and metric that most pages share, and what they stand for.

A part changes one with `dataclasses.replace`. Each adapts within the options and range it has.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

import evalcore as ec
from evalcore.data.dataset import Population
from evalcore.data.populations import POPULATIONS
from pages.kit.controls import Changes, Choice, Control, Counter, Number, Slider
from pages.kit.settings import OWN_DATA, Settings
from pages.kit.text import Text

SIZES = (5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 300, 400, 600, 1000)
THIRDS = {33: 1 / 3, 67: 2 / 3}
MOST_POLYNOMIAL_FEATURES = 12
LEARNER_OPTIONS = {  # learner: (control, option)
    "knn": ("neighbours", "k"),
    "tree": ("depth", "max_depth"),
    "linear": ("degree", "degree"),
}

AnySlider = TypeVar("AnySlider", bound=Slider)

_load = lru_cache(maxsize=128)(ec.load)


def _source(s: Settings) -> ec.Dataset:
    """The chosen data before any other setting: all its rows, or a default simulation."""
    return s.upload if s.data == OWN_DATA and s.upload else _load(s.data)


def task_of(s: Settings) -> str:
    return _source(s).task


class DataChoice(Choice):
    def changes(self, settings: Settings, value: str) -> Changes:
        """One simulation's size suits another. Real data has a size of its own."""
        changes = super().changes(settings, value)
        if value in POPULATIONS and settings.data in POPULATIONS:
            changes.pop("n", None)
        return changes


@dataclass(frozen=True)
class ShareSlider(Slider):
    """It shows the share that the data really has: `n` examples hold only whole ones."""

    n: int = 100

    def shown(self, t: Text, value: int) -> str:
        population = replace(POPULATIONS["rare"], share=value / 100).exactly_as_drawn(self.n)
        return t.percent(population.share or 0, decimals=0)


def with_upload(data: Choice, s: Settings) -> Choice:
    return replace(data, options=(*data.options, OWN_DATA)) if s.upload else data


def size_of_real_data(n: Slider, s: Settings) -> Slider:
    if s.data in POPULATIONS:
        return n
    rows = len(_source(s))
    return replace(n, default=rows, high=rows, low=min(10, rows))


def of_the_population(control: AnySlider, s: Settings) -> AnySlider | None:
    """Its default is the simulation's own. Other data has no such setting."""
    value = getattr(POPULATIONS.get(s.data), control.name, None)
    return None if value is None else replace(control, default=round(100 * value))


def shares_that_fit(share: ShareSlider, s: Settings) -> ShareSlider | None:
    """A class has at least two examples, and each stop adds one or more."""
    adapted = of_the_population(share, s)
    if not adapted or not hasattr(s, "n"):
        return adapted
    stops = {round(100 * count / s.n) for count in range(3, s.n // 2)}
    low = max(share.low, 200 // s.n)
    return replace(adapted, n=s.n, low=low, stops=(low, *sorted(stops)))


def models_for_task(model: Choice, s: Settings) -> Choice:
    suitable = ec.learners_for(task_of(s))
    return replace(model, options=tuple(name for name in suitable if name in model.options))


def metrics_for_task(metric: Choice, s: Settings) -> Choice:
    options = tuple(name for name in ec.metrics_for(task_of(s)) if name in metric.options)
    return replace(metric, options=options, default=options[0])


def if_its_model(option: Slider, s: Settings) -> Slider | None:
    return option if LEARNER_OPTIONS.get(s.model, ("",))[0] == option.name else None


def degrees_that_fit(degree: Slider, s: Settings) -> Slider | None:
    """Polynomial terms multiply with the features, so wide tables stop at a low degree."""
    features = _source(s).X.shape[1]
    if s.model != "linear" or features > MOST_POLYNOMIAL_FEATURES or _source(s).matrix is None:
        return None
    return degree if features == 1 else replace(degree, default=1, high=2)


DATA: Choice = DataChoice(
    "data", "moons", ec.DATASETS, place="main", adapt=with_upload, resets=("n", "share", "noise")
)
N = Slider("n", 60, 10, 2000, SIZES, place="main", adapt=size_of_real_data)
NOISE = Slider("noise", 30, 5, 100, unit="%", place="more", adapt=of_the_population)
SHARE = ShareSlider("share", 50, 2, 50, unit="%", place="more", adapt=shares_that_fit)
SEED = Number("seed", 0, 0, 99_999, place="more", resets=("again",))
AGAIN = Counter("again", 0, 0, 29)
MODEL = Choice("model", "knn", tuple(ec.LEARNERS), place="main", adapt=models_for_task)
NEIGHBOURS = Slider("neighbours", 5, 1, 25, place="more", adapt=if_its_model)
DEPTH = Slider("depth", 4, 1, 12, place="more", adapt=if_its_model)
DEGREE = Slider("degree", 1, 1, 12, place="more", adapt=degrees_that_fit)
METRIC = Choice("metric", "accuracy", tuple(ec.METRICS), place="main", adapt=metrics_for_task)
TEST = Slider("test", 33, 5, 95, unit="%")

DATA_NAMES = ("data", "n", "noise", "share", "seed")  # what `dataset` reads
LEARNER_NAMES = ("model", "neighbours", "depth", "degree")  # what `learner` reads


def common_controls(*changed: Control) -> tuple[Control, ...]:
    """The shared controls in reading order, with any of `changed` in place of its namesake."""
    own = {control.name: control for control in changed}
    shared = (DATA, N, MODEL, METRIC, AGAIN, NEIGHBOURS, DEPTH, DEGREE, NOISE, SHARE, SEED)
    return tuple(own.get(control.name, control) for control in shared)


def dataset(s: Settings) -> ec.Dataset:
    """The data that DATA, N and SEED describe, with NOISE and SHARE if the part has them."""
    if s.upload and s.data == OWN_DATA:
        return s.upload.subsample(s.n, s.seed)
    noise, share = (
        getattr(s, name) / 100 if hasattr(s, name) else None for name in DATA_NAMES[2:4]
    )
    return _load(s.data, s.n, s.seed, noise, share)


def population(s: Settings) -> Population:
    """For a part that offers only simulated data."""
    found = dataset(s).population
    assert found
    return found


def learner(s: Settings, name: str = "") -> ec.Learner:
    """The learner called `name`, or else MODEL's, with its option if the part has that."""
    name = name or s.model
    control, option = LEARNER_OPTIONS.get(name, ("", ""))
    return ec.learner(name, **{option: getattr(s, control)} if hasattr(s, control) else {})


def split_seed(s: Settings) -> int:
    """SEED draws the data and the first shuffle. AGAIN reshuffles and leaves the data alone."""
    return s.seed + s.again


def count_of(percent: int, n: int, least: int = 1) -> int:
    """A percentage of `n` as a whole count, leaving at `least` so many on each side."""
    return min(max(round(n * THIRDS.get(percent, percent / 100)), least), n - least)


def held_out(s: Settings, data: ec.Dataset, stratify: bool = False) -> int:
    """TEST as a count. To stratify, each side needs room for every class."""
    strata = int(data.strata.max()) + 1 if stratify else 1
    return count_of(s.test, len(data), min(strata, len(data) // 2))
