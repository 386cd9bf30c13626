"""Accuracy. For intervals and the test of a gap, see `evalcore.experiments.own_data.compare`."""

import evalcore as ec


def gap_deviation(first: ec.Evaluation, second: ec.Evaluation) -> float:
    """The standard deviation of two learners' gaps in accuracy: s in the corrected t-test.

    >>> iris = ec.load("iris")
    >>> result = ec.evaluate(ec.learner("knn"), iris, ec.kfold(iris))
    >>> gap_deviation(result, result)
    0.0
    """
    return float((first.scores("accuracy") - second.scores("accuracy")).std(ddof=1))
