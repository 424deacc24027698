"""The usual mistakes in an N-Queens program, and how many solutions a program with each one reports."""

from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from itertools import product
from math import factorial
from typing import NamedTuple

from nqueens_gui.problems.queens.counting.counted_trees import SAFE
from nqueens_gui.problems.queens.counting.counter import SubtreeCounter
from nqueens_gui.problems.queens.space import Space
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.translation import tr, translatable

# Given a queen's row and a distance below it, the shifts in column at which the test sees her attack.
Sight = Callable[[int, int], tuple[int, ...]]


class ProgramMistake(NamedTuple):
    what: tuple[str, ...]  # whole sentences, with {value} and {n}
    reported: Callable[[Space, SubtreeCounter, Progress], int]
    seconds: Callable[[Space, SubtreeCounter], float]  # an estimate

    def described(self, value: str, n: int) -> str:
        return " ".join(tr(sentence, value=value, n=n) for sentence in self.what)


class Extent(IntEnum):
    """Which of the queens above one of the three tests looks at."""

    WHOLE = 0
    ROW_ABOVE = 1
    MISSING = 2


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


def _faulty_test(what: tuple[str, ...], sight: Sight, seconds_on_8: float, growth: float) -> ProgramMistake:
    """`growth` is how many times longer each next size takes."""
    return ProgramMistake(
        what, partial(_passing, sight), lambda space, _: seconds_on_8 * growth ** (space.n - 8)
    )


def _with_tests(column: Extent, falling: Extent, rising: Extent) -> ProgramMistake:
    def sight(_row: int, distance: int) -> tuple[int, ...]:
        shifts = ((0, column), (distance, falling), (-distance, rising))
        return tuple(
            shift for shift, extent in shifts if extent is _WHOLE or (extent, distance) == (_ABOVE, 1)
        )

    diagonals = min(falling, rising), max(falling, rising)
    short = _SHORT_NAMES.get((column, *diagonals))
    what = (short,) if short else (_WITH_TESTS, _COLUMN_TESTS[column], _DIAGONAL_TESTS[diagonals])
    if (column, *diagonals) == (_WHOLE, _MISSING, _MISSING):
        return ProgramMistake(what, _permutations, lambda space, _: space.shaped * 3e-6 * 2**space.n)
    return _faulty_test(what, sight, *_COSTS[column is _WHOLE, diagonals.count(_WHOLE)])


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


_WHOLE, _ABOVE, _MISSING = Extent
# By whether the column's test is whole, and how many of the diagonals' are: seconds on 8×8, and growth.
_COSTS = {
    (True, 1): (0.003, 4.0),
    (True, 0): (0.002, 2.4),
    (False, 2): (0.004, 5.5),
    (False, 1): (0.001, 2.4),
    (False, 0): (0.0003, 1.15),
}
_SHORT_NAMES = {
    (_WHOLE, _WHOLE, _MISSING): translatable(
        "{value}: the solutions on {n}×{n} of a program that tests only one diagonal."
    ),
    (_WHOLE, _MISSING, _MISSING): translatable(
        "{value}: the solutions on {n}×{n} of a program that tests no diagonals."
    ),
    (_MISSING, _WHOLE, _WHOLE): translatable(
        "{value}: the solutions on {n}×{n} of a program that does not test the column."
    ),
    (_ABOVE, _ABOVE, _ABOVE): translatable(
        "{value}: the solutions on {n}×{n} of a program that tests only the row above."
    ),
}
_WITH_TESTS = translatable("{value}: the solutions on {n}×{n} of a program whose tests fall short.")
_COLUMN_TESTS = {
    _WHOLE: translatable("It tests the column against every queen."),
    _ABOVE: translatable("It tests the column only against the row above."),
    _MISSING: translatable("It does not test the column."),
}
_DIAGONAL_TESTS = {
    (_WHOLE, _WHOLE): translatable("It tests both diagonals against every queen."),
    (_WHOLE, _ABOVE): translatable(
        "It tests one diagonal against every queen, and the other only against the row above."
    ),
    (_WHOLE, _MISSING): translatable("It tests one diagonal against every queen, and the other not at all."),
    (_ABOVE, _ABOVE): translatable("It tests both diagonals only against the row above."),
    (_ABOVE, _MISSING): translatable(
        "It tests one diagonal only against the row above, and the other not at all."
    ),
    (_MISSING, _MISSING): translatable("It tests neither diagonal."),
}
_TESTS = [tests for tests in product(Extent, repeat=3) if any(tests)]
_RARER = [tests for tests in _TESTS if tests[1] <= tests[2] and tests not in _SHORT_NAMES]

# Likeliest first.
MISTAKES = (
    *(_with_tests(*tests) for tests in _SHORT_NAMES),
    ProgramMistake(
        (translatable("{value}: the solutions on {n}×{n} of a program that misses the last row."),),
        _without_last_row,
        _seconds_to_count,
    ),
    ProgramMistake(
        (translatable("{value}: the solutions on {n}×{n} of a program that misses the last column."),),
        partial(_without_last_column, 0),
        lambda *_: 0,
    ),
    ProgramMistake(
        (
            translatable(
                "{value}: the solutions on {n}×{n} of a program that misses the last row and column."
            ),
        ),
        partial(_without_last_column, 1),
        _seconds_to_count,
    ),
    _faulty_test(
        (
            translatable(
                "{value}: the solutions on {n}×{n} of a program whose test leaves out the row above."
            ),
        ),
        lambda _, distance: (-distance, 0, distance) if distance > 1 else (),
        0.004,
        6,
    ),
    _faulty_test(
        (
            translatable(
                "{value}: the solutions on {n}×{n} of a program whose test leaves out the first row."
            ),
        ),
        lambda row, distance: (-distance, 0, distance) if row > 1 else (),
        0.001,
        4.2,
    ),
    *(_with_tests(*tests) for tests in _RARER),
)
# With the diagonals swapped, they give other numbers only on a board with fixed or blocked squares.
MIRRORED_MISTAKES = tuple(_with_tests(*tests) for tests in _TESTS if tests[1] > tests[2])


def mistake_giving(total: int, n: int, progress: Progress) -> ProgramMistake | None:
    space, counter = Space(n), SubtreeCounter()
    return next((each for each in MISTAKES if each.reported(space, counter, progress) == total), None)
