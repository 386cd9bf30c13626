"""The formula behind a lesson's estimate, with its numbers filled in."""

import numpy as np

import evalcore as ec
from evalcore.arrays import Array
from evalcore.scoring.metrics import class_fraction, tally
from pages.kit.method.narrator import Narrator
from pages.kit.method.run import MethodRun
from pages.kit.pictures.model_view import class_names
from pages.kit.text import as_latex, code_span

SYMBOLS = {
    "accuracy": "accuracy",
    "error": "error",
    "balanced_accuracy": r"balanced\ accuracy",
    "precision": "precision",
    "recall": "recall",
    "f1": "F_1",
    "auc": "AUC",
    "mae": "MAE",
    "mse": "MSE",
    "rmse": "RMSE",
    "r2": "R^2",
}
LEGENDS = {  # what explains the symbols of a metric's own formula
    **dict.fromkeys(("accuracy", "error"), ("classes", "size")),
    **dict.fromkeys(("balanced_accuracy", "precision", "recall", "f1"), ("counts",)),
    **dict.fromkeys(("mae", "mse", "rmse"), ("numbers", "size")),
    "auc": ("auc",),
    "r2": ("numbers", "mean"),
}
CLASS_FORMULAS = {
    "precision": r"\frac{TP}{TP + FP}",
    "recall": r"\frac{TP}{TP + FN}",
    "f1": r"\frac{2\,TP}{2\,TP + FP + FN}",
}
OVER_TEST = r"\frac{1}{|test|} \sum_{x \in test}"
MOST_TERMS = 5


def symbol(metric: str) -> str:
    return rf"\mathrm{{{SYMBOLS[metric]}}}"


def estimate_formula(words: Narrator, count: str = "J") -> str:
    """`count` is the lesson's letter for the number of splits."""
    if _is_mean_of_scores(words.run):
        middle = _mean_of_scores(words, count)
    elif words.run.data.is_classification:
        middle = _classification(words)
    else:
        middle = _regression(words)
    return f"{symbol(words.run.metric)} = {middle} = {as_latex(words.score(words.run.estimate))}"


def sizes_formula(words: Narrator, **sets: Array) -> str:
    """The data as the sum of these named sets."""
    names = " + ".join(f"|{name}|" for name in sets)
    sizes = " + ".join(words.t.format("{}", len(examples)) for examples in sets.values())
    return as_latex(words.t.format("|data| = {} = {} = {}", words.run.n, names, sizes))


def rule_reading(words: Narrator) -> str:
    """Explains the rule, the symbols, what was left out, and the metric's class or average."""
    t, run, metric, splits = words.t, words.run, words.run.metric, words.run.splits
    defined = run.scores[~np.isnan(run.scores)]
    parts = [t(f"method.rule.{run.rule}")] if len(splits) > 1 else []
    if not _is_mean_of_scores(run):
        parts += [t(f"method.symbols.{name}") for name in LEGENDS[metric]]
    if run.rule == "pooled" and len(defined) > 1 and splits.test_sizes.max() > 1:
        parts.append(t("method.rule.beside", mean=words.score(run.result.estimate(metric, "mean"))))
    if (left_out := run.result.undefined(metric)) and splits.method != "leave_one_out":
        parts.append(t("method.rule.left_out", count=left_out))
    if metric in ("precision", "recall", "f1") and len(run.data.classes) == 2:
        name = class_names(run.data, t)[run.data.positive]
        parts.append(t("method.rule.positive", name=code_span(name)))
    elif metric in ("precision", "recall", "f1", "auc") and len(run.data.classes) > 2:
        parts.append(t("method.rule.macro"))
    return " ".join(parts)


