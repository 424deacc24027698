"""The usual mistakes in an N-Queens program, and how many solutions a program with each one reports."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from math import factorial
from typing import NamedTuple

from nqueens_gui.problems.queens.counting.counted_trees import SAFE
from nqueens_gui.problems.queens.counting.counter import SubtreeCounter
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.translation import translatable

# Given a queen's row and a distance below it, the shifts in column at which the test sees her attack.
Sight = Callable[[int, int], tuple[int, ...]]


class ProgramMistake(NamedTuple):
    what: str  # a whole sentence, with {value} and {n}
    reported: Callable[[Space, SubtreeCounter, Progress], int]
    seconds: Callable[[Space, SubtreeCounter], float]  # an estimate


def _passing(sight: Sight, space: Space, _counter: SubtreeCounter, progress: Progress) -> int:
    """Goes row by row. Boards that leave the same squares open below are counted together."""
    n, whole_row = space.n, (1 << space.n) - 1
    boards = {sum(mask << row * n for row, mask in enumerate(space.rows)): 1}
    for row in range(1, n + 1):
        spared = {
            1 << column: ~sum(
                1 << (distance - 1) * n + column + shift
                for distance in range(1, n - row + 1)
                for shift in sight(row, distance)
                if 0 <= column + shift < n
            )
            for column in range(n)
        }
        following: defaultdict[int, int] = defaultdict(int)
        for number, (board, ways) in enumerate(boards.items()):
            if not number % 512:
                progress.check()
            choices, below = board & whole_row, board >> n
            while choices:
                following[below & spared[choices & -choices]] += ways
                choices &= choices - 1
        boards = following
    return sum(boards.values())


def _faulty_test(what: str, sight: Sight, seconds_on_8: float, growth: float) -> ProgramMistake:
    """`growth` is how many times longer each next size takes."""
    return ProgramMistake(
        what, partial(_passing, sight), lambda space, _: seconds_on_8 * growth ** (space.n - 8)
    )


def _permutations(space: Space, counter: SubtreeCounter, progress: Progress) -> int:
    return _passing(lambda *_: (0,), space, counter, progress) if space.shaped else factorial(space.n)


def _without_last_row(space: Space, counter: SubtreeCounter, progress: Progress) -> int:
    return counter.count(SAFE, space.rows, progress).promising[-2]


def _without_last_column(rows_short: int, space: Space, counter: SubtreeCounter, progress: Progress) -> int:
    rows = tuple(mask & ~(1 << space.n - 1) for mask in space.rows[: space.n - rows_short])
    if len(rows) == space.n:  # more queens than columns
        return 0
    return counter.count(SAFE, rows, progress).promising[-1] if rows else 1


def _seconds_to_count(space: Space, counter: SubtreeCounter) -> float:
    return counter.seconds_for(SAFE, counter.size(SAFE, space.rows) / 4)


_ONE_DIAGONAL = translatable("{value}: the solutions on {n}×{n} of a program that tests only one diagonal.")

# Likeliest first.
MISTAKES = (
    _faulty_test(_ONE_DIAGONAL, lambda _, distance: (0, distance), 0.002, 4),
    ProgramMistake(
        translatable("{value}: the solutions on {n}×{n} of a program that tests no diagonals."),
        _permutations,
        lambda space, _: space.shaped * 3e-6 * 2**space.n,
    ),
    _faulty_test(
        translatable("{value}: the solutions on {n}×{n} of a program that does not test the column."),
        lambda _, distance: (-distance, distance),
        0.003,
        5.5,
    ),
    _faulty_test(
        translatable("{value}: the solutions on {n}×{n} of a program that tests only the row above."),
        lambda _, distance: (-1, 0, 1) if distance == 1 else (),
        0.0003,
        1.15,
    ),
    ProgramMistake(
        translatable("{value}: the solutions on {n}×{n} of a program that misses the last row."),
        _without_last_row,
        _seconds_to_count,
    ),
    ProgramMistake(
        translatable("{value}: the solutions on {n}×{n} of a program that misses the last column."),
        partial(_without_last_column, 0),
        lambda *_: 0,
    ),
    ProgramMistake(
        translatable("{value}: the solutions on {n}×{n} of a program that misses the last row and column."),
        partial(_without_last_column, 1),
        _seconds_to_count,
    ),
    _faulty_test(
        translatable("{value}: the solutions on {n}×{n} of a program whose test leaves out the row above."),
        lambda _, distance: (-distance, 0, distance) if distance > 1 else (),
        0.004,
        6,
    ),
    _faulty_test(
        translatable("{value}: the solutions on {n}×{n} of a program whose test leaves out the first row."),
        lambda row, distance: (-distance, 0, distance) if row > 1 else (),
        0.001,
        4.2,
    ),
)
# It gives another number only on a board with fixed or blocked squares.
OTHER_DIAGONAL = _faulty_test(_ONE_DIAGONAL, lambda _, distance: (-distance, 0), 0.002, 4)
