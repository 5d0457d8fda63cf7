"""What corrections make of the build's rows. This only reads, and depends on nothing but the two of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TypeVar

import polars as pl

from kg.common.corrections import FROM_FILE, IS, Correction
from kg.common.least_score import JUST_IN
from kg.corrections.parameters import LEAST_FACT, LEAST_SHIFT, UNSCORED
from kg.corrections.spreading import answered, shifted, spread
from kg.corrections.statements import Revised, Statement
from kg.corrections.store import Store, as_built
from loaders.support.matrices import positions
from loaders.support.relation_names import edge_type, letters
from loaders.wordnet.inventory import inventory

K = TypeVar("K")
T = TypeVar("T")
Revisions = dict[str, Revised]  # by the id of the statement


@dataclass
class Reviser:
    """`applied` are the revisions that the store has, and `least` is the build's least score."""

    store: Store
    corrections: Sequence[Correction]  # of which a later one overrules an earlier
    applied: Mapping[str, Revised]
    least: float

    def revisions(self) -> Revisions:
        """Return every row that the corrections name or move."""
        ranges = self._ranges()
        assertions = self._assertions(ranges)
        return self._implied(assertions) | ranges | assertions | self._said(ranges) | self._facts()

    def _of(self, kind: str) -> list[Correction]:
        return [correction for correction in self.corrections if correction.kind == kind]

    def _built(self, kind: str, stored: Iterable[Statement], wanted: Callable[[Statement], bool]) -> list[Statement]:
        """Return the build's rows in a fixed order. `wanted` says which of the hidden ones belong with the `stored`."""
        applied = [each for each in self.applied.values() if each.was.kind == kind and wanted(each.was)]
        return [statement for _, statement in sorted(as_built(stored, applied).items())]

    def _members(self, kind: str, synsets: set[str]) -> list[Statement]:
        stored = self.store.read(kind, "members", synsets=list(synsets)) if synsets else []
        return self._built(kind, stored, lambda row: row.source in synsets)

    def _ranges(self) -> Revisions:
        """A yes takes the sense out of any other range, as a sense is the value of one relation."""
        corrections = [each for each in self._of("range") if each.tail in self.store.types]
        members = _by(self._members("range", {id for each in corrections for id in each.heads}), lambda row: row.source)
        found: Revisions = {}
        for correction in corrections:
            rows = [row for id in correction.heads for row in members[id] if row.target == correction.tail]
            if correction.label:
                rows = rows[:1] or [_member("range", correction.heads[0], correction.tail)]
                others = [*members[rows[0].source], *(e.was for e in found.values() if e.was.source == rows[0].source)]
                found |= {row.id: Revised(row, 0, False, str(correction)) for row in others}
            found |= _answered(correction, rows)
        return found

    def _assertions(self, ranges: Revisions) -> Revisions:
        corrections = self._of("assertion")
        adjectives = {id for each in corrections for id in each.tails} | {each.was.source for each in ranges.values()}
        if not adjectives:
            return {}
        named = self._rejected(pair for each in corrections for pair in product(each.heads, each.tails))
        stored = self.store.read("assertion", "assertions", adjectives=list(adjectives))
        rows = self._built("assertion", stored + named, lambda row: row.target in adjectives)
        by_pair = _by(rows, lambda row: (row.source, row.target))
        relations = {row.source: row.target for row in self._members("range", adjectives)}
        relations |= {each.was.source: each.was.target for each in ranges.values() if each.accepted}

        direct: Revisions = {}
        for correction in corrections:
            meant = [row for pair in product(correction.heads, correction.tails) for row in by_pair[pair]]
            if correction.origin == FROM_FILE:  # Its words have all their senses, of whatever relation.
                meant = [row for row in meant if row.relation == correction.relation]
            if correction.label:
                meant = self._best(correction, meant, relations)
                for row in meant:  # The build may lack it, and a later no must find it.
                    by_pair[row.source, row.target].append(row)
            direct |= _answered(correction, meant)
        accepted = [row for row in rows if row.accepted]
        found = self._spread(direct, accepted, self.least) | self._promoted(direct) | direct
        return self._following(ranges, accepted, found)

    def _rejected(self, pairs: Iterable[tuple[str, str]]) -> list[Statement]:
        by_noun = _by(set(pairs), lambda pair: pair[0])
        nouns = [{"id": noun, "adjectives": [adjective for _, adjective in own]} for noun, own in by_noun.items()]
        return self.store.read("assertion", "rejected", nouns=nouns) if nouns else []

    def _best(self, yes: Correction, rows: list[Statement], relations: Mapping[str, str]) -> list[Statement]:
        """Return the one row that a yes means: the likeliest that the build kept, or else one of the first senses."""
        if rows := [row for row in rows if yes.relation in (IS, row.relation)]:
            return [max(rows, key=lambda row: (row.own, row.score or 0))]
        fitting = [id for id in yes.tails if id in relations and yes.relation in (IS, relations[id])]
        adjective = next(iter(fitting), yes.tails[0])
        relation = relations.get(adjective, "") if yes.relation == IS else yes.relation
        type = self.store.types.get(relation)
        return [Statement("assertion", type, yes.heads[0], adjective, relation=relation)] if type else []

    def _spread(self, direct: Revisions, rows: Iterable[Statement], least: float) -> Revisions:
        """Return the rows that the `direct` revisions move. Only a yes to a rejected row raises any.

        A yes that agrees with the build shields its neighbours from a no nearby, but is no reason to accept more.
        """
        answers = [each for each in direct.values() if _sense(each.was)]
        others = [row for row in rows if _sense(row) and not row.own and row.id not in direct]
        if not answers or not others:
            return {}
        nodes, scores = _nodes(others), pl.Series([row.score for row in others], dtype=pl.Float64)
        chances = pl.Series([each.was.score or UNSCORED for each in answers], dtype=pl.Float64)
        answered_nodes = _nodes([each.was for each in answers]).with_columns(
            cause=pl.Series(e.because for e in answers)
        )
        seeds = answered(answered_nodes, chances, pl.Series([e.accepted for e in answers]))
        shifts, causes = spread(self.store.likeness, seeds, nodes)
        raising = pl.Series([each.accepted and not each.was.accepted for each in answers])
        most = spread(self.store.likeness, seeds.filter(raising), nodes)["shift"]
        shifts = shifts.clip(upper_bound=most)
        moved = zip(others, shifted(scores, shifts), shifts, causes, strict=True)
        return {
            row.id: Revised(row, score, score >= least, answers[cause].because)
            for row, score, shift, cause in moved
            if abs(shift) >= LEAST_SHIFT and score != row.score
        }

    def _promoted(self, direct: Revisions) -> Revisions:
        """Return the rejected assertions that a yes nearby gets accepted, but for those that the safety rules bar."""
        senses, pairs = inventory("n").senses, []
        raising = [each.was for each in direct.values() if each.accepted and not each.was.accepted]
        for row, noun in zip(raising, _nodes(raising)["noun"], strict=True):
            pairs += [(near, row.target) for near in senses.gather(self.store.likeness.near(noun))] if noun >= 0 else []
        rows = sorted(self._rejected(pairs), key=lambda row: row.id)
        likely = [each for each in self._spread(direct, rows, self.least).values() if each.accepted]
        if not likely:
            return {}
        from kg.safety import harmful_assertions  # It reads WordNet, which is seldom needed.

        ends = [(each.was.relation, each.was.source, each.was.target) for each in likely]
        harmful = harmful_assertions(pl.DataFrame(ends, ["relation", "noun", "adjective"], orient="row"))
        return {each.was.id: each for each, barred in zip(likely, harmful, strict=True) if not barred}

    def _following(self, ranges: Revisions, accepted: list[Statement], found: Revisions) -> Revisions:
        """Return the `found` assertions, where those with an adjective that has left its range go along with it."""
        left = {(each.was.source, each.was.target): each for each in ranges.values() if not each.accepted}
        joined = {each.was.source: each.was.target for each in ranges.values() if each.accepted}
        for row in {row.id: row for row in [*accepted, *(each.was for each in found.values())]}.values():
            now = found.get(row.id) or Revised(row, row.score or 0, True, "")
            if not now.accepted or not (cause := left.get((row.target, row.relation))):
                continue
            if relation := joined.get(row.target):
                moved = replace(row, type=self.store.types[relation], relation=relation, score=None, accepted=False)
                found[moved.id] = replace(now, was=replace(moved, own=False), because=cause.because)
            if relation or not now.direct:
                found[row.id] = Revised(row, 0, False, cause.because)
        return found

    def _implied(self, assertions: Revisions) -> Revisions:
        """Return the places in ranges and domains that the added assertions need."""
        added, found = [each for _, each in sorted(assertions.items()) if each.accepted and not each.was.accepted], {}
        for kind, end in (("domain", "source"), ("range", "target")):
            present = {row.id for row in self._members(kind, {getattr(each.was, end) for each in added})}
            for each in added:
                if (member := _member(kind, getattr(each.was, end), each.was.relation)).id not in present:
                    found[member.id] = Revised(member, JUST_IN, True, each.because)
        return found

    def _said(self, ranges: Revisions) -> Revisions:
        """A said row is the corpus's own claim, so a correction of one moves no other. Its relation follows a range."""
        corrections, senses = self._of("said"), {each.was.source for each in ranges.values()}
        pairs = {f"{each.heads[0]}\t{each.tails[0]}": each for each in corrections}
        if not pairs and not senses:
            return {}
        words = {"nouns": [each.heads[0] for each in corrections], "adjectives": [e.tails[0] for e in corrections]}
        stored = self.store.read("said", "said", senses=list(senses), **{k: list(set(v)) for k, v in words.items()})
        places = _by(sorted(ranges.values(), key=lambda each: each.accepted), lambda each: each.was.source)
        found: Revisions = {}
        for row in self._built("said", stored, lambda row: row.detail in pairs or row.target in senses):
            if row.detail in pairs:
                found |= _answered(pairs[row.detail], [row])
            now = found.get(row.id) or Revised(row, row.score or 0, row.accepted, "")
            for place in places[row.target] if now.accepted and not row.own else ():
                if place.accepted != (place.was.target == row.relation):
                    relation = place.was.target if place.accepted else ""
                    found[row.id] = replace(now, relation=relation, because=now.because or place.because)
        return found

    def _facts(self) -> Revisions:
        """Unless a correction names a sense of the head, it covers all. It spreads to accepted facts with its tail."""
        if not (corrections := self._of("fact")):
            return {}
        heads, tails = ({getattr(each, end)[0] for each in corrections} for end in ("heads", "tails"))
        stored = self.store.read("fact", "facts", heads=list(heads), tails=list(tails))
        rows = self._built("fact", stored, lambda row: row.target in tails)
        by_fact, direct = _by(rows, lambda row: (row.source, letters(row.type), row.target)), Revisions()
        for correction in corrections:
            (head, *sense), relation, tail = correction.heads, correction.relation, correction.tails[0]
            meant = [row for row in by_fact[head, letters(relation), tail] if not sense or row.detail in sense]
            if correction.label:
                blank = Statement("fact", edge_type(relation), head, tail, "".join(sense), relation, origin="harvested")
                meant = [row for row in meant if row.accepted or row.own] or meant or [blank]
                by_fact[head, letters(relation), tail] += meant
            direct |= _answered(correction, meant)
        likely = (row for row in rows if row.accepted and (row.score or 0) >= LEAST_FACT)
        return self._spread(direct, likely, LEAST_FACT) | direct


def _answered(correction: Correction, rows: Iterable[Statement]) -> Revisions:
    """Return the rows as a correction that names them leaves them."""
    typed = tuple(text.lower() for text in (correction.head, correction.tail))
    words = typed if correction.kind == "assertion" and all(map(str.isalpha, "".join(typed).split())) else ()
    label = correction.label
    return {row.id: Revised(row, float(label), label, str(correction), direct=True, words=words) for row in rows}


def _member(kind: str, synset: str, relation: str) -> Statement:
    return Statement(kind, f"IN_{kind.upper()}", synset, relation, relation=relation)


def _sense(row: Statement) -> str:
    """Return the synset that an assertion or a fact is about, if it has one."""
    return row.detail if row.kind == "fact" else row.source


def _nodes(rows: Sequence[Statement]) -> pl.DataFrame:
    """Return the `noun` and `value` of each assertion or fact, as `spread` takes them."""
    nouns = positions(pl.Series([_sense(row) for row in rows], dtype=pl.String), inventory("n").senses)
    values = [f"{row.relation} {row.target}" if row.kind == "fact" else row.target for row in rows]
    return pl.DataFrame({"noun": nouns, "value": pl.Series(values, dtype=pl.String)})


def _by(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
