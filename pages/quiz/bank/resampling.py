"""Questions on cross-validation and the bootstrap."""

import evalcore as ec
from evalcore.experiments import chances
from evalcore.experiments.exercises import Dice
from evalcore.scoring.bootstrap_rules import point_632
from pages.quiz.bank.drawing import data_of, simulation
from pages.quiz.exercise import Calculation, Exercise, Pick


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
    "kfold": (fold_train_size, kfold_fits, times_trained, sorted_iris),
    "leave_one_out": (extra_fits, majority_left_out, another_seed),
    "bootstrap": (oob_share, oob_count, blend_632, oob_bias),
}
