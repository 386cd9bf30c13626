"""Questions on choosing a method, on pitfalls, and on a student's own data."""

from functools import partial

import evalcore as ec
from evalcore.experiments import chances
from evalcore.experiments.exercises import Dice, typical_miss
from pages.quiz import exhibits
from pages.quiz.bank.drawing import Setup, data_of, simulation
from pages.quiz.exercise import Calculation, Exercise, Pick


def split_map(dice: Dice) -> Exercise:
    k = dice.pick((3, 4, 6))
    link = simulation(dice, (12,))
    data, seed = data_of(link), link["seed"]
    repeated = ec.repeated_holdout(data, 4, k + 1, seed=seed)  # too many tests to be k-fold's
    methods: dict[str, tuple[ec.Splits, Setup]] = {
        "repeated_holdout": (repeated, {"test": 33, "repeats": k + 1}),
        "kfold": (ec.kfold(data, k, seed=seed), {"k": k}),
        "leave_one_out": (ec.leave_one_out(data), {}),
        "bootstrap": (ec.bootstrap(data, k, seed), {"repeats": k}),
    }
    case = dice.pick(tuple(methods))
    splits, settings = methods[case]
    figure, facts = partial(exhibits.split_map, splits.counts()), link | {"rows": len(splits)}
    return Pick(facts, link | settings, tuple(methods), case, case=case, figure=figure, page=case)


def choose_method(dice: Dice) -> Exercise:
    cases = {  # the method that fits, and the sizes at which it does
        "large": ("holdout", (500_000, 1_000_000, 2_000_000)),
        "medium": ("kfold", (800, 1200, 2000)),
        "tiny": ("leave_one_out", (18, 22, 25)),
    }
    case = dice.pick(tuple(cases))
    method, sizes = cases[case]
    options = ("holdout", "kfold", "leave_one_out", "training")
    return Pick({"n": dice.pick(sizes)}, {}, options, method, case=case)


def closest_method(dice: Dice) -> Exercise:
    """The unbiased method is never the closest, and the steadiest only sometimes."""
    misses = {  # bias and spread, in percentage points
        "unbiased": (0, dice.pick((7, 8, 9))),
        "balanced": (-2, dice.pick((4, 5))),
        "steady": (dice.pick((-3, -7, -8)), 2),
    }
    lanes = dict(zip("XYZ", (misses[name] for name in dice.shuffled(misses)), strict=True))
    typical = {name: float(typical_miss(*lane)) for name, lane in lanes.items()}
    closest, figure = min(typical, key=typical.__getitem__), partial(exhibits.lanes, lanes)
    return Pick(typical | {"best": closest}, {}, tuple(lanes), closest, figure=figure)


def find_leak(dice: Dice) -> Exercise:
    case = dice.pick(("selection", "oversampling", "scaling", "clean"))
    part, answer = ("selection", "none") if case == "clean" else (case, "prepare")
    return Pick({}, {"part": part}, ("prepare", "shuffle", "reuse", "none"), answer, case=case)


def dependent_rows(dice: Dice) -> Exercise:
    case = dice.pick(("groups", "time"))
    options = ("groups", "time", "stratified", "leave_one_out")
    return Pick({}, {"part": case}, options, case, case=case)


def best_of_tries(dice: Dice) -> Exercise:
    link = {"part": "seeds", "tries": dice.pick((10, 20, 30))}
    return Pick(link, link, ("flatters", "fair", "better", "reproducible"), "flatters")


def after_the_folds(dice: Dice) -> Exercise:
    link = {"part": "best_fold", "k": dice.pick((5, 8, 10))}
    return Pick(link, link, ("refit", "best", "best_model", "training"), "refit")


def giveaway_column(dice: Dice) -> Exercise:
    case = dice.pick(("loan", "exam", "house"))
    return Pick({}, {}, ("remove", "keep", "folds", "scale"), "remove", case=case)


def beat_baseline(dice: Dice) -> Exercise:
    link = simulation(dice, (200, 400, 500, 800), "rare", share=dice.pick((4, 6, 8, 12, 15)))
    data = data_of(link)
    whole = ec.evaluate(ec.learner("baseline"), data, ec.Splits.whole(len(data)))
    stayed, left = chances.stratum_counts(data).tolist()
    score = whole.estimate("accuracy")
    facts = {"n": len(data), "left": left, "stayed": stayed, "score": score}
    return Calculation(facts, {}, "share", score, {"coin": 0.5, "rare": 1 - score})


TEMPLATES = {
    "compare": (split_map, choose_method, closest_method),
    "pitfalls": (find_leak, dependent_rows, best_of_tries, after_the_folds),
    "your_data": (giveaway_column, beat_baseline),
}
