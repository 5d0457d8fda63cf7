"""The senses that names stand for in a knowledge base."""

from difflib import get_close_matches

from cypher.errors import InputError
from cypher.graph import Graph
from cypher.queries import fill
from kg.common.names import PARTS, Name, Sense, WordSense


class UnknownName(InputError):
    """The knowledge base has nothing of this name."""


def senses(graph: Graph, text: str, pos: str = "n") -> list[Sense]:
    """The senses that `text` names, commonest first. If there are none, the error suggests spellings."""
    if found := resolve(graph, {text: Name.parse(text, pos)}, pos)[text]:
        return found
    raise unknown(graph, text, pos)


def resolve(graph: Graph, names: dict[str, Name], pos: str) -> dict[str, list[Sense]]:
    """The senses of many names, in one query."""
    rows = graph.rows(
        fill("query/senses"),
        words=list({f"{word}#{pos}" for name in names.values() for word in name.words + name.joined}),
        synsets=list({name.synset for name in names.values() if name.synset}),
    )
    found = {row["id"]: [WordSense(**each.pop("sense"), **each) for each in row["senses"]] for row in rows}
    return {text: name.select(found, pos) for text, name in names.items()}


def unknown(graph: Graph, text: str, pos: str, concepts: bool = False) -> UnknownName:
    """The error for a name without senses, with what the user may have meant."""
    message = f"The knowledge base has no {PARTS[pos]} {text!r}."
    word = next(iter(Name.parse(text, pos).words), "")
    if not word:
        return UnknownName(message)
    last = word.split()[-1]
    letters = list({*word[:2], last[0]})
    [row] = graph.rows(fill("query/spellings"), letters=letters, pos=pos, size=len(word), last=last, concepts=concepts)
    close = [word] if word in row["texts"] else get_close_matches(word, row["texts"], 3, 0.8)
    close = list(dict.fromkeys(close + [last] * (last in row["texts"])))
    return UnknownName(f"{message} Did you mean {' or '.join(map(repr, close))}?" if close else message)
