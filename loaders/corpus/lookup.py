"""A hash table in numpy: it finds millions of keys at once and, unlike a dict, lets other threads run."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Ids = NDArray[np.uint32]
Positions = NDArray[np.intp]

KEY_BYTES = 8
# Multiplying by a large odd number spreads a key over all 64 bits. These are the golden ratio's and two of xxHash's.
_SLOT_FACTOR, _MIDDLE_FACTOR, _TAIL_FACTOR = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9)
)
_FIRST_BYTES = np.array([256**size - 1 for size in range(KEY_BYTES + 1)], np.uint64)  # masks that keep so many


def word_keys(data: bytes, start: Positions, end: Positions) -> Keys:
    """A key for each span of `data`, which must have KEY_BYTES more bytes after the last span.

    A short word's key is its own bytes. To a longer word's first eight, hashes of its middle and last eight are added.
    """
    eights = np.ndarray(len(data) - KEY_BYTES + 1, "<u8", data, strides=(1,))  # the bytes from each place on
    size = end - start
    keys: Keys = eights[start] & _FIRST_BYTES.take(size, mode="clip")
    long = np.flatnonzero(size > KEY_BYTES)
    middle, tail = eights[(start[long] + end[long] - KEY_BYTES) // 2], eights[end[long] - KEY_BYTES]
    keys[long] += _mixed(middle, _MIDDLE_FACTOR) + _mixed(tail, _TAIL_FACTOR) + size[long].astype(np.uint64)
    return keys


def _mixed(keys: Keys, factor: np.uint64) -> Keys:
    """A hash of each key. Its upper half is first folded onto the lower, as a product only carries upwards."""
    return (keys ^ keys >> np.uint64(32)) * factor


def scrambled(numbers: Ids) -> Ids:
    """A hash of each number, by the last step of MurmurHash3."""
    numbers = (numbers ^ numbers >> np.uint32(16)) * np.uint32(0x85EBCA6B)
    numbers = (numbers ^ numbers >> np.uint32(13)) * np.uint32(0xC2B2AE35)
    return numbers ^ numbers >> np.uint32(16)


def pair_keys(left: Ids, right: Ids) -> Keys:
    """One key for each two ids: the left in its upper half, and the right in its lower."""
    return left.astype(np.uint64) << np.uint64(32) | right


class Lookup:
    """Finds the position of each key in `keys`, or 0. Keys of 0, and the one at position 0, are left out.

    It uses open addressing: a key whose slot is taken goes to the next free one.
    """

    def __init__(self, keys: Keys) -> None:
        waiting = np.flatnonzero(keys[1:]) + 1
        # The last to ask for a slot gets it. Those are the short words, which are the common ones.
        waiting = waiting[np.argsort(keys[waiting])[::-1]]
        bits = len(waiting).bit_length() + 2  # at least four slots for each key
        self._keys, self._shift = keys, 64 - bits
        self._slots = np.zeros((1 << bits) + len(waiting), np.uint32)
        slot = self._home(keys[waiting])
        while len(waiting):
            free = self._slots[slot] == 0
            self._slots[slot[free]] = waiting[free]
            left = self._slots[slot] != waiting
            waiting, slot = waiting[left], slot[left] + 1

    def _home(self, keys: Keys) -> Positions:
        """The first slot to try for each key: the top bits of its product with a constant (Fibonacci hashing)."""
        home: Positions = (keys * _SLOT_FACTOR >> self._shift).view(np.intp)
        return home

    def __call__(self, keys: Keys) -> Ids:
        slot = self._home(keys)
        found = self._slots.take(slot, mode="wrap")  # faster than a check of the bounds
        wrong = np.flatnonzero((self._keys.take(found, mode="wrap") != keys) & (found != 0))
        while len(wrong):
            slot[wrong] += 1
            found[wrong] = other = self._slots.take(slot[wrong])
            wrong = wrong[(self._keys.take(other) != keys[wrong]) & (other != 0)]
        return found
