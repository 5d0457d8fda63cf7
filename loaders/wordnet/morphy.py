"""The suffix rules of nltk's lemmatiser, `morphy`. They are cached, because nltk takes a second to import."""

import json
from functools import cache
from pathlib import Path

from loaders.support.cache import cached

_FILE = "rules.json"


@cache
def suffix_rules() -> dict[str, list[list[str]]]:
    """For each part of speech, the endings of inflected forms, each with the lemma's ending: `["ies", "y"]`."""
    rules: dict[str, list[list[str]]] = json.loads((cached("morphy-1", _save) / _FILE).read_bytes())
    return rules


def _save(folder: Path) -> None:
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    (folder / _FILE).write_text(json.dumps(WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS), "utf-8")
