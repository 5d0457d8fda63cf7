import contextlib
import io
import json
import unicodedata
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.cli.options import RowFormat, print_rows


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        print_rows(*arguments)
    return output.getvalue()


def test_a_table_is_aligned():
    rows = [{"word": "柠檬", "n": 1200, "score": 0.5}, {"word": "[red]x[/]", "n": None, "score": 1e-9}]
    assert printed(rows, None).splitlines() == [
        "word          n     score",
        "---------  ----  --------",
        "柠檬       1200     0.500",
        "[red]x[/]        1.00e-09",
    ]


def test_no_rows():
    assert [printed([], format, ["a", "b"]) for format in RowFormat] == ["a  b\n-  -\n", "a\tb\n", "[]\n"]
    assert [printed([], format) for format in RowFormat] == ["", "", "[]\n"]


@pytest.mark.parametrize("format", RowFormat)
def test_rows_stream(format, capsys):
    def rows():
        for n in count():
            yield {"n": n}
            if n == 1500:
                raise EOFError

    with pytest.raises(EOFError):
        print_rows(rows(), format)
    assert "1499" in capsys.readouterr().out


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text() | st.text("a\t\n\r\x1b\x9b\u2028\u202e"))
def test_text_stays_text(text):
    rows = [{"a": text, "b": [text]}]
    assert json.loads(printed(rows, RowFormat.json)) == rows
    assert [line.count("\t") for line in printed(rows, RowFormat.tsv).splitlines()] == [1, 1]
    table = printed(rows, RowFormat.table)
    assert [c for c in table if unicodedata.category(c) == "Cc" or c == "\u202e"] == ["\n"] * 3


def test_a_spreadsheet_computes_no_cell():
    rows = [{"=a": " =1+1", "b": -2, "c": '"Sour," he said', "d": "a=b"}]
    assert printed(rows, RowFormat.tsv) == "'=a\tb\tc\td\n' =1+1\t-2\t'\"Sour,\" he said\ta=b\n"
