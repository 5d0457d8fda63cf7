import re
import shutil
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import pytest

import kg
from kg.query.browser import STYLE, examples, first_query, invitation
from kg.query.statements import operators
from kg.server import tools

OVERVIEWS = {"15-overview"}
SPARSE = {"04-two-properties", "06-shared", "14-facts"}  # The miniature build has nothing for these.
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
TRANSFER = """([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
}"""


@pytest.mark.parametrize(("name", "text"), examples().items(), ids=list(examples()))
def test_each_example_has_a_title_runs_and_uses_an_index(small_kb, name, text):
    assert re.match(r"// [A-Z].+\n[A-Z]", text)
    with small_kb.connect() as graph, graph.session() as session:
        result = session.run(f"PROFILE {text}")
        rows, plan = list(result), operators(result.consume().profile)
    steps = [step for step, details in plan if details != "relation:Relation"]  # There are only a few dozen of those.
    assert rows or name in SPARSE
    if name not in OVERVIEWS:
        assert any("IndexSeek" in step for step in steps)
        assert not any("Scan" in step for step in steps), steps


def test_the_first_query_suits_the_knowledge_base(tiny):
    def drawn(noun, column="n", caption="name"):
        return {row[column]["properties"][caption] for row in tiny.cypher(first_query(tiny, noun))}

    assert (drawn(None), drawn("Limes"), drawn("jack-o'-lantern")) == ({"lemon#n#1"}, {"lime#n#1"}, set())
    tiny.cypher("MATCH (b:Build {part: 'properties'}) DELETE b", write=True)
    assert drawn("smartphone", "c", "text") == {"smartphone"}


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
    assert len(ZipFile(server.folder / "examples.zip").namelist()) == len(examples())
    if tools.browser_jars():
        assert "'goose'" in parse_qs(urlsplit(done.stdout).query)["arg"][0]


def test_without_browser_it_says_how_to_connect(server, monkeypatch):
    monkeypatch.setattr(tools, "browser_jars", lambda: None)
    url, advice = invitation(server, "RETURN 1")
    assert (url, server.server.bolt_url in advice) == (None, True)
    monkeypatch.setenv("NEO4J_URI", server.server.bolt_url)
    url, advice = invitation(server, "RETURN 1")
    assert (url, "RETURN 1" in advice) == (None, True)


def test_the_recipe_in_a_real_browser(small_kb):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")) or not tools.browser_jars():
        pytest.skip("Needs Chromium and Neo4j Browser")
    with kg.open(small_kb.path) as kb:
        url, _ = invitation(small_kb, first_query(kb, "lemons"))
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=QUIET.split()).new_page()
        page.set_default_timeout(120_000)
        page.goto(url)
        page.get_by_test_id("password").fill(small_kb.server.password_file.read_text())
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected as user").first.wait_for()
        for file in (STYLE, small_kb.server.folder / "examples.zip"):
            transfer = page.evaluate_handle(TRANSFER, [file.name, list(file.read_bytes())])
            for event in ("dragenter", "drop"):
                page.get_by_test_id("main").dispatch_event(event, {"dataTransfer": transfer})
        page.get_by_test_id("styleResetButton").wait_for(state="attached")
        page.get_by_test_id("editor-Run").click()
        lemon = page.locator("g.node", has_text="lemon#n#1")
        assert lemon.locator("circle.b-outline").get_attribute("fill") == "#8FD3EE"
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_test_id("expandFolder-kg").click()
        page.get_by_text("What colour is a lemon?").wait_for()
