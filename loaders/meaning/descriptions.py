"""What each adjective in a noun's gloss describes: the thing itself, a part of it, or something else.

A gloss is a noun phrase followed by modifiers: `tall spotted quadruped | with small horns | of savannahs`. It is
cut into phrases at prepositions, relative pronouns, participles and semicolons. An adjective's role follows from
the word that opens its phrase and from the noun that ends it.
"""

from functools import cache

import numpy as np
import polars as pl

from loaders.corpus.english import Kind
from loaders.corpus.tokens import MARGIN, Tokens, tokenize
from loaders.corpus.vocabulary import vocabulary
from loaders.support.checkpoints import cached_table, code_fingerprint
from loaders.wordnet.database import wordnet

# From the role that says most about the thing itself to the one that says least.
ROLES = pl.Enum(["kind", "predicate", "attribute", "part", "other"])
OF_THE_THING = ["kind", "predicate", "attribute"]

# `any of various small birds` and `a genus of tall trees` name their kind in the second phrase.
_CLASSIFIERS = """any one either each kind type variety species genus family subfamily order suborder class group member
    piece form number sort breed"""
_LINKS = ["is", "are", "be", "being", "become", "becomes", "that", "which", ";", "("]
_HAVING = ["with", "having", "has", "have", "bearing", "whose"]
_OPENERS = [*_LINKS, *_HAVING, ")", ":", "who", "where", "when", "as", "used", "lacking", "resembling", "especially"]
_DENIALS = ["not", "no", "non", "nor", "never", "without", "lacking", "than", "neither"]
_HEDGES = ["often", "sometimes", "some", "or", "formerly", "especially", "occasionally", "may", "to", "when"]


@cache
def descriptions() -> pl.DataFrame:
    """Return a row for each adjective that a noun's definition uses and does not deny.

    The columns are `synset`, the adjective's lemma as `word`, its `role`, the noun that it stands before as `head`
    (null if there is none), its `place` among the gloss's tokens, and whether it is `hedged` (`often red`,
    `red or green`) or only `shades` another word (`dark green`, `large-leaved`).
    """
    return cached_table(f"descriptions-{code_fingerprint('loaders')}", _descriptions)


def _descriptions() -> pl.DataFrame:
    tokens = _in_phrases(_tokens())
    form = pl.col("form")
    role = (
        pl.when(pl.col("phrase") <= pl.col("kind_phrase"))
        .then(pl.lit("kind"))
        .when(pl.col("head").is_null() & pl.col("opener").is_in(_LINKS))
        .then(pl.lit("predicate"))
        .when("names_attribute")
        .then(pl.lit("attribute"))
        .when(pl.col("opener").is_in(_HAVING))
        .then(pl.lit("part"))
        .otherwise(pl.lit("other"))
    )
    denied = form.shift(1).is_in(_DENIALS) | form.shift(2).is_in(_DENIALS) & (pl.col("place") > 1)
    return (
        tokens.with_columns(
            role=role.cast(ROLES),
            denied=(denied | pl.col("opener").is_in(_DENIALS)).fill_null(False),
            hedged=(form.shift(1).is_in(_HEDGES) | form.shift(-1).is_in(["or", "to"])).fill_null(False),
            shades=(form.shift(-1) == "-") | (form.shift(1) == "-") | pl.col("shade") & pl.col("modifier").shift(-1),
        )
        .filter("modifier", ~pl.col("denied"))
        .select("synset", "role", "head", "place", "hedged", "shades", word="adjective")
    )


def gloss_tokens(texts: pl.Series) -> tuple[Tokens, np.typing.NDArray[np.intp]]:
    """Return the tokens of all the texts, and for each token the text that it is in."""
    tokens = tokenize(texts.str.join("\n\n").item(), vocabulary())
    ends = MARGIN + (texts.str.len_chars() + 2).cum_sum().to_numpy()
    return tokens, ends.searchsorted(tokens.start, side="right")


def _tokens() -> pl.DataFrame:
    """Return a row for each token of the nouns' definitions, with its lemmas and what it may be."""
    nouns = wordnet().synsets.filter(pos="n")
    t, owner = gloss_tokens(nouns["gloss"])
    at = np.flatnonzero(~t.is_word(np.arange(len(t.ids)), "\n"))
    before_noun = t.has(at + 1, Kind.NOUN | Kind.ADJECTIVE | Kind.HYPHEN)
    in_list = t.has(at + 1, Kind.CONJUNCTION | Kind.COMMA) & t.has(at + 2, Kind.ADJECTIVE | Kind.ADVERB)
    modifier = t.has(at, Kind.ADJECTIVE) & (before_noun | in_list | ~t.has(at, Kind.MOSTLY_NOUN))
    words = vocabulary()
    return pl.DataFrame(
        {
            "synset": nouns["id"].gather(owner[at]),
            "form": words.forms(pl.Series(t.ids[at])),
            "adjective": words.forms(pl.Series(t.lemma(at, "adjective"))),
            "noun": words.forms(pl.Series(t.lemma(at, "noun"))),
            "modifier": modifier,
            "nominal": t.has(at, Kind.NOUN) & ~modifier,
            "verbal": t.has(at, Kind.VERB) & ~t.has(at, Kind.MOSTLY_NOUN),
            "preposition": t.has(at, Kind.PREPOSITION),
            "attribute": t.has(at, Kind.ATTRIBUTE),
            "shade": t.has(at, Kind.SHADE),
        }
    ).with_columns(place=pl.int_range(pl.len()).over("synset"))


def _in_phrases(tokens: pl.DataFrame) -> pl.DataFrame:
    """Add each token's `phrase` with its `opener` and `head`, and the gloss's last `kind_phrase`."""
    form, phrase = pl.col("form"), ["synset", "phrase"]
    participle = pl.col("verbal") & form.str.contains("(ing|ed|en)$") & pl.col("nominal").shift(1)
    opens = (pl.col("preposition") | form.is_in(_OPENERS) | participle) & (pl.col("place") > 0)
    tokens = tokens.with_columns(opens=opens.fill_null(False))
    tokens = tokens.with_columns(
        phrase=pl.col("opens").cum_sum().over("synset"),
        modifier=pl.col("modifier") & ~pl.col("opens"),
        nominal=pl.col("nominal") & ~pl.col("opens"),
    )
    ends_run = pl.col("nominal") & ~pl.col("nominal").shift(-1).fill_null(False)
    last = pl.coalesce(pl.when("nominal").then("noun"), form).last()
    phrases = tokens.group_by(phrase, maintain_order=True).agg(
        opener=pl.when(pl.col("opens").first()).then(form.first()),
        leads_on=last.is_in(_CLASSIFIERS.split()),
        is_label=form.first() == "(",
    )
    # The kind is named by the first phrase that is neither a label such as `(botany)` nor a classifier before `of`.
    passes = pl.col("leads_on") & (pl.col("opener").shift(-1) == "of") | pl.col("is_label") & (pl.col("phrase") == 0)
    phrases = phrases.select(*phrase, "opener", kind_phrase=passes.fill_null(False).arg_min().over("synset"))
    return tokens.join(phrases, phrase, maintain_order="left").with_columns(
        head=pl.when(ends_run).then("noun").backward_fill().over(phrase),
        names_attribute=pl.when(ends_run).then("attribute").backward_fill().over(phrase).fill_null(False),
    )
