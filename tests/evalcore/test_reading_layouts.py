"""Sheets, merged cells, totals and other programs' headers."""

import io
import struct
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

import evalcore as ec
from evalcore.reading import read_table, sheet_names, understand

REGIONS = ["North", "Centre", "South"]
NAMES = ["Region", "Units", "Sales"]
ROWS = [[REGIONS[i // 10], 5 + i * 7 % 31, 100 + i * i * 37 % 800] for i in range(30)]
COVER = [["Sales report"], ["Author", "Office"], ["Year", 2024], ["Version", 2], ["Pages", 3]]
DICTIONARY = [["Column", "Type", "Meaning"], *([name, "text", f"The {name}"] for name in NAMES)]


def workbook(*, hidden=(), merged=(), stray=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        book.active = sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
    for cells in merged:
        sheet.merge_cells(cells)
    if stray:
        sheet[stray] = "x"
    book.save(file := io.BytesIO())
    return file.getvalue()


def csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def examples(table):
    return understand(table, group=False).values.to_numpy().tolist()


@pytest.mark.parametrize(
    "before",
    [
        {"Cover": COVER},
        {"Empty": [], "Dictionary": DICTIONARY},
        {"Summary": [["Month", *REGIONS], [1, 4, 5, 6], [2, 7, 8, 9]]},
        {"Old": [NAMES, *ROWS, *ROWS], "hidden": ["Old"]},
    ],
    ids=lambda sheets: next(iter(sheets)),
)
def test_the_sheet_with_the_real_table_is_taken(before):
    table = read_table(workbook(**before, Data=[NAMES, *ROWS]))
    assert (table.sheet, examples(table)) == ("Data", ROWS)
    assert table.sheets == (*(name for name in before if name != "hidden"), "Data")


def test_a_dictionary_may_be_the_larger_and_a_real_table_the_smaller():
    assert read_table(workbook(About=DICTIONARY, Data=[NAMES, *ROWS[:2]])).sheet == "Data"
    assert read_table(workbook(Test=[NAMES, *ROWS], Train=[NAMES, *ROWS * 9])).sheet == "Test"


def test_sheets_can_be_offered_after_a_refusal():
    content = workbook(Cover=[["Nothing here"]], Data=[NAMES, *ROWS], hidden=["Data"])
    with pytest.raises(ec.EvaluationError):
        read_table(content)
    assert sheet_names(content) == ("Cover", "Data")
    assert examples(read_table(content, sheet="Data")) == ROWS
    assert sheet_names(csv(ROWS)) == sheet_names(b"PK\x03\x04 cut short") == ()


def test_a_stray_cell_is_located_before_its_sheet_is_loaded(monkeypatch):
    content = workbook(Clean=[NAMES, *ROWS], Data=[NAMES, *ROWS], stray="GI99001")
    assert examples(read_table(content, sheet="Clean")) == ROWS
    monkeypatch.delattr("python_calamine.CalamineWorkbook.get_sheet_by_name")
    with pytest.raises(ec.EvaluationError) as error:
        read_table(content, sheet="Data")
    assert error.value.code == "stray_cell"
    assert error.value.values == {"sheet": "Data", "row": 99_001, "column": 191}


@pytest.mark.parametrize(("part", "name"), [("content.xml", ".ods"), ("xl/workbook.bin", ".xlsb")])
def test_a_workbook_of_unknown_extent_is_refused_by_name_unopened(monkeypatch, part, name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(part, "")
    monkeypatch.delattr("evalcore.reading.workbooks.CalamineWorkbook")
    with pytest.raises(ec.EvaluationError, match=rf"{name}.*Save the table as .*\.xlsx"):
        read_table(content.getvalue())
    assert sheet_names(content.getvalue()) == ()


def test_an_old_workbook_states_its_size_before_it_is_opened():
    dimensions = struct.pack("<HHIIHHH", 0x200, 14, 0, 65_001, 0, 251, 0)
    with pytest.raises(ec.EvaluationError, match="row 65001 and column 251"):
        read_table(b"\xd0\xcf\x11\xe0" + dimensions)


def test_a_long_stored_number_keeps_its_digits():
    table = read_table(workbook(Data=[["Card", "y"], [2 * 10**17, 1.5], [3 * 10**17, 2]]))
    assert table.cells["Card"].tolist() == [str(2 * 10**17), str(3 * 10**17)]


def test_merged_cells_hold_their_value_but_titles_and_headings_are_no_examples():
    rows = [["Sales report"], NAMES, *ROWS[:10], ["The rest"], *ROWS[10:], ["Signed"]]
    merged = ["B2:D2", "B4:B13", "B14:D14", "B15:B24", "B25:B34", "B35:D35"]
    table = read_table(workbook(Data=[[], *([None, *row] for row in rows)], merged=merged))
    assert (list(table.cells), examples(table), table.skipped) == (NAMES, ROWS, (2, 14, 35))


@pytest.mark.parametrize(
    ("upper", "lower", "merged", "names"),
    [
        ("Id,Mark,,End", ",Math,Art,", "A1:A2 B1:C1 D1:D2", "Id,Mark Math,Mark Art,End"),
        ("Id,Sales,,End", ",2019,2020,", "A1:A2 B1:C1 D1:D2", "Id,Sales 2019,Sales 2020,End"),
        ("Id,Mark,,", ",A,B,C", "A1:A2 B1:D1", "Id,Mark A,Mark B,Mark C"),
        ("May,,June,", "A,B,A,B", "A1:B1 C1:D1", "May A,May B,June A,June B"),
        ("Size,,Place,", "A,B,C,D", "A1:B1 C1:D1", "A,B,C,D"),
    ],
)
def test_names_over_two_rows(upper, lower, merged, names):
    body = [[i * 3 % 7, i * i, 40 - i, i % 4] for i in range(12)]
    rows = [["Title"], upper.split(","), lower.split(","), *body]
    for content in (workbook(Data=rows[1:], merged=merged.split()), csv(rows[1:]), csv(rows)):
        table = read_table(content)
        assert (",".join(table.cells), examples(table)) == (names, body)
        assert list(read_table(content, header=table.header).cells) == list(table.cells)


def sums(rows, how=np.sum):
    return how([row[1:] for row in rows], axis=0).round(1).tolist()


@pytest.mark.parametrize(
    ("subtotal", "total", "note"),
    [
        ("{} Total", "Grand Total", ["Source:", "Sales office", ""]),
        ("Subtotal", "Total", ["* Provisional", "", ""]),
        ("Total", "TOTAL (30 shops)", ["Checked by", "the office", "in May"]),
        ("Cộng {}", "Tổng cộng:", ["Nguồn: phòng kinh doanh", "", ""]),
        (unicodedata.normalize("NFD", "Tổng {}"), "TỔNG SỐ", ["Người lập", "", "Giám đốc"]),
    ],
)
@pytest.mark.parametrize("above", [False, True])
def test_subtotals_totals_and_notes_are_left_out_and_listed(subtotal, total, note, above):
    rows = [NAMES]
    for block in (ROWS[:10], ROWS[10:20], ROWS[20:]):
        summary = [subtotal.format(block[0][0]), *sums(block)]
        rows += [summary, *block] if above else [*block, summary]
    rows += [[total, *sums(ROWS)], ["Trung bình", *sums(ROWS, np.mean)], note]
    for content in (csv(rows), workbook(Data=rows)):
        table = read_table(content)
        assert examples(table) == ROWS
        assert table.skipped == (*((2, 13, 24) if above else (12, 23, 34)), 35, 36, 37)


@pytest.mark.parametrize("label", ["Total", "Total Recall", "Tổng công ty A", "Trung bình"])
@pytest.mark.parametrize("every", [2, 3, 7, 25])
def test_a_label_like_total_on_rows_that_sum_nothing_is_an_example(label, every):
    rows = [[label if i % every == 1 else row[0], *row[1:]] for i, row in enumerate(ROWS)]
    assert examples(read_table(csv([NAMES, *rows]))) == rows


def test_quantities_under_their_total_are_no_notes():
    rows = [["All shops total", f"{sum(row[1] for row in ROWS[:9])} kg"]]
    rows += [[region, f"{units} kg"] for region, units, _ in ROWS[:9]]
    assert examples(read_table(csv([NAMES[:2], *rows]))) == [row[:2] for row in ROWS[:9]]


def test_a_last_example_with_gaps_is_no_note():
    rows = [["Name", "Units", "Result"], *([f"N{i}", i * i, "pass"] for i in range(9))]
    assert len(read_table(csv([*rows, ["Z", "", "fail"]])).cells) == 10
    assert len(read_table(csv([*rows, [], ["Made by", "", "the office"]])).cells) == 9


def test_rows_are_left_out_by_the_files_numbers():
    content = csv([["Title"], NAMES, *ROWS[:10], ["North Total", *sums(ROWS[:10])], *ROWS[10:]])
    table = read_table(content, exclude_rows=[3, 13, *range(24, 34)])
    assert examples(table) == ROWS[1:20]
    assert (table.skipped, table.excluded) == ((1, 13), (3, *range(24, 34)))
    with pytest.warns(UserWarning) as said:
        data = ec.read_dataset(csv([NAMES, *ROWS, [1, 2, 3, 4]]), "Sales", exclude_rows=[2, 32])
    assert data.rows.tolist() == list(range(3, 32))
    assert any("2 rows are left out by hand" in str(warning.message) for warning in said)
    for row in (0, 34, "3"):
        with pytest.raises(ec.EvaluationError, match="from 1 to 33"):
            read_table(content, exclude_rows=[row])


def test_arff_as_weka_reads_it():
    table = read_table(
        "@relation 'a b' % note\n@attribute a REAL [0,10]\n@attribute 'b\\'s' numeric % remark\n"
        "@attribute c{'x, y', '50%'} % labels\n@attribute\tlast { yes no }\n@DATA\n"
        "1.234,2,'x, y',no,\n3\t4\t\"50%\"\tyes % checked\n5 , ? , ? , no, {2}\n{1 7, 3 no}\n"
    )
    assert (list(table.cells), table.target) == (["a", "b's", "c", "last"], "last")
    assert understand(table).values.fillna({"b's": -1, "c": ""}).to_numpy().tolist() == [
        [1.234, 2, "x, y", "no"],
        [3, 4, "50%", "yes"],
        [5, -1, "", "no"],
        [0, 7, "x, y", "no"],
    ]


@pytest.mark.parametrize(
    ("pattern", "value", "moment"),
    [
        ("", "2024-02-01T08:30:00", "2024-02-01 08:30"),
        ('"dd/MM/yyyy"', "01/02/2024", "2024-02-01"),
        ("MM/dd/yyyy", "01/02/2024", "2024-01-02"),
        ("yy-MM-dd", "23-12-20", "2023-12-20"),
        ("yyyyMMdd", "20240201", "2024-02-01"),
        ("yyyy", "1999", "1999-01-01"),
        ("\"d MMM yyyy 'at' h:mm a\"", "'1 Feb 2024 at 8:30 PM'", "2024-02-01 20:30"),
    ],
)
def test_arff_dates_follow_the_declared_pattern(pattern, value, moment):
    header = f"@relation r\n@attribute day date {pattern}\n@attribute y real\n@data\n"
    day = understand(read_table(f"{header}{value},1\n?,2\n")).columns["day"]
    assert (day.values.iloc[0], day.ambiguous) == (pd.Timestamp(moment), None)
    with pytest.raises(ec.EvaluationError, match="line 6"):
        read_table(f"{header}{value},1\nsoon,2\n")


@pytest.mark.parametrize(
    "header",
    [
        "a\tkind\tcode\tb\ncontinuous\tdiscrete\td\tcontinuous\n\tclass\t\tmeta\n",
        "a\tkind\tcode\tb\nc\tno yes\t1 2 3\tc\nunit=cm\tc\t\ti\n",
        "C#a\tcD#kind\tD#code\tmC#b\n",
    ],
)
def test_oranges_headers(header):
    body = "".join(f"{i * 1.5}\t{['no', 'yes'][i % 2]}\t{i % 3 + 1}\t{i * i}\n" for i in range(12))
    table = read_table(header + body)
    reading = understand(table)
    assert (reading.target, reading.features, len(reading.dataset)) == ("kind", ["a", "code"], 12)
    assert (reading.columns["code"].kind, table.skipped) == ("category", ())
    assert "b" in understand(table, use={"b": True}).features


def test_single_letters_are_no_orange_header():
    assert len(read_table("cap,stem\nc,d\nc,m\nx,d\nc,d\nx,m\n").cells) == 5
