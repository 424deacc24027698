"""The thread that runs the search. It works only when asked, so nothing can pile up."""

from functools import partial

from PySide6.QtCore import Signal

from nqueens_gui.counting.counter import LONG_WAIT
from nqueens_gui.counting.watch import Watch
from nqueens_gui.playback.errand import JobThread
from nqueens_gui.playback.moves import Forward, Move, Runs
from nqueens_gui.search.steps import Event


class SearchWorker(JobThread):
    # Each carries the request's watch and the runs after it. `object`, because Signal(int) wraps at 2³¹.
    placed = Signal(object, object)
    rejected = Signal(object, object)
    backtracked = Signal(object, object)
    solution_found = Signal(object, object)
    jumped = Signal(object, object)  # anything but one step forward
    hesitated = Signal(object, float)  # the move would take this many seconds, and was not made

    def request(self, move: Move, runs: Runs, *, however_long: bool = False) -> Watch:
        return self.submit(partial(self._make, move, runs, however_long))

    def _make(self, move: Move, runs: Runs, however_long: bool, watch: Watch) -> None:
        work = move.work(runs, watch)
        seconds = sum(sizes.counter.seconds_for(sizes.rule, nodes) for sizes, nodes in work)
        if seconds > LONG_WAIT and not however_long:
            self.hesitated.emit(watch, seconds)
            return
        watch.expect(sum(nodes for _, nodes in work))
        moved = move.apply(runs, watch)
        signal = self.jumped
        if move == Forward(1) and moved[0].position != runs[0].position:
            signal = {
                Event.PLACE: self.placed,
                Event.REJECT: self.rejected,
                Event.BACKTRACK: self.backtracked,
                Event.SOLUTION: self.solution_found,
            }[moved[0].position.step.event]
        signal.emit(watch, moved)
