"""Sizes of subtrees for any problem, by walking them, and the stores in which sizes are kept and shared.

A problem's `key` says what a path leaves for the rest of the search. Nodes of one depth with one key have the
same subtree, which is walked only once. In a subset sum, taking the weights 1 and 2 but not 3 leaves the same
sum as taking 3 alone, so the second of these nodes is just looked up. Without a key, the sizes of large
subtrees are kept by their paths.

A subtree's counts by level are packed as the digits of one long number. From its low end they are the visited
and the promising children, the visited and the promising grandchildren, and so on. If the digits were
decimal, 1623 would be 3 children, 2 of them promising, and 6 grandchildren, 1 of them promising. One addition
then sums all the levels of two siblings, and one shift makes them their parent's. The real digits are wide
enough never to carry.
"""

import math
import os
import sys
import threading
import time
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import islice
from statistics import median_low
from typing import Any, Generic, TypeVar, cast
from weakref import WeakValueDictionary

from nqueens_gui.counting.tree import PROBES, TEAMS, ComputedTree, Estimate
from nqueens_gui.search.modes import Lookahead
from nqueens_gui.search.progress import OutOfTime, Progress
from nqueens_gui.search.solver import Search, Tally
from nqueens_gui.search.steps import START, Choices, Step

MOST_THREADS = 256
MOST_BYTES = 70_000_000  # of the sizes kept for one search
_BYTES_FOR_OTHERS = MOST_BYTES // 2  # for all trees together, apart from the two last used
_TREES_KEPT = 8  # So many of the newest trees are kept alive, even if nothing else holds them.
_BYTES_PER_ENTRY = 260  # An entry takes about so many bytes apart from its key and its packed levels.
_WORTH_KEEPING = 100  # nodes, where there is no key: a smaller subtree is walked again
_FRAME_NODES, _QUICK_NODES = 300, 2000  # for a walk that must fit a frame, and for one that need not
_FIRST_TRY_NODES, _FIRST_TRY_SECONDS = 20_000, 0.2  # of the counting that is tried before any estimate
_KEY_SECONDS = 20  # of counting, before a key is given up
_SUMS_KEPT = 2000
_POLL_EVERY = 128  # nodes
_COST_OF_PROPAGATING = 3  # A node of arc consistency takes about so many times as long as another.

_Size = tuple[int, int, int]  # a subtree's packed levels, the solutions found, and those that they stand for
Size = TypeVar("Size")
Shared = TypeVar("Shared")


class TooLarge(Exception):
    """A walk has passed the number of nodes that it was allowed."""

    pass


