"""Queries live in `.cypher` files in this package."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from cypher.errors import InputError


@cache
def query(name: str) -> str:
    """The text of `cypher/<name>.cypher`, as in `query("store/manifests")`."""
    return (Path(__file__).parent / f"{name}.cypher").read_text("utf-8")


def fill(name: str, /, **fragments: str) -> str:
    """A query with each `<<slot>>` replaced, for what Cypher takes no parameter for. See `quote`.

    A slot that is not among `fragments` takes the text of `cypher/shared/<slot>.cypher`.
    """

    def text(slot: re.Match[str]) -> str:
        return fragments[slot[1]] if slot[1] in fragments else fill(f"shared/{slot[1]}", **fragments).strip()

    return re.sub(r"<<(\w+)>>", text, query(name))


def quote(name: str) -> str:
    r"""A label, type or property name as Cypher that means nothing but that name.

    Cypher reads `\u0060` as a backtick even between backticks, so backslashes are escaped too.
    """
    if not name or "\0" in name:
        raise InputError(f"Neo4j cannot use {name!r} as a name.")
    return "`" + name.replace("`", "``").replace("\\", "\\u005C") + "`"


def any_of(types: Iterable[str]) -> str:
    """Cypher for an edge that has one of these types. With none, it matches no edge of kg's."""
    return "|".join(map(quote, sorted(types) or ["NONE"]))
