"""Counting, kept outside the algorithm: a position is a step with the tally up to it."""

from collections.abc import Iterator
from operator import add
from typing import NamedTuple

from nqueens_gui.search.solver import TreeShape, step_before, steps_after
from nqueens_gui.search.steps import START, Choices, Event, Step


class Tally(NamedTuple):
    """The counts of some set of nodes. Both tuples run from depth 0 to the full depth."""

    visited: tuple[int, ...]
    levels: tuple[int, ...]  # the promising ones
    found: int = 0  # solution nodes, on any level
    solutions: int = 0  # what those stand for

    @classmethod
    def empty(cls, depth: int) -> "Tally":
        return cls((0,) * (depth + 1), (0,) * (depth + 1))

    @property
    def nodes(self) -> int:
        return sum(self.visited)

    @property
    def promising(self) -> int:
        return sum(self.levels)

    @property
    def candidates(self) -> int:
        return self.visited[-1]

    def backtracks(self, standing: int = 0) -> int:
        """Of a search from the root: every choice that was kept and stands no more."""
        return self.promising - 1 - standing

    def __add__(self, other: "Tally") -> "Tally":  # type: ignore[override]
        return Tally(
            tuple(map(add, self.visited, other.visited)),
            tuple(map(add, self.levels, other.levels)),
            self.found + other.found,
            self.solutions + other.solutions,
        )

    def counting(self, tree: TreeShape, step: Step, times: int = 1) -> "Tally":
        """With this step counted in; -1 times takes it out."""
        if step.event is Event.BACKTRACK:
            return self
        depth, levels, found, solutions = len(step.path), self.levels, self.found, self.solutions
        if step.event is not Event.REJECT:
            levels = _raised(levels, depth, times)
        if step.event is Event.SOLUTION:
            found += times
            solutions += times * tree.mode.solutions_at(tree.problem, step.path)
        return Tally(_raised(self.visited, depth, times), levels, found, solutions)


def _raised(counts: tuple[int, ...], depth: int, amount: int) -> tuple[int, ...]:
    return (*counts[:depth], counts[depth] + amount, *counts[depth + 1 :])


class Position(NamedTuple):
    """The whole state of a run."""

    step: Step
    tally: Tally

    @property
    def path(self) -> Choices:
        return self.step.path

    @property
    def nodes(self) -> int:
        """Nodes visited so far, which is also the number of the last one."""
        return self.tally.nodes

    @property
    def cut(self) -> int:
        return self.tally.nodes - self.tally.promising

    @property
    def backtracks(self) -> int:
        return self.tally.backtracks(len(self.step.kept))

    @property
    def steps(self) -> int:
        return self.nodes - 1 + self.backtracks


def start(tree: TreeShape) -> Position:
    return Position(START, Tally.empty(tree.depth).counting(tree, START))


def walk(tree: TreeShape, position: Position) -> Iterator[Position]:
    """Every position after this one."""
    tally = position.tally
    for step in steps_after(tree, position.step):
        tally = tally.counting(tree, step)
        yield Position(step, tally)


def back(tree: TreeShape, position: Position) -> Position:
    if position.step.event is Event.START:
        return position
    return Position(step_before(tree, position.step), position.tally.counting(tree, position.step, -1))
