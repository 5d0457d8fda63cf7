"""Every word form that the scan can recognise, numbered, with its lemmas and the kinds it may be.

A form's parts of speech are weighed by WordNet's tag counts. The tagger chooses among them in each sentence.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
import polars as pl

from loaders.corpus.english import CLOSED, LINKING_VERBS, LITERAL_COMPOUNDS, NOT_PROPERTIES, SHADES, Kind
from loaders.corpus.lookup import KEY_BYTES, Ids, Keys, Lookup, pair_keys, word_keys
from loaders.support.checkpoints import cached_table, code_fingerprint
from loaders.wordnet.database import WordNet, wordnet
from loaders.wordnet.inflection import inflections

_QUANTIFIERS = [
    "cardinal#a#2",
    "ordinal#a#2",
    "all#a#1",
    "some#a#1",
    "no#a#1",
    "many#a#1",
    "few#a#1",
    "other#a#1",
]
_ATTRIBUTES = """color colour hue shade tint taste flavor flavour smell odor odour scent aroma fragrance shape form
    outline size texture feel consistency sound tone appearance look weight length height temperature quality"""

# The numbers below are set by hand, from reading what the scan made of common words.
_SENSE_WEIGHT = 0.5  # added to each sense's tag count, since most senses were never tagged
_THING_WEIGHT = 1.5  # added again for a physical thing, which the tagged texts seldom mention
_INFLECTED_SHARE = {"n": 0.5, "v": 0.2, "a": 0.1, "r": 0.1}  # of a lemma's weight, for each of its other forms
_COMPARATIVE_BONUS = 10  # `larger` is read as `large`, though WordNet lists it as well
# A form may be a part of speech if that has at least this share of its weight.
_NOUN_SHARE, _THING_SHARE, _ADJECTIVE_SHARE, _PARTICIPLE_SHARE, _VERB_SHARE = 0.1, 0.02, 0.15, 0.05, 0.25
_MOSTLY = 0.6  # and above this share it is mostly that
_NO_NOUN_ADJECTIVE, _NO_NOUN_ADVERB = 0.7, 0.5  # from these shares as an adjective or an adverb, it is no noun
_SHARE_STEPS = [0, 0.15, 0.5, 0.85]  # a share's digit in `profile` is the number of these that it exceeds


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A form's id is its row in `table`; row 0 stands for every unknown token.

    The columns are `form`, `kind` (Kind's bits) and the ids of its lemma as a `noun`, `adjective` and `verb`,
    or 0. A multiword form is one token: `prefix` and `last` are the ids of the two forms that join to make it,
    and `whole` is 0 where a form is only the beginning of one. `profile` sums up for the tagger what WordNet
    says of the form, as `_profile` describes.
    """

    table: pl.DataFrame

    @classmethod
    def of(cls, net: WordNet) -> Self:
        forms = _kinds(_readings(net), net)
        parts = _parts(forms["form"])
        every = pl.concat([forms["form"], parts["form"], parts["prefix"], parts["last"]]).unique().sort()
        every = pl.concat([pl.Series(["<unknown>"]), every]).alias("form")
        table = every.to_frame().join(forms, "form", "left").join(parts, "form", "left")
        prefix = pl.col("form").is_in(parts["prefix"].implode()).cast(pl.UInt32) * int(Kind.PREFIX)
        table = table.with_columns(
            pl.col("kind").fill_null(0) | prefix, whole=pl.when(pl.col("kind").is_not_null()).then("form")
        )
        numbered = (
            pl.exclude("form", "kind", "profile").cast(pl.Enum(every), strict=False).to_physical().cast(pl.UInt32)
        )
        table = table.with_columns(numbered, order=pl.col("form").cast(pl.Enum(every))).sort("order")
        return cls(table.drop("order").fill_null(0))

    @cached_property
    def columns(self) -> dict[str, Ids]:
        """The table's columns of numbers, as arrays that an id indexes."""
        return {column.name: column.to_numpy() for column in self.table.drop("form")}

    @cached_property
    def spelled(self) -> Lookup:
        """From `word_keys` to ids."""
        forms = self.table["form"]
        return Lookup(np.where(forms.str.contains(" ", literal=True), 0, _keys(forms)))

    @cached_property
    def joined(self) -> Lookup:
        """From the `pair_keys` of two ids to the id of the longer form that they make."""
        return Lookup(pair_keys(self.columns["prefix"], self.columns["last"]))

    @cached_property
    def _ids_asked_for(self) -> dict[str, int]:
        return {}

    def id(self, word: str) -> int:
        """The id of a single lower-case word."""
        if word not in self._ids_asked_for:
            self._ids_asked_for[word] = int(self.spelled(_keys(pl.Series([word])))[0])
        return self._ids_asked_for[word]

    def forms(self, ids: pl.Series) -> pl.Series:
        """The text of each id."""
        return self.table["form"].gather(ids).alias(ids.name)


