"""Counts for each value of a column, or for each file."""

import polars as pl
import pytest
import typer
from typer.testing import CliRunner

from cypher.errors import InputError
from kg.cli.scan import scan
from loaders.corpus.formats import pieces
from loaders.corpus.sources import find_sources

REVIEWS = pl.DataFrame(
    {
        "Shop": [7, 12, 7, None],
        "text": ["A <b>red</b> apple", "The apple is not red. A red apple.", "A red apple. " * 200, "A red apple."],
    }
)


def printed(*arguments):
    (app := typer.Typer()).command()(scan)
    output = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout
    return [line.split("\t") for line in output.splitlines()]


@pytest.mark.parametrize(("name", "writer"), [("a.csv", "csv"), ("a.jsonl", "ndjson"), ("a.parquet", "parquet")])
def test_groups_by_a_column(write, small_blocks, name, writer):
    getattr(REVIEWS, f"write_{writer}")(path := write(name, ""))
    assert printed(path, "--group-by", "shop") == [
        ["noun", "adjective", "count", "negated", "group"],
        ["apple", "red", "201", "0", "7"],
        ["apple", "red", "1", "1", "12"],
        ["apple", "red", "1", "0", ""],
    ]
    with pytest.raises(InputError, match=r"no column 'town' among 'Shop', 'text'.*--group-by"):
        printed(path, "--group-by", "town")


def test_groups_by_file_tell_equal_names_apart(write):
    write("north/a.txt", "A red apple.")
    folder = write("south/a.txt", "red apple\t30\n").parent.parent
    assert [row[2:] for row in printed(folder, "--group-by", "file")[1:]] == [
        ["30", "0", "south/a.txt"],
        ["1", "0", "north/a.txt"],
    ]


def test_a_file_without_columns_is_in_no_group(write, caplog):
    assert printed(write("a.txt", "A red apple."), "--group-by", "shop")[1:] == [["apple", "red", "1", "0", ""]]
    assert "a.txt has no columns" in caplog.text


def test_many_groups_share_one_piece(write, scanned):
    path = write("a.csv", "shop,text\n" + "".join(f"s{n},A red apple.\n" for n in range(10_000)))
    assert len(list(pieces(*find_sources([path], group_by="shop")))) == 1
    assert scanned(path, group_by="shop")["group_counts"].to_list() == [[1] * 10_000]
