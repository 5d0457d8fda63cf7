"""Two processes with a real Neo4j each, and an environment that cannot reach the developer's own."""

import os

import pytest

from kg.home import Home

pytest_plugins = ["tests.fixtures"]

# These run beside the rest, which share one miniature build. The first two need not wait for WordNet's download.
APART = ["server", "store", "inputs", "facts", "reading", "accuracy"]
# No server lives long enough to repay optimising, and all of them run the same jars.
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [*APART, item.path.parent.name].index(item.path.parent.name))
    for item in items:
        item.add_marker(pytest.mark.xdist_group("apart" if item.path.parent.name in APART else "built"))


@pytest.fixture(scope="session", autouse=True)
def own_environment():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name == "KG_HOME" or name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("JDK_JAVA_OPTIONS", QUICK_START)
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory, own_environment):
    """A `Home` whose private server runs and has the schema."""
    home = Home.locate(tmp_path_factory.mktemp("server") / "my kb")
    try:
        with home.writing():
            pass
        yield home
    finally:
        home.server.stop()


@pytest.fixture
def empty_graph(server):
    """A connection to `server`, with no nodes."""
    with server.connect() as graph:
        graph.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", write=True)
        yield graph
