"""One English sentence for each statement, and JSON Lines that carry them."""

import re
import shutil
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import BinaryIO, Self

import polars as pl

from kg.common.fact_order import UNINFORMATIVE
from kg.export import lexicon
from kg.export.english import English, Phrase, with_ing
from kg.export.rows import Rows

# What stands between a noun and its adjective, and after it. Any other relation has "is".
_ASSERTIONS = {
    "hasTaste": "tastes {}",
    "hasSmell": "smells {}",
    "hasSound": "sounds {}",
    "hasFeeling": "feels {}",
    "hasAppearance": "looks {}",
    "hasColor": "is {} in color",
    "hasShape": "is {} in shape",
}
# A slot's letter says what fills it. n: a noun, a: an adjective, v: a verb, g: a noun or else a verb in -ing,
# t: a noun or else a verb with "to", f: "for" and a noun or else "to" and a verb, i: a verb in -ing,
# x: an adjective or else as g.
_FACTS = {
    "AtLocation": "n can be found in n",
    "CapableOf": "n can v",
    "Causes": "g can lead to g",
    "CausesDesire": "g makes you want t",
    "ConceptuallyRelatedTo": "g is related to g",
    "CreatedBy": "n is created by g",
    "DefinedAs": "n is defined as n",
    "Desires": "n wants t",
    "HasA": "n has n",
    "HasFirstSubevent": "i begins with i",
    "HasLastSubevent": "i ends with i",
    "HasPrerequisite": "g requires g",
    "HasProperty": "n is a",
    "HasSubevent": "i can involve i",
    "InstanceOf": "n is an example of n",
    "IsA": "n is a kind of a",
    "LocatedNear": "n is often near n",
    "MadeOf": "n can be made of a",
    "MotivatedByGoal": "g is done because you want t",
    "PartOf": "n is part of n",
    "ReceivesAction": "n can be a",
    "SimilarSize": "n is about as big as n",
    "SymbolOf": "n is a symbol of n",
    "UsedFor": "n is used f",
}
_PREPOSITIONS = (
    "about|across|after|against|around|as|at|away|back|by|down|for|from|in|into|like|near|of|off|on|out|over|"
    "through|to|under|up|with"
)
_VERB_PHRASE = re.compile(rf"(\S*)((?: (?:{_PREPOSITIONS})\b)*) ?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Sentences:
    english: English

    @classmethod
    def of(cls, rows: Rows) -> Self:
        glosses = lexicon.glosses(rows.graph, rows.synsets, examples=True)
        return cls(English(glosses, lexicon.senses(rows.graph, rows.synsets)))

    def added(self, batch: pl.DataFrame) -> pl.DataFrame:
        """A batch of one kind of statement, with a `sentence` for each."""
        if batch["kind"][0] == "fact":
            facts = batch.select("head", "relation", "tail", "head_synset", "tail_synset").iter_rows()
            return batch.with_columns(sentence=pl.Series([self.fact(*fact) for fact in facts]))
        if batch["kind"][0] == "said":
            said = batch.select("head", "head_synset", "tail", pl.col("denied") > pl.col("count")).iter_rows()
            return batch.with_columns(sentence=pl.Series([self.said(*row) for row in said]))
        keys = ["head", "head_synset", "relation"]
        subjects = batch.select(keys).unique()
        halves = pl.Series("halves", [self._around(*subject) for subject in subjects.iter_rows()])
        batch = batch.join(subjects.with_columns(halves), keys, maintain_order="left")
        before, after = (pl.col("halves").str.split_exact("\0", 1).struct[nth] for nth in (0, 1))
        return batch.with_columns(sentence=before + pl.col("tail") + after).drop("halves")

    def fact(
        self,
        head: str,
        relation: str,
        tail: str,
        head_synset: str | None = None,
        tail_synset: str | None = None,
    ) -> str:
        """`knife`, `UsedFor`, `cut bread` give `A knife is used to cut bread.`"""
        verb, _, rest = tail.partition(" ")
        if relation == "ReceivesAction" and self.english.uses(verb, "v"):  # Else it is a participle.
            return f"You can {verb} {self.english.noun(head, head_synset).text} {rest}".rstrip() + "."
        first, *words, last = (_FACTS.get(relation) or _template(relation)).split(" ")
        subject, object = self._filled(first, head, head_synset), self._filled(last, tail, tail_synset)
        return _sentence(subject, f"{' '.join(words)} {object.text}")

    def said(self, noun: str, synset: str | None, adjective: str, mostly_denied: bool) -> str:
        """`room` and `small` give `The text says that a room is small.`"""
        subject = self.english.noun(noun, synset)
        opening = f"the text {'denies' if mostly_denied else 'says'} that"
        return _sentence(Phrase(f"{opening} {subject.text}", subject.plural), f"is {adjective}")

    def _around(self, noun: str, synset: str, relation: str) -> str:
        """An assertion's sentence, with a null character for its adjective."""
        predicate = _ASSERTIONS.get(relation, "is {}").format("\0")
        return _sentence(self.english.noun(noun.replace("\0", " "), synset), predicate)

    def _filled(self, slot: str, text: str, synset: str | None) -> Phrase:
        if slot == "a" or (slot == "x" and self.english.uses(text, "a") > self.english.uses(text, "n")):
            return Phrase(text)
        if slot == "n" or (slot not in "vi" and not self._is_verb(text, synset)):
            noun = self.english.noun(text, synset)
            return Phrase(f"for {noun.text}") if slot == "f" else noun
        verb, particles, object = next(_VERB_PHRASE.finditer(text)).groups()
        last = object.rpartition(" ")[2]
        if self.english.uses(last, "n") > self.english.uses(last, "a") and not re.search(
            rf"\b({_PREPOSITIONS})\b", object
        ):
            object = self.english.noun(object).text
        if slot != "v":
            verb = f"to {verb}" if slot in "tf" else with_ing(verb) if self.english.uses(verb, "v") else verb
        return Phrase(f"{verb}{particles} {object}".rstrip())

    def _is_verb(self, text: str, synset: str | None) -> bool:
        if synset:
            return synset.endswith("v")
        word = text if self.english.uses(text, "n") else text.partition(" ")[0]
        return self.english.uses(word, "v") > self.english.uses(word, "n") / (1 if word == text else 4)


def _template(relation: str) -> str:
    """For any other relation, by the look of its name: SmellsLike, StoredIn, HasOwner, NotDesires, Flavor."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", relation).lower())) or "related to"
    if words.startswith("not "):
        rest = relation[3:].lstrip(" _-")
        first, verb, predicate = (_FACTS.get(rest) or _template(rest)).split(" ", 2)
        denial = {"is": "is not", "can": "cannot"}.get(verb) or f"does not {_plural(verb)}"
        return f"{first} {denial} {predicate}"
    if re.fullmatch(r"has (?!an?\b).+", words):
        return f"g has as {words[4:]} x"
    if re.match(r"(can|\w+[^s\W]s|is)\b", words):
        return f"g {words} x"
    return f"g is {words} x" if re.search(rf" ({_PREPOSITIONS}|than)$", words) else f"g has as {words} x"


def _plural(verb: str) -> str:
    irregular = {"is": "are", "has": "have", "does": "do", "goes": "go"}
    return irregular.get(verb) or re.sub(r"(?<=[cs]h|ss|.x)es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb))


def _sentence(subject: Phrase, predicate: str) -> str:
    verb, _, rest = predicate.partition(" ")
    text = f"{subject.text} {_plural(verb) if subject.plural else verb} {rest}"
    return text[0].upper() + text[1:].removesuffix(".") + "."


def write_jsonl(rows: Rows, file: BinaryIO) -> None:
    """Write a line for each statement. The facts of uninformative relations wait until the end."""
    columns = "sentence kind head relation tail score origin salience count"
    columns += " head_synset head_sense tail_synset tail_sense" + " denied" * rows.selection.said
    sentences, late = Sentences.of(rows), pl.col("relation").is_in(UNINFORMATIVE).fill_null(False)
    with TemporaryFile() as waiting:
        for batch in rows.statements():
            lines = sentences.added(batch).select(*columns.split(), *["snippets"] * rows.selection.snippets)
            file.write(_json_lines(lines.filter(~late)))
            waiting.write(_json_lines(lines.filter(late)))
        waiting.seek(0)
        shutil.copyfileobj(waiting, file)


def _json_lines(table: pl.DataFrame) -> bytes:
    # Some readers end a line at these, though JSON does not.
    return re.sub("[\x85\u2028\u2029]", lambda end: f"\\u{ord(end[0]):04x}", table.write_ndjson()).encode()
