"""Knuth's estimate of a tree too big to count.

A probe runs down the tree at random, and each node on it stands for all the choices that it passed up.
Probes here go in teams that draw their next nodes from one pot, so a dead end costs the team no probe.
"""

import math
import statistics
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add
from random import Random
from typing import TypeVar

from nqueens_gui.problems.queens.counting.counted_trees import CountedTree, Levels, Rows, bits_of
from nqueens_gui.problems.queens.kernels.loops import FILLED
from nqueens_gui.problems.queens.squares import Queens
from nqueens_gui.search.position import Tally
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search

TEAMS, PROBES = 10, 160
_T_95 = 2.26  # Student's t for ten samples

Node = TypeVar("Node")
Choice = TypeVar("Choice")


@dataclass(frozen=True)
class Estimate:
    """Of the nodes below one node."""

    samples: list[Tally]
    work: int  # nodes that the counter would have to visit

    @property
    def tally(self) -> Tally:
        total, teams = reduce(add, self.samples), len(self.samples)
        return Tally(
            tuple(count // teams for count in total.visited),
            tuple(count // teams for count in total.levels),
            max(total.found // teams + (total.solutions - total.found) // teams, 0),  # keeps their ratio
        )

    def error(self, of: Callable[[Tally], int] = lambda tally: tally.nodes) -> float:
        """Half the width of the 95% range, as a share of the estimate."""
        values = [of(sample) for sample in self.samples]
        mean = statistics.fmean(values)
        return _T_95 * statistics.stdev(values) / math.sqrt(len(values)) / mean if mean > 0 else math.inf


def probe(
    root: Node, height: int, choices: Callable[[Node], Iterable[Choice]],
    child: Callable[[Choice], Node | None], probes: int, team_number: int, progress: Progress,
) -> Iterator[tuple[Fraction, list[Choice], list[Node]]]:  # fmt: skip
    """For each level: how many nodes each one drawn stands for, those drawn, and the promising among them.

    Exact weights keep a level where nothing is cut as large in promising nodes as in visited ones.
    """
    team, weight, random = [root], Fraction(1), Random(team_number)
    for _ in range(height):
        progress.check()
        pot = [choice for node in team for choice in choices(node)]
        if len(pot) > probes:
            weight *= Fraction(len(pot), probes)
            pot = random.sample(pot, probes)
        team = [node for choice in pot if (node := child(choice))]
        yield weight, pot, team


def probe_search(
    search: Search, path: Queens, probes: int, team_number: int, progress: Progress
) -> Iterator[tuple[Fraction, list[Queens], list[Queens]]]:
    def paths_below(queens: Queens) -> list[Queens]:
        return [(*queens, square) for square in search.children(queens)]

    def if_promising(queens: Queens) -> Queens | None:
        return None if search.mode.verdict(search.space, queens) else queens

    return probe(path, search.n - len(path), paths_below, if_promising, probes, team_number, progress)


def probe_rows(tree: CountedTree, rows: Rows, probes: int, team_number: int, progress: Progress) -> Levels:
    """Several times quicker than `probe_search`, for the trees that the counter knows."""

    def choices(node: Rows) -> list[tuple[Rows, int, int]]:
        row = tree.next_row(node)
        return [(node, row, bit) for bit in bits_of(node[row])]

    height = len(rows) - rows.count(FILLED)
    levels = list(probe(rows, height, choices, lambda c: tree.place(*c)[0], probes, team_number, progress))
    return Levels(
        (1, *(round(weight * len(team)) for weight, _, team in levels)),
        (1, *(round(weight * len(pot)) for weight, pot, _ in levels)),
    )
