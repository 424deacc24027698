"""Shows whatever long work is under way, floating over the top of the page."""

import time
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from nqueens_gui.playback import moves
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.parts import button, label, named, row
from nqueens_gui.ui.common.session import Session

_POLL_MS = 100
_WORTH_SHOWING = 0.25  # seconds


class ProgressBar(QFrame):
    def __init__(self, session: Session, cancel: Callable[[], None], parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("progress")
        self._session, self._over = session, parent
        self._progress: Progress | None = None
        self._since = 0.0
        self.caption = label("")
        self._bar = named(QProgressBar(textVisible=False), tr("Progress"))
        self._bar.setFixedWidth(160)
        stop = QAction(tr("Cancel (Esc)"), self)
        stop.triggered.connect(lambda: cancel())
        self.setLayout(layout := row(self.caption, self._bar, button(stop, small=True), spacing=10))
        layout.setContentsMargins(12, 4, 6, 4)
        self.hide()
        poll = QTimer(self, interval=_POLL_MS)
        poll.timeout.connect(self._poll)
        poll.start()

    def _under_way(self) -> tuple[Progress | None, str]:
        player = self._session.player
        if player.move and player.progress:
            seeks_solution = isinstance(player.move, moves.NextSolution | moves.PreviousSolution)
            caption = tr("Looking for a solution") if seeks_solution else tr("Counting the way there")
            return player.progress, caption
        return next(
            ((task.progress, tr(name)) for task, name in self._session.long_tasks.items() if task.progress),
            (None, ""),
        )

    def _poll(self) -> None:
        progress, caption = self._under_way()
        if progress is not self._progress:
            self._progress, self._since = progress, time.monotonic()
        waited = time.monotonic() - self._since
        if progress is None or waited < _WORTH_SHOWING:
            self.hide()
            return
        self.caption.setText(tr("{work}… {seconds} s", work=caption, seconds=round(waited)))
        fraction = progress.fraction
        self._bar.setMaximum(0 if fraction is None else 1000)
        self._bar.setValue(round((fraction or 0) * 1000))
        self.adjustSize()
        self.move(self._over.width() - self.width() - 8, 8)
        self.show()
        self.raise_()
