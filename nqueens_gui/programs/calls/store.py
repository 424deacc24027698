"""How the values of a run are kept: as numbers, and a log of the writes to them.

A value is a *code*. A code from 0 up is an index into `scalars`; a code below 0 is the container `~code`.
Every container is a row of *slots* that hold codes. A dict has a key and a value in turn, and so has an
object, for its attributes. A write sets one slot, adds one at the end, or makes the last one ABSENT:

    path = [7]        a container with the slots (7,)
    path.append(8)    the write (path, slot 1, 8)
    path.pop()        the write (path, slot 1, ABSENT)

So time is told by a *mark*: the number of writes so far.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, Protocol, TypeAlias

ABSENT = 0  # the code of an empty slot, and of a name that has no value

Numbers: TypeAlias = "array[int]"
numbers = partial(array, "i")


class ValueKind(Enum):
    SCALAR = auto()
    LIST = auto()
    TUPLE = auto()
    SET = auto()
    DICT = auto()
    OBJECT = auto()  # of one of the program's classes, or such a class itself


class Described(NamedTuple):
    """A value of which only a description is kept: a function, an exception, a very long text."""

    text: str
    identity: int  # tells apart those that are described alike


Scalar: TypeAlias = int | float | str | Described | None


class ContainerType(NamedTuple):
    kind: ValueKind
    name: str  # such as `list`, `deque` or `Node`
    columns: int = 0  # of a NumPy array with two dimensions, whose slots run row by row


@dataclass
class Store:
    """Each container as it was when first seen."""

    scalars: list[Scalar] = field(default_factory=lambda: [Described("", 0)])
    types: list[ContainerType] = field(default_factory=list)
    type_of: Numbers = field(default_factory=numbers)
    starts: Numbers = field(default_factory=lambda: numbers([0]))  # where its slots begin in `slots`
    slots: Numbers = field(default_factory=numbers)

    def type(self, code: int) -> ContainerType:
        return self.types[self.type_of[~code]]

    def first_slots(self, code: int) -> Numbers:
        return self.slots[self.starts[~code] : self.starts[~code + 1]]


class Contents(Protocol):
    """The containers at one mark."""

    store: Store

    def slots(self, code: int) -> Sequence[int]: ...


def attributes(contents: Contents, name: str, code: int, levels: int = 2) -> Iterator[tuple[str, int]]:
    """An object's values under their dotted names: its class's too, and as deep as `self.puzzle.rows`."""
    slots, store = contents.slots(code)[:], contents.store
    names = [f"{name}.{store.scalars[key]}" for key in slots[::2]]
    for dotted, value in zip(names, slots[1::2], strict=True):
        if value >= 0 or store.type(value).kind is not ValueKind.OBJECT:
            yield dotted, value
        elif dotted.endswith(".__class__"):
            yield from (each for each in attributes(contents, name, value, 1) if each[0] not in names)
        elif levels > 1:
            yield from attributes(contents, dotted, value, levels - 1)


class Replay:
    """The containers as the writes are made again, one after another."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._written: dict[int, list[int]] = {}

    def slots(self, code: int) -> Sequence[int]:
        slots = self._written.get(code)
        return self.store.first_slots(code) if slots is None else slots

    def apply(self, writes: Iterable[tuple[int, int, int]]) -> None:
        written = self._written
        for code, slot, value in writes:
            slots = written.get(code)
            if slots is None:
                slots = written[code] = self.store.first_slots(code).tolist()
            if value == ABSENT:
                slots.pop()
            elif slot < len(slots):
                slots[slot] = value
            else:
                slots.append(value)
