"""What is known of ConceptNet's relations. Any other relation may have any part of speech in its slots."""

import numpy as np

from loaders.corpus.lookup import Keys
from loaders.corpus.tokens import Mask
from loaders.corpus.vocabulary import vocabulary
from loaders.facts.arguments import TAGS, WORD, WORD_BITS
from loaders.facts.contexts import LEFT, RIGHT, field

# n: a noun, a: an adjective, v: a verb alone or with its object, t: a verb whose object is left out.
_CLASSES = np.array(["n" if tag[0] == "N" else "a" if tag == "JJ" else "t" if "_" in tag else "v" for tag in TAGS])
SLOTS = {
    "HasProperty": ("n", "a"),
    "CapableOf": ("n", "v"),
    "ReceivesAction": ("n", "vt"),
    "UsedFor": ("n", "nv"),
    "Desires": ("n", "nv"),
    "CausesDesire": ("nv", "v"),
    **dict.fromkeys(["IsA", "AtLocation", "HasA", "PartOf", "MadeOf", "LocatedNear", "SimilarSize"], ("n", "n")),
    **dict.fromkeys(["DefinedAs", "SymbolOf", "InstanceOf"], ("n", "n")),
    "CreatedBy": ("n", "nv"),
    **dict.fromkeys(["Causes", "HasPrerequisite", "MotivatedByGoal"], ("nv", "nv")),
    **dict.fromkeys(["HasSubevent", "HasFirstSubevent", "HasLastSubevent"], ("v", "v")),
}

# The least score of an accepted fact: by held-out labels, about 85% of the facts above it are right. It is
# higher where most of those lie just above it.
THRESHOLD = 0.7
THRESHOLDS = {
    **dict.fromkeys(["HasA", "MadeOf"], 0.67),
    **dict.fromkeys(["CapableOf", "UsedFor", "ConceptuallyRelatedTo", "SimilarSize", "Desires"], 0.8),
    **dict.fromkeys(["HasPrerequisite", "HasSubevent", "HasFirstSubevent", "HasLastSubevent"], 0.8),
    **dict.fromkeys(["HasProperty", "AtLocation", "MotivatedByGoal", "DefinedAs", "SymbolOf"], 0.83),
}

# Words that say nothing without the rest of their sentence, so that no fact has them as head or tail.
_VAGUE = """thing object item stuff entity matter article unit element way means manner kind type sort form
    variety class category version example instance case fact part piece portion bit lot number amount
    quantity deal couple pair set group series range half rest majority total whole hundred thousand million
    dozen first second third last one next other nobody somebody everybody side end top bottom front back
    middle edge center centre area place point spot level line term name time day week month year today
    yesterday tomorrow result use need be have do get make take give put go come let keep become seem appear
    include consist contain involve remain mean begin start continue try want tend happen occur belong
    depend bring find say call refer accord follow provide allow require consider know like look turn
    leave"""
_OPENERS = """be have do become include consist involve remain mean seem let call say accord follow require
    consider hundred thousand million billion dozen first last half top bottom"""


def vague(concepts: Keys) -> Mask:
    """`thing`, `take`, `take place`, `include water`; but `take photograph` is not."""
    alone, first = ([vocabulary().id(word) for word in words.split()] for words in (_VAGUE, _OPENERS))
    phrase = concepts >> WORD_BITS
    found: Mask = np.isin(concepts & WORD, alone) | np.isin(phrase, first) & (phrase != 0)
    return found


def fits(relation: str, shape: Keys, swapped: Mask) -> Mask:
    """Whether the slots of these patterns have parts of speech that the relation allows."""
    head, tail = SLOTS.get(relation, ("navt", "navt"))
    left, right = _CLASSES[field(shape, LEFT)], _CLASSES[field(shape, RIGHT)]
    return np.isin(np.where(swapped, right, left), list(head)) & np.isin(np.where(swapped, left, right), list(tail))
