import csv
import gzip
import io
import logging

import pytest

from cypher.errors import InputError

ROWS = [("red apple", 2**40), ('" sour lemons "', 7), ("heavy box ,", 9), ("NaN null", 3), ('" old café', 4)]
PAIRS = {"apple red": 2**40, "lemon sour": 7, "box heavy": 9, "cafe old": 4}


def tsv(rows, separator="\t"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def saved(rows, separator, quoting=csv.QUOTE_MINIMAL):
    csv.writer(file := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("name", ["2gm-0000", "grams.csv"])
@pytest.mark.parametrize(
    "content",
    [
        tsv(ROWS),
        tsv(ROWS).upper().strip(),
        "\ufeff" + tsv(ROWS).replace("\n", "\r\n\r\n"),
        "Counts of 2019\n\nngram\tcount\n" + tsv(ROWS),
        tsv(ROWS, " \t ").replace("red ", " red  ").replace("\n", "\t\n") + "\t\t\n",
        tsv(ROWS, ","),
        "ngram;count\n" + tsv(ROWS, ";"),
        saved(ROWS, "\t"),
        saved([("ngram", "count"), *ROWS], ","),
        saved(ROWS, ";", csv.QUOTE_ALL),
    ],
    ids=range(10),
)
def test_tables_as_people_have_them(write, pairs, name, content):
    assert pairs(write(name, content)) == PAIRS


@pytest.mark.parametrize("row", ["a b", "a b\tmany", "a b\t-1", "a b\t1.5", "a b\t1,234", "\t5", "a\t" + "9" * 19])
def test_a_bad_row_is_placed(write, pairs, small_blocks, row):
    with pytest.raises(InputError, match=r"a\.txt, line 202: .* is not an n-gram followed by one whole count"):
        pairs(write("a.txt", "ngram\tcount\n" + tsv(ROWS * 40) + row + "\n" + tsv(ROWS)))


@pytest.mark.parametrize(
    "content",
    ["red apple\t1.5\n" + tsv(ROWS), "red apple\tNaN\n" + tsv(ROWS), "red apple,1,234\n" + tsv(ROWS, ",")],
)
def test_a_bad_first_row_is_no_header(write, pairs, content):
    with pytest.raises(InputError, match="line 1: "):
        pairs(write("a.txt", content))


def test_prose_that_ends_in_numbers_is_text(write, pairs):
    assert pairs(write("a.txt", "A red apple, 1950\nA red apple, 1951\nA red apple, 1952")) == {"apple red": 3}


def test_an_occurrence_counts_once_across_tags_orders_and_files(write, pairs):
    bigrams = [
        "red apple",
        "red_ADJ apple",
        "red apple_NOUN",
        "red_ADJ apple_NOUN",
        "red _NOUN_",
        "_ADJ_ apple",
    ]
    longer = ["_START_ red apple", "_START_ red_ADJ apple_NOUN", "red apple _END_", "red apple _VERB_"]
    longer += ["ice cream red apple", "cream red apple .", "red apple . </S>"]
    write("2.tsv", tsv((gram, 10) for gram in bigrams))
    assert pairs(write("3.tsv", tsv((gram, 10) for gram in longer)).parent)["apple red"] == 10


def test_different_contexts_add_up(write, pairs):
    assert pairs(write("a.tsv", "a red apple\t3\nthe red apples\t4\n")) == {"apple red": 7}


def test_tags_are_heeded_and_left_out_of_snippets(write, scanned):
    found = scanned(write("a.tsv", "light_NOUN bag_NOUN\t5\n_START_ light_ADJ box_NOUN\t3\nred_car box\t1\n"))
    assert found.select("noun", "count", "examples").rows() == [("box", 3, ["light box"])]


def test_longer_ngrams_take_back_what_shorter_ones_misread(write, pairs):
    def grams(sentence, count):
        words = ["<S>", *sentence.split(), "</S>"]
        return [(" ".join(words[i : i + n]), count) for n in (3, 4, 5) for i in range(len(words) - n + 1)]

    rows = grams("the water in the cup is cold", 50)
    assert pairs(write("a.tsv", tsv(rows))) == {}
    assert pairs(write("a.tsv", tsv(rows + grams("the cup is cold", 8)))) == {"cup cold": 8}


@pytest.mark.parametrize(
    "content",
    [
        "red apple\t1899\t1\t1\nred apple\t1950\t20\t9\nred apple\t2000\t300\t9\nold box\t1800\t5\t1\n",
        "ngram,year,match_count,volume_count\nred apple,1899,1,1\nred apple,1950,20,9\nred apple,2000,300,9\n"
        "old box,1800,5,1\n",
        "red apple\t1899,1,1\t1950,20,9\t2000,300,9\nold box\t1800,5,1\n",
    ],
    ids=["2012", "2012 with commas", "2020"],
)
def test_years(write, pairs, content):
    path = write("books.gz", gzip.compress(content.encode()))
    assert pairs(path) == {"apple red": 321, "box old": 5}
    for years, count in {"1900-1999": 20, "1950-": 320, "2000": 300}.items():
        assert pairs(path, years=years) == {"apple red": count}
    assert pairs(path, years="-1700") == {}


@pytest.mark.parametrize("years", ["2000-1900", "recent", "50-60", " "])
def test_bad_years(write, pairs, years):
    with pytest.raises(InputError, match="not a range of years"):
        pairs(write("a.txt", ""), years=years)


def test_web_1t_folders(write, pairs, caplog):
    caplog.set_level(logging.INFO)
    extras = [
        "1gms/vocab.gz",
        "1gms/vocab_cs.gz",
        "1gms/total",
        "2gms/2gm.idx",
        "docs/readme.txt",
        ".DS_Store",
    ]
    for name in extras:
        write(name, b"\0 not to be read")
    write("2gms/2gm-0000.gz", gzip.compress(b"red apple\t50\n<UNK> apple\t99\n"))
    folder = write("3gms/3gm-0000.gz", gzip.compress(b"<S> Red apples\t45\n")).parent.parent
    assert pairs(folder) == {"apple red": 50}
    assert all(name.rpartition("/")[2] in caplog.text for name in extras)
