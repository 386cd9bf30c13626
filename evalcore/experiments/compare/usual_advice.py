"""The usual advice on which method suits which size of data, checked against an experiment."""

from dataclasses import dataclass

import pandas as pd

from evalcore.experiments.compare.summary import starred, summarise, versus
from evalcore.scoring.leaders import lead

TINY, MEDIUM, LARGE = 20, 100, 10_000


@dataclass(frozen=True)
class AdviceCheck:
    outcome: str  # whether the advice is borne out: "yes", "partly" or "no"
    versus: dict[str, str]  # how each other method compares with 10-fold


def check_advice(table: pd.DataFrame) -> dict[int, AdviceCheck]:
    """Check each piece of advice whose size is in `table`, which comes from `sweep_n`.

    - 20 examples: leave-one-out and the bootstrap are closer than 10-fold.
    - 100: 10-fold is closer than one hold-out.
    - 10,000: one hold-out is closer than any method is with 100 examples.

    Args:
        table: For each size, the rows of 10-fold and of the methods that its advice names.
    """
    sizes, checks = dict(iter(table.groupby("n"))), {}
    summaries = {n: summarise(rows).set_index("method") for n, rows in sizes.items()}

    def standing(n: int, method: str) -> str:
        pair = [method, "10_fold"]
        print_alike = lead(summaries[n].rms[pair].to_dict()).verdict == "tie"
        if print_alike or starred(summaries[n])[pair].all():
            return "tie"
        return versus(sizes[n], *pair)

    def against_ten_fold(n: int, *methods: str) -> dict[str, str]:
        return {method: standing(n, method) for method in methods}

    if TINY in sizes:
        found = against_ten_fold(TINY, "leave_one_out", "out_of_bag", ".632+")
        loo, *bootstraps = (each == "closer" for each in found.values())
        checks[TINY] = AdviceCheck(("no", "partly", "yes")[loo + any(bootstraps)], found)
    if MEDIUM in sizes:
        found = against_ten_fold(MEDIUM, "holdout", "leave_one_out")
        checks[MEDIUM] = AdviceCheck("yes" if found["holdout"] == "farther" else "no", found)
    if MEDIUM in sizes and LARGE in sizes:
        misses = {LARGE: summaries[LARGE].rms["holdout"], MEDIUM: summaries[MEDIUM].rms.min()}
        outcome = "yes" if lead(misses, higher_is_better=False).clearly_behind(MEDIUM) else "no"
        checks[LARGE] = AdviceCheck(outcome, against_ten_fold(LARGE, "holdout"))
    return checks
