"""The report, the predictions and the notebooks that come of a visitor's table."""

import io
import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from pages.course import MENU
from pages.hosts.web.render import document_html
from pages.kit.blocks import Code, Download
from pages.kit.export import table_code
from pages.kit.scores import ScoreFormat
from pages.kit.text import Text
from pages.your_data.files.notebook import notebook
from pages.your_data.files.report import report
from pages.your_data.files.spreadsheet import predictions_csv
from tests.pages.own_tables import (
    HOSTILE_LABELS,
    HOSTILE_NAMES,
    compared,
    execute,
    hostile,
    messy,
    opened,
)
from tests.pages.parts import blocks_of, every, facts_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")
EN, VI = Text("en"), Text("vi")


def assert_notebook_reproduces(session):
    scoring, board = session.scored.scoring, session.scored.board
    results = execute(notebook(scoring, board.metric, VI))["results"]
    for learner, standing in board.standings.items():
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
        ("accuracy", ["knn", "logistic", "naive_bayes"], {}, {"n": 40, "seed": 3}),
        ("auc", ["svm", "tree"], {"group": "family"}, {}),
        ("precision", ["tree"], {"time": "week"}, {}),
        ("f1", ["logistic"], {"time": "week", "group": "family"}, {}),
        ("error", ["tree"], {}, {"method": "holdout"}),
        ("mse", ["linear"], {}, {"method": "holdout"}),
        ("r2", ["linear", "knn"], {}, {"method": "bootstrap", "repeats": 3}),
        ("rmse", ["tree"], {}, {"method": "leave_one_out", "n": 10}),
    ],
)
def test_the_notebook_reproduces_estimates_intervals_and_gaps(metric, models, choices, job):
    task = "regression" if metric in ("mse", "r2", "rmse") else "classification"
    session = opened(messy(task=task), **choices).choose_positive("trượt")
    assert_notebook_reproduces(compared(session, models=",".join(models), metric=metric, **job))


def test_fractions_can_be_classes():
    table = messy().assign(y=np.resize([2.5, 10.5, 10.5], 48))
    assert_notebook_reproduces(compared(opened(table, task="classification"), metric="recall"))


@pytest.mark.parametrize("page", MENU["methods"][:-1])
def test_a_lesson_on_an_upload_has_code_and_a_notebook_that_give_its_number(
    page, tmp_path, monkeypatch
):
    data = opened(hostile()).data
    metric = {"kfold": "f1", "holdout": "auc"}.get(page, "accuracy")
    link = {"n": 12 if page == "leave_one_out" else 30, "k": 3, "repeats": 2, "metric": metric}
    link |= {"data": "own", "model": "logistic", "seed": 2}
    blocks = blocks_of(page, upload=data, **link)
    makers = {each.name: each.make for each in every(Download, blocks)}
    monkeypatch.chdir(tmp_path)
    estimate = execute(makers["notebook.ipynb"]())["estimate"]
    shown = pytest.approx(facts_of(page, upload=data, **link)["estimate"])
    assert estimate == shown
    (tmp_path / table_code.FILE).write_bytes(table_code.table_json(data))
    exec(every(Code, blocks)[0].source, names := {})
    assert names["estimate"] == shown
    assert list(names["X"]) == HOSTILE_NAMES


def test_many_columns_are_printed_in_full():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(20, 120))).add_prefix("a long name, (number) ")
    table = table.assign(town=np.resize(["a", "b", "c"], 20), y=np.resize(["yes", "no"], 20))
    assert_notebook_reproduces(compared(opened(table), k=2))


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_users_text_stays_text_in_the_report_and_the_notebook():
    session = compared(opened(hostile()))
    page = Markup(document_html(report(session, EN)))
    assert not page.tags & {"script", "img", "a", "link", "iframe"}
    assert not page.attributes & {"src", "href", "onerror"}
    assert [text for text in [*HOSTILE_NAMES, *HOSTILE_LABELS] if text not in page.text] == []
    assert set(execute(notebook(session.scored.scoring, "accuracy", EN))["y"]) == set(
        HOSTILE_LABELS
    )


@pytest.mark.parametrize("t", [EN, VI])
@pytest.mark.parametrize(
    ("task", "metric"), [("classification", "precision"), ("regression", "r2")]
)
def test_the_report_holds_the_numbers_and_pictures(t, task, metric):
    session = compared(opened(messy(task=task)), metric=metric)
    html, standings = document_html(report(session, t)), session.scored.board.standings
    page = Markup(html)
    assert all(ScoreFormat(t, metric)(s.estimate) in page.text for s in standings.values())
    assert html.count("<svg") >= 1 + 2 * (task == "regression")
    assert not re.search(r"\b(nan|inf)\b|\*\*", html)


@pytest.mark.parametrize(("t", "separator", "decimal"), [(EN, ",", "."), (VI, ";", ",")])
def test_the_predictions_open_in_either_excel(t, separator, decimal):
    frame = messy(task="regression")
    scored = compared(opened(frame), models="linear").scored
    content = predictions_csv(scored.scoring, decimal, t)
    assert content.startswith(b"\xef\xbb\xbf")
    table = pd.read_csv(io.BytesIO(content), sep=separator, decimal=decimal)
    row, split, actual, _, _, predicted, residual = table.T.to_numpy()
    assert actual == pytest.approx(frame["y"].to_numpy()[row.astype(int) - 2])
    assert residual == pytest.approx(actual - predicted)
    mae = pd.Series(abs(residual)).groupby(split).mean().mean()
    assert mae == pytest.approx(next(iter(scored.board.standings.values()))[0])


@pytest.mark.parametrize("decimal", ".,")
def test_no_label_becomes_a_formula_under_either_separator(decimal):
    text = predictions_csv(compared(opened(hostile())).scored.scoring, decimal, EN).decode()
    assert "'=1+1" in text
    assert not re.search(r'(^|[,;])"?[=+@-]', text, re.MULTILINE)
