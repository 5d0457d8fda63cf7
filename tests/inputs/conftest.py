import pytest

from loaders.candidates.counting import CountCandidates, candidates
from loaders.corpus.scan import scan
from loaders.corpus.sources import find_sources
from loaders.support import files


@pytest.fixture
def write(tmp_path):
    """`write("a.txt", content)` makes a file, in a folder whose name is awkward."""

    def write(name, content):
        path = tmp_path / "my [1] corpus" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def scanned():
    """`scanned(*corpora, **options)` is their table of candidates."""

    def scanned(*corpora, checkpoints=None, scheduler=None, **reading):
        return candidates(scan(find_sources(corpora, **reading), CountCandidates(), checkpoints, scheduler))

    return scanned


@pytest.fixture(scope="session")
def pairs(scanned):
    """`pairs(*corpora, **options)` is `{"noun adjective": count}`, where a denial counts as minus one."""

    def pairs(*corpora, **options):
        rows = scanned(*corpora, **options).select("noun", "adjective", "count", "negated").rows()
        return {f"{noun} {adjective}": count - negated for noun, adjective, count, negated in rows}

    return pairs


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(files, "BLOCK_BYTES", 1024)
