"""Dates, times and numbers with units, as people write them."""

import numpy as np
import pandas as pd
import pytest

import evalcore as ec
from evalcore.reading import read_table, understand

NAN = np.nan


def read(cells, **choices):
    columns = {"x": cells, "other": np.arange(len(cells)) % 3, "y": np.arange(len(cells)) % 2}
    return understand(read_table(pd.DataFrame(columns).to_csv(sep=";", index=False)), **choices)


def moments(cells, **choices):
    column = read(cells, **choices).columns["x"]
    assert (column.kind, column.ambiguous) == ("date", None)
    return column.values.tolist()


def refusal(reading):
    with pytest.raises(ec.EvaluationError) as error:
        _ = reading.dataset
    return error.value


MONTHS = pd.date_range("1998-10-01", periods=40, freq="MS")
MONTH_FORMS = ["%b-%y", "%b %y", "%B '%y", "%b-%Y", "%Y %b", "%YM%m", "Tháng %m/%Y", "T%m/%Y"]


@pytest.mark.parametrize("form", [*MONTH_FORMS, "tháng %m năm %Y", "%m/%Y"])
def test_months(form):
    for months in (MONTHS, MONTHS.shift(243), MONTHS.shift(243)[[7, 30, 2]]):
        assert moments(months.strftime(form)) == months.tolist()


@pytest.mark.parametrize("form", ["{:%b} {:%d}", "{:%b}-{.day}"])
def test_days_without_a_year_are_no_months_and_keep_their_order(form):
    days = pd.date_range("2000-11-10", periods=90)
    assert moments([form.format(day, day) for day in days]) == days.tolist()


@pytest.mark.parametrize(
    "form", ["{y}-Q{q}", "{y}Q{q}", "{y} q{q}", "Q{q} {y}", "Q{q}/{y}", "Quý {roman} năm {y}"]
)
def test_quarters(form):
    starts = pd.date_range("2010-01-01", periods=9, freq="QS")
    romans = ["", "I", "II", "III", "IV"]
    cells = [form.format(y=d.year, q=d.quarter, roman=romans[d.quarter]) for d in starts]
    assert moments(cells) == starts.tolist()


@pytest.mark.parametrize(("am", "pm"), [(" AM", " PM"), (" SA", " CH"), ("am", "\u202fp.m.")])
@pytest.mark.parametrize("form", ["31/12/2024 {}", "{} 31/12/2024", "2024-12-31 {}", "{}"])
def test_halves_of_the_day(form, am, pm):
    cells = [
        form.format(time) for time in ("8:30" + pm, "12:15" + am, "12:00:00" + pm, "8:30" + am)
    ]
    hours = [20.5, 0.25, 12, 8.5]
    if form == "{}":
        assert read(cells).columns["x"].values.tolist() == hours
    else:
        assert moments(cells) == [pd.Timestamp("2024-12-31") + pd.Timedelta(hours=h) for h in hours]


def test_vietnamese_dates_in_words():
    cells = ["ngày 5 tháng 1 năm 2020", "2 thg 11, 2021"]
    assert moments(cells) == [pd.Timestamp("2020-01-05"), pd.Timestamp("2021-11-02")]


@pytest.mark.parametrize("mark", "-/.")
def test_a_short_year_at_either_end_is_asked_about(mark):
    cells = [text.replace("-", mark) for text in ("23-12-20", "23-12-21", "23-12-22")]
    error = refusal(read(cells))
    assert (error.code, error.values["value"]) == ("ambiguous_year", cells[0])
    assert moments(cells, year_first=True)[0] == pd.Timestamp("2023-12-20")
    assert moments(cells, day_first=True)[0] == pd.Timestamp("2020-12-23")
    assert moments(cells, year_first=False)[0] == pd.Timestamp("2020-12-23")


