"""Background work whose results come back on the GUI thread."""

from collections.abc import Callable, Iterable
from queue import SimpleQueue

from PySide6.QtCore import QObject, QThread, Signal

from nqueens_gui.counting.watch import Cancelled, Watch
from nqueens_gui.playback.courtesy import courteous_watch


class JobThread(QThread):
    """Runs jobs one after another. Signals carry their job's watch, which tells the stale ones."""

    failed = Signal(object, object)  # watch, exception

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: SimpleQueue[tuple[Callable[[Watch], None], Watch] | None] = SimpleQueue()
        self._latest = Watch()
        self._stopped = False

    def submit(self, job: Callable[[Watch], None]) -> Watch:
        """Cancels the job before."""
        self._latest.cancel()
        self._latest = courteous_watch()
        if not self._stopped:
            self._jobs.put((job, self._latest))
            self.start()
        return self._latest

    def stop(self) -> None:
        """For good. Follow with `wait`: destroying a running QThread aborts the process."""
        self._stopped = True
        self._latest.cancel()
        self._jobs.put(None)

    def run(self) -> None:
        while (item := self._jobs.get()) is not None:
            job, watch = item
            try:
                watch.check()
                job(watch)
            except Cancelled:
                pass
            except Exception as error:
                self.failed.emit(watch, error)


class Errand(QObject):
    """One job at a time, the newest. Nothing from an older or cancelled one is ever delivered."""

    result = Signal(object)  # each thing that the job yields
    failed = Signal(object)
    ended = Signal()  # done, failed or cancelled
    _yielded = Signal(object, object)
    _returned = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.watch: Watch | None = None  # while a job is under way
        self._thread = JobThread(self)
        self._thread.failed.connect(self._on_failed)
        self._yielded.connect(self._on_yielded)
        self._returned.connect(self._on_returned)

    def start(self, job: Callable[[Watch], Iterable[object]]) -> None:
        def run(watch: Watch) -> None:
            for result in job(watch):
                self._yielded.emit(watch, result)
            self._returned.emit(watch)

        self.watch = self._thread.submit(run)

    def cancel(self) -> None:
        if self.watch:
            self.watch.cancel()
            self._on_returned(self.watch)

    def _on_yielded(self, watch: Watch, result: object) -> None:
        if watch is self.watch:
            self.result.emit(result)

    def _on_failed(self, watch: Watch, error: Exception) -> None:
        if watch is self.watch:
            self._on_returned(watch)
            self.failed.emit(error)

    def _on_returned(self, watch: Watch) -> None:
        if watch is self.watch:
            self.watch = None
            self.ended.emit()


def stop_threads(owner: QObject) -> None:
    """Safe to call twice."""
    threads = owner.findChildren(JobThread)
    for thread in threads:
        thread.stop()
    for thread in threads:
        thread.wait()
