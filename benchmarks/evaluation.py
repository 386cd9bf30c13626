"""evalcore against scikit-learn's loop and mlxtend: `python -m benchmarks.evaluation [part ...]`.

Times are CPU time on one thread, the best of a few runs, from `evaluate` to `estimate`. Both sides
get the same ready-made splits. scikit-learn's cost per split is constant, so where its whole loop
would take long it runs evenly spaced splits and its time is scaled up; such ratios carry a "~".
Every split that scikit-learn runs is also checked to have the same score.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from mlxtend.evaluate import bootstrap_point632_score
from sklearn.datasets import make_classification, make_regression
from sklearn.model_selection import cross_val_score
from threadpoolctl import threadpool_limits

import evalcore as ec
from evalcore.experiments import compare

METHODS: dict[str, Callable[[ec.Dataset], ec.Splits]] = {
    "10-fold": ec.kfold,
    "100 hold-outs": partial(ec.repeated_holdout, repeats=100),
    "leave-one-out": ec.leave_one_out,
    "200 bootstraps": ec.bootstrap,
}
FAST = ("naive_bayes", "logistic", "knn", "linear")
LOOP_SECONDS = 0.25  # about the most that one run of scikit-learn's loop is given


def cpu_seconds(work: Callable[[], Any], runs: int = 7, budget: float = 0.3) -> float:
    """The best of `runs` runs, or of as many as start within `budget` seconds."""
    times: list[float] = []
    while len(times) < runs and sum(times) < budget:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def speed_up(learner: ec.Learner, data: ec.Dataset, splits: ec.Splits) -> tuple[float, bool]:
    """scikit-learn's time over ours, and whether its time was scaled up from a sample."""
    metric = "accuracy" if data.is_classification else "mse"
    scoring = "accuracy" if data.is_classification else "neg_mean_squared_error"
    results: dict[str, Any] = {}

    def ours() -> None:
        results["ours"] = ec.evaluate(learner, data, replace(splits))  # a copy has nothing cached
        results["ours"].estimate(metric)

    def theirs(which: Iterable[int]) -> None:
        model, cv = learner.estimator(data), [splits[i] for i in which]
        results["theirs"] = cross_val_score(model, data.matrix, data.target, cv=cv, scoring=scoring)

    affordable = int(LOOP_SECONDS / cpu_seconds(partial(theirs, [0]), runs=2))
    sample = np.linspace(0, len(splits) - 1, min(max(affordable, 10), len(splits))).astype(int)
    loop = cpu_seconds(partial(theirs, sample), runs=3) * len(splits) / len(sample)
    ratio = loop / cpu_seconds(ours)
    np.testing.assert_allclose(results["ours"].scores(metric)[sample], abs(results["theirs"]), 1e-7)
    return ratio, len(sample) < len(splits)


def table(
    title: str, names: Iterable[str], datasets: list[ec.Dataset], methods: Iterable[str] = METHODS
) -> None:
    print(f"\n{title}\n{'':38}" + "".join(f"{method:>16}" for method in methods))
    ratios = []
    for name in names:
        for data in (data for data in datasets if name in ec.learners_for(data.task)):
            row = [speed_up(ec.learner(name), data, METHODS[method](data)) for method in methods]
            ratios += [ratio for ratio, _ in row]
            cells = "".join(f"{'~' * scaled + f'{ratio:.1f}×':>16}" for ratio, scaled in row)
            shape = f"{data.name} {len(data)}×{data.X.shape[1]}"
            print(f"{name:13}{shape:25}{cells}", flush=True)
    print(f"geometric mean {geometric_mean(ratios):.1f}×, worst cell {min(ratios):.1f}×")


def simulated(n: int) -> list[ec.Dataset]:
    """A classification and a regression dataset of 30 features."""
    classes = make_classification(n, 30, n_informative=10, random_state=0)
    quantities = make_regression(n, 30, noise=10, random_state=0)
    return [
        replace(ec.Dataset.from_arrays(*classes), name="classes"),
        replace(ec.Dataset.from_arrays(*quantities), name="quantities"),
    ]


def grid() -> None:
    real = [ec.load(name) for name in ("iris", "wine", "breast_cancer", "diabetes")]
    table("Speed-up over cross_val_score", FAST, real)


def larger() -> None:
    table("Ten times the size of breast cancer", FAST, simulated(5690))


def others() -> None:
    lessons = [ec.load("moons"), ec.load("curve"), ec.load("iris")]
    table("Trees, on lesson-sized data", ["tree"], lessons)
    table("The slow learners", ["svm", "forest"], lessons[:2], ["10-fold"])


def memory() -> None:
    print("\nPeak memory allocated, splits included")
    cases: dict[str, tuple[int, Callable[[ec.Dataset], ec.Splits]]] = {
        "leave-one-out": (5_000, ec.leave_one_out),
        "1,000 bootstraps": (20_000, partial(ec.bootstrap, repeats=1000)),
    }
    for method, (n, split) in cases.items():
        classes, quantities = simulated(n)
        for name in FAST:
            data, metric = (quantities, "mse") if name == "linear" else (classes, "accuracy")
            tracemalloc.start()
            start = time.process_time()
            ec.evaluate(ec.learner(name), data, split(data)).estimate(metric)
            seconds, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"{name:13}{method} on {n:,}×30: {peak / 1e6:.0f} MB, {seconds:.1f} s")


def point_632_plus() -> None:
    data, learner = ec.load("breast_cancer"), ec.learner("naive_bayes")
    ours = cpu_seconds(
        lambda: ec.evaluate(learner, data, ec.bootstrap(data)).estimate("accuracy", ".632+")
    )
    arguments = learner.estimator(data), data.matrix, data.target
    theirs = cpu_seconds(partial(bootstrap_point632_score, *arguments, 200, ".632+", random_seed=0))
    print(
        "\n.632+, 200 rounds of naive Bayes on breast cancer, drawing included: "
        f"{ours * 1e3:.1f} ms; mlxtend {theirs:.1f} s; {theirs / ours:,.0f}×"
    )


def lesson() -> None:
    print("\nMilliseconds for 25 hold-outs: scores, AUC, training scores, a 55×55 grid, the truth")
    plane = np.mgrid[-1.5:2.5:55j, -1:1.5:55j].reshape(2, -1).T

    def rerun(name: str, data: ec.Dataset, splits: ec.Splits) -> None:
        result = ec.evaluate(ec.learner(name), data, splits)
        result.scores("accuracy"), result.scores("auc"), result.on_training.scores("accuracy")
        result.predict(plane), result.truth("accuracy")

    for name in ("naive_bayes", "logistic", "knn", "tree"):
        row = ""
        for data in (ec.load("moons", n) for n in (20, 60, 200, 600)):
            seconds = cpu_seconds(partial(rerun, name, data, ec.repeated_holdout(data, repeats=25)))
            row += f"{f'n={len(data)}: {seconds * 1e3:.0f}':>14}"
        print(f"{name:13}{row}")


def comparison() -> None:
    study = compare.Study("moons", ec.learner("naive_bayes"), n=100)
    seconds = cpu_seconds(lambda: compare.misses(study, range(500)), runs=2, budget=5)
    print(f"\nTen estimates on 500 datasets of 100 examples, naive Bayes: {seconds:.2f} s")


PARTS = {
    part.__name__: part
    for part in (grid, larger, others, memory, point_632_plus, lesson, comparison)
}

if __name__ == "__main__":
    with threadpool_limits(1):
        for chosen in sys.argv[1:] or PARTS:
            PARTS[chosen]()
