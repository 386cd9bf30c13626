"""Questions on the three sets and on the hold-out methods."""

from functools import partial

import evalcore as ec
from evalcore.experiments import chances
from evalcore.experiments.exercises import Dice
from pages.kit.choices import count_of
from pages.quiz import exhibits
from pages.quiz.bank.drawing import data_of, holdout_of, simulation
from pages.quiz.exercise import Calculation, Exercise, Pick


def memoriser(dice: Dice) -> Exercise:
    link = simulation(dice, (120, 150, 300), "blobs", noise=50, model="knn", neighbours=1, test=33)
    result = holdout_of(link)
    training, tested = result.on_training.estimate("accuracy"), result.estimate("accuracy")
    facts = {"training": training, "tested": tested, "middle": (training + tested) / 2}
    facts["size"] = len(result.actual)
    options = ("training", "tested", "middle", "coin")
    return Pick(facts, link, options, "tested", tie=tested in (0.5, 1), page="holdout")


def which_set(dice: Dice) -> Exercise:
    sets = ("train", "validation", "test")
    case = dice.pick(sets)
    return Pick({}, {}, (*sets, "everything"), case, case=case)


def train_size(dice: Dice) -> Exercise:
    link = simulation(dice, range(40, 601, 20), test=dice.pick((10, 20, 25, 30, 40)))
    train, test = holdout_of(link).splits[0]
    facts = link | {"train": len(train), "held": len(test)}
    return Calculation(facts, link, "count", len(train), {"test": len(test), "all": link["n"]})


def holdout_error(dice: Dice) -> Exercise:
    link = simulation(dice, (80, 100, 160, 200), noise=45, model="knn", metric="error", test=25)
    result = holdout_of(link)
    error, size, wrong = result.estimate("error"), len(result.actual), len(result.mistakes[0])
    facts = link | {"size": size, "right": size - wrong, "wrong": wrong, "error": error}
    slips = {"accuracy": result.estimate("accuracy"), "whole": wrong / link["n"]}
    return Calculation(facts, link, "share", error, slips)


def holdout_luck(dice: Dice) -> Exercise:
    link = simulation(dice, (45, 60, 75), noise=40, model="knn", test=33, again=7)
    results = [holdout_of(link, again) for again in range(link["again"] + 1)]
    scores = [result.estimate("accuracy") for result in results]
    facts = {"shuffles": len(scores), "size": len(results[0].actual)} | link
    facts |= {"low": min(scores), "high": max(scores)}
    return Pick(facts, link, ("luck", "best", "bug", "learning"), "luck")


def stratified_count(dice: Dice) -> Exercise:
    share, test = dice.pick((10, 20, 30)), dice.pick((20, 30, 40))
    link = simulation(dice, (100, 200, 300, 400), "rare", share=share, test=test)
    result = holdout_of(link, stratify=True)
    held = result.splits.test[0]
    rare, tested = (int(chances.stratum_counts(result.data, rows)[1]) for rows in (..., held))
    facts = link | {"rare": rare, "size": len(held), "tested": tested}
    slips = {"balanced": len(held) / 2, "training": rare - tested}
    return Calculation(facts, link, "count", tested, slips)


def rare_missed(dice: Dice) -> Exercise:
    n, share = dice.pick(((20, 10), (25, 8), (40, 5), (50, 4)))  # two rare examples each
    link = simulation(dice, (n,), "rare", share=share, test=dice.pick((20, 40, 60)))
    size = count_of(link["test"], n)
    chance = float(chances.rare_count_chance(0, n, 2, size))
    facts = {"n": n, "size": size, "train": n - size, "chance": chance}
    facts |= {"others": n - 1, "places": n - size - 1}
    return Calculation(facts, link, "share", chance, {"one": 1 - size / n, "seen": 1 - chance})


def stratify_numbers(dice: Dice) -> Exercise:
    link = simulation(dice, (40, 60, 80, 120), "curve")
    facts = link | {"bins": len(chances.stratum_counts(data_of(link)))}
    return Pick(facts, link, ("bins", "values", "highest", "copies"), "bins")


def never_tested(dice: Dice) -> Exercise:
    test, repeats = dice.pick((10, 20, 25, 30)), dice.pick((2, 3, 4, 5))
    link = simulation(dice, (60, 100, 200), test=test, repeats=repeats)
    never = chances.untested_share(test / 100, repeats)
    slips = {"no_overlap": max(1 - repeats * test / 100, 0), "tested": 1 - never}
    return Calculation(link | {"kept": 1 - test / 100, "never": never}, link, "share", never, slips)


def repeated_mean(dice: Dice) -> Exercise:
    repeats = dice.pick((4, 5))
    link = simulation(dice, (80, 100), noise=45, model="knn", test=25, repeats=repeats)
    data = data_of(link)
    splits = ec.repeated_holdout(data, len(data) // 4, repeats, seed=link["seed"])
    result = ec.evaluate(ec.learner("knn"), data, splits)
    scores, mean = result.scores("accuracy"), result.estimate("accuracy")
    facts = link | {"total": scores.sum(), "mean": mean}
    figure = partial(exhibits.table, {"repetition": range(1, repeats + 1), "accuracy": scores})
    return Calculation(facts, link, "share", mean, {"best": scores.max()}, figure=figure)


def endless_repeats(dice: Dice) -> Exercise:
    link = simulation(dice, (30, 45, 60, 90), test=33, repeats=100)
    return Pick(link, link, ("settles", "truth", "rises", "wanders"), "settles")


TEMPLATES = {
    "start": (memoriser, which_set),
    "holdout": (train_size, holdout_error, holdout_luck),
    "stratified": (stratified_count, rare_missed, stratify_numbers),
    "repeated_holdout": (never_tested, repeated_mean, endless_repeats),
}
