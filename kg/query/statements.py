"""The user's own Cypher."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, ClientError, CypherSyntaxError
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time

from cypher.errors import InputError
from cypher.graph import Graph, Row
from cypher.queries import query

STREAM_BATCH = 10_000
NEEDS_WRITE = "This query would change the knowledge base or its server. Pass --write to allow that."
# Neo4j's read mode guards the data, but lets procedures act on the server. These only describe it.
DESCRIPTIVE = re.compile(r"dbms\.(components|info|list\w+|queryJmx|showCurrentUser)|db\.(info|ping)")
_PLACE = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\)")
_MODE = re.compile(r"^(?:\s|//.*\n|/\*(?s:.*?)\*/)*+(?:explain|profile)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """A query's result. `rows` streams, and can be read once."""

    columns: tuple[str, ...]
    rows: Iterator[Row]


def run(graph: Graph, text: str, params: Mapping[str, Any], write: bool) -> Table:
    if not text.strip():
        raise InputError("The query is empty.")
    stream = _stream(graph, text, dict(params), write)
    return Table(tuple(next(stream)), stream)


def plain(value: Any) -> Any:
    """A value of the driver's as one of JSON's."""
    match value:
        case Node():
            return {"labels": sorted(value.labels), "properties": plain(dict(value))}
        case Relationship():
            return {"type": value.type, "properties": plain(dict(value))}
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return plain([value.start_node, *(each for step in steps for each in step)])
        case Date() | Time() | DateTime() | Duration():
            return value.iso_format()
        case Point():
            return {"srid": value.srid, "coordinates": list(value)}
        case bytes() | bytearray():
            return value.hex()
        case float() if not math.isfinite(value):
            return str(value)
        case list():
            return [plain(each) for each in value]
        case dict():
            return {key: plain(each) for key, each in value.items()}
    return value


def _stream(graph: Graph, text: str, params: dict[str, Any], write: bool) -> Iterator[Row]:
    """The header, as a row without values, and then the rows."""
    with graph.session(write, STREAM_BATCH) as session:
        try:
            if not write and _acts(session, text, params):
                raise InputError(NEEDS_WRITE)
            result = session.run(text, params)
            keys = result.keys()
            # A write commits after its last row, which its reader may never ask for.
            records: Iterable[Iterable[Any]] = list(result) if write else result
            if _MODE.match(text):
                summary = result.consume()
                drawing = (summary.profile or summary.plan or {})["args"].get("string-representation", "")
                keys, records = ("plan",), [[line] for line in drawing.splitlines() if line]
            yield dict.fromkeys(keys)
            yield from (dict(zip(keys, map(plain, record), strict=True)) for record in records)
        except AuthError:
            raise
        except ClientError as error:
            denied = error.code == "Neo.ClientError.Statement.AccessMode"
            raise InputError(NEEDS_WRITE if denied else error.message) from error
        except (OverflowError, UnicodeEncodeError) as error:
            raise InputError(f"Neo4j cannot take this query or its parameters: {error}") from error


def _acts(session: neo4j.Session, text: str, params: dict[str, Any]) -> bool:
    """Whether the query's plan shows that it would do more than read."""
    try:
        summary = session.run("EXPLAIN\n" + _MODE.sub("", text), params).consume()
    except CypherSyntaxError as error:
        raise InputError(_as_typed(error.message)) from error
    steps = list(operators(summary.plan or {}))
    if any(name == "TerminateTransactions" for name, _ in steps):
        return True
    called = {details.partition("(")[0] for name, details in steps if name == "ProcedureCall"}
    if called := {name for name in called if not DESCRIPTIVE.fullmatch(name)}:
        return not called.isdisjoint(session.run(query("query/procedures")).value()[0])
    return False


def _as_typed(message: str) -> str:
    """A syntax error's place, without the line that `_acts` put first."""
    return _PLACE.sub(lambda place: f"(line {int(place[1]) - 1}, column {place[2]})", message)


def operators(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The name and details of each step of a plan."""
    yield plan.get("operatorType", "").partition("@")[0], plan.get("args", {}).get("Details", "")
    for child in plan.get("children", ()):
        yield from operators(child)
