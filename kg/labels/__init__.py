"""The model-labelled rows that kg learns from. README.md, beside them, has each file's rubric."""

from pathlib import Path

import polars as pl


def shipped(name: str) -> pl.DataFrame:
    """Return the rows of `<name>.tsv` in this folder, under the columns that its header names."""
    return pl.read_csv(Path(__file__).with_name(f"{name}.tsv"), separator="\t", quote_char=None, glob=False)
