"""Your code ▸ Check pasted output."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from nqueens_gui.drawing.fonts import font
from nqueens_gui.problems.queens.checked.verdicts import board_of
from nqueens_gui.problems.queens.judging.reports import LARGEST_CHECKED, USUAL_SIZE, Report, Verdict
from nqueens_gui.search.progress import Progress
from nqueens_gui.text.translation import tr
from nqueens_gui.ui.common.parts import DropDown, label, named, row
from nqueens_gui.ui.common.session import Session
from nqueens_gui.ui.dialogs.basic import Button, fill

_QUIET_MS = 150
_MOST_PASTED = 1_000_000  # characters; Qt lays out more too slowly


class _Pasted(QPlainTextEdit):
    def insertFromMimeData(self, source: QMimeData | None) -> None:
        """A paste is one whole output, so it replaces the last."""
        text = source.text() if source else ""
        self.selectAll()
        self.insertPlainText(text if len(text) <= _MOST_PASTED else "")
        if len(text) > _MOST_PASTED:
            self.setPlaceholderText(tr("That is too long to paste. Give it to the command check --answers."))


class AnswersDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Check pasted output"))
        self._task = session.task(self)
        mono = font(session.appearance.sizing.type, mono=True)
        self.output = named(_Pasted(tabChangesFocus=True), tr("Output"))
        self.output.setPlaceholderText(tr("Paste what your program printed. It may be in any language."))
        self.output.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.output.setFont(mono)
        self.board = named(DropDown(), tr("Board size"))
        self.board.addItems(
            [tr("as its boards show, or 8"), *(f"{n} × {n}" for n in range(1, LARGEST_CHECKED + 1))]
        )
        self.headline = label("", "title")
        self.message = named(QPlainTextEdit(readOnly=True), tr("Verdict"))
        self.picture = label("")
        self.picture.setFont(mono)
        self.picture.setAlignment(Qt.AlignmentFlag.AlignTop)
        size, verdict = QWidget(), QWidget()
        size.setLayout(row(self.headline, None, label(tr("Board:")), self.board))
        verdict.setLayout(row(self.message, self.picture))
        verdict.setFixedHeight(LARGEST_CHECKED * self.picture.fontMetrics().lineSpacing() + 4)
        fill(self, Button.Close, self.output, size, verdict)
        self.resize(680, 540)

        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._check)
        self.output.textChanged.connect(self._wait)
        self.board.currentIndexChanged.connect(self._wait)
        self.finished.connect(self._quiet.stop)
        self.finished.connect(self._task.cancel)
        self._task.result.connect(self._show)

    def _wait(self) -> None:
        """The last verdict was on another text."""
        self._task.cancel()
        for part in (self.headline, self.message, self.picture):
            part.clear()
        self._quiet.start()

    def _check(self) -> None:
        if (text := self.output.toPlainText()).strip():
            self._task.start(partial(_judge, text, self.board.currentIndex()))

    def _show(self, report: Report) -> None:
        headlines = {
            Verdict.CORRECT: tr("Its answers are right on {n}×{n}", n=report.n),
            Verdict.WRONG: tr("Its answers are wrong on {n}×{n}", n=report.n),
            Verdict.UNCLEAR: tr("Its answers are unclear on {n}×{n}", n=report.n),
        }
        self.headline.setText(headlines[report.verdict])
        self.message.setPlainText(report.message)
        if report.fault and report.fault.queens and report.n:
            self.picture.setText("\n".join(board_of(report.fault, report.n)))


def _judge(text: str, n: int, progress: Progress) -> Iterator[Report]:
    from nqueens_gui.problems.queens.judging.answers import reporting  # off the start-up path

    yield reporting.report_on_output(text, n or reporting.size_of_boards(text) or USUAL_SIZE, progress)
