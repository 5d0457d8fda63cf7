import math

import pytest
from lxml import html

from cypher.errors import InputError, StoreError
from kg.query import profiles
from kg.query.expansion import pmi
from kg.query.search import commonest_values
from kg.query.snapshot import Snapshot


def adjectives(found):
    return [assertion.adjective for assertion in found.assertions]


def names(found):
    return [each.sense.name for each in found]


def unpublish(kb, part):
    kb.cypher("MATCH (b:Build {part: $part}) REMOVE b.revision", {"part": part}, write=True)


def test_facts_belong_to_senses_and_find_them(tiny):
    for head, tail, score, inferred in [("lemon", "kitchen", 0.8, True), ("lemon", "tree", 0.9, False)]:
        tiny.cypher(
            """MATCH (h:Concept {text: $head}) CREATE (h)-[:AT_LOCATION $edge]->(:Concept {text: $tail})""",
            {"head": head, "tail": tail}
            | {"edge": {"score": score, "inferred": inferred, "head_synset": "07749582-n", "digest": 2}},
            write=True,
        )
    assert [fact.tail for fact in tiny.show("lemon#n#1").senses[0].facts] == ["make lemonade", "tree", "kitchen"]
    assert "kitchen" not in [fact.tail for fact in tiny.show("lemon", attested=True).facts]
    assert [fact.head for fact in tiny.show("stinker").facts] == ["lemon"]  # Its synonym's, in their one sense.
    assert {each.relation: each.inferred for each in tiny.stats()}["AtLocation"] == 1

    def found(*adjectives, facts, **options):
        return [(p.sense.name, [fact.tail for fact in p.facts]) for p in tiny.find(*adjectives, facts=facts, **options)]

    kitchen = ("AtLocation", "kitchens")
    assert found("sour", facts=[kitchen]) == [("lemon#n#1", ["kitchen"])]
    assert found(facts=[kitchen, ("USED_FOR", "make")], kind="fruit") == [("lemon#n#1", ["kitchen", "make lemonade"])]
    assert found(facts=[("IsA", "fruit")]) == [("lemon#n#1", ["fruit"])]  # It names no sense.
    assert not found("round", facts=[kitchen])
    assert not found(facts=[kitchen, ("UsedFor", "call")])
    for options in ({"attested": True}, {"min_score": 0.85}, {"kind": "vinegar"}):
        assert not found(facts=[kitchen], **options)
    with pytest.raises(InputError, match="relation of properties"):
        found(facts=[("taste", "sour")])


def test_show_groups_by_sense_and_filters(tiny):
    entry = tiny.show("lemons")
    assert [adjectives(profile) for profile in entry.senses] == [["sour", "yellow", "green", "good"], []]
    assert [[fact.relation for fact in profile.facts] for profile in entry.senses] == [["UsedFor"], ["AtLocation"]]
    assert [(fact.relation, fact.seed) for fact in entry.facts][2:] == [("IsA", True)]
    assert [fact.relation for fact in tiny.show("lemon#n#1").facts] == ["UsedFor", "IsA"]
    assert adjectives(tiny.show("lemon", attested=True)) == ["sour", "yellow", "good"]
    assert adjectives(tiny.show("lemon", min_score=0.92)) == ["yellow"]
    for name in ("hasColor", "HAS_COLOR", "color"):
        entry = tiny.show("lemon", relations=[name])
        assert (adjectives(entry), entry.facts) == (["yellow", "green"], ())
    entry = tiny.show("lemon", relations=["used for"])
    assert (adjectives(entry), [fact.tail for fact in entry.facts]) == ([], ["make lemonade"])
    assert tiny.show("smartphones").facts[0].tail == "call"
    with pytest.raises(InputError, match=r"no relation 'smell'.*hasTaste.*UsedFor"):
        tiny.show("lemon", relations=["smell"])
    with pytest.raises(InputError, match="between 0 and 1"):
        tiny.show("lemon", min_score=90)
    with pytest.raises(TypeError, match="relation"):
        tiny.show("lemon", relation="taste")


def test_only_what_was_scored_for_the_noun_itself_is_shown(tiny):
    def sources(noun, **options):
        return [(each.adjective, each.inherited_from) for each in tiny.show(noun, **options).assertions]

    assert sources("kumquat") == sources("lime", relations=["shape", "size"]) == []
    tiny.cypher("MATCH ({name: 'lime#n#1'})-[r:HAS_TASTE]->() SET r.inherited_from = 'citrus#n#1'", write=True)
    assert sources("lime") == [("green", None), ("sour", "citrus#n#1")]
    assert sources("lime", inherit=False) == sources("lime", attested=True) == [("green", None)]


