"""Formats, layouts and limits."""

import datetime
import io
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

import evalcore as ec
from evalcore.reading import MOST_BYTES, limits, read_table, understand

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

NAMES = ["Area", "Rooms", "Quận"]
ROWS = [[30.5 + 7 * i, 1 + i * i % 5, ["Huế", "Đống", "Ba"][i % 3]] for i in range(12)]


def text(separator=",", names=NAMES, decimal=".", end="\n"):
    lines = [names, *ROWS] if names else ROWS
    return "".join(separator.join(str(c).replace(".", decimal) for c in r) + end for r in lines)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def packed(compression):
    pd.DataFrame(ROWS).to_csv(file := io.BytesIO(), compression=compression)
    return file.getvalue()


def refusal(source, **options):
    with pytest.raises(ec.EvaluationError) as error:
        ec.read_dataset(source, **options)
    return error.value


JSON = {"format": "JSON"}
ARFF = "% note\n@RELATION r\n@attribute Area real\n@attribute\tRooms integer\n"
ARFF += "@attribute 'Quận' {Huế,Đống,Ba}\n@data\n"

SAME_TABLE = {
    "commas": text(),
    "tabs in UTF-16": text("\t", end="\r\n").encode("utf-16"),
    "byte-order mark": text().encode("utf-8-sig"),
    "separate accents": unicodedata.normalize("NFD", text()).encode(),
    "semicolons and decimal commas": text(";", decimal=","),
    "bars": text("|"),
    "runs of spaces": text("    "),
    "one space and decimal commas": text(" ", decimal=","),
    "space after comma": text(", "),
    "old Mac": text(end="\r"),
    "trailing separator": text(end=",\n"),
    "empty rows": text(end="\n,,\n"),
    "title": "Giá nhà;;\n;;\n" + text(";"),
    "export details": "Exported,2024-01-31\nRows,12\n\n" + text(),
    "separator line": "sep=;\n" + text(";"),
    "group names": "Size,,Place\n" + text(),
    "units": text().replace("\n", "\nm2,count,\n", 1),
    "total and note": text() + "Total,30,\nSource: a survey,,\n",
    "repeated header": text().replace("\n72.5", "\nArea,Rooms,Quận\n72.5"),
    "Markdown": text("|").replace("\n", "\n---|---|---\n", 1),
    "no header": text(names=None),
    "no header, decimal commas": text(";", names=None, decimal=","),
    "file object": io.BytesIO(text().encode()),
    "text file object": io.StringIO(text()),
    "workbook": workbook(notes=[["Read me"]], data=[["Title"], [], NAMES, *ROWS]),
    "ARFF": (ARFF + text(names=None)).encode(),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_of_a_table_reads_alike(form):
    data = ec.read_dataset(SAME_TABLE[form])
    assert data.X.assign(y=data.y).to_numpy().tolist() == ROWS
    named = "no header" not in form
    assert [*data.X, data.y.name] == (NAMES if named else ["Column 1", "Column 2", "Column 3"])


def test_only_read_dataset_takes_a_string_for_a_path(tmp_path):
    (path := tmp_path / "flats.csv").write_bytes(text().encode())
    assert ec.read_dataset(str(path)).name == ec.read_dataset(path).name == "flats.csv"
    with pytest.raises(ec.EvaluationError, match="No table"):
        read_table(str(path))
    assert refusal(tmp_path / "none.csv").code == "no_file"


def test_code_pages():
    western = "Größe;Stadt\n1;Zürich\n5;Genève\n3;Zürich\n"
    assert ec.read_dataset(western.encode("cp1252")).classes.tolist() == ["Genève", "Zürich"]
    named = ec.read_dataset("x,y\n1,да\n5,нет\n".encode("cp1251"), encoding="cp1251")
    assert named.y.tolist() == ["да", "нет"]


def test_rows_keep_the_files_numbers():
    table = read_table("Title\n\nx,y\n5,a\n\n3,b\n4,\n9,a\n")
    assert (table.header, table.skipped) == (3, (1,))
    data = understand(table).dataset
    assert data.rows.tolist() == [4, 6, 8]
    assert data.take([2, 0]).rows.tolist() == [8, 4]
    assert read_table(ARFF + "1,2,Ba\n% note\n3,4,Huế").cells.index.tolist() == [7, 9]


def test_header_and_separator_can_be_chosen():
    assert len(read_table(text(), header=0).cells) == 13
    assert list(read_table(text(), header=2).cells) == ["30.5", "1", "Huế"]
    assert list(read_table("a;b,c\n1;2,3\n4;5,6", separator=",").cells) == ["a;b", "c"]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("x,x,X,,x (2)\n1,2,3,4,5\n6,7,8,9,1", ["x", "x (2)", "X (3)", "Column 4", "x (2) (2)"]),
        ("2019,2020,2021\n5,8,1\n6,2,9\n3,3,4", ["2019", "2020", "2021"]),
        ("sky,play\nsun,no\nrain,yes\nsun,no\nrain,no\nsun,yes", ["sky", "play"]),
        ("sun,no\nrain,yes\nsun,no\nrain,no\nsun,yes", ["Column 1", "Column 2"]),
        ("oops,2.5,7\n1,3.5,2\n4,1.5,9\n2,8.5,3", ["Column 1", "Column 2", "Column 3"]),
        ('"x" "y"\n"1" 4.5 "a"\n"2" 3.5 "b"', ["Column 1", "x", "y"]),
        ("Home town   Age\nBa Vi       31\nHue         28", ["Home town", "Age"]),
        ('18.0   8   307.0\t"ford pinto"\n15.0   6   350.0\t"vw"', [f"Column {i}" for i in "1234"]),
        ('<b>x</b>,=1+1,"*a* ""q"""\n1,2,3\n5,1,9', ["<b>x</b>", "=1+1", '*a* "q"']),
    ],
)
def test_column_names(content, names):
    assert list(read_table(content).cells) == names


