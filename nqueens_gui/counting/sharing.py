"""What the trees of one window or one command have in common, so that nothing is counted twice."""

import os
import threading
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from nqueens_gui.counting.walking import MOST_BYTES, WalkedTree
from nqueens_gui.search.search import Search

Shared = TypeVar("Shared")
_TREES_KEPT = 8  # though nothing else holds them
_BYTES_FOR_OTHERS = MOST_BYTES // 2  # beside the two trees last used


MOST_THREADS = 256


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class SharedCounts:
    def __init__(self, threads: int | None = None, *, spared: int = 0) -> None:
        self.threads = threads or max(all_cores() - spared, 1)
        self._shared: dict[object, Any] = {}
        self._walked: WeakValueDictionary[Search, WalkedTree] = WeakValueDictionary()
        self._latest: deque[WalkedTree] = deque(maxlen=_TREES_KEPT)
        self._lock = threading.Lock()

    def shared(self, make: Callable[[int], Shared]) -> Shared:
        """The one thing that `make` gives for this many threads."""
        with self._lock:
            if make not in self._shared:
                self._shared[make] = make(self.threads)
            return cast(Shared, self._shared[make])

    def walked(self, search: Search, make: type[WalkedTree] = WalkedTree) -> WalkedTree:
        with self._lock:
            if (tree := self._walked.get(search)) is None:
                tree = self._walked[search] = make(search, self._make_room, self.threads)
                self._latest.append(tree)
        return tree

    def _make_room(self) -> None:
        """Undo may hold many trees. One that has forgotten its sizes counts again when it is asked."""
        with self._lock:
            trees = sorted(self._walked.values(), key=lambda tree: -tree.used_at)
        room = _BYTES_FOR_OTHERS
        for tree in trees[2:]:
            if tree.bytes > room:
                tree.forget()
            room -= tree.bytes
