"""The right answers for a board, and the numbers that are no answer."""

from collections import Counter
from functools import cache

from nqueens_gui.problems.queens.judging.true_solutions import solutions_of
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.symmetry import Columns, images


@cache
def all_solutions(n: int) -> tuple[Columns, ...]:
    return tuple(tuple(queen.column for queen in queens) for queens in solutions_of(Space(n)))


@cache
def distinct_count(n: int) -> int:
    return len({min(images(solution)) for solution in all_solutions(n)})


@cache
def half_counts(n: int) -> frozenset[int]:
    """On an odd board, mirror either searches all below the middle square, or halves that too."""
    solutions = all_solutions(n)
    return frozenset({sum(2 * solution[0] <= n + 1 for solution in solutions), (len(solutions) + 1) // 2})


def right_totals(n: int) -> frozenset[int]:
    return half_counts(n) | {len(all_solutions(n)), distinct_count(n)}


def are_distinct_ones(boards: set[Columns], n: int) -> bool:
    return len(boards) == distinct_count(n) == len({min(images(board)) for board in boards})


def are_a_half(boards: set[Columns], n: int) -> bool:
    across = {tuple(n + 1 - column for column in board) for board in boards}
    down = {board[::-1] for board in boards}
    wholes = len(boards | across), len(boards | down)
    return len(boards) in half_counts(n) and len(all_solutions(n)) in wholes


@cache
def node_counts(n: int) -> frozenset[int]:
    """The usual search's counts of its work: to the end or its first solution, with the root or without."""
    work: Counter[str] = Counter()
    at_first: Counter[str] = Counter()

    def search(queens: Columns) -> None:
        row = len(queens)
        if row == n and not at_first:
            at_first.update(work)
        for column in range(n) if row < n else ():
            work.update(tried=1, unused=column not in queens)
            if all(abs(column - other) not in (0, row - above) for above, other in enumerate(queens)):
                work.update(placed=1, inner=row + 1 < n)
                search((*queens, column))
                work.update(lifted=1)

    search(())
    return frozenset(count + root for count in (*work.values(), *at_first.values()) for root in (0, 1))