def interval_reading(words: Narrator) -> str:
    """The interval for the reported score, or else why there is none."""
    run, t = words.run, words.t
    interval = run.result.interval(run.metric)
    low, high = map(words.score, interval or (None, None))
    if len(run.splits) > 1:
        key = "corrected" if low != high else "none_from_splits"
    elif interval:
        key = "wilson" if run.data.is_classification else "student"
    elif not run.data.is_classification and len(run.splits.tested) == 1:
        key = "none_from_one"
    else:
        key = "none_for_metric"
    other = t(f"metric_names.{ec.metrics_for(run.data.task)[0]}")
    answer = t(f"method.interval.{key}", low=low, high=high, metric=words.score.name, other=other)
    return f"{t('method.interval.question')} {answer}"


def _is_mean_of_scores(run: MethodRun) -> bool:
    return run.rule == "mean" and len(run.splits) > 1


def _mean_of_scores(words: Narrator, count: str) -> str:
    scores = words.run.scores[~np.isnan(words.run.scores)]
    if len(scores) <= MOST_TERMS:
        terms = [as_latex(words.score(score)) for score in scores]
    else:  # the ends, and the most different one between them, lest all seem the same
        odd = 1 + np.abs(scores[1:-1] - scores[0]).argmax()
        first, middle, last = (as_latex(words.score(score)) for score in scores[[0, odd, -1]])
        terms = [first, r"\dots", middle, r"\dots", last]
    definition = rf"\frac{{1}}{{{count}}} \sum_{{i=1}}^{{{count}}} {symbol(words.run.metric)}_i"
    return rf"{definition} = \frac{{1}}{{{len(scores)}}}\,({' + '.join(terms)})"


def _pooled_sums(result: ec.Evaluation) -> Array:
    return tally(result.data, result.actual, result.predictions, 0 * result.splits.tested)[0]


def _classification(words: Narrator) -> str:
    metric = words.run.metric
    hits, actual, predicted = _pooled_sums(words.run.result).astype(int)
    if metric in ("accuracy", "error"):
        sign = "1 - " if metric == "error" else ""
        definition = rf"{sign}{OVER_TEST} \mathrm{{identical}}(o(x), c(x))"
        return rf"{definition} = {sign}\frac{{{hits.sum()}}}{{{actual.sum()}}}"
    if metric == "auc":
        return r"P\big(\mathrm{score}(x_+) > \mathrm{score}(x_-)\big)"
    per_class = "recall" if metric == "balanced_accuracy" else metric
    definition = CLASS_FORMULAS[per_class]
    above, below = class_fraction(per_class, hits, actual, predicted)
    terms = [rf"\frac{{{a}}}{{{b}}}" if b else "0" for a, b in zip(above, below, strict=True)]
    if len(terms) == 2 and metric != "balanced_accuracy":
        return f"{definition} = {terms[words.run.data.positive]}"
    occurs = actual if metric == "balanced_accuracy" else actual + predicted
    terms = [term for term, count in zip(terms, occurs, strict=True) if count]
    listed = " + ".join(terms if len(terms) <= MOST_TERMS else [*terms[:2], r"\dots", terms[-1]])
    over_classes = r"\frac{1}{C} \sum_{c=1}^{C}"
    return rf"{over_classes} {definition} = \frac{{1}}{{{len(terms)}}}\Big({listed}\Big)"


def _regression(words: Narrator) -> str:
    n, *sums = _pooled_sums(words.run.result)
    absolute, squared = (as_latex(words.t.number(total)) for total in sums[:2])
    variation = as_latex(words.t.number(n * words.run.result.actual.var()))
    mean_square = (rf"{OVER_TEST} (d(x) - o(x))^2", rf"\frac{{{squared}}}{{{n:.0f}}}")
    return {
        "mae": rf"{OVER_TEST} |d(x) - o(x)| = \frac{{{absolute}}}{{{n:.0f}}}",
        "mse": " = ".join(mean_square),
        "rmse": " = ".join(rf"\sqrt{{{part}}}" for part in mean_square),
        "r2": r"1 - \frac{\sum (d(x) - o(x))^2}{\sum (d(x) - \bar d)^2}"
        rf" = 1 - \frac{{{squared}}}{{{variation}}}",
    }[words.run.metric]
