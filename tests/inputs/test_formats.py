"""Files that look like one format and are another, and text under markup."""

import json
import logging

import pytest

from cypher.errors import InputError
from loaders.support import files

COUNTS = {"apple red": 310, "towel soft": 48, "bread stale": 77}
ONCE = dict.fromkeys(COUNTS, 1)
GRAMS = [("red apple", 310), ("soft towel", 48), ("stale bread", 77)]


def rows(template, separator=" "):
    return "".join(template.format(gram=gram.replace(" ", separator), count=count) + "\n" for gram, count in GRAMS)


@pytest.mark.parametrize(
    "content",
    [
        rows("{count}\t{gram}", "\t"),
        "freq\tword1\tword2\n" + rows("{count}\t{gram}", "\t"),
        "Counts of 2019\t\n" + rows("{count}\t{gram}"),
        rows("{count};{gram}", ";"),
        rows("{gram}\t{count}", "\t"),
        rows("{gram} {count}"),
        rows("{count:7} {gram}"),
        rows("{gram}\t1999\t{count}\t3\t2"),
    ],
    ids=["COCA", "header", "a title", "semicolons", "a cell a word", "SymSpell", "uniq -c", "Google 2009"],
)
def test_layouts_of_ngrams(write, pairs, content):
    assert pairs(write("a.txt", content)) == COUNTS
    assert pairs(write("a.txt", content), input_formats=["ngrams"]) == COUNTS


@pytest.mark.parametrize(
    "content", [rows("{gram}\t{count}|"), rows("{count}.5\t{gram}"), rows("{count}\t{gram}") + "many\told cars\n"]
)
def test_damaged_ngrams_are_no_text(write, pairs, content):
    with pytest.raises(InputError, match=r"line [14]: .*--input-format text"):
        pairs(write("a.txt", content))


@pytest.mark.parametrize("template", ["{0}\t{1}", "{1}\t{0}"])
def test_labelled_sentences_count_once(write, pairs, template):
    labelled = [("The apple is red.", 0), ("What a soft towel!", 1), ("The bread was stale.", 250)]
    assert pairs(write("a.txt", "\n".join(template.format(*row) for row in labelled))) == ONCE


@pytest.mark.parametrize(
    "content",
    [
        "red apple\t0\nsoft towel\t1\nstale bread\t1\n",
        "red apple\t5\nthe towel is soft\t1\nstale bread\t3\n",
        "red apple 1999\nsoft towel 1987\nstale bread 2004\n",
    ],
    ids=["labels", "stars", "years"],
)
def test_numbers_that_may_be_no_counts_are_refused(write, pairs, content):
    path = write("a.txt", content)
    with pytest.raises(InputError, match="--input-format ngrams or --input-format text"):
        pairs(path)
    assert pairs(path, input_formats=["text"])["apple red"] == 1
    assert pairs(path, input_formats=["ngrams"]).get("apple red") != 1


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.txt", "\t")])
def test_a_table_with_numbers_is_no_table_of_ngrams(write, pairs, name, separator):
    path = write(name, f"item{separator}cents\n" + rows(f"{{gram}}{separator}{{count}}"))
    for column in (None, "body"):
        with pytest.raises(InputError, match=r"no column .* among 'item', 'cents'"):
            pairs(path, text_column=column)
    assert pairs(path, text_column="item") == ONCE
    assert pairs(path, input_formats=["ngrams"]) == COUNTS


def test_a_text_column_makes_rows_a_table_unless_a_format_is_named(write, pairs):
    write("2gm-0001", rows("{gram}\t{count}"))
    write("book.txt", "A red apple.")
    folder = write("reviews.csv", "body\nA red apple.\n").parent
    with pytest.raises(InputError, match="2gm-0001: no column 'body'"):
        pairs(folder, text_column="body")
    assert pairs(folder, text_column="body", input_formats=["?gm-*=ngrams"]) == COUNTS | {"apple red": 312}
    with pytest.raises(InputError, match="'words' is none of text, html"):
        pairs(folder, input_formats=["words"])


@pytest.mark.parametrize("shards", [1, 3])
def test_sums_of_counts_do_not_wrap_round(write, pairs, shards):
    for number in range(shards):
        path = write(f"{number}.txt", f"red apple\t{'9' * 15}\n" * (20_000 if shards == 1 else 900))
    with pytest.raises(InputError, match="may add up to at most"):
        pairs(path.parent)


@pytest.mark.parametrize("name", ["a.conll", "a.txt"])
def test_corenlp(write, pairs, name):
    words = ["Plums\tplum\tNNS\tO\t3\tnsubj", "are\tbe\tVBP\tO\t3\tcop", "sweet\tsweet\tJJ\tO\t0\tROOT"]
    assert pairs(write(name, "".join(f"{n}\t{word}\n" for n, word in enumerate(words, 1)))) == {"plum sweet": 1}


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_across_blocks_with_rows_that_lack_text(write, pairs, small_blocks, caplog, indent):
    caplog.set_level(logging.INFO)
    records = [{"id": 1}, {"id": 2, "Body": "A red apple."}] * 200
    assert pairs(write("a.txt", json.dumps(records, indent=indent)), text_column="body") == {"apple red": 200}
    assert "200 rows have no text" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.html",
            "<head><style>.blue box {}</style></head><h1>Green</h1><p class='old car'>Frogs. A <em>red</em>\napple, a "
            "soft&nbsp;towel.<script>big dog</script><div hidden>A wet cat.</div><li>The bread is st<b>ale</b>",
        ),
        ("page", "<!DOCTYPE html><title>Wet cats</title><p>A red apple.<p>A soft towel.</body></html><p>Stale bread."),
        (
            "a.md",
            "---\ntitle: Wet cats\n---\nA **red** apple. A [soft](big-dog.html) towel.\n\n- The bread is `stale`.",
        ),
        ("a.txt", 'A red <a href="big dog">apple</a>, if a<b. A soft <I>towel</I>.<br/>The _bread_ is **stale**.'),
        ("a.csv", 'id,text\n1,"It&#39;s a red apple<br><br>A soft&nbsp;towel &amp; stale bread."\n'),
        (
            "a.txt",
            "An old book.\n\n*** START OF THIS PROJECT GUTENBERG EBOOK FRUIT ***\n\nA red apple. A _soft_ towel."
            + " And so on." * 300
            + " Stale bread.\n\n*** END OF THIS PROJECT GUTENBERG EBOOK FRUIT ***\n\n"
            + "A small fee is due. " * 300,
        ),
    ],
    ids=["HTML", "HTML by content", "Markdown", "tags in text", "entities in a table", "Project Gutenberg"],
)
def test_only_the_visible_text_is_read(write, pairs, small_blocks, name, content):
    assert pairs(write(name, content)) == ONCE


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_the_limit_on_a_page(write, pairs, monkeypatch, name):
    monkeypatch.setattr(files, "MAX_ROW", 100)
    with pytest.raises(InputError, match="may hold at most"):
        pairs(write(name, "A red apple. " * 10))


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("Das Zimmer war sauber und ruhig, aber das Frühstück hat uns leider nicht geschmeckt. ", True),
        ("La habitación era grande y el personal muy amable, pero el desayuno no nos gustó. ", True),
        ("The room at Zaragoza's Hotel Goya was clean and quiet, but we didn't like the breakfast. ", False),
    ],
)
def test_a_file_that_is_hardly_english_gets_a_warning(write, pairs, caplog, text, warned):
    pairs(write("a.txt", text * 5))
    assert ("a.txt is hardly English" in caplog.text) == warned
