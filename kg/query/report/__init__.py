"""One self-contained HTML page about a knowledge base."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from kg.query.records import Where
from kg.query.search import commonest_values
from kg.query.snapshot import Snapshot
from kg.query.statistics import stats

EXAMPLES = 8
VALUES = 12


def report(store: Snapshot, where: Where) -> str:
    """The page quotes no sentence of the corpus and names none of its files."""
    relations = stats(store, where)
    filters = store.filters(where)
    values = {name: commonest_values(store, name, VALUES, where) for name in filters["relations"]}
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["number"] = lambda number: "" if number is None else f"{number:,}"
    return environment.from_string(files(__name__).joinpath("page.html").read_text("utf-8")).render(
        relations=relations,
        samples={row["relation"]: row["sample"] for row in store.rows("samples", size=EXAMPLES, **filters)},
        values=values,
        filters=filters,
        parts=store.parts.values(),
    )
