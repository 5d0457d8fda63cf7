"""The one way in which kg replaces a file of its own."""

from pathlib import Path


def write_whole(path: Path, content: bytes | memoryview, mode: int = 0o666) -> None:
    """Write a file whole or not at all. It gets `mode`, less the umask. The caller keeps other writers away."""
    part = path.with_suffix(".part")
    try:
        part.unlink(missing_ok=True)
        part.touch(mode)
        part.write_bytes(content)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
