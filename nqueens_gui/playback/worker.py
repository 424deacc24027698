"""The thread that runs the search. It works only when asked, so nothing can pile up."""

from queue import SimpleQueue

from PySide6.QtCore import QObject, QThread, Signal

from nqueens_gui.playback.background import STACK_BYTES
from nqueens_gui.playback.moves import Move, Snapshots
from nqueens_gui.playback.painting_pause import pausing_progress
from nqueens_gui.search.progress import Cancelled, Progress
from nqueens_gui.search.steps import Event


class _NotConfirmed(Exception):
    pass


class SearchWorker(QThread):
    # Each carries its request's progress, which tells the stale ones, and then the runs' snapshots.
    placed = Signal(object, object)
    rejected = Signal(object, object)
    backtracked = Signal(object, object)
    solution_found = Signal(object, object)
    jumped = Signal(object, object)  # anything but one step forward
    needs_confirming = Signal(object, float)  # the move would take this many seconds, and was not made
    failed = Signal(object, object)  # with the exception

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(STACK_BYTES)
        self.step_signals = {
            Event.PLACE: self.placed,
            Event.REJECT: self.rejected,
            Event.BACKTRACK: self.backtracked,
            Event.SOLUTION: self.solution_found,
        }
        self._requests: SimpleQueue[tuple[Move, Snapshots, Progress] | None] = SimpleQueue()
        self._latest = Progress()
        self._stopped = False

    def request(self, move: Move, snapshots: Snapshots, *, however_long: bool = False) -> Progress:
        """Cancels the request before."""

        def warn(seconds: float) -> None:
            if not however_long:
                raise _NotConfirmed(seconds)

        self._latest.cancel()
        self._latest = pausing_progress()
        self._latest.warn = warn
        if not self._stopped:
            self._requests.put((move, snapshots, self._latest))
            self.start()
        return self._latest

    def stop(self) -> None:
        """For good: destroying a running QThread aborts the process. Safe to call twice."""
        self._stopped = True
        self._latest.cancel()
        self._requests.put(None)
        self.wait()

    def run(self) -> None:
        while request := self._requests.get():
            move, before, progress = request
            try:
                progress.check()
                after = move.make(before, progress)
                is_one_step = move.is_step and after[0].position.steps == before[0].position.steps + 1
                signal = self.step_signals[after[0].step.event] if is_one_step else self.jumped
                signal.emit(progress, after)
            except Cancelled:
                pass
            except _NotConfirmed as wait:
                self.needs_confirming.emit(progress, wait.args[0])
            except Exception as error:
                self.failed.emit(progress, error)
