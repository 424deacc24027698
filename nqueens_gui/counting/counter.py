"""Counts subtrees: cuts them into short tasks, runs those on a pool of threads, and remembers the sizes."""

import os
import time
from collections import deque
from collections.abc import Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from nqueens_gui.counting import kernels
from nqueens_gui.counting.cache import SizeCache
from nqueens_gui.counting.loops import FILLED
from nqueens_gui.counting.rules import Levels, Rows, Rule, mirrored
from nqueens_gui.counting.watch import Watch

MOST_THREADS = 256
LONG_WAIT = 60  # seconds of counting that nobody is kept waiting for unwarned
_OVERRUN = 3  # how far a task may pass its rough size before it is split after all


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Opening(NamedTuple):
    key: Hashable
    own: Levels


# A split subtree, flattened: an opening, then its children, then None.
_Piece = _Opening | Levels | Future[Levels] | None


class Counter:
    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or all_cores()
        self.cache: SizeCache[Levels] = SizeCache()
        self._pace: dict[Rule, float] = {}
        self._bias: dict[tuple[Rule, int], float] = {}

    def size(self, rule: Rule, rows: Rows) -> float:
        """The rule's rough size, put right by recent tasks: in a large tree it can be 100 times too high."""
        return rule.rough_size(rows) * self._bias.get((rule, len(rows)), 1)

    def seconds_for(self, rule: Rule, nodes: float) -> float:
        """An estimate, which learns this machine's pace from the counts so far."""
        return nodes * self._pace.get(rule, rule.seconds_per_node) / min(self.threads, all_cores())

    def known(self, rule: Rule, rows: Rows) -> Levels | None:
        return self.cache.get(_key(rule, rows))

    def count(self, rule: Rule, rows: Rows, watch: Watch) -> Levels:
        if levels := self.known(rule, rows):
            return levels
        size = self.size(rule, rows)
        if size > kernels.PLAIN_NODES:
            kernels.kernel(rule.loop, watch)
        # A heavily shaped board can be far smaller than it looks, so a root gets one short try.
        if size > rule.task and _is_shaped_root(rows) and (levels := self._try(rule, rows, watch, rule.task)):
            return self._keep(_key(rule, rows), levels)
        if size > rule.task and self.threads > 1:
            return self._count_on_pool(rule, rows, watch.part())
        return self._count_here(rule, rows, watch.part())

    def gather(self, rule: Rule, rows: Rows, watch: Watch) -> Levels | None:
        """Add up a subtree from its children, if each is known or quick."""
        levels, children = rule.split(rows)
        quick = self.task_size(rule)
        if not all(self.known(rule, child) or self.size(rule, child) <= quick for child in children):
            return None
        for child in children:
            levels = levels.with_child(self.count(rule, child, watch))
        return self._keep(_key(rule, rows), levels)

    @staticmethod
    def task_size(rule: Rule) -> int:
        """The nodes that can be counted in a few milliseconds, right now."""
        return rule.task if kernels.is_ready(rule.loop) else kernels.PLAIN_TASK

    def _keep(self, key: Hashable, levels: Levels) -> Levels:
        self.cache.put(key, levels, levels.nodes)
        return levels

    def _try(self, rule: Rule, rows: Rows, watch: Watch, budget: int) -> Levels | None:
        loop = kernels.kernel(rule.loop, watch) if kernels.is_ready(rule.loop) else rule.loop
        began = time.perf_counter()
        levels = rule.run(loop, rows, budget)
        if levels:
            watch.add(levels.nodes)
            if levels.nodes > rule.task / 20:  # long enough to time
                pace = (time.perf_counter() - began) / levels.nodes
                self._pace[rule] = 0.95 * self._pace.get(rule, rule.seconds_per_node) + 0.05 * pace
        return levels

    def _count_here(self, rule: Rule, rows: Rows, watch: Watch) -> Levels:
        key = _key(rule, rows)
        if levels := self.cache.get(key):
            return levels
        watch.check()
        if watch.done > 2 * kernels.PLAIN_NODES:  # it only looked small
            kernels.kernel(rule.loop, watch)
        task = self.task_size(rule)
        if (size := self.size(rule, rows)) <= task:
            levels = self._try(rule, rows, watch, _OVERRUN * task)
            if size > task / 10:
                surprise = levels.nodes / size if levels else 4 * _OVERRUN
                bias = self._bias.get((rule, len(rows)), 1)
                self._bias[rule, len(rows)] = min(1, bias * (0.85 + 0.15 * surprise))
        if levels is None:
            levels, children = rule.split(rows)
            for child in children:
                levels = levels.with_child(self._count_here(rule, child, watch))
        return self._keep(key, levels)

    def _count_on_pool(self, rule: Rule, whole: Rows, watch: Watch) -> Levels:
        """Tasks start a little ahead of the adding up, which goes in order, so memory stays flat."""
        running: dict[Hashable, Future[Levels]] = {}

        def pieces(rows: Rows) -> Iterator[_Piece]:
            key = _key(rule, rows)
            if piece := self.cache.get(key) or running.get(key):
                yield piece
            elif self.size(rule, rows) <= rule.task:
                running[key] = task = pool.submit(self._count_here, rule, rows, watch)
                task.add_done_callback(lambda _: running.pop(key, None))
                yield task
            else:
                own, children = rule.split(rows)
                running[key] = Future()  # its mirror image may come before it is added up
                yield _Opening(key, own)
                for child in children:
                    yield from pieces(child)
                yield None

        unfinished: list[_Opening] = []
        with ThreadPoolExecutor(self.threads, "counter") as pool:
            try:
                for piece in _read_ahead(pieces(whole), 8 * self.threads):
                    watch.check()
                    if isinstance(piece, _Opening):
                        unfinished.append(piece)
                        continue
                    if piece is None:
                        key, piece = unfinished.pop()
                        running.pop(key).set_result(self._keep(key, piece))
                    levels = piece.result() if isinstance(piece, Future) else piece
                    if unfinished:
                        key, so_far = unfinished[-1]
                        unfinished[-1] = _Opening(key, so_far.with_child(levels))
            finally:
                watch.cancel()
        return levels


def _is_shaped_root(rows: Rows) -> bool:
    return FILLED not in rows and any(mask.bit_count() < len(rows) for mask in rows[1:])


def _key(rule: Rule, rows: Rows) -> Hashable:
    return rule, min(rows, mirrored(rows))


def _read_ahead(pieces: Iterator[_Piece], distance: int) -> Iterator[_Piece]:
    waiting: deque[_Piece] = deque()
    for piece in pieces:
        waiting.append(piece)
        if len(waiting) > distance:
            yield waiting.popleft()
    yield from waiting
