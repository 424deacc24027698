"""Signs that a fault is ours, in reading a program, and not the program's own."""

import re
from collections.abc import Iterator, Sized
from math import inf

from nqueens_gui.problems.queens.judging.findings import Findings
from nqueens_gui.problems.queens.judging.reports import FaultKind
from nqueens_gui.problems.queens.judging.true_solutions import solutions_of
from nqueens_gui.problems.queens.judging.wording import sentences
from nqueens_gui.problems.queens.recording.probing.values import column_in
from nqueens_gui.problems.queens.recording.program import Observation
from nqueens_gui.problems.queens.recording.reading.building import QueensReading
from nqueens_gui.problems.queens.recording.reading.forms import Nesting, Storage
from nqueens_gui.problems.queens.recording.reading.nodes import ObservedSearch
from nqueens_gui.programs.running import Ending
from nqueens_gui.text.translation import tr


def doubt_about(
    kind: FaultKind, reading: QueensReading, findings: Findings, seen: Observation, ending: Ending
) -> str:
    """Why the verdict must be `unclear`; or nothing."""
    search = findings.search
    goes_on_by_calls = any(node.went_on for node in search.nodes)
    # Objects may start anywhere, and plain nested loops are in order whatever they are for.
    order_tells = reading.candidate.form < Storage.OBJECTS or reading.candidate.nesting is Nesting.CALLS
    if (
        seen.outline.is_random
        and not (kind is FaultKind.ATTACKED and goes_on_by_calls and reading.is_recursive)
        and not (order_tells and _is_sorted(search))
    ):
        return tr("It uses random numbers, and its steps are not those of a backtracking search.")
    if kind is FaultKind.ENDLESS:
        return ""
    is_stuck = kind is FaultKind.REPEATED and ending.limit is not None
    pops = bool(reading.lifts) and reading.candidate.form is Storage.STACK
    is_backtracking = search.backtracks_in_order() or (
        search.fills_lines_in_turn() and (is_stuck or pops or reading.never_needs_to_lift)
    )
    # Such as an odometer, whose every turn reads as a new search.
    starts_over = not goes_on_by_calls and sum(each.n == search.n for each in reading.searches) > 3
    if (reading.candidate.nesting in (Nesting.ROWS, Nesting.COLUMNS) and not is_backtracking) or (
        reading.candidate.nesting is Nesting.CALLS and starts_over
    ):
        return tr("We saw it move queens, but not as a backtracking search does.")
    if _may_choose_rows_too(kind, reading, seen):
        return tr("We saw the columns of its queens, but not their rows. Keep both in a list or a grid.")
    if kind is FaultKind.SKIPPED and ending.questions > 1 and _has_one_start(findings):
        return tr("It searches only below a first queen that it was given.")
    if 0 < search.held.queens < search.n and search.held.queens > (search.nodes[0].owner <= 0):
        return tr("It starts with queens already on its board. Check it from an empty board.")
    if kind is FaultKind.SKIPPED and _stops_below_each_start(findings):
        return sentences(
            tr("It stops at one solution for each first queen."),
            tr("Its steps so far are right. Let it stop at the first solution, or find them all."),
        )
    if kind is FaultKind.SKIPPED and search.hides_solutions:
        return tr(
            "We cannot tell which full boards it takes for solutions. Print or count each as it is found."
        )
    if kind is FaultKind.SKIPPED and _leaves_out_index_zero(search):
        return tr(
            "It never uses index 0, so its board may be {n}×{n} or {smaller}×{smaller}. Keep the size "
            "itself in "
            "a variable.",
            n=search.n,
            smaller=search.n - 1,
        )
    is_total_right = (
        kind is FaultKind.SKIPPED and not ending.error and _gives_right_total(findings, seen, ending)
    )
    # A lone number may be no column at all, but an index into those that are left.
    is_total_right |= reading.candidate.form >= Storage.LOOP and _takes_right_number(findings)
    if is_total_right or (not findings.solutions and _prints_a_solution(findings, ending.output)):
        return tr(
            "It gives a right answer, but we could not follow how it gets there. Name the variable that "
            "holds its queens with --watch."
        )
    return ""


