"""The score from which a build accepts an assertion."""

from collections.abc import Mapping
from typing import Any

JUST_IN = 0.501  # the least score of three decimals at which a label beats MAD's dummy


def least_score(settings: Mapping[str, Any]) -> float:
    """Return it for these settings, as a manifest records them."""
    return JUST_IN if settings["method"] == "paper" else float(settings["min_score"])
