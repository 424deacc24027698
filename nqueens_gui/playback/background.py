"""Background work, on one pool of threads, whose results come back on the GUI thread."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, QThreadPool, Signal
from shiboken6 import isValid

from nqueens_gui.playback.painting_pause import pausing_progress
from nqueens_gui.search.progress import Cancelled, Progress

_MOST_THREADS = 8  # so that a short job never waits for the few long ones
STACK_BYTES = 16 * 2**20  # as Python's own threads have on macOS, where Qt's would get 512 KB


class Pool(QObject):
    _came_back = Signal(object)  # a function to call on the GUI thread

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads = QThreadPool(self, maxThreadCount=_MOST_THREADS, stackSize=STACK_BYTES)
        self._under_way: set[Progress] = set()
        self._stopped = False
        self._came_back.connect(self._call)

    @property
    def is_busy(self) -> bool:
        return self._threads.activeThreadCount() > 0

    def start(self, task: "BackgroundTask", job: Callable[[Progress], Iterable[object]]) -> Progress:
        progress = pausing_progress()

        def run() -> None:
            error = None
            try:
                progress.check()
                for result in job(progress):
                    self._came_back.emit(partial(task.deliver, progress, result))
            except Cancelled:
                pass
            except Exception as raised:
                error = raised
            self._under_way.discard(progress)
            self._came_back.emit(partial(task.finish, progress, error))

        if not self._stopped:
            self._under_way.add(progress)
            self._threads.start(run)
        return progress

    def stop(self) -> None:
        """For good. Safe to call twice."""
        self._stopped = True
        for progress in list(self._under_way):
            progress.cancel()
        self._threads.waitForDone()

    def _call(self, function: Callable[[], None]) -> None:
        if not self._stopped:
            function()


class BackgroundTask(QObject):
    """One job at a time, the newest. Nothing from an older or cancelled one is ever delivered."""

    result = Signal(object)  # each thing that the job yields
    failed = Signal(object)
    ended = Signal()  # done, failed or cancelled

    def __init__(self, pool: Pool, parent: QObject) -> None:
        super().__init__(parent)
        self.progress: Progress | None = None  # while a job is under way
        self._pool = pool

    def start(self, job: Callable[[Progress], Iterable[object]]) -> None:
        if self.progress:
            self.progress.cancel()
        self.progress = self._pool.start(self, job)

    def cancel(self) -> None:
        if self.progress:
            self.progress.cancel()
            self.finish(self.progress, None)

    def deliver(self, progress: Progress, result: object) -> None:
        if not isValid(self):  # its view has gone
            progress.cancel()
        elif progress is self.progress:
            self.result.emit(result)

    def finish(self, progress: Progress, error: Exception | None) -> None:
        if progress is self.progress:
            self.progress = None
            if isValid(self):
                self.ended.emit()
                if error:
                    self.failed.emit(error)
