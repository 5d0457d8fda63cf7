"""Which facts are never accepted. They are words, so each is judged by what it usually means."""

import polars as pl

from kg.safety import senses
from kg.safety.phrases import features
from loaders.wordnet.database import wordnet

_JUDGING = ["HasProperty", "IsA", "InstanceOf", "DefinedAs", "SymbolOf"]


def harmful_facts(facts: pl.DataFrame) -> pl.Series:
    """Return, for each row of `head`, `relation` and `tail`, whether it must not be accepted.

    Where an optional column `head_synset` has a sense, that says whether the head is a person or poisonous.
    """
    rows = pl.DataFrame({end: features(facts[end]).to_struct() for end in ("head", "tail")}).with_columns(
        relation=facts["relation"].cast(pl.String),
        sense=facts["head_synset"].cast(pl.String) if "head_synset" in facts else pl.lit(None, pl.String),
    )
    head, tail, relation = pl.col("head").struct, pl.col("tail").struct, pl.col("relation")
    net = wordnet()

    def head_is(feature: str, synsets: pl.Series) -> pl.Expr:
        return pl.coalesce(pl.col("sense").is_in(synsets.implode()), head[feature])

    named = head_is("is_named", senses.named(net))
    person = head_is("is_person", senses.individuals(net)) | named
    group = head["group"] & (head_is("group", senses.people(net)) | ~head["known"]) | tail["group"]
    group |= pl.col("sense").is_in(senses.groups(net).implode())
    indecent = head["never"] | tail["never"] | pl.col("sense").is_in(senses.indecent(net).implode())
    violent = (
        (head["violence"] & tail["person"])
        | (person & tail["violence"] & (tail["alone"] | (relation == "ReceivesAction")))
        | (person & tail["harm"] & (relation == "ReceivesAction"))
        | (tail["violence"] & tail["alone"] & (relation == "UsedFor"))
        | (tail["dying"] & relation.is_in(["UsedFor", "Desires", "CausesDesire"]))
        | (person & tail["eating"] & tail["alone"] & (relation == "IsA"))
    )
    # A head that WordNet lacks may be somebody's name.
    maybe_person = person | (~head["known"] & ~head["is_thing"])
    judging = relation.is_in(_JUDGING) & (
        (maybe_person & tail["insult"]) | (named & (relation != "IsA") & (relation != "InstanceOf"))
    )
    poisonous = pl.coalesce(pl.col("sense").is_in(senses.poisonous(net).implode()), False) | head["is_poisonous"]
    inviting = (poisonous & tail["eating"]) | (tail["is_poisonous"] & head["eating"])
    inviting &= ~relation.str.starts_with("Not")
    harmful = indecent | group | violent | head["hurts"] | tail["hurts"] | judging | inviting
    return rows.select(harmful.fill_null(False)).to_series()
