"""Articles and number for a lemma in a general statement: `a lemon`, `coffee`, `jeans`, `the Nile`.

WordNet does not say which nouns are mass nouns, but its glosses and examples use them. So a noun takes
an article if they count it (`a lemon`, `lemons`) more often than they leave it bare (`made of wood.`).
"""

import re
from dataclasses import dataclass

import polars as pl

_USUALLY_COUNTED, _SELDOM_COUNTED = 0.9, 0.3
# The share of nouns that are counted, in each of WordNet's lexicographer files. At 0 and 1 usage has no say.
_COUNTED = {"person": 1.0, "animal": 1.0, "substance": 0.0, "food": _SELDOM_COUNTED}
_COUNTED |= dict.fromkeys(
    ["attribute", "feeling", "state", "process", "phenomenon", "cognition", "act"], _SELDOM_COUNTED
)
_MASS_ENDING = re.compile(r".{3,}(ism|ness|ing|[elt]ry|ware|wear|work|ation)")
_FRUIT = re.compile(r"(\S+ ){,6}(fruit|berry|nut)\b")
_PRIOR_WEIGHT = 3  # as so many uses
_BARE_WEIGHT = 2  # The pattern for a bare use is narrower than those for a counted one.
_BARE = (
    r"\b(?:of|with|in|from|for|by|as|into|on|much|without|containing|like) ([a-z]+)"
    r"(?:[;:,)]|$| (?:or|and|in|that|used|to|from|with|for|on|by|is|was)\b)"
)
_PLURALS = re.compile(r"people|cattle|police|vermin|folk|teeth|feet|data|clothes|scissors|pliers|.*(wo|[a-z]{3})men")
_SINGULARS = re.compile(r".*(ss|us|is|ics|'s)|.{,3}|news|series|species|means|lens|canvas|.*(specimen|domen|regimen)")
_USUALLY_PLURAL = re.compile(r"\((usually|always|used)( used)?( in)?( the)? plural\)")
_AN = re.compile(
    r"(?i:(?!uni[^nmd]|u[bcfkrstv][aeiou]|e[uw]|onc?e\b)[aeiou]|hour|hon[eo]|heir|x\b)|[FHLMNRSX][A-Z]|8|1[18]\b"
)
_PAIRS = re.compile(r"pant|trouser|legging|jean|slack|pajama|pyjama|overall|goggle")
_UNIQUE = re.compile(r"sky|wind|(genus|(sub|super)?(family|order|class|phylum)) [A-Z]\w+")
_NUMERAL = re.compile(r"(two|three|four|five|six|seven|eight|nine|ten|many|several) ")
_LINK = re.compile(r" (?:of|in|on|de|au|a la) ")


@dataclass(frozen=True)
class Phrase:
    text: str
    plural: bool = False


class English:
    """Built from tables like those of `loaders.wordnet.database`."""

    def __init__(self, synsets: pl.DataFrame, senses: pl.DataFrame) -> None:
        nouns = synsets.filter(pl.col("id").str.ends_with("n"))
        self._nouns = {row[0]: row[1:] for row in nouns.select("id", "lemmas", "gloss", "lexname", "instance").rows()}
        self._first = dict(senses.filter(pos="n").sort("number", descending=True).select("word", "synset").rows())
        uses = senses.group_by("word", "pos").agg(pl.col("tagged").sum() + pl.len() / 10)
        self._uses: dict[tuple[str, str], float] = {(word, pos): n for word, pos, n in uses.rows()}
        text = pl.concat([synsets["gloss"], synsets["examples"].explode().drop_nulls()])
        self._words = _tally(text, r"([a-z]+)")
        self._counted = _tally(
            text, r"\b(?:an?|each|every|another) ([a-z]+)(?:[;:,)]|$| (?:of|or|in|that|to|with|for|is)\b)"
        )
        self._bare = _tally(text, _BARE)
        self._names = _tally(text, r"([A-Z]\w+(?: [A-Z]\w+)*)")
        self._definite = _tally(text, r"\b[Tt]he ([A-Z]\w+(?: [A-Z]\w+)*)")

    def uses(self, word: str, pos: str) -> float:
        """How usual a word is as this part of speech. It is 0 if WordNet lacks it."""
        return self._uses.get((word, pos), 0)

    def noun(self, text: str, synset: str | None = None) -> Phrase:
        """The noun phrase for a lower-case lemma, in this sense or else in its first."""
        head = _LINK.split(text)[0].rpartition(" ")[2]
        sense = synset if synset in self._nouns else self._first.get(text) or self._first.get(head)
        if sense not in self._nouns:
            return Phrase(text, self._plural(head))
        lemmas, gloss, lexname, instance = self._nouns[sense]
        spelled = next((lemma for lemma in lemmas if lemma.lower() == text), text)
        if instance:
            definite = spelled.islower() or 2 * self._definite.get(spelled, 0) > self._names.get(spelled, 0)
            return Phrase(f"the {spelled}" if definite else spelled)
        if _UNIQUE.fullmatch(spelled):
            return Phrase(f"the {spelled}")
        if self._plural(head):
            return Phrase(spelled, plural=True)
        counted = _NUMERAL.match(text) and text not in self._first
        if text.endswith(head) and (counted or _USUALLY_PLURAL.match(gloss) or _PAIRS.fullmatch(head)):
            return Phrase(with_s(spelled), plural=True)
        return Phrase(indefinite(spelled) if self._is_counted(head, gloss, lexname) else spelled)

    def _plural(self, word: str) -> bool:
        if _SINGULARS.fullmatch(word):
            return False
        stems = word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"
        regular = word.endswith("s") and any(self.uses(stem, "n") for stem in stems if stem != word)
        return regular or bool(_PLURALS.fullmatch(word))

    def _is_counted(self, word: str, gloss: str, lexname: str) -> bool:
        prior = _COUNTED.get(lexname.removeprefix("noun."), _USUALLY_COUNTED)
        if prior in (0, 1):
            return bool(prior)
        if _FRUIT.match(gloss):
            prior = _USUALLY_COUNTED
        elif _MASS_ENDING.fullmatch(word):
            prior = _SELDOM_COUNTED
        counted = self._counted.get(word, 0) + self._words.get(with_s(word), 0)
        bare = _BARE_WEIGHT * self._bare.get(word, 0)
        return 2 * (counted + _PRIOR_WEIGHT * prior) > counted + bare + _PRIOR_WEIGHT


def indefinite(text: str) -> str:
    return f"an {text}" if _AN.match(text) else f"a {text}"


def with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "ato")) else "s")


def with_ing(verb: str) -> str:
    if re.fullmatch(r"(be|for|up|ad|com|per|sub|oc|pre|re(?=f|g)|con(?=tr))?(qu|[^aeiou])*[aeiou][bdgklmnprt]", verb):
        return verb + verb[-1] + "ing"
    return re.sub(r"(?<=.[^eoy])e$", "", re.sub("ie$", "y", verb)) + "ing"


def _tally(texts: pl.Series, pattern: str) -> dict[str, int]:
    """How often each text is the pattern's group."""
    found = texts.str.extract_all(pattern).explode().drop_nulls().alias("text").value_counts()
    return dict(found.group_by(pl.col("text").str.extract(pattern)).agg(pl.col("count").sum()).rows())
