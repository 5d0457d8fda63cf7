"""The knowledge base in other people's formats. See docs/exports.md."""

from pathlib import Path
from typing import TYPE_CHECKING

from kg.export.options import BASE, Format, Selection

if TYPE_CHECKING:
    from cypher.graph import Graph

__all__ = ["Format", "Selection", "export"]


def export(
    graph: "Graph",
    format: Format | str | None,
    path: Path | str,
    selection: Selection = Selection(),  # noqa: B008
    base: str = BASE,
) -> dict[str, int]:
    """Write one build's rows to a file or, as `tsv`, to a folder. Returns the number of rows of each kind.

    The output appears whole or not at all. With no format, the path's ending decides. `base` starts
    the IRIs of RDF.

        with Home.locate().connect() as graph:
            export(graph, "turtle", "taste.ttl.gz", Selection(relations=("hasTaste",), min_score=0.9))
    """
    from kg.export.formats import write  # Only now, so that `kg --help` need not import polars.

    return write(graph, format, Path(path), selection, base)
