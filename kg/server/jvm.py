"""The command lines of Neo4j's two programs: the server and the admin tool."""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from cypher.errors import StoreError
from kg.server import browser, disk, tools

SERVER = "org.neo4j.server.CommunityEntryPoint"
ADMIN = "org.neo4j.cli.AdminTool"

OPENS = [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.nio", "java.io", "sun.nio.ch")]


def launch(folder: Path, options: list[str], output: IO[bytes]) -> psutil.Process:
    """Start a server that outlives this process and that the terminal's Ctrl-C does not reach."""
    arguments = [SERVER, f"--home-dir={folder}", f"--config-dir={folder / 'conf'}", "--console-mode"]
    return psutil.Popen(
        [*_java(browser.site()), *options, *arguments],
        cwd=folder,
        env=_environment(folder),
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        start_new_session=True,
    )


def admin(
    folder: Path,
    *arguments: str,
    stdin: IO[bytes] | None = None,
    stdout: IO[bytes] | None = None,
    each_second: Callable[[], None] = lambda: None,
) -> None:
    """Run `neo4j-admin`. Its arguments, which are plain words, go through a file and so stay out of `ps`."""
    file = folder / "admin.args"
    file.touch(0o600)
    try:
        file.write_text("\n".join([ADMIN, *arguments]))
        with subprocess.Popen(
            [*_java(), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", f"@{file.name}"],
            cwd=folder,
            env=_environment(folder),
            stdin=stdin or subprocess.DEVNULL,
            stdout=stdout or subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as tool:
            errors = _finished(tool, folder, each_second)
    finally:
        file.unlink()
    if tool.returncode:
        lines = os.fsdecode(errors).strip().splitlines()
        cause = " ".join([line for line in lines if "--verbose" not in line][-2:])
        raise StoreError(f"Neo4j's `{' '.join(arguments[:2])}` failed: {cause}")


def _finished(tool: subprocess.Popen[bytes], folder: Path, each_second: Callable[[], None]) -> bytes:
    """Wait for it, and return its messages."""
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return tool.communicate(timeout=1)[1]
            disk.require_room(folder)
            each_second()
    finally:
        tool.kill()


def _java(resources: Path | None = None) -> list[str]:
    class_path = os.pathsep.join(map(str, filter(None, [tools.neo4j_jars() / "*", resources])))
    return [str(tools.java()), "-cp", class_path, "-Dfile.encoding=UTF-8", *OPENS]


def _environment(folder: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    few_arenas = {"MALLOC_ARENA_MAX": "2"}  # glibc would keep what each of Java's many threads has freed
    return few_arenas | inherited | {"NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf")}