def test_a_column_may_settle_its_own_year():
    assert moments(["23-12-20", "23-12-31", "99-01-05"])[2] == pd.Timestamp("1999-01-05")
    assert moments(["23-12-20", "05-01-99"])[0] == pd.Timestamp("2020-12-23")
    assert moments(["23/12/20", "24/12/20", "02/01/21"])[2] == pd.Timestamp("2021-01-02")
    assert refusal(read(["01-02-03", "04-05-06"], year_first=False)).code == "ambiguous_date"


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["60 m²", "54,5m2", "?", "80"], [60, 54.5, NAN, 80], "m2"),
        (["3,2 tỷ", "850 triệu", "1 tỷ", "2,5 tỉ"], [3.2, 0.85, 1, 2.5], "tỷ"),
        (["3,2 tỷ", "4 tỷ", "850.000.000 đ", "900 triệu đồng"], [3.2, 4, 0.85, 0.9], "tỷ"),
        (["3,2 tỷ", "4 tỷ", "3,5", "850000000"], None, None),
        (["3,2 tỷ", "4 tỷ", "3,5"], [3.2, 4, 3.5], "tỷ"),
        (["3,2 tỷ", "4 tỷ", "850"], None, None),
        (["1.5 kg", "2 kg", "500 g", "2 KG", "0"], [1.5, 2, 0.5, 2, 0], "kg"),
        (["170 cm", "1.65 m", "180 cm"], [170, 165, 180], "cm"),
        (["950", "1.2K", "3M", "40", "7"], [950, 1200, 3e6, 40, 7], None),
        (["$1.2M", "$850K", "$2M", "-$3M"], [1.2, 0.85, 2, -3], "M $"),
        (["2 years", "1 year", "6 months", "3 years"], [2, 1, 0.5, 3], "years"),
        (["3 rooms", "1 room", "2 rooms"], [3, 1, 2], "rooms"),
        (["12 triệu/tháng", "900 nghìn/tháng", "7 triệu/tháng"], [12, 0.9, 7], "triệu/tháng"),
        (["-3 °C", "21,5 °C"], [-3, 21.5], "°C"),
        (["60 kg", "70 kg", "500"], None, None),
        (["$5", "120.000 ₫", "$7"], None, None),
        (["20 °C", "70 °F", "22 °C"], None, None),
    ],
)
def test_units_are_converted_or_refused(cells, numbers, unit):
    reading = read(cells)
    if numbers is None:
        assert refusal(reading).code == "mixed_units"
        assert "x" not in read(cells, use={"x": False}).dataset.X
    else:
        np.testing.assert_allclose(reading.dataset.X["x"], numbers, rtol=1e-12)
        assert reading.columns["x"].unit == unit


@pytest.mark.parametrize(
    "cells",
    [
        ["1st", "2nd", "3rd"],
        ["10A", "11A", "12A"],
        ["10A", "10B", "11B", "11C"],
        ["1", "2", "3 or more"],
        ["1 Low", "2 High", "2 High"],
        ["12 Main St", "4 Oak Rd", "7 Main St"],
        ["59:30", "1:02:10", "58:05"],
        ["2G", "3G", "4G"],
    ],
)
def test_labels_that_start_with_a_number_stay_labels(cells):
    assert read(cells * 4).columns["x"].kind == "category"


def test_a_rare_cell_in_another_unit_is_missing_and_pointed_out():
    reading = read([*(f"{i},5 tỷ" for i in range(20)), "50 triệu/m²"])
    assert reading.dataset.X["x"].tolist()[:20] == [i + 0.5 for i in range(20)]
    assert dict(reading.findings)["unreadable_cells"]["value"] == "50 triệu/m²"


def test_a_table_of_quantities_alone_is_a_regression_with_or_without_names():
    rows = "".join(f"{40 + 3 * i} m²;{2 + i // 4},{i % 4 + 1} tỷ\n" for i in range(12))
    for content in ("Diện tích;Giá\n" + rows, rows):
        data = understand(read_table(content)).dataset
        assert (data.task, len(data), data.X.iloc[1, 0], data.y[1]) == ("regression", 12, 43, 2.2)
    assert list(read_table("100m,400m\n10.5,47\n11.2,49\n10.9,48").cells) == ["100m", "400m"]
