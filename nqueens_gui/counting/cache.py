"""The one bounded store of subtree sizes."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Hashable
from typing import Generic, TypeVar

Size = TypeVar("Size")


class SizeCache(Generic[Size]):
    """Least recently used goes first, but only among sizes of a like cost.

    Playing counts thousands of tiny subtrees a second; they must not push out one that took a minute.
    """

    def __init__(self, shelf_length: int = 2000) -> None:
        self._shelf_length = shelf_length
        self._entries: dict[Hashable, tuple[Size, int]] = {}
        self._shelves: dict[int, OrderedDict[Hashable, None]] = defaultdict(OrderedDict)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable) -> Size | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        # A reader never waits: if the lock is busy, the entry just is not marked as used.
        if self._lock.acquire(blocking=False):
            try:
                if key in self._entries:
                    self._shelves[entry[1]].move_to_end(key)
            finally:
                self._lock.release()
        return entry[0]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._shelves.clear()

    def put(self, key: Hashable, size: Size, cost: int) -> None:
        rank = min(max(cost.bit_length() - 13, 0) // 5, 4)  # five shelves, a factor of 32 apart
        with self._lock:
            shelf = self._shelves[rank]
            shelf[key] = None
            self._entries[key] = size, rank
            if len(shelf) > self._shelf_length:
                del self._entries[shelf.popitem(last=False)[0]]
