"""Counts the queens' subtrees in short tasks on a pool of threads, keeps their sizes, and lists solutions.

Below a node, nothing matters but the safe squares of the empty rows. So a subtree is just those `Rows`, and
one count serves every mode, space and mirror image that leads to them. On 4×4, a queen on [1,1] leaves
columns 3 and 4 in row 2, columns 2 and 4 in row 3, and columns 2 and 3 in row 4. A queen on [1,4] leaves the
mirror image of that, and so is never counted. That sharing is why queens do not use `CompiledTree`, which
knows a subtree by its path.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from nqueens_gui.counting.kernels import PLAIN_NODES, PLAIN_PATIENCE, PLAIN_TASK, is_ready, kernel
from nqueens_gui.counting.walking import SizeCache, all_cores
from nqueens_gui.problems.kind import SolutionClass
from nqueens_gui.problems.queens.kernels import loops
from nqueens_gui.problems.queens.kernels.loops import FILLED
from nqueens_gui.problems.queens.problem import (
    Columns,
    NQueens,
    Queens,
    Square,
    images,
    is_smallest_of_class,
    reflect,
    space_in,
)
from nqueens_gui.search.problem import values_in
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.solver import TreeShape
from nqueens_gui.search.steps import START, Step
from nqueens_gui.text.errors import InputError

_OVERRUN = 3  # how many times a task may pass its size before it is split after all
_MOST_MIRRORED = 4  # queens placed
_LISTING_TASK = 1_000_000  # nodes for one compiled call that lists solutions

Rows = tuple[int, ...]  # for each row, the mask of its safe squares, or FILLED


class Levels(NamedTuple):
    """A subtree's counts by depth. Depth 0 is its own root."""

    promising: tuple[int, ...]
    visited: tuple[int, ...]
    checks: int = 0  # only where the tree looks ahead

    @property
    def nodes(self) -> int:
        return sum(self.visited)

    def with_child(self, child: "Levels") -> "Levels":
        """These counts with a promising child's subtree added."""
        return Levels(
            (1, *map(int.__add__, self.promising[1:], child.promising)),
            (1, *map(int.__add__, self.visited[1:], child.visited)),
            self.checks + child.checks,
        )


@dataclass(frozen=True, eq=False)
class CountedTree:
    """One of the three trees that are really counted. Every mode's sizes follow from one of them."""

    looks_ahead: bool
    fewest_first: bool
    task: int  # nodes for one compiled call: a few milliseconds
    seconds_per_node: float  # on one core of a recent laptop; only ever used for estimates

    @property
    def loop(self) -> Callable[..., list[int]]:
        return loops.count_ahead if self.looks_ahead else loops.count_safe

    def run(self, loop: Callable[..., list[int]], rows: Rows, budget: int) -> Levels | None:
        """Counts with `self.loop` or its kernel. Returns None if there are more than `budget` nodes."""
        filled = rows.count(FILLED)
        if filled == len(rows):
            return Levels((1,), (1,))
        if self.looks_ahead:
            *counts, checks = loop(rows, int(self.fewest_first), budget)
            half = len(counts) // 2
            levels = Levels(tuple(counts[:half]), tuple(counts[half:]), checks)
        else:
            safe = tuple(loop(rows[filled:], budget))
            levels = Levels(safe, safe)
        return levels if levels.promising[0] else None

    def next_row(self, rows: Rows) -> int:
        """The index of the row that gets the next queen."""
        if not self.fewest_first:
            return rows.count(FILLED)
        return min((mask.bit_count(), index) for index, mask in enumerate(rows) if mask != FILLED)[1]

    def place(self, rows: Rows, row: int, column: int) -> tuple[Rows | None, int]:
        """Returns the child, or None if it is cut, and the checks that it took. `row` is an index from 0."""
        bit = 1 << column - 1
        child = [
            mask if mask == FILLED else mask & ~(bit | bit << abs(index - row) | bit >> abs(index - row))
            for index, mask in enumerate(rows)
        ]
        child[row] = FILLED
        if not self.looks_ahead:
            return tuple(child), 0
        reached = child.index(0) + 1 if 0 in child else len(rows)
        checks = sum(rows[index].bit_count() for index in range(reached) if child[index] != FILLED)
        return None if 0 in child else tuple(child), checks

    def split(self, rows: Rows) -> tuple[Levels, list[Rows]]:
        """Returns a node's counts without its promising children, and those children."""
        row = self.next_row(rows)
        outcomes = [self.place(rows, row, column) for column in values_in(rows[row])]
        children = [child for child, _ in outcomes if child is not None]
        nothing = (0,) * (len(rows) - rows.count(FILLED) - 1)
        cut = len(outcomes) - len(children)
        return Levels((1, 0, *nothing), (1, cut, *nothing), sum(checks for _, checks in outcomes)), children

    def rough_size(self, rows: Rows) -> float:
        """Guesses the nodes in microseconds, well enough to cut work into tasks."""
        return _rough_size(rows, self.fewest_first)


