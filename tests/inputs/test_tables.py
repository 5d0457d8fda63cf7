import csv
import io

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cypher.errors import InputError
from loaders.support import tables
from loaders.support.tables import read_table

COLUMNS = {"relation": pl.String, "head": pl.String, "tail": pl.String, "weight": pl.Float64}
CLEAN = 'PartOf\thead\tbody\t0.5\nIsA\t"\tnull\t-2\nIsA\tNaN\tcafé au lait\n'
ROWS = [("PartOf", "head", "body", 0.5), ("IsA", '"', "null", -2), ("IsA", "NaN", "café au lait", None)]


def read(path, **options):
    return read_table(path, COLUMNS, required=3, **options).drop("line").rows()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        "My seeds\n\nRelation\tHead\tTail\tWeight\n" + CLEAN,
        "My seeds\t\t\t\nrel\tfrom\tto\tscore\n" + CLEAN + "\t\t\t\n",
        CLEAN.replace("\t", ", "),
        CLEAN.replace("é ", "e\u0301\u00a0"),
        CLEAN.replace("\t", ";").replace("0.5", "0,5"),
        'note,tail,head,relation,weight\nx,body,head,PartOf,.5\n,null,"""",IsA,-2\n,"café au lait",NaN,IsA,\n',
    ],
    ids=range(8),
)
def test_tables_as_people_have_them(write, content):
    assert read(write("a.tsv", content)) == ROWS


def test_labels_as_data_frames_save_them(write):
    labels = read_table(write("a.csv", "a,1.0\nb,0.0\nc,TRUE\n"), {"noun": pl.String, "label": pl.Boolean}, required=2)
    assert labels["label"].to_list() == [True, False, True]


def test_encodings_and_emptiness(write):
    assert read(write("a.tsv", CLEAN.encode("utf-16")), encoding="utf-16") == ROWS
    assert read(write("a.tsv", "")) == read(write("a.tsv", "relation,head,tail")) == []


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("IsA\tcat", "no tail"),
        ("IsA\t\tcat", "no head"),
        ("IsA\ta\tb\t1\t2", "too many cells"),
        ("IsA\ta\tb\tNaN", "the weight 'NaN' is not a number"),
        ("IsA\ta\tb\t1,234", "the weight '1,234' is not a number"),
    ],
)
def test_a_bad_row_is_placed(write, row, message):
    with pytest.raises(InputError, match=f"a.tsv, line 5: {message}"):
        read(write("a.tsv", f"{CLEAN}\n{row}\n"))


@pytest.mark.parametrize("first", ["IsA\ta\tb\tn/a\n", "IsA\ta\tb\tabout 2\n", "relation\thead\tweight\n"])
def test_a_bad_first_row_is_neither_skipped_nor_read(write, first):
    with pytest.raises(InputError, match=r"line [12]: "):
        read(write("a.tsv", first + "IsA\tcat\t1\n"))


def test_the_size_limit(write, monkeypatch):
    monkeypatch.setattr(tables, "MAX_CHARACTERS", 50)
    with pytest.raises(InputError, match="at most"):
        read(write("a.tsv", CLEAN))


CELLS = st.text("ab |\"é'", min_size=1, max_size=6).map(str.strip).filter(bool)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(CELLS, CELLS, CELLS, st.floats(-9, 9)), min_size=1), st.sampled_from("\t;,"))
def test_what_a_spreadsheet_saves_is_read_back(write, rows, separator):
    rows = [(*(cell.replace("|", separator if separator != "\t" else ",") for cell in row[:3]), row[3]) for row in rows]
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    assert read(write("a.csv", file.getvalue())) == rows
