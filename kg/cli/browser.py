"""`kg browser`."""

import logging
from typing import Annotated

import typer

from kg.cli import asking
from kg.cli.options import Kb

log = logging.getLogger(__name__)


def browser(
    noun: Annotated[str | None, typer.Argument(metavar="[NOUN]", help="The noun that the first picture shows.")] = None,
    open: Annotated[bool, typer.Option(help="Open a web browser, besides printing the address.")] = True,
    kb: Kb = None,
) -> None:
    """Open Neo4j Browser on the knowledge base.

    Example: kg browser lemon
    """
    import webbrowser

    from kg.home import Home
    from kg.query.browser import first_picture, invitation

    with asking.connect(kb) as base:
        url, advice = invitation(Home.locate(kb), first_picture(base, noun))
    if url:
        print(url, flush=True)
    log.info("%s", advice)
    if url and open and not webbrowser.open(url):
        log.info("No web browser opened. Paste the address into one.")
