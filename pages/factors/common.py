"""What the experiments on one learner and one population share."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

from evalcore.data.dataset import Population
from pages.kit import choices, sections
from pages.kit.blocks import Block, Charts, Player
from pages.kit.page import PartJob
from pages.kit.pictures.figures import Chart
from pages.kit.questions import Try
from pages.kit.settings import Settings

DATA = replace(choices.DATA, options=("moons", "blobs", "noise"), adapt=None, resets=("noise",))
N = replace(choices.N, default=200, low=60, high=400)
LEARNER = (
    replace(choices.MODEL, options=("knn", "naive_bayes", "logistic", "tree", "svm")),
    replace(choices.NEIGHBOURS, high=5),  # the smallest training sets hold six examples
    choices.DEPTH,
)
POPULATION = (choices.NOISE, choices.SEED)


def population(s: Settings) -> Population:
    found = choices.dataset(s).population
    assert found  # the page offers only simulated data
    return found


def job(s: Settings, measure: Callable[..., object], *more: Hashable) -> PartJob:
    return PartJob(measure, s.only(*choices.DATA_NAMES, *choices.LEARNER_NAMES), *more, seconds=1)


def blocks(
    s: Settings,
    player: Player,
    *,
    formulas: Sequence[str],
    reading: str,
    charts: Sequence[Chart],
    tries: Sequence[Try],
    facts: Mapping[str, object],
) -> list[Block]:
    return [
        player,
        *sections.formula(s, formulas, reading),
        Charts(charts),
        *sections.try_this(s, tries, facts),
        *sections.remember(s),
    ]
