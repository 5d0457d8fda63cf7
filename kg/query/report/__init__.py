"""One self-contained HTML page about a knowledge base: what its corpus says, and what is typical."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from kg.common.inert import printable
from kg.common.said import NOTHING_SAID
from kg.query.records import Where
from kg.query.report.precision import measured
from kg.query.said import groups, overview
from kg.query.said.rows import record
from kg.query.search import commonest_values
from kg.query.snapshot import Snapshot
from kg.query.statistics import stats

NOUNS = 200  # that the page holds, and its search finds
OPEN = 12  # of them, which stand open and have their groups compared
SAID_VALUES = 24  # of each noun
UNUSUAL = 15  # adjectives
COMPARED = 4  # values of a noun
GROUPS = 12  # the largest
EXAMPLES = 8  # of each relation
VALUES = 12  # the commonest of each relation


def report(store: Snapshot, where: Where, quotes: bool = False) -> str:
    """Return the page. It names the groups, but quotes no sentence of the corpus unless asked to."""
    relations = stats(store, where)
    filters = store.filters(where)
    script = files(__name__).joinpath("search.js").read_text("utf-8")
    return (
        _environment()
        .get_template("page.html")
        .render(
            said=_said(store, where) if store.keeps_said else None,
            nothing_said=NOTHING_SAID if "properties" in store.parts else "",
            quotes=quotes,
            relations=relations,
            precision=measured(store),
            samples={row["relation"]: row["sample"] for row in store.rows("samples", size=EXAMPLES, **filters)},
            values={name: commonest_values(store, name, VALUES, where) for name in filters["relations"]},
            filters=filters,
            parts=store.parts.values(),
            script=script,
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        )
    )


def _said(store: Snapshot, where: Where) -> dict[str, Any]:
    nouns = overview.most_described(store, NOUNS, SAID_VALUES, where)
    compared = [each.noun for each in nouns[:OPEN]] if record(store)["groups"] else []
    return {
        "record": record(store),
        "nouns": nouns,
        "open": OPEN,
        "unusual": overview.unusual(store, UNUSUAL, where),
        "grouped": {noun: groups.by_group(store, noun, (), COMPARED, where) for noun in compared},
        "most_groups": GROUPS,
    }


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = lambda number: "" if number is None else f"{number:,}"
    environment.filters["percent"] = lambda share, digits=0: f"{share:.{digits}%}"
    environment.filters["printable"] = printable
    return environment
