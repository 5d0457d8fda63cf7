"""WordNet 3.0 and the starter corpus, both of which NLTK distributes."""

import logging
import re
import shutil
import tarfile
import zipfile
from pathlib import Path, PurePosixPath

from cypher.errors import SetupError
from loaders.support.cache import cached

log = logging.getLogger(__name__)

STARTER = ("abc", "brown", "gutenberg", "inaugural", "state_union", "webtext")
CONDA_PACKAGE = "linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2"  # Data only: it suits every platform.
CONDA_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
TASTY_HOT = 2397732  # Debian's WordNet 3.0 and Princeton's 3.1 have this synset at other offsets.


def wordnet_folder() -> Path:
    """A folder with the database files of Princeton's WordNet 3.0."""

    def make(folder: Path) -> None:
        source = _copy_corpus("wordnet", folder)
        if not _is_princeton_3_0(folder):
            raise SetupError(
                f"{source} is not Princeton's WordNet 3.0, so its synset identifiers would be wrong. "
                "Move it away, and kg will download the right one."
            )

    return cached("wordnet-3.0", make)


def starter_corpus() -> Path:
    """A folder of plain UTF-8 text files: books, news, speeches and web text."""

    def make(folder: Path) -> None:
        raw = folder / "raw"
        for name in STARTER:
            _copy_corpus(name, raw)
            if name == "brown":
                tagged = "\n".join(_read(file) for file in sorted(raw.glob("c[a-r][0-9][0-9]")))
                (folder / "brown.txt").write_text(_untag(tagged), "utf-8")
            else:
                for file in raw.glob("*.txt"):
                    (folder / f"{name}-{file.name}").write_text(_read(file), "utf-8")
            shutil.rmtree(raw)

    return cached("starter-corpus-1", make)


def _is_princeton_3_0(folder: Path) -> bool:
    if not all((folder / name).is_file() for name in ("data.adj", "data.noun", "index.sense", "lexnames")):
        return False
    with (folder / "data.adj").open("rb") as adjectives:
        adjectives.seek(TASTY_HOT)
        return adjectives.readline().startswith(b"%08d 00 s 02 hot " % TASTY_HOT)


def _read(file: Path) -> str:
    """These corpora are ASCII but for stray bytes of several encodings, all of them dropped with controls."""
    return re.sub(r"[^\n\t -~]", "", file.read_text("latin-1"))


def _untag(text: str) -> str:
    """Brown's `the/at jury/nn ./.` as `the jury.`"""
    words = re.sub(r"/[^/\s]+(?!\S)", "", text)
    return re.sub(r" (?=[,.;:?!])", "", re.sub(r"`` ?| ?''", '"', words))


def _copy_corpus(name: str, folder: Path) -> Path:
    """Put a corpus's files into `folder`, and return where they came from."""
    source = _installed(name) or _downloaded(name)
    folder.mkdir(exist_ok=True)
    files = source if source.is_dir() else zipfile.Path(source, f"{name}/")
    try:
        for file in files.iterdir():
            if file.is_file():
                (folder / file.name).write_bytes(file.read_bytes())
    except zipfile.BadZipFile as error:
        raise SetupError(f"{source} is damaged: {error}. Delete it and try again.") from error
    return source


def _installed(name: str) -> Path | None:
    import nltk.data

    for root in nltk.data.path:
        folder = Path(root, "corpora", name)
        if folder.is_dir():
            return folder
        if zipfile.is_zipfile(archive := folder.with_suffix(".zip")):
            return archive
    return None


def _downloaded(name: str) -> Path:
    """All corpora come in one go, since conda-forge has them in one archive."""

    def make(folder: Path) -> None:
        if failure := _from_nltk(folder):
            log.warning("NLTK's downloader failed: %s", failure)
            _from_conda_forge(folder)

    corpus = cached("nltk-data-1", make) / "corpora" / name
    return archive if (archive := corpus.with_suffix(".zip")).exists() else corpus


def _from_nltk(folder: Path) -> str | None:
    """Get everything with NLTK's downloader, which verifies checksums. If that fails, return its reason."""
    from nltk.downloader import Downloader, ErrorMessage

    log.info("Downloading WordNet and the starter corpus with NLTK")
    try:
        messages = Downloader().incr_download(["wordnet", *STARTER], str(folder))
        return next((str(message.message) for message in messages if isinstance(message, ErrorMessage)), None)
    except (OSError, ValueError, SyntaxError) as error:  # No route, or a proxy's page in place of the index.
        return repr(error)


def _from_conda_forge(folder: Path) -> None:
    from loaders.support import conda

    log.info("Downloading NLTK's data from conda-forge instead (496 MB, once)")
    shutil.rmtree(folder / "corpora", ignore_errors=True)
    archive = folder / "nltk_data.tar.bz2"
    conda.download(CONDA_PACKAGE, CONDA_SHA256, archive)
    log.info("Unpacking WordNet and the starter corpus (a few minutes)")
    with tarfile.open(archive, "r:bz2") as members:
        for member in members:
            path = PurePosixPath(member.name)
            wanted = path.parent.parent.name == "corpora" and path.parent.name in ("wordnet", *STARTER)
            if wanted and (content := members.extractfile(member)):
                file = folder.joinpath(*path.parts[-3:])
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.read())
    archive.unlink()