@cache
def vocabulary() -> Vocabulary:
    """The vocabulary of the cached WordNet."""
    return Vocabulary(cached_table(f"vocabulary-{code_fingerprint('loaders')}", lambda: Vocabulary.of(wordnet()).table))


def _keys(words: pl.Series) -> Keys:
    size = words.str.len_bytes().to_numpy().astype(np.intp)
    return word_keys(words.str.join().item().encode() + bytes(KEY_BYTES), size.cumsum() - size, size.cumsum())


def _readings(net: WordNet) -> pl.DataFrame:
    """Each form's likeliest lemma for each part of speech, with a weight for how often it is read so."""
    word, pos = pl.col("word"), pl.col("pos")
    thing = pl.col("lexname").str.contains("animal|artifact|food|plant|body|object|substance")
    weight = pl.col("tagged") + _SENSE_WEIGHT + _THING_WEIGHT * thing
    brand = pl.col("proper") & ~pl.col("instance") & (pl.col("lexname") == "noun.artifact")
    literal = [f"{adjective} {noun}" for adjective, nouns in LITERAL_COMPOUNDS.items() for noun in nouns.split()]
    lemmas = (
        net.senses.join(net.synsets.select("lexname", "instance", synset="id"), "synset")
        .filter((pos == "n") | ~word.str.contains(" "), ~word.is_in(literal))
        .group_by("word", "pos")
        .agg(
            weight=weight.filter(~pl.col("proper") | brand | (pos != "n")).sum(),
            thing=(thing & ~pl.col("proper")).any(),
            name=(pl.col("proper") & ~brand).all(),
            brand=brand.all(),
        )
    )
    # A regular verb form that is a verb itself is just that: `bed` and `seed` are not of `be` and `see`.
    verbs = lemmas.filter(pos == "v").select("pos", form="word", regular=True)
    inflected = inflections(net).join(verbs, ["form", "pos", "regular"], "anti").join(lemmas, ["word", "pos"])
    inflected = inflected.with_columns(pl.col("weight") * pos.replace_strict(_INFLECTED_SHARE))
    comparative = (pl.col("form") != word) & (pos == "a")
    preference = pl.col("weight") * pl.when(comparative).then(_COMPARATIVE_BONUS).otherwise(1)
    return (
        pl.concat([lemmas.with_columns(form=word), inflected], how="diagonal")
        .sort(preference, word)
        .group_by("form", "pos")
        .agg(word.last(), pl.col("weight").max(), pl.col("thing", "name", "brand").last())
    )


