"""What the child process hands back: arrays and strings, and nothing of the program's own."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from nqueens_gui.programs.calls.store import Numbers, Store, numbers
from nqueens_gui.search.stack import Calls

MOST_CALLS = 1_000_000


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


def _starting(*of_root: int) -> Callable[[], Numbers]:
    return partial(numbers, of_root)


@dataclass
class CallRecording:
    """Calls count from 1 in the order made, and 0 is the root. A moment is a call or a return, from 1."""

    is_flat = True  # it has no cycle, and little that is shared

    store: Store = field(default_factory=Store)
    functions: list[RecursiveFunction] = field(default_factory=list)
    stop: Stop | None = None

    # For each call.
    function: Numbers = field(default_factory=_starting(0))
    parent: Numbers = field(default_factory=_starting(0))
    depth: Numbers = field(default_factory=_starting(0))
    size: Numbers = field(default_factory=_starting(1))  # of its subtree, with itself
    called: Numbers = field(default_factory=_starting(0))  # the moment
    ended: Numbers = field(default_factory=_starting(0))  # the moment, or 0
    end: Numbers = field(default_factory=_starting(0))  # a CallEnd
    changed: Numbers = field(default_factory=_starting(0))  # an index into `changes`
    changes: list[tuple[str, ...]] = field(default_factory=lambda: [()])
    first_changed: Numbers = field(
        default_factory=_starting(0)
    )  # for each of `changes`, the first call to return with it

    # The calls by depth, and then in the tree's order; a depth begins at its entry of `level_starts`.
    by_level: Numbers = field(default_factory=_starting(0))
    level_starts: Numbers = field(default_factory=_starting(0, 1))
    order: Numbers = field(default_factory=_starting(0))  # each call's place in a depth-first walk
    is_nested: bool = True  # the moments are that walk; generators and threads can interleave

    # For each moment.
    event: Numbers = field(default_factory=_starting(0))  # the call, negated where it ends
    mark: Numbers = field(default_factory=_starting(0))
    line: Numbers = field(default_factory=_starting(0))  # below 0, it is `routes[~line]`
    routes: list[Calls] = field(default_factory=list)  # the frames from a parent down to the caller
    # Where its codes begin in `seen`: the arguments or the result, and then the names from outside.
    offset: Numbers = field(default_factory=_starting(0))
    seen: Numbers = field(default_factory=numbers)

    # For each write, sorted by container, slot and time.
    write_places: "array[int]" = field(default_factory=lambda: array("q"))  # container << 32 | slot
    write_times: Numbers = field(default_factory=numbers)
    write_values: Numbers = field(default_factory=numbers)

    # For each stretch of output: the last moment before it, the call that printed it, and where it ends.
    output: bytes = b""
    print_moments: Numbers = field(default_factory=numbers)
    print_calls: Numbers = field(default_factory=numbers)
    print_ends: Numbers = field(default_factory=numbers)
