"""Which running process is a folder's server.

No process id is stored, so none goes stale. Each launch draws a token, which it writes into the folder
and onto the server's command line. A process is the folder's server only if both folder and token match.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

import psutil

TOKEN = "-Dkg.launch="
HOME = "--home-dir="
PATIENCE = 60  # Seconds for a clean shutdown.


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
        deadline = monotonic() + (PATIENCE if gently else 0)
        if gently:
            process.terminate()
        while alive(process):
            if monotonic() >= deadline:
                process.kill()  # Loses nothing: the next start replays the transaction log.
            sleep(0.05)


def alive(process: psutil.Process) -> bool:
    """A zombie is dead once its last thread, which may still hold files and ports, has gone."""
    try:
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.NoSuchProcess:
        return False


def ports(process: psutil.Process) -> set[int]:
    """The ports on which a process listens. The password must go to no other."""
    try:
        sockets = process.net_connections("tcp")
    except psutil.Error:
        return set()
    return {each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN}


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
