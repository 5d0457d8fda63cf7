"""The way into Neo4j Browser: an address that names the first picture, and what to do there."""

import os
from urllib.parse import quote, urlencode

from cypher.store.manifest import manifests
from kg.common.names import Name
from kg.home import Home
from kg.query.base import KnowledgeBase
from kg.server import tools
from kg.server.browser import PICTURES, STYLE, examples
from kg.server.server import USER

Picture = tuple[str, str]  # one of PICTURES, and the name that it draws


def first_picture(kb: KnowledgeBase, noun: str | None) -> Picture:
    """The properties of the noun's first sense that has any or, in a knowledge base of facts alone, its facts."""
    field = "sense" if "properties" in manifests(kb.graph) else "concept"
    if not noun:
        return field, PICTURES[field][1]
    if field == "concept":
        return field, kb.senses(noun)[0].word if Name.parse(noun, "n").one_sense else noun.lower()
    described = {each.noun_sense for each in kb.show(noun).assertions}
    return field, max((sense.name for sense in kb.senses(noun)), key=described.__contains__)


def query_of(picture: Picture) -> str:
    """The Cypher that draws it."""
    field, name = picture
    example, usual = PICTURES[field]
    return examples()[example].replace(usual, name.replace("\\", "\\\\").replace("'", "\\'"))


def invitation(home: Home, picture: Picture) -> tuple[str | None, str]:
    """Browser's address, if the private server serves it, and what to do there. Neither has the password."""
    by_hand = (
        f"Drop {STYLE} on the page for captions and colours, and untick 'Connect result nodes' in the settings.\n"
        f"The example queries are in the same folder. Start with:\n\n{query_of(picture)}"
    )
    if home.uri:
        user = os.environ.get("NEO4J_USERNAME") or USER
        return (
            None,
            f"Open your server's Neo4j Browser, usually on port 7474, and connect to {home.uri} as {user}.\n{by_hand}",
        )
    server = home.server
    login = f"Sign in as {USER}, with the password in {server.password_file}"
    if not tools.browser_jars():
        return None, f"Connect any Neo4j Browser, such as Neo4j Desktop's, to {server.bolt_url}\n{login}\n{by_hand}"
    fields = [("connectURL", server.bolt_url.replace("://", f"://{USER}@")), picture]
    return f"{server.http_url}/browser/?{urlencode(fields, quote_via=quote)}", login
