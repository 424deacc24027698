"""The three trees that are really counted. Every mode's sizes follow from one of them.

Below a node, nothing matters but the safe squares of the empty rows. So a subtree is just those `Rows`, and
one count serves every mode, space and mirror image that leads to them.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from nqueens_gui.problems.queens.kernels import loops
from nqueens_gui.problems.queens.kernels.loops import FILLED
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Queens, reflect

Rows = tuple[int, ...]


class Levels(NamedTuple):
    """A subtree's counts by depth. Depth 0 is its own root."""

    promising: tuple[int, ...]
    visited: tuple[int, ...]
    checks: int = 0  # only where the rule looks ahead

    @property
    def nodes(self) -> int:
        return sum(self.visited)

    def with_child(self, child: "Levels") -> "Levels":
        return Levels(
            (1, *map(int.__add__, self.promising[1:], child.promising)),
            (1, *map(int.__add__, self.visited[1:], child.visited)),
            self.checks + child.checks,
        )


@dataclass(frozen=True, eq=False)
class CountedTree:
    looks_ahead: bool
    fewest_first: bool
    task: int  # nodes for one compiled call: a few milliseconds
    seconds_per_node: float  # on one core of a recent laptop; only ever used for estimates

    @property
    def loop(self) -> Callable[..., list[int]]:
        return loops.count_ahead if self.looks_ahead else loops.count_safe

    def run(self, loop: Callable[..., list[int]], rows: Rows, budget: int) -> Levels | None:
        """Count with `self.loop` or its compiled twin. None if there are more than `budget` nodes."""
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
        if not self.fewest_first:
            return rows.count(FILLED)
        return min((mask.bit_count(), index) for index, mask in enumerate(rows) if mask != FILLED)[1]

    def place(self, rows: Rows, row: int, bit: int) -> tuple[Rows | None, int]:
        """The child with a queen there, or None if it is cut; and the checks that it took."""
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
        """A node's counts without its promising children, and those children."""
        row = self.next_row(rows)
        outcomes = [self.place(rows, row, bit) for bit in bits_of(rows[row])]
        children = [child for child, _ in outcomes if child is not None]
        nothing = (0,) * (len(rows) - rows.count(FILLED) - 1)
        cut = len(outcomes) - len(children)
        return Levels((1, 0, *nothing), (1, cut, *nothing), sum(checks for _, checks in outcomes)), children

    def rough_size(self, rows: Rows) -> float:
        """Nodes, to within a small factor and in microseconds: enough to cut work into tasks."""
        return _rough_size(rows, self.fewest_first)


SAFE = CountedTree(looks_ahead=False, fewest_first=False, task=12_000_000, seconds_per_node=0.5e-9)
AHEAD = CountedTree(looks_ahead=True, fewest_first=False, task=3_000_000, seconds_per_node=1.5e-9)
FEWEST_AHEAD = CountedTree(looks_ahead=True, fewest_first=True, task=2_000_000, seconds_per_node=2.5e-9)


@lru_cache(maxsize=64)
def _rough_size(rows: Rows, fewest_first: bool) -> float:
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


def bits_of(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


@lru_cache(maxsize=64)
def rows_below(space: Space, queens: Queens) -> Rows:
    rows = space.safe_rows(queens)
    for queen in queens:
        rows[queen.row - 1] = FILLED
    return tuple(rows)


@lru_cache(maxsize=64)
def mirrored(rows: Rows) -> Rows:
    n = len(rows)
    return tuple([mask if mask == FILLED else reflect(mask, n) for mask in rows])
