"""The page of `kg report`, as text and in a real browser."""

import shutil

import polars as pl
import pytest
from lxml import html

# The elements that reach beyond the window, and the figures that take more than one line.
MISFITS = """() => [
    ...[...document.querySelectorAll("body *")].filter((each) => each.getBoundingClientRect().right > innerWidth),
    ...[...document.querySelectorAll("span.figure")].filter((each) => each.getClientRects().length > 1),
].map((each) => each.outerHTML)"""


def precision(kb, relation):
    return html.fromstring(kb.report()).xpath("string(//tr[td/a = $name]/td[3])", name=relation).strip()


def test_text_stays_text_and_quotes_need_asking(told):
    assert "private" not in told.report()
    page = html.fromstring(told.report(quotes=True))
    assert 'private small =<img src="x"> [31m</script>' in page.xpath("//q/text()")
    assert not page.xpath("//img | //link | //*[@src]") and len(page.xpath("//script")) == 1
    assert page.xpath("//*[@class='bar']/@aria-label") == ["small 39 against large 12"]
    assert "50% 38–62%" in page.text_content()  # noqa: RUF001


def test_precision_is_given_only_where_it_was_measured(told, monkeypatch):
    sample = pl.DataFrame({"relation": "hasTaste", "rows": 60, "typical": 30})
    monkeypatch.setattr("kg.query.report.precision.shipped", lambda name: sample)
    assert precision(told, "hasTaste") == "50% 38\u201362%, of 60"
    assert precision(told, "UsedFor") == "not measured"
    told.cypher("MATCH (r:Relation {name: 'hasTaste'}) SET r.custom = true", write=True)
    assert precision(told, "hasTaste") == "not measured"


def test_an_edge_without_words_is_shown_by_the_usual_words_of_its_senses(tiny):
    tiny.cypher(
        """MATCH (n:Noun {name: 'lemon#n#2'}), (a:Adjective {name: 'sour#a#1'})
        SET n.word = 'stinker', a.word = 'tart' CREATE (n)-[:HAS_TASTE]->(a)""",
        write=True,
    )
    examples = {cell.text_content().strip() for cell in html.fromstring(tiny.report()).xpath("//details//td")}
    assert {"stinker → tart", "lemon → sour", "smartphone → call"} <= examples


def test_a_build_of_format_1_has_a_report_that_says_what_it_lacks(tiny):
    assert "does not hold what its corpus says" in tiny.report()
    assert precision(tiny, "hasTaste") == "not measured"


def test_in_a_real_browser(told, tmp_path, monkeypatch):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Needs Chromium")
    monkeypatch.setattr("kg.query.report.OPEN", 1)
    (file := tmp_path / "report.html").write_text(told.report(quotes=True), "utf-8")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page(offline=True)
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.goto(file.as_uri())
            nouns = page.locator(".noun h3:visible")
            assert nouns.all_inner_texts() == ["lemon"] and not page.locator("q:visible").count()
            page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
            assert page.locator("q:visible").count() and page.evaluate(MISFITS) == []
            page.get_by_role("button", name="meyer lemon").click()
            assert nouns.all_inner_texts() == ["meyer lemon"]
            page.get_by_role("searchbox").fill("TIN")
            assert nouns.all_inner_texts() == ["lemon", "lime"]
            page.get_by_role("searchbox").fill("<b>(")
            assert nouns.all_inner_texts() == []
