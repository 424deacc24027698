"""A built-in search."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from nqueens_gui.problems.queens.space import Space
from nqueens_gui.problems.queens.squares import Queens, Square
from nqueens_gui.search.modes import MODES, Mode
from nqueens_gui.search.steps import Event, Step
from nqueens_gui.text.errors import InputError


@dataclass(frozen=True)
class Search:
    """A mode on a space: together they decide the whole tree."""

    space: Space
    mode: Mode

    def __post_init__(self) -> None:
        space, mode = self.space, self.mode
        if space.n > mode.largest:
            raise InputError(
                "The {mode} mode takes boards up to {largest}×{largest}, not {n}×{n}.",
                mode=mode.name,
                largest=mode.largest,
                n=space.n,
            )
        if space.shaped and space.n > mode.largest_shaped:
            raise InputError(
                "With fixed or blocked squares, the {mode} mode takes boards up to {largest}×{largest}, "
                "not {n}×{n}.",
                mode=mode.name,
                largest=mode.largest_shaped,
                n=space.n,
            )
        if space.mirror and not mode.one_per_row:
            raise InputError("The {mode} mode takes no mirror: its queens keep to no row.", mode=mode.name)

    @property
    def n(self) -> int:
        return self.space.n

    def children(self, queens: Queens) -> Sequence[Square]:
        return self.mode.children(self.space, queens) if len(queens) < self.space.n else ()

    @property
    def stops_at(self) -> None:
        return None

    def visits(self, node: Step, first: int = 0) -> Iterator[Step]:
        space, verdict = self.space, self.mode.verdict
        kept = Event.SOLUTION if len(node.path) + 1 == space.n else Event.PLACE
        for index, square in enumerate(self.children(node.path)[first:], first):
            reason = verdict(space, path := (*node.path, square))
            yield Step(Event.REJECT if reason else kept, path, (*node.address, index), reason)


def searches_on(space: Space) -> list[Search]:
    """A search for each mode that applies to this space."""
    searches = []
    for mode in MODES.values():
        with suppress(InputError):
            searches.append(Search(space, mode))
    return searches
