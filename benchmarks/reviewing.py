"""What 100 answers to `kg review` do to the other rows: `python -m benchmarks.reviewing KB`.

KB is built with `--relations benchmarks/labels/review.toml`. Nothing is stored. The answers come from review.tsv.
"""

import sys
from pathlib import Path

import polars as pl

import kg
from loaders.wordnet.database import wordnet

ANSWERS = 100
LABELS = Path(__file__).with_name("labels") / "review.tsv"
SCOPES = [("hasPortability", None), ("hasSize", "mammal#n#1"), ("hasShape", "food#n#2")]


def measure(kb: kg.KnowledgeBase, relation: str, kind: str | None) -> dict[str, object]:
    """Rows that have no label are skipped, and do not count."""
    labels = pl.read_csv(LABELS, separator="\t").filter(relation=relation)
    typical = {(noun, adjective): label == "T" for _, noun, adjective, label in labels.iter_rows()}
    review = kb.review(relations=[relation], kind=kind)
    for question in review:
        if (pair := (question.noun_synset, question.adjective_synset)) in typical:
            review.answer(question, typical.pop(pair))
        if len(review.answers) == ANSWERS:
            break
    ids = dict(wordnet().synsets.select("name", "id").rows())
    gone = {(ids[each.head], ids[each.tail]) for each in review.save(dry_run=True) if each.change == "rejected"}
    network = kb.to_networkx(relations=[relation])
    others = {(ids[noun], ids[adjective]) for noun, adjective in network.edges()} & typical.keys()
    errors = {pair for pair in others if not typical[pair]}
    return {
        "other rows": len(others),
        "errors": len(errors),
        "noes": sum(not each.label for each in review.answers.values()),
        "errors removed": round(len(errors & gone) / len(errors), 3),
        "right rows lost": round(len((others - errors) & gone) / len(others - errors), 3),
    }


if __name__ == "__main__":
    with kg.open(sys.argv[1]) as base:
        for scope in SCOPES:
            print(*scope, measure(base, *scope))
