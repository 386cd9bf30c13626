"""The four factors that move a score besides the algorithm."""

from dataclasses import replace

from pages.factors import balance, cost, testing, training
from pages.kit import choices
from pages.kit.controls import Slider
from pages.kit.frame.parts import PartedPage

MODELS = ("knn", "naive_bayes", "logistic", "tree", "svm")
PRICES = (2, 3, 5, 10, 20, 30)

PAGE = PartedPage(
    "factors",
    {"training": training.PART, "test": testing.PART, "balance": balance.PART, "cost": cost.PART},
    (
        Slider("margin", 3, 1, 10, text="factors.control.margin"),
        Slider("miss", 10, 1, 50, PRICES, text="factors.control.miss"),
        Slider("alarm", 1, 1, 50, PRICES, text="factors.control.alarm"),
        replace(choices.DATA, options=("moons", "blobs", "noise"), adapt=None, resets=()),
        replace(choices.N, default=200, low=60, high=400, adapt=None),
        replace(choices.MODEL, options=MODELS, adapt=None),
        replace(choices.MODEL_OPTIONS[0], high=5),  # the smallest training sets hold six examples
        choices.MODEL_OPTIONS[1],
        choices.NOISE,
        choices.SHARE,
        choices.SEED,
    ),
)
CONTROLS, TRIES, show = PAGE.controls, PAGE.tries, PAGE.show
