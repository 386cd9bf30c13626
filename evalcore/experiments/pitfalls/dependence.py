"""Leaks from shuffling examples that are not independent."""

from dataclasses import dataclass

import numpy as np
from sklearn.base import clone
from sklearn.neighbors import KNeighborsRegressor

import evalcore as ec
from evalcore.arrays import Array
from evalcore.errors import require_whole
from evalcore.experiments.pitfalls.outcomes import FOLDS, Leak
from evalcore.experiments.pitfalls.sources import Patients, Prices
from evalcore.scoring.leaders import lead, paired_noise


@dataclass(frozen=True, eq=False)
class Groups(Leak):
    patient: Array  # of each row

    @property
    def recognises_patients(self) -> bool:
        """Whether random folds clearly score above both grouped folds and the truth."""
        rows = np.arange(len(self.data))
        hits = {
            "wrong": ~np.isin(rows, np.concatenate(self.leaky.mistakes)),
            "right": ~np.isin(rows, np.concatenate(self.honest.mistakes)),
            "truth": np.full(len(rows), self.truth),
        }
        found = lead(
            {way: getattr(self, way) for way in hits},
            noise=lambda one, other: paired_noise(hits[one], hits[other]),
        )
        return found.winner == "wrong" and found.verdict == "clear"


def groups(visits: int = 4, noise: float = 0.05, patients: int = 30, seed: int = 0) -> Groups:
    """Random folds against folds of whole patients. The truth is the accuracy on new patients.

    Args:
        visits: The rows of each patient.
        noise: How much one patient's rows differ.
        patients: How many patients.
        seed: Fixes the simulated data and its splits.

    >>> result = groups()
    >>> result.wrong > result.truth + 0.2
    True
    """
    require_whole("visits", visits, 1)
    data = Patients(noise=noise, visits=visits).draw(patients * visits, seed)
    patient, model = np.arange(len(data)) // visits, ec.learner("knn", k=1)
    leaky = ec.evaluate(model, data, ec.kfold(data, FOLDS, stratify=False, seed=seed))
    honest = ec.evaluate(model, data, ec.grouped_kfold(data, patient, FOLDS, seed))
    scores = leaky.estimate("accuracy"), honest.estimate("accuracy"), honest.truth("accuracy")
    return Groups(*scores, honest.final, leaky, honest, patient)


@dataclass(frozen=True, eq=False)
class TimeOrder(Leak):
    futures: Array  # futures × days
    forecast: Array  # the final model's answers for those days

    def consulted(self, train: Array, test: Array) -> Array:
        """For each test day, the training days whose prices the model averages."""
        X = self.data.X.to_numpy()
        model = clone(self.final.learner).fit(X[train], self.data.target[train])
        return train[model.kneighbors(X[test], return_distance=False)]


def time_order(drift: float = 5, n: int = 60, seed: int = 0) -> TimeOrder:
    """Random folds against forward-only splits of a daily price. Scores are MAEs.

    The truth is the error on the days after the last, as many as one forward split tests.

    Args:
        drift: The price's typical step in a day.
        n: How many days.
        seed: Fixes the simulated data and its splits.

    >>> time_order().understatement > 1.5
    True
    """
    source = Prices(noise=2, drift=drift)
    data, model = source.draw(n, seed), KNeighborsRegressor(2)
    leaky = ec.evaluate(model, data, ec.kfold(data, FOLDS, seed=seed))
    honest = ec.evaluate(model, data, ec.forward_splits(data, FOLDS))
    days = len(honest.splits.test[-1])
    futures = source.futures(n, seed, days)
    forecast = honest.final.predict(np.arange(n, n + days)[:, None])[0]
    scores = leaky.estimate("mae"), honest.estimate("mae"), float(np.abs(futures - forecast).mean())
    return TimeOrder(*scores, honest.final, leaky, honest, futures, forecast)
