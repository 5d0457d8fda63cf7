import bz2
import gzip
import io
import json
import lzma
import textwrap
import unicodedata
import zipfile

import polars as pl
import pytest
from fsspec.compression import compr

from cypher.errors import InputError
from loaders.candidates import counting as candidates
from loaders.corpus import jobs, scan
from loaders.support import files

SENTENCES = [
    "The old café that stands by the harbour near the Red Cross sells sweet, juicy peaches to the tourists.",
    '"Lemons aren\'t sweet."',
    "In the morning, the geese are noisy and the soup tastes very salty.",
]
TEXT = " ".join(SENTENCES) + "\n"
PAIRS = {"cafe old": 1, "peach sweet": 1, "peach juicy": 1, "lemon sweet": -1, "goose noisy": 1}
PAIRS |= {"soup salty": 1}


def zstd(data):
    with compr["zstd"](packed := io.BytesIO(), mode="wb") as file:
        file.write(data)
    return packed.getvalue()


PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd}


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.strip(),
        "\r\n\r\n".join(SENTENCES),
        "\r".join(SENTENCES),
        TEXT.replace("'", "\u2019").replace('"L', "\u201cL").replace('."', ".\u201d"),
        TEXT.replace(" ", "\u00a0").replace("juicy", "jui\u00adcy"),
        unicodedata.normalize("NFD", TEXT),
    ],
)
def test_text_as_people_have_it(write, scanned, pairs, text):
    assert pairs(path := write("a.txt", text)) == PAIRS
    assert scanned(path).filter(noun="cafe")["examples"][0][0].startswith("The old café")


def test_ligatures_are_their_letters(write, pairs):
    assert pairs(write("a.txt", "The co\ufb00ee is \ufb01ne.")) == {"coffee fine": 1}


def test_upper_case_is_no_name(write, pairs):
    assert pairs(write("a.txt", "THE GEESE ARE NOISY. I ATE A RED APPLE.")) == {
        "goose noisy": 1,
        "apple red": 1,
    }


def test_hard_wrapping_changes_neither_counts_nor_snippets(write, scanned, small_blocks):
    paragraph = TEXT.replace("\n", " ") * 30
    clean = scanned(write("a.txt", paragraph))
    assert clean.filter(noun="goose")["count"].item() == 30
    for width in (60, 66, 72, 79):
        assert scanned(write("a.txt", textwrap.fill(paragraph, width))).equals(clean)


def test_lines_without_punctuation_stay_apart(write, pairs):
    assert pairs(write("a.txt", "the sky is blue\ncats sleep\nred\napples\n")) == {"sky blue": 1}


def test_blocks_cores_and_merges_do_not_change_the_result(write, scanned, monkeypatch):
    nouns, adjectives = ["lemon", "stone", "goat", "chair"], ["warm", "heavy", "small", "green", "dirty"]
    for name in "abc":
        text = "".join(f"On day {i} of {name} I saw a {adjectives[i % 5]} {nouns[i % 4]}. " for i in range(200))
        folder = write(f"{name}.txt", text).parent
    whole = scanned(folder)
    assert whole["count"].sum() == 600
    monkeypatch.setattr(files, "BLOCK_BYTES", 1024)
    monkeypatch.setattr(jobs, "MERGE_ROWS", 10)
    monkeypatch.setattr(candidates, "PART_ROWS", 100)
    for cores in (1, 5):
        monkeypatch.setattr(scan, "CORES", cores)
        monkeypatch.setattr(jobs, "CORES", cores)
        assert scanned(folder).equals(whole)


def test_text_has_no_limit_on_a_line(write, pairs, small_blocks, monkeypatch):
    monkeypatch.setattr(files, "MAX_ROW", 2000)
    assert pairs(write("a.txt", "x" * 5000 + " A red apple." * 500)) == {"apple red": 500}
    with pytest.raises(InputError, match=r"line 2: .*A row may hold at most"):
        pairs(write("a.jsonl", '{"text": ""}\n' + json.dumps({"text": "x" * 5000})))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "latin-1"])
def test_another_encoding_must_be_named(write, pairs, encoding):
    path = write("a.txt", TEXT.encode(encoding))
    assert pairs(path, encoding=encoding) == PAIRS
    with pytest.raises(InputError, match=r"a.txt, line 1: not utf-8 text.*--encoding"):
        pairs(path)


