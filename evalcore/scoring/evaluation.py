"""Train and test a learner on every split, and turn the predictions into estimates."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from evalcore.arrays import Array
from evalcore.data.checks import dense
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_choice
from evalcore.models.fitting import predict, require_fittable
from evalcore.models.learners import Learner
from evalcore.models.split_models import SplitModels
from evalcore.scoring import bootstrap_rules, metrics
from evalcore.scoring.intervals import Interval, mean_interval, pooled_interval, wilson_interval
from evalcore.scoring.metrics import LOSSES, METRICS
from evalcore.scoring.rules import checked_rule, undefined_error
from evalcore.scoring.scorers import Scoring, is_ours, scorer_scores
from evalcore.splitting.methods import CrossValidation, from_cv
from evalcore.splitting.splits import Splits

ANSWERS_AT_A_TIME = 100_000
FRESH_MODELS = 10  # scored on the fresh examples at a time, to bound memory


def evaluate(
    learner: Learner | BaseEstimator, data: Dataset, splits: CrossValidation
) -> Evaluation:
    """Train and test a learner on every split.

    Args:
        learner: From `learner`, or any scikit-learn estimator, which is cloned for each split.
        data: The examples.
        splits: `Splits` of this data, or anything that scikit-learn takes as `cv=`.

    >>> import evalcore as ec
    >>> iris = ec.load("iris")
    >>> ec.evaluate(ec.learner("baseline"), iris, ec.leave_one_out(iris)).estimate("accuracy")
    0.0
    """
    splits = from_cv(data, splits)
    require_fittable(learner, data, splits)
    return Evaluation(learner, data, splits)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A learner's results on some splits. Models are fitted when a result is first asked for.

    A `metric` is one of METRICS, or one of scikit-learn's scoring names or scorers.
    """

    learner: Learner | BaseEstimator
    data: Dataset
    splits: Splits

    @cached_property
    def actual(self) -> Array:
        """The right answers for `splits.tested`, in the form of `data.target`."""
        return self.data.target[self.splits.tested]

    @cached_property
    def predictions(self) -> Array:
        """The models' answers for `splits.tested`, in the form of `data.target`."""
        return self._answers()

    @cached_property
    def confidences(self) -> Array:
        """For each of `splits.tested`, a probability (or decision value) per class."""
        return self._answers(confidence=True)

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
        result = replace(self, splits=replace(self.splits, test=self.splits.train))
        if not isinstance(self.learner, Learner):
            vars(result)["_models"] = self._models
        return result

    def predict(self, X: ArrayLike | pd.DataFrame, confidence: bool = False) -> Array:
        """Splits × rows: every model's answers for the same new rows.

        Args:
            X: The new rows, with the data's columns.
            confidence: Give a probability (or decision value) per class instead of one class.
        """
        answers = self._answers(at=dense(X), confidence=confidence)
        return answers.reshape(len(self.splits), -1, *answers.shape[1:])

    def scores(self, metric: Scoring) -> Array:
        """One score per split; NaN where `metric` is undefined."""
        if not is_ours(metric):
            X, y, tests = self.data.X, self.data.y, enumerate(self.splits.test)
            cases = ((self._models[i], X.take(test), y.take(test)) for i, test in tests)
            return scorer_scores(metric, cases)
        metrics.require_metric(metric, self.data)
        if metric == "auc":
            return self._per_split(metrics.auc, self.confidences)
        return metrics.score_tally(metric, self.data, self._tally)

    def undefined(self, metric: Scoring) -> int:
        """How many rounds a mean of `metric` leaves out: those with no test example or no score."""
        return self.splits.left_out + int(np.isnan(self.scores(metric)).sum())

    def estimate(self, metric: Scoring, rule: str | None = None) -> float:
        """The splits' results as one number.

        Args:
            metric: What to measure.
            rule: One of RULES; by default the metric's own, which for a scorer is "mean".
        """
        rule = self._checked_rule(metric, rule)
        if is_ours(metric) and rule not in ("mean", "pooled"):
            loss = self._bootstrap_loss(metric, rule)
            return 1 - loss if metric == "accuracy" else loss
        value = float(self.running(metric, rule)[-1])
        if np.isnan(value):
            raise undefined_error(metric)
        return value

    def running(self, metric: Scoring, rule: str | None = None) -> Array:
        """`estimate(metric, rule)` after each split, "mean" or "pooled"; NaN until defined."""
        rule = self._checked_rule(metric, rule)
        require_choice("running rule", rule, ("mean", "pooled"))
        if is_ours(metric) and rule == "pooled":
            return metrics.score_tally(metric, self.data, self._tally.cumsum(axis=0))
        scores = self.scores(metric)
        defined = ~np.isnan(scores)
        with np.errstate(invalid="ignore"):
            return np.where(defined, scores, 0).cumsum() / defined.cumsum()

    def interval(
        self, metric: Scoring, level: float = 0.95, *, rule: str | None = None
    ) -> Interval | None:
        """A confidence interval for `estimate(metric, rule)`, or None where there is no sound one.

        One split: Wilson's for accuracy and error, Student's for MAE and MSE. Several: Nadeau and
        Bengio's, which is approximate; for a pooled score, on the jackknife over the splits.

        Args:
            metric: What to measure.
            level: How often such an interval should hold the true score.
            rule: As for `estimate`. The bootstrap's own rules have no interval.
        """
        rule, splits = self._checked_rule(metric, rule), self.splits
        ends = None
        if len(splits) == 1:
            ends = self._holdout_interval(metric, level)
        elif rule == "mean":
            scores = self.scores(metric)
            scores = scores[~np.isnan(scores)]
            ends = mean_interval(scores, splits.test_to_train, level) if len(scores) > 1 else None
        elif is_ours(metric) and rule == "pooled":
            score = partial(metrics.score_tally, metric, self.data)
            ends = pooled_interval(score, self._tally, splits.test_to_train, level)
        if ends is None:
            return None
        bounds = METRICS[metric].bounds if is_ours(metric) else (-np.inf, np.inf)
        return Interval(*np.clip(ends, *bounds).tolist())

    def losses(self, metric: str) -> Array:
        """The loss of each prediction, for accuracy, error, MAE and MSE."""
        require_choice("loss", metric, LOSSES)
        return LOSSES[metric](self.actual, self.predictions)

    def fresh_scores(self, metric: Scoring) -> Array:
        """Each split's own model, scored by `metric` on fresh examples from the population."""
        if self.data.population is None:
            raise EvaluationError(
                "no_truth",
                "The truth is unknown for {name}: it has no fresh examples. Use simulated data.",
                name=self.data.name,
            )
        fresh, every, scores = self.data.population.fresh, range(len(self.splits)), []
        if not is_ours(metric):
            return scorer_scores(metric, ((self._models[i], fresh.X, fresh.y) for i in every))
        metrics.require_metric(metric, self.data)
        for start in every[::FRESH_MODELS]:
            some = every[start : start + FRESH_MODELS]
            answers = self._answers(some, fresh.matrix, confidence=metric == "auc")
            scores += [
                metrics.score(metric, self.data, fresh.target, of_one)
                for of_one in np.split(answers, len(some))
            ]
        return np.array(scores)

    def truth(self, metric: Scoring) -> float:
        """`metric` on fresh examples, for the model fitted on all the data; NaN if undefined."""
        return float(self.final.fresh_scores(metric)[0])

    @cached_property
    def _models(self) -> SplitModels:
        """A user's estimator gives every answer from these. A `Learner` needs them for scorers."""
        how = self.learner
        estimator = how.estimator(self.data) if isinstance(how, Learner) else how
        return SplitModels(estimator, self.data, self.splits)

    def _answers(
        self, which: range | None = None, at: ArrayLike | None = None, confidence: bool = False
    ) -> Array:
        """What `fitting.predict` gives, for these splits or for all."""
        splits = self.splits if which is None else self.splits.take(which)
        if isinstance(self.learner, Learner):  # seeded, and quicker to fit in bulk than to keep
            return predict(self.learner, self.data, splits, at, confidence)
        return self._models.answers(which or range(len(splits)), splits.test, at, confidence)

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

    def _checked_rule(self, metric: Scoring, rule: str | None) -> str:
        if is_ours(metric):
            metrics.require_metric(metric, self.data)
        return checked_rule(metric, rule, self.splits)

    def _holdout_interval(self, metric: Scoring, level: float) -> Interval | None:
        score, tested = self.scores(metric)[0], len(self.actual)
        if metric in ("accuracy", "error"):
            return wilson_interval(score, tested, level)
        if is_ours(metric) and metric in LOSSES and tested > 1:
            return mean_interval(self.losses(metric), level=level)
        return None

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
