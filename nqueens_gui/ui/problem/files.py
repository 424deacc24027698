"""Boards as text, into the window and out of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from nqueens_gui.problems.queens.boards.form import BoardReading
from nqueens_gui.problems.queens.boards.grid import grid_of
from nqueens_gui.problems.queens.boards.reading import read_board, read_board_file
from nqueens_gui.search.modes import PRUNED
from nqueens_gui.search.progress import Progress
from nqueens_gui.search.search import Search
from nqueens_gui.teaching.narration import Sentence, Tone
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.session import Session


class BoardFiles(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._player = session, session.player
        self._task = session.task(self)
        self._task.result.connect(self._take)

    def open_file(self, path: Path) -> None:
        self._read(partial(read_board_file, path))

    def open_text(self, text: str) -> None:
        self._read(partial(read_board, text))

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(grid_of(self._player.tree.space))
        self._session.say(
            Sentence(tr("Copied the board as text."), tr("Q is a fixed queen, and x is a blocked square."))
        )

    def _read(self, read: Callable[[], BoardReading]) -> None:
        def job(_: Progress) -> list[BoardReading | InputError]:
            try:
                return [read()]
            except InputError as error:
                return [error]

        self._task.start(job)

    def _take(self, result: BoardReading | InputError) -> None:
        if isinstance(result, InputError):  # not reported: its squares are not on the board in view
            self._session.say(Sentence(str(result), "", Tone.CUT))
        else:
            self._session.attempt(partial(self._show, result))

    def _show(self, board: BoardReading) -> None:
        """The mode and mirror stay, unless they do not take this board."""
        before, changes = self._player.search, []
        try:
            space = replace(board.space, mirror=before.space.mirror)
        except InputError:
            space = board.space
            changes.append(tr("Mirror is off, as this board is not the same from both sides."))
        try:
            search = Search(space, before.mode)
        except InputError:
            search = Search(space, PRUNED)
            changes.append(
                tr(
                    "The mode is now pruned, as {mode} does not take this board.",
                    mode=before.mode.name_in_sentence,
                )
            )
        self._player.set_search(search)
        self._session.say_on_arrival(Sentence(board.sentence, " ".join(changes)))