SAFE = CountedTree(looks_ahead=False, fewest_first=False, task=12_000_000, seconds_per_node=0.5e-9)
AHEAD = CountedTree(looks_ahead=True, fewest_first=False, task=3_000_000, seconds_per_node=1.5e-9)
FEWEST_AHEAD = CountedTree(looks_ahead=True, fewest_first=True, task=2_000_000, seconds_per_node=2.5e-9)


@lru_cache(maxsize=64)
def _rough_size(rows: Rows, fewest_first: bool) -> float:
    """Each level is the one above, times its row's squares, times the chance that one of them stays safe."""
    choices = [mask.bit_count() for mask in rows if mask != FILLED]
    if fewest_first:
        choices.sort()
    # A row with one square is a fixed queen, whose attacks are already out of the other rows.
    free = [count for count in choices if count != 1]
    level = total = 1.0
    for count, chance in zip(free, _chances(len(rows), len(free)), strict=True):
        level *= count * chance
        total += level
    return total * math.sqrt(1 + len(choices) - len(free))


@cache
def _chances(n: int, free: int) -> list[float]:
    """The chance that a square is safe from the 0, 1, 2, … queens above it, fitted to counts."""
    off_diagonals = [1.0]
    for distance in range(1, n):
        off_diagonals.append(off_diagonals[-1] * (1 - 2.5 * (n - distance) / n**2))
    return [chance * (1 - placed / free) for placed, chance in enumerate(off_diagonals[:free])]


@lru_cache(maxsize=64)
def rows_below(space: NQueens, queens: Queens) -> Rows:
    """The subtree below these queens."""
    rows = space.safe_rows(queens)
    for queen in queens:
        rows[queen.row - 1] = FILLED
    return tuple(rows)


@lru_cache(maxsize=64)
def mirrored(rows: Rows) -> Rows:
    n = len(rows)
    return tuple([mask if mask == FILLED else reflect(mask, n) for mask in rows])


class _Opening(NamedTuple):
    """The start of a subtree that was split, with what has been added up of it so far."""

    key: Hashable
    own: Levels


# A split subtree, flattened: an opening, then its children, then None.
_Piece = _Opening | Levels | Future[Levels] | None


