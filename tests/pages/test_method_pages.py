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
from pages.kit.controls import Choice, Slider
from pages.kit.export import code, files
from pages.kit.pictures.story import to_json
from tests.pages.lessons import LESSONS, content_of, trial_of
from tests.pages.stories import steps_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
QUICK = {"repeats": 2, "n": 30}


def run(source):
    names = {}
    exec(source, names)
    return names["estimate"]


def assert_code_gives_the_estimate(page, **link):
    content = content_of(page, **link)
    assert run(code.script(content.cells)) == pytest.approx(content.telling.facts["estimate"]), link


@pytest.mark.parametrize("page", LESSONS)
@pytest.mark.parametrize("data", ["moons", "curve", "wine", "diabetes"])
def test_the_notebook_reproduces_the_page(page, data):
    content = content_of(page, data=data, seed=3, again=1, stratify=1, **QUICK)
    notebook = nbformat.reads(files.notebook("Title", content.cells), 4)
    nbformat.validate(notebook)
    source = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert set(re.findall(r"^(?:from|import) (\w+)", source, re.M)) <= {
        "numpy",
        "pandas",
        "sklearn",
    }
    assert run(source) == pytest.approx(content.telling.facts["estimate"])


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
        link = odd_link(LESSONS[page].controls, rng)
        try:
            content = content_of(page, **link)
        except ec.EvaluationError:
            continue
        telling, steps, shown = content.telling, steps_of(content.telling.film), shown + 1
        prose = [content.reading, telling.further, *telling.formulas, *content.notes]
        words = " ".join([*prose, telling.film.json, to_json(telling.charts).decode()])
        assert not re.search(r"\b(nan|inf)\b", words, re.I), link
        last = [panel for panel in steps[-1]["panels"] if panel["kind"] == "chart"]
        for chart in json.loads(to_json([*last, *telling.charts, *telling.further_charts])):
            drawn = [v for trace in chart["data"] for v in trace.get("z") or trace["y"]]
            assert any(value is not None for value in drawn), (chart["title"], link)
            assert None not in chart["layout"]["yaxis"]["range"], (chart["title"], link)
    assert shown >= 15


@pytest.mark.parametrize("page", LESSONS)
def test_charts_are_valid_plotly(page):
    telling = content_of(page).telling
    panels = [p for p in steps_of(telling.film)[-1]["panels"] if p["kind"] == "chart"]
    for chart in [*panels, *telling.charts, *telling.further_charts]:
        plain = re.sub(
            r'"(ink|idle|train|test|good|accent|fold\d)(/[\d.]+)?"',
            '"red"',
            to_json(chart).decode(),
        )
        figure = json.loads(plain)
        assert go.Figure(figure["data"], figure["layout"]).data


@pytest.mark.parametrize("page", LESSONS)
@pytest.mark.parametrize("lang", ["en", "vi"])
def test_each_question_sets_the_sliders_and_explains(run_page, page, lang):
    app = run_page(page, lang=lang)
    for item in LESSONS[page].tries:
        app.radio(f"{page}.try.{item.name}-{lang}").set_value(item.answer)
        app.button(f"{page}.try.{item.name}-check").click().run()
        assert not app.exception and len(app.success) == 1
        assert all(app.query_params[name] == str(value) for name, value in item.link.items())


@pytest.mark.parametrize(
    ("page", "link", "words"),
    [
        ("holdout", {"n": 10, "test": 90}, "asks 1 neighbour."),
        ("kfold", {"data": "own"}, "built-in data"),
        ("kfold", {"data": "rare", "k": 10}, "fewer than the 10 folds"),
        ("leave_one_out", {"metric": "auc"}, "shows accuracy instead"),
        ("leave_one_out", {"model": "forest", "n": 2000}, "too long"),
        ("holdout", {"n": 10, "test": 90, "lang": "vi"}, "chỉ dùng 1 láng giềng"),
    ],
)
def test_awkward_settings_are_explained(run_page, page, link, words):
    app = run_page(page, **link)
    assert words in " ".join(message.value for message in [*app.warning, *app.info, *app.toast])


def test_the_tables_hold_the_splits_and_scores():
    trial = trial_of("bootstrap", repeats=5)
    roles = pd.read_csv(io.StringIO(files.splits_csv(trial.splits)), index_col="example")
    drawn, test = trial.splits[0]
    assert list(roles.index[roles["split_1"] == "test"]) == list(test + 1)
    assert sum(roles["split_1"] == "train x2") == sum(np.bincount(drawn) == 2)
    scores = pd.read_csv(io.StringIO(files.scores_csv(trial)))
    assert scores["accuracy"].mean() == pytest.approx(trial.estimate)


def test_a_lesson_says_when_it_splits_copies_of_a_row_apart():
    moons = ec.load("moons")
    for copies, notes in (1, 0), (2, 1):
        upload = ec.Dataset.from_arrays(np.tile(moons.X, (copies, 1)), np.tile(moons.y, copies))
        assert len(trial_of("kfold", upload=upload, data="own").notes) == notes


@pytest.mark.parametrize("page", LESSONS)
def test_the_default_model_is_not_refused_at_the_largest_n(run_page, page):
    app = run_page(page, n=2000)
    assert not app.warning and app.get("bidi_component")