@pytest.mark.parametrize(
    "properties",
    [{}, {"relation": "hasTaste", "score": 0.7}, {"score": "high", "salience": [1], "count": "x", "adjective": 3}],
)
def test_an_edge_needs_only_its_type_and_ends(tiny, properties):
    tiny.cypher(
        """MATCH (n {name: 'goose#n#1'}), (a {name: 'sour#a#1'}), (c:Concept {text: 'smartphone'})
        CREATE (n)-[r:HAS_TASTE]->(a), (:Noun {name: 'gadget'})-[:HAS_TASTE]->(a), (n)-[:HAS_COLOR]->(:Adjective),
          (c)-[s:MADE_OF]->(:Concept {text: 'glass'})
        SET r = $properties, s = $properties REMOVE s.relation""",
        {"properties": properties},
        write=True,
    )
    [sour] = tiny.show("goose", relations=["taste"], min_score=0.6, attested=True).assertions
    assert (sour.relation, sour.adjective, sour.inferred, sour.count) == ("hasTaste", "sour", False, 0)
    assert sour.score == (0.7 if "relation" in properties else 1)
    assert {"goose#n#1", "gadget"} <= set(names(tiny.find("sour"))) & set(names(tiny.similar("lemon").neighbours))
    assert "lemon#n#1" in names(tiny.similar("goose").neighbours)
    assert [pair[0].adjective for pair in tiny.compare("goose", "lemon").shared] == ["sour"]
    assert [fact.tail for fact in tiny.show("smartphone", relations=["made of"]).facts] == ["glass"]
    accepted = {each.relation: each.accepted for each in tiny.stats()}
    assert (accepted["hasTaste"], accepted["MadeOf"]) == (6, 1)
    assert {("gadget", "sour#a#1", "hasTaste"), ("smartphone", "glass", "MadeOf")} <= set(tiny.to_networkx().edges)
    page = html.fromstring(tiny.report()).text_content()
    assert "goose → sour" in page and "smartphone → glass" in page and "None" not in page


def test_a_copied_edge_speaks_of_its_own_ends(tiny):
    tiny.cypher(
        """MATCH ({name: 'lemon#n#1'})-[r:HAS_TASTE]->(), (n {name: 'goose#n#1'}), (a {name: 'yellow#a#1'})
        CREATE (n)-[copy:HAS_COLOR]->(a) SET copy = properties(r)""",
        write=True,
    )
    assert [(each.relation, each.adjective) for each in tiny.show("goose").assertions] == [("hasColor", "yellow")]


def test_the_commonest_values_are_counted_at_the_lowest_score(tiny):
    def values(relation, least):
        found = commonest_values(Snapshot(tiny.graph), relation, 5, {"min_score": least})
        return [(each.sense.word, each.assertions) for each in found]

    assert values("hasColor", 0) == [("green", 2), ("yellow", 1)]
    assert values("hasColor", 0.92) == [("yellow", 1)]
    assert values("hasShape", 0.85) == []


def test_batches_equal_single_answers(tiny):
    nouns = ["lemons", "n07749446", "nothing", "stinker", "smartphone", "lemons"]
    known = [noun for noun in nouns if noun != "nothing"]
    assert tiny.show_many(nouns) == tiny.batch(tiny.show, nouns) == {noun: tiny.show(noun) for noun in known}
    with pytest.raises(TypeError):
        tiny.show_many("lemon")


def test_find_range_and_domain(tiny):
    assert names(tiny.find("tart")) == ["vinegar#n#1", "lemon#n#1", "lime#n#1", "citrus#n#1"]
    assert names(tiny.find("sour", kind="fruits", limit=2)) == ["lemon#n#1", "lime#n#1"]
    assert [adjectives(each) for each in tiny.find("sour", "yellow")] == [["sour", "yellow"]]
    assert names(tiny.find("sour", "green")) == ["lime#n#1", "lemon#n#1"]
    assert tiny.find("sour", "green", attested=True) == tiny.find("sour", relations=["color"]) == []
    assert [(each.sense.word, each.assertions) for each in tiny.range("color")] == [
        ("green", 2),
        ("yellow", 1),
    ]
    assert "lime#n#1" in set(names(tiny.domain("taste"))) - set(names(tiny.domain("taste", attested=True)))
    with pytest.raises(InputError, match="no range"):
        tiny.range("IsA")


def test_a_limit_on_similar_loses_no_better_noun(tiny):
    """Vinegar shares most with a lemon, but now has so much else that a lime is more like it."""
    tiny.cypher(
        """MATCH (n:Noun {name: 'vinegar#n#1'}), (a:Adjective) CREATE (n)-[:HAS_WEIGHT]->(a)
        WITH DISTINCT 1 AS done MATCH (n:Noun {name: 'lemon#n#1'})-[:HAS_TASTE]->(a)
        CREATE (n)-[:HAS_TASTE {salience: 0.3}]->(a)""",
        write=True,
    )
    every = tiny.similar("lemon", limit=None).neighbours
    assert (every[0].sense.word, every[0].shared) == ("lime", ("sour", "green"))
    assert every[0].score == pytest.approx(0.5 / 1.95)  # The parallel edge adds nothing.
    for limit in range(len(every) + 2):
        assert tiny.similar("lemon", limit=limit).neighbours == every[:limit]


