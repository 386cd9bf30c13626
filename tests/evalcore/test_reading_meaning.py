"""Cells, columns, choices and findings."""

import unicodedata

import numpy as np
import pandas as pd
import pytest

import evalcore as ec
from evalcore.reading import MISSING, read_table, understand

NAN = np.nan


def read(columns, *arguments, **choices):
    text = pd.DataFrame(columns).to_csv(sep=";", index=False)
    return understand(read_table(text, header=1), *arguments, **choices)


def beside_target(cells, name="x", **choices):
    columns = {name: cells, "other": np.arange(len(cells)) % 3, "y": np.arange(len(cells)) % 2}
    return read(columns, **choices)


def findings(reading):
    assert all(map(str, reading.findings))  # every template has its values
    return dict(reading.findings)


def refusal(reading):
    with pytest.raises(ec.EvaluationError) as error:
        _ = reading.dataset
    return error.value.code


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,5", "1.234", "2.000,25"], [1.5, 1234, 2000.25]),
        (["1.5", "1,234", "2,000.25"], [1.5, 1234, 2000.25]),
        (["1.740.000.000", "950.000"], [1.74e9, 950_000]),
        (["0.123", "1.234"], [0.123, 1.234]),
        (["1\xa0234,5", "1'000", "−3", "(4)", "5-", "1e3"], [1234.5, 1000, -3, -4, -5, 1000]),
        (["$1,200.50", "-$3", "($4)", "7 USD", "9"], [1200.5, -3, -4, 7, 9]),
        (["12%", "7,5 %"], [12, 7.5]),
        (["7 ₫", "1.200.000đ"], [7, 1_200_000]),
        (["4", "?", "NA", "", "-", "#DIV/0!", "9"], [4, NAN, NAN, NAN, NAN, NAN, 9]),
        (["4", "inf", "-Infinity", "1e999", "9"], [4, NAN, NAN, NAN, 9]),
    ],
)
def test_numbers(cells, numbers):
    np.testing.assert_array_equal(beside_target(cells).dataset.X["x"], numbers)


def test_an_ambiguous_number_waits_for_a_choice_unless_another_column_settles_it():
    cells = ["1.234", "950", "12.500"]
    reading = beside_target(cells)
    assert (reading.columns["x"].ambiguous, refusal(reading)) == ("1.234", "ambiguous_decimal")
    assert beside_target(cells, decimal=",").dataset.X["x"].tolist() == [1234, 950, 12500]
    assert beside_target(cells, decimal=".").dataset.X["x"].tolist() == [1.234, 950, 12.5]
    assert read({"x": cells, "y": ["1,5", "2", "3"]}).dataset.X["x"].tolist() == [1234, 950, 12500]
    assert ec.read_dataset("x,y\n1.234,5\n2.345,70\n3.001,9").X["x"][0] == 1.234


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "2024-12-31"],
        ["2024/2/1", "2024/12/31"],
        ["01/02/2024", "31/12/2024"],
        ["2/1/24", "12/31/24"],
        ["01.02.2024 00:00", "31.12.2024 00:00"],
        ["1 Feb 2024", "December 31, 2024"],
        ["2024-02-01T07:00:00+07:00", "2024-12-31T00:00:00Z"],
    ],
)
def test_dates(cells):
    assert beside_target(cells).dataset.X["x"].astype(str).tolist() == ["2024-02-01", "2024-12-31"]


def test_an_ambiguous_date_waits_for_a_choice():
    cells = ["01/02/2024", "03/04/2024"]
    assert refusal(beside_target(cells)) == "ambiguous_date"
    assert beside_target(cells, day_first=True).dataset.X["x"].dt.month.tolist() == [2, 4]
    assert beside_target(cells, day_first=False).dataset.X["x"].dt.month.tolist() == [1, 3]
    assert list(beside_target(cells, use={"x": False}).dataset.X) == ["other"]


def test_labels_merge_and_none_is_a_class():
    decomposed = unicodedata.normalize("NFD", "Hà Nội")
    labels = ["Hà Nội", "Hà Nội", " HÀ  NỘI", decomposed, "None", "-", "NA", "?"]
    reading = read({"x": [5, 1, 8, 3, 9, 20, 7, 40], "y": labels})
    assert reading.dataset.y.tolist() == ["Hà Nội"] * 4 + ["None", "-"]
    assert findings(reading)["merged_labels"]["value"] == "HÀ NỘI"
    assert findings(reading)["rows_without_target"] == {"count": 2, "row": 8}


def test_a_stray_word_is_pointed_out_but_an_open_ended_level_is_a_category():
    reading = beside_target([*np.arange(20) * 1.5, "about 7"])
    expected = {"column": "x", "count": 1, "row": 22, "value": "about 7"}
    assert findings(reading)["unreadable_cells"] == expected
    assert beside_target(["0", "1", "2"] * 9 + ["3+"]).columns["x"].kind == "category"


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("x", np.arange(1, 31), "row_number"),
        ("x", np.random.default_rng(0).permutation(30) + 5001, "row_number"),
        ("x", np.delete(np.arange(32), [7, 20]), "row_number"),
        ("StudentID", np.arange(30) * 977 + 13, "identifier"),
        ("x", [f"P{i}" for i in range(30)], "identifier"),
        ("x", [f"09{i * 7919:08}" for i in range(30)], "identifier"),
        ("x", [f"car model {i % 25}" for i in range(30)], "free_text"),
        ("x", [7] * 30, "constant"),
        ("x", [""] * 30, "empty"),
        ("x", ["x", ""] * 15, None),
        ("weight", np.arange(30) ** 2 + 1600, None),
        ("x", np.arange(30) + 0.5, None),
        ("year", np.arange(1990, 2020), None),
        ("age", np.arange(18, 48), None),
        ("Mã lực", np.arange(30) * 7 + 60, None),
        ("paid", np.arange(30) * 7 + 60, None),
    ],
)
def test_columns_left_out(name, cells, reason):
    reading = beside_target(cells, name)
    assert reading.columns[name].left_out == reason
    assert (name in reading.dataset.X) == (reason is None)


