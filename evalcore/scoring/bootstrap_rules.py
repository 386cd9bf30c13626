"""Efron and Tibshirani's estimates of a loss from bootstrap rounds."""

from typing import Any

import numpy as np

from evalcore.arrays import Array


def per_example_loss(losses: Array, examples: Array) -> float:
    """Err1: each example's mean loss, averaged over the examples that were ever tested."""
    totals, times = np.zeros((2, examples.max() + 1))
    np.add.at(totals, examples, losses)  # unlike bincount, this makes no copy of `examples`
    np.add.at(times, examples, 1.0)
    return float(np.mean(totals[times > 0] / times[times > 0]))


def no_information_loss(metric: str, actual: Array, predicted: Array) -> float:
    """γ: the mean loss over all pairs of a true value and a prediction, with no n × n table."""
    n = len(actual)
    if metric == "mse":
        return float(actual.var() + predicted.var() + (actual.mean() - predicted.mean()) ** 2)
    if metric == "mae":
        across = _sum_of_gaps(np.r_[actual, predicted])
        return (across - _sum_of_gaps(actual) - _sum_of_gaps(predicted)) / n**2
    shares = np.bincount(actual, minlength=predicted.max() + 1) / n
    return float(1 - shares[predicted].mean())


def point_632(training: Any, out_of_bag: Any) -> Any:
    """Blend the too-kind training loss with the too-harsh Err1. Takes numbers or arrays."""
    return 0.368 * training + 0.632 * out_of_bag


def point_632_plus(training: Any, out_of_bag: Any, no_information: Any) -> Any:
    """.632, moved towards Err1 as far as the model overfits. Takes numbers or arrays."""
    gap = np.maximum(np.minimum(out_of_bag, no_information) - training, 0)
    overfitting = gap / np.where(gap > 0, no_information - training, 1)
    correction = gap * 0.368 * 0.632 * overfitting / (1 - 0.368 * overfitting)
    return point_632(training, out_of_bag) + correction


def _sum_of_gaps(values: Array) -> float:
    """Σ |a − b| over all unordered pairs: each gap between neighbours, times the pairs across."""
    below = np.arange(1, len(values))
    return float(np.diff(np.sort(values)) @ (below * below[::-1]))
