"""Squares, and how queens on them attack."""

from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple, cast

from nqueens_gui.search.steps import Conflict


class Square(NamedTuple):
    """Both numbers start from 1, at the top left. Squares sort in reading order."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"[{self.row},{self.column}]"


# A node: its queens in the order placed.
Queens = tuple[Square, ...]


class Line(Enum):
    SQUARE = "square"
    ROW = "row"
    COLUMN = "column"
    DIAGONAL = "diagonal"


def attacks(one: Square, other: Square) -> bool:
    down, across = one[0] - other[0], one[1] - other[1]
    return not down or not across or down == across or down == -across


def line_between(one: Square, other: Square) -> Line:
    """What two queens that attack each other share."""
    if one.row == other.row:
        return Line.SQUARE if one == other else Line.ROW
    return Line.COLUMN if one.column == other.column else Line.DIAGONAL


def squares_in(row: int, mask: int) -> Iterator[Square]:
    """The squares of a row mask, left to right. Bit 0 is column 1."""
    while mask:
        yield Square(row, (mask & -mask).bit_length())
        mask &= mask - 1


@lru_cache(maxsize=8192)
def reflect(mask: int, n: int) -> int:
    return int(f"{mask:0{n}b}"[::-1], 2)


@cache
def reach(queen: Square, n: int) -> int:
    """Every square that a queen stands on or attacks: n row masks in one number, row 1 lowest."""
    whole_row = (1 << n) - 1
    bit = 1 << queen.column - 1
    board = 0
    for row in range(1, n + 1):
        distance = abs(row - queen.row)
        mask = (bit | bit << distance | bit >> distance) & whole_row if distance else whole_row
        board |= mask << (row - 1) * n
    return board


class Attack(Conflict):
    __slots__ = ()

    def __new__(cls, queen: Square, attacker: Square) -> "Attack":
        return tuple.__new__(cls, ("attack", queen, (attacker,)))

    def __getnewargs__(self) -> tuple[Square, Square]:
        return self.queen, self.attacker

    @property
    def queen(self) -> Square:
        return cast(Square, self.choice)

    @property
    def attacker(self) -> Square:
        return cast(Square, self.blamed[0])


def attack_on_newest(path: Queens) -> Attack | None:
    row, column = queen = path[-1]
    for earlier in path[:-1]:
        down, across = earlier[0] - row, earlier[1] - column
        if not across or down == across or down == -across or not down:  # `attacks`, without its call
            return Attack(queen, earlier)
    return None


def first_attack(path: Queens) -> tuple[Attack | None, int]:
    """Test pairs in the order 2nd–1st, 3rd–1st, 3rd–2nd, …: the first attack, and the pairs tested."""
    tested = 0
    for index, queen in enumerate(path):
        for earlier in path[:index]:
            tested += 1
            if attacks(earlier, queen):
                return Attack(queen, earlier), tested
    return None, tested
