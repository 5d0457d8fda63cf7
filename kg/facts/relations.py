"""What is known of ConceptNet's relations. Any other relation may have any part of speech in its slots."""

from typing import NamedTuple

import numpy as np

from loaders.corpus.lookup import Keys
from loaders.corpus.tokens import Mask
from loaders.corpus.vocabulary import vocabulary
from loaders.facts.arguments import TAGS
from loaders.facts.layout import Patterns, first_word, last_word

# n: a noun, a: an adjective, v: a verb alone or with its object, t: a verb whose object is left out.
_CLASSES = np.array(["n" if tag[0] == "N" else "a" if tag == "JJ" else "t" if "_" in tag else "v" for tag in TAGS])
_ANY = "navt"
SLOTS = {
    **dict.fromkeys(["ConceptuallyRelatedTo", "RelatedTo"], (_ANY, _ANY)),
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

# The everyday relations, which are also read from glosses and inferred. A cue is followed by a noun or a verb.
GLOSS_CUES = {
    "UsedFor": ["for v", "to v", "used in v", "used in n", "used for n", "used as n", "that v", "which v"],
    "AtLocation": ["in n", "on n", "at n"],
    "MadeOf": [*(f"{verb} {cue} n" for verb in ("made", "consisting") for cue in ("of", "from")), "made with n"],
    "HasA": ["with n", "having n", "consisting of n"],
    "CapableOf": ["that v", "which v", "can v", "capable of v"],
}
# The relations that have labels enough for the critic to tell them apart, and to judge their seeds.
JUDGED = """UsedFor AtLocation MadeOf HasA CapableOf IsA PartOf HasProperty ReceivesAction ConceptuallyRelatedTo
    LocatedNear SimilarSize Desires Causes CreatedBy HasPrerequisite HasSubevent MotivatedByGoal""".split()  # noqa: SIM905
# ConceptNet 5's names for relations that were labelled under their names in ConceptNet 4.
LABELLED_AS = {"RelatedTo": "ConceptuallyRelatedTo"}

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


def is_judged(relation: str) -> bool:
    return LABELLED_AS.get(relation, relation) in JUDGED


class Parts(NamedTuple):
    """Sets of WordNet's parts of speech."""

    head: set[str]
    tail: set[str]


def allowed_parts(relation: str) -> Parts:
    """Return the parts of speech that the relation's head and tail may have."""
    return Parts(*(set(classes.replace("t", "v")) for classes in SLOTS.get(relation, (_ANY, _ANY))))


def vague(concepts: Keys) -> Mask:
    """Return which concepts say nothing alone: `thing`, `take place` and `include water`, but not `take photograph`."""
    alone, openers = ([vocabulary().id(word) for word in words.split()] for words in (_VAGUE, _OPENERS))
    first = first_word(concepts)
    found: Mask = np.isin(last_word(concepts), alone) | np.isin(first, openers) & (first != 0)
    return found


def fits(relation: str, patterns: Patterns, swapped: Mask) -> Mask:
    """Return whether the slots of these patterns have parts of speech that the relation allows."""
    head, tail = SLOTS.get(relation, (_ANY, _ANY))
    left, right = _CLASSES[patterns.left_tag], _CLASSES[patterns.right_tag]
    return np.isin(np.where(swapped, right, left), list(head)) & np.isin(np.where(swapped, left, right), list(tail))
