"""One run as its views see it."""

from PySide6.QtCore import QObject, Signal

from nqueens_gui.counting.sizes import Sizes
from nqueens_gui.playback.moves import Run
from nqueens_gui.search.position import Position
from nqueens_gui.search.solver import Search
from nqueens_gui.search.steps import Event


class Lane(QObject):
    # One step forward, with the new position.
    placed = Signal(object)
    rejected = Signal(object)
    backtracked = Signal(object)
    solution_found = Signal(object)
    # Any change of position, after any of the above.
    moved = Signal()
    # A new space or mode, or a reset; before `moved`.
    restarted = Signal()

    def __init__(self, run: Run, index: int, parent: QObject) -> None:
        super().__init__(parent)
        self.run = run
        self.index = index
        self.previous = run.position
        self.stepped = False  # whether `position` is one step on from `previous`

    @property
    def sizes(self) -> Sizes:
        return self.run.sizes

    @property
    def search(self) -> Search:
        return self.run.sizes.search

    @property
    def position(self) -> Position:
        return self.run.position

    def show(self, run: Run, *, stepped: bool = False, restarted: bool = False) -> None:
        restarted = restarted or run.sizes is not self.sizes
        self.previous, self.run = self.position, run
        self.stepped = stepped and run.position != self.previous
        if restarted:
            self.restarted.emit()
        if self.stepped:
            {
                Event.PLACE: self.placed,
                Event.REJECT: self.rejected,
                Event.BACKTRACK: self.backtracked,
                Event.SOLUTION: self.solution_found,
            }[run.position.step.event].emit(run.position)
        self.moved.emit()
