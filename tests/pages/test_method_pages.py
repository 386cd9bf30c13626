"""Every method lesson, under any settings: sound output, and code that gives its number."""

import io
import json
import random
import re

import nbformat
import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import evalcore as ec
from pages.course import page_named
from pages.kit.blocks import Charts, Code, Player
from pages.kit.controls import Choice, Slider
from pages.kit.pictures.story import to_json
from tests.pages.method_runs import LESSONS, run_of
from tests.pages.parts import (
    blocks_of,
    download,
    every,
    facts_of,
    formulas_of,
    part_of,
    prose_of,
    settings_of,
    steps_of,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
QUICK = {"repeats": 2, "n": 30}


def estimate_from(source):
    names = {}
    exec(source, names)
    return names["estimate"]


def assert_code_gives_the_estimate(page, **link):
    (code,) = every(Code, blocks_of(page, **link))
    assert estimate_from(code.source) == pytest.approx(facts_of(page, **link)["estimate"]), link


def charts_of(blocks):
    """Those of the last step, and those below the player."""
    last = [panel for panel in steps_of(blocks)[-1]["panels"] if panel["kind"] == "chart"]
    return json.loads(to_json([*last, *(c for each in every(Charts, blocks) for c in each.charts)]))


@pytest.mark.parametrize("page", LESSONS)
@pytest.mark.parametrize("data", ["moons", "curve", "wine", "diabetes"])
def test_the_notebook_reproduces_the_page(page, data):
    link = {"data": data, "seed": 3, "again": 1, "stratify": 1} | QUICK
    notebook = nbformat.reads(download(blocks_of(page, **link), "notebook.ipynb"), 4)
    nbformat.validate(notebook)
    source = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert set(re.findall(r"^(?:from|import) (\w+)", source, re.M)) <= {
        "numpy",
        "pandas",
        "sklearn",
    }
    assert estimate_from(source) == pytest.approx(facts_of(page, **link)["estimate"])


@pytest.mark.parametrize("data", ["rare", "iris", "curve"])
def test_the_code_is_right_for_every_model_and_metric(data):
    task = ec.load(data).task
    for model in ec.learners_for(task):
        for metric in ec.metrics_for(task)[: 1 if model == "forest" else None]:
            assert_code_gives_the_estimate(
                "kfold", data=data, model=model, metric=metric, k=2, n=40
            )


@pytest.mark.parametrize("model", ["logistic", "svm", "naive_bayes"])
@pytest.mark.parametrize("metric", ["accuracy", "auc", "f1"])
def test_the_code_is_right_when_training_sets_miss_a_class(model, metric):
    link = {"model": model, "metric": metric, "repeats": 20, "n": 10}
    assert_code_gives_the_estimate("bootstrap", data="rare", **link)
    assert_code_gives_the_estimate("bootstrap", data="wine", **link)


def odd_link(controls, rng):
    link = {"lang": rng.choice(["en", "vi"])}
    for control in controls:
        if isinstance(control, Slider):
            high = {"n": 40, "repeats": 12}.get(control.name, control.high)
            link[control.name] = rng.choice([control.low, high, control.default])
        else:
            options = control.options if isinstance(control, Choice) else "01"
            link[control.name] = rng.choice([option for option in options if option != "forest"])
    return link | {"repeats": min(link.get("repeats", 1), 12)}


@pytest.mark.parametrize("page", LESSONS)
def test_no_settings_give_a_fault_nan_or_empty_chart(page):
    rng, shown = random.Random(page), 0
    for _ in range(40):
        link = odd_link(page_named(page).parts[0].controls, rng)
        try:
            blocks = blocks_of(page, **link)
        except ec.EvaluationError:
            continue
        charts, (player,), shown = charts_of(blocks), every(Player, blocks), shown + 1
        words = " ".join([prose_of(blocks), *formulas_of(blocks), player.json, json.dumps(charts)])
        assert not re.search(r"\b(nan|inf)\b", words, re.I), link
        for chart in charts:
            drawn = [v for trace in chart["data"] for v in trace.get("z") or trace["y"]]
            assert any(value is not None for value in drawn), (chart["title"], link)
            assert None not in chart["layout"]["yaxis"]["range"], (chart["title"], link)
    assert shown >= 15


@pytest.mark.parametrize("page", LESSONS)
def test_charts_are_valid_plotly(page):
    for chart in charts_of(blocks_of(page)):
        plain = re.sub(
            r'"(ink|idle|train|test|good|accent|fold\d)(/[\d.]+)?"',
            '"red"',
            json.dumps(chart),
        )
        figure = json.loads(plain)
        assert go.Figure(figure["data"], figure["layout"]).data


@pytest.mark.parametrize(
    ("page", "link", "words"),
    [
        ("holdout", {"n": 10, "test": 90}, "asks 1 neighbour."),
        ("kfold", {"data": "rare", "k": 10}, "fewer than the 10 folds"),
        ("leave_one_out", {"metric": "auc"}, "shows accuracy instead"),
        ("holdout", {"n": 10, "test": 90, "lang": "vi"}, "chỉ dùng 1 láng giềng"),
    ],
)
def test_awkward_settings_are_explained(page, link, words):
    assert words in prose_of(blocks_of(page, **link), "note")


def jobs_of(page, **link):
    settings = settings_of(page, **link)
    return part_of(settings).jobs(settings)


def test_too_much_work_is_refused_before_it_starts():
    with pytest.raises(ec.EvaluationError, match="too long"):
        jobs_of("leave_one_out", model="forest", n=2000)


def test_the_tables_hold_the_splits_and_scores():
    run, blocks = run_of("bootstrap", repeats=5), blocks_of("bootstrap", repeats=5)
    roles = pd.read_csv(io.StringIO(download(blocks, "splits.csv")), index_col="example")
    drawn, test = run.splits[0]
    assert list(roles.index[roles["split_1"] == "test"]) == list(test + 1)
    assert sum(roles["split_1"] == "train x2") == sum(np.bincount(drawn) == 2)
    scores = pd.read_csv(io.StringIO(download(blocks, "scores.csv")))
    assert scores["accuracy"].mean() == pytest.approx(run.estimate)


@pytest.mark.parametrize("page", LESSONS)
def test_the_default_model_is_not_refused_at_the_largest_n(page):
    assert every(Player, blocks_of(page, n=2000))
