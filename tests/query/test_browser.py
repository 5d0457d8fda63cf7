import re
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest

import kg
from cypher.queries import fill
from kg.query.browser import first_picture, invitation, query_of
from kg.query.statements import operators
from kg.server import tools
from kg.server.browser import STYLE, examples

OVERVIEWS = {"14-corrections", "21-overview"}
# The miniature build has nothing for these.
SPARSE = {"06-facts", "08-two-properties", "10-shared", "13-remove-an-edge", "14-corrections"}
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
PIXELS = "texts => texts.map(text => parseFloat(text.getAttribute('font-size')) * text.getScreenCTM().a)"


@pytest.mark.parametrize(("name", "text"), examples().items(), ids=list(examples()))
def test_each_example_has_a_title_runs_and_uses_an_index(small_kb, name, text):
    assert re.match(r"// [A-Z].+\n[A-Z]", text)
    with small_kb.connect() as graph, graph.session(write=True) as session:
        result = session.begin_transaction().run(f"PROFILE {text}")  # never committed
        rows, plan = list(result), operators(result.consume().profile)
    steps = [step for step, details in plan if details != "relation:Relation"]  # There are only a few dozen of those.
    assert rows or name in SPARSE
    if name not in OVERVIEWS:
        assert any("IndexSeek" in step for step in steps)
        assert not any("Scan" in step for step in steps), steps


def test_the_first_picture_suits_the_knowledge_base(tiny):
    def drawn(noun, column="n", caption="name"):
        return {row[column]["properties"][caption] for row in tiny.cypher(query_of(first_picture(tiny, noun)))}

    assert (drawn(None), drawn("Limes"), drawn("jack-o'-lantern")) == ({"lemon#n#1"}, {"lime#n#1"}, set())
    tiny.cypher("MATCH (b:Build {part: 'properties'}) DELETE b", write=True)
    assert drawn("smartphone", "c", "text") == {"smartphone"}


def test_a_double_click_shows_what_is_known_and_no_machinery(told):
    told.cypher("MATCH (n:Noun {name: 'lemon#n#1'}), (a {name: 'large#a#1'}) CREATE (n)-[:HAS_SIZE]->(a)", write=True)
    [node] = told.cypher("MATCH (n:Noun {name: 'lemon#n#1'}) RETURN id(n) AS id")
    rows = told.cypher(fill("query/neighbours", node=str(node["id"]), drawn="", limit="20"))
    types = [row["path"][1]["type"] for row in rows]
    assert set(types) == {"HYPERNYM", "SAID_TO_BE", "HAS_COLOR", "HAS_TASTE", "HAS_QUALITY", "HAS_SIZE"}
    assert types.index("HAS_QUALITY") < types.index("SAID_TO_BE")


def test_the_style_captions_every_label_with_a_property_that_it_has(small_kb):
    captions = dict(re.findall(r"node\.(\w+) .*caption: '\{(\w+)\}'", STYLE.read_text()))
    with kg.open(small_kb.path) as kb:
        for row in kb.cypher("MATCH (n) RETURN DISTINCT labels(n) AS labels, keys(n) AS keys"):
            assert any(captions.get(label) in row["keys"] for label in row["labels"]), row


def test_the_command_names_the_password_file_but_not_the_password(small_kb, kg_cli):
    done = kg_cli("browser", "geese", "--no-open", "--kb", small_kb.path)
    server = small_kb.server
    assert str(server.password_file) in done.stderr
    assert server.password_file.read_text() not in done.stdout + done.stderr
    if tools.browser_jars():
        assert parse_qs(urlsplit(done.stdout.strip()).query)["sense"] == ["goose#n#1"]


def test_without_browser_it_says_how_to_connect(server, monkeypatch):
    monkeypatch.setattr(tools, "browser_jars", lambda: None)
    url, advice = invitation(server, ("sense", "lime#n#1"))
    assert (url, server.server.bolt_url in advice) == (None, True)
    monkeypatch.setenv("NEO4J_URI", server.server.bolt_url)
    url, advice = invitation(server, ("sense", "lime#n#1"))
    assert (url, "'lime#n#1'" in advice, str(STYLE) in advice) == (None, True, True)


def test_signing_in_to_a_real_browser_shows_a_picture_and_the_guide(small_kb):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")) or not tools.browser_jars():
        pytest.skip("Needs Chromium and Neo4j Browser")
    with kg.open(small_kb.path) as kb:
        url, _ = invitation(small_kb, first_picture(kb, "apples"))
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=QUIET.split()).new_page()
        page.set_default_timeout(120_000)
        page.goto(url)
        page.get_by_test_id("password").fill(small_kb.server.password_file.read_text())
        page.get_by_test_id("connect").click()
        apple = page.locator("g.node", has_text="apple").first
        assert apple.locator("circle.b-outline").get_attribute("fill") == "#8FD3EE"
        assert min(page.locator("g.node text").evaluate_all(PIXELS)) > 10
        page.get_by_text("A score beside its quote").wait_for()
        titles = [text.partition("\n")[0].removeprefix("// ") for text in examples().values()]
        assert page.locator("h4:has(+ pre.runnable)").all_text_contents() == titles

        apple.dispatch_event("dblclick")
        page.locator("g.node", has_text="edible").first.wait_for()
        drawn = page.locator("g.relationship").evaluate_all("edges => edges.map(edge => edge.__data__.type)")
        assert "HYPERNYM" in drawn
        assert not {"RELATED", "MENTIONS", "IN_DOMAIN"} & set(drawn)

        page.goto(url.replace("apple%23n%231", "x%22%7D)%20DETACH%20DELETE%20n%20//"))
        assert "DELETE" not in page.evaluate("JSON.parse(localStorage['neo4j.settings']).initCmd")
