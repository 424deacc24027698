"""How a search ended, and what it left on its board."""

from itertools import pairwise

from nqueens_gui.problems.queens.recording.probing.log import Log
from nqueens_gui.problems.queens.recording.probing.outline import Outline
from nqueens_gui.problems.queens.recording.reading.building import QueensReading
from nqueens_gui.problems.queens.recording.reading.forms import Nesting, Storage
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


def queen_left_behind(reading: QueensReading, log: Log) -> tuple[Node, Node] | None:
    """If the program lifts no queen from its board: the first one left there, and the next put down."""
    candidate, search = reading.candidate, reading.searches[-1]
    boards = [board for board, name in log.containers.values() if name == candidate.name]
    if reading.lifts or len(boards) != 1 or type(boards[0]) is not list:
        return None
    if candidate.form is Storage.GRID:
        queens = sum(row.count(candidate.sign) for row in boards[0] if type(row) is list and candidate.sign)
    else:  # a list that no solution is read from may be a log of the steps
        is_read = any(candidate.name in mark.reads for mark in log.marks_in(search.solution_marks))
        queens = len(boards[0]) if is_read and candidate.form in (Storage.PAIRS, Storage.STACK) else 0
    if queens <= search.n:
        return None
    pairs = (
        pair for node in (search.root, *search.nodes) for pair in pairwise(node.children) if pair[1].kept
    )
    return min(pairs, key=lambda pair: pair[1].time, default=None)
