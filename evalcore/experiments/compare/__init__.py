"""Which method is closest to the truth? Run every method on many datasets from one population.

Each experiment takes a `Study` and the numbers of the datasets to run, and returns a DataFrame with
a few rows per dataset. A dataset's rows depend on its number alone, so batches can run in any order
or process and be joined with `pandas.concat`. `summarise` and `coverage` condense the rows.

>>> import evalcore as ec
>>> study = Study("moons", ec.learner("knn", k=1), n=40)
>>> summary = summarise(misses(study, range(30))).set_index("method")
>>> bool(summary.bias["training"] > 0 > summary.bias["out_of_bag"])
True
"""

from evalcore.experiments.compare.chooser import REASONS, Advice, choose
from evalcore.experiments.compare.estimates import misses, sweep_k, sweep_n, sweep_test_size
from evalcore.experiments.compare.interval_coverage import INTERVALS, coverage, intervals
from evalcore.experiments.compare.study import METHODS, Study
from evalcore.experiments.compare.summary import summarise, versus
from evalcore.experiments.compare.usual_advice import check_advice

__all__ = [
    "INTERVALS",
    "METHODS",
    "REASONS",
    "Advice",
    "Study",
    "check_advice",
    "choose",
    "coverage",
    "intervals",
    "misses",
    "summarise",
    "sweep_k",
    "sweep_n",
    "sweep_test_size",
    "versus",
]