def test_every_item_can_be_changed():
    columns = {
        "n": range(1, 13),
        "zone": [1, 2, 3] * 4,
        "land": ["NA", "EU"] * 6,
        "size": [-999, *range(10, 120, 10)],
        "grade": [5, 6] * 5 + [7, ""],
    }
    default = read(columns)
    assert (default.target, default.task, len(default.dataset)) == ("grade", "classification", 11)
    assert default.dataset.classes.tolist() == [5, 6, 7]
    assert read(columns, task="regression").dataset.task == "regression"
    assert read(columns, " SIZE").target == read(columns, 3).target == read(columns, -2).target
    assert read(columns, fill_target="0").dataset.y.tolist()[-1] == 0
    assert read(columns, kinds={"zone": "category"}).dataset.X["zone"][0] == "1"
    changed = read(columns, use={"n": True, "zone": False})
    assert (changed.features, changed.columns["zone"].left_out) == (["n", "land", "size"], "chosen")
    assert default.columns["land"].missing == 6
    assert read(columns, missing=["?"]).columns["land"].missing == 0
    dropped = read(columns, missing=[*MISSING, "-999"], use={"land": False}, drop_incomplete=True)
    assert dropped.dataset.rows.tolist() == list(range(3, 13))
    data = read(columns, group="zone", time="n").dataset
    assert (list(data.X), data.groups[2], data.times[2]) == (["land", "size"], "3", 3)


def test_choices_that_leave_nothing_to_learn_can_still_be_shown():
    assert refusal(read({"x": [4, 9, 2], "y": ["a", "A", "a"]})) == "single_class"
    assert refusal(read({"x": [4, 4, 4], "y": ["a", "b", "a"]})) == "nothing_left"
    assert refusal(read({"x": [4, 9], "y": ["a", "b"]}, "y", "regression")) == "text_target"
    assert refusal(beside_target(["May", "June"], time="x")) == "time_without_order"
    many = read({"x": np.arange(200) % 7, "y": np.arange(200) / 4}, "y", "classification")
    assert refusal(many) == "too_many_classes"
    assert many.findings == []


def test_repeats_are_weighed_against_chance():
    rng = np.random.default_rng(0)
    measured = pd.DataFrame(rng.normal(size=(200, 3)).round(2)).assign(y=rng.integers(2, size=200))
    assert findings(read(measured)) == {}
    copied = read(pd.concat([measured, measured[:20]]))
    assert findings(copied) == {"repeated_rows": {"count": 20, "expected": 0}}
    for width in (3, 6, 9):
        coins = pd.DataFrame(rng.integers(2, size=(300, width)))
        assert list(findings(read(coins.assign(y=coins[0] | rng.integers(2, size=300))))) == [
            "chance_repeats"
        ]


def test_a_feature_that_gives_the_target_away():
    rng = np.random.default_rng(0)
    score = np.sort(rng.normal(size=200))
    noise = {"strong": score + rng.normal(size=200) / 2, "coin": rng.choice(["h", "t"], 200)}

    def giveaways(**columns):
        found = read(noise | columns).findings
        return [values["column"] for code, values in found if code == "giveaway"]

    remark = np.char.add(np.where(score > 0, "p", "f"), rng.choice(list("abc"), 200))
    assert giveaways(y=score > 0) == giveaways(y=score) == []
    assert giveaways(score=score, remark=remark, y=score > 0) == ["score", "remark"]
    assert giveaways(tax=score / 10, y=score) == ["tax"]


def test_small_classes_and_repeating_ids_are_pointed_out():
    columns = {"patient_id": np.arange(40) // 2 * 37, "x": np.arange(40) * 17 % 40 / 4}
    columns["y"] = ["a", "b"] * 19 + ["a", "rare"]
    assert findings(read(columns)) == {
        "found_group": {"column": "patient_id", "count": 20},
        "small_class": {"label": "rare", "count": 1},
    }


def test_read_dataset_warns_of_what_it_found():
    with pytest.warns(UserWarning, match="1 rows have no target"):
        assert len(ec.read_dataset("x,y\n4,1.5\n9,\n2,3.5\n")) == 2


def test_a_lone_counting_feature_is_a_measurement_unless_it_is_named_as_a_number():
    y = np.arange(10) * 1.5
    assert read({"hours": range(1, 11), "y": y}).features == ["hours"]
    assert refusal(read({"STT": range(1, 11), "y": y})) == "nothing_left"


def test_a_first_example_with_an_open_ended_level_is_no_row_of_units():
    assert len(read({"children": ["3+", "0", "1", "2"] * 8, "y": list("ab") * 16}).dataset) == 32


def test_a_constant_last_column_is_the_target_only_if_called_so():
    columns = {"x": [4, 9, 2], "y": ["a", "b", "a"]}
    reading = read(columns | {"year": [2024] * 3})
    assert (reading.target, reading.findings[0].code) == ("y", "constant_last")
    assert refusal(read(columns | {"class": ["c"] * 3})) == "single_class"


def test_spreadsheet_serial_numbers_are_dates_on_request():
    columns = {"day": [45292, 45351.75, 36526], "y": [1.5, 2, 7]}
    assert read(columns).columns["day"].kind == "number"
    days = read(columns, kinds={"day": "date"}).dataset.X["day"]
    assert days.tolist() == [*map(pd.Timestamp, ["2024-01-01", "2024-02-29 18:00", "2000-01-01"])]
