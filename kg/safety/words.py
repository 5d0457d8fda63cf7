"""What each word may mean to a reader who sees it without a sense."""

from functools import cache

import polars as pl

from kg.labels import shipped
from kg.safety import senses
from loaders.support.checkpoints import cached_table, code_fingerprint
from loaders.wordnet.database import WordNet, wordnet
from loaders.wordnet.inflection import inflections

# The first five are the labels of kg/labels/harm.tsv, whose rubric is in the README beside it.
LABELS = ["never", "group", "insult", "violence", "harm"]
KINDS = [
    *LABELS,
    "person",  # Its usual sense is a person, or it is a pronoun for one.
    "named",  # Its usual sense is a particular person.
    "racial",  # Before a person it names a race: `black`.
    "adjective",  # It has an adjective sense, in which it may describe a thing: `French`, `poor`.
    "poisonous",  # Its usual sense is.
    "partly_poisonous",  # One of its senses is, as the potato plant's.
    "known",  # WordNet or the labels have it.
]
_OF_VERBS = ["never", "violence", "harm"]  # The kinds that a verb's forms share: `manned` names no group.
_PRONOUNS = """someone somebody anyone anybody everyone everybody people human other others you yourself oneself self me
    myself him himself her herself themselves mom dad enemy"""


@cache
def word_kinds() -> pl.DataFrame:
    """Return a row for each `word`, phrase or inflected form, with a boolean column for each of `KINDS`."""
    name = f"word-kinds-{code_fingerprint('kg.safety', 'loaders')}"
    return cached_table(name, lambda: _with_forms(_lemma_kinds(wordnet())))


def words_of(kind: str) -> pl.Series:
    """Return the words of one of `KINDS`, as one list for `is_in`."""
    return word_kinds().filter(kind)["word"].implode()


def _lemma_kinds(net: WordNet) -> pl.DataFrame:
    """A label decides what a word's classes cannot: WordNet lists a `blimp` first as a person, and lacks much slang."""

    def among(synsets: pl.Series) -> pl.Expr:
        return pl.col("synset").is_in(synsets.implode())

    def usually(synsets: pl.Series) -> pl.Expr:
        """The sense that SemCor has most often is one of these or, if it has none, every noun sense is."""
        nouns = (pl.col("pos") == "n") | ~(pl.col("pos") == "n").any()
        return (
            pl.when(pl.col("tagged").max() > 0).then(among(synsets).first()).otherwise((among(synsets) | ~nouns).all())
        )

    groups, noun = senses.groups(net), pl.col("pos") == "n"
    individuals, named = senses.individuals(net), senses.named(net)
    nationality = (among(groups) & pl.col("proper")).any() & ((pl.col("pos") == "a") & pl.col("proper")).any()
    ranked = net.senses.sort(-pl.col("tagged"), ~noun, "number", "pos")
    by_class = ranked.group_by("word").agg(
        never=usually(senses.indecent(net)),
        group=usually(groups) | nationality,
        insult=usually(senses.insults(net)) | among(senses.offensive(net)).any(),
        person=among(individuals).filter(noun & ~among(named)).first(),
        named=usually(named) | (among(named).first() & among(individuals).all()),
        racial=among(senses.racial(net)).any(),
        adjective=(pl.col("pos") == "a").any(),
        poisonous=among(senses.poisonous(net)).filter(noun).first(),
        partly_poisonous=among(senses.poisonous(net)).any(),
    )
    pronouns = pl.DataFrame({"word": _PRONOUNS.split(), "person": True})
    kinds = _merged(by_class, pronouns).join(shipped("harm"), "word", "full", coalesce=True)
    kinds = kinds.with_columns(violence=False, harm=False, known=True)
    kinds = kinds.with_columns(pl.coalesce(pl.col("label") == label, label).alias(label) for label in LABELS)
    return kinds.select("word", pl.col(KINDS).fill_null(False))


def _with_forms(kinds: pl.DataFrame) -> pl.DataFrame:
    forms = inflections(wordnet()).join(kinds.filter(pl.any_horizontal(pl.exclude("word", "known"))), "word")
    plurals = forms.filter(pos="n").select(pl.col(KINDS).exclude("adjective", "named", "racial"), word="form")
    return _merged(kinds, plurals, forms.filter(pos="v").select(*_OF_VERBS, word="form"))


def _merged(*tables: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(tables, how="diagonal").group_by("word").agg(pl.all().any()).sort("word")