def _may_choose_rows_too(kind: FaultKind, reading: QueensReading, seen: Observation) -> bool:
    """We took each queen to be on the next row, but calls skip rows, or an outer loop chooses them."""
    if reading.candidate.form < Storage.LOOP or reading.candidate.nesting is not Nesting.CALLS:
        return False
    loops = (seen.log.sites[site] for site in reading.loops)
    return (len(reading.offsets) > 1 and kind is not FaultKind.SKIPPED) or any(
        loop.nesting and "," not in loop.name and loop.function in seen.outline.recursive for loop in loops
    )


def _has_one_start(findings: Findings) -> bool:
    """Whether all that it lost lies away from one queen, put down before its search began."""
    first, *others = findings.search.root.children
    return not others and first.owner <= 0 and not any(first.square in board for board in findings.lost)


def _stops_below_each_start(findings: Findings) -> bool:
    found = {node.path()[0]: node.time for node in findings.solutions}
    return (
        1 < len(found) == len(findings.solutions)
        and all(start.owner <= 0 for start in found)
        and not findings.attacked
        and all(
            each.parent.depth and each.time >= found.get(each.parent.path()[0], inf)
            for each in findings.skipped
        )
    )


def _takes_right_number(findings: Findings) -> bool:
    taken = sum(node.kept and node.depth == findings.n for node in findings.search.nodes)
    return len(findings.solutions) < taken == len(solutions_of(findings.space))


def _leaves_out_index_zero(search: ObservedSearch) -> bool:
    is_as_deep = any(node.depth == search.n - 1 for node in search.nodes)
    return is_as_deep and all(min(node.square) > 1 for node in search.nodes)


def _is_sorted(search: ObservedSearch) -> bool:
    """Whether it tries the squares of each line in order, so that chance has no part in its steps."""
    families = [[child.square for child in node.children] for node in search.nodes if len(node.children) > 1]
    is_in_order = all(squares == sorted(set(squares)) for squares in families)
    return len(families) > search.n and is_in_order and search.backtracks_in_order()


def _gives_right_total(findings: Findings, seen: Observation, ending: Ending) -> bool:
    total, result = len(solutions_of(findings.space)), seen.call_result
    answer = len(result) if isinstance(result, Sized) else result
    if type(answer) is int and answer == total:
        return True
    numbers = re.findall(r"\d+", ending.output)
    return len(numbers) <= 3 and str(total) in numbers and total != findings.n


def _prints_a_solution(findings: Findings, output: str) -> bool:
    solutions = {tuple(queen.column for queen in queens) for queens in solutions_of(findings.space)}
    n, lines = findings.n, output.splitlines()
    lists = list(_lists_in(lines, n))
    right = sum(columns in solutions for columns in lists)
    # Where it stops a row early, whatever stands in the last place completes a few boards by chance.
    is_by_chance = 2 * right < len(lists) and max(node.depth for node in findings.search.nodes) == n - 1
    return n > 3 and (bool(right and not is_by_chance) or not solutions.isdisjoint(_grids_in(lines, n)))


def _lists_in(lines: list[str], n: int) -> Iterator[tuple[int, ...]]:
    for line in lines:
        columns = [int(number) for number in re.findall(r"\b\d\d?\b", line)][-n:]
        if len(columns) == n:
            yield tuple(column + (0 in columns) for column in columns)


def _grids_in(lines: list[str], n: int) -> Iterator[tuple[int, ...]]:
    rows = (re.sub(r"[\s,|'\[\]]", "", line) for line in lines)
    places = [column_in(row) if len(row) == n else None for row in rows]
    for start in range(len(places) - n + 1):
        yield tuple(0 if place is None else place + 1 for place in places[start : start + n])
