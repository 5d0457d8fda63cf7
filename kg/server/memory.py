"""How much memory a server's Java may take, given its Neo4j settings."""

import re
import signal
from collections.abc import Mapping
from contextlib import suppress

import psutil

from cypher.errors import StoreError

HEAP_PERCENT = 60  # of the machine's memory, at most
NEO4J_PERCENT = 90  # for heap and page cache together: Neo4j refuses to start if they exceed the memory
SMALLEST_HEAP_PERCENT = 10

# The serial collector grows the heap only when live data needs it, and a full collection gives the rest back.
_COLLECTOR = ["-XX:+UseSerialGC", "-XX:MinHeapFreeRatio=30", "-XX:MaxHeapFreeRatio=50", "-XX:+ExitOnOutOfMemoryError"]
# SIGQUIT then makes one. That needs neither a JDK's tools nor an open port.
_COLLECTOR += ["-XX:+PrintClassHistogram", "-XX:-ShrinkHeapInSteps"]
_HEAP = {"server.memory.heap.initial_size": "-Xms", "server.memory.heap.max_size": "-Xmx"}


def java_options(settings: Mapping[str, str]) -> list[str]:
    """The options of the heap. Neo4j's own start script, which kg does not use, would apply its two heap settings."""
    cache_percent = 100 * _bytes(settings, "server.memory.pagecache.size") / psutil.virtual_memory().total
    percent = max(SMALLEST_HEAP_PERCENT, min(HEAP_PERCENT, int(NEO4J_PERCENT - cache_percent)))
    chosen = [f"{option}{_bytes(settings, name) >> 10}k" for name, option in _HEAP.items() if name in settings]
    return [*_COLLECTOR, f"-XX:MaxRAMPercentage={percent}", *(chosen or ["-Xms320m", "-Xmn160m"])]


def give_back(server: psutil.Process) -> None:
    """Have a server free the heap that a write has left. An idle one would never collect its garbage."""
    if hasattr(signal, "SIGQUIT"):
        with suppress(psutil.Error):
            server.send_signal(signal.SIGQUIT)


def _bytes(settings: Mapping[str, str], name: str) -> int:
    """A setting such as `4g` or `1.5GiB`."""
    size = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) *([kmgt]?)(?:i?b)?", settings[name].strip().lower())
    if not size:
        raise StoreError(f"{name}={settings[name]} in user.conf is no size, such as 512m or 4g.")
    return int(float(size[1]) * 1024 ** ["", "k", "m", "g", "t"].index(size[2]))
