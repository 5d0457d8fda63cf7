"""Programs and data from conda-forge, without conda and without root."""

import asyncio
import hashlib
import tempfile
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import rattler
from rattler.package_streaming import download_to_path

from cypher.errors import SetupError

CHANNEL = "conda-forge"


def install(specs: list[str], prefix: Path) -> None:
    """Install packages, with their dependencies, into `prefix`. Rattler verifies their checksums."""

    async def solve_and_install(scratch: Path) -> None:
        records = await rattler.solve(
            [CHANNEL],
            specs,
            gateway=rattler.Gateway(cache_dir=scratch / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records, prefix, cache_dir=scratch / "packages", execute_link_scripts=False, show_progress=False
        )

    with tempfile.TemporaryDirectory(dir=prefix) as scratch:
        _wait_for(solve_and_install(Path(scratch)), " and ".join(specs))


def download(package: str, sha256: str, file: Path) -> None:
    """Save one archive of the channel, named as `subdir/file`."""
    url = f"{rattler.Channel(CHANNEL).base_url.rstrip('/')}/{package}"
    _wait_for(download_to_path(rattler.Client.default_client(), url, file), package)
    with file.open("rb") as archive:
        if hashlib.file_digest(archive, "sha256").hexdigest() != sha256:
            raise SetupError(f"The download of {package} has the wrong checksum. Try again.")


def _wait_for(work: Coroutine[Any, Any, None], what: str) -> None:
    """Run on a thread of its own, since a notebook's thread already has an event loop."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    with ThreadPoolExecutor(1) as pool:
        try:
            pool.submit(loop.run_until_complete, task).result()
        except Exception as error:  # Rattler's errors share no narrower base.
            raise SetupError(f"Cannot get {what} from {CHANNEL}: {error}") from error
        finally:
            loop.call_soon_threadsafe(task.cancel)
    loop.close()
