"""Princeton's files as tables. NLTK reads the synsets; the indexes, glosses and exceptions are plain rows."""

import re
import stat
import warnings
from pathlib import Path
from typing import Any

import nltk.data
import polars as pl
from nltk.corpus.reader.wordnet import WordNetCorpusReader

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_KEY_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}  # of a sense key; 5 is an adjective's satellite
_EXAMPLE = r'[;:,]\s*"'  # how an example begins
_LEAD_IN = r"(?:\b(?:as|especially) in(?: the (?:phrase|expression))?|e\.g\.|[\s;])*"


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Map to no other version. NLTK would look for one, for the sake of other languages."""


def read_tables(
    folder: Path, pointers: dict[str, str]
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The synsets, senses, pointers and irregular forms, with the columns that `WordNet` lists.

    `pointers` gives the type for each of NLTK's methods that follows one.
    """
    entries = pl.DataFrame([_entry(synset, pointers) for synset in _synsets(folder)], infer_schema_length=None)
    senses = _senses(folder, entries)
    synsets = (
        entries.with_columns(word=pl.col("lemmas").list.first().str.to_lowercase())
        .join(senses, left_on=["id", "word", "pos"], right_on=["synset", "word", "pos"])
        .join(_glosses(folder), "id")
        .select(
            "id",
            pl.format("{}#{}#{}", pl.col("word").str.replace_all(" ", "_"), "pos", "number").alias("name"),
            *("pos", "lemmas", "gloss", "examples", "lexname", "satellite", "instance"),
        )
        .sort("pos", "id")
    )
    links = entries.select("pointers", source="id").explode("pointers").drop_nulls().unnest("pointers")
    return synsets, senses, links.select("source", "type", "target"), _irregular(folder)


def split_gloss(text: str) -> tuple[str, list[str]]:
    """A gloss's definition and its examples. A few glosses lack a quote, or the semicolon before an example."""
    examples = re.findall(_EXAMPLE + '([^"]+)"', text)
    definition = re.split(_EXAMPLE, text)[0].strip(" ;")
    if '"' not in definition:
        return definition, examples
    definition = re.sub(r' ?\([^()]*"[^()]*\)', "", definition)  # a remark that quotes a phrase
    if example := re.search(_LEAD_IN + '"([^"]+)"', definition) or re.search('; ([^;"]+)"$', definition):
        return definition[: example.start()], [example[1], *examples]
    return definition.replace('"', ""), examples


def _synsets(folder: Path) -> list[Any]:
    for path in (folder, *folder.iterdir()):  # NLTK refuses what a group may write to, as under umask 002.
        path.chmod(path.stat().st_mode & ~(stat.S_IWGRP | stat.S_IWOTH))
    nltk.data.path.append(str(folder))  # NLTK reads only under its search path.
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that no other language is there
        return list(_Reader(str(folder), None).all_synsets())


def _id(synset: Any) -> str:
    return f"{synset.offset():08d}-{_pos(synset)}"


def _pos(synset: Any) -> str:
    return "a" if synset.pos() == "s" else str(synset.pos())


def _entry(synset: Any, pointers: dict[str, str]) -> dict[str, Any]:
    """A synset's row. A pointer between two of their lemmas counts as one between the synsets."""
    links = set()
    for method, pointer_type in pointers.items():
        targets: list[Any] = getattr(synset, method, list)()  # Antonyms and the like join only lemmas.
        targets += [target.synset() for lemma in synset.lemmas() for target in getattr(lemma, method)()]
        links |= {(pointer_type, _id(target)) for target in targets}
    return {
        "id": _id(synset),
        "pos": _pos(synset),
        "lemmas": [name.replace("_", " ") for name in synset.lemma_names()],
        "lexname": synset.lexname(),
        "satellite": synset.pos() == "s",
        "instance": bool(synset.instance_hypernyms()),
        "pointers": [{"type": pointer_type, "target": target} for pointer_type, target in sorted(links)],
    }


def _glosses(folder: Path) -> pl.DataFrame:
    """The `id`, `gloss` and `examples` of each synset. NLTK's definitions keep the examples' authors and lead-ins."""
    rows = [
        (f"{line.split(maxsplit=1)[0]}-{pos}", *split_gloss(line.partition("|")[2]))
        for pos, part in PARTS.items()
        for line in (folder / f"data.{part}").read_text("utf-8").splitlines()
        if not line.startswith(" ")  # the licence
    ]
    return pl.DataFrame(rows, {"id": pl.String, "gloss": pl.String, "examples": pl.List(pl.String)}, orient="row")


def _senses(folder: Path, entries: pl.DataFrame) -> pl.DataFrame:
    """The rows of the sense index (senseidx(5)), and whether each sense is a proper name."""
    columns = {"key": pl.String, "offset": pl.String, "number": pl.Int64, "tagged": pl.Int64}
    index = pl.read_csv((folder / "index.sense").read_bytes(), has_header=False, separator=" ", schema=columns)
    key = pl.col("key").str
    pos = key.extract(r"%(\d)").replace(_KEY_PARTS)
    senses = index.select(
        key.extract("^(.+)%").str.replace_all("_", " ").alias("word"),
        pos.alias("pos"),
        pl.format("{}-{}", "offset", pos).alias("synset"),
        *("number", "key", "tagged"),
    )
    spellings = (
        entries.select(synset="id", lemma="lemmas", instance="instance")
        .explode("lemma")
        .group_by("synset", word=pl.col("lemma").str.to_lowercase())
        .agg(proper=(pl.col("instance") | pl.col("lemma").str.contains(r"[A-Z][^ ]*$")).all())
    )
    return senses.join(spellings, on=["synset", "word"]).sort("pos", "word", "number")


def _irregular(folder: Path) -> pl.DataFrame:
    rows = [
        (form.replace("_", " "), pos, word.replace("_", " "))
        for pos, part in PARTS.items()
        for form, *words in map(str.split, (folder / f"{part}.exc").read_text("utf-8").splitlines())
        for word in words
    ]
    return pl.DataFrame(rows, ["form", "pos", "word"], orient="row")