class SubtreeCounter:
    """Counts subtrees for all the queens' searches, which share its cache."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or all_cores()
        self.cache: SizeCache[Levels] = SizeCache()
        self._pace: dict[CountedTree, float] = {}
        self._bias: dict[tuple[CountedTree, int], float] = {}

    def size(self, counted_tree: CountedTree, rows: Rows) -> float:
        """The rough size, put right by recent tasks: in a large tree it can be 100 times too high."""
        return counted_tree.rough_size(rows) * self._bias.get((counted_tree, len(rows)), 1)

    def seconds_for(self, counted_tree: CountedTree, nodes: float) -> float:
        """Estimates the time to count so many nodes, by this machine's pace in the counts so far."""
        return (
            nodes
            * self._pace.get(counted_tree, counted_tree.seconds_per_node)
            / min(self.threads, all_cores())
        )

    def known(self, counted_tree: CountedTree, rows: Rows) -> Levels | None:
        return self.cache.get(_key(counted_tree, rows))

    def count(self, counted_tree: CountedTree, rows: Rows, progress: Progress) -> Levels:
        if levels := self.known(counted_tree, rows):
            return levels
        size = self.size(counted_tree, rows)
        if size > PLAIN_NODES:
            kernel(counted_tree.loop, progress)
        # A heavily shaped board can be far smaller than it looks, so a root gets one short try.
        if (
            size > counted_tree.task
            and _is_shaped_root(rows)
            and (levels := self._try(counted_tree, rows, progress, self.task_size(counted_tree)))
        ):
            return self._keep(_key(counted_tree, rows), levels)
        if size > counted_tree.task and self.threads > 1:
            return self._count_on_pool(counted_tree, rows, progress.part())
        return self._count_here(counted_tree, rows, progress.part())

    def gather(self, counted_tree: CountedTree, rows: Rows, progress: Progress) -> Levels | None:
        """Adds up a subtree from its children, if each is known or quick to count."""
        levels, children = counted_tree.split(rows)
        quick = self.task_size(counted_tree)
        if not all(
            self.known(counted_tree, child) or self.size(counted_tree, child) <= quick for child in children
        ):
            return None
        for child in children:
            levels = levels.with_child(self.count(counted_tree, child, progress))
        return self._keep(_key(counted_tree, rows), levels)

    @staticmethod
    def task_size(counted_tree: CountedTree) -> int:
        """The nodes that can be counted in a few milliseconds, right now."""
        return counted_tree.task if is_ready(counted_tree.loop) else PLAIN_TASK

    def _keep(self, key: Hashable, levels: Levels) -> Levels:
        self.cache.put(key, levels, levels.nodes)
        return levels

    def _try(self, counted_tree: CountedTree, rows: Rows, progress: Progress, budget: int) -> Levels | None:
        """Makes one call of the loop, and times it. Returns None if it passes `budget` nodes."""
        loop = kernel(counted_tree.loop, progress) if is_ready(counted_tree.loop) else counted_tree.loop
        began = time.perf_counter()
        levels = counted_tree.run(loop, rows, budget)
        if levels:
            progress.add(levels.nodes)
            if levels.nodes > counted_tree.task / 20:  # long enough to time
                pace = (time.perf_counter() - began) / levels.nodes
                usual = self._pace.get(counted_tree, counted_tree.seconds_per_node)
                self._pace[counted_tree] = 0.95 * usual + 0.05 * pace  # a running mean
        return levels

    def _count_here(self, counted_tree: CountedTree, rows: Rows, progress: Progress) -> Levels:
        """Counts on this thread, splitting the subtree until each part is one short call."""
        key = _key(counted_tree, rows)
        if levels := self.cache.get(key):
            return levels
        progress.poll()
        if progress.done > 2 * PLAIN_NODES:  # it only looked small
            kernel(counted_tree.loop, progress)
        task = self.task_size(counted_tree)
        if (size := self.size(counted_tree, rows)) <= task:
            levels = self._try(counted_tree, rows, progress, _OVERRUN * task)
            if size > task / 10:  # large enough to learn from: the bias moves a little towards the truth
                surprise = levels.nodes / size if levels else 4 * _OVERRUN
                bias = self._bias.get((counted_tree, len(rows)), 1)
                self._bias[counted_tree, len(rows)] = min(1, bias * (0.85 + 0.15 * surprise))
        if levels is None:
            levels, children = counted_tree.split(rows)
            for child in children:
                levels = levels.with_child(self._count_here(counted_tree, child, progress))
        return self._keep(key, levels)

    def _count_on_pool(self, counted_tree: CountedTree, whole: Rows, progress: Progress) -> Levels:
        """Counts on the pool. Tasks start only a little ahead of the adding up, so memory stays flat."""
        running: dict[Hashable, Future[Levels]] = {}

        def pieces(rows: Rows) -> Iterator[_Piece]:
            key = _key(counted_tree, rows)
            if piece := self.cache.get(key) or running.get(key):
                yield piece
            elif self.size(counted_tree, rows) <= counted_tree.task:
                running[key] = task = pool.submit(self._count_here, counted_tree, rows, progress)
                task.add_done_callback(lambda _: running.pop(key, None))
                yield task
            else:
                own, children = counted_tree.split(rows)
                running[key] = Future()  # its mirror image may come before it is added up
                yield _Opening(key, own)
                for child in children:
                    yield from pieces(child)
                yield None

        unfinished: list[_Opening] = []
        with ThreadPoolExecutor(self.threads, "counter") as pool:
            try:
                for piece in _read_ahead(pieces(whole), 8 * self.threads):
                    progress.poll()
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
                progress.cancel()
        return levels


