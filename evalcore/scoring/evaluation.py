"""Train and test a learner on every split, and turn the predictions into estimates."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from sklearn.model_selection import check_cv

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_choice
from evalcore.models.fitting import predict, require_fittable
from evalcore.scoring import bootstrap_rules, metrics
from evalcore.scoring.intervals import Interval, mean_interval, wilson_interval
from evalcore.scoring.metrics import LOSSES, METRICS
from evalcore.splitting.methods import from_splitter
from evalcore.splitting.splits import Splits

RULES = ("mean", "pooled", "per_example", ".632", ".632+")
ANSWERS_AT_A_TIME = 100_000
FRESH_MODELS = 10  # scored on the fresh examples at a time, to bound memory


def evaluate(learner: Any, data: Dataset, splits: Any) -> Evaluation:
    """Evaluate a learner (or scikit-learn estimator) on `Splits` (or anything that is a `cv=`).

    >>> import evalcore as ec
    >>> iris = ec.load("iris")
    >>> ec.evaluate(ec.learner("baseline"), iris, ec.leave_one_out(iris)).estimate("accuracy")
    0.0
    """
    if not isinstance(splits, Splits):
        splits = from_splitter(data, check_cv(splits, data.y, classifier=data.is_classification))
    if splits.n != len(data):
        raise EvaluationError(
            "splits_of_other_data",
            "These splits are of {split} examples, but the data has {n}. Split this data.",
            split=splits.n,
            n=len(data),
        )
    require_fittable(learner, data, splits)
    return Evaluation(learner, data, splits)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A learner's results on some splits. Models are fitted when a result is first asked for."""

    learner: Any
    data: Dataset
    splits: Splits

    @cached_property
    def actual(self) -> Array:
        """The right answers for `splits.tested`, in the form of `data.target`."""
        return self.data.target[self.splits.tested]

    @cached_property
    def predictions(self) -> Array:
        """The models' answers for `splits.tested`, in the form of `data.target`."""
        return predict(self.learner, self.data, self.splits)

    @cached_property
    def confidences(self) -> Array:
        """For each of `splits.tested`, a probability (or decision value) per class."""
        return predict(self.learner, self.data, self.splits, confidence=True)

    @cached_property
    def mistakes(self) -> list[Array]:
        """For each split, the test examples put in the wrong class. Regression has none."""
        wrong = (self.predictions != self.actual) & self.data.is_classification
        per_split = np.split(wrong, np.cumsum(self.splits.test_sizes)[:-1])
        return [test[mask] for test, mask in zip(self.splits.test, per_split, strict=True)]

    @cached_property
    def final(self) -> Evaluation:
        """The one model fitted on all the data, tested on that same data."""
        return replace(self, splits=Splits.whole(len(self.data)))

    @cached_property
    def on_training(self) -> Evaluation:
        """The same models, each tested on its own training set."""
        return replace(self, splits=replace(self.splits, test=self.splits.train))

    def predict(self, X: Any, confidence: bool = False) -> Array:
        """Splits × rows: every model's answers for the same new rows."""
        answers = predict(self.learner, self.data, self.splits, X, confidence)
        return answers.reshape(len(self.splits), len(X), *answers.shape[1:])

    def scores(self, metric: str) -> Array:
        """One score per split; NaN where the metric is undefined."""
        metrics.require_metric(metric, self.data)
        if metric == "auc":
            return self._per_split(metrics.auc, self.confidences)
        return metrics.score_tally(metric, self.data, self._tally)

    def undefined(self, metric: str) -> int:
        """How many rounds a mean leaves out: those with no test example or no defined score."""
        return self.splits.left_out + int(np.isnan(self.scores(metric)).sum())

    def estimate(self, metric: str, rule: str | None = None) -> float:
        """The splits' results as one number, by `rule` or the metric's default rule."""
        rule = self._checked_rule(metric, rule)
        if rule not in ("mean", "pooled"):
            loss = self._bootstrap_loss(metric, rule)
            return 1 - loss if metric == "accuracy" else loss
        value = float(self.running(metric, rule)[-1])
        if np.isnan(value):
            raise _undefined(metric)
        return value

    def running(self, metric: str, rule: str | None = None) -> Array:
        """The mean or pooled estimate after each split; NaN until it is defined."""
        rule = self._checked_rule(metric, rule)
        require_choice("running rule", rule, RULES[:2])
        if rule == "pooled":
            return metrics.score_tally(metric, self.data, self._tally.cumsum(axis=0))
        scores = self.scores(metric)
        defined = ~np.isnan(scores)
        with np.errstate(invalid="ignore"):
            return np.where(defined, scores, 0).cumsum() / defined.cumsum()

    def interval(self, metric: str, level: float = 0.95) -> Interval | None:
        """A confidence interval for the mean score, or None where there is no accepted one.

        One split: Wilson's for accuracy and error, Student's for MAE and MSE.
        Several: Nadeau and Bengio's, which is approximate.
        """
        scores, splits = self.scores(metric), self.splits
        scores = scores[~np.isnan(scores)]
        if len(scores) > 1:
            ends = mean_interval(scores, splits.test_to_train, level)
        elif len(splits) == 1 and metric in ("accuracy", "error"):
            ends = wilson_interval(scores[0], len(self.actual), level)
        elif len(splits) == 1 and metric in LOSSES and len(self.actual) > 1:
            ends = mean_interval(self.losses(metric), level=level)
        else:
            return None
        return Interval(*np.clip(ends, *METRICS[metric].bounds).tolist())

    def losses(self, metric: str) -> Array:
        """The loss of each prediction, for accuracy, error, MAE and MSE."""
        require_choice("loss", metric, LOSSES)
        return LOSSES[metric](self.actual, self.predictions)

    def fresh_scores(self, metric: str) -> Array:
        """Each split's own model, scored on fresh examples from the population."""
        metrics.require_metric(metric, self.data)
        if self.data.population is None:
            raise EvaluationError(
                "no_truth",
                "The truth is unknown for {name}: it has no fresh examples. Use simulated data.",
                name=self.data.name,
            )
        fresh, scores = self.data.population.fresh, []
        for start in range(0, len(self.splits), FRESH_MODELS):
            some = self.splits.take(range(len(self.splits))[start : start + FRESH_MODELS])
            answers = predict(self.learner, self.data, some, fresh.matrix, metric == "auc")
            scores += [
                metrics.score(metric, self.data, fresh.target, of_one)
                for of_one in np.split(answers, len(some))
            ]
        return np.array(scores)

    def truth(self, metric: str) -> float:
        """The fresh-data score of the model fitted on all the data; NaN if undefined."""
        return float(self.final.fresh_scores(metric)[0])

    @cached_property
    def _tally(self) -> Array:
        return self._per_split(partial(metrics.tally, self.data), self.predictions)

    def _per_split(self, measure: Callable[[Array, Array, Array], Array], answers: Array) -> Array:
        """`measure(actual, answers, split)` for all the splits, a bounded number at a time."""
        sizes, results, start = self.splits.test_sizes, [], 0
        step = max(ANSWERS_AT_A_TIME // sizes.max(), 1)
        for some in (sizes[first : first + step] for first in range(0, len(sizes), step)):
            split = np.arange(len(some)).repeat(some)
            part, start = slice(start, start + len(split)), start + len(split)
            results.append(
                measure(self.data.target[self.splits.tested[part]], answers[part], split)
            )
        return np.concatenate(results)

    def _checked_rule(self, metric: str, rule: str | None) -> str:
        metrics.require_metric(metric, self.data)
        rule = rule or METRICS[metric].default_rule
        require_choice("rule", rule, RULES)
        allowed = RULES if metric in LOSSES else RULES[:1] if metric == "auc" else RULES[:2]
        if rule not in allowed:
            raise EvaluationError(
                "rule_for_other_metric",
                "The rule {rule} does not apply to {metric}. Choose from: {choices}.",
                rule=rule,
                metric=metric,
                choices=", ".join(allowed),
            )
        if rule.startswith(".632") and (self.splits.train_sizes != self.splits.n).any():
            raise EvaluationError(
                "rule_needs_bootstrap",
                "The rule {rule} is for training sets of n draws. Use bootstrap splits.",
                rule=rule,
            )
        return rule

    def _bootstrap_loss(self, metric: str, rule: str) -> float:
        out_of_bag = bootstrap_rules.per_example_loss(self.losses(metric), self.splits.tested)
        if rule == "per_example":
            return out_of_bag
        training = self.final.losses(metric).mean()
        if rule == ".632":
            return float(bootstrap_rules.point_632(training, out_of_bag))
        gamma = bootstrap_rules.no_information_loss(
            metric, self.final.actual, self.final.predictions
        )
        return float(bootstrap_rules.point_632_plus(training, out_of_bag, gamma))


def _undefined(metric: str) -> EvaluationError:
    if metric == "auc":
        return EvaluationError(
            "undefined_auc",
            "AUC compares examples of different classes, and no test set here holds every class. "
            "Use larger, stratified test sets or another metric.",
        )
    if metric == "r2":
        return EvaluationError(
            "undefined_r2",
            "R² needs test examples with different targets, and these test sets have none. "
            "Use larger test sets or another metric.",
        )
    return EvaluationError(
        "undefined_ratio",
        "The metric {metric} is 0/0 here: no test example is positive, or none is predicted "
        "positive. Use another model, larger test sets or another metric.",
        metric=metric,
    )
