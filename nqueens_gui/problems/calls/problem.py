"""One recorded run as a problem. A choice is a depth and the number of the call made there."""

from dataclasses import dataclass
from functools import cached_property

from nqueens_gui.programs.calls.tree import ROOT, CallTree
from nqueens_gui.search.problem import Problem
from nqueens_gui.search.steps import Choices, Event, Step


@dataclass(frozen=True, eq=False)
class ProgramCalls(Problem):
    name = "calls"
    mode_names = ()
    has_rules = False

    calls: CallTree  # a weak proxy: views keep problems in their caches, and a recording is large
    file_name: str

    @cached_property
    def domains(self) -> tuple[int, ...]:
        return (1,) * max(self.calls.depth, 1)

    def conflict(self, path: Choices) -> None:
        return None

    def moment_of(self, step: Step) -> int:
        """A call that never ended is left where the run stopped."""
        call = call_of(step.path)
        if step.event is Event.BACKTRACK:
            return self.calls.ended_at(call) or self.calls.moments
        return self.calls.called_at(call)


def call_of(path: Choices) -> int:
    return int(path[-1][1]) if path else ROOT
