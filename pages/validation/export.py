"""The lesson's result as scikit-learn code, and its splits and scores as tables."""

from functools import partial

import numpy as np
import pandas as pd

import evalcore as ec
from evalcore.experiments.validation.tuning import GRIDS, Tuning
from pages.kit import choices
from pages.kit.blocks import Fold
from pages.kit.export import code
from pages.kit.export.files import Cell
from pages.kit.export.scoring_code import SCORERS
from pages.kit.settings import Settings
from pages.validation.controls import tuning_of, values_tried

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


def take_home(s: Settings, tuning: Tuning) -> Fold:
    scores = partial(_scores(s, tuning).to_csv, index=False, lineterminator="\n")
    return code.take_home(s, _cells(s, tuning), *code.tables(s, partial(_splits_csv, s), scores))


def _cells(s: Settings, tuning: Tuning) -> list[Cell]:
    scorer, sign = SCORERS[s.metric]
    model = ec.learner(s.model, **{GRIDS[s.model][0]: UNSET[s.model]}).estimator(tuning.data)
    parameter = PARAMETERS[s.model]
    if len(model.steps) > 1:
        (parameter,) = (name for name in model.get_params() if name.endswith(f"__{parameter}"))
    search = (
        f'grid = {{"{parameter}": {values_tried(s)}}}\n'
        f"validation = {code.constructor(tuning.final.splits.splitter)}\n"
        f'search = GridSearchCV(model, grid, cv=validation, scoring="{scorer}")'
    ).replace(", train_size=None", "")
    score = (NESTED if s.mode == "nested" else THREE_SETS).format(
        outer=code.constructor(tuning.outer.splitter),
        size=len(tuning.outer.test[0]),
        seed=choices.split_seed(s),
        scorer=scorer,
        sign=sign,
    )
    cells = [
        Cell(s.t("code.model"), f"model = {code.pipeline_code(model)}"),
        Cell(s.say("search"), search),
        Cell(s.say("code"), f"{score}\nprint(estimate)"),
    ]
    return code.with_imports([code.data_cell(s, tuning.data), *cells])


def _splits_csv(s: Settings) -> str:
    """A row per example, and a column of roles for each inner split of each outer split."""
    tuning, columns = tuning_of(s), {}
    for i, search in enumerate(tuning.searches):
        for j, (train, validation) in enumerate(search.splits):
            roles = np.full(len(tuning.data), "test", object)
            roles[train], roles[validation] = "train", "validation"
            columns[f"outer_{i + 1}_inner_{j + 1}"] = roles
    table = pd.DataFrame(columns, index=range(1, len(tuning.data) + 1))
    return table.to_csv(index_label="example", lineterminator="\n")


def _scores(s: Settings, tuning: Tuning) -> pd.DataFrame:
    """A row per candidate in each outer split. Only a winner has a test score."""
    rows = [
        {
            "outer": split + 1,
            PARAMETERS[s.model]: value,
            f"validation_{s.metric}": search.scores[index],
            f"test_{s.metric}": tuning.scores[split] if index == search.winner else None,
        }
        for split, search in enumerate(tuning.searches)
        for index, value in enumerate(values_tried(s))
    ]
    return pd.DataFrame(rows)
