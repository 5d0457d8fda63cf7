"""Range candidates from the columns of HTML tables, after WebSets (Dalvi et al. 2012; WebChild, section 3)."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

import lxml.html
import polars as pl
from lxml.etree import _Element

from cypher.errors import InputError
from loaders.corpus.sources import Source
from loaders.support.tables import read_whole


def table_columns(sources: Sequence[Source]) -> pl.DataFrame:
    """Each `cell` of each `column`, in lower case, with the column's `header` and the table's `title`."""
    columns = [column for source in sources for column in _columns(source)]
    schema = pl.Schema({"title": pl.String(), "header": pl.String(), "cell": pl.List(pl.String)})
    return pl.DataFrame(columns, schema, orient="row").with_row_index("column").explode("cell").drop_nulls()


def _columns(source: Source) -> Iterator[tuple[str, str, list[str]]]:
    text = read_whole(source.url, source.reading.encoding)
    page = lxml.html.document_fromstring(text.encode() + b"<p></p>", lxml.html.HTMLParser(encoding="utf-8"))
    if not (tables := page.findall(".//table")):
        raise InputError(f"{source.url} has no HTML table.")
    for table in tables:
        title = " ".join(map(_text, [*page.findall(".//title"), *table.findall("caption")]))
        rows = [
            [_text(cell) for cell in row if cell.tag in ("td", "th") for _ in _span(cell)] for row in table.iter("tr")
        ]
        for header, *cells in zip_longest(*rows, fillvalue=""):
            yield title, header, cells


def _span(cell: _Element) -> range:
    width = cell.get("colspan", "1")
    return range(min(int(width), 100) if width.isdecimal() else 1)


def _text(element: _Element) -> str:
    return " ".join("".join(map(str, element.itertext())).lower().split())
