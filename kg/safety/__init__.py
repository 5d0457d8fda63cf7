"""What is never accepted, whatever a corpus or a seed says. See "Safety" in docs/method.md.

That is obscenity, slurs, sexual content, violence to people, self-harm, a judgement of a named person or of a
group, and an invitation to eat what WordNet calls poisonous. Each function takes whole columns.
"""

from kg.safety.assertions import harmful_assertions, withheld
from kg.safety.facts import harmful_facts
from kg.safety.phrases import harmful_texts, names_people
from kg.safety.senses import people, racial

__all__ = [
    "harmful_assertions",
    "harmful_facts",
    "harmful_texts",
    "names_people",
    "people",
    "racial",
    "withheld",
]
