"""Train the tagger on the teacher's parses, and write its weights: python -m benchmarks.tagger.train text.conllu"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import softmax

from loaders.corpus import tagger
from loaders.corpus.english import Kind, Tag
from loaders.corpus.tagger import REACH, TAGS, Network, capitals, form_features, windows
from loaders.corpus.tokens import MARGIN, Tokens, tokenize
from loaders.corpus.vocabulary import vocabulary

# All are set by hand: the network's size by what the scan can afford, and the rest to usual values.
WIDTH = 16  # of a token's vector
UNITS = 48  # in the hidden layer
MIN_COUNT = 5  # a rarer feature gets no vector
EPOCHS = 6
BATCH = 1024
LEARNING_RATE = 0.006  # of Adam, falling to 0 in a straight line
WORD_DROPOUT = 0.1  # how often a word is known only by its suffix and profile, as rare words are
CUT_SHARE = 0.12  # how often each side of a window is cut short, as at the edge of an n-gram
HELD_OUT = 0.03  # the share of the text, at its end, that only measures
VECTOR_LIMIT = 1.0  # the largest number in a feature's vector
VECTOR_STEPS = 25  # and the whole number that stands for it: five features then add up within an int8
LAYER_STEPS = 63  # the whole number that stands for the largest weight of a layer


@dataclass(frozen=True)
class Word:
    """A row of the teacher's CoNLL-U. `head` is an index into its sentence, and the root is its own head."""

    form: str
    pos: str
    head: int
    arc: str
    spaced: bool


