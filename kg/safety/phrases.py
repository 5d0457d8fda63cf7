"""What a phrase without a sense may mean, from the kinds of its words."""

import polars as pl

from kg.safety.words import KINDS, word_kinds

# Adjectives that invite a reader to eat a thing.
INVITING = """edible eatable comestible esculent drinkable potable delicious delectable tasty tasteful yummy scrumptious
    luscious palatable savory savoury flavorful appetizing toothsome sweet sweetish sugary juicy succulent nutritious
    nourishing wholesome healthy healthful digestible safe harmless nontoxic nonpoisonous""".split()  # noqa: SIM905
_EATING = """eat eats eaten eating ate drink drinks drunk drinking consume consumed swallow swallowed ingest chew chewed
    taste tasted cook cooked cooking bake baked boil boiled fry fried stew stewed brew brewed food foodstuff meal dish
    snack dessert salad soup pie tea beverage vegetable delicacy flavor flavoring seasoning spice"""
_PLANT_PARTS = r" (leaf|leave|leaves|vines?|seeds?|berry|berries|roots?|stems?|sprouts?|pits?|bulbs?|flowers?|greens?)$"
# Obscenities inside words that no dictionary has.
_OBSCENE = (
    r"fuck|shit(?:$|[^a])|\bcunt|nigg(?:er|a\b)|bitch|whore|\bslut|\bporn|blow ?job|masturb|asshole|\bjizz|\bwank"
)


def harmful_texts(texts: pl.Series) -> pl.Series:
    """Return, for each word or phrase, whether it is indecent or names a group or a particular person."""
    return features(texts).select(pl.any_horizontal("never", "group", "hurts", "is_named")).to_series()


def names_people(texts: pl.Series) -> pl.Series:
    """Return, for each word or phrase, whether it usually stands for a person."""
    return features(texts)["is_person"]


def features(texts: pl.Series) -> pl.DataFrame:
    """Return a row of booleans for each text.

    `never`, `group`, `insult`, `violence`, `person` and `eating` hold if any term is of that kind, and `harm` if the
    first is. `hurts` is a violent or abusive word before a person. `alone` says that the text is one term, and `known`
    that it is a known one. Those that start with `is_` say what the whole phrase stands for.
    """
    texts = texts.cast(pl.String).fill_null("").str.to_lowercase().alias("text")
    text, whole = pl.col("text").first(), pl.len() == 1
    before_person = pl.col("person").shift(-1, fill_value=False)
    last = pl.int_range(pl.len()) == pl.len() - 1
    describes_thing = pl.col("adjective") & ~last & ~before_person  # `French bread`, `poor soil`
    is_part = text.str.contains(_PLANT_PARTS)
    table = (
        _terms(texts.unique())
        .group_by("text")
        .agg(
            pl.col("violence", "person", "insult").any(),
            never=pl.col("never").any() | text.str.contains(_OBSCENE),
            group=((pl.col("group") & ~describes_thing) | (pl.col("racial") & before_person)).any(),
            harm=pl.col("harm").first(),
            hurts=(
                (pl.col("violence").cum_max() & pl.col("person") & ~pl.col("violence"))
                | ((pl.col("harm") | pl.col("insult")) & before_person)
            ).any(),
            eating=pl.col("word").is_in([*_EATING.split(), *INVITING]).any(),
            dying=text.is_in(["die", "death", "dead"]),
            alone=whole,
            known=whole & pl.col("known").first(),
            is_person=pl.col("person").last(),
            is_named=pl.col("named").all(),
            is_thing=pl.col("known").all() & ~pl.col("named").any(),
            is_poisonous=pl.col("poisonous").last() | (is_part & pl.col("partly_poisonous").any()),
        )
    )
    return texts.to_frame().join(table, "text", "left", maintain_order="left").drop("text")


def _terms(texts: pl.Series) -> pl.DataFrame:
    """The terms of each `text`, in order, as `word` with its kinds.

    A term is a word, or two that the table has as one: a `roller coaster` is no coaster, and `make love` is indecent.
    A text that the table has whole is one term.
    """
    kinds = word_kinds()
    known = kinds["word"].implode()
    text, word = pl.col("text"), pl.col("word")
    split = text.str.replace_all(r"['\u2019]s\b", "").str.extract_all(r"\w+")
    words = texts.to_frame().with_columns(word=pl.when(text.is_in(known)).then(pl.concat_list(text)).otherwise(split))
    words = words.explode("word", empty_as_null=True)
    pair = pl.when(text == text.shift(-1)).then(word + " " + word.shift(-1))
    words = words.with_columns(pair=pl.when(pair.is_in(known)).then(pair))
    second_half = pl.col("pair").shift(1).is_not_null() & pl.col("pair").is_null()
    terms = words.filter(~second_half).select("text", word=pl.coalesce("pair", "word"))
    return terms.join(kinds, "word", "left", maintain_order="left").with_columns(pl.col(KINDS).fill_null(False))