@pytest.mark.parametrize(("encoding", "message"), [("utf-16", "not utf-16"), ("hex", "unknown"), ("x", "unknown")])
def test_a_wrong_encoding(write, pairs, encoding, message):
    with pytest.raises(InputError, match=message):
        pairs(write("a.txt", TEXT), encoding=encoding)


@pytest.mark.parametrize("bad", [b"\xff", b"\0"])
def test_a_bad_byte_is_placed(write, pairs, small_blocks, bad):
    with pytest.raises(InputError, match="line 301: not utf-8"):
        pairs(write("a.txt", "Café au lait.\r\n".encode() * 300 + bad))


@pytest.mark.parametrize("ending", PACKERS)
def test_compressed_whole_and_truncated(write, pairs, ending):
    packed = PACKERS[ending](TEXT.encode())
    assert pairs(write(f"a.txt.{ending}", packed * 2)) == {pair: 2 * count for pair, count in PAIRS.items()}
    with pytest.raises(InputError, match=rf"a.txt.{ending}, line 1 or later: cannot be read: .*ended"):
        pairs(write(f"a.txt.{ending}", packed[:-9]))


def test_an_archive_is_read_whole_or_refused(write, pairs):
    with zipfile.ZipFile(path := write("a.zip", "").parent.with_name("a.zip"), "w") as archive:
        archive.writestr("a.txt", "A red apple.")
        archive.writestr("b.txt", "A red apple.")
    assert pairs(f"zip://*.txt::{path}") == {"apple red": 2}
    with pytest.raises(InputError, match="unpack"):
        pairs(path)


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a.csv", "a.jsonl", "a.conllu"])
@pytest.mark.parametrize("content", ["", "\ufeff\r\n \n"])
def test_empty_files(write, pairs, name, content):
    assert pairs(write(name, content)) == {}


@pytest.mark.parametrize("column", ["text", "Review"])
@pytest.mark.parametrize("name", ["a.csv", "semicolons.csv", "a.tsv", "a.jsonl", "a.json", "a.parquet"])
def test_only_the_text_column_is_read(write, pairs, name, column):
    texts = [SENTENCES[0].replace("juicy ", "juicy\n"), None, *SENTENCES[1:], "it is red", "apples fall."]
    table, path = pl.DataFrame({"title": "a blue box", column: texts, "stars": 5}), write(name, "")
    {
        "a.csv": table.write_csv,
        "semicolons.csv": lambda path: table.write_csv(path, separator=";", include_bom=True),
        "a.tsv": lambda path: table.write_csv(path, separator="\t", line_terminator="\r\n"),
        "a.jsonl": table.write_ndjson,
        "a.json": table.write_json,
        "a.parquet": table.write_parquet,
    }[name](path)
    assert pairs(path, text_column=None if column == "text" else column) == PAIRS
    with pytest.raises(InputError, match=r"no column 'body' among 'title'.*--text-column"):
        pairs(path, text_column="body")


def test_a_title_and_quotes_that_are_text(write, pairs):
    rows = 'My reviews\n\nid\ttext\n1\t"Oh," I said, "a red apple.\n2\tA red apple.\n'
    assert pairs(write("a.tsv", rows)) == {"apple red": 2}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,fine\n2,sweet, juicy peaches\n", "line 3: 3 cells"),
        ("a.csv", 'id,text\n1,"never closed\n', "line 2: unexpected end"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', "line 3: not JSON"),
        ("a.jsonl", '{"text": "a"}\n[1]\n', "line 2: not JSON"),
        ("a.jsonl", '{"text": 3}\n', "line 1: 'text' does not hold text"),
        ("a.jsonl", "[" * 100_000, "line 1: not JSON"),
        ("a.json", '[{"text": "a"},\n', "line 2: not JSON"),
        ("a.parquet", "PAR1", "a.parquet: cannot be read"),
    ],
    ids=range(8),
)
def test_bad_rows(write, pairs, name, content, message):
    with pytest.raises(InputError, match=message):
        pairs(write(name, content))


def test_half_a_character_in_json(write, pairs):
    assert pairs(write("a.jsonl", r'{"text": "A red apple \ud83d"}')) == {"apple red": 1}
