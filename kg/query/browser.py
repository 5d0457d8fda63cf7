"""The way into Neo4j Browser: an address with a first query, and examples and a style to drop on the page."""

import os
import re
from pathlib import Path
from urllib.parse import quote, urlencode
from zipfile import ZipFile

import cypher
from cypher.store.manifest import manifests
from kg.common.names import Name
from kg.home import Home
from kg.query.base import KnowledgeBase
from kg.server import tools
from kg.server.server import USER

EXAMPLES = Path(cypher.__file__).with_name("examples")
STYLE = EXAMPLES / "style.grass"


def examples() -> dict[str, str]:
    """The example queries by file name. Browser titles each by its first line."""
    return {file.stem: file.read_text("utf-8") for file in sorted(EXAMPLES.glob("*.cypher"))}


def first_query(kb: KnowledgeBase, noun: str | None) -> str:
    """The example that draws a lemon's properties, or else its facts, turned to `noun`."""
    if "properties" in manifests(kb.graph):
        text, word = examples()["01-properties"], "lemon"
        if noun:
            sense = kb.senses(noun)[0]
            word = sense.word
            if Name.parse(noun, "n").one_sense:
                text = text.replace("(n:Noun)", f"(n:Noun {{id: {_string(sense.id)}}})")
    else:
        text, word = examples()["14-facts"], noun.lower() if noun else "knife"
        if noun and Name.parse(noun, "n").one_sense:
            word = kb.senses(noun)[0].word
    return re.sub(r"text: '\w+'", lambda _: f"text: {_string(word)}", text).strip()


def _string(text: str) -> str:
    """`text` as a Cypher literal."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def invitation(home: Home, query: str) -> tuple[str | None, str]:
    """Browser's address, if the private server serves it, and what to do there. Neither has the password."""
    if home.uri:
        user = os.environ.get("NEO4J_USERNAME") or USER
        return None, (
            f"Open your server's Neo4j Browser, usually on port 7474, and connect to {home.uri} as {user}.\n"
            f"Drop {STYLE} on the page for captions and colours.\n"
            f"The example queries are in the same folder. Start with:\n\n{query}"
        )
    server = home.server
    advice = (
        f"Log in as {USER}, with the password in {server.password_file}\n"
        f"Then drop these files on the page, once:\n"
        f"  {STYLE}  for captions and colours\n"
        f"  {_favourites(server.folder)}  for example queries, under the star\n"
        "For cleaner pictures, untick 'Connect result nodes' in Browser's settings."
    )
    if not tools.browser_jars():
        return None, f"Connect any Neo4j Browser, such as Neo4j Desktop's, to {server.bolt_url}\n{advice}"
    connect = server.bolt_url.replace("://", f"://{USER}@")
    fields = urlencode({"connectURL": connect, "cmd": "edit", "arg": query}, quote_via=quote)
    return f"{server.http_url}/browser/?{fields}", advice


def _favourites(folder: Path) -> Path:
    """Browser takes one file at a time, but reads a zip of queries as a folder of favourites."""
    with ZipFile(file := folder / "examples.zip", "w") as archive:
        for name, text in examples().items():
            archive.writestr(f"kg/{name}.cypher", text)
    return file
