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
from typing import Any, TypeVar

from nqueens_gui.search.position import Tally
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.steps import Choice, Choices

TEAMS, PROBES = 10, 160
_CHECKED_LEVELS = 600  # nodes times their depth, between two checks of the progress
_T_95 = 2.26  # Student's t for ten samples

Item = TypeVar("Item")
Node = TypeVar("Node")
Branch = TypeVar("Branch")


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
            total.found // teams,
            max(total.found // teams + (total.solutions - total.found) // teams, 0),  # keeps their ratio
        )

    def error(self, of: Callable[[Tally], int] = lambda tally: tally.nodes) -> float:
        """Half the width of the 95% range, as a share of the estimate."""
        most = max(map(of, self.samples)) or 1
        values = [of(sample) / most for sample in self.samples]  # as a count may be too large for a float
        mean = statistics.fmean(values)
        return _T_95 * statistics.stdev(values) / math.sqrt(len(values)) / mean if mean > 0 else math.inf


def probe(
    root: Node, height: int, choices: Callable[[Node], Iterable[Branch]],
    child: Callable[[Branch], Node | None], probes: int, team_number: int, progress: Progress,
) -> Iterator[tuple[Fraction, list[Branch], list[Node]]]:  # fmt: skip
    """For each level: how many nodes each one drawn stands for, those drawn, and the promising among them.

    Exact weights keep a level where nothing is cut as large in promising nodes as in visited ones.
    """
    team, weight, random = [root], Fraction(1), Random(team_number)

    def checking(items: list[Item]) -> Iterator[Item]:
        for start in range(0, len(items), batch):
            progress.check()
            yield from items[start : start + batch]

    batch = max(_CHECKED_LEVELS // max(height, 1), 1)
    for _ in range(height):
        pot = [choice for node in checking(team) for choice in choices(node)]
        if len(pot) > probes:
            weight *= Fraction(len(pot), probes)
            pot = random.sample(pot, probes)
        team = [node for choice in checking(pot) if (node := child(choice))]
        yield weight, pot, team


def probe_search(
    search: Search, path: Choices, probes: int, team_number: int, progress: Progress
) -> Iterator[tuple[Fraction, list[tuple[Choices, Any]], list[Choices]]]:
    """Only the children drawn get a path, as a long one is dear."""

    def branches(parent: Choices) -> list[tuple[Choices, Choice]]:
        return [(parent, choice) for choice in search.children(parent)]

    def if_promising(branch: tuple[Choices, Choice]) -> Choices | None:
        child = (*branch[0], branch[1])
        return None if search.mode.verdict(search.problem, child) else child

    return probe(path, search.depth - len(path), branches, if_promising, probes, team_number, progress)
