"""Records that are held as one array for each field."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from loaders.corpus.lookup import Positions
from loaders.corpus.tokens import Mask


@dataclass(frozen=True)
class ParallelArrays:
    """A subclass's fields are arrays of one length."""

    def __getitem__(self, kept: Mask | Positions | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[kept] for field in fields(self)))

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))
