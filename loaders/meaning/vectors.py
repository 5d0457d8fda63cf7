"""One unit vector for each noun and adjective sense, from its gloss, in a space that both share."""

import hashlib
import json
import logging
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cypher.errors import SetupError
from loaders.meaning import glosses
from loaders.support.cache import cached
from loaders.support.checkpoints import cached_table, code_fingerprint
from loaders.support.matrices import Indices, Matrix, matrix, reduced, tf_idf, unit
from loaders.support.progress import progress
from loaders.support.threads import CORES, prefetched
from loaders.wordnet.database import TABLES
from loaders.wordnet.inventory import inventory

log = logging.getLogger(__name__)

Vectors = NDArray[np.float32]

ENCODER = "Xenova/all-MiniLM-L6-v2"  # sentence-transformers' model as 8-bit ONNX; Apache 2.0
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
SHA256 = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
MAX_TOKENS = 40
BATCH = 32


@cache
def sense_vectors(encoder: bool) -> tuple[Vectors, Vectors]:
    """The nouns' and the adjectives' vectors: by the pretrained encoder, or by latent semantic analysis."""
    synsets = pl.concat([inventory("n").synsets, inventory("a").synsets])
    name = f"encoded-{REVISION[:8]}-{TABLES}" if encoder else f"latent-{code_fingerprint('loaders')}"
    make = _encoded if encoder else _latent
    table = cached_table(name, lambda: pl.DataFrame({"vector": make(synsets).astype(np.float16)}))
    vectors = table["vector"].to_numpy().astype(np.float32)
    return vectors[: len(inventory("n").senses)], vectors[len(inventory("n").senses) :]


def encoder_folder() -> Path:
    """The encoder's files, downloaded on first use."""
    return cached(f"encoder-{REVISION[:8]}", _download)


def encode(texts: list[str]) -> Vectors:
    """Mean-pooled unit vectors. Texts of one length go together, so that none is padded."""
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    words, model = (encoder_folder() / name for name in SHA256)
    # The JSON is the one way to turn padding off in every release. From 1.0 on, a tokenizer must be compiled.
    tokenizer: Any = Tokenizer.from_str(json.dumps(json.loads(words.read_bytes()) | {"padding": None}))
    encodings = (tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer).encode_batch(texts)
    tokens = [[*encoding.ids[:-1][: MAX_TOKENS - 1], encoding.ids[-1]] for encoding in encodings]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A batch for each core is faster than all cores on one.
    session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])

    def pooled(batch: Indices) -> Vectors:
        ids = np.array([tokens[index] for index in batch], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(session.run(None, inputs)[0].mean(axis=1))

    lengths, vectors = np.array([len(ids) for ids in tokens]), np.zeros((len(texts), 384), np.float32)
    alike = (np.flatnonzero(lengths == length) for length in np.unique(lengths))
    batches = [batch for same in alike for batch in np.split(same, range(BATCH, len(same), BATCH))]
    with progress("encoding", lengths.sum()) as advance:
        for batch, found in zip(batches, prefetched(pooled, batches, CORES), strict=True):
            vectors[batch] = found
            advance(lengths[batch].sum())
    return np.asarray(unit(vectors))


def _download(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    log.info("Downloading the gloss encoder %s (23 MB)", ENCODER)
    for name, checksum in SHA256.items():
        try:
            path = hf_hub_download(ENCODER, name, revision=REVISION, local_dir=folder, token=False)
        except Exception as error:  # the hub's client raises its HTTP library's errors too
            raise SetupError(f"Cannot download {ENCODER} from huggingface.co ({type(error).__name__}).") from error
        if hashlib.sha256(Path(path).read_bytes()).hexdigest() != checksum:
            raise SetupError(f"{name} of {ENCODER} does not have the expected checksum.")


def _encoded(synsets: pl.DataFrame) -> Vectors:
    log.info("Encoding %s glosses, once for this machine", f"{len(synsets):,}")
    return encode((synsets["lemmas"].list.head(2).list.join(", ") + ": " + synsets["gloss"]).to_list())


def _latent(synsets: pl.DataFrame) -> Vectors:
    lemmas = synsets.select(synset="id", word="lemmas").explode("word")
    terms = pl.concat([glosses.terms().select("synset", "word"), lemmas])
    shared = terms.filter(pl.len().over("word") > 2)["word"].unique().sort()
    return np.asarray(unit(reduced(tf_idf(matrix(terms["synset"], synsets["id"], terms["word"], shared)), 256)))


def principal_axes(vectors: Vectors, count: int) -> Vectors:
    """Return dimensions x `count`: the directions in which the vectors vary most."""
    centred = vectors - vectors.mean(axis=0)
    return np.asarray(np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :count].copy())


def with_classes(glosses: Vectors, classes: Matrix, dimensions: int, share: float) -> Vectors:
    """Return unit vectors that join each gloss vector with a random projection of its row of `classes`.

    The classes give this `share` of the product of two vectors, and the glosses give the rest.
    """
    directions = np.random.default_rng(0).standard_normal((classes.shape[1], dimensions), np.float32)
    return np.hstack([(1 - share) ** 0.5 * unit(glosses), share**0.5 * unit(classes @ directions)], dtype=np.float32)
