"""What is wrong with a board, and what the boards left out have in common."""

from collections.abc import Iterator
from itertools import combinations

from nqueens_gui.problems.queens.judging.answers.known import all_solutions
from nqueens_gui.problems.queens.squares import Line, Queens, Square, attacks, line_between
from nqueens_gui.problems.queens.symmetry import Columns
from nqueens_gui.text.translation import tr, tr_n, translatable

_ATTACKS = {
    Line.DIAGONAL: translatable("On it {attacker} and {square} attack each other along a diagonal."),
    Line.COLUMN: translatable("On it {attacker} and {square} attack each other along a column."),
    Line.ROW: translatable("On it {attacker} and {square} attack each other along a row."),
    Line.SQUARE: translatable("On it two queens stand on {square}."),
}


def first_attack_in(queens: Queens) -> tuple[Square, Square] | None:
    pairs = (pair for pair in combinations(queens, 2) if attacks(*pair))
    return min(pairs, key=lambda pair: pair[::-1], default=None)


def on_illegal(queens: Queens, number: int, n: int) -> str:
    if not queens:
        return tr("Board {number} of its answer is empty.", number=number)
    parts = [tr("Board {number} of its answer is no solution.", number=number)]
    if len(queens) != n:
        parts.append(
            tr_n("It has {count} queen, not {n}.", "It has {count} queens, not {n}.", len(queens), n=n)
        )
    if outside := [queen for queen in queens if min(queen) < 1 or max(queen) > n]:
        parts.append(tr("The queen on {square} is off the board.", square=outside[0]))
    elif pair := first_attack_in(queens):
        parts.append(tr(_ATTACKS[line_between(*pair)], attacker=pair[0], square=pair[1]))
    return " ".join(parts)


def on_loss(listed: set[Columns], n: int) -> str:
    solutions = all_solutions(n)
    lost = [solution for solution in solutions if solution not in listed]
    share = tr(
        "Its boards are solutions, but it lists only {listed} of the {total}.",
        listed=len(listed),
        total=len(solutions),
    )
    first = tr("The first that it leaves out is {columns}.", columns=" ".join(map(str, lost[0])))
    return " ".join((share, *list(_in_common(lost, listed, n))[:1], first))


def _in_common(lost: list[Columns], listed: set[Columns], n: int) -> Iterator[str]:
    """Only what holds for all the lost solutions and for none that is listed."""
    lost_squares, used = [set(enumerate(each, 1)) for each in lost], set[tuple[int, int]]()
    used.update(*(enumerate(each, 1) for each in listed))
    if shared := set.intersection(*lost_squares) - used:
        yield tr("All those left out have a queen on {square}.", square=Square(*min(shared)))
    corners = {(1, 1), (1, n), (n, 1), (n, n)}
    if not corners & used and all(corners & each for each in lost_squares):
        yield tr("All those left out have a queen in a corner.")
    if max(listed) < min(lost):
        yield tr("All those left out come after those that it lists.")
    for row in range(1, n + 1):
        columns = sorted({each[row - 1] for each in lost})
        if not any((row, column) in used for column in columns):
            squares = " ".join(str(Square(row, column)) for column in columns)
            yield tr("All those left out have a queen on one of {squares}.", squares=squares)
