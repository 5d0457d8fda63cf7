"""Running text and documents as pieces of a bounded size, each of which becomes tokens."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import polars as pl

from loaders.corpus.documents import Document
from loaders.corpus.markup import without_markup, without_notices
from loaders.corpus.tokens import MARGIN, Tokens, tokenize, tokenize_groups
from loaders.corpus.vocabulary import Vocabulary
from loaders.support import files

log = logging.getLogger(__name__)

Piece = Callable[[Vocabulary], Tokens]

SAMPLED_CHARACTERS = 4000  # from the middle of a file's first piece, to tell its language
FEWEST_WORDS = 20  # in a sample that can tell
ENGLISH_SHARE = 0.6  # of words that the vocabulary must know
_CUTS = ("\n\n", ".\n", ". ", "\n", " ")  # where running text is cut, best first


def text_pieces(texts: Iterable[str], name: str) -> Iterator[Piece]:
    """The pieces of one running text, which comes in parts that may be cut anywhere."""
    for place, text in enumerate(without_notices(_cut(texts))):
        yield partial(_tokens, [text], None, name if place == 0 else None)


def document_pieces(documents: Iterable[Document], grouped: bool, name: str) -> Iterator[Piece]:
    """The pieces of a table's documents. A piece holds many documents, of any groups."""
    for place, batch in enumerate(_batches(documents)):
        groups = [document.group for document in batch] if grouped else None
        yield partial(_tokens, [document.text for document in batch], groups, name if place == 0 else None)


def _tokens(texts: list[str], groups: list[str | None] | None, name: str | None, vocabulary: Vocabulary) -> Tokens:
    """The tokens of the visible text. With its file's `name`, a piece also stands for the file's language."""
    visible = without_markup(pl.Series(texts, dtype=pl.String))
    if groups is None:
        tokens = tokenize(visible.str.join("\n\n").item(), vocabulary)
    else:
        tokens = tokenize_groups(visible, pl.Series(groups, dtype=pl.String), vocabulary)
    if name and not _is_english(tokens.text, vocabulary):
        log.warning("%s is hardly English, the only language that kg reads. Its pairs may be nonsense.", name)
    return tokens


def _is_english(text: str, vocabulary: Vocabulary) -> bool:
    begin = max(len(text) - SAMPLED_CHARACTERS, 0) // 2
    words = re.findall(r"[^\W\d_]{3,}", text[begin : begin + SAMPLED_CHARACTERS])
    if len(words) < FEWEST_WORDS:
        return True
    known = tokenize(" ".join(words), vocabulary).ids[MARGIN:-MARGIN] != 0
    return bool(known.mean() >= ENGLISH_SHARE)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Documents in lists of about half a block. A longer document is cut into several. There is always one list."""
    batch: list[Document] = []
    size, most = 0, files.BLOCK_BYTES // 2
    for document in documents:
        parts = (
            [Document(text, document.group) for text in _cut([document.text])]
            if len(document.text) > most
            else [document]
        )
        for part in parts:
            if batch and size + len(part.text) > most:
                yield batch
                batch, size = [], 0
            batch.append(part)
            size += len(part.text)
    yield batch


def _cut(texts: Iterable[str]) -> Iterator[str]:
    """Running text in parts of half a block or less, which end between sentences wherever there are any."""
    held, most = "", files.BLOCK_BYTES // 2
    for text in texts:
        held, begin = held + text, 0
        while len(held) - begin > most:
            ends = (held.rfind(cut, begin + most // 2, begin + most) + 1 for cut in _CUTS)
            end = next(filter(None, ends), begin + most)
            yield held[begin:end]
            begin = end
        held = held[begin:]
    yield held
