"""The controls that the experiments on one learner and one population share."""

from dataclasses import replace

from evalcore.arrays import Array
from pages.kit import choices
from pages.kit.settings import Settings

DATA = replace(choices.DATA, options=("moons", "blobs", "noise"), adapt=None, resets=("noise",))
N = replace(choices.N, default=200, low=60, high=400)
LEARNER = (
    replace(choices.MODEL, options=("knn", "naive_bayes", "logistic", "tree", "svm")),
    replace(choices.NEIGHBOURS, high=5),  # the smallest training sets hold six examples
    choices.DEPTH,
)
POPULATION = (choices.NOISE, choices.SEED)
NAMES = (*choices.DATA_NAMES, *choices.LEARNER_NAMES)  # what their jobs read


def score_range(s: Settings, scores: Array) -> str:
    low, high = s.t.percent(scores.min(), 0), s.t.percent(scores.max(), 0)
    return low if low == high else s.say("range", low=low, high=high)
