"""Notices when a file may have been saved."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

_QUIET_MS = 200  # an editor saves in several steps


class FileWatcher(QObject):
    """It watches the folder too: an editor that saves by renaming leaves the watched file behind."""

    touched = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._file: Path | None = None
        self._watcher: QFileSystemWatcher | None = None
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._tell)

    def watch(self, file: Path | None) -> None:
        if file == self._file:
            return
        self._file = file
        if self._watcher:
            self._watcher.deleteLater()
        self._watcher = QFileSystemWatcher(self) if file else None
        if self._watcher:
            self._watcher.fileChanged.connect(self._wait)
            self._watcher.directoryChanged.connect(self._wait)
            self._wait()  # it may have been saved while nobody watched

    def _wait(self) -> None:
        if not self._quiet.isActive():  # a busy folder must not put it off for ever
            self._quiet.start()

    def _tell(self) -> None:
        if self._watcher and self._file:
            watched = self._watcher.files() + self._watcher.directories()
            for path in {str(self._file), str(self._file.parent)}.difference(watched):
                self._watcher.addPath(path)
            self.touched.emit()
