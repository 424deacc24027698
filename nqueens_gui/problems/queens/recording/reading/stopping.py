"""Where a search chose to stop."""

from nqueens_gui.problems.queens.recording.probing.log import Log
from nqueens_gui.problems.queens.recording.probing.outline import Outline
from nqueens_gui.problems.queens.recording.reading.building import QueensReading
from nqueens_gui.problems.queens.recording.reading.forms import Nesting
from nqueens_gui.problems.queens.recording.reading.nodes import Node, ObservedSearch


def stop_at_solution(
    reading: QueensReading, search: ObservedSearch, log: Log, outline: Outline
) -> list[Node] | None:
    """The solution at which the program chose to stop, if it did."""
    last = next(
        (
            node
            for node in reversed(search.nodes)
            if node.kept and (node.went_on or node.children or node.depth == search.n)
        ),
        None,
    )
    if last is None or last.depth != search.n:
        return None
    slack = 0 if reading.candidate.nesting is Nesting.CALLS else 2
    if last is not search.nodes[-1] or search.rounds_after > slack:
        written = {name for mark in log.marks_in(search.solution_marks) for name in mark.writes}
        written |= outline.results  # found = solve(row + 1)
        functions = reading.functions(log)
        if not any(written & outline.tested.get(function, frozenset()) for function in functions):
            return None
    return stop_at(search, last)


def stop_at(search: ObservedSearch, last: Node) -> list[Node]:
    """Drops every step after this node."""
    while search.nodes[-1] is not last:
        if parent := search.nodes.pop().parent:
            parent.children.pop()
    for node in (search.root, *last.path()):
        node.refusals = [refusal for refusal in node.refusals if refusal.time < last.time]
    return last.path()
