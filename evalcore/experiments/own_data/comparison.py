"""Several learners and the baseline on the same splits."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from evalcore.arrays import Array
from evalcore.data.dataset import Dataset
from evalcore.errors import EvaluationError, require_choice
from evalcore.experiments.own_data.jobs import BASELINE, with_baseline
from evalcore.models.fitting import predict
from evalcore.models.learners import Learner
from evalcore.models.preparing import prepared
from evalcore.reading.findings import Finding
from evalcore.scoring.evaluation import Evaluation, evaluate
from evalcore.scoring.intervals import Interval, corrected_t_test, mean_interval
from evalcore.scoring.leaders import Lead, lead, paired_noise
from evalcore.scoring.metrics import METRICS
from evalcore.splitting.splits import Splits

MOST_PARTS = 50
SIGNIFICANCE = 0.05
UNEVEN = 2  # the largest test set over the smallest

# For each learner, the `predictions` (and perhaps `confidences`) of an `Evaluation`.
Answers = dict[Learner, dict[str, Array]]


def parts(splits: Splits) -> list[Splits]:
    """The splits in order, cut into pieces of work: one split each, unless there are many."""
    return [splits.take(positions) for positions in part_positions(splits)]


def part_positions(splits: Splits) -> list[range]:
    size, positions = ceil(len(splits) / MOST_PARTS), range(len(splits))
    return [positions[start : start + size] for start in positions[::size]]


def answer(data: Dataset, learners: Iterable[Learner], part: Splits, auc: bool = False) -> Answers:
    """Fit and test the learners and the baseline on one part. Arguments and result can be pickled.

    With `auc`, also collect what that metric needs, which would otherwise be fitted on demand.
    """
    wanted = {"predictions": False, "confidences": True} if auc else {"predictions": False}
    learners = with_baseline(learners)
    return _joined(
        [
            {
                learner: {
                    name: predict(learner, numbers, splits, confidence=confidence)
                    for name, confidence in wanted.items()
                }
                for learner in learners
            }
            for numbers, splits in _as_numbers(data, part)
        ]
    )


def compare(
    data: Dataset, learners: Iterable[Learner], splits: Splits, auc: bool = False
) -> "Comparison":
    """All the work at once. Each of the comparison's `findings` is issued as a warning.

    Args:
        data: The examples, as `Job.plan` gave them.
        learners: Those to compare with the baseline.
        splits: Splits of `data`, the same for every learner.
        auc: Also collect what that metric needs.

    >>> import evalcore as ec
    >>> iris, tree = ec.load("iris"), ec.learner("tree")
    >>> compare(iris, [tree], ec.kfold(iris)).difference("accuracy", tree).beyond_noise
    True
    """
    comparison = Comparison.collect(data, splits, [answer(data, learners, splits, auc)])
    for finding in comparison.findings:
        warnings.warn(str(finding), stacklevel=2)
    return comparison


class Difference(NamedTuple):
    """One learner's mean score minus another's, by Nadeau and Bengio's corrected t-test."""

    mean: float
    interval: Interval
    t: float
    p: float
    gaps: Array  # one per split that defines both scores

    @property
    def beyond_noise(self) -> bool:
        return self.p < SIGNIFICANCE


class Standing(NamedTuple):
    """One learner's line in the table of results. NaN and None mark what is undefined."""

    estimate: float
    scores: Array  # one per split
    mean: float  # of `scores`: what the interval and the differences are about
    interval: Interval | None
    against_baseline: Difference | None
    against_best: Difference | None


