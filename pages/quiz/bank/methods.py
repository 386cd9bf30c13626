"""Questions on the three sets and on each method of splitting."""

from functools import partial

import evalcore as ec
from evalcore.experiments import chances
from evalcore.experiments.exercises import Dice
from evalcore.scoring.bootstrap_rules import point_632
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


def fold_train_size(dice: Dice) -> Exercise:
    k = dice.pick((3, 4, 5, 6, 8, 10))
    link = simulation(dice, range(12 * k, 41 * k, 2 * k), k=k)
    train, test = ec.kfold(data_of(link), k, seed=link["seed"])[0]
    facts = link | {"train": len(train), "size": len(test), "others": k - 1}
    return Calculation(facts, link, "count", len(train), {"fold": len(test), "all": link["n"]})


def kfold_fits(dice: Dice) -> Exercise:
    k, repeats = dice.pick((4, 5, 8, 10)), dice.pick((2, 3, 6, 7))
    link = simulation(dice, (60, 100, 150), k=k, repeats=repeats)
    fits = len(ec.kfold(data_of(link), k, repeats, seed=link["seed"]))
    slips = {"once": k, "repeats": repeats, "final": fits + 1}
    return Calculation(link | {"fits": fits}, link, "count", fits, slips)


def times_trained(dice: Dice) -> Exercise:
    k = dice.pick(range(4, 13))
    link = simulation(dice, (60, 120), k=k)
    times = int(ec.kfold(data_of(link), k, seed=link["seed"]).counts()[:, 0].sum())
    return Calculation(link | {"times": times}, link, "count", times, {"tested": 1, "all": k})


def sorted_iris(dice: Dice) -> Exercise:
    model, iris = dice.pick(("knn", "naive_bayes", "tree")), ec.load("iris")
    link = {"data": "iris", "model": model, "k": 3, "stratify": 0, "shuffle": 0}
    splits = ec.kfold(iris, 3, stratify=False, shuffle=False)
    score = ec.evaluate(ec.learner(model), iris, splits).estimate("accuracy")
    slips = {"chance": 1 / 3, "seen": 2 / 3}
    return Calculation({"score": score}, link, "share", score, slips, case=model)


def extra_fits(dice: Dice) -> Exercise:
    link = simulation(dice, range(30, 201, 10))
    data = data_of(link)
    extra = len(ec.leave_one_out(data)) - len(ec.kfold(data, 10))
    slips = {"total": len(data), "training": extra - 1}
    return Calculation(link | {"extra": extra}, link, "count", extra, slips)


def majority_left_out(dice: Dice) -> Exercise:
    link = simulation(dice, range(12, 61, 4), model="baseline", share=50)
    data = data_of(link)
    score = ec.evaluate(ec.learner("baseline"), data, ec.leave_one_out(data)).estimate("accuracy")
    facts = link | {"half": len(data) // 2, "fewer": len(data) // 2 - 1, "score": score}
    return Calculation(facts, link, "share", score, {"chance": 0.5})


def another_seed(dice: Dice) -> Exercise:
    link = simulation(dice, (20, 30, 40, 50), model="knn", again=1)
    data = data_of(link)
    score = ec.evaluate(ec.learner("knn"), data, ec.leave_one_out(data)).estimate("accuracy")
    options = ("same", "luck", "higher", "extreme")
    return Pick(link | {"score": score}, link, options, "same", tie=score == 1)


def oob_share(dice: Dice) -> Exercise:
    link = simulation(dice, range(5, 13))
    n = link["n"]
    share, once = chances.undrawn_share(n, n), chances.undrawn_share(n, 1)
    facts = {"n": n, "share": share, "limit": chances.UNDRAWN_LIMIT}
    slips = {"one_draw": once, "drawn": 1 - share, "limit": chances.UNDRAWN_LIMIT}
    return Calculation(facts, link, "share", share, slips)


def oob_count(dice: Dice) -> Exercise:
    link = simulation(dice, (10, 11, 12))
    n = link["n"]
    drawn, undrawn = ec.bootstrap(data_of(link), 3, link["seed"])[0]
    facts = {"n": n, "size": len(undrawn), "distinct": n - len(undrawn)}
    facts |= {"drawn": ", ".join(map(str, drawn + 1)), "undrawn": ", ".join(map(str, undrawn + 1))}
    return Calculation(facts, link, "count", len(undrawn), {"drawn": n - len(undrawn), "none": 0})


def blend_632(dice: Dice) -> Exercise:
    link = simulation(dice, (40, 50, 60), noise=50, model="tree", metric="error", repeats=20)
    data = data_of(link)
    result = ec.evaluate(ec.learner("tree"), data, ec.bootstrap(data, 20, link["seed"]))
    training = round(result.final.estimate("error"), 3)  # as printed
    out_of_bag = round(result.estimate("error", "per_example"), 3)
    blend = point_632(training, out_of_bag)
    facts = {"training": training, "out_of_bag": out_of_bag, "blend": blend}
    slips = {"swapped": point_632(out_of_bag, training), "mean": (training + out_of_bag) / 2}
    return Calculation(facts, link, "share", blend, slips)


def oob_bias(dice: Dice) -> Exercise:
    link = simulation(dice, (20, 30, 40, 50, 60), model="tree")
    n = link["n"]
    facts = {"n": n, "distinct": n * (1 - chances.undrawn_share(n, n))}
    return Pick(facts, link, ("pessimistic", "leak", "fair", "copies"), "pessimistic")


TEMPLATES = {
    "start": (memoriser, which_set),
    "holdout": (train_size, holdout_error, holdout_luck),
    "stratified": (stratified_count, rare_missed, stratify_numbers),
    "repeated_holdout": (never_tested, repeated_mean, endless_repeats),
    "kfold": (fold_train_size, kfold_fits, times_trained, sorted_iris),
    "leave_one_out": (extra_fits, majority_left_out, another_seed),
    "bootstrap": (oob_share, oob_count, blend_632, oob_bias),
}
