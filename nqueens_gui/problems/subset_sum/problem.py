"""The rules of subset sum."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from nqueens_gui.search.problem import AlongPath, Problem
from nqueens_gui.search.steps import Choice, Choices, Conflict

MOST_WEIGHTS, HEAVIEST = 60, 10**9
TAKE, LEAVE = 1, 2
# Why a node is cut.
NONE_LEFT, FALLS_SHORT, PASSES = "none left", "falls short", "passes"


@dataclass(frozen=True)
class SubsetSum(Problem):
    """A weight is a variable, and is taken or left. As they are sorted, the next is the lightest left."""

    name = "subset-sum"
    mode_names = ("naive", "pruned", "grouped")
    has_short_solutions = True

    weights: tuple[int, ...]
    target: int

    @cached_property
    def domains(self) -> tuple[int, ...]:
        return (0b11,) * len(self.weights)

    @cached_property
    def total(self) -> Callable[[Choices], int]:
        """Of the weights taken."""
        weights = self.weights
        return AlongPath(0, lambda total, choice: total + weights[choice[0] - 1] * (choice[1] == TAKE))

    @cached_property
    def rest(self) -> list[int]:
        """For each depth, the sum of the weights not yet decided."""
        return [sum(self.weights[depth:]) for depth in range(self.depth + 1)]

    def conflict(self, path: Choices) -> Conflict | None:
        total, depth = self.total(path), len(path)
        if total == self.target or not path:
            return None
        if depth == self.depth:
            return Conflict(NONE_LEFT, path[-1])
        if total + self.rest[depth] < self.target:
            return Conflict(FALLS_SHORT, path[-1])
        return Conflict(PASSES, path[-1]) if total + self.weights[depth] > self.target else None

    def first_conflict(self, path: Choices) -> Conflict | None:
        """The total says all, however it came about."""
        return self.conflict(path)

    def is_solution(self, path: Choices) -> bool:
        return self.total(path) == self.target

    def key(self, path: Choices) -> int:
        return self.total(path)

    def name_of_value(self, choice: Choice) -> str:
        return "take" if choice[1] == TAKE else "leave"

    def taken(self, path: Choices) -> list[int]:
        return [self.weights[variable - 1] for variable, value in path if value == TAKE]
