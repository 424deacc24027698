"""The modes. Each says what a node's children are, and when a child is cut."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain

from nqueens_gui.problems.queens.space import LARGEST_BOARD, Space
from nqueens_gui.problems.queens.squares import Queens, Square, squares_in
from nqueens_gui.search.steps import EmptyRow, Reason
from nqueens_gui.search.strategy import Lookahead, Strategy, attack_on_newest, first_attack
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import translatable


class Mode(Strategy, ABC):
    largest = LARGEST_BOARD
    largest_shaped = LARGEST_BOARD

    @abstractmethod
    def children(self, space: Space, queens: Queens) -> Sequence[Square]:
        """The squares to try after fewer than n queens, in the order tried."""

    @abstractmethod
    def checks(self, space: Space, path: Queens) -> int:
        """What visiting this node costs."""


class Naive(Mode):
    name = "naive"
    title = translatable("Naive")
    summary = translatable("Puts a queen in every row, and only then tests the board.")
    lookahead = Lookahead.NOTHING

    def children(self, space: Space, queens: Queens) -> Sequence[Square]:
        return space.squares[len(queens)]

    def verdict(self, space: Space, path: Queens) -> Reason | None:
        return first_attack(path)[0] if len(path) == space.n else None

    def checks(self, space: Space, path: Queens) -> int:
        return first_attack(path)[1] if len(path) == space.n else 0


class Anywhere(Naive):
    name = "anywhere"
    title = translatable("Anywhere")
    summary = translatable("Tries every square for every queen, and tests only a full board.")
    by_rows = False
    one_per_row = False
    largest = 8

    def children(self, space: Space, queens: Queens) -> Sequence[Square]:
        return tuple(chain.from_iterable(space.squares))

    def solutions_at(self, space: Space, path: Queens) -> int:
        return int(list(path) == sorted(path))


class Permutations(Naive):
    name = "permutations"
    title = translatable("Permutations")
    summary = translatable("Like naive, but never uses a column twice.")
    largest_shaped = 16  # its sizes then need a table with an entry for each set of columns

    def children(self, space: Space, queens: Queens) -> Sequence[Square]:
        used = {queen.column for queen in queens}
        return [square for square in space.squares[len(queens)] if square.column not in used]

    def open_rows(self, space: Space, queens: Queens) -> Sequence[int]:
        used = sum(1 << queen.column - 1 for queen in queens)
        return [mask & ~used for mask in space.rows]


class Pruned(Mode):
    name = "pruned"
    title = translatable("Pruned")
    summary = translatable("Tests each queen as she is placed, and cuts the branch if she is attacked.")
    lookahead = Lookahead.QUEEN

    def children(self, space: Space, queens: Queens) -> Sequence[Square]:
        return space.squares[len(queens)]

    def checks(self, space: Space, path: Queens) -> int:
        if not path:
            return 0
        attack = attack_on_newest(path)
        return attack.attacker.row if attack else len(path) - 1


class Grouped(Mode):
    name = "grouped"
    title = translatable("Grouped")
    summary = translatable("Removes all of a row's attacked squares at once, and visits only the safe ones.")
    lookahead = Lookahead.ROW

    def children(self, space: Space, queens: Queens) -> Sequence[Square]:
        return list(squares_in(len(queens) + 1, space.safe_rows(queens)[len(queens)]))

    def verdict(self, space: Space, path: Queens) -> Reason | None:
        return None

    def checks(self, space: Space, path: Queens) -> int:
        return int(len(path) < space.n)

    def open_rows(self, space: Space, queens: Queens) -> Sequence[int]:
        known = len(queens) + 1
        return [*space.safe_rows(queens)[:known], *space.rows[known:]]


def _empty_rows(space: Space, queens: Queens) -> Iterator[tuple[int, int]]:
    """Each row without a queen, from the top, with the mask of its safe squares."""
    filled = {queen.row for queen in queens}
    return ((row, safe) for row, safe in enumerate(space.safe_rows(queens), 1) if row not in filled)


class Forward(Grouped):
    name = "forward"
    title = translatable("Forward")
    summary = translatable("Looks ahead, and cuts a queen who leaves some row without a safe square.")
    lookahead = Lookahead.AHEAD

    def verdict(self, space: Space, path: Queens) -> Reason | None:
        return next((EmptyRow(row) for row, safe in _empty_rows(space, path) if not safe), None)

    def checks(self, space: Space, path: Queens) -> int:
        if not path:
            return 0
        before = space.safe_rows(path[:-1])
        checks = 0
        for row, safe in _empty_rows(space, path):
            checks += before[row - 1].bit_count()
            if not safe:
                break
        return checks

    def open_rows(self, space: Space, queens: Queens) -> Sequence[int]:
        return space.safe_rows(queens)


class Fewest(Forward):
    name = "fewest"
    title = translatable("Fewest")
    summary = translatable("Looks ahead, and always fills the row with the fewest safe squares next.")
    by_rows = False

    def children(self, space: Space, queens: Queens) -> Sequence[Square]:
        row, safe = min(_empty_rows(space, queens), key=lambda empty: empty[1].bit_count())
        return list(squares_in(row, safe))


ANYWHERE, NAIVE, PERMUTATIONS = Anywhere(), Naive(), Permutations()
PRUNED, GROUPED, FORWARD, FEWEST = Pruned(), Grouped(), Forward(), Fewest()
MODES: dict[str, Mode] = {
    mode.name: mode for mode in (ANYWHERE, NAIVE, PERMUTATIONS, PRUNED, GROUPED, FORWARD, FEWEST)
}


def mode_named(name: object) -> Mode:
    mode = MODES.get(str(name).strip().lower())
    if mode is None:
        raise InputError(
            "There is no mode {name}: the modes are {modes}.", name=repr(name), modes=", ".join(MODES)
        )
    return mode
