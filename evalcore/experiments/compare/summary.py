"""Bias, spread and typical miss, with their simulation errors, and who is tied for best."""

import numpy as np
import pandas as pd
from scipy import special

from evalcore.arrays import Array
from evalcore.errors import EvaluationError
from evalcore.scoring.leaders import as_printed, lead, paired_noise

RISK = 0.05  # the chance of leaving the truly best method out of those tied for best
NEGLIGIBLE = 0.05  # a typical miss within this share of the best is a tie, however sure the gap


def summarise(table: pd.DataFrame, of: str = "method", within: str | None = None) -> pd.DataFrame:
    """One row per value of the column `of` (and of `within`), from `misses` or a sweep.

    - `bias`, `spread`, `rms`: the mean, standard deviation and root mean square of the misses.
    - `bias_se`, `spread_se`, `rms_se`: their standard errors, which shrink with more `datasets`.
    - `fits`: models fitted per estimate. It is a count, with no simulation error.
    - `best`: whether it has the lowest `rms`.
    - `tied_for_best`: whether these datasets cannot show it to be worse than the best, or its
      `rms` is within 5% of the best. Whatever is closer than a tied method is tied too.

    Args:
        table: The rows of `misses` or of a sweep, for two or more datasets.
        of: The column that names what is compared.
        within: A column whose values are each summarised apart.
    """
    if within is not None:
        groups = table.groupby(within)
        parts = [summarise(rows, of).assign(**{within: value}) for value, rows in groups]
        return pd.concat(parts, ignore_index=True)
    names = table[of].unique()
    miss = table.pivot(index="dataset", columns=of, values="miss")[names].dropna().to_numpy()
    if len(miss) < 2:
        raise EvaluationError(
            "too_few_datasets",
            "A spread needs at least 2 datasets, but there are {count}. Run more datasets.",
            count=len(miss),
        )
    spread, rms = miss.std(axis=0, ddof=1), np.sqrt((miss**2).mean(axis=0))
    columns = {
        of: names,
        "bias": miss.mean(axis=0),
        "bias_se": _standard_error(miss),
        "spread": spread,
        "spread_se": _error_of_root((miss - miss.mean(axis=0)) ** 2, spread),
        "rms": rms,
        "rms_se": _error_of_root(miss**2, rms),
        "fits": table.groupby(of, sort=False).fits.max().to_numpy(),
        "datasets": len(miss),
        "best": np.arange(len(names)) == rms.argmin(),
        "tied_for_best": _tied_for_best(miss**2),
    }
    return pd.DataFrame(columns)


def versus(table: pd.DataFrame, method: str, rival: str) -> str:
    """Whether `method` is "closer" to the truth than `rival`, "farther", or in a "tie" with it.

    Two that are both tied for best among all the table's methods are in a tie.
    """
    both = [method, rival]
    for rows in (table, table[table.method.isin(both)]):
        pair = summarise(rows).set_index("method").loc[both]
        if pair.tied_for_best.all():
            return "tie"
    return "closer" if pair.best[method] else "farther"


def starred(summary: pd.DataFrame) -> pd.Series:
    """`tied_for_best`, and with it whatever prints as a tied typical miss does.

    Args:
        summary: From `summarise`, of misses that a reader sees to three decimals.
    """
    printed = summary.rms.map(as_printed)
    return printed <= printed[summary.tied_for_best].max()


def barely_memorises(misses: Array, deep_tree: Array) -> bool:
    """Whether a training score's bias is smaller than its spread, and clearly below a deep tree's.

    Args:
        misses: The training score's, one for each dataset.
        deep_tree: The same for a fully grown tree, on the first of those datasets.
    """
    noise = paired_noise(misses[: len(deep_tree)], deep_tree)
    biases = {"own": abs(misses.mean()), "tree": abs(deep_tree.mean())}
    found = lead(biases, higher_is_better=False, noise=lambda *_: noise)
    return biases["own"] < misses.std() and found.clearly_behind("tree")


def _standard_error(values: Array) -> Array:
    return values.std(axis=0, ddof=1) / np.sqrt(len(values))


def _error_of_root(squares: Array, root: Array) -> Array:
    """The standard error of √mean(squares), by the delta method."""
    return _standard_error(squares) / (2 * np.where(root > 0, root, 1))


def _tied_for_best(losses: Array) -> Array:
    """One-sided paired t-tests against the leader, since all methods saw the same datasets.

    Any rival could have come first by luck, so the risk is shared among them (Bonferroni).
    """
    datasets, methods = losses.shape
    gaps = losses - losses[:, [losses.mean(axis=0).argmin()]]
    critical = special.stdtrit(datasets - 1, 1 - RISK / max(methods - 1, 1))
    negligible = ((1 + NEGLIGIBLE) ** 2 - 1) * losses.mean(axis=0).min()
    gap = gaps.mean(axis=0)
    return gap <= gap[gap <= np.maximum(critical * _standard_error(gaps), negligible)].max()
