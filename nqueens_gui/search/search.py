"""A built-in search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nqueens_gui.search.modes import Mode
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.steps import Choice, Choices, Event, Step


@dataclass(frozen=True)
class Search:
    """A mode on a problem: together they decide the whole tree."""

    problem: Problem
    mode: Mode

    def __post_init__(self) -> None:
        self.problem.check_mode(self.mode.name)

    @property
    def depth(self) -> int:
        return self.problem.depth

    @property
    def stops_at(self) -> None:
        return None

    def is_leaf(self, path: Choices) -> bool:
        """Nothing is searched below a solution."""
        problem = self.problem
        return len(path) == problem.depth or (
            problem.has_short_solutions and self.mode.is_solution(problem, path)
        )

    def children(self, path: Choices) -> Sequence[Choice]:
        return () if self.is_leaf(path) else self.mode.children(self.problem, path)

    def visits(self, node: Step, first: int = 0) -> Iterator[Step]:
        problem, verdict, is_leaf = self.problem, self.mode.verdict, self.is_leaf
        for index, choice in enumerate(self.children(node.path)[first:], first):
            reason = verdict(problem, path := (*node.path, choice))
            event = Event.REJECT if reason else Event.SOLUTION if is_leaf(path) else Event.PLACE
            yield Step(event, path, (*node.address, index), reason)
