"""The page Your data, as a visitor works through it."""

import re

import numpy as np
import pandas as pd
import pytest

import evalcore as ec
from evalcore.reading import KINDS, MESSAGES
from pages.kit import work
from pages.kit.frame.page import UPLOAD
from pages.kit.text import LANGUAGES, Text, catalogue
from pages.your_data.charts import score_charts
from pages.your_data.desk import DESK, Desk
from tests.pages.own_tables import csv, messy, request_for
from tests.pages.test_catalogues import fields

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture(autouse=True)
def without_workers(monkeypatch):
    """The browser tests use the real ones."""
    monkeypatch.setattr(work.pool, "run", lambda task, on_wait: task())


@pytest.fixture
def visit(run_page):
    def with_table(table, lang="en", settings=None, **choices):
        quick = {"models": "tree", "k": "3", "repeats": "1"} | (settings or {})
        desk = Desk(wanted=request_for(pd.DataFrame(table), **choices))
        app = run_page("your_data", {DESK: desk}, lang=lang)
        desk.settings.update(quick)
        return rerun(app)

    return with_table


def rerun(element):
    app = element.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def desk_of(app):
    return app.session_state[DESK]


def compare(app):
    return rerun(app.button("own-compare").click())


def choose(app, label, option):
    (menu,) = [menu for menu in app.selectbox if menu.label.startswith(label)]
    return rerun(menu.set_value(menu.options.index(option)))


def said(app):
    kinds = (app.markdown, app.caption, app.info, app.warning, app.success)
    return " ".join(element.value for kind in kinds for element in kind)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_finding_and_type_has_words(lang):
    entries = catalogue(lang)
    for code, template in MESSAGES.items():
        assert fields(entries[f"your_data.finding.{code}"]) == fields(template)
    assert all(f"your_data.kind.{kind}" in entries for kind in KINDS)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_example_is_understood_before_any_score_and_then_compared(run_page, lang):
    app = rerun(run_page("your_data", lang=lang).button("own-example").click())
    table = desk_of(app).table
    assert [column.role for column in table.columns] == ["row_number", *["feature"] * 5, "target"]
    assert app.session_state[UPLOAD] is table.data and desk_of(app).outcome is None
    desk_of(app).settings.update(repeats="1", models="logistic")
    best, baseline = desk_of(compare(app)).outcome.standings.values()
    direct = ec.evaluate(ec.learner("logistic"), table.data, ec.kfold(table.data))
    assert best.estimate == pytest.approx(direct.estimate("accuracy"))
    assert best.against_baseline.beyond_noise and baseline.against_baseline is None
    assert set(app.query_params) == {"lang"}


def test_each_choice_changes_the_data_and_clears_the_results(visit):
    app = compare(visit(messy()))
    app = choose(app, "Group column", "family")
    assert desk_of(app).outcome is None and "by groups" in app.info[-1].value
    assert "no group is on both sides" in said(choose(app, "Time column", "week"))
    app = choose(app, "Missing cells", "Leave those rows out")
    assert len(app.session_state[UPLOAD]) == len(messy().dropna())
    assert choose(app, "Target", "rooms").session_state[UPLOAD].is_classification
    assert not choose(app, "Task", "Regression").session_state[UPLOAD].is_classification
    assert rerun(app.button("own-use-none").click()).session_state[UPLOAD] is None
    assert "0 features are left" in said(app)


def test_rows_without_a_target_can_be_kept(visit):
    app = visit({"x": np.arange(12) / 7, "y": ["yes", "", ""] * 4})
    assert "Every example has the class `yes`" in said(app)
    data = rerun(app.text_input[0].set_value("no")).session_state[UPLOAD]
    assert data.y.tolist() == ["yes", "no", "no"] * 4


def test_an_ambiguous_date_waits_for_a_choice(visit):
    app = visit({"day": ["01/02/2024", "03/04/2024", "05/06/2024"], "y": [1.5, 2.5, 4.0]})
    assert "`01/02/2024` could start" in said(app) and app.session_state[UPLOAD] is None
    (button,) = [button for button in app.button if button.label.startswith("Day first")]
    assert rerun(button.click()).session_state[UPLOAD].X["day"].dt.month.tolist() == [2, 4, 6]


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "is empty"), (b"a,b\n", "0 rows of data"), (b"%PDF-1.7\n1 0 obj", "No table")],
)
def test_a_failed_upload_leaves_everything_in_place(visit, content, words):
    app = compare(visit(messy(), group="family"))
    desk = desk_of(app)
    before = desk.request, desk.table, desk.outcome, dict(desk.settings)
    desk.open("bad.csv", content)
    assert words in said(rerun(app)) and "are unchanged" in said(app)
    assert (desk.request, desk.table, desk.outcome, desk.settings) == before
    assert app.session_state[UPLOAD] is desk.table.data


