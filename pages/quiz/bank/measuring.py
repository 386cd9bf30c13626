"""Questions on the validation set, the metrics, the four factors and the six criteria."""

from dataclasses import asdict
from functools import partial

import numpy as np

import evalcore as ec
from evalcore.experiments import exercises
from evalcore.experiments.criteria.resources import Growth
from evalcore.experiments.exercises import Dice
from evalcore.experiments.factors.balance import rarity
from evalcore.experiments.factors.costs import Costs, three_sets
from evalcore.experiments.factors.sizes import size_for_margin
from evalcore.experiments.outliers import Outlier
from evalcore.experiments.thresholds import Confusion, Ranking, ranking_of
from evalcore.experiments.validation.tuning import Tuning, candidates, three_way
from evalcore.scoring.leaders import as_printed
from evalcore.scoring.metrics import LOSSES
from pages.kit.choices import count_of
from pages.quiz import exhibits
from pages.quiz.bank.drawing import Setup, data_of, holdout_of, simulation
from pages.quiz.exercise import Calculation, Exercise, Pick

CRITERIA = ("accuracy", "efficiency", "robustness", "scalability", "interpretability", "complexity")


def _tuning(link: Setup) -> Tuning:
    sizes = count_of(link["val"], link["n"]), count_of(link["test"], link["n"])
    learners = candidates(link["model"], link["candidates"])
    return three_way(learners, data_of(link), *sizes, "accuracy", link["seed"])


def refit_size(dice: Dice) -> Exercise:
    shares: Setup = {"val": dice.pick((15, 20, 25)), "test": dice.pick((10, 30))}
    link = simulation(dice, range(100, 401, 20), model="knn", candidates=5, **shares)
    tuning = _tuning(link)
    train, validation = map(len, tuning.searches[0].splits[0])
    rest = len(tuning.outer.train[0])
    facts = link | {"train": train, "validation": validation, "rest": rest}
    return Calculation(facts, link, "count", rest, {"train": train, "all": link["n"]})


def pick_depth(dice: Dice) -> Exercise:
    link = simulation(dice, (160, 200), noise=40, model="tree", candidates=8, val=20, test=20)
    (search,) = _tuning(link).searches
    depth, memorised = search.winner + 1, int(search.training.argmax()) + 1
    scores = {"train": search.training, "validation": search.scores}
    figure = partial(exhibits.curves, scores)
    facts = {"depth": depth, "best": search.best}
    return Calculation(facts, link, "count", depth, {"training": memorised}, figure=figure)


def score_to_report(dice: Dice) -> Exercise:
    count = dice.pick((8, 10, 12))
    link = simulation(dice, (100,), noise=45, model="knn", candidates=count, val=25, test=20)
    tuning = _tuning(link)
    facts = link | {"validation": tuning.searches[0].best, "tested": tuning.estimate}
    tie = facts["validation"] == facts["tested"]
    return Pick(facts, link, ("tested", "validation", "mean", "again"), "tested", tie)


