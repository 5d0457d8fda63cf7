"""A hash table in numpy: it finds millions of keys at once and, unlike a dict, lets other threads run."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Ids = NDArray[np.uint32]
Positions = NDArray[np.intp]

_ODD = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)


def word_keys(data: bytes, start: Positions, end: Positions) -> Keys:
    """A 64-bit key for each span of bytes. It reads eight at a time, so eight must follow the last span."""
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    size = end - start
    keys: Keys = eights[start] & _MASKS.take(size, mode="clip")
    long = np.flatnonzero(size > 8)
    middle, tail = eights[(start[long] + end[long]) // 2 - 4], eights[end[long] - 8]
    keys[long] += (middle ^ middle >> 29) * _ODD[1] + (tail ^ tail >> 31) * _ODD[2] + size[long].astype(np.uint64)
    return keys


def scrambled(numbers: Ids) -> Ids:
    """A hash of each number, by the last step of MurmurHash3."""
    numbers = (numbers ^ numbers >> np.uint32(16)) * np.uint32(0x85EBCA6B)
    numbers = (numbers ^ numbers >> np.uint32(13)) * np.uint32(0xC2B2AE35)
    return numbers ^ numbers >> np.uint32(16)


def pair_keys(left: Ids, right: Ids) -> Keys:
    """One key for each two ids: the left in its upper half, and the right in its lower."""
    return left.astype(np.uint64) << np.uint64(32) | right


class Lookup:
    """Finds the position of each key in `keys`, or 0. Keys of 0, and the one at position 0, are left out."""

    def __init__(self, keys: Keys) -> None:
        waiting = np.flatnonzero(keys[1:]) + 1
        # The last to ask for a slot gets it. Those are the short words, which are the common ones.
        waiting = waiting[np.argsort(keys[waiting])[::-1]]
        bits = len(waiting).bit_length() + 2
        self._keys, self._shift = keys, 64 - bits
        self._slots = np.zeros((1 << bits) + len(waiting), np.uint32)
        slot = self._home(keys[waiting])
        while len(waiting):
            free = self._slots[slot] == 0
            self._slots[slot[free]] = waiting[free]
            left = self._slots[slot] != waiting
            waiting, slot = waiting[left], slot[left] + 1

    def _home(self, keys: Keys) -> Positions:
        home: Positions = (keys * _ODD[0] >> self._shift).view(np.intp)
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
