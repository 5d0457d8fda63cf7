"""The text that a reader sees: without tags, entities, marks of emphasis or Project Gutenberg's notices."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import cast

import lxml.html
import polars as pl
from lxml import etree
from markdown_it import MarkdownIt

from cypher.errors import InputError

_UNSEEN = ("head", "title", "script", "style", "template", "noscript", "svg")
_BLOCKS = """address article aside blockquote body br button caption center dd details div dl dt figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol option p pre section summary table tbody td tfoot th
    thead title tr ul""".split()  # noqa: SIM905
_INLINE = "a abbr b big cite code del em font i img ins mark q s small span strike strong sub sup tt u wbr".split()  # noqa: SIM905
_HIDDEN = "//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?"""
_ENTITY = re.compile(r"&#?\w{1,31};")
_LIGATURES = {sign: unicodedata.normalize("NFKC", sign) for sign in "ﬀﬁﬂﬃﬄﬅﬆ"}  # as in text copied from a PDF
_FRONT_MATTER = re.compile(r"\A---\n\w+:.{0,5000}?\n---\n", re.DOTALL)

HEADER_CHARACTERS = 30_000  # Project Gutenberg's header ends within this many
_BOOK_START = r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"
_BOOK_END = r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg"


def html_text(page: str, url: str) -> str:
    """The visible text of a page, with a blank line around each paragraph, heading, item and cell."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = re.sub(r"(?i)</(body|html)\s*>", "", page)  # lxml would drop what follows, which a browser shows.
    root = lxml.html.document_fromstring(b"<html>" + page.encode() + b"<p></p>", parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise InputError(f"{url}, line {fatal[0].line}: cannot be read as HTML: {fatal[0].message.strip()}")
    parts = []
    hidden = set(cast(list[etree._Element], root.xpath(_HIDDEN)))
    walk = etree.iterwalk(root, events=("start", "end"))
    preformatted = 0
    for event, element in walk:
        if element.tag in _BLOCKS:
            parts.append("\n\n")
        if element.tag == "pre":
            preformatted += 1 if event == "start" else -1
        if event == "start" and (element.tag in _UNSEEN or element in hidden):
            walk.skip_subtree()
        elif text := element.text if event == "start" else element.tail:
            parts.append(text if preformatted else text.replace("\n", " "))
    return "".join(parts)


def markdown_text(document: str, url: str) -> str:
    """The visible text of CommonMark with tables, less any front matter."""
    return html_text(MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", document)), url)


def without_markup(texts: pl.Series) -> pl.Series:
    """Texts without the stray markup that scraped and typed text holds, and with ligatures spelled out.

    Only well-formed tags of HTML go. A parser of HTML would also swallow the words after the `<` in `a<b`.
    """
    if texts.str.contains("<", literal=True).any():
        texts = texts.str.replace_all(r"(?is)<!--.{0,2000}?-->|<(?:script|style)[ >][^<]*</(?:script|style)>", " ")
        for tags, replacement in ((_BLOCKS, "\n\n"), (_INLINE, "")):
            texts = texts.str.replace_all(rf"</?(?i:{'|'.join(tags)}){_ATTRIBUTES}>", replacement)
    if texts.str.contains("\t", literal=True).any():  # a label or a line's number is no part of its sentence
        texts = texts.str.replace_all(r"(?m)^-?[0-9]+\t|\t-?[0-9]+$", "\n")
    escaped = texts.str.contains("&#?[A-Za-z0-9]+;").arg_true()
    if len(escaped):
        plain = [_ENTITY.sub(lambda entity: html.unescape(entity[0]), text) for text in texts.gather(escaped)]
        texts = texts.clone().scatter(escaped, plain)
    if texts.str.contains_any(["_", "*"]).any():
        edge, no_edge = r"(?-u:\b)", r"(?-u:\B)"  # of a word, of which `_` is a part
        texts = texts.str.replace_all(rf"{edge}_+|_+{edge}|{no_edge}\*+{edge}|{edge}\*+{no_edge}", "")
    if texts.str.contains_any(list(_LIGATURES)).any():
        texts = texts.str.replace_many(_LIGATURES)
    return texts


def without_notices(texts: Iterable[str]) -> Iterator[str]:
    """The parts of a text. If it opens with Project Gutenberg's header, only the books in it."""
    parts = iter(texts)
    first = next(parts, "")
    if not re.search(_BOOK_START, first[:HEADER_CHARACTERS]):
        yield from chain([first], parts)
        return
    in_book = False
    for text in chain([first], parts):
        while marker := re.search(_BOOK_END if in_book else _BOOK_START, text):
            if in_book:
                yield text[: marker.start()] + "\n\n"
            text, in_book = text[marker.end() :], not in_book
        if in_book:
            yield text
