"""The page Your data, as a visitor works through it."""

import io
import json
import re
import sys
from html import unescape

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import evalcore as ec
from evalcore.reading import KINDS, MESSAGES
from pages.hosts.streamlit import workspace as workspaces
from pages.hosts.streamlit import your_data
from pages.hosts.streamlit.your_data import watching
from pages.kit.text import LANGUAGES, Text, catalogue
from pages.your_data.charts import score_charts
from pages.your_data.files.report import report
from pages.your_data.words import verdict
from tests.pages.own_tables import compared, csv, messy, opened, visits
from tests.pages.parts import prose_of
from tests.pages.test_catalogues import fields

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def screens(lang):
    import streamlit as st

    from pages.hosts.streamlit import your_data
    from pages.kit.text import Text

    st.session_state["root"] = "/"
    your_data.show(Text(lang))


@pytest.fixture(autouse=True)
def restore_main(monkeypatch):
    """AppTest leaves its script as `__main__`, which the workers of later tests would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(autouse=True)
def workspace(monkeypatch):
    """With no workers, and runs that wait for every errand. The browser tests use the real ones."""
    made = workspaces.Workspace(free_bytes=lambda: 2**30)
    monkeypatch.setattr(workspaces, "_compute", lambda errand, progress, jobs: [j() for j in jobs])
    monkeypatch.setattr(your_data, "visitor_with", lambda cookies, create: made)
    monkeypatch.setattr(watching, "MOMENT_SECONDS", 100)
    return made


@pytest.fixture
def visit(workspace):
    def with_table(table=None, lang="en", settings=None, **choices):
        if table is not None:
            workspace.change(lambda _: opened(pd.DataFrame(table), **choices))
            quick = {"method": "", "models": "tree", "k": "3", "repeats": "1"} | (settings or {})
            for name, text in quick.items():
                workspace.change(lambda session, n=name, t=text: session.set(n, t))
        return rerun(AppTest.from_function(screens, args=(lang,), default_timeout=100))

    return with_table


def rerun(element):
    app = element.run()
    assert not app.exception, (app.exception[0].message, app.exception[0].stack_trace)
    return app


def upload(app, workspace, content, name="table.csv"):
    workspace.change(lambda session: session.open(name, content))
    return rerun(app)


def compare(app):
    return rerun(app.button("own-compare").click())


def choose(app, label, option):
    (menu,) = [menu for menu in app.selectbox if menu.label.startswith(label)]
    return rerun(menu.set_value(menu.options.index(option)))


def said(app):
    kinds = (app.markdown, app.caption, app.info, app.warning, app.success)
    blocks = (json.loads(each.proto.json)["html"] for each in app.get("bidi_component"))
    plain = (unescape(re.sub(r"<[^>]*>", "", html)) for html in blocks)
    return " ".join([*(element.value for kind in kinds for element in kind), *plain])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_finding_and_type_has_words(lang):
    entries = catalogue(lang)
    for code, template in MESSAGES.items():
        assert fields(entries[f"your_data.finding.{code}"]) == fields(template)
    assert all(f"your_data.kind.{kind}" in entries for kind in KINDS)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_example_is_understood_before_any_score_and_then_compared(visit, workspace, lang):
    app = rerun(visit(lang=lang).button("own-example").click())
    table = workspace.session.table
    assert [column.role for column in table.columns] == ["row_number", *["feature"] * 5, "target"]
    assert workspace.upload is table.data and workspace.session.scored is None
    workspace.change(lambda session: session.set("repeats", "1").set("models", "logistic"))
    compare(app)
    best, baseline = workspace.session.scored.board.standings.values()
    direct = ec.evaluate(ec.learner("logistic"), table.data, ec.kfold(table.data))
    assert best.estimate == pytest.approx(direct.estimate("accuracy"))
    assert best.against_baseline.beyond_noise and baseline.against_baseline is None
    assert not app.query_params


def test_each_choice_changes_the_data_and_clears_the_results(visit, workspace):
    app = compare(visit(messy()))
    app = choose(app, "Group column", "family")
    assert workspace.session.scored is None and "by groups" in app.info[-1].value
    assert "no group is on both sides" in said(choose(app, "Time column", "week"))
    app = choose(app, "Missing cells", "Leave those rows out")
    assert len(workspace.upload) == len(messy().dropna())
    assert choose(app, "What do you want", "rooms") and workspace.upload.is_classification
    assert choose(app, "Task", "Regression") and not workspace.upload.is_classification
    assert rerun(app.button("own-use-none").click()) and workspace.upload is None
    assert "0 features are left" in said(app)


def test_rows_without_a_target_can_be_kept(visit, workspace):
    app = visit({"x": np.arange(12) / 7, "y": ["yes", "", ""] * 4})
    assert "Every example has the class `yes`" in said(app)
    (fill,) = [box for box in app.text_input if box.label == "Rows without a target: 8"]
    rerun(fill.set_value("no"))
    assert workspace.upload.y.tolist() == ["yes", "no", "no"] * 4


def test_an_unusable_fill_value_is_refused_and_not_reported_as_used(visit, workspace):
    table = messy(task="regression").assign(y=lambda rows: rows["y"].mask(rows.index == 3))
    app = visit(table, fill_target="none yet")
    assert "`none yet`" in app.warning[0].value and not app.success
    assert workspace.session.table.problem.code == "unusable_fill" and workspace.upload is None


def test_a_blank_time_cell_is_named_and_its_row_left_out(visit, workspace):
    table = messy().assign(week=lambda rows: rows["week"].mask(rows.index == 3))
    app = compare(visit(table, time="week"))
    assert "1 row has no time and is left out, starting at row 5" in said(app) and not app.success
    assert workspace.session.scored.board.n == 47


def test_an_ambiguous_date_waits_for_a_choice(visit, workspace):
    app = visit({"day": ["01/02/2024", "03/04/2024", "05/06/2024"], "y": [1.5, 2.5, 4.0]})
    assert "`01/02/2024` could start" in said(app) and workspace.upload is None
    (button,) = [button for button in app.button if button.label.startswith("Day first")]
    assert rerun(button.click()) and workspace.upload.X["day"].dt.month.tolist() == [2, 4, 6]


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "is empty"), (b"a,b\n", "0 rows of data"), (b"one word", "could not be read")],
)
def test_a_failed_upload_leaves_everything_in_place(visit, workspace, content, words):
    app = compare(visit(messy(), group="family"))
    before = workspace.session
    assert words in said(upload(app, workspace, content)) and "are unchanged" in said(app)
    assert vars(workspace.session) | {"refusal": None} == vars(before)
    assert workspace.upload is before.data


def test_an_encoding_can_be_named(visit, workspace):
    app = upload(visit(), workspace, "вес,class\n1.5,да\n2.5,нет\n4,да".encode("cp1251"))
    choose(app, "Encoding", "CP1251")
    assert set(workspace.upload.y) == {"да", "нет"}


def test_pasted_text_is_never_a_path_and_is_kept_for_correcting(visit, workspace, tmp_path):
    (path := tmp_path / "secret.csv").write_bytes(csv(messy()))
    app = visit()
    app.text_area[0].set_value(str(path))
    (submit,) = [button for button in app.button if button.label == "Read these cells"]
    assert rerun(submit.click()) and workspace.session.table is None
    assert app.text_area[0].value == str(path)


def test_a_costly_job_is_refused_and_the_cheaper_one_is_a_click_away(visit, workspace):
    rng = np.random.default_rng(0)
    table = {"x": rng.normal(size=50_000).round(5), "y": rng.normal(size=50_000).round(5)}
    app = visit(table, settings={"method": "leave_one_out"})
    assert "50,000 splits of 50,000 examples are too much work" in said(compare(app))
    assert workspace.session.fits is None
    app = rerun(app.button("own-cheaper").click())
    assert "on the same 10 splits" in said(app) and workspace.session.scored.board.splits == 10


def test_a_method_that_splits_copies_is_flagged_and_flatters(visit, workspace):
    rng = np.random.default_rng(0)
    noise = pd.DataFrame(rng.normal(size=(60, 3))).add_prefix("x").assign(y=["a", "b"] * 30)
    app = compare(visit(pd.concat([noise] * 2), settings={"models": "knn", "neighbours": "1"}))
    nearest = ec.learner("knn", k=1)
    honest = workspace.session.scored.board.standings[nearest].estimate
    assert "60 rows repeat another" in said(app) and "too good" not in said(app)
    workspace.change(lambda session: session.set("method", "kfold"))
    assert "settings have changed" in said(rerun(app))
    compare(app)
    assert workspace.session.scored.board.standings[nearest].estimate > honest + 0.2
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
        (PRICES, {"method": "holdout"}, r"MAE is \d(,\d{3}){3}\b"),
    ],
)
def test_awkward_tables_and_settings_are_explained(visit, table, settings, words):
    text = said(compare(visit(table, settings=settings)))
    assert re.search(words, text) and not re.search(r"\bnan\b|\de\+", text)


def test_removing_the_data_takes_it_from_the_lessons_too(visit, workspace):
    rerun(visit(messy()).button("own-forget").click())
    assert workspace.upload is None and workspace.session.choices is None


def test_the_gap_chart_is_drawn_in_the_points_of_its_labels(visit, workspace):
    data = ec.load("moons")
    compare(visit(data.X.assign(y=data.y)))
    _, chart = score_charts(workspace.session.scored.board, Text("en"))
    baseline = next(trace for trace in chart.data if "text" in trace)
    assert baseline["text"] == [f"{baseline['x'][0]:+.1f}".replace("-", "−")]
    assert "%" not in chart.layout["xaxis"]["tickformat"]


def test_the_target_is_asked_for_before_anything_else(visit, workspace):
    app = upload(visit(), workspace, csv(messy().rename(columns={"y": "mark"})))
    (menu,) = [menu for menu in app.selectbox if menu.label == "What do you want to predict?"]
    assert menu.value is None and workspace.upload is None
    assert [header.value[0] for header in app.header] == ["1", "2"]
    assert "to predict `mark`" in said(choose(app, "What do you want", "mark"))


def test_groups_are_asked_about_and_both_scores_show_after_either_answer(visit, workspace):
    table, nearest = visits(), ec.learner("knn", k=5)
    app = compare(visit(table, settings={"models": "knn"}))
    (question,) = app.radio
    assert "40 values of `Patient`" in question.label and question.value == 0
    assert "Patient" not in workspace.upload.X and "puts the rows in" not in said(app)
    assert "each ends with two scores" in said(app)
    honest = workspace.session.scored.board.standings[nearest].estimate
    plain = ec.Dataset.from_arrays(table.iloc[:, :4], table["y"])
    random = ec.evaluate(nearest, plain, ec.kfold(plain, 3)).estimate("accuracy")
    both = f"is {random:.1%} with random folds, but {honest:.1%} with 3-fold cross-validation by"
    assert both in said(app) and random > honest + 0.2

    app = compare(rerun(question.set_value(1)))
    assert workspace.upload.groups is None and workspace.session.job.method == "kfold"
    assert "each ends with two scores" not in said(app)
    assert "with random folds, but" in said(app) and "You answered no" in said(app)
    choose(app, "Group column", "Patient")
    assert app.radio[0].value == 0 and workspace.upload.groups is not None


def test_time_order_is_asked_about_and_the_tested_rows_are_counted(visit, workspace):
    walk = np.random.default_rng(0).normal(size=120).cumsum() + np.arange(120)
    app = compare(visit({"day": pd.date_range("2024-01-01", periods=120), "y": walk}))
    assert "in the order of `day`" in app.radio[0].label
    assert "90 of the 120 examples were tested" in said(app) and "random folds, but" in said(app)
    rerun(app.radio[0].set_value(1))
    assert workspace.upload.times is None


def test_uneven_test_sets_are_announced(visit):
    table = visits().assign(Patient=lambda rows: rows["Patient"].mask(rows.index < 180, "P0"))
    assert "The test sets hold from" in said(compare(visit(table, group="Patient")))


def test_another_positive_class_keeps_the_fits(visit, workspace):
    app = compare(visit(messy(), settings={"metric": "recall"}))
    fits, tree = workspace.session.fits, ec.learner("tree", max_depth=4)
    for label in ("trượt", "đỗ"):
        choose(app, "Positive class", label)
        board = workspace.session.scored.board
        row = board.mistakes[tree].loc[label]
        assert board.standings[tree].estimate == pytest.approx(row[label] / row.sum())
        assert (
            workspace.session.fits is fits
            and workspace.upload.classes[workspace.upload.positive] == label
        )


def test_the_group_is_no_feature_after_use_all(visit, workspace):
    app = rerun(visit(messy()).button("own-use-all").click())
    choose(choose(app, "Group column", "family"), "Time column", "week")
    assert not {"family", "week"} & set(workspace.upload.X)


@pytest.mark.parametrize(
    ("answer", "first"), [("Year first", "2023-12-20"), ("Year last", "2020-12-23")]
)
def test_an_ambiguous_year_waits_for_a_choice(visit, workspace, answer, first):
    app = visit({"day": ["23-12-20", "22-11-21", "21-10-22"], "y": [1.5, 2.5, 4.0]})
    assert "could start or end with the year" in said(app) and workspace.upload is None
    rerun(next(button for button in app.button if button.label == answer).click())
    assert workspace.upload.X["day"][0] == pd.Timestamp(first)


def test_rows_can_be_left_out_by_hand_and_a_slip_loses_nothing(visit, workspace):
    app = visit(messy())
    rerun(app.text_input[0].set_value("2, 5 - 7"))
    assert set(range(2, 50)) - set(workspace.upload.rows) == {2, 5, 6, 7}
    assert "You left out 4 rows" in said(compare(app))
    for slip, words in {"2, five": "`five` is no row number", "2-60": "Row 50 cannot"}.items():
        assert words in said(rerun(app.text_input[0].set_value(slip)))
        assert app.text_input[0].value == slip and workspace.session.scored.board.n == 44


def test_the_sheet_is_named_and_the_others_offered_also_after_a_refusal(visit, workspace):
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        pd.DataFrame({"About": ["A survey"]}).to_excel(writer, sheet_name="Cover", index=False)
        for name, rows in {"2023": 48, "2024": 40}.items():
            messy(rows).to_excel(writer, sheet_name=name, index=False)
    app = upload(visit(), workspace, book.getvalue(), "survey.xlsx")
    assert "`survey.xlsx`, sheet `2023`: **48** rows" in said(app)
    assert "could not be read" in said(choose(app, "Sheet", "Cover"))
    assert "sheet `2024`: **40** rows" in said(choose(app, "Try another sheet", "2024"))
    compare(app)
    assert "sheet `2024`" in prose_of(report(workspace.session, Text("en")).blocks)


def test_models_with_the_same_score_are_said_to_tie():
    size = np.r_[np.linspace(0, 1, 30), np.linspace(5, 6, 30)]
    apart = pd.DataFrame({"size": size, "y": np.where(size > 3, "large", "small")})
    board = compared(opened(apart), models="knn,tree").scored.board
    said = verdict(board, Text("en"))
    assert "tie for the best accuracy: **100.0%**" in said and "runner-up" not in said