def test_similar_and_compare(tiny):
    scores = {each.sense.word: each.score for each in tiny.similar("lemon").neighbours}
    assert list(scores)[:3] == ["vinegar", "lime", "citrus"]
    assert scores["lime"] == pytest.approx((0.4 + 0.1) / (0.8 + 0.6 + 0.5 + 0.05))
    assert "lime#n#1" not in names(tiny.similar("lemon", attested=True).neighbours)
    comparison = tiny.compare("lemon", "lime")
    assert [(a.adjective, a.score, b.score) for a, b in comparison.shared] == [
        ("sour", 0.9, 0.7),
        ("green", 0.55, 0.9),
    ]
    assert ([each.adjective for each in comparison.only_first], comparison.only_second) == (
        ["yellow", "good"],
        (),
    )


def test_expand_prunes_by_pmi_and_names_no_people(tiny):
    assert pmi(2, 4, 10, 80) == 2
    assert pmi(0, 0, 0, 0) == -math.inf
    paper = tiny.expand("lemon", paper=True)
    assert paper.adjectives == ("sour", "yellow")
    assert {each.text: each.score for each in paper.candidates} == pytest.approx(
        {"vinegar": 18, "citrus": 4.5, "meyer lemon": 2.75, "lime": 2.7}
    )
    assert paper.candidates[0].text == "vinegar"
    assert [(each.text, each.wordnet) for each in tiny.expand("lemon", limit=3).candidates] == [
        ("meyer lemon", "member"),
        ("lime", "sibling"),
        ("citrus", None),
    ]
    assert tiny.expand("goose").candidates == ()


def test_stats_report_and_networkx(tiny):
    stats = {each.relation: each for each in tiny.stats()}
    color = stats["hasColor"]
    assert (color.accepted, color.inferred, color.subjects, color.range, color.domain) == (3, 1, 2, 2, 2)
    assert (color.mean_score, sum(color.histogram), color.histogram[-1]) == (pytest.approx(0.8), 3, 1)
    assert (stats["IsA"].accepted, stats["IsA"].seeds, stats["UsedFor"].accepted) == (0, 1, 2)
    assert [each.accepted for each in tiny.stats(relations=["color"], attested=True)] == [2]

    page = html.fromstring(tiny.report())
    assert page.xpath("//h3/text()") == list(stats)
    assert "lemon → <b>garage" in page.text_content()
    assert not page.xpath("//b | //link | //*[@src] | //a[not(starts-with(@href, '#'))]")

    graph = tiny.to_networkx()
    assert graph.number_of_edges() == sum(each.accepted + each.seeds for each in stats.values())
    assert graph["lemon#n#1"]["sour#a#1"]["hasTaste"]["score"] == 0.9
    assert list(tiny.to_networkx(["limes"], attested=True).edges) == [("lime#n#1", "green#a#1", "hasColor")]


def test_unpublished_parts_are_passed_over(tiny):
    assert tiny.show("lemon").facts
    unpublish(tiny, "facts")
    assert (len(tiny.show("lemon").assertions), tiny.show("lemon").facts) == (4, ())
    assert {each.part for each in tiny.stats()} == {"properties"}
    tiny.cypher("MATCH (b:Build) SET b.revision = 'second'", write=True)
    unpublish(tiny, "properties")
    unpublish(tiny, "lexicon")
    assert (tiny.show("lemons").senses, len(tiny.show("lemons").facts)) == ((), 3)
    assert {each.part for each in tiny.stats()} == {"facts"}
    assert tiny.to_networkx().number_of_edges() == 4
    assert "hasTaste" not in tiny.report()
    with pytest.raises(StoreError, match="kg build"):
        tiny.find("sour")
    unpublish(tiny, "facts")
    with pytest.raises(StoreError, match="kg harvest"):
        tiny.show("lemon")


def test_an_answer_never_mixes_two_builds(tiny, monkeypatch):
    """A build is published between the query for assertions and the one for facts."""
    facts = profiles.facts

    def publish_first(*arguments):
        monkeypatch.setattr(profiles, "facts", facts)
        tiny.cypher("MATCH ()-[r]->(), (b:Build) SET r.score = 0.5, b.revision = 'second'", write=True)
        return facts(*arguments)

    tiny.show("lemon")
    monkeypatch.setattr(profiles, "facts", publish_first)
    entry = tiny.show("lemon")
    assert {each.score for each in (*entry.assertions, *entry.facts)} == {0.5}
