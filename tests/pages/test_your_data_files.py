"""The report, the predictions and the notebooks that come of a visitor's table."""

import io
import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from pages.kit.export import code, files, table_code
from pages.kit.text import Text
from pages.your_data import running, words
from pages.your_data.files.notebook import notebook
from pages.your_data.files.report import report
from pages.your_data.files.spreadsheet import predictions_csv
from tests.pages.lessons import LESSONS, content_of
from tests.pages.own_tables import (
    HOSTILE_LABELS,
    HOSTILE_NAMES,
    execute,
    hostile,
    messy,
    request_for,
    run_of,
    understood,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")
EN, VI = Text("en"), Text("vi")


def assert_notebook_reproduces(run, metric):
    outcome = running.outcome_of(run, metric)
    results = execute(notebook(run, outcome.metric, VI))["results"]
    for learner, standing in outcome.standings.items():
        expected = {"estimate": standing.estimate}
        if standing.interval:
            expected |= standing.interval._asdict()
        if gap := standing.against_baseline:
            expected |= {"gap": gap.mean, "p": gap.p}
        found = results.loc[learner.name, list(expected)].to_dict()
        assert found == pytest.approx(expected, rel=1e-6, abs=1e-9, nan_ok=True), learner.name


@pytest.mark.parametrize(
    ("metric", "models", "choices", "job"),
    [
        ("accuracy", ["knn", "logistic", "naive_bayes"], {}, {"rows": 40, "seed": 3}),
        ("auc", ["svm", "tree"], {"group": "family"}, {"auc": True}),
        ("precision", ["tree"], {"time": "week", "positive": "trượt"}, {}),
        ("f1", ["logistic"], {"time": "week", "group": "family"}, {}),
        ("error", ["tree"], {}, {"method": "holdout"}),
        ("mse", ["linear"], {}, {"method": "holdout"}),
        ("r2", ["linear", "knn"], {}, {"method": "bootstrap", "repeats": 3}),
        ("rmse", ["tree"], {}, {"method": "leave_one_out", "rows": 10}),
    ],
)
def test_the_notebook_reproduces_estimates_intervals_and_gaps(metric, models, choices, job):
    task = "regression" if metric in ("mse", "r2", "rmse") else "classification"
    table = understood(messy(task=task), **choices)
    assert_notebook_reproduces(run_of(table, models, **job), metric)


def test_fractions_can_be_classes():
    table = messy().assign(y=np.resize([2.5, 10.5, 10.5], 48))
    assert_notebook_reproduces(run_of(understood(table, task="classification")), "recall")


@pytest.mark.parametrize("page", LESSONS)
def test_a_lesson_on_an_upload_has_code_and_a_notebook_that_give_its_number(
    page, tmp_path, monkeypatch
):
    data = understood(hostile()).data
    metric = {"kfold": "f1", "holdout": "auc"}.get(page, "accuracy")
    link = {"n": 12 if page == "leave_one_out" else 30, "k": 3, "repeats": 2, "metric": metric}
    content = content_of(page, upload=data, data="own", model="logistic", seed=2, **link)
    estimate = pytest.approx(content.telling.facts["estimate"])
    monkeypatch.chdir(tmp_path)
    assert execute(files.notebook("Title", content.cells))["estimate"] == estimate
    (tmp_path / table_code.FILE).write_bytes(table_code.table_json(data))
    exec(code.script(content.cells), names := {})
    assert names["estimate"] == estimate
    assert list(names["X"]) == HOSTILE_NAMES


def test_many_columns_are_printed_in_full():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(20, 120))).add_prefix("a long name, (number) ")
    table = table.assign(town=np.resize(["a", "b", "c"], 20), y=np.resize(["yes", "no"], 20))
    assert_notebook_reproduces(run_of(understood(table), k=2), "accuracy")


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text_in_the_report_and_the_notebook():
    table = understood(hostile())
    run = run_of(table)
    page = Markup(report(request_for(hostile()), table, running.outcome_of(run, "accuracy"), EN))
    assert not page.tags & {"script", "img", "a", "link", "iframe"}
    assert not page.attributes & {"src", "href", "onerror"}
    assert all(text in page.text for text in [*HOSTILE_NAMES, *HOSTILE_LABELS])
    assert set(execute(notebook(run, "accuracy", EN))["y"]) == set(HOSTILE_LABELS)


@pytest.mark.parametrize("t", [EN, VI])
@pytest.mark.parametrize(
    ("task", "metric"), [("classification", "precision"), ("regression", "r2")]
)
def test_the_report_holds_the_numbers_and_pictures(t, task, metric):
    table = understood(messy(task=task))
    outcome = running.outcome_of(run_of(table), metric)
    html = report(request_for(messy()), table, outcome, t)
    page = Markup(html)
    assert all(words.score(s.estimate, metric, t) in page.text for s in outcome.standings.values())
    assert html.count("<svg") >= 1 + 2 * (task == "regression")
    assert not re.search(r"\b(nan|inf)\b|\*\*", html)


@pytest.mark.parametrize(("t", "separator", "decimal"), [(EN, ",", "."), (VI, ";", ",")])
def test_the_predictions_open_in_either_excel(t, separator, decimal):
    frame = messy(task="regression")
    run = run_of(understood(frame), ["linear"])
    content = predictions_csv(run, decimal, t)
    assert content.startswith(b"\xef\xbb\xbf")
    table = pd.read_csv(io.BytesIO(content), sep=separator, decimal=decimal)
    row, split, actual, _, _, predicted, residual = table.T.to_numpy()
    assert actual == pytest.approx(frame["y"].to_numpy()[row.astype(int) - 2])
    assert residual == pytest.approx(actual - predicted)
    mae = pd.Series(abs(residual)).groupby(split).mean().mean()
    assert mae == pytest.approx(next(iter(running.outcome_of(run, "mae").standings.values()))[0])


@pytest.mark.parametrize("decimal", ".,")
def test_no_label_becomes_a_formula_under_either_separator(decimal):
    text = predictions_csv(run_of(understood(hostile())), decimal, EN).decode()
    assert "'=1+1" in text
    assert not re.search(r'(^|[,;])"?[=+@-]', text, re.MULTILINE)
