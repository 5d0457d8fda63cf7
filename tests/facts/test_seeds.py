import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cypher.errors import InputError
from loaders.facts.seeds import lemmatized, read_seeds, wordnet_seeds
from loaders.support import files
from loaders.wordnet.database import wordnet


def assertion(relation, head, tail, weight=2.0):
    return f'/a/[/r/{relation}/,{head}/,{tail}/]\t/r/{relation}\t{head}\t{tail}\t{{"weight": {weight}}}\n'


GOOD = assertion("UsedFor", "/c/en/saw/n/wn/artifact", "/c/en/cutting_wood")


def seeds(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return lemmatized(read_seeds(path)).select("relation", "head", "tail", "weight").rows()


def test_conceptnet_is_streamed_and_only_english_facts_count(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_BYTES", 1024)
    rows = assertion("IsA", "/c/fr/chat", "/c/en/cat") * 40 + assertion("FormOf", "/c/en/cats", "/c/en/cat")
    rows += assertion("Synonym", "/c/en/sofa", "/c/en/couch") + assertion("Antonym", "/c/en/up", "/c/en/down")
    rows += GOOD + assertion("NotCapableOf", "/c/en/pigs", "/c/en/fly", 1.5)
    assert seeds(tmp_path / "assertions.csv.gz", gzip.compress(rows.encode())) == [
        ("CapableOf", "pig", "fly", -1.5),
        ("UsedFor", "saw", "cut wood", 2.0),
    ]


def test_a_table_may_have_any_relation_and_any_inflection(tmp_path):
    table = "\ufeffEats,Geese,a mouse\r\nEats,goose,mice,0.5\r\nIsA,qq zz,tool,-1\r\n"
    assert seeds(tmp_path / "my seeds.csv", table) == [
        ("Eats", "goose", "mouse", 1),
        ("IsA", "qq zz", "tool", -1),
    ]


def test_a_relation_is_the_same_however_it_is_spelled(tmp_path):
    names = ["USED_FOR", "used for", "NOT USED FOR", "StoredIn", "stored_in", "Notes"]
    (path := tmp_path / "seeds.tsv").write_text("".join(f"{name}\tjar\tjam\n" for name in names))
    found = read_seeds(path, known=["UsedFor"]).select("relation", "weight").rows()
    assert found == [("UsedFor", 1), ("UsedFor", 1), ("UsedFor", -1), ("StoredIn", 1), ("StoredIn", 1), ("Notes", 1)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("IsA\tdog\tanimal\nIsA\tcat\n", "line 2: no tail"),
        ("IsA\tdog\tanimal\t1\nIsA\tcat\tanimal\theavy\n", "line 2: the weight 'heavy'"),
        ("IsA\tdog\tanimal\n12\tcat\tanimal\n", "line 2: a relation's name"),
        (GOOD * 2 + GOOD[:60], "line 3: a row of ConceptNet has five cells"),
        (GOOD + assertion("IsA", "/c/en/dog", "/c/en/pet", '"x"'), "line 2: no relation, or no weight"),
        ("NotIsA\tdog\tplant\n", "no English seed"),
        ("", "no English seed"),
    ],
)
def test_a_malformed_file_is_named_with_line_and_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=f"bad.tsv.*{message}"):
        seeds(tmp_path / "bad.tsv", content)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 2 * len(GOOD)), st.integers(0, 9), st.text('\t\n/"{}a1.', max_size=4))
def test_a_damaged_row_is_read_or_refused(tmp_path_factory, start, size, damage):
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_text(GOOD + (GOOD * 2)[:start] + damage + (GOOD * 2)[start + size :])
    try:
        found = read_seeds(path)
    except InputError as error:
        assert "line" in str(error)
    else:
        assert found.row(0) == ("UsedFor", "saw", "cutting wood", 2.0)
        assert not any(column.has_nulls() for column in found)


def test_wordnet_supplies_three_relations_the_right_way_round():
    found = set(wordnet_seeds(wordnet()).drop("weight").rows())
    assert {
        ("IsA", "dog", "domestic animal"),
        ("PartOf", "finger", "hand"),
        ("MadeOf", "bread", "flour"),
    } <= found
