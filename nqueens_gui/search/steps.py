"""What a search is made of: events, steps, and the reasons for a cut."""

from enum import Enum
from typing import NamedTuple

from nqueens_gui.problems.queens.squares import Queens, Square


class Event(Enum):
    START = "start"  # the root, before any step
    PLACE = "place"
    REJECT = "reject"
    SOLUTION = "solution"
    BACKTRACK = "backtrack"


class Attack(NamedTuple):
    queen: Square
    attacker: Square


class EmptyRow(NamedTuple):
    row: int


class Unexplained(NamedTuple):
    """A cut that a user's program or rule made, for a reason of its own."""

    queen: Square


Reason = Attack | EmptyRow | Unexplained

# Which child was taken on each level, from 0. Addresses sort in the order that a search visits them.
Address = tuple[int, ...]


class Step(NamedTuple):
    """The step that visits a node also stands for that node."""

    event: Event
    path: Queens  # the node visited, or on a backtrack the node left
    address: Address
    reason: Reason | None = None

    @property
    def leaves_node(self) -> bool:
        """Whether the search is done with this node and everything below it."""
        return self.event is Event.REJECT or self.event is Event.BACKTRACK

    @property
    def queens(self) -> Queens:
        """The queens that stay on the board after this step."""
        return self.path[:-1] if self.leaves_node else self.path

    @property
    def backtrack(self) -> "Step":
        """The lifting of this node's last queen."""
        return Step(Event.BACKTRACK, self.path, self.address)

    def ancestor(self, depth: int) -> "Step":
        """The promising node with this one's first `depth` queens."""
        return Step(Event.PLACE, self.path[:depth], self.address[:depth]) if depth else START

    def is_on_way_to(self, address: Address | None) -> bool:
        return address is not None and address[: len(self.address)] == self.address

    def has_reached(self, address: Address) -> bool:
        """Whether the search visits that node at or before this step."""
        return address <= self.address or (self.leaves_node and self.is_on_way_to(address))


START = Step(Event.START, (), ())
PAST_THE_END = START.backtrack  # never made: the root holds no queen to lift