@dataclass(frozen=True, eq=False)
class Comparison:
    """`results[learner]` gives each one's `estimate`, `interval` and per-split `scores`."""

    data: Dataset
    splits: Splits
    results: dict[Learner, Evaluation]  # the baseline first

    @classmethod
    def collect(cls, data: Dataset, splits: Splits, answers: Sequence[Answers]) -> "Comparison":
        """Put together what `answer` gave for each of `parts(splits)`, in that order."""
        results = {}
        for learner, known in _joined(answers).items():
            if len(known["predictions"]) != len(splits.tested):
                raise EvaluationError(
                    "unfinished_comparison", "Some splits have no results. Run the job again."
                )
            results[learner] = evaluate(learner, data, splits)
            vars(results[learner]).update(known)  # its cached properties, so nothing is refitted
        return cls(data, splits, results)

    def with_positive(self, label: object) -> "Comparison":
        """The same predictions with `label` as the positive class. Nothing is fitted again."""
        require_choice("class", label, self.data.classes.tolist())
        known: Answers = {
            learner: {
                n: vars(result)[n] for n in ("predictions", "confidences") if n in vars(result)
            }
            for learner, result in self.results.items()
        }
        return self.collect(replace(self.data, positive_label=label), self.splits, [known])

    @property
    def tested(self) -> int:
        """How many of the examples were tested at all."""
        return int(np.count_nonzero(self.splits.times_tested))

    @property
    def findings(self) -> list[Finding]:
        """Where groups or times left examples untested, or made the test sets very uneven."""
        if self.splits.method not in ("grouped_kfold", "forward_splits"):
            return []
        found, sizes = [], self.splits.test_sizes
        if self.tested < len(self.data):
            found.append(Finding("untested_rows", {"tested": self.tested, "count": len(self.data)}))
        smallest, largest = int(sizes.min()), int(sizes.max())
        if largest > UNEVEN * smallest:
            found.append(Finding("uneven_tests", {"smallest": smallest, "largest": largest}))
        return found

    def standings(self, metric: str) -> dict[Learner, Standing]:
        """The learners from the best estimate to the worst. On a tie the baseline comes first."""
        estimates = {each: result.running(metric)[-1] for each, result in self.results.items()}
        sign = -1 if METRICS[metric].higher_is_better else 1
        order = sorted(estimates, key=lambda each: (np.isnan(e := estimates[each]), sign * e))
        self.results[order[0]].estimate(metric)  # raises, with the reason, if none has an estimate
        # The F1 or RMSE of one example says nothing about the pooled score.
        per_split = METRICS[metric].default_rule == "mean" or self.splits.test_sizes.max() > 1

        def standing(learner: Learner) -> Standing:
            result, estimate = self.results[learner], float(estimates[learner])
            if not per_split:
                return Standing(estimate, np.empty(0), np.nan, None, None, None)
            baseline, best = (
                None if other == learner else self.difference(metric, learner, other)
                for other in (BASELINE, order[0])
            )
            scores, mean = result.scores(metric), float(result.running(metric, "mean")[-1])
            interval = result.interval(metric, rule="mean")
            return Standing(estimate, scores, mean, interval, baseline, best)

        return {learner: standing(learner) for learner in order}

    def lead(self, metric: str) -> Lead[Learner]:
        """Who leads by `metric`. A gap is noise unless the corrected t-test can show it."""
        rows, kind, ratio = self.standings(metric), METRICS[metric], self.splits.test_to_train
        return lead(
            {learner: row.estimate for learner, row in rows.items()},
            higher_is_better=kind.higher_is_better,
            is_share=kind.is_share,
            noise=lambda best, other: paired_noise(rows[best].scores, rows[other].scores, ratio),
        )

    def difference(
        self, metric: str, learner: Learner, other: Learner = BASELINE
    ) -> Difference | None:
        """None where fewer than two splits define the metric, as with one hold-out."""
        gaps = self.results[learner].scores(metric) - self.results[other].scores(metric)
        gaps, ratio = gaps[~np.isnan(gaps)], self.splits.test_to_train
        if len(gaps) < 2:
            return None
        interval = Interval(*map(float, mean_interval(gaps, ratio)))
        return Difference(float(gaps.mean()), interval, *corrected_t_test(gaps, ratio), gaps)

    def splits_lacking_a_class(self) -> int:
        """How many training sets miss a class, which their models then cannot predict."""
        data = self.data
        if not data.is_classification:
            return 0
        return sum(len(np.unique(data.target[t])) < len(data.classes) for t in self.splits.train)

    def confusion(self, learner: Learner) -> pd.DataFrame:
        """Counts over all test predictions: a row per actual class, a column per predicted one."""
        result, classes = self.results[learner], self.data.classes
        k = len(classes)
        counts = np.bincount(result.actual * k + result.predictions, minlength=k * k)
        return pd.DataFrame(counts.reshape(k, k), index=classes, columns=classes)

    def predictions(self, learner: Learner) -> pd.DataFrame:
        """A line per test prediction, by file row; for regression, with its residual.

        Every learner's table has the same lines. The index is the example's position in the data.
        """
        result, tested = self.results[learner], self.splits.tested
        rows = tested + 1 if self.data.rows is None else self.data.rows[tested]
        table = pd.DataFrame({"row": rows, "split": self.splits.tested_in + 1}, index=tested)
        if self.data.is_classification:
            table["actual"] = self.data.classes[result.actual]
            table["predicted"] = self.data.classes[result.predictions]
        else:
            table["actual"], table["predicted"] = result.actual, result.predictions
            table["residual"] = result.actual - result.predictions
        return table.sort_values(["row", "split"])

    def hardest(self, learner: Learner | None = None, count: int = 10) -> pd.DataFrame:
        """The examples most often (or furthest) wrong, for one learner or all but the baseline.

        `loss` is the share of the `tests` that were wrong, or their mean absolute error.
        `predicted` is the commonest wrong class, or the mean prediction.
        """
        chosen = [learner] if learner else list(self.results)[1:] or [BASELINE]
        table = pd.concat(map(self.predictions, chosen))
        classify = self.data.is_classification
        table["loss"] = (
            table["actual"] != table["predicted"] if classify else table["residual"].abs()
        )
        summary = table.groupby(level=0).agg(
            row=("row", "first"),
            actual=("actual", "first"),
            tests=("loss", "size"),
            loss=("loss", "mean"),
        )
        worst = summary[summary["loss"] > 0].nlargest(count, ["loss", "tests"])
        wrong = table[table.index.isin(worst.index) & ((table["loss"] > 0) | (not classify))]
        guesses = wrong["predicted"].groupby(level=0)
        typical = guesses.agg(lambda labels: labels.mode()[0]) if classify else guesses.mean()
        return worst.assign(predicted=typical.reindex(worst.index))


def _as_numbers(data: Dataset, splits: Splits) -> Iterator[tuple[Dataset, Splits]]:
    """Impute and encode each split once, for all learners."""
    if data.matrix is not None:
        yield data, splits
        return
    for position, train in enumerate(splits.train):
        yield prepared(data, train), splits.take([position])


def _joined(answers: Sequence[Answers]) -> Answers:
    return {
        learner: {name: np.concatenate([part[learner][name] for part in answers]) for name in known}
        for learner, known in answers[0].items()
    }
