"""What the user has said of the graph, and what that changed. See docs/corrections.md."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["assertion", "said", "fact", "range", "magnitude"]

IS, SAID, IN_RANGE = "is", "said", "inRange"  # what stands in a correction's `relation` where it names none
FROM_FILE, FROM_BROWSER = "relations file", "Browser"  # two of its origins
UNDONE = "undone"  # the cause of a change that takes a row back to the build's verdict


@dataclass(frozen=True)
class Correction:
    """The user's yes or no to a row, which reads `head relation tail`.

    `heads` and `tails` are what its ends stand for: synsets, the likeliest first, or else words. A fact's head
    may be followed by the one sense that is meant. Of several, a no
    covers all, and a yes means the best-supported. A magnitude has its `value` in metres or kilograms.
    """

    kind: Kind
    head: str
    relation: str
    tail: str
    label: bool
    heads: tuple[str, ...]
    tails: tuple[str, ...] = ()
    value: float | None = None
    origin: str = "command"
    number: int = 0  # which counts up, so that a later correction overrules an earlier one

    @property
    def id(self) -> str:
        """Corrections of one row have the same, and the later replaces the earlier."""
        place = "" if self.kind == "assertion" and self.origin != FROM_FILE else self.relation
        file = f"{FROM_FILE} {self.label}" if self.origin == FROM_FILE else ""
        return "\t".join([self.kind, ",".join(self.heads), place, ",".join(self.tails), file])

    def __str__(self) -> str:
        row = f"{self.head} {self.relation} {self.tail}"
        return row if self.kind == "magnitude" else f"{row}: {'yes' if self.label else 'no'}"


@dataclass(frozen=True)
class Change:
    """A row whose verdict or score is not what it was. `before` and `after` are scores, or else magnitudes."""

    change: Literal["accepted", "rejected", "rescored", "resized"]
    kind: str
    head: str
    relation: str
    tail: str
    before: float | None
    after: float | None
    because: str  # the correction that bears on it most, or UNDONE
    direct: bool  # whether that correction names this very row
