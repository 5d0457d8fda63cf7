"""What to export, and as what. This module is light, since `kg --help` imports it."""

from dataclasses import dataclass
from enum import StrEnum

from cypher.errors import InputError

BASE = "http://example.org/kg/"


class Format(StrEnum):
    tsv = "tsv"
    turtle = "turtle"
    ntriples = "ntriples"
    webchild = "webchild"
    kgtk = "kgtk"
    parquet = "parquet"
    graphml = "graphml"
    jsonl = "jsonl"


@dataclass(frozen=True)
class Selection:
    """The rows of an export. By default: every accepted assertion and fact, without seeds or snippets."""

    relations: tuple[str, ...] = ()  # None means all. In any case, or as edge types.
    min_score: float = 0.0
    attested: bool = False  # Leave out inferred assertions.
    rejected: bool = False  # Add what was scored and rejected.
    seeds: bool = False  # Add the seeds of the harvest.
    snippets: bool = False  # Add the corpus's own words.
    said: bool = False  # What the corpus says, in place of assertions and facts. The tables of tsv always have both.

    def __post_init__(self) -> None:
        if not 0 <= self.min_score <= 1:
            raise InputError(f"--min-score must lie between 0 and 1, and {self.min_score} does not.")
