"""The recording of a run: its calls, its values as numbers, and the log of the writes to them.

A value is a *code*. A code from 0 up is an index into `scalars`; a code below 0 is the container `~code`.
Every container is a row of *slots* that hold codes. A dict has a key and a value in turn, and so has an
object, for its attributes. A write sets one slot, adds one at the end, or makes the last one ABSENT:

    path = [7]        a container with the slots (7,)
    path.append(8)    the write (path, slot 1, 8)
    path.pop()        the write (path, slot 1, ABSENT)

So time is told by a *mark*: the number of writes so far.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias, overload

from nqueens_gui.search.steps import Calls
from nqueens_gui.text.files import shortened

ABSENT = 0  # the code of an empty slot, and of a name that has no value
MOST_CALLS = 1_000_000
MOST_YIELDS = 8  # that are kept of one call
USUAL_WIDTH = 80  # characters
_SORTED_UP_TO = 200  # members of a set
_BUILT_IN = ("list", "tuple", "set", "dict")

Numbers: TypeAlias = "array[int]"
numbers = partial(array, "i")


class ValueKind(IntEnum):  # which is quicker to hash than a plain Enum
    SCALAR = auto()
    LIST = auto()
    TUPLE = auto()
    SET = auto()
    DICT = auto()
    OBJECT = auto()  # of one of the program's classes, or such a class itself


_BRACKETS = {ValueKind.LIST: ("[", "]"), ValueKind.TUPLE: ("(", ")")}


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
    """Every scalar of a run, and each container as it was when first seen."""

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
    """Yields an object's values and its class's, under dotted names as deep as `self.puzzle.rows`."""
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


class CallEnd(IntEnum):
    OPEN = 0  # the run ended first
    RETURNED = 1
    RAISED = 2
    CLOSED = 3  # a generator that was dropped before its end


class RecursiveFunction(NamedTuple):
    name: str
    line: int  # of its `def`
    parameters: tuple[str, ...]
    outer_names: tuple[str, ...]  # the variables from outside that it or its helpers name
    is_generator: bool
    local_names: tuple[str, ...] = ()  # the variables of its own that it assigns to, if they are recorded
    constant: frozenset[str] = frozenset()  # the parameters that are the same in all its calls
    written: frozenset[str] = frozenset()  # the variables that change while it runs, such as `self.board`

    def is_reached_through(self, name: str) -> bool:
        """Whether the attributes of an object of this name count as variables of their own."""
        return name in ("self", "cls") or name in self.outer_names


class Stop(NamedTuple):
    """Why and where a run ended before its time."""

    cause: str  # whole sentences
    call: int = 0  # the innermost one under way, or the root
    moment: int = 0
    line: int | None = None


def _with_root(*of_root: int) -> Callable[[], Numbers]:
    """Returns a factory of arrays that begin with the root's entries."""
    return partial(numbers, of_root)


@dataclass
class CallRecording:
    """Calls count from 1 in the order made, and 0 is the root. A moment is a call or a return, from 1."""

    is_flat = True  # it has no cycle, and little that is shared

    store: Store = field(default_factory=Store)
    functions: list[RecursiveFunction] = field(default_factory=list)
    stop: Stop | None = None

    # For each call.
    function: Numbers = field(default_factory=_with_root(0))
    parent: Numbers = field(default_factory=_with_root(0))
    depth: Numbers = field(default_factory=_with_root(0))
    size: Numbers = field(default_factory=_with_root(1))  # of its subtree, with itself
    called: Numbers = field(default_factory=_with_root(0))  # the moment
    ended: Numbers = field(default_factory=_with_root(0))  # the moment, or 0
    end: Numbers = field(default_factory=_with_root(0))  # a CallEnd
    changed: Numbers = field(default_factory=_with_root(0))  # an index into `changes`
    changes: list[tuple[str, ...]] = field(default_factory=lambda: [()])
    # For each of `changes`, the first call to return with it.
    first_changed: Numbers = field(default_factory=_with_root(0))

    # The calls by depth, and then in the tree's order; a depth begins at its entry of `level_starts`.
    by_level: Numbers = field(default_factory=_with_root(0))
    level_starts: Numbers = field(default_factory=_with_root(0, 1))
    order: Numbers = field(default_factory=_with_root(0))  # each call's place in a depth-first walk
    is_nested: bool = True  # the moments are that walk; generators and threads can interleave

    # For each moment.
    event: Numbers = field(default_factory=_with_root(0))  # the call, negated where it ends
    mark: Numbers = field(default_factory=_with_root(0))
    line: Numbers = field(default_factory=_with_root(0))  # below 0, it is `routes[~line]`
    routes: list[Calls] = field(default_factory=list)  # the frames from a parent down to the caller
    # Where its codes begin in `seen`: the arguments or the result, the names from outside, and at a return
    # the local variables.
    offset: Numbers = field(default_factory=_with_root(0))
    seen: Numbers = field(default_factory=numbers)

    # For each write, sorted by container, slot and time.
    write_places: "array[int]" = field(default_factory=lambda: array("q"))  # container << 32 | slot
    write_times: Numbers = field(default_factory=numbers)
    write_values: Numbers = field(default_factory=numbers)

    # For each value yielded, sorted by call and time. ABSENT stands for all the rest, which were not kept.
    yield_calls: Numbers = field(default_factory=numbers)
    yield_values: Numbers = field(default_factory=numbers)
    yield_marks: Numbers = field(default_factory=numbers)

    # For each stretch of output: the last moment before it, the call that printed it, and where it ends.
    output: bytes = b""
    print_moments: Numbers = field(default_factory=numbers)
    print_calls: Numbers = field(default_factory=numbers)
    print_ends: Numbers = field(default_factory=numbers)


