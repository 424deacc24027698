"""The depth-first search, as a generator that can start anywhere, and the same search one step back."""

from collections.abc import Iterator
from functools import reduce
from typing import Protocol

from nqueens_gui.search.modes import Strategy
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.steps import START, Address, Event, Step


class TreeShape(Protocol):
    """All that it takes to walk a search tree."""

    @property
    def depth(self) -> int: ...

    @property
    def problem(self) -> Problem: ...

    @property
    def mode(self) -> Strategy: ...

    @property
    def stops_at(self) -> Address | None:
        """The last node of a search that ends there, with its choices still standing."""

    def visits(self, node: Step, first: int = 0) -> Iterator[Step]:
        """The visit of each child of a promising node, in order, from index `first` on."""


def explore(tree: TreeShape, node: Step, first: int = 0) -> Iterator[Step]:
    """Every step below a node, from its child `first` on."""
    for visit in tree.visits(node, first):
        yield visit
        if visit.event is not Event.REJECT:
            yield from explore(tree, visit)
            yield visit.backtrack


def steps_after(tree: TreeShape, last: Step = START) -> Iterator[Step]:
    """The rest of the search."""
    stop = tree.stops_at
    if last.address != stop:
        for step in _resume(tree, last):
            yield step
            if step.address == stop:
                return


def _resume(tree: TreeShape, last: Step) -> Iterator[Step]:
    """The address says all that the call stack would have held."""
    first = last.address[-1] + 1 if last.leaves_node else 0
    for depth in range(len(last.kept), -1, -1):
        node = last.ancestor(depth)
        yield from explore(tree, node, first)
        if depth:
            yield node.backtrack
            first = node.address[-1] + 1


def visit_of(tree: TreeShape, step: Step) -> Step:
    """The visit of a step's node."""
    return next(tree.visits(step.ancestor(len(step.path) - 1), step.address[-1])) if step.path else START


def visit_at(tree: TreeShape, address: Address) -> Step:
    return reduce(lambda node, index: next(tree.visits(node, index)), address, START)


def step_before(tree: TreeShape, step: Step) -> Step:
    """Worked out from the address alone. Before the start is the start."""
    if step.event is Event.BACKTRACK:
        *_, earlier = None, *tree.visits(step)
        if earlier is None:
            return visit_of(tree, step)
    elif step.address and step.address[-1]:
        earlier = next(tree.visits(step.ancestor(len(step.path) - 1), step.address[-1] - 1))
    else:
        return step.ancestor(max(len(step.path) - 1, 0))
    return earlier if earlier.event is Event.REJECT else earlier.backtrack
