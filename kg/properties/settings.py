"""All that decides a build, besides its corpus."""

import json
import math
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Literal

from cypher.errors import InputError
from kg.properties.relations import Schema
from loaders.candidates.html_tables import table_columns
from loaders.corpus.sources import Source
from loaders.support.tables import read_whole

Method = Literal["mended", "paper"]
WeightSets = dict[str, dict[str, float]]  # "senses", and for the assertions "encoder" and "latent"

MIN_SCORE = 0.53


def read_weights(path: Path | None = None) -> WeightSets:
    """The weights that `kg fit` wrote to `path`, or the ones that come with kg."""
    shipped: WeightSets = json.loads(files("kg.properties").joinpath("weights.json").read_text("utf-8"))
    if path is None:
        return shipped
    try:
        own = json.loads(read_whole(str(path)))
        weights = {group: {name: float(own[group][name]) for name in names} for group, names in shipped.items()}
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{path} is not a file of weights from `kg fit`: {error!r}") from error
    if not all(math.isfinite(weight) for group in weights.values() for weight in group.values()):
        raise InputError(f"{path} has a weight that is not a finite number.")
    return weights


@dataclass(frozen=True)
class Settings:
    method: Method = "mended"
    encoder: bool = True
    min_score: float = MIN_SCORE
    weights: WeightSets = field(default_factory=read_weights)
    relations: str = ""  # the user's TOML
    relations_file: str = ""
    tables: tuple[Source, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.min_score <= 1:
            raise InputError("The least score to accept must lie between 0 and 1.")

    def check(self) -> None:
        """Read the user's files, so that a bad one stops a build before it starts."""
        Schema.parse(self.relations, self.relations_file)
        table_columns(self.tables)

    @property
    def vectors(self) -> str:
        """The name of the weights that go with the gloss vectors."""
        return "encoder" if self.encoder else "latent"

    @cached_property
    def schema(self) -> Schema:
        return Schema.parse(self.relations, self.relations_file)
