"""Damaged files of each format are read or refused with a message, and never crash. Many are still read."""

import os
from contextlib import suppress

import polars as pl
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from cypher.errors import InputError
from loaders.candidates.counting import CountCandidates
from loaders.corpus.formats import pieces
from loaders.corpus.sources import find_sources
from loaders.corpus.tokens import MARGIN
from loaders.corpus.vocabulary import vocabulary
from loaders.support.tables import read_table

SAMPLES = {
    "text.txt": "The lemons aren't\nsweet, but as sour as ice cream.\n\nA red apple.",
    "counts.txt": 'red_ADJ apple_NOUN\t12\nin the cup is cold\t3\n" _END_\t4\n',
    "counts.csv": 'ngram,count\nred apple,12\n"cold water ,",3\n',
    "2012.txt": "red apple\t1950\t12\t3\nred apple\t2001\t1\t1\n",
    "2020.txt": "red apple\t1950,12,3\t2001,1,1\nold box\t1999,1,1\n",
    "arcs.txt": "a\tred/JJ/amod/2 apple/NN/dobj/0\t5\t1990,5\nb\thot/JJ/amod/2 dog/NN/dobj/0\t5\t2001,5\n",
    "a.conllu": "# a\n1\tred\t_\tADJ\t_\t_\t2\tamod\t_\t_\n2\tapple\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n" * 2,
    "a.jsonl": '{"text": "A red apple."}\n{"text": null}\n',
    "a.tsv": 'id\ttext\n1\t"A red apple.\nYes."\n',
    "first.txt": "412\tred\tapple\n57\tcold\twater\n",
    "spaced.txt": "red apple 412\ncold water 57\n",
    "2009.txt": "red apple\t1950\t12\t4\t3\nred apple\t2001\t1\t1\t1\n",
    "a.conll": "1\tred\tred\tJJ\tO\t2\tamod\n2\tapple\tapple\tNN\tO\t0\tROOT\n\n" * 2,
    "a.json": '[\n {"text": "A red apple.", "shop": [1]},\n {"id": 2}\n]',
    "a.html": "<html><head><title>A</title></head><p>A <b>red</b>&nbsp;apple.</p><pre>a\nb</pre><!-- c -->",
    "a.md": "# Fruit\n\nA *red* [apple](a.html).\n\n> - `b`\n",
}
JUNK = [*"\t\n\r ,;\"_/-.0129#{\\'é\u0301\u00a0\u2028\u0663\x0b\x1c", "", "_NOUN", "<edge>", "9" * 20, "text"]
JUNK += [*"<>&*[]", "&#xD800;", "</html>", "<br>"]
EDITS = st.lists(st.tuples(st.integers(0, 99), st.sampled_from([0, 0, 1, 1, 3, 99]), st.sampled_from(JUNK)))
EXAMPLES = int(os.environ.get("KG_FUZZ_EXAMPLES", 20))


def count_pairs(path, years):
    """How many rows of counts a file gives, once its tokens are seen to be well formed."""
    rows = 0
    for piece in pieces(*find_sources([path], years=years)):
        tokens = piece(vocabulary())
        assert {*range(MARGIN), len(tokens.ids) - MARGIN} <= set(tokens.boundaries)
        assert (tokens.start[1:] >= tokens.start[:-1]).all()
        counts = CountCandidates().count(tokens)["count"]
        assert (counts > 0).all()
        rows += len(counts)
    return rows


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(write, name):
    assert count_pairs(write(name, SAMPLES[name]), None)
    with_pairs = set()

    @settings(max_examples=EXAMPLES, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(EDITS, st.sampled_from([None, "2000-"]))
    @example([(100, 0, "\n ")], None)  # damage that no reader may mind
    def damage(edits, years):
        text = SAMPLES[name]
        for place, length, junk in edits[:4]:
            at = place * len(text) // 100
            text = text[:at] + junk + text[at + length :]
        path = write(name, text)
        with suppress(InputError):
            assert read_table(path, {"a": pl.String, "b": pl.Float64}, required=1)["a"].is_not_null().all()
        with suppress(InputError):
            if count_pairs(path, years):
                with_pairs.add(text)

    damage()
    assert with_pairs - {SAMPLES[name]}, "Every damaged file was refused, or gave nothing."
