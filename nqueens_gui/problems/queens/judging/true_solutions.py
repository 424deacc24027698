"""The solutions of a small space, to hold a user's search against."""

from functools import lru_cache

from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Queens, reach, squares_in


@lru_cache(maxsize=16)
def solutions_of(space: Space) -> tuple[Queens, ...]:
    """In ascending order."""
    n, found = space.n, []

    def extend(queens: Queens, attacked: int) -> None:
        row = len(queens)
        if row == n:
            found.append(queens)
            return
        for square in squares_in(row + 1, space.rows[row] & ~(attacked >> row * n)):
            extend((*queens, square), attacked | reach(square, n))

    extend((), 0)
    return tuple(found)