def test_sheets_and_stored_values():
    day = datetime.date
    second = [["x", "when", "y"], [1.234, day(2024, 2, 1), "a"], [5.678, day(2024, 3, 2), "b"]]
    content = workbook(first=[NAMES, *ROWS], second=second)
    table = read_table(content)
    assert (table.sheet, table.sheets) == ("first", ("first", "second"))
    X = ec.read_dataset(content, sheet="second").X
    assert X["x"].tolist() == [1.234, 5.678]
    assert X["when"].dt.month.tolist() == [2, 3]
    assert refusal(content, sheet="third").code == "unknown_choice"


def test_arff_types():
    header = "@relation r\n@attribute code {1,2}\n@attribute 'a note' string\n"
    header += '@attribute day date "yyyy-MM-dd"\n@attribute n integer\n@data\n'
    reading = understand(read_table(header + "1,'x, y',2024-01-05,2.5\n2,ở,?,4\n"))
    kinds = [column.kind for column in reading.columns.values()]
    assert kinds == ["category", "category", "date", "number"]
    assert reading.dataset.y.tolist() == [2.5, 4]


@pytest.mark.parametrize(
    ("content", "code", "values"),
    [
        (b"", "empty_file", {}),
        (" \n\n", "empty_file", {}),
        (workbook(empty=[]), "empty_file", {}),
        (b"a,b,c", "no_examples", {"count": 0}),
        (workbook(names=[NAMES]), "no_examples", {"count": 0}),
        (ARFF, "no_examples", {"count": 0}),
        (b"\x89PNG\r\n\x1a\n" + np.random.default_rng(0).bytes(3000), "not_a_table", {}),
        (b"%PDF-1.4\n1 0 obj\n2 0 obj\n", "not_a_table", {}),
        (b"PK\x03\x04 cut short", "not_a_table", {}),
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4},\n{"a": 3, "b": 4}]', "other_format", JSON),
        (b'{"a": 1, "b": 2}\n{"a": 3, "b": 4}\n', "other_format", JSON),
        (pd.DataFrame(ROWS, columns=NAMES).to_parquet(), "other_format", {"format": "Parquet"}),
        (packed("zip"), "packed_file", {"format": "zip"}),
        (packed("gzip"), "packed_file", {"format": "gzip"}),
        (packed("bz2"), "packed_file", {"format": "bzip2"}),
        (packed("xz"), "packed_file", {"format": "xz"}),
        ("Dear class\nthe test is on Monday at nine\nsee you there\n", "not_a_table", {}),
        ("x\n1\n2\n", "not_a_table", {}),
        (text() + "1,2,Ba,Vi\n", "uneven_row", {"row": 14}),
        (text(" ") + "1 Ba\n4 5 Ba\n", "uneven_row", {"row": 14}),
        (text() + '1,2,"Ba\n3,4,Ba\n', "open_quote", {"row": 14}),
        (ARFF + "1,2,Ba\n1,2,Vinh\n", "bad_arff", {"line": 8}),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_files_that_cannot_be_read(content, code, values):
    error = refusal(content)
    assert (error.code, error.values) == (code, values)


def test_limits():
    assert refusal(b"1" * (MOST_BYTES + 1)).code == "file_too_large"
    assert len(read_table("x,y\n" + "1,2\n" * 100_000).cells) == 100_000
    assert refusal("x,y\n" + "1,2\n" * 100_001).code == "too_many_rows"
    assert refusal("x,y\n" + "1,2\n" * 400_000).code == "too_many_rows"
    assert refusal(("1," * 500 + "1\n") * 3).values == {"count": 501, "most": 500}


def test_a_workbook_that_unpacks_to_far_more_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNPACKED_BYTES", 10**6)
    file = io.BytesIO(workbook(data=[NAMES, *ROWS]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 10**6)
    assert refusal(file).code == "unpacks_too_far"
