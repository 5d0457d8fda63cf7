"""Whether a knowledge base holds what its corpus says."""

from collections.abc import Mapping

from cypher.store.manifest import Manifest

NOTHING_SAID = (
    "This knowledge base does not hold what its corpus says, which builds by kg 0.1 did not keep. "
    "Run `kg build` on the corpus to add it."
)


def keeps_said(parts: Mapping[str, Manifest]) -> bool:
    """Whether there is a build that stored what its corpus says. One of format 1 did not."""
    return "properties" in parts and "said" in parts["properties"].details
