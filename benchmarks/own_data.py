"""From an uploaded table to a 10-fold comparison, against the same job in plain scikit-learn."""

import io
import resource
import sys
import time
import tracemalloc
from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

import evalcore as ec
from evalcore.experiments import own_data
from evalcore.reading import read_table, understand

ROWS, NUMBERS, CATEGORIES = 10_000, 13, 6
ROUNDS = 3
MEGABYTE = 2**20
LEARNERS = [ec.learner(name) for name in ("logistic", "naive_bayes", "tree")]


def upload(rows: int) -> bytes:
    """A CSV file of 20 columns, with 5% of the features' cells missing."""
    rng = np.random.default_rng(0)
    numbers, codes = rng.normal(size=(rows, NUMBERS)), rng.integers(6, size=(rows, CATEGORIES))
    signal = numbers[:, :3].sum(axis=1) + (codes[:, 0] < 2) + rng.normal(size=rows)
    labels = np.array(["north", "south", "east", "west", "centre", "island"])[codes]
    table = (
        pd.DataFrame(numbers.round(3)).add_prefix("x").join(pd.DataFrame(labels).add_prefix("c"))
    )
    table = table.mask(rng.random(table.shape) < 0.05)
    return table.assign(outcome=np.where(signal > 0, "yes", "no")).to_csv(index=False).encode()


def ours(content: bytes) -> list[float]:
    """What the page does: the findings, the recommendation and the baseline are extra work."""
    reading = understand(read_table(content))
    assert not reading.findings
    data, splits = own_data.recommend(reading.dataset, LEARNERS).plan(reading.dataset)
    answers = [own_data.answer(data, LEARNERS, part) for part in own_data.parts(splits)]
    results = own_data.Comparison.collect(data, splits, answers).results
    return [results[learner].estimate("accuracy") for learner in LEARNERS]


def plain(content: bytes) -> list[float]:
    X = pd.read_csv(io.BytesIO(content))
    y = X.pop("outcome")
    preparation = make_column_transformer(
        (SimpleImputer(strategy="median"), list(X)[:NUMBERS]),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), list(X)[NUMBERS:]),
    )
    models = [
        [StandardScaler(), LogisticRegression(solver="newton-cholesky", tol=1e-10)],
        [StandardScaler(), GaussianNB()],
        [DecisionTreeClassifier(max_depth=4, random_state=0)],
    ]
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    return [cross_val_score(make_pipeline(preparation, *m), X, y, cv=folds).mean() for m in models]


def timed(job: Callable[[bytes], list[float]], content: bytes) -> tuple[float, list[float]]:
    start = time.process_time()
    scores = job(content)
    return time.process_time() - start, scores


def allocated(content: bytes) -> float:
    """The peak of Python's and NumPy's allocations during our job, in MB."""
    tracemalloc.start()
    ours(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / MEGABYTE


def main() -> None:
    content = upload(ROWS)
    runs = [(timed(ours, content), timed(plain, content)) for _ in range(ROUNDS)]
    (fast, our_scores), (slow, their_scores) = (min(side) for side in zip(*runs, strict=True))
    small, large = allocated(content), allocated(upload(10 * ROWS))
    unit = 1 if sys.platform == "darwin" else 1024
    process = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / MEGABYTE
    gap = np.abs(np.subtract(our_scores, their_scores)).max()
    checks = {
        f"{fast:.2f} s against {slow:.2f} s: {slow / fast:.1f}× faster": slow >= 2 * fast,
        f"largest difference in accuracy: {gap:.1e}": gap < 1e-9,
        f"allocated: {small:.0f} MB, and {large:.0f} MB at 10× the rows": large <= 10.5 * small,
        f"peak of the whole process: {process:.0f} MB": process < 1024,
    }
    print(f"Own data, {ROWS:,} × 20, three learners, 10 folds, CPU time")
    for line, met in checks.items():
        print(f"  {'ok    ' if met else 'MISSED'} {line}")
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
