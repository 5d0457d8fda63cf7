"""Neo4j Browser as the private server serves it: with kg's style, settings and guide, and a first picture.

Nothing here depends on a knowledge base, as these files are served without a login.
"""

import hashlib
import html
import json
import re
from pathlib import Path
from zipfile import ZipFile

import cypher
from cypher.errors import SetupError
from cypher.queries import fill
from kg.server import tools
from loaders.support.cache import cached

EXAMPLES = Path(cypher.__file__).with_name("examples")
STYLE = EXAMPLES / "style.grass"
GUIDE = "browser/kg-guide.html"  # under the server's address
# For each field of the address: the example that draws it, and the name in the example that it replaces.
PICTURES = {"sense": ("01-properties", "lemon#n#1"), "concept": ("06-facts", "knife")}

# Two things in the script of the pinned version that have no setting: the query behind a double click, and whether
# the panel of properties starts open, where it hides a third of the picture.
_EXPANSION = r"`MATCH \(a\) WHERE id\(a\) = \$\{e\}\\nWITH a, size.*?LIMIT \$\{n\}`"
_PANEL = r"(?<=recentView:null,nodePropertiesExpandedByDefault:)!0"


def examples() -> dict[str, str]:
    """The example queries in order, by file name. The first line of each is its title."""
    return {file.stem: file.read_text("utf-8").strip() for file in sorted(EXAMPLES.glob("*.cypher"))}


def site() -> Path | None:
    """The folder for the server's class path, if Browser can be had."""
    if not (jars := tools.browser_jars()):
        return None
    added = {"browser/kg-start.js": _start_script(), GUIDE: _guide()}
    expansion = fill("query/neighbours", node="${e}", drawn='${t.join(",")}', limit="${n}")
    edits = [
        ("index.html", "(?=<script )", '<script src="kg-start.js"></script>'),
        ("app-*.js", _EXPANSION, f"`{expansion}`"),
        ("app-*.js", _PANEL, "false"),
    ]

    def make(folder: Path) -> None:
        with ZipFile(next(jars.glob("*.jar"))) as jar:
            jar.extractall(folder, [name for name in jar.namelist() if name.startswith("browser/")])
        for name, text in added.items():
            (folder / name).write_text(text, "utf-8")
        for name, old, new in edits:
            _replace(next(folder.glob(f"browser/{name}")), old, new)

    key = hashlib.sha256(repr((added, edits)).encode()).hexdigest()[:16]
    return cached(f"derived-browser-{tools.BROWSER}-{key}", make)


def _start_script() -> str:
    rules = re.findall(r"^(\S+) \{(.*)\}$", STYLE.read_text("utf-8"), re.MULTILINE)
    style = {selector: dict(re.findall(r"([\w-]+): '?(.*?)'?;", body)) for selector, body in rules}
    pictures = {field: {"query": examples()[name], "name": usual} for field, (name, usual) in PICTURES.items()}
    script = Path(__file__).with_name("start.js").read_text("utf-8")
    return f"{script}\nprepareBrowser({json.dumps(style)}, {json.dumps(pictures)});\n"


def _guide() -> str:
    sections = []
    for text in examples().values():
        title, _, query = map(html.escape, text.partition("\n"))
        sections.append(f'<h4>{title.removeprefix("// ")}</h4>\n<pre class="code runnable">{query}</pre>')
    return Path(__file__).with_name("guide.html").read_text("utf-8").replace("<!-- examples -->", "\n".join(sections))


def _replace(file: Path, old: str, new: str) -> None:
    text, count = re.subn(old, lambda _: new, file.read_text("utf-8"), count=1)
    if not count:
        raise SetupError(f"{file.name} is not as in Neo4j Browser {tools.BROWSER}.")
    file.write_text(text, "utf-8")
