"""The totals and the steps of a search, as commands and the API report them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from nqueens_gui.problems import registry
from nqueens_gui.search.position import Position, Tally
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.solver import TreeShape, steps_after
from nqueens_gui.search.steps import Choice, Event


@dataclass(frozen=True)
class Totals:
    """Of queens. `docs/counting.md` defines each word."""

    n: int
    mode: str
    nodes: int
    promising: int
    candidates: int
    backtracks: int
    found: int
    solutions: int
    levels: tuple[int, ...]


@dataclass(frozen=True)
class ProblemTotals:
    """Of any other problem."""

    problem: str
    mode: str
    nodes: int
    promising: int
    candidates: int
    backtracks: int
    found: int
    solutions: int
    levels: tuple[int, ...]


class TraceStep(NamedTuple):
    """Of queens. A backtrack repeats the number of the last node visited."""

    node: int
    event: str
    row: int
    column: int


class ProblemStep(NamedTuple):
    """Of any other problem."""

    node: int
    event: str
    variable: str | int
    value: str | int


def counts_of(tally: Tally, standing: int = 0) -> dict[str, Any]:
    return {
        "nodes": tally.nodes,
        "promising": tally.promising,
        "candidates": tally.candidates,
        "backtracks": tally.backtracks(standing),
        "found": tally.found,
        "solutions": tally.solutions,
        "levels": tally.levels,
    }


def totals_at(tree: TreeShape, position: Position) -> Totals | ProblemTotals:
    identity = registry.kind_of(tree.problem).identity(tree.problem)
    record = identity | counts_of(position.tally, len(position.step.kept))
    return (Totals if "n" in identity else ProblemTotals)(mode=tree.mode.name, **record)


def step_type(problem: Problem) -> type[TraceStep] | type[ProblemStep]:
    return TraceStep if "n" in registry.kind_of(problem).identity(problem) else ProblemStep


def numbered_steps(
    tree: TreeShape, visit: Position, *, first: bool = False
) -> Iterator[tuple[int, str, Choice]]:
    """From the visit of a node on. Visiting the root is no step."""
    node = visit.nodes - 1
    for event, path, _, _ in chain([visit.step], steps_after(tree, visit.step)):
        node += event is not Event.BACKTRACK
        if path:
            yield node, event.value, path[-1]
        if first and event is Event.SOLUTION:
            return


def named_steps(
    problem: Problem, steps: Iterable[tuple[int, str, Choice]], escaped: Callable[[str], str] = str
) -> Iterator[TraceStep | ProblemStep]:
    make: Callable[..., TraceStep | ProblemStep] = step_type(problem)
    names = {
        choice: [
            escaped(name) if isinstance(name, str) else name
            for name in (problem.name_of_variable(choice[0]), problem.name_of_value(choice))
        ]
        for choice in chain.from_iterable(problem.choices)
    }
    return (make(node, event, *names.get(choice, choice)) for node, event, choice in steps)