class AtMark:
    """The containers at any mark, looked up by bisecting the sorted writes, with no replay."""

    def __init__(self, recording: CallRecording, mark: int) -> None:
        self.store = recording.store
        self.recording, self.mark = recording, mark
        self.last_write = -1  # the latest one among the slots that have been read

    def slots(self, code: int) -> Sequence[int]:
        places, number = self.recording.write_places, ~code
        first = bisect_left(places, number << 32)
        stop = bisect_left(places, (number + 1) << 32, first)
        return _Slots(self, number, first, stop) if first < stop else self.store.first_slots(code)


class _Slots(Sequence[int]):
    """A container's slots at one mark. Each is looked up when asked for, as there may be a million."""

    def __init__(self, contents: AtMark, number: int, first: int, stop: int) -> None:
        self._contents, self._number, self._first, self._stop = contents, number, first, stop
        starts = contents.store.starts
        self._start, self._first_length = starts[number], starts[number + 1] - starts[number]
        longest = max(self._first_length, (contents.recording.write_places[stop - 1] & 0xFFFFFFFF) + 1)
        self._length = bisect_left(range(longest), True, key=lambda slot: self._at(slot) == ABSENT)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> list[int]: ...
    def __getitem__(self, index: Any) -> Any:
        chosen = range(self._length)[index]
        return self._at(chosen) if isinstance(chosen, int) else [self._at(slot) for slot in chosen]

    def _at(self, slot: int) -> int:
        contents = self._contents
        recording, place = contents.recording, self._number << 32 | slot
        first = bisect_left(recording.write_places, place, self._first, self._stop)
        stop = bisect_left(recording.write_places, place + 1, first, self._stop)
        latest = bisect_left(recording.write_times, contents.mark, first, stop) - 1
        if latest < first:
            return contents.store.slots[self._start + slot] if slot < self._first_length else ABSENT
        contents.last_write = max(contents.last_write, recording.write_times[latest])
        return recording.write_values[latest]


def scalar_text(scalar: Scalar) -> str:
    return scalar.text if isinstance(scalar, Described) else repr(scalar)


def text_of(contents: Contents, code: int, width: int = USUAL_WIDTH) -> str:
    """Returns a value as Python would print it, cut short with … if it is over `width` characters."""
    if code >= 0:
        text = scalar_text(contents.store.scalars[code])
    else:
        text = ""
        for piece in _pieces(contents, code, ()):
            text += piece
            if len(text) > width:
                break
    return shortened(text, width)


def in_order(store: Store, members: Sequence[int]) -> Sequence[int]:
    """Returns a set's members, sorted if they are few enough."""

    def key(code: int, levels: int = 2) -> tuple[int, object]:
        if code < 0:
            is_tuple = levels and store.type(code).kind is ValueKind.TUPLE
            return (
                (2, [key(each, levels - 1) for each in store.first_slots(code)]) if is_tuple else (3, -code)
            )
        scalar = store.scalars[code]
        return (0, scalar) if isinstance(scalar, int | float) else (1, scalar_text(scalar))

    return sorted(members[:], key=key) if len(members) <= _SORTED_UP_TO else members


def _pieces(contents: Contents, code: int, above: tuple[int, ...]) -> Iterator[str]:
    """Yields a value's text bit by bit, so that a long one can be cut off. `above` are its holders."""
    store = contents.store
    if code >= 0:
        yield scalar_text(store.scalars[code])
        return
    kind, name, columns = store.type(code)
    if kind is ValueKind.OBJECT:
        opening, closing = f"{name}(", ")"
    else:
        opening, closing = _BRACKETS.get(kind, ("{", "}"))
        if name not in _BUILT_IN:
            opening, closing = (
                (f"{name}(", ")") if kind is ValueKind.TUPLE else (f"{name}({opening}", f"{closing})")
            )
    slots = contents.slots(code)
    if code in above or (slots and kind is ValueKind.OBJECT and len(above) > 1):
        yield f"{opening}…{closing}"
    elif not slots and kind is ValueKind.SET:
        yield f"{name}()"
    else:
        yield opening + "[" * bool(columns)
        yield from _items(contents, code, in_order(store, slots) if kind is ValueKind.SET else slots, above)
        yield "," * (name == "tuple" and len(slots) == 1) + "]" * bool(columns) + closing


def _items(contents: Contents, code: int, slots: Sequence[int], above: tuple[int, ...]) -> Iterator[str]:
    scalars, (kind, _, columns), above = contents.store.scalars, contents.store.type(code), (*above, code)
    is_paired = kind in (ValueKind.DICT, ValueKind.OBJECT)
    for at in range(0, len(slots), 1 + is_paired):
        comma = "" if not at else "], [" if columns and at % columns == 0 else ", "
        if kind is ValueKind.OBJECT:
            if scalars[slots[at]] == "__class__":
                continue
            yield f"{comma}{scalars[slots[at]]}="
        elif is_paired:
            yield comma
            yield from _pieces(contents, slots[at], above)
            yield ": "
        elif (item := slots[at]) >= 0:
            yield comma + scalar_text(scalars[item])
            continue
        else:
            yield comma
        yield from _pieces(contents, slots[at + is_paired], above)
