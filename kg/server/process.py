"""Which running process is a folder's server.

No process id is stored, so none goes stale. Each launch draws a token, which it writes into the folder
and onto the server's command line. A process is the folder's server only if both folder and token match.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import sleep

import psutil

TOKEN = "-Dkg.launch="
HOME = "--home-dir="


def mark_launch(folder: Path) -> str:
    """The JVM option by which `find` knows the next server of `folder`."""
    token = secrets.token_hex(8)
    (folder / "launch").write_text(token)
    return TOKEN + token


def find(folder: Path) -> psutil.Process | None:
    """The folder's server, if it runs."""
    mine = (folder, _token(folder))
    return next((process for process, home, token in _servers() if (home, token) == mine), None)


def kill_strays(folder: Path) -> None:
    """End a server whose folder was deleted or moved while it ran, before it writes into this one."""
    for process, home, token in _servers():
        if (home == folder or token == _token(folder)) and token != _token(home):
            end(process, gently=False)


def end(process: psutil.Process, gently: bool = True) -> None:
    """Stop a server and wait for it. psutil refuses to signal a process id that was reused."""
    with suppress(psutil.NoSuchProcess):
        process.terminate() if gently else process.kill()
    while alive(process):
        sleep(0.05)


def alive(process: psutil.Process) -> bool:
    """A zombie is dead once its last thread, which may still hold files and ports, has gone."""
    try:
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    except psutil.NoSuchProcess:
        return False


def listens(process: psutil.Process, port: int) -> bool:
    """Whether `port` is this process's, so that the password goes to no other."""
    try:
        sockets = process.net_connections("tcp")
    except psutil.Error:
        return False
    return any(each.status == psutil.CONN_LISTEN and each.laddr.port == port for each in sockets)


def _token(folder: Path) -> str | None:
    try:
        return (folder / "launch").read_text()
    except OSError:
        return None


def _servers() -> Iterator[tuple[psutil.Process, Path, str]]:
    """This user's private servers, each with its folder and token."""
    user = psutil.Process().username()
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            options = {key + "=": value for key, _, value in (w.partition("=") for w in process.cmdline())}
            if TOKEN in options and HOME in options and process.username() == user:
                yield process, Path(options[HOME]), options[TOKEN]
