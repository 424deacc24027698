"""The part of a search that a student works by hand, and the chance by which instances are drawn."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from nqueens_gui.search.position import Position, start
from nqueens_gui.search.search import Search
from nqueens_gui.search.solver import steps_after
from nqueens_gui.search.steps import Choice, Event, Step

Item = TypeVar("Item")

MOST_NODES, FEWEST_BACKTRACKS = 60, 2


class Working(NamedTuple):
    """A search's steps to its first solution, or to as many nodes as a sheet may have."""

    search: Search
    steps: list[Step]
    nodes: int

    @property
    def is_solved(self) -> bool:
        return bool(self.steps) and self.steps[-1].event is Event.SOLUTION

    @property
    def suits_a_sheet(self) -> bool:
        return self.is_solved and len(self.steps) - (self.nodes - 1) >= FEWEST_BACKTRACKS

    @property
    def trace(self) -> tuple[tuple[Event, Choice], ...]:
        return tuple((step.event, step.path[-1]) for step in self.steps)

    @property
    def end(self) -> Position:
        tally = start(self.search).tally
        for step in self.steps:
            tally = tally.counting(self.search, step)
        return Position(self.steps[-1], tally)


def work(search: Search) -> Working:
    steps, nodes = [], 1
    for step in steps_after(search):
        steps.append(step)
        nodes += step.event is not Event.BACKTRACK
        if step.event is Event.SOLUTION or nodes == MOST_NODES:
            break
    return Working(search, steps, nodes)


class Chance:
    """Of all the methods of `Random`, only `random` gives the same numbers in every version of Python."""

    def __init__(self, seed: int | None) -> None:
        self.fraction = Random(seed).random

    def between(self, least: int, most: int) -> int:
        return least + int(self.fraction() * (most - least + 1))

    def one_of(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.fraction())