class WalkedTree(ComputedTree):
    """Counts by walking in plain Python, and keeps the sizes in a store of at most `MOST_BYTES`."""

    def __init__(
        self, search: Search, make_room: Callable[[], None] = lambda: None, threads: int = 1
    ) -> None:
        """`make_room` is called now and then as its store of sizes grows. `threads` is for a subclass."""
        super().__init__(search)
        problem = search.problem
        self.has_key = problem.key(()) is not None and search.mode.lookahead is not Lookahead.NOTHING
        self._key_helps = self.has_key
        if search.mode.propagates:
            self.seconds_per_node *= _COST_OF_PROPAGATING
        widths = [max(mask.bit_count(), 1) for mask in problem.domains]
        widest = math.prod(widths) if search.mode.once_per_variable else sum(widths) ** problem.depth
        self._digit_bytes = (widest * problem.depth).bit_length() // 8 + 1  # room for the sum of all levels
        self._last_read: tuple[_Size | None, Tally] = None, self._nothing
        self._last_key: tuple[Choices | None, Hashable] = None, None
        self._sums: dict[Hashable, int] = {}  # of all levels, for the sizes that seeks have passed
        self._has_failed_first_try = False
        # This is the last node that was too large to count quickly, and how many in a row were.
        self._too_large: tuple[Choices, int] = (), 0
        self._sizes: dict[Hashable, _Size] = {}
        self._make_room, self.threads = make_room, threads
        self.bytes = 0
        self.used_at = time.monotonic()

    def known_below(self, node: Step) -> Tally | None:
        if self.search.is_leaf(node.path):
            return self._nothing
        self.used_at, size = time.monotonic(), self._sizes.get(self._key_of(node.path))
        if size is None:
            return None
        last_size, tally = self._last_read
        if size is not last_size:  # siblings often share one, and a deep one is slow to unpack
            self._last_read = _, tally = size, self._tally_of(size, len(node.path))
        return tally

    def below(self, node: Step, progress: Progress) -> Tally:
        return self.known_below(node) or self._count(node.path, progress)

    def known_nodes_below(self, node: Step, *, promising: bool = False) -> int | None:
        """With `promising`, it leaves out the nodes that are cut."""
        if self.search.is_leaf(node.path):
            return 0
        self.used_at, size = time.monotonic(), self._sizes.get(key := self._key_of(node.path))
        if size is None:
            return None
        if (sums := self._sums.get(key)) is None:
            if len(self._sums) >= _SUMS_KEPT:
                self._sums = {}
            sums = self._sums[key] = self._sum_of(size[0])
        digit = 8 * self._digit_bytes
        return sums >> digit if promising else sums & (1 << digit) - 1

    def below_all(self, nodes: Iterable[Step], progress: Progress) -> Tally:
        """Adds up the sizes while they are packed, from the deepest up, and unpacks only their sum."""
        copies: dict[int, Counter[int]] = defaultdict(Counter)  # by depth, and then by `id`
        sizes, not_kept = {}, []
        for node in nodes:
            if size := self._sizes.get(self._key_of(node.path)):
                sizes[id(size)] = size
                copies[len(node.path)][id(size)] += 1
            else:
                not_kept.append(node)
        levels = found = solutions = 0
        for depth in range(max(copies, default=0), -1, -1):
            progress.poll()
            levels <<= 16 * self._digit_bytes
            for name, times in copies[depth].items():
                size = sizes[name]
                levels += size[0] * times if times > 1 else size[0]
                found, solutions = found + times * size[1], solutions + times * size[2]
        return self._tally_of((levels, found, solutions), 0) + super().below_all(not_kept, progress)

    def below_if_quick(
        self, node: Step, counted: int, progress: Progress, *, within_frame: bool
    ) -> Tally | None:
        """Below a subtree that was too large, it tries to count only 1, 2, 4, 8, … levels further down."""
        if known := self.known_below(node):
            return known
        parent, refused = self._too_large
        refused = refused if node.path[:-1] == parent else 0
        if refused & (refused - 1) == 0:  # after 0, 1, 2, 4, 8, …
            with suppress(TooLarge):
                most = (
                    _FRAME_NODES
                    if within_frame
                    else _QUICK_NODES
                    if refused
                    else max(_QUICK_NODES, counted // 3)
                )
                return self._count(node.path, progress, most)
        self._too_large = node.path, refused + 1
        return None

    def remember(self, node: Step, progress: Progress) -> None:
        self.below_if_quick(node, 0, progress, within_frame=True)

    def forget(self) -> None:
        """Drops every size that is kept, to free memory."""
        self._sizes, self._sums, self.bytes = {}, {}, 0

    def is_soon_counted(self, progress: Progress) -> bool:
        """Whether a first try counts it all. That goes by work as well as time, for busy machines."""
        if self._has_failed_first_try:  # Every tree that is derived from this one asks too.
            return super().is_soon_counted(progress)
        with self._in_turn(progress):
            if not self._has_failed_first_try:
                if self._key_helps and not self.known_below(START):
                    with suppress(TooLarge):
                        self._count((), progress, _FIRST_TRY_NODES)
                with suppress(OutOfTime):
                    self.below(START, progress.part(_FIRST_TRY_SECONDS))
                progress.poll()  # the caller's own time may be what ran out
                self._has_failed_first_try = not self.known_below(START)
        return super().is_soon_counted(progress)

    def estimate(self, node: Step, progress: Progress, teams: int = TEAMS, probes: int = PROBES) -> Estimate:
        known = self.known_below(node)
        return Estimate([known] * teams) if known else super().estimate(node, progress, teams, probes)

    def count_by_key(self, progress: Progress) -> bool:
        def stop_if_full(_: Progress) -> None:
            part.poll()
            if not self._key_helps:
                raise OutOfTime

        if not self._key_helps:
            return self.known_below(START) is not None
        part = progress.part(_KEY_SECONDS)
        try:
            self.below(START, Progress(stop_if_full))
        except OutOfTime:
            progress.poll()  # the caller's own time may be what ran out
            self._key_helps = False
            return False
        return True

    def _key_of(self, path: Choices) -> Hashable:
        """A seek asks about each node twice running, so the last key is kept."""
        if not self.has_key:
            return path
        if (last := self._last_key)[0] is not path:
            self._last_key = last = path, (len(path), self.problem.key(path))
        return last[1]

    def _count(self, top: Choices, progress: Progress, most: float = math.inf) -> Tally:
        """Walks the subtree of `top`. After about `most` nodes it raises `TooLarge`, but keeps its sizes."""
        search, problem, mode = self.search, self.problem, self.mode
        verdict, is_leaf, key_of, has_key = mode.verdict, search.is_leaf, self._key_of, self.has_key
        digit = 8 * self._digit_bytes
        # A deep node is dear, and the window cannot paint smoothly until the next poll.
        poll_every = max(min(_POLL_EVERY, 16 * _POLL_EVERY // self.depth), 4)
        if mode.propagates:
            poll_every //= 4
        promising, walked, polled = 1 << digit, 0, 0

        def walk(parent: Choices, key: Hashable) -> _Size:
            nonlocal walked, polled
            began, own, deeper, found, solutions = walked, 0, 0, 0, 0
            for choice in mode.children(problem, parent):
                walked += 1
                own += 1
                if verdict(problem, path := (*parent, choice)):
                    continue
                own += promising
                if is_leaf(path):
                    found += 1
                    solutions += mode.solutions_at(problem, path)
                    continue
                if walked - polled >= poll_every:
                    progress.add(walked - polled)
                    progress.poll()
                    if (polled := walked) > most:
                        raise TooLarge
                below = self._sizes.get(child_key := key_of(path)) or walk(path, child_key)
                deeper, found, solutions = deeper + below[0], found + below[1], solutions + below[2]
            size = own + (deeper << 2 * digit), found, solutions
            if has_key or parent is top or walked - began >= _WORTH_KEEPING:
                self._keep(key, size)
            return size

        return self._tally_of(walk(top, key_of(top)), len(top))

    def _keep(self, key: Hashable, size: _Size) -> None:
        self._sizes[key] = size
        self.bytes += self._room_for(key, size)
        if not len(self._sizes) % 4096:
            self._make_room()
        if self.bytes > MOST_BYTES:
            # The smaller half goes, as it is the quicker to count again. Other threads may add meanwhile,
            # and only `copy` is sure to let none of them in.
            entries = self._sizes.copy().items()
            # The median and the bytes come from about 500, as going through all would stall the window.
            sample = list(islice(entries, 0, None, stride := len(entries) // 500 + 1))
            middle = median_low(size[0] for _, size in sample)
            self._sizes = {key: size for key, size in entries if size[0] > middle}
            self.bytes = stride * sum(self._room_for(key, size) for key, size in sample if size[0] > middle)
            self._key_helps = False

    @staticmethod
    def _room_for(key: Hashable, size: _Size) -> int:
        """The bytes of an entry, roughly. A key with a collection costs a word or more for each item."""
        last = cast(tuple[object, ...], key)[-1:]
        return (
            _BYTES_PER_ENTRY
            + size[0].bit_length() // 7
            + sys.getsizeof(key)
            + 3 * sum(map(sys.getsizeof, last))
        )

    def _sum_of(self, levels: int) -> int:
        """Sums packed levels into one, by adding the upper half to the lower again and again."""
        level = 16 * self._digit_bytes
        while (count := -(-levels.bit_length() // level)) > 1:
            half = level * (count // 2)
            levels = (levels >> half) + (levels & (1 << half) - 1)
        return levels

    def _tally_of(self, size: _Size, depth: int) -> Tally:
        """Unpacks the size of a node at this depth."""
        levels, found, solutions = size
        width = self._digit_bytes
        digits = levels.to_bytes(levels.bit_length() // 8 + 1, "little")
        if width == 8:  # ten times as quick
            counts = array("Q", digits.ljust(len(digits) + -len(digits) % 8, b"\0")).tolist()
        else:
            counts = [
                int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width)
            ]
        counts = [*[0] * (2 * depth + 2), *counts, *[0] * (2 * self.depth)][: 2 * self.depth + 2]
        return Tally(tuple(counts[::2]), tuple(counts[1::2]), found, solutions)


class SizeCache(Generic[Size]):
    """A bounded cache for all threads. The least recently used goes first, but only among sizes of like cost.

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
        """Keeps a size, whose counting visited `cost` nodes."""
        rank = min(max(cost.bit_length() - 13, 0) // 5, 4)  # five shelves, a factor of 32 apart
        with self._lock:
            shelf = self._shelves[rank]
            shelf[key] = None
            self._entries[key] = size, rank
            if len(shelf) > self._shelf_length:
                del self._entries[shelf.popitem(last=False)[0]]


def all_cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class SharedCounts:
    """What the trees of a window or a command share: the threads, the counters, and the memory for sizes."""

    def __init__(self, threads: int | None = None, *, spared: int = 0) -> None:
        """Unless `threads` is given, it uses all cores but `spared`, and at least one."""
        self.threads = threads or max(all_cores() - spared, 1)
        self._shared: dict[object, Any] = {}
        self._walked: WeakValueDictionary[Search, WalkedTree] = WeakValueDictionary()
        self._latest: deque[WalkedTree] = deque(maxlen=_TREES_KEPT)
        self._lock = threading.Lock()

    def shared(self, make: Callable[[int], Shared]) -> Shared:
        """Returns `make(threads)`, which is made only the first time."""
        with self._lock:
            if make not in self._shared:
                self._shared[make] = make(self.threads)
            return cast(Shared, self._shared[make])

    def walked(self, search: Search, make: type[WalkedTree] = WalkedTree) -> WalkedTree:
        """Returns the one tree of this search, so that all who ask share its sizes."""
        with self._lock:
            if (tree := self._walked.get(search)) is None:
                tree = self._walked[search] = make(search, self._make_room, self.threads)
                self._latest.append(tree)
        return tree

    def _make_room(self) -> None:
        """Drops the sizes of trees not used lately, as Undo may hold many. They count again when asked."""
        with self._lock:
            trees = sorted(self._walked.values(), key=lambda tree: -tree.used_at)
        room = _BYTES_FOR_OTHERS
        for tree in trees[2:]:
            if tree.bytes > room:
                tree.forget()
            room -= tree.bytes
