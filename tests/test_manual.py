"""The commands and code in the README and the pages that have no tests of their own."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ANSWERS = {
    "show": r"lemon#n#1.*hasColor +yellow",
    "measure": r"lemon#n#1 +[\d.]+ cm",
    "find": r"lemon#n#1",
    "explain": r"lemon#n#1 hasTaste sour.*accepted",
    "disambiguate": r"hot chili +hasTaste",
    "cypher": r"sour#a#\d +0\.[789]",
}


@pytest.mark.parametrize("page", ["README.md", "docs/method.md"])
def test_questions_are_answered(page, kg_cli, small_kb):
    commands = re.findall(
        r"^(?:\$ )?kg ((?:show|find|measure|explain|disambiguate|cypher) .*)", (ROOT / page).read_text(), re.M
    )
    assert commands
    for command in commands:
        name, *arguments = shlex.split(command, comments=True)
        assert re.search(ANSWERS[name], kg_cli(name, *arguments, "--kb", small_kb.path).stdout, re.S), command


def test_the_files_that_the_architecture_names_exist():
    paths = re.findall(r"`((?:kg|loaders|cypher|tests)/[\w/.]*)`", (ROOT / "docs/architecture.md").read_text())
    assert len(paths) > 30
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_mad_example(capsys):
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.S)[1], {})
    assert re.fullmatch(r"\['sour', 'sweet'\].*True\n", capsys.readouterr().out, re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if anchor:
            assert anchor in [
                re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
                for title in re.findall(r"^#+ (.*)", target.read_text(), re.M)
            ]
