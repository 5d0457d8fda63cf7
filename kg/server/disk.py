"""Neo4j on a full disk: it cannot start, stop or import, and tries for ever instead of saying so."""

import shutil
from pathlib import Path

from cypher.errors import StoreError

FULL = 1 << 20  # bytes that are left
RESERVE = 1 << 24


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < FULL


def require_room(folder: Path) -> None:
    if is_full(folder):
        raise StoreError(f"The disk of {folder.parent} is full. Free some space, and run the command again.")


def manage_reserve(folder: Path) -> None:
    """Hold some space back while there is plenty, and give it up when a server could not start without it."""
    file, free = folder / "reserve", shutil.disk_usage(folder).free
    if free < RESERVE:
        file.unlink(missing_ok=True)
    elif free > 4 * RESERVE and not file.exists():
        file.write_bytes(bytes(RESERVE))
