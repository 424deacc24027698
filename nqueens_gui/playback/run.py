"""One run as its views see it."""

import time

from PySide6.QtCore import QObject, Signal

from nqueens_gui.playback.background import BackgroundTask, Pool
from nqueens_gui.search.position import Position
from nqueens_gui.search.snapshot import Snapshot
from nqueens_gui.search.tree import Measurement, SearchTree

_LEGIBLE = 0.08  # seconds


class Run(QObject):
    restarted = Signal()  # a new tree, or a reset; before `moved`
    moved = Signal()  # any change of position
    moved_legibly = Signal()  # the same, but for numbers: at speed, no oftener than the eye can use
    measured = Signal()

    def __init__(self, snapshot: Snapshot, index: int, pool: Pool, parent: QObject) -> None:
        super().__init__(parent)
        self.snapshot = snapshot
        self.index = index
        self.previous = snapshot.position
        self.stepped = False  # whether `position` is one step on from `previous`
        self.is_passing = False  # whether another position is due at once, as at speed or in a drag
        self.measurement = Measurement()
        self.measuring = BackgroundTask(pool, self)
        self.measuring.result.connect(self._learn)
        self._legible_at = 0.0
        self._measured_tree: SearchTree | None = None

    @property
    def tree(self) -> SearchTree:
        return self.snapshot.tree

    @property
    def position(self) -> Position:
        return self.snapshot.position

    def show(
        self, snapshot: Snapshot, *, stepped: bool = False, restarted: bool = False, passing: bool = False
    ) -> None:
        if snapshot.tree is not self.tree:
            restarted = True
            self.tree.set_aside()
        self.previous, self.snapshot = self.position, snapshot
        self.is_passing = passing
        self.stepped = stepped and snapshot.position != self.previous
        if snapshot.tree is not self._measured_tree:
            self._measured_tree, total = snapshot.tree, snapshot.tree.known_whole()
            self.measuring.start(snapshot.tree.measure)
            self._learn(Measurement(total, counted=total is not None))
        elif self.measurement.too_big and snapshot.has_ended:  # a long jump has counted it after all
            self._learn(Measurement(snapshot.position.tally, counted=True, settled=True))
        if restarted:
            self.restarted.emit()
        self.moved.emit()
        if not passing or time.monotonic() - self._legible_at > _LEGIBLE:
            self._legible_at = time.monotonic()
            self.moved_legibly.emit()

    def stop_measuring(self) -> None:
        self.measuring.cancel()
        self._measured_tree = None

    def _learn(self, measurement: Measurement) -> None:
        self.measurement = measurement
        self.measured.emit()
