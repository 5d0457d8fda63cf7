"""What a part was built from, and the question before other inputs replace it."""

from collections.abc import Callable, Sequence

from cypher.errors import InputError
from cypher.graph import Graph
from cypher.store.manifest import manifests
from loaders.corpus.sources import Source

Confirm = Callable[[str], None]  # Returns if the user agrees to the message, and raises otherwise.


def described(sources: Sequence[Source]) -> list[dict[str, str]]:
    """The sources as a manifest records them."""
    return [{"name": source.name, "url": source.url, "stamp": source.stamp} for source in sources]


def refuse(message: str) -> None:
    """The answer of a caller that has not agreed to any replacement."""
    raise InputError(message)


def check_replacement(graph: Graph, part: str, sources: Sequence[Source], confirm: Confirm) -> None:
    """Ask if the part rests on files that are not among `sources`. Adding or editing files needs no consent."""
    if manifest := manifests(graph).get(part):
        urls = {source.url for source in sources}
        if dropped := [entry["name"] for entry in manifest.details["inputs"] if entry["url"] not in urls]:
            names = ", ".join(dropped[:3]) + (f" and {len(dropped) - 3} more" if len(dropped) > 3 else "")
            confirm(f"This replaces the {part} that were built from {names}.")