def _is_shaped_root(rows: Rows) -> bool:
    """Whether this is an empty board with fixed or blocked squares."""
    return FILLED not in rows and any(mask.bit_count() < len(rows) for mask in rows[1:])


def _key(counted_tree: CountedTree, rows: Rows) -> Hashable:
    """Mirror images share a key. Far down the tree none is looked for, as its parent's is found first."""
    return counted_tree, min(rows, mirrored(rows)) if rows.count(FILLED) <= _MOST_MIRRORED else rows


def _read_ahead(pieces: Iterator[_Piece], distance: int) -> Iterator[_Piece]:
    """Yields the same pieces, but asks for each `distance` pieces early, which starts its task."""
    waiting: deque[_Piece] = deque()
    for piece in pieces:
        waiting.append(piece)
        if len(waiting) > distance:
            yield waiting.popleft()
    yield from waiting


def all_solutions(space: NQueens, counter: SubtreeCounter, progress: Progress) -> Iterator[Columns]:
    """The solutions in ascending order. Mirror changes how they are found, not what they are."""
    whole = replace(space, mirror=False).rows
    is_large = SAFE.rough_size(whole) > PLAIN_NODES

    def below(columns: Columns, rows: Rows) -> Iterator[Columns]:
        progress.poll()
        if is_large and progress.done > PLAIN_PATIENCE:
            kernel(loops.count_safe, progress)
            kernel(loops.list_safe, progress)
        depth, height = len(columns), space.n - len(columns)
        # Counting is several times quicker than listing, so it goes first and passes over barren subtrees.
        quick = height == 1 or counter.size(SAFE, rows) <= counter.task_size(SAFE)
        levels = counter.count(SAFE, rows, progress) if quick else None
        if levels and not levels.promising[-1]:
            return
        compiled = is_ready(loops.list_safe)
        if levels and levels.nodes <= (_LISTING_TASK if compiled else PLAIN_TASK):
            loop = kernel(loops.list_safe, progress) if compiled else loops.list_safe
            listed = loop(rows[depth:], levels.promising[-1])
            yield from (
                (*columns, *listed[first : first + height]) for first in range(0, len(listed), height)
            )
            return
        for column in values_in(rows[depth]):
            if child := SAFE.place(rows, depth, column)[0]:
                yield from below((*columns, column), child)

    return iter(()) if space.empty_variable else below((), whole)


def distinct_solutions(space: NQueens, counter: SubtreeCounter, progress: Progress) -> Iterator[Columns]:
    """The smallest solution of each class under rotation and reflection."""
    if space.shaped:
        raise InputError("Distinct solutions need a full board, with no square fixed or blocked.")
    left_half = takewhile(
        lambda columns: columns[0] <= space.mirror_half, all_solutions(space, counter, progress)
    )
    return filter(is_smallest_of_class, left_half)


def solution_classes(tree: TreeShape, counter: SubtreeCounter, progress: Progress) -> list[SolutionClass]:
    """The classes of which the search finds a member, in the order in which it meets them."""
    classes = []
    for columns in distinct_solutions(space_in(tree), counter, progress):
        progress.poll()
        members = [{Square(*pair) for pair in enumerate(member, 1)} for member in images(columns)]
        # A member is sought only below the first of the root's children that can lead to one.
        for top in tree.visits(START):
            visits = (_visit_with(tree, member, top) for member in members if top.path[0] in member)
            found = [visit for visit in visits if visit and not visit.reason]
            if first := min(found, key=lambda visit: visit.address, default=None):
                classes.append(SolutionClass(first, len(members)))
                break
    return sorted(classes, key=lambda each: each.visit.address)


def _visit_with(tree: TreeShape, queens: Collection[Square], node: Step = START) -> Step | None:
    """The first node that holds just these queens, in whatever order."""
    if len(node.path) == len(queens):
        return node
    for visit in () if node.reason else tree.visits(node):
        is_new = visit.path[-1] in queens and visit.path[-1] not in node.path
        if is_new and (found := _visit_with(tree, queens, visit)):
            return found
    return None
