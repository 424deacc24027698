"""The right search for a program that starts from another side of the board."""

from itertools import islice, product
from typing import NamedTuple

from nqueens_gui.problems.queens.recording.recording import Recording
from nqueens_gui.problems.queens.squares import Square
from nqueens_gui.search.modes import Mode
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.search.solver import steps_after
from nqueens_gui.search.steps import Event

_SAMPLE = 500  # nodes; enough to tell which way a search runs


class _Turn(NamedTuple):
    by_columns: bool
    from_last_line: bool
    from_last_square: bool

    def of(self, square: Square, n: int) -> Square:
        line = n + 1 - square.row if self.from_last_line else square.row
        along = n + 1 - square.column if self.from_last_square else square.column
        return Square(along, line) if self.by_columns else Square(line, along)


def turned_like(recording: Recording, mode: Mode, progress: Progress) -> Recording | None:
    """The mode's search, in the recording's direction. None if that is the mode's own, or is no direction."""
    turn, space = _turn_of(recording), recording.space
    if not turn or not any(turn) or space.shaped or space.mirror:
        return None
    turned = Recording(space)
    for step in steps_after(Search(space, mode)):
        progress.check()
        if step.event is not Event.BACKTRACK:
            turned.add(len(step.path), turn.of(step.path[-1], space.n), kept=step.event is not Event.REJECT)
    return turned


def _turn_of(recording: Recording) -> _Turn | None:
    n = recording.space.n
    entries = islice(zip(recording.depths, recording.rows, recording.columns, strict=True), 1, _SAMPLE)
    nodes = [(depth, Square(row, column)) for depth, row, column in entries]
    turns = [
        turn
        for turn in map(_Turn._make, product((False, True), repeat=3))
        if all(
            turn.of(Square(depth, 1), n)[turn.by_columns] == square[turn.by_columns]
            for depth, square in nodes
        )
    ]
    same_start = [turn for turn in turns if nodes and turn.of(Square(1, 1), n) == nodes[0][1]]
    return next(iter(same_start or turns), None)