def _kinds(readings: pl.DataFrame, net: WordNet) -> pl.DataFrame:
    """Each `form` with its three lemmas, its `kind` and its `profile`.

    `n`, `v`, `a` and `r` are the shares of a form's weight as a noun, a verb, an adjective and an adverb.
    """
    form = pl.col("form")
    closed = {kind: [w for w in words.split(" ") if w == "\n"] + words.split() for kind, words in CLOSED.items()}
    closed[Kind.LINKING] = " ".join(map(" ".join, LINKING_VERBS.values())).split()
    function = sorted({word for kind, words in closed.items() if kind != Kind.LINKING for word in words})
    function += " ".join(LINKING_VERBS["be"]).split()
    verbs = {word: verb for verb, tenses in LINKING_VERBS.items() for word in " ".join(tenses).split()}

    heads = net.synsets.filter(pl.col("name").is_in(_QUANTIFIERS))["id"].implode()
    quantifiers = net.links("SIMILAR_TO").filter(pl.col("target").is_in(heads))["source"].implode()
    counting = net.senses.filter(pl.col("number") == 1, pl.col("synset").is_in(quantifiers))["word"]
    places = net.synsets.filter("instance", lexname="noun.location")["id"].implode()
    places_named = net.senses.filter(pl.col("synset").is_in(places))["word"].implode()

    def of(column: str, pos: str) -> pl.Expr:
        return pl.col(column).filter(pl.col("pos") == pos).first()

    shares = {pos: (of("weight", pos) / pl.col("weight").sum()).fill_nan(0).fill_null(0) for pos in "nvar"}
    table = (
        readings.filter(~(form.str.contains(" ") & form.str.extract(r"^(\S+)").is_in(function)))
        .sort("form", "pos")
        .group_by("form")
        .agg(
            noun=of("word", "n"),
            adjective=of("word", "a"),
            verb=of("word", "v"),
            thing=of("thing", "n"),
            name=of("name", "n"),
            brand=of("brand", "n"),
            **shares,
        )
        .join(pl.DataFrame({"form": sorted({*function, *verbs})}), "form", "full", coalesce=True)
    )
    n, v, a, r = map(pl.col, "nvar")
    content = ~form.is_in(function) & form.str.contains("[a-z].*[a-z]")
    no_property = [*NOT_PROPERTIES.split(), *counting]
    describes = content & ~form.is_in(no_property) & ~pl.col("adjective").is_in(no_property)
    noun = content & ((n >= _NOUN_SHARE) | (pl.col("thing") & (n >= _THING_SHARE)))
    noun &= (a < _NO_NOUN_ADJECTIVE) & (r < _NO_NOUN_ADVERB)
    participle = (a >= _PARTICIPLE_SHARE) & (v > 1 / 2) & (pl.col("verb") != form)
    tests = {kind: form.is_in(words) for kind, words in closed.items()} | {
        Kind.FUNCTION: form.is_in(function),
        Kind.ADVERB: form.is_in(closed[Kind.ADVERB]) | (content & (r > _MOSTLY)),
        Kind.SHADE: form.is_in(SHADES.split()),
        Kind.PAST: form.is_in(" ".join(past for _, past in LINKING_VERBS.values()).split()),
        Kind.NOUN: noun,
        Kind.MOSTLY_NOUN: noun & (n > _MOSTLY),
        Kind.PLURAL: pl.col("noun") != form,
        Kind.ATTRIBUTE: pl.col("noun").is_in(_ATTRIBUTES.split()),
        Kind.PLACE: form.is_in(places_named),
        Kind.NAME: pl.col("name"),
        Kind.BRAND: pl.col("brand"),
        Kind.PROPERTY: describes,
        Kind.ADJECTIVE: describes & ((a >= _ADJECTIVE_SHARE) | participle) & (r <= _MOSTLY),
        Kind.VERB: content & (v >= _VERB_SHARE),
    }
    kind = pl.sum_horizontal(test.fill_null(False).cast(pl.UInt32) * int(bit) for bit, test in tests.items())
    verb = form.replace_strict(verbs, default=pl.col("verb"))
    return table.select("form", "noun", "adjective", verb=verb, kind=kind.cast(pl.UInt32), profile=_profile())


def _profile() -> pl.Expr:
    """Seven decimal digits: the form's four shares in steps, and whether it is a plural, a verb form and a name."""
    shares = [pl.sum_horizontal(pl.col(pos) > step for step in _SHARE_STEPS) for pos in "nvar"]
    marks = [pl.col("noun") != pl.col("form"), pl.col("verb") != pl.col("form"), pl.col("name")]
    digits = [digit.fill_null(False).cast(pl.UInt32) for digit in [*shares, *marks]]
    return pl.concat_str(digits).cast(pl.UInt32)


def _parts(forms: pl.Series) -> pl.DataFrame:
    """How each multiword form, and each beginning of one, splits before its last token."""
    found = []
    while len(forms):
        split = forms.str.extract_groups(
            r"^(?<prefix>.+)(?: (?<last>[^ -]+)|(?<hyphen>-))$|^(?<hyphenated>.+-)(?<tail>[^ -]+)$"
        )
        parts = split.struct.unnest().select(
            form=forms, prefix=pl.coalesce("prefix", "hyphenated"), last=pl.coalesce("last", "hyphen", "tail")
        )
        found.append(parts.drop_nulls())
        forms = found[-1]["prefix"].unique()
    return pl.concat(found).unique("form")
