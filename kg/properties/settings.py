"""All that decides a build, besides its corpus."""

import json
import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from cypher.errors import InputError, SetupError
from kg.common.provenance import described
from kg.properties.parameters import MIN_SCORE
from kg.properties.relations import Schema
from loaders.candidates.html_tables import table_columns
from loaders.corpus.sources import Source
from loaders.meaning.vectors import encoder_folder
from loaders.support.tables import read_whole

Method = Literal["mended", "paper"]
WeightSets = dict[str, dict[str, float]]  # for "text"

WEIGHTS = Path(__file__).with_name("weights.json")


def read_weights(path: Path | None = None) -> WeightSets:
    """The weights that `kg fit` wrote to `path`, or the ones that come with kg."""
    shipped: WeightSets = json.loads(WEIGHTS.read_text("utf-8"))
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
        """Fetch the encoder and read the user's files, so that a failure stops a build before it starts."""
        if self.encoder:
            try:
                encoder_folder()
            except SetupError as error:
                raise SetupError(f"{error} Try again, or pass --no-encoder, which accepts fewer assertions.") from error
        Schema.parse(self.relations, self.relations_file)
        table_columns(self.tables)

    def record(self) -> dict[str, Any]:
        """Return the settings as the build's manifest keeps them."""
        plain = ("method", "encoder", "min_score", "weights", "relations", "relations_file")
        return {name: getattr(self, name) for name in plain} | {"tables": described(self.tables)}

    def following(self, last: dict[str, Any] | None) -> Self:
        """Return these settings with the `last` record's relations file, unless they name one of their own.

        The file counts as it is now or, where it is gone, as it last was.
        """
        if self.relations or self.relations_file or not last:
            return self
        file, text = last["relations_file"], last["relations"]
        return replace(self, relations_file=file, relations=read_whole(file) if Path(file).is_file() else text)

    @property
    def of_ranges(self) -> tuple[object, ...]:
        """The settings that decide the ranges."""
        return self.method, self.encoder, self.schema.relations, self.tables

    @property
    def of_said(self) -> tuple[object, ...]:
        """The settings that decide the senses and scores of what is said."""
        return self.encoder, self.schema.nouns, self.schema.adjectives

    @property
    def relation_names(self) -> list[str]:
        return [relation.name for relation in self.schema.relations]

    @cached_property
    def schema(self) -> Schema:
        """The paper's method fills a range from its attributes or examples, which the later built-in relations lack."""
        schema = Schema.parse(self.relations, self.relations_file)
        seeded = tuple(relation for relation in schema.relations if relation.attributes or relation.examples)
        return replace(schema, relations=seeded) if self.method == "paper" else schema
