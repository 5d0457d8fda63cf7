"""Which facts tell a reader most, for `show` and the sentence export."""

EVERYDAY = ["UsedFor", "MadeOf", "AtLocation", "HasA", "PartOf", "CapableOf"]
UNINFORMATIVE = ["IsA", "ConceptuallyRelatedTo", "RelatedTo"]  # They restate WordNet, or do not say how.


def relation_rank(relation: str) -> int:
    """Return a key that sorts the everyday relations first, the uninformative ones last, and all others between."""
    order = [*EVERYDAY, None, *UNINFORMATIVE]
    return order.index(relation if relation in order else None)
