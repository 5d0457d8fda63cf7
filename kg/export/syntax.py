"""Turtle and N-Triples, written a column at a time. rdflib and its kin write a triple at a time."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import BinaryIO

import polars as pl
import rdflib

from kg.export.tables import write_lines

_ESCAPES = {chr(code): f"\\u{code:04X}" for code in [*range(32), *range(127, 160), 0x2028, 0x2029, 0xFFFE, 0xFFFF]}
_ESCAPES |= {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}
_TRANSLATION = str.maketrans(_ESCAPES)


def literal(text: str | pl.Expr, language: str = "") -> pl.Expr:
    column = pl.col(text) if isinstance(text, str) else text
    return pl.concat_str(pl.lit('"'), column.str.replace_many(_ESCAPES), pl.lit(f'"@{language}' if language else '"'))


class Triples:
    """A file of triples. Terms are expressions that give their text, or null where there is no triple."""

    def __init__(self, file: BinaryIO, prefixes: Mapping[str, str], turtle: bool) -> None:
        self.file, self.prefixes, self.turtle = file, prefixes, turtle
        self.count = 0
        if turtle:
            file.write("".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items()).encode() + b"\n")

    def iri(self, prefix: str, slug: str | pl.Expr) -> pl.Expr:
        start, end = (f"{prefix}:", "") if self.turtle else (f"<{self.prefixes[prefix]}", ">")
        return pl.concat_str(pl.lit(start), slug, pl.lit(end))

    def name(self, name: str) -> pl.Expr:
        """A constant such as `rdf:Statement`."""
        return pl.lit(self._spelled(name))

    def number(self, column: str, datatype: str) -> pl.Expr:
        """An `integer`, or a `double` with all its digits."""
        digits = pl.col(column).cast(pl.String)
        if not self.turtle:
            return pl.concat_str(pl.lit('"'), digits, pl.lit(f'"^^{self._spelled(f"xsd:{datatype}")}'))
        bare = digits.str.contains("e", literal=True) | (datatype == "integer")
        return pl.when(bare).then(digits).otherwise(digits + "e0")

    def link(self, rows: pl.DataFrame, subject: pl.Expr, predicate: pl.Expr, object: pl.Expr) -> None:
        """A triple for each row."""
        lines = rows.select(pl.concat_str(subject, predicate, object, pl.lit("."), separator=" ")).drop_nulls()
        self.count += len(lines)
        write_lines(lines, self.file)

    def describe(self, rows: pl.DataFrame, subject: pl.Expr, *facts: tuple[str, pl.Expr]) -> None:
        """A subject for each row, with these predicates and objects. The first object is never null."""
        objects = {str(nth): object for nth, (_, object) in enumerate(facts)}
        terms = rows.with_columns(subject=subject, **objects).select("subject", *objects)
        self.count += sum(terms[nth].count() for nth in objects)
        between = [pl.lit(" ;\n  ")] if self.turtle else [pl.lit(" .\n"), pl.col("subject"), pl.lit(" ")]
        parts = [pl.col("subject"), pl.lit(" ")]
        for nth, (predicate, _) in zip(objects, facts, strict=True):
            pair = [*(between if nth != "0" else []), pl.lit(f"{self._predicate(predicate)} "), pl.col(nth)]
            parts += [pl.concat_str(pair)] if terms[nth].has_nulls() else pair
        write_lines(terms.select(pl.concat_str(*parts, pl.lit(" ."), ignore_nulls=True)), self.file)

    def graph(self, graph: rdflib.Graph) -> None:
        """A small graph without blank nodes, in a fixed order."""
        self.count += len(graph)
        triples = sorted([self._term(term) for term in triple] for triple in graph)
        for subject, group in groupby(triples, key=lambda triple: triple[0]):
            between = " ;\n  " if self.turtle else f" .\n{subject} "
            self.file.write(f"{subject} {between.join(f'{p} {o}' for _, p, o in group)} .\n".encode())

    def _predicate(self, name: str) -> str:
        return "a" if self.turtle and name == "rdf:type" else self._spelled(name)

    def _spelled(self, name: str) -> str:
        prefix, _, local = name.partition(":")
        return name if self.turtle else f"<{self.prefixes[prefix]}{local}>"

    def _term(self, term: rdflib.term.Node) -> str:
        if isinstance(term, rdflib.Literal):
            kind = f"^^{self._term(term.datatype)}" if term.datatype else ""
            return f'"{term.translate(_TRANSLATION)}"' + (f"@{term.language}" if term.language else kind)
        for prefix, start in self.prefixes.items():
            if local := re.fullmatch(re.escape(start) + r"([A-Za-z][\w%]*)", str(term), re.ASCII):
                return self._spelled(f"{prefix}:{local[1]}")
        return f"<{term}>"
