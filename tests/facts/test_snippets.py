import polars as pl

from kg.facts.examples import with_examples
from kg.facts.snippets import Snippets


def file(name, *snippets):
    return pl.LazyFrame({"snippet": snippets}).with_columns(count=1, files=1, source=pl.lit(name))


def test_a_fact_gets_the_distinct_snippets_at_its_places():
    snippets = Snippets.of([file("a.txt", "dogs\n bark", "cats purr"), file("b.txt", "dogs bark", "a dog barks")])
    assert [counts["place"].to_list() for counts in snippets.counts()] == [[0, 1], [2, 3]]
    facts = with_examples(pl.DataFrame({"places": [[3, 0, 2], [1], [2]]}), snippets)
    assert facts.rows() == [
        (["a dog barks", "dogs bark"], ["b.txt", "a.txt"]),
        (["cats purr"], ["a.txt"]),
        (["dogs bark"], ["b.txt"]),
    ]
