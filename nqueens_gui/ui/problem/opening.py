"""File ▸ Open, pasting and dropping. A file's extension decides what opens it."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from nqueens_gui.problems import registry
from nqueens_gui.programs.source import PROGRAM_SUFFIXES
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.files import quoted_path
from nqueens_gui.text.translation import tr, translatable
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.dialogs.basic import open_dialog
from nqueens_gui.ui.problem.files import InstanceFiles
from nqueens_gui.ui.programs.programs import Programs


class Opener(QObject):
    def __init__(self, window: QWidget, session: Session, instances: InstanceFiles) -> None:
        super().__init__(window)
        self._window, self._session, self._instances = window, session, instances
        self._folder = Path()
        self._openers: dict[str, Callable[[Path], None]] = {}
        self._kinds = {translatable("All files"): "*"}  # an instance's file may have any name
        for kind in registry.kinds().values():
            for label, extensions in kind.file_types.items():
                self.add_kind(label, extensions, instances.open_file)
        self.programs = Programs(window, session)
        self.add_kind(translatable("Programs"), PROGRAM_SUFFIXES, self.programs.open_file)

    def add_kind(self, label: str, extensions: tuple[str, ...], opener: Callable[[Path], None]) -> None:
        """The label goes through `tr` when it is shown."""
        self._openers |= dict.fromkeys(extensions, opener)
        self._kinds[label] = " ".join("*" + each for each in extensions)

    def ask(self) -> None:
        dialog = QFileDialog(self._window, directory=str(self._folder))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters([f"{tr(label)} ({patterns})" for label, patterns in self._kinds.items()])
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        open_dialog(dialog, tr("Open"))

    def open(self, path: Path) -> None:
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113  # these never raise
            self._session.report(
                InputError("Cannot open {name}: it is not a plain file.", name=quoted_path(path))
            )
            return
        if path.suffix.lower() == ".zip":
            self._session.report(
                InputError("The window opens one file at a time. Give a zip to the command check.")
            )
            return
        self._folder = path.parent
        self._openers.get(path.suffix.lower(), self._instances.open_file)(path)

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def take(self, content: QMimeData | None) -> None:
        """What was pasted or dropped: a file, or an instance's text."""
        files = [url.toLocalFile() for url in content.urls() if url.isLocalFile()] if content else []
        if len(files) > 1:
            self._session.report(InputError("Only one file can be opened at a time."))
        elif files:
            self.open(Path(files[0]))
        elif content and content.hasText():
            self._instances.open_text(content.text())
        else:
            self._session.report(
                InputError("There is no text to paste. Copy a board, such as 2 4 1 3, first.")
            )
