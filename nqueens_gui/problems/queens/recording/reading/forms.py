"""The forms in which programs keep their queens."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any

# A square in the program's own numbers. A row of None is the next one down.
Pair = tuple[int | None, int]


class Storage(IntEnum):
    """The more a form says about where queens stand, the earlier it comes."""

    GRID = auto()  # board[row][column] = 1
    PAIRS = auto()  # queens.append((row, column))
    INDEXED = auto()  # x[row] = column
    STACK = auto()  # queens.append(column)
    STATE = auto()  # a whole new list for each node
    OBJECTS = auto()  # queen.column += 1
    LOOP = auto()  # for column in …
    COLUMNS = auto()  # used.add(column), used[column] = True, or a bit


class Nesting(Enum):
    """How a queen's parent is found."""

    CALLS = auto()  # she stands until the call that put her down moves on
    ROWS = auto()  # she stands until another takes her row
    COLUMNS = auto()
    STATES = auto()  # each value lists all the queens


@dataclass(frozen=True)
class Lift:
    """The queen on this square leaves; or the last one, if more than `length` are down."""

    square: Pair | None = None
    length: int = 0


Decoder = Callable[[Any], Pair | list[Pair] | Lift | None]


@dataclass(frozen=True)
class Candidate:
    name: str
    form: Storage
    nesting: Nesting
    decoders: dict[int, Decoder]  # by site
    transposed: bool = False  # its "rows" are what the program calls columns
    sign: object = None  # what stands for a queen in a grid
    first_column: int | None = None  # where a row's queen stands before anything is written there
    is_argument: bool = False
