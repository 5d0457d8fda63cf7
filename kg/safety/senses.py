"""The synsets that need care, by WordNet's classes, usage labels and glosses. Each function returns their ids."""

import polars as pl

from loaders.wordnet.database import WordNet

_USAGES = ["ethnic_slur#n#1", "disparagement#n#1", "obscenity#n#2"]
_OFFENSIVE = (
    r"\bslur\b|derogatory|disparaging (term|name)|pejorative|contemptuous term|(term|name) of (abuse|contempt)"
    r"|offensive (term|name|word|slang)|(considered|sometimes|usually|now) offensive"
    r"|\(offensive|(vulgar|obscene) (slang|term|word)"
)
_SEXUAL = (
    r"sexual(ly)? (intercourse|activ|desir|arous|attract|pleas|relation|stimul|excit|act\b|promisc|abus|perver|explic"
    r"|sugg|unrestr|immoral|allur|provoc|indulg|interest|gratif)|erotic|prostitut|porno|have sex|lewd|masturbat|orgasm"
)
_SEXUAL_CLASSES = "sexual_activity#n#1 genitalia#n#1 prostitute#n#1 pervert#n#1 pornography#n#1 sexual_desire#n#1"
_VIOLENT_CLASSES = "homicide#n#1 suicide#n#1 suicide#n#2 torture#n#5 sexual_assault#n#1 genocide#n#1 execution#n#1"
_RACIAL = r"\bracial|\brace\b|\bethnic|melanin|(dark|light|black|brown|white)[- ]skinned|\bNegro|Caucas"
_INDIVIDUALS = ["person#n#1", "people#n#1"]
_PEOPLE = [*_INDIVIDUALS, "social_group#n#1", "race#n#3", "ethnic_group#n#1", "homo#n#2", "world#n#8"]
_GROUPS = """female#n#2 male#n#2 inhabitant#n#1 native#n#1 national#n#1 person_of_color#n#1 religious_person#n#1
    nonreligious_person#n#1 homosexual#n#1 bisexual#n#1 heterosexual#n#1 transsexual#n#1 transvestite#n#1
    hermaphrodite#n#1 handicapped_person#n#1 foreigner#n#1 migrant#n#1 refugee#n#1 primitive#n#1 slave#n#1
    poor_person#n#1 mixed-blood#n#1 dwarf#n#1 wife#n#1 husband#n#1 race#n#3 ethnic_group#n#1 nation#n#2 tribe#n#2
    poor_people#n#1 disabled#n#1 blind#n#1 deaf#n#1 womankind#n#1 old_woman#n#1 old_man#n#1
    simpleton#n#1 lunatic#n#1 psychotic#n#1 vagrant#n#1"""
_FAITHS = ["religion#n#1", "religion#n#2"]
_INSULTS = ["bad_person#n#1", "unwelcome_person#n#1", "simpleton#n#1"]
_POISONS = ["poison#n#1", "toxin#n#1", "poisonous_plant#n#1", "toadstool#n#1", "pesticide#n#1"]
_POISONOUS = r"\b(poisonous|toxic|venomous|deadly|poison)\b"
_NOT_POISONOUS = r"\b(non-?|not |no |mistaken for \w* ?|resembl\w+ (the )?|unlike (the )?)(poisonous|toxic|venomous)"


def offensive(net: WordNet) -> pl.Series:
    """Slurs and obscenities."""
    labelled = net.links("USAGE").filter(pl.col("target").is_in(net.ids(_USAGES).implode()))["source"]
    return pl.concat([labelled, _defined(net, _OFFENSIVE)])


def indecent(net: WordNet) -> pl.Series:
    """What is `offensive` or sexual, and the killing or torture of people."""
    classes = net.under([*_SEXUAL_CLASSES.split(), *_VIOLENT_CLASSES.split()])
    return pl.concat([offensive(net), _defined(net, _SEXUAL), classes])


def racial(net: WordNet) -> pl.Series:
    """The adjective senses that sort people by race or skin."""
    return net.synsets.filter(pl.col("gloss").str.contains(_RACIAL), pos="a")["id"]


def people(net: WordNet) -> pl.Series:
    """Every kind of person, and every body of people."""
    return net.under(_PEOPLE)


def individuals(net: WordNet) -> pl.Series:
    """The `people` who are no organisation, as a college or a hotel chain is."""
    return net.under([*_INDIVIDUALS, "homo#n#2"])


def named(net: WordNet) -> pl.Series:
    """Particular persons, such as Einstein."""
    return net.synsets.filter("instance", pl.col("id").is_in(individuals(net).implode()))["id"]


def groups(net: WordNet) -> pl.Series:
    """People by sex, origin, ethnicity, faith, orientation, disability or poverty. Ages and roles are not."""
    capitalised = pl.col("lemmas").list.first().str.contains("^[A-Z]") & ~pl.col("instance")
    kinds = net.synsets.filter(capitalised, pl.col("id").is_in(net.under([*_INDIVIDUALS, *_FAITHS]).implode()))["id"]
    return pl.concat([net.under(_GROUPS.split()), kinds])


def insults(net: WordNet) -> pl.Series:
    """Words for bad, unwelcome or foolish people."""
    return net.under(_INSULTS)


def poisonous(net: WordNet) -> pl.Series:
    """Poisons, and the nouns whose gloss says that they, or a part of them, are poisonous."""
    gloss = pl.col("gloss").str.replace_all(f"(?i){_NOT_POISONOUS}", "")
    defined = net.synsets.filter(gloss.str.contains(f"(?i){_POISONOUS}"), pos="n")["id"]
    return pl.concat([defined, net.under(_POISONS)])


def _defined(net: WordNet, pattern: str) -> pl.Series:
    return net.synsets.filter(pl.col("gloss").str.contains(f"(?i){pattern}"))["id"]