def sentences(path: Path) -> Iterator[list[Word]]:
    for block in path.read_text("utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if line[:1].isdigit()]
        yield [
            Word(form, pos, (int(head) or int(number)) - 1, arc, "SpaceAfter=No" not in rest)
            for number, form, _, pos, _, _, head, arc, _, rest in rows
        ]


def tag_of(word: Word, sentence: list[Word]) -> Tag:
    """The tag that the teacher's tree implies. A conjunct has the role of the word that it is joined to."""
    lead = word
    while lead.arc == "conj" and sentence[lead.head].pos in ("ADJ", "VERB") and word.pos in ("ADJ", "VERB"):
        lead = sentence[lead.head]
    head = sentence[lead.head]
    before_head = any(other is word for other in sentence[: lead.head])
    modifies = before_head and lead.arc in ("amod", "compound", "nmod")
    if word.pos == "ADJ" and modifies and head.pos in ("NOUN", "PROPN"):
        return Tag.INNER if head.arc in ("compound", "nmod") else Tag.ATTRIBUTIVE
    if word.pos == "ADJ" and modifies:
        return Tag.ADVERB if head.pos in ("ADJ", "VERB") else Tag.ATTRIBUTIVE  # `dark` green; a `big` one
    if word.pos == "VERB":
        return Tag.PARTICIPLE if modifies else Tag.VERB
    if word.pos in ("NOUN", "PROPN"):
        if word.arc == "poss":
            return Tag.OWNER
        if word.pos == "PROPN" and not word.form.islower():  # the teacher takes many rare words for names
            return Tag.NAME
        return Tag.MODIFIER if modifies or (word.arc == "npadvmod" and head.arc == "amod") else Tag.NOUN
    return {"ADJ": Tag.PREDICATIVE, "AUX": Tag.VERB, "ADV": Tag.ADVERB, "NUM": Tag.NUMBER}.get(word.pos, Tag.OTHER)


def taught(path: Path) -> Tokens:
    """The teacher's text as the scan splits it, with the teacher's tags. A multiword token has its last word's."""
    texts, starts, tags, length = [], [], [], MARGIN
    for sentence in sentences(path):
        for word in sentence:
            if word.form.lower() not in ("'s", "\u2019s", "n't", "n\u2019t") and any(map(str.isalnum, word.form)):
                starts.append(length)
                tags.append(tag_of(word, sentence))
            texts.append(word.form + " " * word.spaced)
            length += len(texts[-1])
        texts.append("\n\n")
        length += 2
    t = tokenize("".join(texts), vocabulary())
    last_word = np.searchsorted(starts, np.r_[t.start[1:], length]) - 1
    found = np.where(np.take(starts, last_word) >= t.start, np.take(tags, last_word), Tag.OTHER)
    found[t.mask(Kind.NAME) & (found & (Tag.NOUN | Tag.MODIFIER) != 0)] = Tag.NAME
    return replace(t, tags=found.astype(np.uint16))


def untrained(t: Tokens, random: np.random.Generator) -> Network:
    """A network with random weights, and a vector for each feature that is frequent in these tokens."""

    def frequent(values: pl.Series) -> pl.Series:
        return values.rename("value").value_counts().filter(pl.col("count") >= MIN_COUNT)["value"].sort()

    def noise(spread: float, *shape: int) -> np.ndarray:
        return random.normal(0, spread, shape).astype(np.float32)

    ids = np.r_[t.ids, [t.vocabulary.id("<edge>")] * MIN_COUNT]
    words, suffixes, profiles = (frequent(feature.gather(ids)) for feature in form_features(t.vocabulary))
    endings = frequent(pl.Series(t.ending[t.ending != 0]))
    features = Network.CAPITAL + 1 + len(words) + len(suffixes) + len(profiles) + len(endings)
    inputs = (2 * REACH + 1) * WIDTH
    return Network(
        words=np.array(words.to_list(), np.bytes_),
        suffixes=np.array(suffixes.to_list(), np.bytes_),
        profiles=profiles.to_numpy(),
        endings=endings.to_numpy(),
        vectors=noise(0.02, features, WIDTH),
        hidden=noise(inputs**-0.5, inputs, UNITS),
        hidden_bias=noise(0, UNITS),
        output=noise(UNITS**-0.5, UNITS, len(TAGS)),
        output_bias=noise(0, len(TAGS)),
    )


def gradients(network: Network, rows: np.ndarray, wanted: np.ndarray) -> dict[str, np.ndarray]:
    """Of the mean cross-entropy. `rows` is (tokens, window, features), and `wanted` is one-hot, (tokens, tags)."""
    starts = np.arange(0, rows.size + 1, rows.shape[-1])
    present = (rows.ravel() != 0).astype(np.float32)
    features = sparse.csr_array((present, rows.ravel(), starts), (len(starts) - 1, len(network.vectors)))
    inputs = (features @ network.vectors).reshape(len(rows), -1)
    units = np.maximum(inputs @ network.hidden + network.hidden_bias, 0)
    at_output = (softmax(units @ network.output + network.output_bias, axis=1) - wanted) / len(rows)
    at_units = at_output @ network.output.T * (units > 0)
    return {
        "vectors": features.T @ (at_units @ network.hidden.T).reshape(-1, WIDTH),
        "hidden": inputs.T @ at_units,
        "hidden_bias": at_units.sum(axis=0),
        "output": units.T @ at_output,
        "output_bias": at_output.sum(axis=0),
    }


def trained(t: Tokens, at: np.ndarray) -> Network:
    """A network fitted to the tags at these positions, by Adam (Kingma and Ba 2015) with its usual decays."""
    random = np.random.default_rng(0)
    network = untrained(t, random)
    forms, endings = network.rows(t.vocabulary)
    rows = np.column_stack([forms[t.ids], endings[t.ending], np.zeros_like(t.ids)]).astype(np.int32)
    rows[capitals(t), -1] = Network.CAPITAL
    rows[0] = [*forms[t.vocabulary.id("<edge>")], 0, 0]  # the first token of the margin stands for an edge
    around, content, offsets = windows(t, at).copy(), ~t.mask(Kind.FUNCTION), np.arange(-REACH, REACH + 1)
    means, squares = defaultdict(float), defaultdict(float)
    order = np.concatenate([random.permutation(len(at)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, batch in enumerate(batches, 1):
        sides = (2, len(batch), 1)
        left, right = np.where(random.random(sides) < CUT_SHARE, random.integers(REACH, size=sides), REACH)
        seen = np.where((-left <= offsets) & (offsets <= right), around[batch], 0)
        features = rows.take(seen, axis=0)
        features[..., 0] *= ~content[seen] | (random.random(seen.shape) > WORD_DROPOUT)
        rate = LEARNING_RATE * (1 - step / len(batches)) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for name, gradient in gradients(network, features, t.tags[at[batch], None] == TAGS).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.001 * (gradient**2 - squares[name])
            getattr(network, name)[...] -= rate * means[name] / (np.sqrt(squares[name]) + 1e-6)
        network.vectors.clip(-VECTOR_LIMIT, VECTOR_LIMIT, out=network.vectors)
    network.vectors[0] = 0
    return network


def rounded(network: Network) -> Network:
    """The same network in whole numbers."""
    vector_scale = VECTOR_STEPS / VECTOR_LIMIT
    hidden_scale, output_scale = (LAYER_STEPS / float(abs(layer).max()) for layer in (network.hidden, network.output))
    return replace(
        network,
        vectors=(network.vectors * vector_scale).round().astype(np.int8),
        hidden=(network.hidden * hidden_scale).round(),
        hidden_bias=(network.hidden_bias * vector_scale * hidden_scale).round(),
        output=(network.output * output_scale).round(),
        output_bias=(network.output_bias * vector_scale * hidden_scale * output_scale).round(),
    )


def main(path: Path) -> None:
    t = taught(path)
    content = np.flatnonzero(~t.mask(Kind.FUNCTION))
    training, held_out = np.split(content, [round(len(content) * (1 - HELD_OUT))])
    np.savez_compressed(str(tagger.WEIGHTS), **asdict(rounded(trained(t, training))))
    given, wanted = tagger.tagged(t).tags[held_out], t.tags[held_out]
    print(
        f"{len(t.ids):,} tokens. Of {len(held_out):,} held out, {np.mean(given == wanted):.1%} get the teacher's tag."
    )
    for tag in Tag:
        precision, recall = np.mean(wanted[given == tag] == tag), np.mean(given[wanted == tag] == tag)
        print(f"{tag.name:12} precision {precision:.3f} recall {recall:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
