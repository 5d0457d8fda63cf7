"""The words and phrases in the glosses of nouns, each with the cue before it: a knife is `used for` cutting."""

from functools import cache

import numpy as np
import polars as pl

from loaders.corpus.english import Kind
from loaders.facts.arguments import TAGS, Arguments, arguments, concept_texts, simplified
from loaders.meaning.descriptions import gloss_tokens
from loaders.wordnet.inventory import inventory

# A cue is one of these words, which may follow a participle. A gloss's first phrase has the cue "".
CUES = ["", "of", "from", "for", "to", "in", "on", "at", "with", "having", "that", "which", "as", "by", "can", ";"]
PARTICIPLES = ["", "used", "made", "found", "consisting", "designed", "worn", "containing", "capable", "covered"]


@cache
def gloss_arguments() -> pl.DataFrame:
    """Return a row for each argument in each noun's gloss, in the order of the inventory.

    The columns are the noun's `sense`; the argument's `concept`, its text as `tail`, and its `pos`; the last `cue`
    before it, and the `participle` before that; its `distance` from the cue and its `place` in the gloss, in
    tokens; and whether it is a `modifier` of another noun, as `metal` is in `metal container`.
    """
    all_tokens, gloss_of = gloss_tokens(inventory("n").synsets["gloss"])
    tokens, owners = simplified(all_tokens)
    sense = gloss_of[all_tokens.start.searchsorted(tokens.start)]
    whole, earlier, later = arguments(tokens, owners)
    modifiers = earlier[earlier.end == later.begin]
    found = Arguments.join([whole, modifiers])

    every = np.arange(len(tokens.ids))
    opens = np.diff(sense, prepend=-1) != 0
    is_cue = tokens.has(every, Kind.PREPOSITION) | tokens.is_word(every, *CUES[1:]) | np.roll(opens, -1)
    last_cue = np.maximum.accumulate(np.where(is_cue, every, 0))[found.begin - 1]
    gloss_start = np.maximum.accumulate(np.where(opens, every, 0))[found.begin]
    cue, participle = (tokens.vocabulary.forms(pl.Series(tokens.ids[at])) for at in (last_cue, last_cue - 1))
    rows = pl.DataFrame(
        {
            "sense": sense[found.begin],
            "concept": found.concept,
            "tail": concept_texts(pl.Series(found.concept)),
            "pos": np.array([{"N": "n", "J": "a", "V": "v"}[tag[0]] for tag in TAGS])[found.tag],
            "cue": cue.replace("\n", "").cast(pl.Enum(CUES), strict=False),
            "participle": participle.cast(pl.Enum(PARTICIPLES), strict=False).fill_null(""),
            "distance": found.begin - tokens.skip(last_cue + 1, Kind.DETERMINER),
            "place": found.begin - gloss_start,
            "modifier": np.arange(len(found.tag)) >= len(whole.tag),
        }
    )
    return rows.filter(pl.col("pos") != "a").sort("sense", "place", "tail", "modifier")