def nested_fits(dice: Dice) -> Exercise:
    k, inner, count = dice.pick((3, 4, 5)), dice.pick((2, 3, 4)), dice.pick((5, 6, 8))
    link = simulation(dice, (100,), mode="nested", model="knn", k=k, inner=inner, candidates=count)
    fits = exercises.nested_fits(k, inner, count)
    slips = {"no_refit": fits - k, "one_round": fits // k}
    return Calculation(link | {"fits": fits, "search": inner * count}, link, "count", fits, slips)


def _ranked(dice: Dice) -> tuple[Setup, Ranking]:
    link = simulation(dice, (100, 120, 160), "blobs", noise=40, share=40, model="logistic", test=50)
    link["threshold"] = dice.pick((30, 35, 55, 60))  # off centre, so that FP and FN differ
    return link, ranking_of(holdout_of(link, stratify=True))


def _from_matrix(dice: Dice, metric: str, *confused_with: str) -> Exercise:
    link, ranking = _ranked(dice)
    counts = ranking.confusion(link["threshold"] / 100)
    (top, bottom), score = counts.fraction(metric), float(counts.score(metric))
    facts = asdict(counts) | {"top": top, "bottom": bottom, "score": score}
    slips = {other: float(counts.score(other)) for other in confused_with}
    figure = partial(exhibits.confusion_matrix, counts)
    return Calculation(facts, link, "share", score, slips, figure=figure)


def matrix_accuracy(dice: Dice) -> Exercise:
    return _from_matrix(dice, "accuracy", "recall", "precision")


def matrix_precision(dice: Dice) -> Exercise:
    return _from_matrix(dice, "precision", "recall", "accuracy")


def matrix_recall(dice: Dice) -> Exercise:
    return _from_matrix(dice, "recall", "precision", "accuracy")


def matrix_f1(dice: Dice) -> Exercise:
    return _from_matrix(dice, "f1", "accuracy")


def lower_threshold(dice: Dice) -> Exercise:
    link, ranking = _ranked(dice)
    link["threshold"] = dice.pick((10, 15, 20))
    before, after = ranking.confusion([0.5, link["threshold"] / 100]).score("recall")
    facts = link | {"before": before, "after": after}
    return Pick(facts, link, ("recall", "precision", "auc", "both"), "recall")


def mean_absolute_error(dice: Dice) -> Exercise:
    link = simulation(dice, (30,), "curve", model="knn", test=20)
    result = holdout_of(link)
    actual, predicted = result.actual.round(2), result.predictions.round(2)  # as printed
    mae, mse = (LOSSES[loss](actual, predicted) for loss in ("mae", "mse"))
    facts = {"size": len(mae), "total": mae.sum(), "mae": mae.mean()}
    slips = {"sum": mae.sum(), "signed": abs((actual - predicted).mean()), "mse": mse.mean()}
    columns = {"example": range(1, len(actual) + 1), "actual": actual, "predicted": predicted}
    figure = partial(exhibits.table, columns)
    return Calculation(facts, link, "amount", mae.mean(), slips, figure=figure)


def one_outlier(dice: Dice) -> Exercise:
    link = simulation(dice, (60, 90), "curve", model="knn", test=33, outlier=dice.pick((6, 8, 10)))
    outlier = Outlier(holdout_of(link))
    growth = {name: outlier.growth(name, link["outlier"]) for name in ("mae", "rmse", "mse")}
    facts = growth | {"size": len(outlier.clean.actual)}
    return Pick(facts, link, (*growth, "alike"), min(growth, key=growth.__getitem__))


def more_training(dice: Dice) -> Exercise:
    link: Setup = {"part": "training", "n": dice.pick((320, 640))}
    facts = link | {"half": link["n"] // 2}
    return Pick(facts, link, ("less", "same", "more", "worse"), "less")


def tighter_margin(dice: Dice) -> Exercise:
    margin, times = dice.pick((1, 2)), dice.pick((2, 3, 4))
    link = simulation(dice, (200,), model="naive_bayes", part="test", margin=margin)
    data = data_of(link)
    truth = ec.evaluate(ec.learner("naive_bayes"), data, ec.Splits.whole(200)).truth("accuracy")
    size = size_for_margin(as_printed(truth), margin * times / 100)
    needed = size_for_margin(as_printed(truth), margin / 100)
    facts = link | {"wide": margin * times, "times": times, "square": times**2, "size": size}
    facts |= {"needed": needed, "linear": size * times, "fewer": size // times}
    return Pick(facts, link, ("needed", "linear", "fewer", "training"), "needed")


def lazy_balance(dice: Dice) -> Exercise:
    link: Setup = {"part": "balance", "share": dice.pick((2, 4, 5, 8, 10))}
    population = ec.load("blobs").population
    assert population
    found = rarity(ec.learner("baseline"), population, 100, [link["share"] / 100], repeats=1)
    accuracy, balanced = found.accuracy[0], found.balanced_accuracy[0]
    facts = link | {"accuracy": accuracy, "balanced": balanced}
    return Calculation(facts, link, "share", balanced, {"accuracy": accuracy, "recall": 0})


def cost_of_mistakes(dice: Dice) -> Exercise:
    prices: Setup = {"miss": dice.pick((5, 10, 20)), "alarm": dice.pick((1, 2, 3))}
    link = simulation(dice, (600,), noise=35, part="cost", **prices)
    data = data_of(link)
    validation = three_sets(data, link["seed"]).take([0])
    results = (ec.evaluate(ec.learner(m), data, validation) for m in ("knn", "logistic", "tree"))
    matrices: list[Confusion] = [ranking_of(result).confusion(0.5) for result in results]
    counts = max(matrices, key=lambda matrix: matrix.score("accuracy"))  # as the lesson opens
    miss, alarm, size = link["miss"], link["alarm"], len(validation.tested)
    total, swapped, plain = (
        round(size * Costs(*pair).of(counts)) for pair in ((miss, alarm), (alarm, miss), (1, 1))
    )
    facts = link | asdict(counts) | {"total": total, "size": size, "each": total / size}
    slips, figure = {"swapped": swapped, "plain": plain}, partial(exhibits.confusion_matrix, counts)
    return Calculation(facts, link, "count", total, slips, figure=figure)


def which_criterion(dice: Dice) -> Exercise:
    case = dice.pick(CRITERIA)
    return Pick({}, {"part": case}, CRITERIA, case, case=case)


def training_time(dice: Dice) -> Exercise:
    n, seconds, factor = dice.pick((1000, 2000)), dice.pick((2, 3, 5)), dice.pick((3, 4))
    growth = Growth(np.array([n, 2 * n]), np.array([seconds, factor * seconds]))
    time = round(factor * seconds * growth.factor(4))
    facts: dict[str, float] = {"n": n, "double": 2 * n, "target": 8 * n, "first": seconds}
    facts |= {"second": factor * seconds, "factor": factor, "slope": growth.slope, "time": time}
    slips = {"linear": 4 * factor * seconds}
    return Calculation(facts, {"part": "scalability"}, "count", time, slips)


def real_gap(dice: Dice) -> Exercise:
    n, noise = dice.pick(((100, 40), (600, 20)))  # the gap is seldom sure, or nearly always
    link = simulation(dice, (n,), noise=noise, part="accuracy", models="knn,logistic")
    data = data_of(link)
    folds = ec.kfold(data, 10, seed=link["seed"])
    results = (ec.evaluate(ec.learner(name), data, folds) for name in ("knn", "logistic"))
    knn, logistic = (result.scores("accuracy") for result in results)
    low, high = ec.mean_interval(100 * (knn - logistic), folds.test_to_train)
    case = "noise" if low <= 0 <= high else "real"
    facts = {"knn": knn.mean(), "logistic": logistic.mean(), "low": low, "high": high}
    return Pick(facts, link, ("noise", "real", "equal", "always"), case, case=case)


TEMPLATES = {
    "validation": (refit_size, pick_depth, score_to_report, nested_fits),
    "metrics": (
        *(matrix_accuracy, matrix_precision, matrix_recall, matrix_f1, lower_threshold),
        *(mean_absolute_error, one_outlier),
    ),
    "factors": (more_training, tighter_margin, lazy_balance, cost_of_mistakes),
    "criteria": (which_criterion, training_time, real_gap),
}
