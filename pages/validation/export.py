"""The lesson's result as scikit-learn code, and its splits and scores as tables."""

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.experiments.validation.tuning import GRIDS, Tuning
from pages.kit import choices
from pages.kit.export import code
from pages.kit.export.scoring_code import SCORERS
from pages.validation.tuned import Tuned

PARAMETERS = {"knn": "n_neighbors", "tree": "max_depth", "linear": "degree"}
UNSET = {"knn": 5, "tree": None, "linear": 2}  # scikit-learn's defaults, which it does not print
THREE_SETS = """parts = train_test_split(X, y, test_size={size}, random_state={seed})
X_rest, X_test, y_rest, y_test = parts
search.fit(X_rest, y_rest)
estimate = {sign}search.score(X_test, y_test)
print(search.best_params_)"""
NESTED = """outer = {outer}
scores = {sign}cross_val_score(search, X, y, cv=outer, scoring="{scorer}")
estimate = np.mean(scores)"""


def cells(tuned: Tuned) -> list[code.Cell]:
    s, (scorer, sign) = tuned.settings, SCORERS[tuned.metric]
    model = ec.learner(s.model, **{GRIDS[s.model][0]: UNSET[s.model]}).estimator(tuned.data)
    parameter = PARAMETERS[s.model]
    if len(model.steps) > 1:
        (parameter,) = (name for name in model.get_params() if name.endswith(f"__{parameter}"))
    search = (
        f'grid = {{"{parameter}": {tuned.values}}}\n'
        f"validation = {code.constructor(tuned.search.splits.splitter)}\n"
        f'search = GridSearchCV(model, grid, cv=validation, scoring="{scorer}")'
    ).replace(", train_size=None", "")
    score = (NESTED if tuned.is_nested else THREE_SETS).format(
        outer=code.constructor(tuned.splits.splitter),
        size=len(tuned.splits.test[0]),
        seed=choices.split_seed(s),
        scorer=scorer,
        sign=sign,
    )
    parts = {
        "code.model": f"model = {code.pipeline_code(model)}",
        "validation.code.search": search,
        f"validation.code.{s.mode}": f"{score}\nprint(estimate)",
    }
    rest = (code.Cell(tuned.t(key), text) for key, text in parts.items())
    return code.with_imports([code.data_cell(s, tuned.data), *rest])


def splits_csv(tuning: Tuning) -> str:
    """A row per example, and a column of roles for each inner split of each outer split."""
    columns = {}
    for i, search in enumerate(tuning.searches):
        for j, (train, validation) in enumerate(search.splits):
            roles = np.full(len(tuning.data), "test", object)
            roles[train], roles[validation] = "train", "validation"
            columns[f"outer_{i + 1}_inner_{j + 1}"] = roles
    table = pd.DataFrame(columns, index=range(1, len(tuning.data) + 1))
    return table.to_csv(index_label="example", lineterminator="\n")


def scores_csv(tuned: Tuned) -> str:
    """A row per candidate in each outer split. Only a winner has a test score."""
    rows = [
        {
            "outer": split + 1,
            PARAMETERS[tuned.settings.model]: value,
            f"validation_{tuned.metric}": search.scores[index],
            f"test_{tuned.metric}": tuned.scores[split] if index == search.winner else None,
        }
        for split, search in enumerate(tuned.tuning.searches)
        for index, value in enumerate(tuned.values)
    ]
    return pd.DataFrame(rows).to_csv(index=False, lineterminator="\n")
