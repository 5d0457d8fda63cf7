"""The cache, and the sources that fill it. Local servers stand in for the remote ones."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nltk.data
import pytest
from nltk.downloader import Downloader

from cypher.errors import SetupError
from kg.server import tools
from loaders.support import conda
from loaders.support.cache import cached
from loaders.wordnet import download as nltk_data


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_CACHE", str(tmp_path / "my cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk")])
    return tmp_path / "my cache"


@pytest.fixture
def corpora(tmp_path):
    """Miniatures of the corpora, outside NLTK's search path."""
    root = tmp_path / "lib/nltk_data/corpora"
    files = {f"{name}/a.txt": b"Sour lemons.\xa1\r\n" for name in nltk_data.STARTER}
    files |= {f"wordnet/{name}": b"" for name in ("data.noun", "index.sense", "lexnames")}
    files["wordnet/data.adj"] = b"\n" * 2397732 + b"02397732 00 s 02 hot 0 spicy 0\n"
    files["brown/ca01"] = b"The/at ``/`` 1/2/cd lemon/nn ''/'' ./.\n"
    files["semcor/a.txt"] = b"never"
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root


@pytest.fixture
def channel(tmp_path, corpora, monkeypatch):
    """A conda channel with the miniatures, on a server that has no NLTK index."""
    archive = tmp_path / "web/channel" / nltk_data.CONDA_PACKAGE
    archive.parent.mkdir(parents=True)
    with tarfile.open(archive, "w:bz2") as members:
        members.add(tmp_path / "lib", "lib")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{web.server_port}/web"
        monkeypatch.setattr(Downloader, "DEFAULT_URL", f"{url}/index.xml")
        monkeypatch.setattr(conda, "CHANNEL", f"{url}/channel")
        monkeypatch.setattr(nltk_data, "CONDA_SHA256", hashlib.sha256(archive.read_bytes()).hexdigest())
        yield archive
        web.shutdown()


def test_a_folder_is_made_once_however_many_ask(cache):
    made = []
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: cached("tool", made.append), range(8))) == {cache / "tool"}
    assert made == [cache / "tool"]


def test_no_group_may_write_to_a_folder_whatever_the_umask(cache):
    before = os.umask(0o002)
    try:
        assert cached("tool", lambda _: None).stat().st_mode & 0o022 == 0
    finally:
        os.umask(before)


def test_maven_goes_through_the_environments_proxy(tmp_path, monkeypatch):
    requests = []

    class Proxy(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            requests.append(self.path)
            self.send_error(403)

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{proxy.server_port}"
        (tmp_path / ".m2").mkdir()
        (tmp_path / ".m2/settings.xml").write_text(
            f'<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0"><localRepository>{tmp_path}</localRepository>'
            f"<mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>https://{address}</url></mirror></mirrors>"
            "</settings>"
        )
        monkeypatch.setattr(Path, "home", lambda: tmp_path)
        monkeypatch.setenv("https_proxy", f"http://me:p%40ss@{address}")
        monkeypatch.setenv("no_proxy", "example.org")
        with pytest.raises(SetupError, match="Maven failed"):
            tools._maven("copy", [], tmp_path)
        proxy.shutdown()
    assert set(requests) == {address}


def test_a_killed_install_repairs_itself(cache):
    script = "import os, loaders.support.cache as c; c.cached('tool', lambda f: ((f / 'half').touch(), os._exit(9)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    folder = cached("tool", lambda folder: (folder / "whole").touch())
    assert [file.name for file in folder.iterdir()] == ["whole"]


def test_wordnet_comes_from_a_zip_on_nltks_path(cache, corpora, tmp_path):
    shutil.make_archive(tmp_path / "nltk/corpora/wordnet", "zip", corpora, "wordnet")
    assert (nltk_data.wordnet_folder() / "data.adj").read_bytes().endswith(b"spicy 0\n")


def test_another_wordnet_is_refused(cache, corpora, tmp_path):
    shutil.copytree(corpora, tmp_path / "nltk/corpora")
    (tmp_path / "nltk/corpora/wordnet/data.adj").write_bytes(b"\n" * 2397700 + b"02397700 00 s 02 hot 0\n")
    with pytest.raises(SetupError, match="not Princeton's"):
        nltk_data.wordnet_folder()


def test_conda_forge_steps_in_for_nltks_server(cache, channel, caplog):
    texts = {file.name: file.read_bytes() for file in nltk_data.starter_corpus().iterdir()}
    assert texts.pop("brown.txt") == b'The "1/2 lemon".\n'
    assert set(texts.values()) == {b"Sour lemons.\n"}
    assert "NLTK's downloader failed: " in caplog.text
    assert not list(cache.rglob("semcor")) + list(cache.rglob("*.bz2"))


def test_a_damaged_download_is_refused_and_fetched_again(cache, channel):
    whole = channel.read_bytes()
    channel.write_bytes(whole[:-10])
    with pytest.raises(SetupError, match="checksum"):
        nltk_data.wordnet_folder()
    channel.write_bytes(whole)
    assert (nltk_data.wordnet_folder() / "lexnames").exists()