def test_an_encoding_can_be_named(run_page):
    desk = Desk()
    desk.open("ru.csv", "вес,класс\n1.5,да\n2.5,нет\n4,да".encode("cp1251"))
    app = choose(run_page("your_data", {DESK: desk}), "Encoding", "CP1251")
    assert set(app.session_state[UPLOAD].y) == {"да", "нет"}


def test_pasted_text_is_never_a_path_and_is_kept_for_correcting(run_page, tmp_path):
    (path := tmp_path / "secret.csv").write_bytes(csv(messy()))
    app = run_page("your_data")
    app.text_area[0].set_value(str(path))
    (submit,) = [button for button in app.button if button.label == "Read these cells"]
    assert desk_of(rerun(submit.click())).table is None
    assert app.text_area[0].value == str(path)


def test_a_costly_job_is_refused_and_the_cheaper_one_is_a_click_away(visit):
    rng = np.random.default_rng(0)
    table = {"x": rng.normal(size=50_000).round(5), "y": rng.normal(size=50_000).round(5)}
    app = visit(table, settings={"method": "leave_one_out"})
    assert "50,000 splits of 50,000 examples are too much work" in said(app)
    assert "own-compare" not in [button.key for button in app.button]
    app = rerun(app.button("own-cheaper").click())
    assert "on the same 10 splits" in said(app)


def test_a_method_that_splits_copies_is_flagged_and_flatters(visit):
    rng = np.random.default_rng(0)
    noise = pd.DataFrame(rng.normal(size=(60, 3))).add_prefix("x").assign(y=["a", "b"] * 30)
    app = compare(visit(pd.concat([noise] * 2), settings={"models": "knn", "neighbours": "1"}))
    nearest = ec.learner("knn", k=1)
    honest = desk_of(app).outcome.standings[nearest].estimate
    assert "60 rows repeat another" in said(app) and "too good" not in said(app)
    desk_of(app).settings["method"] = "kfold"
    assert "settings have changed" in said(rerun(app))
    assert desk_of(compare(app)).outcome.standings[nearest].estimate > honest + 0.2
    assert "too good" in said(app)


SMALL = {"x": np.arange(12) ** 1.5, "y": ["a", "b"] * 5 + ["b", "c"]}
PRICES = {"x": np.arange(12) ** 1.5, "y": np.arange(12) % 5 * 1.5e9 + np.arange(12) + 1e9}


@pytest.mark.parametrize(
    ("table", "settings", "words"),
    [
        (SMALL, {}, "`c` has ..only 1 example"),
        (SMALL, {}, "In 1 split the training set lacks a class"),
        (SMALL, {"metric": "auc"}, "AUC is undefined: up to 2"),
        (SMALL, {"k": "7"}, "the largest has 6"),
        (SMALL, {"method": "leave_one_out", "metric": "auc"}, "shows accuracy instead"),
        (SMALL, {"models": "knn", "neighbours": "20"}, "at most 8 neighbours"),
        (PRICES, {"method": "leave_one_out", "metric": "r2"}, "R²"),
        (PRICES, {"method": "holdout"}, r"MAE is \*\*\d(,\d{3}){3}\*\*"),
    ],
)
def test_awkward_tables_and_settings_are_explained(visit, table, settings, words):
    text = said(compare(visit(table, settings=settings)))
    assert re.search(words, text) and not re.search(r"\bnan\b|\de\+", text)


def test_removing_the_data_takes_it_from_the_lessons_too(visit):
    app = rerun(visit(messy()).button("own-forget").click())
    assert app.session_state[UPLOAD] is None and desk_of(app).request is None


def test_the_gap_chart_is_drawn_in_the_points_of_its_labels(visit):
    data = ec.load("moons")
    app = compare(visit(data.X.assign(y=data.y)))
    _, chart = score_charts(desk_of(app).outcome, Text("en"))
    baseline = next(trace for trace in chart["data"] if "text" in trace)
    assert baseline["text"] == [f"{baseline['x'][0]:+.1f} points".replace("-", "−")]
    assert "%" not in chart["layout"]["xaxis"]["tickformat"]
